// The kernels again, for AVX2 and AVX-512. The compiler takes a template's instruction set from where it is defined, so
// they are read anew, into a namespace of their own. Whatever else they include must come first: the linker could hand
// an inline function with AVX in it to a caller on any processor.
#include <rigid/engine/kernels/kernels.hpp>
#include <rigid/engine/simd/target.hpp>
#include <rigid/limits.hpp>

#ifdef RIGID_X86
#include <immintrin.h>

#include <bit>

// NOLINTBEGIN(*-duplicate-include)
#include <rigid/engine/kernels/reread.hpp>
#define RIGID_TARGET avx2
RIGID_BEGIN_TARGET("avx2")
#include <rigid/engine/kernels/instantiate.hpp>
#include <rigid/engine/simd/avx2.hpp>
namespace rigid::inline v1::detail {
constinit const Kernels avx2_kernels = avx2::kernels_of<simd::Avx2>;
}  // namespace rigid::inline v1::detail
RIGID_END_TARGET

#include <rigid/engine/kernels/reread.hpp>
#define RIGID_TARGET avx512
RIGID_BEGIN_TARGET("avx512f,avx512dq,avx512vl")
#include <rigid/engine/kernels/instantiate.hpp>
#include <rigid/engine/simd/avx512.hpp>
namespace rigid::inline v1::detail {
constinit const Kernels avx512_kernels = avx512::kernels_of<simd::Avx512>;
}  // namespace rigid::inline v1::detail
RIGID_END_TARGET
// NOLINTEND(*-duplicate-include)
#endif
