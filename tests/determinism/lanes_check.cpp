#include "lanes_check.hpp"

#include <limits>

#include <rigid/engine/simd/baseline.hpp>
#include <rigid/engine/simd/scalar.hpp>
#include <rigid/engine/support/float_mode.hpp>

namespace determinism {
namespace {

using namespace rigid::detail;
using simd::Scalar;
using Limits = std::numeric_limits<float>;

constexpr std::array<float, 12> awkward{0.f,
                                        -0.f,
                                        1.f,
                                        -1.f,
                                        0.1f,
                                        3.0000002f,
                                        Limits::denorm_min(),
                                        -Limits::min(),
                                        Limits::max(),
                                        Limits::infinity(),
                                        -Limits::infinity(),
                                        Limits::quiet_NaN()};

/// Platforms differ in the bits of a NaN.
std::uint32_t comparable(float value) {
    const auto all = rigid::detail::bit_cast<std::uint32_t>(value);
    return (all & 0x7fff'ffffU) > 0x7f80'0000U ? 0x7fc0'0000U : all;
}

/// Given a constant, LLVM 14 turns a scalar choice into WebAssembly's minimum, which may change the sign of a zero.
Scalar hidden(float value) {
    const volatile float unknown = value;
    return Scalar{unknown};
}

template <class Operation>
bool agrees(Operation operation) {
    for (const float b : awkward) {
        for (std::size_t first = 0; first < awkward.size(); first += Baseline::width) {
            std::array<float, Baseline::width> wide{};
            operation(Baseline::load(&awkward[first]), Baseline{b}).store(wide.data());
            for (std::size_t lane = 0; lane < wide.size(); ++lane) {
                if (comparable(wide[lane]) != comparable(operation(hidden(awkward[first + lane]), hidden(b)).value))
                    return false;
            }
        }
    }
    return true;
}

}  // namespace

std::set<std::string> lane_faults() {
    const IeeeScope ieee;
    std::set<std::string> faults;
    const auto check = [&](const char* name, auto operation) {
        if (!agrees(operation)) faults.insert(name);
    };
    check("a * b + a", [](auto a, auto b) { return a * b + a; });
    check("a / b - a", [](auto a, auto b) { return a / b - a; });
    check("negation", [](auto a, auto) { return -a; });
    check("magnitude", [](auto a, auto) { return absolute(a); });
    check("root", [](auto a, auto) { return square_root(a); });
    check("lesser", [](auto a, auto b) { return minimum(a, b); });
    check("greater", [](auto a, auto b) { return maximum(a, b); });
    check("a <= b", [](auto a, auto b) { return select(a <= b, a, b); });
    check("not a >= b", [](auto a, auto b) { return select(~(a >= b), a, b); });
    check("a < b or a > b", [](auto a, auto b) { return select((a < b) | (a > b), a, b); });
    check("a <= b and a >= b", [](auto a, auto b) { return select((a <= b) & (a >= b), a, b); });
    return faults;
}

}  // namespace determinism
