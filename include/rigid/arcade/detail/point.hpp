// The arcade world computes in doubles, so that a body far from the origin still stops exactly at a wall.
#pragma once

#include <rigid/math/aabb.hpp>

#include <cmath>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

inline constexpr double endless = 1e300;  ///< Finite: games build with -ffast-math.

struct Point {
    double x = 0, y = 0;
    friend constexpr bool operator==(Point, Point) = default;
};

[[nodiscard]] constexpr double wide(float value) { return static_cast<double>(value); }
[[nodiscard]] constexpr Point wide(Vec2 v) { return {wide(v.x), wide(v.y)}; }
[[nodiscard]] constexpr float narrow(double value) { return static_cast<float>(value); }
[[nodiscard]] constexpr Vec2 narrow(Point p) { return {narrow(p.x), narrow(p.y)}; }

[[nodiscard]] constexpr Point operator-(Point p) { return {-p.x, -p.y}; }
[[nodiscard]] constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
[[nodiscard]] constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
[[nodiscard]] constexpr Point operator*(double s, Point p) { return {s * p.x, s * p.y}; }
constexpr Point& operator+=(Point& a, Point b) { return a = a + b; }
constexpr Point& operator-=(Point& a, Point b) { return a = a - b; }

[[nodiscard]] constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] constexpr double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] inline double length(Point p) { return std::sqrt(dot(p, p)); }
[[nodiscard]] constexpr double longer_side(Point p) { return maximum(absolute(p.x), absolute(p.y)); }
[[nodiscard]] constexpr Point lower(Point a, Point b) { return {minimum(a.x, b.x), minimum(a.y, b.y)}; }
[[nodiscard]] constexpr Point upper(Point a, Point b) { return {maximum(a.x, b.x), maximum(a.y, b.y)}; }
[[nodiscard]] constexpr Point within(Point p, Point limit) { return lower(upper(p, -limit), limit); }
/// Without its part along a unit normal.
[[nodiscard]] constexpr Point flattened(Point p, Point normal) { return p - dot(p, normal) * normal; }

/// Exact along an axis. Up, for zero.
[[nodiscard]] inline Point direction_of(Point p) {
    const double size = length(p);
    return size > 0 ? Point{p.x / size, p.y / size} : Point{0, -1};
}

/// The index of the cell that holds a coordinate given in cells, kept where sums of indices cannot overflow.
[[nodiscard]] constexpr int cell_index(double cells) {
    const double bounded = clamp(cells, -1e9, 1e9);
    const int truncated = static_cast<int>(bounded);
    return truncated > bounded ? truncated - 1 : truncated;
}

/// It includes its boundary.
struct Box {
    Point low{}, high{};

    [[nodiscard]] static constexpr Box around(Point center, Point half) { return {center - half, center + half}; }
    [[nodiscard]] constexpr Box grown(double margin) const {
        return {low - Point{margin, margin}, high + Point{margin, margin}};
    }
    [[nodiscard]] constexpr Box moved(Point by) const { return {low + by, high + by}; }
    [[nodiscard]] constexpr Box swept(Point by) const { return {low + lower(by, {}), high + upper(by, {})}; }
    [[nodiscard]] constexpr bool meets(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    [[nodiscard]] constexpr bool holds(const Box& other) const {
        return low.x <= other.low.x && low.y <= other.low.y && other.high.x <= high.x && other.high.y <= high.y;
    }
};

[[nodiscard]] constexpr Box wide(const Aabb& area) { return {wide(area.min), wide(area.max)}; }
[[nodiscard]] constexpr Aabb narrow(const Box& area) { return {narrow(area.low), narrow(area.high)}; }

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
