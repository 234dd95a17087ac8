#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#if !defined(__GNUC__) && !defined(__clang__)
#include <cmath>
#endif

#include <rigid/config.hpp>
#include <rigid/detail/bit_cast.hpp>

namespace rigid::inline v1 {

inline constexpr float pi = 3.14159265358979f;
inline constexpr float unlimited = (std::numeric_limits<float>::max)();  ///< Finite: games build with -ffast-math.

}  // namespace rigid::inline v1

// These stand in for std::min, std::abs and their kin, which are inline functions shared with the game (see
// config.hpp). The float forms let literals convert, as in maximum(x, 0).
namespace rigid::inline v1::inline RIGID_FLAVOR {

[[nodiscard]] constexpr float minimum(float a, float b) { return a < b ? a : b; }
[[nodiscard]] constexpr float maximum(float a, float b) { return a > b ? a : b; }
[[nodiscard]] constexpr float clamp(float x, float lower, float upper) { return minimum(maximum(x, lower), upper); }

[[nodiscard]] constexpr float absolute(float x) {
    return detail::bit_cast<float>(detail::bit_cast<std::uint32_t>(x) & 0x7fff'ffffU);
}

template <class T>
    requires std::is_arithmetic_v<T>
[[nodiscard]] constexpr T minimum(T a, T b) {
    return a < b ? a : b;
}

template <class T>
    requires std::is_arithmetic_v<T>
[[nodiscard]] constexpr T maximum(T a, T b) {
    return a > b ? a : b;
}

template <class T>
    requires std::is_arithmetic_v<T>
[[nodiscard]] constexpr T clamp(T x, T lower, T upper) {
    return minimum(maximum(x, lower), upper);
}

template <class T>
    requires std::is_signed_v<T>
[[nodiscard]] constexpr T absolute(T x) {
    return x < 0 ? static_cast<T>(-x) : x;
}

#if defined(__GNUC__) || defined(__clang__)
[[nodiscard]] inline float square_root(float x) { return __builtin_sqrtf(x); }
#else
[[nodiscard]] inline float square_root(float x) { return ::sqrtf(x); }
#endif

/// Tests the bits, because -ffast-math folds std::isfinite to true.
[[nodiscard]] constexpr bool is_finite(float x) {
    constexpr std::uint32_t exponent = 0x7f80'0000U;
    auto bits = detail::bit_cast<std::uint32_t>(x);
    if (!std::is_constant_evaluated()) {
        // Through a volatile, or clang recognises the test and folds it too.
        bits = [](std::uint32_t plain) {
            const volatile std::uint32_t hidden = plain;
            return +hidden;
        }(bits);
    }
    return (bits & exponent) != exponent;
}

/// Exact at both ends. A template only so that it is not ambiguous with the std::lerp that <math.h> makes global.
template <class = void>
[[nodiscard]] constexpr float lerp(float from, float to, float t) {
    return (1 - t) * from + t * to;
}

/// The t at which lerp gives x, not clamped; 0 if the range is empty.
[[nodiscard]] constexpr float inverse_lerp(float from, float to, float x) {
    return from == to ? 0 : (x - from) / (to - from);
}

/// Carries x from one range to another, not clamped.
[[nodiscard]] constexpr float remap(float x, float in_from, float in_to, float out_from, float out_to) {
    return lerp(out_from, out_to, inverse_lerp(in_from, in_to, x));
}

/// Eases from 0 at `from` to 1 at `to`, level at both.
[[nodiscard]] constexpr float smoothstep(float from, float to, float x) {
    if (from == to) return x < from ? 0.0f : 1.0f;
    const float t = clamp(inverse_lerp(from, to, x), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
