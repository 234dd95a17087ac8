// The kernels again, for AVX2. The compiler takes a template's instruction set from where it is defined, so they are
// read a second time, into a namespace of their own. Whatever else they include must come first: the linker could hand
// an inline function with AVX2 in it to a caller on any processor.
#include <rigid/engine/kernels/kernels.hpp>
#include <rigid/limits.hpp>

#ifdef RIGID_X86
#include <immintrin.h>

#include <bit>

#undef RIGID_HAS_BODY_KERNEL
#undef RIGID_HAS_COLLIDE_KERNEL
#undef RIGID_HAS_BOUNCE_KERNEL
#undef RIGID_HAS_CONTACT_CORRECTION_KERNEL
#undef RIGID_HAS_CONTACT_KERNEL
#undef RIGID_HAS_CONTACT_ROWS
#undef RIGID_HAS_FINALIZE_KERNEL
#undef RIGID_HAS_HINGE_KERNEL
#undef RIGID_HAS_INSTANTIATE
#undef RIGID_HAS_JOINT_COORDINATES
#undef RIGID_HAS_JOINT_KERNEL
#undef RIGID_HAS_JOINT_LANES
#undef RIGID_HAS_JOINT_LAYOUTS
#undef RIGID_HAS_JOINT_PARTS
#undef RIGID_HAS_JOINT_ROWS
#undef RIGID_HAS_PRUNE_KERNEL
#undef RIGID_HAS_RECYCLE_KERNEL
#undef RIGID_HAS_TREE_KERNEL
#undef RIGID_HAS_TREE_ROWS_KERNEL
#undef RIGID_HAS_WIDE_BODY
#undef RIGID_HAS_WIDE_MATH
#undef RIGID_TARGET
#define RIGID_TARGET avx2

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#include <rigid/engine/kernels/instantiate.hpp>
#include <rigid/engine/simd/avx2.hpp>

namespace rigid::inline v1::detail {

constinit const Kernels avx2_kernels = avx2::kernels_of<simd::Avx2>;

}  // namespace rigid::inline v1::detail

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
#endif
