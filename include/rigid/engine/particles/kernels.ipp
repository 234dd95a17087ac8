// The passes for each instruction set; see engine/kernels/x86.ipp.
#include <rigid/engine/kernels/kernels.hpp>
#include <rigid/engine/simd/scalar.hpp>
#include <rigid/engine/simd/target.hpp>

#define RIGID_PARTICLE_TARGET portable
#include <rigid/engine/particles/pass_kernel.hpp>

#ifdef RIGID_X86
#include <immintrin.h>

RIGID_BEGIN_TARGET("avx2")
#define RIGID_PARTICLE_TARGET avx2
#include <rigid/engine/particles/pass_kernel.hpp>  // NOLINT(*-duplicate-include)
#include <rigid/engine/simd/avx2.hpp>

namespace rigid::inline v1::detail::particles {
constinit const PassKernels avx2_passes = avx2::pass_kernels<simd::Avx2>;
}  // namespace rigid::inline v1::detail::particles
RIGID_END_TARGET
#endif

namespace rigid::inline v1::detail::particles {

const PassKernels& pass_kernels_for(Simd simd) {
#ifdef RIGID_X86
    if (resolved(simd) == Simd::Avx2 || resolved(simd) == Simd::Avx512) return avx2_passes;
#endif
    return simd == Simd::Scalar ? portable::pass_kernels<simd::Scalar> : portable::pass_kernels<Baseline>;
}

}  // namespace rigid::inline v1::detail::particles
