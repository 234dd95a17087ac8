#pragma once

#include <string>

namespace rigid::bench {

/// Times a crater in terrains of several sizes, fresh and after 10,000 others, beside a step of large_pyramid.
[[nodiscard]] std::string terrain_report(int repeats);

}  // namespace rigid::bench
