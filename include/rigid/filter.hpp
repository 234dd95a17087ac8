#pragma once

#include <cstdint>

namespace rigid::inline v1 {

/// Two colliders meet if each one's mask has the other's category. A shared non-zero group overrides that: negative
/// never meets, positive always does.
struct Filter {
    std::uint64_t category = 1;
    std::uint64_t mask = ~std::uint64_t{0};
    std::int32_t group = 0;  ///< Those from -2^30 down are for presets to give out.

    friend constexpr bool operator==(const Filter&, const Filter&) = default;
};

[[nodiscard]] constexpr bool can_meet(const Filter& a, const Filter& b) {
    if (a.group != 0 && a.group == b.group) return a.group > 0;
    return (a.mask & b.category) != 0 && (b.mask & a.category) != 0;
}

}  // namespace rigid::inline v1
