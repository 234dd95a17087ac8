#include <rigid/engine/world/edits.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

void note_joints(State& state, Index body) {
    const Index slot = state.bodies.slot_of[body];
    if (slot != 0) state.bodies.links[slot].jointed = state.objects.bodies[body].joint_count > 0;
}

}  // namespace

Index add_joint(State& state, JointRecord record) {
    const std::array<Index, 2> ends = record.body;
    const bool collide = record.def.collide_connected;
    record.name.set(record.def.name);
    const Index joint = state.objects.joints.add(std::move(record));
    state.objects.link_joint(joint);
    for (const Index body : ends) note_joints(state, body);
    const auto sleeps = [&](Index body) { return state.bodies.is_asleep(state.bodies.slot_of[body]); };
    sleeps(ends[0]) || sleeps(ends[1]) ? state.joints.add(state.objects, state.bodies, joint)
                                       : state.joints.add_awake(state.objects, state.bodies, joint);
    wake_joint(state, joint);
    if (!collide) refilter_between(state, ends[0], ends[1]);
    return joint;
}

void remove_joint(State& state, Index joint) {
    const std::array<Index, 2> ends = state.objects.joints[joint].body;
    const bool collided = state.objects.joints[joint].def.collide_connected;
    wake_joint(state, joint);
    state.joints.remove(state.bodies, joint);
    state.objects.unlink_joint(joint);
    state.objects.joints.remove(joint);
    for (const Index body : ends) note_joints(state, body);
    if (!collided) refilter_between(state, ends[0], ends[1]);
}

void reattach_joint(State& state, Index joint, std::size_t side, Index body) {
    const std::array<Index, 2> ends = state.objects.joints[joint].body;
    state.joints.remove(state.bodies, joint);
    state.objects.unlink_joint(joint);
    state.objects.joints.edit(joint).body[side] = body;
    state.objects.link_joint(joint);
    for (const Index each : {ends[side], body}) note_joints(state, each);
    state.joints.add(state.objects, state.bodies, joint);
    wake_joint(state, joint);
    if (state.objects.joints[joint].def.collide_connected) return;
    for (const Index each : {ends[side], body}) refilter_between(state, ends[1 - side], each);
}

void break_joints(State& state) {
    Array<Index>& broken = state.solver.broken.items;
    sort_unique(broken);
    for (const Index joint : broken) {
        const JointRecord& record = state.objects.joints[joint];
        const JointLoad load = state.load(joint);
        if (!is_finite(load.force) || !is_finite(load.torque)) continue;  // Its bodies are bodies out of range.
        state.events.broken.push_back(
            {JointId{state.objects.joints.id(joint)},
             {BodyId{state.objects.bodies.id(record.body[0])}, BodyId{state.objects.bodies.id(record.body[1])}},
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
    for (const Index body : state.objects.joints[joint].body) {
        if (state.bodies.links[state.bodies.slot_of[body]].dynamic) state.wake(body);
    }
    state.joints.wake(state.objects, state.bodies, joint);
}

void refilter_between(State& state, Index body_a, Index body_b) {
    const Index slot_a = state.bodies.slot_of[body_a], slot_b = state.bodies.slot_of[body_b];
    if (slot_a == 0 && slot_b == 0) return;
    const Index mover = slot_b != 0 ? body_b : body_a, other = slot_b != 0 ? body_a : body_b;
    if (state.objects.bodies[other].first_piece == no_index) return;

    if (!state.objects.kept_apart(mover, other)) {
        state.objects.for_each_collider(mover, [&](Index collider) { refilter(state, collider); });
        return;
    }
    state.contacts.for_each_pair_of(state.bodies, state.bodies.slot_of[mover], [&](Index pair, Index side) {
        if (state.objects.pieces[state.contacts.pairs[pair].piece[1 - side]].body == other) drop_pair(state, pair);
    });
}

}  // namespace rigid::inline v1::detail
