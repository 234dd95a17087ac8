#pragma once

#include <cstdint>
#include <string>

namespace soak {

struct Tally {
    std::int64_t calls = 0, calls_from_listeners = 0;
    std::int64_t steps = 0, begins = 0, breaks = 0, runaways = 0, restores = 0;
    std::string fault{};  ///< The first, if there was one.
};

/// Plays a new world with this many random calls, checking it against a reference. One seed in three is wild.
void play_at_random(std::uint64_t seed, int calls, Tally& tally);

}  // namespace soak
