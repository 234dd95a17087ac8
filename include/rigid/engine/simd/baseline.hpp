// Baseline is the widest Real that needs no check at run time. Short scans use it directly, where a call through a
// table would cost more than wider lanes save.
#pragma once

#include <rigid/simd.hpp>

#if defined(__x86_64__) || defined(_M_X64) || (defined(__i386__) && defined(__SSE2__))
#define RIGID_X86
#define RIGID_BASELINE Sse2
#include <rigid/engine/simd/sse2.hpp>
#elif defined(__aarch64__) || defined(_M_ARM64)
#define RIGID_BASELINE Neon
#include <rigid/engine/simd/neon.hpp>
#elif defined(__wasm_simd128__)
#define RIGID_BASELINE Wasm
#include <rigid/engine/simd/wasm.hpp>
#else
#define RIGID_BASELINE Scalar
#include <rigid/engine/simd/scalar.hpp>
#endif

namespace rigid::inline v1::detail {

using Baseline = simd::RIGID_BASELINE;
inline constexpr Simd baseline_simd = Simd::RIGID_BASELINE;

}  // namespace rigid::inline v1::detail

#undef RIGID_BASELINE
