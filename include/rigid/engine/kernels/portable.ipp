// The kernels that every processor of the platform can run.
#include <rigid/engine/kernels/instantiate.hpp>
#include <rigid/engine/simd/baseline.hpp>
#include <rigid/engine/simd/scalar.hpp>

namespace rigid::inline v1::detail {

constinit const Kernels scalar_kernels = portable::kernels_of<simd::Scalar>;
constinit const Kernels baseline_kernels = portable::kernels_of<Baseline>;

}  // namespace rigid::inline v1::detail
