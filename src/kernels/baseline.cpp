#include "simd/baseline.hpp"

#include "kernels/instantiate.hpp"

namespace rigid::inline v1::detail {

constinit const Kernels baseline_kernels = kernels_of<Baseline>;

}  // namespace rigid::inline v1::detail
