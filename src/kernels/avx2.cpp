// This file is compiled with baseline flags. AVX2 is switched on only around code that is a template over Real, so the
// linker can never hand baseline callers a shared inline function with AVX2 in it. Whatever else the kernels include
// must therefore come first.
#include <rigid/math/scalar.hpp>

#include "kernels/kernels.hpp"

#ifdef RIGID_X86
#include <immintrin.h>

#include <bit>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#include "kernels/instantiate.hpp"
#include "simd/avx2.hpp"

namespace rigid::inline v1::detail {

constinit const Kernels avx2_kernels = kernels_of<Avx2>;

}  // namespace rigid::inline v1::detail

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
#endif
