// Forces and move_to targets. They wait in lists, so bodies without any cost a step nothing.
#pragma once

#include <rigid/engine/support/float_mode.hpp>
#include <rigid/engine/world/state.hpp>

#include <utility>

namespace rigid::inline v1::detail {

/// Brings the index up to date, and makes room in it for every body.
void index_forces(State& state, const Array<AppliedForce>& forces, ForceIndex& index);

/// For the time of the next call; from a listener, for one step. For a body that is awake, it needs no IeeeScope.
RIGID_INLINE void add_force(State& state, Index body, Vec2 force, float torque) {
    const Index slot = state.bodies.slot_of[body];
    if (!state.bodies.links[slot].dynamic || (are_equal(force.x, 0) && are_equal(force.y, 0) && are_equal(torque, 0)))
        return;
    Array<AppliedForce>& forces = state.stepping ? state.step_forces : state.call_forces;
    ForceIndex& index = state.stepping ? state.step_force_index : state.call_force_index;
    if (body >= index.entry_of.size() || index.indexed < forces.size()) index_forces(state, forces, index);
    const BodyId id = state.bodies.id[slot];
    state.wake(body);

    // One entry for each body, however many forces a paused game applies.
    if (const Index entry = index.entry_of[body]; entry < forces.size() && forces[entry].body == id) {
        const IeeeScope ieee;
        const Vec2 sum = forces[entry].force + force;
        const float torques = forces[entry].torque + torque;
        if (absolute(sum.x) + absolute(sum.y) + absolute(torques) <= max_magnitude) {
            forces[entry].force = sum;
            forces[entry].torque = torques;
            return;
        }
    }
    forces.emplace_back(MadeBy{[&] { return AppliedForce{id, force, torque}; }});
    index.entry_of[body] = index.indexed++;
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
