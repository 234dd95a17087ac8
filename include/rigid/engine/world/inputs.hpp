// Forces and move_to targets. They wait in lists, so bodies without any cost a step nothing.
#pragma once

#include <rigid/engine/world/state.hpp>

#include <utility>

namespace rigid::inline v1::detail {

/// For the time of the next call; from a listener, for one step.
void add_force(State& state, Index body, Vec2 force, float torque);
void set_target(State& state, Index slot, Pose pose);
inline void cancel_target(State& state, Index body) {
    const Index target = std::exchange(state.bodies.links[state.bodies.slot_of[body]].target, no_index);
    if (target != no_index) state.targets[target] = {};
}

/// Turns them into accelerations and velocities for one step.
void apply_inputs(State& state, float dt);
/// Takes those away again, and forgets the inputs whose time is over.
void retire_inputs(State& state, float dt);
/// Keeps what they owe for the time that the frame has left over, and forgets them.
void retire_call_forces(State& state, float dt);

}  // namespace rigid::inline v1::detail
