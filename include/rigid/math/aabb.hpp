#pragma once

#include <rigid/math/vec2.hpp>

namespace rigid::inline v1 {

/// An axis-aligned box. It includes its boundary.
struct Aabb {
    Vec2 min{}, max{};
    friend constexpr bool operator==(const Aabb&, const Aabb&) = default;
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::inline RIGID_FLAVOR {

[[nodiscard]] constexpr bool overlaps(const Aabb& a, const Aabb& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

[[nodiscard]] constexpr bool contains(const Aabb& outer, const Aabb& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

[[nodiscard]] constexpr bool contains(const Aabb& area, Vec2 point) { return contains(area, Aabb{point, point}); }

[[nodiscard]] constexpr Aabb merged(const Aabb& a, const Aabb& b) {
    return {minimum(a.min, b.min), maximum(a.max, b.max)};
}

[[nodiscard]] constexpr Aabb merged(const Aabb& area, Vec2 point) { return merged(area, Aabb{point, point}); }

[[nodiscard]] constexpr Aabb expanded(const Aabb& area, float margin) {
    return {area.min - Vec2{margin, margin}, area.max + Vec2{margin, margin}};
}

[[nodiscard]] constexpr Aabb translated(const Aabb& area, Vec2 offset) {
    return {area.min + offset, area.max + offset};
}

[[nodiscard]] constexpr Vec2 center(const Aabb& area) { return 0.5f * (area.min + area.max); }
[[nodiscard]] constexpr Vec2 size(const Aabb& area) { return area.max - area.min; }

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
