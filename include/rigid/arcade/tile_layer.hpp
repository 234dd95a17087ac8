#pragma once

#include <rigid/arcade/detail/tile_host.hpp>
#include <rigid/arcade/tile_map.hpp>
#include <rigid/detail/tile_call_checks.hpp>
#include <rigid/tile_body.hpp>
#include <rigid/world.hpp>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigid::inline v1::arcade {

/// Zero is null. In a World it has the number of its body's id.
enum class TileLayerId : std::uint64_t {};

/// A map that a World or a PhysicsWorld has taken a copy of. It is a handle, with the rules of Body. An edit costs time
/// near the tile only, and wakes what lay on it.
class TileLayer {
public:
    TileLayer() = default;
    /// The layer that a World's body is, as from a hit or a contact. Not valid() for any other body.
    explicit TileLayer(Body body) : body_(body) {}

    [[nodiscard]] bool valid() const noexcept { return host_ != nullptr ? host_->has_layer(id_) : body_.valid(); }
    explicit operator bool() const noexcept { return valid(); }
    [[nodiscard]] TileLayerId id() const noexcept {
        return TileLayerId{host_ != nullptr ? id_ : static_cast<std::uint64_t>(body_.id())};
    }

    friend bool operator==(const TileLayer&, const TileLayer&) = default;
    friend std::strong_ordering operator<=>(const TileLayer& a, const TileLayer& b) noexcept {
        if (a.id_ != b.id_) return a.id_ <=> b.id_;
        if (a.body_ != b.body_) return a.body_ <=> b.body_;
        return reinterpret_cast<std::uintptr_t>(a.host_) <=> reinterpret_cast<std::uintptr_t>(b.host_);
    }

    [[nodiscard]] TileMap map() const { return TileMap{grid("TileLayer::map")}; }  ///< As it is now. Cheap.
    [[nodiscard]] YAxis y_axis() const { return hosted("TileLayer::y_axis") != nullptr ? YAxis::Down : body_.y_axis(); }

    /// Empty outside the map.
    [[nodiscard]] Tile at(int column, int row) const {
        const TileMap* map = hosted("TileLayer::at");
        return map != nullptr ? map->at(column, row) : Tile{body_.at(column, row)};
    }
    /// A cell outside the map is an error.
    void set(int column, int row, Tile tile) const {
        constexpr std::string_view call = "TileLayer::set";
        detail::check_tile_cell(call, grid(call), column, row);
        fill(call, {column, row, 1, 1}, tile);
    }
    /// What lies outside the map is left out.
    void fill(TileRect area, Tile tile) const { fill("TileLayer::fill", area, tile); }

    [[nodiscard]] TileKind kind(Tile tile) const { return grid_with("TileLayer::kind", tile).kind(id_of(tile)); }
    Tile add_kind(const TileKind& kind) const {  // NOLINT(*-nodiscard)
        constexpr std::string_view call = "TileLayer::add_kind";
        const int count = grid(call).kind_count();
        detail::check_tile_kind(call, grid(call), count, kind);
        return host_ != nullptr ? host_->add_layer_kind(call, id_, kind) : Tile{body_.add_kind(kind)};
    }
    void set_kind(Tile tile, const TileKind& kind) const {
        constexpr std::string_view call = "TileLayer::set_kind";
        detail::check_tile_kind(call, grid_with(call, tile), id_of(tile), kind);
        host_ != nullptr ? host_->set_layer_kind(call, id_, tile, kind) : body_.set_kind(id_of(tile), kind);
    }

    // In the world's coordinates, which are the map's own unless y is up or the body has moved.
    [[nodiscard]] TileCell cell_at(Vec2 point) const {
        const TileMap* map = hosted_at("TileLayer::cell_at", point);
        return map != nullptr ? map->cell_at(point) : body_.cell_at(point);
    }
    [[nodiscard]] Vec2 cell_center(int column, int row) const {
        const TileMap* map = hosted("TileLayer::cell_center");
        return map != nullptr ? map->cell_center(column, row) : body_.cell_center(column, row);
    }

    /// Takes the map out of its world. Removing twice does nothing.
    void remove() const {
        if (valid()) host_ != nullptr ? host_->remove_layer("TileLayer::remove", id_) : body_.remove();
    }

    // ---- In a World. For a PhysicsWorld's layer they give null or nothing. ----

    [[nodiscard]] TileBody body() const { return hosted("TileLayer::body") != nullptr ? TileBody{} : body_; }
    /// Of all tiles of a kind; null for Empty. Its setters change the kind.
    [[nodiscard]] Collider collider(Tile tile) const {
        static_cast<void>(grid_with("TileLayer::collider", tile));
        return host_ != nullptr ? Collider{} : body_.collider(id_of(tile));
    }
    /// The tile that a ray or a cast hit; none if it hit another body.
    [[nodiscard]] std::optional<TileRef> tile_of(const RayHit& hit) const {
        detail::check_tile_vector("TileLayer::tile_of", "hit.normal", hit.normal);
        return hosted_at("TileLayer::tile_of", hit.point) != nullptr ? std::nullopt : named(body_.cell_of(hit));
    }
    /// The tile of a collider at the point of a contact; none if the collider is another body's.
    [[nodiscard]] std::optional<TileRef> tile_of(Collider collider, Vec2 point) const {
        return hosted_at("TileLayer::tile_of", point) != nullptr ? std::nullopt : named(body_.cell_of(collider, point));
    }

private:
    friend class detail::TileHost;

    [[nodiscard]] static TileId id_of(Tile tile) { return static_cast<TileId>(tile); }

    /// Null if it is a World's. Raises unless it is valid.
    [[nodiscard]] const TileMap* hosted(std::string_view call) const {
        if (!valid()) {
            detail::raise(
                {ErrorCode::StaleHandle, std::string(call) + ": it is null or has been removed from its world"});
        }
        return host_ != nullptr ? &host_->read_layer(call, id_) : nullptr;
    }
    [[nodiscard]] const TileMap* hosted_at(std::string_view call, Vec2 point) const {
        detail::check_tile_vector(call, "the point", point);
        return hosted(call);
    }
    /// A copy, which must be gone before an edit, or that could share nothing with it.
    [[nodiscard]] TileGrid grid(std::string_view call) const {
        const TileMap* map = hosted(call);
        return map != nullptr ? map->grid() : body_.grid();
    }
    [[nodiscard]] TileGrid grid_with(std::string_view call, Tile tile) const {
        TileGrid now = grid(call);
        detail::check_tile_id(call, now, id_of(tile));
        return now;
    }

    void fill(std::string_view call, TileRect area, Tile tile) const {
        detail::check_tile_fill(call, grid(call), area, id_of(tile));
        host_ != nullptr ? host_->fill_layer(call, id_, area, tile) : body_.fill(area, id_of(tile));
    }
    [[nodiscard]] std::optional<TileRef> named(std::optional<TileCell> cell) const {
        if (!cell) return std::nullopt;
        return TileRef{cell->column, cell->row, at(cell->column, cell->row)};
    }

    TileBody body_{};
    detail::TileHost* host_ = nullptr;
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

inline rigid::arcade::TileLayer rigid::detail::TileHost::layer_handle(std::uint64_t id) {
    arcade::TileLayer layer;
    layer.host_ = this;
    layer.id_ = id;
    return layer;
}

template <>
struct std::hash<rigid::arcade::TileLayer> {
    std::size_t operator()(const rigid::arcade::TileLayer& layer) const noexcept {
        return std::hash<rigid::arcade::TileLayerId>{}(layer.id());
    }
};
