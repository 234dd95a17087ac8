// What the iterations note about a body for the exact solve.
#pragma once

#include <cstdint>

namespace rigid::inline v1::detail {

using Symptoms = std::uint8_t;

/// One of its constraints is still off by more than `most_residual` as the step ends.
inline constexpr Symptoms unconverged = 1;
/// One of its joints turns too fast, or pulls too hard, for the iterations to keep its energy. Or it is jointed, and
/// strikes something at speed.
inline constexpr Symptoms approximated = 2;
/// One of its joints bears more than half of what would break it. Iterated loads overshoot, and must not decide that.
inline constexpr Symptoms near_breaking = 4;
/// One of its joints has opened by more than `widest_gap`, or pulls so hard that its mass had to be raised.
inline constexpr Symptoms giving_way = 8;
/// Noted by the exact solve, on the jointed bodies whose step it has replaced.
inline constexpr Symptoms solved_exactly = 16;

inline constexpr float widest_gap = 2;  ///< In slops.

// In m/s.
inline constexpr float most_residual = 0.005f;
inline constexpr float rest_speed = 5e-4f;  ///< The tolerance of the exact solve.

}  // namespace rigid::inline v1::detail
