// Forces and move_to targets. They wait in lists, so bodies without any cost a step nothing.
#pragma once

#include "world/state.hpp"

namespace rigid::inline v1::detail {

/// For every step of the next call; from a listener, for one step.
void add_force(State& state, Index body, Vec2 force, float torque);
void set_target(State& state, Index slot, Pose pose);
void cancel_target(State& state, Index body);

/// Turns them into accelerations and velocities for one step. `steps_left` counts it and the rest of its call.
void apply_inputs(State& state, float dt, int steps_left);
/// Takes those away again, and forgets the inputs whose time is over.
void retire_inputs(State& state, int steps_left);

}  // namespace rigid::inline v1::detail
