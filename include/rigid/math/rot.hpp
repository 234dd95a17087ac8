#pragma once

#include <rigid/math/angle.hpp>
#include <rigid/math/vec2.hpp>

namespace rigid::inline v1 {

/// A rotation as a unit complex number.
struct Rot {
    float cos = 1, sin = 0;
    friend constexpr bool operator==(Rot, Rot) = default;
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Good to 1e-7 for angles up to 1e8, and the same bits on every platform.
[[nodiscard]] constexpr Rot rotation(float angle) {
    if (angle == 0) return {};
    const auto [quarters, x] = detail::reduce_angle(static_cast<double>(angle), detail::precise_pi / 2);
    const double s = x * x;
    // Taylor series: within pi/4 the first terms left out are under 2e-9.
    const auto sine =
        static_cast<float>(x * (1 - s * (1.0 / 6 - s * (1.0 / 120 - s * (1.0 / 5040 - s * (1.0 / 362880))))));
    const auto cosine = static_cast<float>(
        1 - s * (1.0 / 2 - s * (1.0 / 24 - s * (1.0 / 720 - s * (1.0 / 40320 - s * (1.0 / 3628800))))));
    switch (quarters & 3) {
        case 0: return {cosine, sine};
        case 1: return {-sine, cosine};
        case 2: return {-cosine, -sine};
        default: return {sine, -cosine};
    }
}

/// In [-pi, pi].
[[nodiscard]] constexpr float angle_of(Rot r) { return arc_tangent(r.sin, r.cos); }

/// The unit vector at this angle from +x.
[[nodiscard]] constexpr Vec2 unit_vector(float angle) {
    const Rot r = rotation(angle);
    return {r.cos, r.sin};
}

/// The turn from the direction of `from` to that of `to`, in [-pi, pi].
[[nodiscard]] constexpr float angle_between(Vec2 from, Vec2 to) { return arc_tangent(cross(from, to), dot(from, to)); }

[[nodiscard]] constexpr Vec2 rotate(Rot r, Vec2 v) { return {r.cos * v.x - r.sin * v.y, r.sin * v.x + r.cos * v.y}; }
[[nodiscard]] constexpr Vec2 unrotate(Rot r, Vec2 v) { return {r.cos * v.x + r.sin * v.y, r.cos * v.y - r.sin * v.x}; }

[[nodiscard]] constexpr Rot compose(Rot a, Rot b) {
    return {a.cos * b.cos - a.sin * b.sin, a.sin * b.cos + a.cos * b.sin};
}

[[nodiscard]] constexpr Rot invert(Rot r) { return {r.cos, -r.sin}; }

/// Removes the drift that many compositions leave. No rotation, if r is zero.
template <class = void>  // so that normalized({x, y}) means the vector
[[nodiscard]] inline Rot normalized(Rot r) {
    const Vec2 unit = normalized(Vec2{r.cos, r.sin});
    return length_squared(unit) > 0 ? Rot{unit.x, unit.y} : Rot{};
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
