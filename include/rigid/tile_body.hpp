#pragma once

#include <rigid/body.hpp>
#include <rigid/collider.hpp>
#include <rigid/geometry/tile_grid.hpp>
#include <rigid/query.hpp>

#include <optional>

namespace rigid::inline v1 {

/// The static body that World::add_tile_grid makes. It has one collider for each kind of tile but the empty one, and
/// can have no others. The grid lies in the body's frame, which starts as the world's.
class TileBody : public Body {
public:
    TileBody() = default;
    /// Null unless the body is one of tiles.
    explicit TileBody(Body body);

    [[nodiscard]] TileGrid grid() const;  ///< As it is now. Cheap.
    [[nodiscard]] YAxis y_axis() const;
    [[nodiscard]] ColliderDef defaults() const;  ///< For what a kind leaves unset.

    [[nodiscard]] TileId at(int column, int row) const;  ///< 0 outside the grid.
    // An edit takes time near the cells that change, and wakes only what lay there.
    void set(int column, int row, TileId id) const;
    void fill(TileRect area, TileId id) const;

    TileId add_kind(const TileKind& kind) const;  // NOLINT(*-nodiscard)
    void set_kind(TileId id, const TileKind& kind) const;

    void remove() const;  ///< As World::remove.

    using Body::collider;
    /// Of all tiles of a kind; null for the empty one. Its setters change the kind.
    [[nodiscard]] Collider collider(TileId id) const;
    /// 0 if the collider is not one of this body's.
    [[nodiscard]] TileId kind_of(Collider collider) const;

    // In the world, wherever the body is now.
    [[nodiscard]] TileCell cell_at(Vec2 world_point) const;
    [[nodiscard]] Vec2 cell_center(int column, int row) const;
    /// The tile of this collider that lies at a point of a hit or a contact, or nearest to it within a cell's length.
    [[nodiscard]] std::optional<TileCell> cell_of(Collider collider, Vec2 world_point) const;
    /// None if the hit was on another body.
    [[nodiscard]] std::optional<TileCell> cell_of(const RayHit& hit) const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::TileBody> : rigid::detail::HandleHash {};
