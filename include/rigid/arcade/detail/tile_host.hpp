#pragma once

#include <rigid/arcade/tile_map.hpp>

#include <cstdint>
#include <string_view>

namespace rigid::inline v1::arcade {
class TileLayer;
}

namespace rigid::inline v1::detail {

/// A PhysicsWorld, as its TileLayers see it, which are one type whatever the game's flags. It must keep its address
/// while the world lives. Calls come only for layers that exist, with arguments that have been checked.
class TileHost {
public:
    [[nodiscard]] arcade::TileLayer layer_handle(std::uint64_t id);

    [[nodiscard]] virtual bool has_layer(std::uint64_t id) const noexcept = 0;
    [[nodiscard]] virtual const arcade::TileMap& read_layer(std::string_view call, std::uint64_t id) const = 0;
    virtual void fill_layer(std::string_view call, std::uint64_t id, TileRect area, arcade::Tile tile) = 0;
    virtual arcade::Tile add_layer_kind(std::string_view call, std::uint64_t id, const TileKind& kind) = 0;
    virtual void set_layer_kind(std::string_view call, std::uint64_t id, arcade::Tile tile, const TileKind& kind) = 0;
    virtual void remove_layer(std::string_view call, std::uint64_t id) = 0;

    TileHost() = default;
    TileHost(const TileHost&) = delete;
    TileHost(TileHost&&) = delete;
    TileHost& operator=(const TileHost&) = delete;
    TileHost& operator=(TileHost&&) = delete;
    virtual ~TileHost() = default;
};

}  // namespace rigid::inline v1::detail
