// Four lanes; see scalar.hpp.
#pragma once

#include <rigid/engine/simd/four_lanes.hpp>

#include <emmintrin.h>

namespace rigid::inline v1::detail::simd {

struct Sse2Mask {
    __m128 value;
};

struct Sse2 : FourLanes<Sse2> {
    using Mask = Sse2Mask;

    __m128 value;

    Sse2() = default;
    RIGID_INLINE Sse2(__m128 lanes) : value(lanes) {}
    RIGID_INLINE Sse2(float all) : value(_mm_set1_ps(all)) {}

    RIGID_INLINE static Sse2 load(const float* from) { return _mm_loadu_ps(from); }
    RIGID_INLINE void store(float* to) const { _mm_storeu_ps(to, value); }
    RIGID_INLINE static unsigned top_bits(const Index* from) {
        return static_cast<unsigned>(_mm_movemask_ps(_mm_loadu_ps(reinterpret_cast<const float*>(from))));
    }

    RIGID_INLINE static Columns<Sse2> transposed(const Columns<Sse2>& m) {
        const __m128 front_low = _mm_unpacklo_ps(m.x.value, m.y.value);
        const __m128 front_high = _mm_unpackhi_ps(m.x.value, m.y.value);
        const __m128 back_low = _mm_unpacklo_ps(m.z.value, m.w.value);
        const __m128 back_high = _mm_unpackhi_ps(m.z.value, m.w.value);
        return {_mm_movelh_ps(front_low, back_low), _mm_movehl_ps(back_low, front_low),
                _mm_movelh_ps(front_high, back_high), _mm_movehl_ps(back_high, front_high)};
    }
};

RIGID_INLINE Sse2 operator+(Sse2 a, Sse2 b) { return _mm_add_ps(a.value, b.value); }
RIGID_INLINE Sse2 operator-(Sse2 a, Sse2 b) { return _mm_sub_ps(a.value, b.value); }
RIGID_INLINE Sse2 operator*(Sse2 a, Sse2 b) { return _mm_mul_ps(a.value, b.value); }
RIGID_INLINE Sse2 operator/(Sse2 a, Sse2 b) { return _mm_div_ps(a.value, b.value); }
RIGID_INLINE Sse2 operator-(Sse2 a) { return _mm_xor_ps(a.value, _mm_set1_ps(-0.f)); }
RIGID_INLINE Sse2 minimum(Sse2 a, Sse2 b) { return _mm_min_ps(a.value, b.value); }
RIGID_INLINE Sse2 maximum(Sse2 a, Sse2 b) { return _mm_max_ps(a.value, b.value); }
RIGID_INLINE Sse2 absolute(Sse2 a) { return _mm_andnot_ps(_mm_set1_ps(-0.f), a.value); }
RIGID_INLINE Sse2 square_root(Sse2 a) { return _mm_sqrt_ps(a.value); }

RIGID_INLINE Sse2Mask operator<(Sse2 a, Sse2 b) { return {_mm_cmplt_ps(a.value, b.value)}; }
RIGID_INLINE Sse2Mask operator<=(Sse2 a, Sse2 b) { return {_mm_cmple_ps(a.value, b.value)}; }
RIGID_INLINE Sse2Mask operator>(Sse2 a, Sse2 b) { return b < a; }
RIGID_INLINE Sse2Mask operator>=(Sse2 a, Sse2 b) { return b <= a; }
RIGID_INLINE Sse2Mask operator&(Sse2Mask a, Sse2Mask b) { return {_mm_and_ps(a.value, b.value)}; }
RIGID_INLINE Sse2Mask operator|(Sse2Mask a, Sse2Mask b) { return {_mm_or_ps(a.value, b.value)}; }
RIGID_INLINE Sse2Mask operator~(Sse2Mask a) { return {_mm_xor_ps(a.value, _mm_castsi128_ps(_mm_set1_epi32(-1)))}; }
RIGID_INLINE Sse2 select(Sse2Mask mask, Sse2 yes, Sse2 no) {
    return _mm_or_ps(_mm_and_ps(mask.value, yes.value), _mm_andnot_ps(mask.value, no.value));
}
RIGID_INLINE unsigned bits(Sse2Mask mask) { return static_cast<unsigned>(_mm_movemask_ps(mask.value)); }

}  // namespace rigid::inline v1::detail::simd
