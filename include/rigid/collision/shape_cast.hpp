#pragma once

#include <rigid/collision/cast_hit.hpp>
#include <rigid/collision/detail/clip.hpp>
#include <rigid/collision/detail/ray_entry.hpp>

#include <optional>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// Motion that closes on a surface at a smaller angle than this, in radians, runs along it.
inline constexpr float grazing_angle = 2e-6f;

/// Where b, moving along a unit direction in the frame of a, first touches it: a ray from the origin against their
/// rounded difference. They must start apart. A path that only skims the difference finds nothing.
[[nodiscard]] inline RayEntry enter_difference(const Piece& a, const Piece& b, const Transform& b_in_a,
                                               Vec2 direction) {
    const float radius = a.radius + b.radius;
    const Vec2 some_a = a.corners[0].point;
    const Vec2 some_b = transform_point(b_in_a, b.corners[0].point);
    // A sharp outline needs no width: the ray is left or right of each corner, for both of its edges alike.
    RayEntry entry(direction, radius, radius > 0 ? relative_rounding * (taxicab_length(some_b - some_a) + radius) : 0);

    if (a.corners.size() == 1 && b.corners.size() == 1) {
        entry.add_arc(some_a - some_b, {}, {});
        return entry;
    }
    DifferenceEdge first;
    Vec2 last_normal{};
    bool started = false;
    walk_difference(a, b, b_in_a, [&](const DifferenceEdge& edge) {
        entry.add_edge(-edge.from.offset, -edge.to.offset, edge.normal);
        if (!started) first = edge;
        if (started && radius > 0) entry.add_arc(-edge.from.offset, last_normal, edge.normal);
        started = true;
        last_normal = edge.normal;
    });
    if (radius > 0) entry.add_arc(-first.from.offset, last_normal, first.normal);
    return entry;
}

/// Whether b's path overlaps a, seen along that path, by no more than rounding. `position` is b's in world space.
[[nodiscard]] constexpr bool only_grazes(const Piece& a, const Piece& b, const Transform& b_in_a, Vec2 direction,
                                         Vec2 position) {
    const auto passes_on = [&](Vec2 side) {
        const Vec2 of_a = a.corners[support_index(a.corners, side)].point;
        const Vec2 of_b = b.corners[support_index(b.corners, -unrotate(b_in_a.rotation, side))].point;
        const float overlap = dot(side, of_a - transform_point(b_in_a, of_b)) + a.radius + b.radius;
        const float magnitude = taxicab_length(of_a) + taxicab_length(of_b) + taxicab_length(b_in_a.position) +
                                taxicab_length(position) + a.radius + b.radius;
        return overlap <= relative_rounding * magnitude;
    };
    return passes_on(perp(direction)) || passes_on(-perp(direction));
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Where a piece that moves without turning first touches an obstacle, in closed form. The point is on the obstacle and
/// the normal leads out of it. A piece that starts in touch or overlap hits at 0 only if it moves deeper, and one that
/// grazes does not hit.
[[nodiscard]] inline std::optional<CastHit> shape_cast(const Piece& moving, const Transform& transform,
                                                       Vec2 translation, const Piece& obstacle,
                                                       const Transform& obstacle_transform, float max_fraction = 1) {
    const float span = length(translation);
    if (!is_finite(span) || span <= 1e-18f) return std::nullopt;
    const Vec2 direction = unrotate(obstacle_transform.rotation, translation / span);
    Transform placed = relative_to(obstacle_transform, transform);
    if (detail::only_grazes(obstacle, moving, placed, direction, transform.position)) return std::nullopt;

    // Separation is convex along a straight path, so it never falls faster than it does at the start.
    detail::NearestFeatures nearest = detail::nearest_features(obstacle, moving, placed);
    const float gap = nearest.best.separation - obstacle.radius - moving.radius;
    const float closing = -dot(nearest.best.normal, direction);
    if (closing <= detail::grazing_angle || gap > 2 * closing * span * max_fraction) return std::nullopt;

    float travel = 0;
    Vec2 normal = nearest.best.normal;
    if (gap > 0) {
        const detail::RayEntry entry = detail::enter_difference(obstacle, moving, placed, direction);
        // The path does cross the difference. If the ray finds no entry, rounding has put its start just inside.
        if (entry.found()) {
            travel = entry.travel();
            normal = entry.normal();
        }
        if (travel / span > max_fraction) return std::nullopt;
        placed.position += travel * direction;
        nearest = detail::nearest_features(obstacle, moving, placed);
    }
    const Vec2 on_core =
        detail::witness_on_b(obstacle, moving, placed, nearest) - nearest.best.separation * nearest.best.normal;
    return CastHit{transform_point(obstacle_transform, on_core + obstacle.radius * normal),
                   rotate(obstacle_transform.rotation, normal), travel / span};
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
