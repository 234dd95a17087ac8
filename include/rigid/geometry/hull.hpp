#pragma once

#include <rigid/geometry/outline.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// The corners of the convex hull of the points, counter-clockwise and whatever the order of the points. There are
/// fewer than three if the points lie on a line.
[[nodiscard]] inline std::vector<Vec2> convex_hull(Points points) {
    detail::check_points("convex_hull", points);
    std::vector<Vec2> sorted;
    sorted.reserve(points.size());
    // Adding zero turns -0 into 0, so that points which tie in the sort have the same bits.
    for (const Vec2 point : points) sorted.push_back(point + Vec2{});
    std::sort(sorted.begin(), sorted.end(), detail::is_before);
    if (sorted.size() < 2) return sorted;

    // Andrew's monotone chain: the lower side from left to right, then the upper side back.
    std::vector<Vec2> ring;
    const auto add_side = [&ring](auto first, const auto& last) {
        const std::size_t fixed_count = ring.size();
        for (; first != last; ++first) {
            while (ring.size() >= fixed_count + 2 &&
                   detail::orientation(ring[ring.size() - 2], ring.back(), *first) <= 0) {
                ring.pop_back();
            }
            ring.push_back(*first);
        }
        ring.pop_back();
    };
    add_side(sorted.begin(), sorted.end());
    add_side(sorted.rbegin(), sorted.rend());
    return simplified(ring, true);
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
