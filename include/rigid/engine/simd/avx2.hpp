// Eight lanes; see scalar.hpp. Include it only where AVX2 is switched on, as in kernels/x86.ipp.
#pragma once

#include <rigid/engine/simd/lanes.hpp>

#include <immintrin.h>

namespace rigid::inline v1::detail::simd {

struct Avx2Mask {
    __m256 value;
};

struct Avx2 {
    using Mask = Avx2Mask;
    static constexpr Index width = 8;

    __m256 value;

    Avx2() = default;
    RIGID_INLINE Avx2(__m256 lanes) : value(lanes) {}
    RIGID_INLINE Avx2(float all) : value(_mm256_set1_ps(all)) {}

    RIGID_INLINE static Avx2 load(const float* from) { return _mm256_loadu_ps(from); }
    RIGID_INLINE void store(float* to) const { _mm256_storeu_ps(to, value); }
    RIGID_INLINE static unsigned top_bits(const Index* from) {
        return static_cast<unsigned>(_mm256_movemask_ps(_mm256_loadu_ps(reinterpret_cast<const float*>(from))));
    }

    // Lanes i and i + 4 share a register, so that the transpose never has to cross its halves.
    template <class Items>
    RIGID_INLINE static Columns<Avx2> gather(const Items& items) {
        return transposed(
            {read(items[0], items[4]), read(items[1], items[5]), read(items[2], items[6]), read(items[3], items[7])});
    }
    template <class Items>
    RIGID_INLINE static void scatter(const Items& items, const Columns<Avx2>& columns) {
        const Columns<Avx2> rows = transposed(columns);
        write(items[0], items[4], rows.x);
        write(items[1], items[5], rows.y);
        write(items[2], items[6], rows.z);
        write(items[3], items[7], rows.w);
    }

private:
    template <Quad T>
    RIGID_INLINE static Avx2 read(const T& low, const T& high) {
        return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(reinterpret_cast<const float*>(&low))),
                                    _mm_loadu_ps(reinterpret_cast<const float*>(&high)), 1);
    }
    template <Quad T>
    RIGID_INLINE static void write(T& low, T& high, Avx2 row) {
        _mm_storeu_ps(reinterpret_cast<float*>(&low), _mm256_castps256_ps128(row.value));
        _mm_storeu_ps(reinterpret_cast<float*>(&high), _mm256_extractf128_ps(row.value, 1));
    }
    RIGID_INLINE static Columns<Avx2> transposed(const Columns<Avx2>& m) {
        const __m256 front_low = _mm256_unpacklo_ps(m.x.value, m.y.value);
        const __m256 front_high = _mm256_unpackhi_ps(m.x.value, m.y.value);
        const __m256 back_low = _mm256_unpacklo_ps(m.z.value, m.w.value);
        const __m256 back_high = _mm256_unpackhi_ps(m.z.value, m.w.value);
        return {_mm256_shuffle_ps(front_low, back_low, 0x44), _mm256_shuffle_ps(front_low, back_low, 0xee),
                _mm256_shuffle_ps(front_high, back_high, 0x44), _mm256_shuffle_ps(front_high, back_high, 0xee)};
    }
};

RIGID_INLINE Avx2 operator+(Avx2 a, Avx2 b) { return _mm256_add_ps(a.value, b.value); }
RIGID_INLINE Avx2 operator-(Avx2 a, Avx2 b) { return _mm256_sub_ps(a.value, b.value); }
RIGID_INLINE Avx2 operator*(Avx2 a, Avx2 b) { return _mm256_mul_ps(a.value, b.value); }
RIGID_INLINE Avx2 operator/(Avx2 a, Avx2 b) { return _mm256_div_ps(a.value, b.value); }
RIGID_INLINE Avx2 operator-(Avx2 a) { return _mm256_xor_ps(a.value, _mm256_set1_ps(-0.f)); }
RIGID_INLINE Avx2 minimum(Avx2 a, Avx2 b) { return _mm256_min_ps(a.value, b.value); }
RIGID_INLINE Avx2 maximum(Avx2 a, Avx2 b) { return _mm256_max_ps(a.value, b.value); }
RIGID_INLINE Avx2 absolute(Avx2 a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.f), a.value); }
RIGID_INLINE Avx2 square_root(Avx2 a) { return _mm256_sqrt_ps(a.value); }

RIGID_INLINE Avx2Mask operator<(Avx2 a, Avx2 b) { return {_mm256_cmp_ps(a.value, b.value, _CMP_LT_OQ)}; }
RIGID_INLINE Avx2Mask operator<=(Avx2 a, Avx2 b) { return {_mm256_cmp_ps(a.value, b.value, _CMP_LE_OQ)}; }
RIGID_INLINE Avx2Mask operator>(Avx2 a, Avx2 b) { return b < a; }
RIGID_INLINE Avx2Mask operator>=(Avx2 a, Avx2 b) { return b <= a; }
RIGID_INLINE Avx2Mask operator&(Avx2Mask a, Avx2Mask b) { return {_mm256_and_ps(a.value, b.value)}; }
RIGID_INLINE Avx2Mask operator|(Avx2Mask a, Avx2Mask b) { return {_mm256_or_ps(a.value, b.value)}; }
RIGID_INLINE Avx2Mask operator~(Avx2Mask a) {
    return {_mm256_xor_ps(a.value, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))};
}
RIGID_INLINE Avx2 select(Avx2Mask mask, Avx2 yes, Avx2 no) { return _mm256_blendv_ps(no.value, yes.value, mask.value); }
RIGID_INLINE unsigned bits(Avx2Mask mask) { return static_cast<unsigned>(_mm256_movemask_ps(mask.value)); }

}  // namespace rigid::inline v1::detail::simd
