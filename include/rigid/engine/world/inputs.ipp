#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/inputs.hpp>

namespace rigid::inline v1::detail {
namespace {

/// Zero if the body has gone or does not move.
Index slot_of(State& state, BodyId id) {
    const auto body = static_cast<Index>(id);
    const Index slot = body < state.bodies.slot_of.size() ? state.bodies.slot_of[body] : 0;
    return state.bodies.id[slot] == id ? slot : 0;
}

/// visit(slot, force, the share of the step for which it acts).
template <class Visit>
void for_each_force(State& state, float dt, Visit visit) {
    const auto if_it_moves = [&](const AppliedForce& applied, float share) {
        if (const Index slot = slot_of(state, applied.body); slot != 0) visit(slot, applied, share);
    };
    for (const auto& [applied, seconds] : state.impulses)
        if_it_moves(applied, static_cast<float>(seconds / static_cast<double>(dt)));
    for (const AppliedForce& applied : state.step_forces) if_it_moves(applied, 1);
}

/// Lets the frame's forces act for a share of a step. A force that is held from frame to frame stays one entry, so that
/// its shares add up to exactly the force that was given.
void add_impulses(State& state, double share, float dt) {
    if (share == 0) return;
    merge_forces(state, state.call_forces);
    Array<PendingImpulse>& impulses = state.impulses;
    const Array<AppliedForce>& forces = state.call_forces;
    const double seconds = share * static_cast<double>(dt);
    const auto same = [](const AppliedForce& force, const PendingImpulse& old) { return force == old.applied; };
    if (forces.size() <= impulses.size() && std::equal(forces.rbegin(), forces.rend(), impulses.rbegin(), same)) {
        for (PendingImpulse& held : std::span{impulses}.last(forces.size())) held.seconds += seconds;
    } else {
        for (const AppliedForce& force : forces) impulses.push_back({force, seconds});
    }
}

/// Exactly there, so that the same target in the next frame is no motion at all.
void arrive(State& state, Index slot, Pose pose) {
    BodyArrays& bodies = state.bodies;
    bodies.links[slot].target = no_index;
    if (!bodies.is_awake(slot)) return;
    const bool turns = !state.objects.bodies[bodies.links[slot].body].def.fixed_rotation;
    bodies.place(slot,
                 {pose.position, turns ? Heading::of(static_cast<double>(pose.angle)) : bodies.center[slot].heading});
    bodies.velocity[slot] = {};
}

}  // namespace

void merge_forces(State& state, Array<AppliedForce>& forces) {
    if (forces.size() < 2) return;
    const IeeeScope ieee;
    grow_to(state.force_entry, state.bodies.slot_of.size());
    Index kept = 0;
    for (const AppliedForce& next : forces) {
        const auto body = static_cast<Index>(next.body);
        if (body >= state.objects.bodies.end()) continue;
        Index& entry = state.force_entry[body];
        if (entry < kept && forces[entry].body == next.body) {
            const Vec2 force = forces[entry].force + next.force;
            const float torque = forces[entry].torque + next.torque;
            if (taxicab_length(force) + absolute(torque) <= max_magnitude) {
                forces[entry].force = force;
                forces[entry].torque = torque;
                continue;
            }
        }
        entry = kept++;
        forces[entry] = next;
    }
    forces.resize(kept);
}

void set_target(State& state, Index slot, Pose pose) {
    Index& target = state.bodies.links[slot].target;
    if (target == no_index) {
        state.targets.emplace_back();
        target = count(state.targets) - 1;
    }
    // Member by member: copying a struct that was just written in parts is slow.
    auto& [body, goal, for_one_step] = state.targets[target];
    body = state.bodies.id[slot];
    goal = pose;
    for_one_step = state.stepping;
}

void apply_inputs(State& state, float dt) {
    BodyArrays& bodies = state.bodies;
    const int steps_left = state.clock.steps_left;
    add_impulses(state, state.clock.in_first_step() ? state.clock.frame.first_share : 1, dt);
    merge_forces(state, state.step_forces);
    for_each_force(state, dt, [&](Index slot, const AppliedForce& applied, float share) {
        const InverseMass& mass = bodies.mass[slot];
        const Vec2 force = share * applied.force;
        bodies.acceleration[slot].linear += {mass.linear.x * force.x, mass.linear.y * force.y};
        bodies.acceleration[slot].angular += mass.angular * (share * applied.torque);
        state.wake(bodies.links[slot].body);
    });

    for (const PendingMove& target : state.targets) {
        const Index slot = slot_of(state, target.body);
        if (slot == 0) continue;
        const Index body = bodies.links[slot].body;
        const Pose now = pose_of(state, body);
        const float rate = 1 / (dt * static_cast<float>(target.one_step ? 1 : steps_left));
        set_velocity(state, body,
                     {rate * (target.pose.position - now.position), rate * (target.pose.angle - now.angle)});
    }
}

void retire_call_forces(State& state, float dt) {
    add_impulses(state, state.clock.frame.leftover, dt);
    state.call_forces.clear();
}

void retire_inputs(State& state, float dt) {
    const int steps_left = state.clock.steps_left;
    BodyArrays& bodies = state.bodies;
    for_each_force(state, dt, [&](Index slot, const AppliedForce&, float) {
        bodies.acceleration[slot] = gravity_on(state, state.objects.bodies[bodies.links[slot].body].def);
    });
    state.step_forces.clear();
    state.impulses.clear();
    if (steps_left == 1) retire_call_forces(state, dt);  // Before a listener can save them.

    Index kept = 0;
    for (const PendingMove& target : state.targets) {
        const Index slot = slot_of(state, target.body);
        if (slot == 0) continue;
        if (target.one_step || steps_left == 1) {
            arrive(state, slot, target.pose);
        } else {
            bodies.links[slot].target = kept;
            state.targets[kept++] = target;
        }
    }
    state.targets.resize(kept);
}

}  // namespace rigid::inline v1::detail
