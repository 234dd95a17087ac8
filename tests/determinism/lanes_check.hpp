#pragma once

#include <set>
#include <string>

namespace determinism {

/// The operations in which this platform's baseline lanes differ from one scalar lane, on the values that scenes
/// rarely meet: NaN, infinities, denormals and zeros of either sign.
[[nodiscard]] std::set<std::string> lane_faults();

}  // namespace determinism
