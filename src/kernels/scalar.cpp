#include "simd/scalar.hpp"

#include "kernels/instantiate.hpp"

namespace rigid::inline v1::detail {

constinit const Kernels scalar_kernels = kernels_of<Scalar>;

}  // namespace rigid::inline v1::detail
