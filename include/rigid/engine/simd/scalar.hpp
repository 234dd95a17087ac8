// One lane. This file is also the definition of what every wider Real must compute, bit for bit.
// Their functions have a namespace of their own, so that they do not hide those of the same names for floats.
#pragma once

#include <rigid/detail/bit_cast.hpp>
#include <rigid/engine/simd/lanes.hpp>
#include <rigid/math/scalar.hpp>

namespace rigid::inline v1::detail::simd {

struct ScalarMask {
    bool value;
};

struct Scalar {
    using Mask = ScalarMask;
    static constexpr Index width = 1;

    float value;

    Scalar() = default;
    RIGID_INLINE Scalar(float all) : value(all) {}

    RIGID_INLINE static Scalar load(const float* from) { return *from; }
    RIGID_INLINE void store(float* to) const { *to = value; }
    /// A bit for each lane whose index has its top bit set.
    RIGID_INLINE static unsigned top_bits(const Index* from) { return *from >> 31; }

    template <class Items>
    RIGID_INLINE static Columns<Scalar> gather(const Items& items) {
        const auto quad = detail::bit_cast<std::array<float, 4>>(items[0]);
        return {quad[0], quad[1], quad[2], quad[3]};
    }
    template <class Items>
    RIGID_INLINE static void scatter(const Items& items, const Columns<Scalar>& columns) {
        items[0] = detail::bit_cast<std::remove_reference_t<decltype(items[0])>>(columns);
    }
};

RIGID_INLINE Scalar operator+(Scalar a, Scalar b) { return a.value + b.value; }
RIGID_INLINE Scalar operator-(Scalar a, Scalar b) { return a.value - b.value; }
RIGID_INLINE Scalar operator*(Scalar a, Scalar b) { return a.value * b.value; }
RIGID_INLINE Scalar operator/(Scalar a, Scalar b) { return a.value / b.value; }
RIGID_INLINE Scalar operator-(Scalar a) { return -a.value; }
RIGID_INLINE Scalar minimum(Scalar a, Scalar b) { return a.value < b.value ? a : b; }
RIGID_INLINE Scalar maximum(Scalar a, Scalar b) { return a.value > b.value ? a : b; }
RIGID_INLINE Scalar absolute(Scalar a) {
    return detail::bit_cast<float>(detail::bit_cast<Index>(a.value) & 0x7fffffffu);
}
RIGID_INLINE Scalar square_root(Scalar a) { return rigid::square_root(a.value); }

RIGID_INLINE ScalarMask operator<(Scalar a, Scalar b) { return {a.value < b.value}; }
RIGID_INLINE ScalarMask operator<=(Scalar a, Scalar b) { return {a.value <= b.value}; }
RIGID_INLINE ScalarMask operator>(Scalar a, Scalar b) { return b < a; }
RIGID_INLINE ScalarMask operator>=(Scalar a, Scalar b) { return b <= a; }
RIGID_INLINE ScalarMask operator&(ScalarMask a, ScalarMask b) { return {a.value && b.value}; }
RIGID_INLINE ScalarMask operator|(ScalarMask a, ScalarMask b) { return {a.value || b.value}; }
RIGID_INLINE ScalarMask operator~(ScalarMask a) { return {!a.value}; }
RIGID_INLINE Scalar select(ScalarMask mask, Scalar yes, Scalar no) { return mask.value ? yes : no; }
RIGID_INLINE unsigned bits(ScalarMask mask) { return mask.value ? 1 : 0; }

}  // namespace rigid::inline v1::detail::simd
