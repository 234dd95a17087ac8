#pragma once

#include <string>

namespace rigid::bench {

/// Times dam breaks of 1,000 to 100,000 particles, and measures their memory.
[[nodiscard]] std::string particles_report(int repeats);

}  // namespace rigid::bench
