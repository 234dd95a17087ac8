// A terrain's colliders, as polygons on its grid. None reaches across the side of a chunk, and one with many corners is
// divided further, so an edit costs the same however worn the ground is. All of those cuts run along an axis, which
// snap rounding never bends. So neighbours meet exactly.
#pragma once

#include <rigid/cutting/terrain.hpp>
#include <rigid/engine/cutting/grid.hpp>
#include <rigid/engine/world/handles.hpp>

#include <vector>

namespace rigid::inline v1::detail::cutting {

/// A call on a terrain. It only reads the world.
class Chunks : public BodyCall {
public:
    Chunks(Body body, const TerrainDef& def, std::string_view call_name);

    Grid grid{};     ///< For what is in the world.
    Grid local{};    ///< For the colliders' shapes.
    float side = 0;  ///< Of a chunk, in units.

    [[nodiscard]] Aabb in_world(const Aabb& units) const;
    [[nodiscard]] Aabb bounds_of(Index collider) const;  ///< In units.
    /// The solid colliders that have a convex piece whose bounds touch a box of units, in order.
    [[nodiscard]] std::vector<Index> colliders_near(const Aabb& box) const;
    [[nodiscard]] Rings rings_of(std::span<const Index> colliders) const;

    /// Cuts along the sides of chunks.
    [[nodiscard]] Polygons by_chunk(Polygons polygons) const;
    /// Of polygons that lie in one chunk each. Those with many corners give several.
    [[nodiscard]] std::vector<Shape> shapes_of(Polygons polygons) const;

private:
    IeeeScope ieee_{};
};

// ---- loose_parts.ipp ----

/// A collider that a dig changed: its shape before, and the colliders that are left of it.
struct DugCollider {
    Shape before;
    std::vector<Index> after{};
};

[[nodiscard]] std::vector<LoosePart> loose_parts(const Chunks& chunks, const std::vector<DugCollider>& dug);

}  // namespace rigid::inline v1::detail::cutting
