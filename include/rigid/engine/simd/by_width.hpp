#pragma once

#include <rigid/engine/support/array.hpp>

#include <array>

namespace rigid::inline v1::detail {

/// The same kernels, for at most 1, 4, 8 and 16 lanes at a time. A lane that is not in use costs as much as one that
/// is, and all widths give the same bits, so a short stretch takes narrow ones.
template <class Kernels>
struct ByWidth {
    std::array<const Kernels*, 4> sets{};

    [[nodiscard]] const Kernels& single() const { return *sets.front(); }
    [[nodiscard]] const Kernels& widest() const { return *sets.back(); }
    /// The widest that this many lanes fill.
    [[nodiscard]] const Kernels& within(Index lanes) const {
        return *sets[(lanes >= 4 ? 1U : 0U) + (lanes >= 8 ? 1U : 0U) + (lanes >= 16 ? 1U : 0U)];
    }
    [[nodiscard]] const Kernels& for_lanes(Index lanes) const {
        return *sets[(lanes > 1 ? 1U : 0U) + (lanes > 4 ? 1U : 0U) + (lanes > 8 ? 1U : 0U)];
    }
};

}  // namespace rigid::inline v1::detail
