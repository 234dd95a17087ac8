#pragma once

#if defined(__x86_64__) || defined(_M_X64) || (defined(__i386__) && defined(__SSE2__))
#define RIGID_X86
#include "simd/sse2.hpp"
#else
#include "simd/scalar.hpp"
#endif

namespace rigid::inline v1::detail {

/// The widest Real that needs no check at run time. For short scans, where a call through a table would cost more
/// than wider lanes save.
#ifdef RIGID_X86
using Baseline = Sse2;
#else
using Baseline = Scalar;
#endif

}  // namespace rigid::inline v1::detail
