#include "kernels/instantiate.hpp"

#ifdef RIGID_X86
#include "simd/sse2.hpp"

namespace rigid::inline v1::detail {

constinit const Kernels sse2_kernels = kernels_of<Sse2>;

}  // namespace rigid::inline v1::detail
#endif
