// Four lanes; see scalar.hpp.
#pragma once

#include <rigid/engine/simd/four_lanes.hpp>

#include <wasm_simd128.h>

namespace rigid::inline v1::detail::simd {

struct WasmMask {
    v128_t value;
};

struct Wasm : FourLanes<Wasm> {
    using Mask = WasmMask;

    v128_t value;

    Wasm() = default;
    RIGID_INLINE Wasm(v128_t lanes) : value(lanes) {}
    RIGID_INLINE Wasm(float all) : value(wasm_f32x4_splat(all)) {}

    RIGID_INLINE static Wasm load(const float* from) { return wasm_v128_load(from); }
    RIGID_INLINE void store(float* to) const { wasm_v128_store(to, value); }
    RIGID_INLINE static unsigned top_bits(const Index* from) { return wasm_i32x4_bitmask(wasm_v128_load(from)); }

    RIGID_INLINE static Columns<Wasm> transposed(const Columns<Wasm>& m) {
        const v128_t front_low = wasm_i32x4_shuffle(m.x.value, m.y.value, 0, 4, 1, 5);
        const v128_t front_high = wasm_i32x4_shuffle(m.x.value, m.y.value, 2, 6, 3, 7);
        const v128_t back_low = wasm_i32x4_shuffle(m.z.value, m.w.value, 0, 4, 1, 5);
        const v128_t back_high = wasm_i32x4_shuffle(m.z.value, m.w.value, 2, 6, 3, 7);
        return {wasm_i64x2_shuffle(front_low, back_low, 0, 2), wasm_i64x2_shuffle(front_low, back_low, 1, 3),
                wasm_i64x2_shuffle(front_high, back_high, 0, 2), wasm_i64x2_shuffle(front_high, back_high, 1, 3)};
    }
};

RIGID_INLINE Wasm operator+(Wasm a, Wasm b) { return wasm_f32x4_add(a.value, b.value); }
RIGID_INLINE Wasm operator-(Wasm a, Wasm b) { return wasm_f32x4_sub(a.value, b.value); }
RIGID_INLINE Wasm operator*(Wasm a, Wasm b) { return wasm_f32x4_mul(a.value, b.value); }
RIGID_INLINE Wasm operator/(Wasm a, Wasm b) { return wasm_f32x4_div(a.value, b.value); }
RIGID_INLINE Wasm operator-(Wasm a) { return wasm_f32x4_neg(a.value); }
// pmin and pmax give their first argument on a tie or a NaN, where Scalar gives its second.
RIGID_INLINE Wasm minimum(Wasm a, Wasm b) { return wasm_f32x4_pmin(b.value, a.value); }
RIGID_INLINE Wasm maximum(Wasm a, Wasm b) { return wasm_f32x4_pmax(b.value, a.value); }
RIGID_INLINE Wasm absolute(Wasm a) { return wasm_f32x4_abs(a.value); }
RIGID_INLINE Wasm square_root(Wasm a) { return wasm_f32x4_sqrt(a.value); }

RIGID_INLINE WasmMask operator<(Wasm a, Wasm b) { return {wasm_f32x4_lt(a.value, b.value)}; }
RIGID_INLINE WasmMask operator<=(Wasm a, Wasm b) { return {wasm_f32x4_le(a.value, b.value)}; }
RIGID_INLINE WasmMask operator>(Wasm a, Wasm b) { return b < a; }
RIGID_INLINE WasmMask operator>=(Wasm a, Wasm b) { return b <= a; }
RIGID_INLINE WasmMask operator&(WasmMask a, WasmMask b) { return {wasm_v128_and(a.value, b.value)}; }
RIGID_INLINE WasmMask operator|(WasmMask a, WasmMask b) { return {wasm_v128_or(a.value, b.value)}; }
RIGID_INLINE WasmMask operator~(WasmMask a) { return {wasm_v128_not(a.value)}; }
RIGID_INLINE Wasm select(WasmMask mask, Wasm yes, Wasm no) {
    return wasm_v128_bitselect(yes.value, no.value, mask.value);
}
RIGID_INLINE unsigned bits(WasmMask mask) { return wasm_i32x4_bitmask(mask.value); }

}  // namespace rigid::inline v1::detail::simd
