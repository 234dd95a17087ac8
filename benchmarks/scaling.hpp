#pragma once

#include <string>

namespace rigid::bench {

/// How time and memory grow with the number of bodies, awake and asleep.
[[nodiscard]] std::string scaling_report(int repeats);

}  // namespace rigid::bench
