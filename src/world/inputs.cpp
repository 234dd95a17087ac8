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

}  // namespace

void apply_inputs(State& state, float dt, int steps_left) {
    Movers& movers = state.movers;
    for (const AppliedForce& applied : state.forces) {
        const Index slot = slot_of(state, applied.body);
        const InverseMass& mass = movers.mass[slot];
        movers.acceleration[slot].linear += {mass.linear.x * applied.force.x, mass.linear.y * applied.force.y};
        movers.acceleration[slot].angular += mass.angular * applied.torque;
    }
    for (const AppliedForce& applied : state.forces) {
        if (const Index slot = slot_of(state, applied.body); slot != 0) state.wake(movers.links[slot].body);
    }

    const float rate = 1 / (dt * static_cast<float>(steps_left));
    for (const MoveTarget& target : state.targets) {
        const Index slot = slot_of(state, target.body);
        if (!movers.links[slot].steered) continue;
        const Index body = movers.links[slot].body;
        const Pose now = pose_of(state, body);
        set_velocity(state, body,
                     {rate * (target.pose.position - now.position), rate * (target.pose.angle - now.angle)});
    }
}

void retire_inputs(State& state, int steps_left) {
    Movers& movers = state.movers;
    for (const AppliedForce& applied : state.forces) {
        const Index slot = slot_of(state, applied.body);
        if (slot != 0) movers.acceleration[slot] = gravity_on(state, state.catalog.bodies[movers.links[slot].body].def);
    }
    if (steps_left > 1) return;

    for (auto target = state.targets.rbegin(); target != state.targets.rend(); ++target) {
        const Index slot = slot_of(state, target->body);
        if (!std::exchange(movers.links[slot].steered, false) || !movers.is_awake(slot)) continue;
        // Exactly there, so that the same target in the next frame is no motion at all.
        const bool turns = !state.catalog.bodies[movers.links[slot].body].def.fixed_rotation;
        movers.place(slot, {target->pose.position, turns ? Heading::of(static_cast<double>(target->pose.angle))
                                                         : movers.center[slot].heading});
        movers.velocity[slot] = {};
    }
    state.forces.clear();
    state.targets.clear();
}

}  // namespace rigid::inline v1::detail
