// Four lanes; see scalar.hpp. For ARM64 only: 32-bit NEON flushes denormals, and has no exact division or root.
#pragma once

#include <rigid/engine/simd/four_lanes.hpp>

#include <arm_neon.h>

namespace rigid::inline v1::detail::simd {

struct NeonMask {
    uint32x4_t value;
};

RIGID_INLINE unsigned bits(NeonMask mask) {
    static constexpr std::array<std::uint32_t, 4> weights{1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask.value, vld1q_u32(weights.data())));
}

struct Neon : FourLanes<Neon> {
    using Mask = NeonMask;

    float32x4_t value;

    Neon() = default;
    RIGID_INLINE Neon(float32x4_t lanes) : value(lanes) {}
    RIGID_INLINE Neon(float all) : value(vdupq_n_f32(all)) {}

    RIGID_INLINE static Neon load(const float* from) { return vld1q_f32(from); }
    RIGID_INLINE void store(float* to) const { vst1q_f32(to, value); }
    RIGID_INLINE static unsigned top_bits(const Index* from) {
        return bits({vcltzq_s32(vreinterpretq_s32_u32(vld1q_u32(from)))});
    }

    RIGID_INLINE static Columns<Neon> transposed(const Columns<Neon>& m) {
        const float32x4_t even_low = vzip1q_f32(m.x.value, m.z.value);
        const float32x4_t even_high = vzip2q_f32(m.x.value, m.z.value);
        const float32x4_t odd_low = vzip1q_f32(m.y.value, m.w.value);
        const float32x4_t odd_high = vzip2q_f32(m.y.value, m.w.value);
        return {vzip1q_f32(even_low, odd_low), vzip2q_f32(even_low, odd_low), vzip1q_f32(even_high, odd_high),
                vzip2q_f32(even_high, odd_high)};
    }
};

RIGID_INLINE NeonMask operator<(Neon a, Neon b) { return {vcltq_f32(a.value, b.value)}; }
RIGID_INLINE NeonMask operator<=(Neon a, Neon b) { return {vcleq_f32(a.value, b.value)}; }
RIGID_INLINE NeonMask operator>(Neon a, Neon b) { return b < a; }
RIGID_INLINE NeonMask operator>=(Neon a, Neon b) { return b <= a; }
RIGID_INLINE NeonMask operator&(NeonMask a, NeonMask b) { return {vandq_u32(a.value, b.value)}; }
RIGID_INLINE NeonMask operator|(NeonMask a, NeonMask b) { return {vorrq_u32(a.value, b.value)}; }
RIGID_INLINE NeonMask operator~(NeonMask a) { return {vmvnq_u32(a.value)}; }
RIGID_INLINE Neon select(NeonMask mask, Neon yes, Neon no) { return vbslq_f32(mask.value, yes.value, no.value); }

RIGID_INLINE Neon operator+(Neon a, Neon b) { return vaddq_f32(a.value, b.value); }
RIGID_INLINE Neon operator-(Neon a, Neon b) { return vsubq_f32(a.value, b.value); }
RIGID_INLINE Neon operator*(Neon a, Neon b) { return vmulq_f32(a.value, b.value); }
RIGID_INLINE Neon operator/(Neon a, Neon b) { return vdivq_f32(a.value, b.value); }
RIGID_INLINE Neon operator-(Neon a) { return vnegq_f32(a.value); }
// NEON's own minimum and maximum have other rules for NaN and for zeros of opposite sign.
RIGID_INLINE Neon minimum(Neon a, Neon b) { return select(a < b, a, b); }
RIGID_INLINE Neon maximum(Neon a, Neon b) { return select(a > b, a, b); }
RIGID_INLINE Neon absolute(Neon a) { return vabsq_f32(a.value); }
RIGID_INLINE Neon square_root(Neon a) { return vsqrtq_f32(a.value); }

}  // namespace rigid::inline v1::detail::simd
