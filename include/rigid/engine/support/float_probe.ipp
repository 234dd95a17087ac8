// Stops a program whose compiler has ignored the pragmas of implementation.hpp. No macro tells of that.
#include <cstdio>
#include <cstdlib>

namespace rigid::inline v1::detail {
namespace {

[[maybe_unused]] const bool floats_round_as_written = [] {
    // The square is 1 + 2⁻¹¹ + 2⁻²⁴, whose last term only a fused multiply-add keeps.
    const volatile float factor = 1 + 0x1p-12f, square = 1 + 0x1p-11f;
    if (factor * factor - square == 0) return true;
    std::fputs("rigid: compile <rigid/implementation.hpp> with -ffp-contract=off, or its results will differ\n",
               stderr);
    std::abort();
}();

}  // namespace
}  // namespace rigid::inline v1::detail
