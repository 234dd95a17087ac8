// Outlines are lists of points, as for polygon(); one out of range is an Error.
// They know no units, so tolerances are relative, but for min_shape_size.
#pragma once

#include <rigid/geometry/detail/edge_sweep.hpp>
#include <rigid/geometry/detail/precise.hpp>
#include <rigid/geometry/piece.hpp>
#include <rigid/geometry/shape.hpp>

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace rigid::inline v1::detail {

/// Compiled, so that it sees a NaN whatever the game's flags are.
void check_points(std::string_view call_name, Points points);

}  // namespace rigid::inline v1::detail

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// A line that bends by less than this, in radians, is straight.
inline constexpr float straight_angle = 4e-6f;

/// How far rounding to float may have moved a point, or a little more.
[[nodiscard]] constexpr float rounding_of(Vec2 point) {
    return 1.2e-7f * maximum(absolute(point.x), absolute(point.y));
}

[[nodiscard]] inline bool are_apart(Vec2 a, Vec2 b) { return distance(a, b) >= min_shape_size; }

[[nodiscard]] inline std::vector<Vec2> without_repeats(Points points, bool closed) {
    float mean_edge = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        mean_edge += distance(points[i - 1], points[i]) / static_cast<float>(points.size() - 1);
    }
    const auto same = [&](Vec2 a, Vec2 b) {
        return !are_apart(a, b) || distance(a, b) <= straight_angle * mean_edge + rounding_of(a);
    };

    std::vector<Vec2> kept;
    kept.reserve(points.size());
    for (const Vec2 point : points) {
        if (kept.empty() || !same(kept.back(), point)) kept.push_back(point);
    }
    // An open line must end exactly where it was drawn to, since another may start there.
    while (!closed && kept.size() > 1 && same(kept[kept.size() - 2], points.back())) kept.pop_back();
    if (!closed && kept.size() > 1) kept.back() = points.back();
    while (closed && kept.size() > 1 && same(kept.back(), kept.front())) kept.pop_back();
    return kept;
}

/// How many of the `available` edges from `start` on are one straight line. Each point passed narrows the range of
/// slopes that the line may have, so error does not build up along a finely sampled curve.
[[nodiscard]] inline std::size_t straight_run(Points points, std::size_t start, std::size_t available) {
    const Vec2 anchor = points[start];
    const Precise axis = to_precise(normalized(points[next_index(start, points.size())] - anchor));
    double lowest = -1;
    double highest = 1;
    double reached = 0;
    for (std::size_t run = 0; run < available; ++run) {
        const Vec2 point = points[(start + run + 1) % points.size()];
        const Precise offset = precise_offset(anchor, point);
        const double along = dot(axis, offset);
        if (along <= reached) return maximum(run, std::size_t{1});
        const double slope = cross(axis, offset) / along;
        if (slope < lowest || slope > highest) return run;
        const double play = static_cast<double>(straight_angle) +
                            static_cast<double>(maximum(rounding_of(anchor), rounding_of(point))) / along;
        lowest = maximum(lowest, slope - play);
        highest = minimum(highest, slope + play);
        reached = along;
    }
    return available;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// The same line, in the same order, without its repeated and collinear points.
[[nodiscard]] inline std::vector<Vec2> simplified(Points points, bool closed) {
    detail::check_points("simplified", points);
    std::vector<Vec2> distinct = detail::without_repeats(points, closed);
    const std::size_t count = distinct.size();
    if (count < 3) return distinct;

    // A closed line may begin in the middle of an edge, but the point farthest from there is a real corner.
    std::size_t index = 0;
    for (std::size_t i = 1; closed && i < count; ++i) {
        if (distance_squared(distinct[0], distinct[i]) > distance_squared(distinct[0], distinct[index])) index = i;
    }
    std::vector<bool> is_corner(count);
    is_corner[index] = true;
    for (std::size_t edges = closed ? count : count - 1; edges > 0;) {
        const std::size_t run = detail::straight_run(distinct, index, edges);
        edges -= run;
        index = (index + run) % count;
        is_corner[index] = true;
    }

    std::vector<Vec2> corners;
    for (std::size_t i = 0; i < count; ++i) {
        if (is_corner[i]) corners.push_back(distinct[i]);
    }
    return corners;
}

/// Of a closed outline: positive if it runs counter-clockwise.
[[nodiscard]] inline float signed_area(Points outline) {
    detail::check_points("signed_area", outline);
    double twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
        twice += detail::orientation(outline[0], outline[i - 1], outline[i]);
    return static_cast<float>(twice / 2);
}

/// Whether two edges of a closed outline that are not neighbours cross or touch. Takes time n log n.
[[nodiscard]] inline bool crosses_itself(Points outline) {
    detail::check_points("crosses_itself", outline);
    if (outline.size() < 4) return false;
    std::vector<detail::SweptEdge> edges;
    edges.reserve(outline.size());
    detail::add_ring_edges(edges, outline);
    detail::EdgeSweep sweep(std::move(edges));
    while (sweep.advance()) {
        if (sweep.ending().size() + sweep.starting().size() != 2) return true;
    }
    return sweep.tangled();
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
