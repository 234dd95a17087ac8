#include "world/edits.hpp"

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

void note_joints(State& state, Index body) {
    const Index slot = state.movers.slot_of[body];
    if (slot != 0) state.movers.links[slot].jointed = state.catalog.bodies[body].joint_count > 0;
}

}  // namespace

Index add_joint(State& state, JointRecord record) {
    const std::array<Index, 2> ends = record.body;
    const bool collide = record.def.collide_connected;
    record.name.set(record.def.name);
    const Index joint = state.catalog.joints.add(std::move(record));
    state.catalog.link_joint(joint);
    for (const Index body : ends) note_joints(state, body);
    state.joints.add(state.catalog, state.movers, joint);
    wake_joint(state, joint);
    if (!collide) refilter_between(state, ends[0], ends[1]);
    return joint;
}

void remove_joint(State& state, Index joint) {
    const std::array<Index, 2> ends = state.catalog.joints[joint].body;
    const bool collided = state.catalog.joints[joint].def.collide_connected;
    wake_joint(state, joint);
    state.joints.remove(state.movers, joint);
    state.catalog.unlink_joint(joint);
    state.catalog.joints.remove(joint);
    for (const Index body : ends) note_joints(state, body);
    if (!collided) refilter_between(state, ends[0], ends[1]);
}

void break_joints(State& state) {
    Array<Index>& broken = state.solver.broken.items;
    std::sort(broken.begin(), broken.end());
    for (const Index joint : broken) {
        const JointRecord& record = state.catalog.joints[joint];
        const JointLoad load = state.joints.load(joint);
        if (!is_finite(load.force) || !is_finite(load.torque)) continue;  // Its bodies are runaways.
        state.events.broken.push_back(
            {JointId{state.catalog.joints.id(joint)},
             {BodyId{state.catalog.bodies.id(record.body[0])}, BodyId{state.catalog.bodies.id(record.body[1])}},
             transform_point(state.frame(record.body[1]), record.anchor[1]),
             load.force,
             load.torque,
             record.def.name,
             record.def.user_data});
        remove_joint(state, joint);
    }
}

void wake_joint(State& state, Index joint) {
    if (!state.joints.in_force(joint)) return;
    for (const Index body : state.catalog.joints[joint].body) {
        if (state.movers.links[state.movers.slot_of[body]].dynamic) state.wake(body);
    }
    state.joints.wake(state.catalog, state.movers, joint);
}

void refilter_between(State& state, Index body_a, Index body_b) {
    const Index slot_a = state.movers.slot_of[body_a], slot_b = state.movers.slot_of[body_b];
    if (slot_a == 0 && slot_b == 0) return;
    const Index mover = slot_b != 0 ? body_b : body_a, other = slot_b != 0 ? body_a : body_b;
    if (state.catalog.bodies[other].first_piece == no_index) return;

    if (!state.catalog.kept_apart(mover, other)) {
        state.catalog.for_each_collider(mover, [&](Index collider) { refilter(state, collider); });
        return;
    }
    state.contacts.for_each_pair_of(state.movers, state.movers.slot_of[mover], [&](Index pair, Index side) {
        if (state.catalog.pieces[state.contacts.pairs[pair].piece[1 - side]].body == other) drop_pair(state, pair);
    });
}

}  // namespace rigid::inline v1::detail
