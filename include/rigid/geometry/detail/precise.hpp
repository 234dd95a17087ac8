#pragma once

#include <rigid/math/vec2.hpp>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// A vector in double precision, for sums that cancel and for orientation tests. Its functions are hidden friends, so
/// that they do not hide those of Vec2 from the rest of this namespace.
struct Precise {
    double x = 0, y = 0;

    friend constexpr Precise operator+(Precise a, Precise b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Precise operator-(Precise a, Precise b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Precise operator*(double s, Precise v) { return {s * v.x, s * v.y}; }
    friend constexpr double dot(Precise a, Precise b) { return a.x * b.x + a.y * b.y; }
    friend constexpr double cross(Precise a, Precise b) { return a.x * b.y - a.y * b.x; }
    friend constexpr Precise perp(Precise v) { return {-v.y, v.x}; }
};

[[nodiscard]] constexpr Precise to_precise(Vec2 v) { return {static_cast<double>(v.x), static_cast<double>(v.y)}; }
[[nodiscard]] constexpr Vec2 to_vec2(Precise v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
[[nodiscard]] constexpr Precise precise_offset(Vec2 from, Vec2 to) { return to_precise(to) - to_precise(from); }

/// Twice the signed area of a triangle: positive if the path a, b, c turns left.
[[nodiscard]] constexpr double orientation(Vec2 a, Vec2 b, Vec2 c) {
    return cross(precise_offset(a, b), precise_offset(a, c));
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
