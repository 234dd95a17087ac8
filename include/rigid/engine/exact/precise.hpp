// A Real of one double, with which the exact solve runs code that was written for lanes.
#pragma once

#include <rigid/engine/exact/algebra.hpp>
#include <rigid/engine/simd/scalar.hpp>

namespace rigid::inline v1::detail::simd {

struct Precise {
    using Mask = ScalarMask;

    double value;

    RIGID_INLINE Precise(double number) : value(number) {}
    RIGID_INLINE Precise(float number) : value(exact::wide(number)) {}

    RIGID_INLINE static Precise load(const float* from) { return *from; }

    RIGID_INLINE friend Precise operator+(Precise a, Precise b) { return a.value + b.value; }
    RIGID_INLINE friend Precise operator-(Precise a, Precise b) { return a.value - b.value; }
    RIGID_INLINE friend Precise operator*(Precise a, Precise b) { return a.value * b.value; }
    RIGID_INLINE friend Precise operator/(Precise a, Precise b) { return a.value / b.value; }
    RIGID_INLINE friend Precise operator-(Precise a) { return -a.value; }
    RIGID_INLINE friend Precise minimum(Precise a, Precise b) { return a.value < b.value ? a : b; }
    RIGID_INLINE friend Precise maximum(Precise a, Precise b) { return a.value > b.value ? a : b; }
    RIGID_INLINE friend Precise absolute(Precise a) { return a.value < 0 ? -a : a; }
    RIGID_INLINE friend Precise square_root(Precise a) { return std::sqrt(a.value); }
    RIGID_INLINE friend Mask operator<(Precise a, Precise b) { return {a.value < b.value}; }
    RIGID_INLINE friend Mask operator>(Precise a, Precise b) { return b < a; }
    RIGID_INLINE friend Precise select(Mask mask, Precise yes, Precise no) { return mask.value ? yes : no; }
};

}  // namespace rigid::inline v1::detail::simd
