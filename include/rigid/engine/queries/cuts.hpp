// The cuts that divide a polygon into convex pieces must never show. Away from a cut, the pieces give the right answer.
// On one, rounding decides, so there the queries go back to the whole outline.
#pragma once

#include <rigid/collision/detail/ray_entry.hpp>
#include <rigid/engine/queries/scope.hpp>

namespace rigid::inline v1::detail {

[[nodiscard]] inline bool has_cuts(const Scope& scope, const PieceRecord& piece) {
    return piece.compound && piece.count > 2 && scope.shape(piece).kind() == ShapeKind::Polygon;
}

/// More than rounding can move a world point against a piece.
[[nodiscard]] inline float rounding_at(const Piece& piece, const Transform& frame, Vec2 point) {
    const Aabb box = bounds(piece);
    return 4 * relative_rounding *
           (taxicab_length(point) + taxicab_length(frame.position) + taxicab_length(box.min) + taxicab_length(box.max));
}

/// The normal of the edge of a polygon that is nearest to a point; if there is a heading, of those that face it.
[[nodiscard]] inline Vec2 outline_normal(const Shape& polygon, const Transform& frame, Vec2 point, Vec2 heading = {}) {
    const Vec2 local = untransform_point(frame, point), local_heading = unrotate(frame.rotation, heading);
    float least = unlimited;
    Vec2 outward{};
    for_each_edge(polygon, [&](Vec2 from, Vec2 to) {
        const float squared = distance_squared(nearest_on_segment(from, to, local), local);
        if (squared < least && (heading == Vec2{} || dot(perp(from - to), local_heading) < 0)) {
            least = squared;
            outward = perp(from - to);
        }
    });
    return rotate(frame.rotation, normalized(outward));
}

}  // namespace rigid::inline v1::detail
