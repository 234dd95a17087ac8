#pragma once

#include <string>

namespace rigid::bench {

/// Times loading, editing, stepping on and removing tile maps of 1000 by 1000 in a World.
[[nodiscard]] std::string tiles_report(int repeats);

}  // namespace rigid::bench
