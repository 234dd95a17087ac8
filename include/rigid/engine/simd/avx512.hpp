// Sixteen lanes; see scalar.hpp. Include it only where AVX-512 is switched on, as in kernels/x86.ipp.
#pragma once

#include <rigid/engine/simd/lanes.hpp>

#include <immintrin.h>

// GCC 12 warns of the undefined value that its own intrinsics pass on.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

namespace rigid::inline v1::detail::simd {

struct Avx512Mask {
    __mmask16 value;
};

struct Avx512 {
    using Mask = Avx512Mask;
    static constexpr Index width = 16;

    __m512 value;

    Avx512() = default;
    RIGID_INLINE Avx512(__m512 lanes) : value(lanes) {}
    RIGID_INLINE Avx512(float all) : value(_mm512_set1_ps(all)) {}

    RIGID_INLINE static Avx512 load(const float* from) { return _mm512_loadu_ps(from); }
    RIGID_INLINE void store(float* to) const { _mm512_storeu_ps(to, value); }

    // Lanes i, i + 4, i + 8 and i + 12 share a register, so that the transpose never has to cross its quarters.
    template <class Items>
    RIGID_INLINE static Columns<Avx512> gather(const Items& items) {
        return transposed({read(items, 0), read(items, 1), read(items, 2), read(items, 3)});
    }
    template <class Items>
    RIGID_INLINE static void scatter(const Items& items, const Columns<Avx512>& columns) {
        const Columns<Avx512> rows = transposed(columns);
        write(items, 0, rows.x);
        write(items, 1, rows.y);
        write(items, 2, rows.z);
        write(items, 3, rows.w);
    }

private:
    template <Quad T>
    RIGID_INLINE static __m128 read(const T& item) {
        return _mm_loadu_ps(reinterpret_cast<const float*>(&item));
    }
    template <Quad T>
    RIGID_INLINE static void write(T& item, __m128 quad) {
        _mm_storeu_ps(reinterpret_cast<float*>(&item), quad);
    }
    template <class Items>
    RIGID_INLINE static Avx512 read(const Items& items, Index lane) {
        __m512 row = _mm512_castps128_ps512(read(items[lane]));
        row = _mm512_insertf32x4(row, read(items[lane + 4]), 1);
        row = _mm512_insertf32x4(row, read(items[lane + 8]), 2);
        return _mm512_insertf32x4(row, read(items[lane + 12]), 3);
    }
    template <class Items>
    RIGID_INLINE static void write(const Items& items, Index lane, Avx512 row) {
        write(items[lane], _mm512_castps512_ps128(row.value));
        write(items[lane + 4], _mm512_extractf32x4_ps(row.value, 1));
        write(items[lane + 8], _mm512_extractf32x4_ps(row.value, 2));
        write(items[lane + 12], _mm512_extractf32x4_ps(row.value, 3));
    }
    RIGID_INLINE static Columns<Avx512> transposed(const Columns<Avx512>& m) {
        const __m512 front_low = _mm512_unpacklo_ps(m.x.value, m.y.value);
        const __m512 front_high = _mm512_unpackhi_ps(m.x.value, m.y.value);
        const __m512 back_low = _mm512_unpacklo_ps(m.z.value, m.w.value);
        const __m512 back_high = _mm512_unpackhi_ps(m.z.value, m.w.value);
        return {_mm512_shuffle_ps(front_low, back_low, 0x44), _mm512_shuffle_ps(front_low, back_low, 0xee),
                _mm512_shuffle_ps(front_high, back_high, 0x44), _mm512_shuffle_ps(front_high, back_high, 0xee)};
    }
};

RIGID_INLINE Avx512 operator+(Avx512 a, Avx512 b) { return _mm512_add_ps(a.value, b.value); }
RIGID_INLINE Avx512 operator-(Avx512 a, Avx512 b) { return _mm512_sub_ps(a.value, b.value); }
RIGID_INLINE Avx512 operator*(Avx512 a, Avx512 b) { return _mm512_mul_ps(a.value, b.value); }
RIGID_INLINE Avx512 operator/(Avx512 a, Avx512 b) { return _mm512_div_ps(a.value, b.value); }
RIGID_INLINE Avx512 operator-(Avx512 a) { return _mm512_xor_ps(a.value, _mm512_set1_ps(-0.f)); }
RIGID_INLINE Avx512 minimum(Avx512 a, Avx512 b) { return _mm512_min_ps(a.value, b.value); }
RIGID_INLINE Avx512 maximum(Avx512 a, Avx512 b) { return _mm512_max_ps(a.value, b.value); }
RIGID_INLINE Avx512 absolute(Avx512 a) { return _mm512_andnot_ps(_mm512_set1_ps(-0.f), a.value); }
RIGID_INLINE Avx512 square_root(Avx512 a) { return _mm512_sqrt_ps(a.value); }

RIGID_INLINE Avx512Mask operator<(Avx512 a, Avx512 b) { return {_mm512_cmp_ps_mask(a.value, b.value, _CMP_LT_OQ)}; }
RIGID_INLINE Avx512Mask operator<=(Avx512 a, Avx512 b) { return {_mm512_cmp_ps_mask(a.value, b.value, _CMP_LE_OQ)}; }
RIGID_INLINE Avx512Mask operator>(Avx512 a, Avx512 b) { return b < a; }
RIGID_INLINE Avx512Mask operator>=(Avx512 a, Avx512 b) { return b <= a; }
RIGID_INLINE Avx512Mask operator&(Avx512Mask a, Avx512Mask b) { return {_kand_mask16(a.value, b.value)}; }
RIGID_INLINE Avx512Mask operator|(Avx512Mask a, Avx512Mask b) { return {_kor_mask16(a.value, b.value)}; }
RIGID_INLINE Avx512Mask operator~(Avx512Mask a) { return {_knot_mask16(a.value)}; }
RIGID_INLINE Avx512 select(Avx512Mask mask, Avx512 yes, Avx512 no) {
    return _mm512_mask_blend_ps(mask.value, no.value, yes.value);
}
RIGID_INLINE unsigned bits(Avx512Mask mask) { return mask.value; }

}  // namespace rigid::inline v1::detail::simd

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif
