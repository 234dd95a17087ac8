// Forces and move_to targets. They wait in lists, so bodies without any cost a step nothing.
#pragma once

#include "world/state.hpp"

namespace rigid::inline v1::detail {

/// Turns them into accelerations and velocities for one step.
void apply_inputs(State& state, float dt, int steps_left);
/// Takes those away again, and after the last step of a call forgets them.
void retire_inputs(State& state, int steps_left);

}  // namespace rigid::inline v1::detail
