#pragma once

#include <string>

namespace rigid::bench {

/// Times PhysicsWorld on piles of 400 and 4,000 bodies in a bin of tiles, as they fall and once they lie.
[[nodiscard]] std::string arcade_report(int repeats);

}  // namespace rigid::bench
