// The filter groups that keep a preset's parts apart. They follow from ids, so a scene file renumbers them.
#pragma once

#include <rigid/fwd.hpp>

#include <cstdint>

namespace rigid::inline v1::detail {

inline constexpr std::int32_t highest_fresh_group = -(1 << 30);

/// For a new body. The slot of the id tells living bodies apart, and its generation tells this one from the slot's last
/// 255 tenants.
[[nodiscard]] constexpr std::int32_t fresh_group(BodyId first) {
    const auto id = static_cast<std::uint64_t>(first);
    const std::uint64_t tenant = id >> 33U;
    return highest_fresh_group - static_cast<std::int32_t>((id + (tenant << 22U)) % (1U << 30U));
}

}  // namespace rigid::inline v1::detail
