#pragma once

#include <rigid/handle.hpp>
#include <rigid/tile_body.hpp>
#include <rigid/tile_map.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

/// Zero is null. In a World it has the number of its body's id.
enum class TileLayerId : std::uint64_t {};

/// A map that a World or an arcade::PhysicsWorld has taken a copy of. It is a handle, with the rules of Body. An edit
/// costs time near the tile only, and wakes what lay on it.
class TileLayer : public detail::Handle<TileLayerId> {
public:
    TileLayer() = default;
    /// The layer that a World's body is, as from a hit or a contact. Not valid() for any other body.
    explicit TileLayer(Body body);

    [[nodiscard]] bool valid() const noexcept;
    explicit operator bool() const noexcept { return valid(); }

    [[nodiscard]] TileMap map() const;  ///< As it is now. Cheap.
    [[nodiscard]] YAxis y_axis() const;

    [[nodiscard]] Tile at(int column, int row) const;  ///< Empty outside the map.
    void set(int column, int row, Tile tile) const;    ///< A cell outside the map is an error.
    void fill(TileRect area, Tile tile) const;         ///< What lies outside the map is left out.

    [[nodiscard]] TileKind kind(Tile tile) const;
    Tile add_kind(const TileKind& kind) const;  // NOLINT(*-nodiscard)
    void set_kind(Tile tile, const TileKind& kind) const;

    // In the world's coordinates, which are the map's own unless y is up or the body has moved.
    [[nodiscard]] TileCell cell_at(Vec2 point) const;
    [[nodiscard]] Vec2 cell_center(int column, int row) const;

    void remove() const;  ///< Takes the map out of its world. Removing twice does nothing.

    // ---- In a World. For a PhysicsWorld's layer they give null or nothing. ----

    [[nodiscard]] TileBody body() const;
    /// Of all tiles of a kind; null for Empty. Its setters change the kind.
    [[nodiscard]] Collider collider(Tile tile) const;
    /// The tile that a ray or a cast hit; none if it hit another body.
    [[nodiscard]] std::optional<TileRef> tile_of(const RayHit& hit) const;
    /// The tile of a collider at the point of a contact; none if the collider is another body's.
    [[nodiscard]] std::optional<TileRef> tile_of(Collider collider, Vec2 point) const;
};

/// Gives a rigid world the map as seamless static ground. The top left corner stays at the map's origin, and with
/// YAxis::Up the rows run from there toward -y. `defaults` supplies what a kind leaves unset.
inline TileLayer add_tile_map(World& world, const TileMap& map, YAxis y_axis, const ColliderDef& defaults = {}) {
    return TileLayer{world.add_tile_grid(map.grid(), y_axis, defaults)};
}

/// Also those that came with a snapshot or a scene file.
[[nodiscard]] inline std::vector<TileLayer> tile_layers(const World& world) {
    const std::vector<TileBody> bodies = world.tile_bodies();
    return {bodies.begin(), bodies.end()};
}

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::TileLayer> : rigid::detail::HandleHash {};
