#include "world/inputs.hpp"

#include "world/edits.hpp"
#include "world/handles.hpp"

namespace rigid::inline v1::detail {
namespace {

/// Zero if the body has gone or does not move.
Index slot_of(State& state, BodyId id) {
    const Index body = find_index(state, id);
    return body == no_index ? 0 : state.movers.slot_of[body];
}

template <class Visit>
void for_each_force(State& state, Visit visit) {
    for (const Array<AppliedForce>* list : {&state.call_forces, &state.step_forces}) {
        for (const AppliedForce& applied : *list) {
            if (const Index slot = slot_of(state, applied.body); slot != 0) visit(slot, applied);
        }
    }
}

/// Exactly there, so that the same target in the next frame is no motion at all.
void arrive(State& state, Index slot, Pose pose) {
    Movers& movers = state.movers;
    movers.links[slot].target = no_index;
    if (!movers.is_awake(slot)) return;
    const bool turns = !state.catalog.bodies[movers.links[slot].body].def.fixed_rotation;
    movers.place(slot,
                 {pose.position, turns ? Heading::of(static_cast<double>(pose.angle)) : movers.center[slot].heading});
    movers.velocity[slot] = {};
}

}  // namespace

void add_force(State& state, Index body, Vec2 force, float torque) {
    const Index slot = state.movers.slot_of[body];
    if (!state.movers.links[slot].dynamic || (force == Vec2{} && torque == 0)) return;
    (state.stepping ? state.step_forces : state.call_forces).push_back({state.movers.id[slot], force, torque});
    state.wake(body);
}

void set_target(State& state, Index slot, Pose pose) {
    Index& target = state.movers.links[slot].target;
    if (target == no_index) {
        state.targets.emplace_back();
        target = count(state.targets) - 1;
    }
    state.targets[target] = {state.movers.id[slot], pose, state.stepping};
}

void cancel_target(State& state, Index body) {
    const Index target = std::exchange(state.movers.links[state.movers.slot_of[body]].target, no_index);
    if (target != no_index) state.targets[target] = {};
}

void apply_inputs(State& state, float dt, int steps_left) {
    Movers& movers = state.movers;
    for_each_force(state, [&](Index slot, const AppliedForce& applied) {
        const InverseMass& mass = movers.mass[slot];
        movers.acceleration[slot].linear += {mass.linear.x * applied.force.x, mass.linear.y * applied.force.y};
        movers.acceleration[slot].angular += mass.angular * applied.torque;
        state.wake(movers.links[slot].body);
    });

    for (const PendingMove& target : state.targets) {
        const Index slot = slot_of(state, target.body);
        if (slot == 0) continue;
        const Index body = movers.links[slot].body;
        const Pose now = pose_of(state, body);
        const float rate = 1 / (dt * static_cast<float>(target.one_step ? 1 : steps_left));
        set_velocity(state, body,
                     {rate * (target.pose.position - now.position), rate * (target.pose.angle - now.angle)});
    }
}

void retire_inputs(State& state, int steps_left) {
    Movers& movers = state.movers;
    for_each_force(state, [&](Index slot, const AppliedForce&) {
        movers.acceleration[slot] = gravity_on(state, state.catalog.bodies[movers.links[slot].body].def);
    });
    state.step_forces.clear();
    if (steps_left == 1) state.call_forces.clear();  // Before a listener can save them.

    Index kept = 0;
    for (const PendingMove& target : state.targets) {
        const Index slot = slot_of(state, target.body);
        if (slot == 0) continue;
        if (target.one_step || steps_left == 1) {
            arrive(state, slot, target.pose);
        } else {
            movers.links[slot].target = kept;
            state.targets[kept++] = target;
        }
    }
    state.targets.resize(kept);
}

}  // namespace rigid::inline v1::detail
