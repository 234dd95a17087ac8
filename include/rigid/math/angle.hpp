// Angles are in radians, and a positive one turns +x toward +y. Trigonometry is our own, from the four operations that
// IEEE 754 defines to the bit, because libm's differs between platforms.
#pragma once

#include <rigid/math/scalar.hpp>

#include <cstdint>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

inline constexpr double precise_pi = 3.14159265358979323846;

/// An angle as a whole number of periods and a rest of at most half a period, in radians.
struct ReducedAngle {
    std::int64_t periods = 0;
    double rest = 0;
};

[[nodiscard]] constexpr ReducedAngle reduce_angle(double angle, double period) {
    const double periods = angle * (1 / period);
    // Too large for the integer, and for a fraction to survive. NaN and infinity come out as NaN.
    if (!(absolute(periods) < 1e18)) return {0, periods * 0};
    const auto whole = static_cast<std::int64_t>(periods + (periods < 0 ? -0.5 : 0.5));
    return {whole, (periods - static_cast<double>(whole)) * period};
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

[[nodiscard]] constexpr float radians(float in_degrees) {
    return static_cast<float>(static_cast<double>(in_degrees) * (detail::precise_pi / 180));
}

[[nodiscard]] constexpr float degrees(float in_radians) {
    return static_cast<float>(static_cast<double>(in_radians) * (180 / detail::precise_pi));
}

/// The same direction, in [-pi, pi].
[[nodiscard]] constexpr float wrap_angle(float angle) {
    if (absolute(angle) <= pi) return angle;
    return static_cast<float>(detail::reduce_angle(static_cast<double>(angle), 2 * detail::precise_pi).rest);
}

/// The shortest turn that takes `from` to `to`.
[[nodiscard]] constexpr float angle_difference(float from, float to) { return wrap_angle(to - from); }

/// Turns the short way round.
[[nodiscard]] constexpr float lerp_angle(float from, float to, float t) {
    return from + t * angle_difference(from, to);
}

/// The angle of the vector (x, y), in [-pi, pi] and good to the last bit or so; 0 for the zero vector.
[[nodiscard]] constexpr float arc_tangent(float y, float x) {
    const auto across = static_cast<double>(absolute(x));
    const auto up = static_cast<double>(absolute(y));
    if (across == 0 && up == 0) return 0;

    // Fold into the first octant, then to within pi/8 of 0 or pi/4, where the series t - t^3/3 + ... is short.
    const double low = minimum(across, up);
    const double high = maximum(across, up);
    const bool diagonal = low > 0.41421356237309503 * high;
    const double t = diagonal ? (low - high) / (low + high) : low / high;
    const double s = t * t;
    const double tail = 1.0 / 9 - s * (1.0 / 11 - s * (1.0 / 13 - s * (1.0 / 15 - s * (1.0 / 17))));
    double angle = t * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s * tail))));

    if (diagonal) angle += detail::precise_pi / 4;
    if (up > across) angle = detail::precise_pi / 2 - angle;
    if (x < 0) angle = detail::precise_pi - angle;
    return static_cast<float>(y < 0 ? -angle : angle);
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
