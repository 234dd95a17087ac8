#pragma once

#include <rigid/arcade/tile_map.hpp>
#include <rigid/tile_body.hpp>
#include <rigid/world.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigid::inline v1::detail {

/// What a world other than World implements to hand out TileLayers: `TileLayer{host, id}`. It must keep its address
/// while the world lives. Edits come only for layers that exist, with arguments that TileMap has yet to check.
class TileHost {
public:
    /// Null if there is no such layer.
    [[nodiscard]] virtual const arcade::TileMap* find_layer(std::uint64_t id) const noexcept = 0;
    /// The map, for a change that `call` is about to make to these cells or to their kinds. It may raise.
    virtual arcade::TileMap& edit_layer(std::uint64_t id, TileRect cells, std::string_view call) = 0;
    virtual void remove_layer(std::uint64_t id) = 0;

    TileHost() = default;
    virtual ~TileHost() = default;

protected:
    TileHost(const TileHost&) = default;
    TileHost(TileHost&&) = default;
    TileHost& operator=(const TileHost&) = default;
    TileHost& operator=(TileHost&&) = default;
};

}  // namespace rigid::inline v1::detail

namespace rigid::inline v1::arcade {

/// A map that a World or a PhysicsWorld has taken a copy of. It is a handle, with the rules of Body. An edit costs time
/// near the tile only, and wakes what lay on it.
class TileLayer {
public:
    TileLayer() = default;
    /// The layer that a World's body is, as from a hit or a contact. Not valid() for any other body.
    explicit TileLayer(Body body) : body_(body) {}
    TileLayer(rigid::detail::TileHost& host, std::uint64_t id) : host_(&host), id_(id) {}

    [[nodiscard]] bool valid() const noexcept {
        return host_ != nullptr ? host_->find_layer(id_) != nullptr : body_.valid();
    }
    explicit operator bool() const noexcept { return valid(); }
    /// Zero is null. In a World it is the id of body().
    [[nodiscard]] std::uint64_t id() const noexcept {
        return host_ != nullptr ? id_ : static_cast<std::uint64_t>(body_.id());
    }
    friend bool operator==(const TileLayer&, const TileLayer&) = default;

    /// As it is now. Cheap.
    [[nodiscard]] TileMap map() const { return is_hosted("map") ? hosted() : TileMap{body_.grid()}; }
    [[nodiscard]] YAxis y_axis() const { return is_hosted("y_axis") ? YAxis::Down : body_.y_axis(); }

    [[nodiscard]] Tile at(int column, int row) const {
        return is_hosted("at") ? hosted().at(column, row) : Tile{body_.at(column, row)};
    }
    void set(int column, int row, Tile tile) const {
        if (!is_hosted("set")) return body_.set(column, row, static_cast<TileId>(tile));
        host_->edit_layer(id_, {column, row, 1, 1}, "TileLayer::set").set(column, row, tile);
    }
    void fill(TileRect area, Tile tile) const {
        if (!is_hosted("fill")) return body_.fill(area, static_cast<TileId>(tile));
        host_->edit_layer(id_, area, "TileLayer::fill").fill(area, tile);
    }

    [[nodiscard]] TileKind kind(Tile tile) const { return map().kind(tile); }
    Tile add_kind(const TileKind& kind) const {  // NOLINT(*-nodiscard)
        if (!is_hosted("add_kind")) return Tile{body_.add_kind(kind)};
        return host_->edit_layer(id_, {}, "TileLayer::add_kind").add_kind(kind);
    }
    void set_kind(Tile tile, const TileKind& kind) const {
        if (!is_hosted("set_kind")) return body_.set_kind(static_cast<TileId>(tile), kind);
        host_->edit_layer(id_, hosted().cells(), "TileLayer::set_kind").set_kind(tile, kind);
    }

    // In the world's coordinates, which are the map's own unless y is up or the body has moved.
    [[nodiscard]] TileCell cell_at(Vec2 point) const {
        return is_hosted("cell_at") ? hosted().cell_at(point) : body_.cell_at(point);
    }
    [[nodiscard]] Vec2 cell_center(int column, int row) const {
        return is_hosted("cell_center") ? hosted().cell_center(column, row) : body_.cell_center(column, row);
    }

    /// Takes the map out of its world. Removing twice does nothing.
    void remove() const {
        if (valid()) host_ != nullptr ? host_->remove_layer(id_) : body_.remove();
    }

    // ---- In a World. For a PhysicsWorld's layer they give null or nothing. ----

    [[nodiscard]] TileBody body() const { return is_hosted("body") ? TileBody{} : body_; }
    /// Of all tiles of a kind; null for Empty. Its setters change the kind.
    [[nodiscard]] Collider collider(Tile tile) const {
        return is_hosted("collider") ? Collider{} : body_.collider(static_cast<TileId>(tile));
    }
    /// The tile that a ray or a cast hit; none if it hit another body.
    [[nodiscard]] std::optional<TileRef> tile_of(const RayHit& hit) const {
        return is_hosted("tile_of") ? std::nullopt : named(body_.cell_of(hit));
    }
    /// The tile of a collider at the point of a contact; none if the collider is another body's.
    [[nodiscard]] std::optional<TileRef> tile_of(Collider collider, Vec2 point) const {
        return is_hosted("tile_of") ? std::nullopt : named(body_.cell_of(collider, point));
    }

private:
    /// Raises unless it is valid.
    [[nodiscard]] bool is_hosted(const char* call) const {
        if (!valid()) {
            rigid::detail::raise({ErrorCode::StaleHandle, std::string("TileLayer::") + call +
                                                              ": it is null or has been removed from its world"});
        }
        return host_ != nullptr;
    }
    [[nodiscard]] const TileMap& hosted() const { return *host_->find_layer(id_); }
    [[nodiscard]] std::optional<TileRef> named(std::optional<TileCell> cell) const {
        if (!cell) return std::nullopt;
        return TileRef{cell->column, cell->row, at(cell->column, cell->row)};
    }

    TileBody body_{};
    rigid::detail::TileHost* host_ = nullptr;
    std::uint64_t id_ = 0;
};

/// Gives a rigid world the map as seamless static ground. The top left corner stays at the map's origin, and with
/// YAxis::Up the rows run from there toward -y. `defaults` supplies what a kind leaves unset.
inline TileLayer add_tile_map(World& world, const TileMap& map, YAxis y_axis, const ColliderDef& defaults = {}) {
    return TileLayer{world.add_tile_grid(map.grid(), y_axis, defaults)};
}

/// Also those that came with a snapshot or a scene file.
[[nodiscard]] inline std::vector<TileLayer> tile_layers(const World& world) {
    std::vector<TileLayer> layers;
    for (const TileBody body : world.tile_bodies()) layers.emplace_back(body);
    return layers;
}

}  // namespace rigid::inline v1::arcade

template <>
struct std::hash<rigid::arcade::TileLayer> {
    std::size_t operator()(const rigid::arcade::TileLayer& layer) const noexcept {
        return std::hash<std::uint64_t>{}(layer.id());
    }
};
