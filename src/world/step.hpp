#pragma once

#include "world/state.hpp"

namespace rigid::inline v1::detail {

/// Runs one step. `steps_left` counts it and those that follow in the same call, which share the forces and targets.
void advance(State& state, float dt, int steps_left);

}  // namespace rigid::inline v1::detail
