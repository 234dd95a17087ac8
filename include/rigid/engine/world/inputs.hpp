// Forces and move_to targets. They wait in lists, so bodies without any cost a step nothing.
#pragma once

#include <rigid/engine/support/float_mode.hpp>
#include <rigid/engine/world/state.hpp>

#include <bit>
#include <utility>

namespace rigid::inline v1::detail {

/// Adds up the forces on each body, as far as their sum stays in range.
void merge_forces(State& state, Array<AppliedForce>& forces);

/// For the time of the next call; from a listener, for one step. For a body that is awake, it needs no IeeeScope.
RIGID_INLINE void add_force(State& state, Index body, Vec2 force, float torque) {
    const Index slot = state.bodies.slot_of[body];
    if (!state.bodies.links[slot].dynamic || (are_equal(force.x, 0) && are_equal(force.y, 0) && are_equal(torque, 0)))
        return;
    Array<AppliedForce>& forces = state.stepping ? state.step_forces : state.call_forces;
    const BodyId id = state.bodies.id[slot];
    state.wake(body);
    // They are added up later, as that needs an IeeeScope. A paused game may go on applying them for ever.
    if (forces.size() > 2 * std::size_t{state.bodies.end()} && std::has_single_bit(forces.size()))
        merge_forces(state, forces);
    forces.emplace_back(MadeBy{[&] { return AppliedForce{id, force, torque}; }});
}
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
