// The passes for each instruction set; see engine/kernels/avx2.ipp.
#include <rigid/engine/kernels/kernels.hpp>
#include <rigid/engine/simd/scalar.hpp>

#define RIGID_PARTICLE_TARGET portable
#include <rigid/engine/particles/pass_kernel.hpp>

#ifdef RIGID_X86
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#define RIGID_PARTICLE_TARGET avx2
#include <rigid/engine/particles/pass_kernel.hpp>  // NOLINT(*-duplicate-include)
#include <rigid/engine/simd/avx2.hpp>

namespace rigid::inline v1::detail::particles {
constinit const PassKernels avx2_passes = avx2::pass_kernels<simd::Avx2>;
}  // namespace rigid::inline v1::detail::particles

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
#endif

namespace rigid::inline v1::detail::particles {

const PassKernels& pass_kernels_for(Simd simd) {
#ifdef RIGID_X86
    if (resolved(simd) == Simd::Avx2) return avx2_passes;
#endif
    return simd == Simd::Scalar ? portable::pass_kernels<simd::Scalar> : portable::pass_kernels<Baseline>;
}

}  // namespace rigid::inline v1::detail::particles
