#pragma once

#include <rigid/math/scalar.hpp>

namespace rigid::inline v1 {

struct Vec2 {
    float x = 0, y = 0;
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::inline RIGID_FLAVOR {

[[nodiscard]] constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
[[nodiscard]] constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
[[nodiscard]] constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
[[nodiscard]] constexpr Vec2 operator*(Vec2 v, float s) { return {v.x * s, v.y * s}; }
[[nodiscard]] constexpr Vec2 operator*(float s, Vec2 v) { return v * s; }
[[nodiscard]] constexpr Vec2 operator/(Vec2 v, float s) { return {v.x / s, v.y / s}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& v, float s) { return v = v * s; }
constexpr Vec2& operator/=(Vec2& v, float s) { return v = v / s; }

[[nodiscard]] constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

/// Positive if b lies less than a half turn from a, in the positive sense.
[[nodiscard]] constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// A positive quarter turn. A point at r on a body that spins at w moves at w * perp(r).
[[nodiscard]] constexpr Vec2 perp(Vec2 v) { return {-v.y, v.x}; }

[[nodiscard]] constexpr float length_squared(Vec2 v) { return dot(v, v); }
[[nodiscard]] constexpr float distance_squared(Vec2 a, Vec2 b) { return length_squared(b - a); }
[[nodiscard]] inline float length(Vec2 v) { return square_root(length_squared(v)); }
[[nodiscard]] inline float distance(Vec2 a, Vec2 b) { return length(b - a); }

/// Zero for a vector too short to have a direction: under about 1e-18.
[[nodiscard]] inline Vec2 normalized(Vec2 v) {
    const float squared = length_squared(v);
    return squared > 1e-36f ? v / square_root(squared) : Vec2{};
}

[[nodiscard]] inline Vec2 clamp_length(Vec2 v, float max_length) {
    const float now = length(v);
    return now > max_length ? v * (max_length / now) : v;
}

[[nodiscard]] constexpr Vec2 lerp(Vec2 from, Vec2 to, float t) { return (1 - t) * from + t * to; }

/// The part of v along `onto`, which may have any length; zero if it has none.
[[nodiscard]] constexpr Vec2 project(Vec2 v, Vec2 onto) {
    const float squared = length_squared(onto);
    return squared > 0 ? onto * (dot(v, onto) / squared) : Vec2{};
}

/// v after a bounce off a surface with this normal, which may have any length.
[[nodiscard]] constexpr Vec2 reflect(Vec2 v, Vec2 normal) { return v - 2 * project(v, normal); }

[[nodiscard]] constexpr Vec2 minimum(Vec2 a, Vec2 b) { return {minimum(a.x, b.x), minimum(a.y, b.y)}; }
[[nodiscard]] constexpr Vec2 maximum(Vec2 a, Vec2 b) { return {maximum(a.x, b.x), maximum(a.y, b.y)}; }
[[nodiscard]] constexpr Vec2 clamp(Vec2 v, Vec2 lower, Vec2 upper) { return minimum(maximum(v, lower), upper); }
[[nodiscard]] constexpr Vec2 absolute(Vec2 v) { return {absolute(v.x), absolute(v.y)}; }
[[nodiscard]] constexpr bool is_finite(Vec2 v) { return is_finite(v.x) && is_finite(v.y); }

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
