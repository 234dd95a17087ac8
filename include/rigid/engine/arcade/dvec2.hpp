// The arcade world computes in doubles, so that a body far from the origin still stops exactly at a wall.
#pragma once

#include <rigid/math/aabb.hpp>

#include <cmath>

namespace rigid::inline v1::detail::arcade_engine {

inline constexpr double unbounded = 1e300;  ///< Finite, so that differences of it are numbers.

struct DVec2 {
    double x = 0, y = 0;
    friend constexpr bool operator==(DVec2, DVec2) = default;
};

[[nodiscard]] constexpr double to_double(float value) { return static_cast<double>(value); }
[[nodiscard]] constexpr DVec2 to_double(Vec2 v) { return {to_double(v.x), to_double(v.y)}; }
[[nodiscard]] constexpr float to_float(double value) { return static_cast<float>(value); }
[[nodiscard]] constexpr Vec2 to_float(DVec2 p) { return {to_float(p.x), to_float(p.y)}; }

[[nodiscard]] constexpr DVec2 operator-(DVec2 p) { return {-p.x, -p.y}; }
[[nodiscard]] constexpr DVec2 operator+(DVec2 a, DVec2 b) { return {a.x + b.x, a.y + b.y}; }
[[nodiscard]] constexpr DVec2 operator-(DVec2 a, DVec2 b) { return {a.x - b.x, a.y - b.y}; }
[[nodiscard]] constexpr DVec2 operator*(double s, DVec2 p) { return {s * p.x, s * p.y}; }
constexpr DVec2& operator+=(DVec2& a, DVec2 b) { return a = a + b; }
constexpr DVec2& operator-=(DVec2& a, DVec2 b) { return a = a - b; }

[[nodiscard]] constexpr double dot(DVec2 a, DVec2 b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] constexpr double cross(DVec2 a, DVec2 b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] inline double length(DVec2 p) { return std::sqrt(dot(p, p)); }
[[nodiscard]] constexpr double longer_side(DVec2 p) { return maximum(absolute(p.x), absolute(p.y)); }
[[nodiscard]] constexpr DVec2 lower(DVec2 a, DVec2 b) { return {minimum(a.x, b.x), minimum(a.y, b.y)}; }
[[nodiscard]] constexpr DVec2 upper(DVec2 a, DVec2 b) { return {maximum(a.x, b.x), maximum(a.y, b.y)}; }
[[nodiscard]] constexpr DVec2 within(DVec2 p, DVec2 limit) { return lower(upper(p, -limit), limit); }
/// Without its part along a unit normal.
[[nodiscard]] constexpr DVec2 tangent_part(DVec2 p, DVec2 normal) { return p - dot(p, normal) * normal; }

/// Exact along an axis. Up, for zero.
[[nodiscard]] inline DVec2 direction_of(DVec2 p) {
    const double size = length(p);
    return size > 0 ? DVec2{p.x / size, p.y / size} : DVec2{0, -1};
}

/// The index of the cell that holds a coordinate given in cells, kept where sums of indices cannot overflow.
[[nodiscard]] constexpr int cell_index(double cells) {
    const double bounded = clamp(cells, -1e9, 1e9);
    const int truncated = static_cast<int>(bounded);
    return truncated > bounded ? truncated - 1 : truncated;
}

/// It includes its boundary.
struct DAabb {
    DVec2 low{}, high{};

    [[nodiscard]] static constexpr DAabb around(DVec2 center, DVec2 half) { return {center - half, center + half}; }
    [[nodiscard]] constexpr DAabb grown(double margin) const {
        return {low - DVec2{margin, margin}, high + DVec2{margin, margin}};
    }
    [[nodiscard]] constexpr DAabb moved(DVec2 by) const { return {low + by, high + by}; }
    [[nodiscard]] constexpr DAabb swept(DVec2 by) const { return {low + lower(by, {}), high + upper(by, {})}; }
    [[nodiscard]] constexpr bool meets(const DAabb& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    [[nodiscard]] constexpr bool holds(const DAabb& other) const {
        return low.x <= other.low.x && low.y <= other.low.y && other.high.x <= high.x && other.high.y <= high.y;
    }
};

[[nodiscard]] constexpr DAabb to_double(const Aabb& area) { return {to_double(area.min), to_double(area.max)}; }
[[nodiscard]] constexpr Aabb to_float(const DAabb& area) { return {to_float(area.low), to_float(area.high)}; }

}  // namespace rigid::inline v1::detail::arcade_engine
