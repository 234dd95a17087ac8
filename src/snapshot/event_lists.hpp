// The lists of events that a snapshot holds, in memory and in its bytes alike.
#pragma once

#include "world/state.hpp"

#include <array>

namespace rigid::inline v1::detail {

template <class AnyState>
[[nodiscard]] auto touch_lists(AnyState& state) {
    auto& log = state.events;
    return std::array{&log.begun, &log.ended, &log.hits, &log.parted, &log.passed, &log.kept};
}

template <class AnyState>
[[nodiscard]] auto body_lists(AnyState& state) {
    auto& log = state.events;
    return std::array{&log.moved,          &log.fell_asleep,           &log.woke,        &log.teleported,
                      &state.islands.woke, &state.islands.fell_asleep, &log.out_of_range};
}

}  // namespace rigid::inline v1::detail
