#include "contacts/materials.hpp"
#include "world/edits.hpp"
#include "world/reporting.hpp"

namespace rigid::inline v1::detail {

void wake_all(State& state) {
    Movers& movers = state.movers;
    while (movers.awake_end < movers.end()) state.wake(movers.links[movers.awake_end].body);
    for (float& time : movers.quiet_time) time = 0;
}

void remix_all(State& state) {
    for (Index pair = 0; pair < state.contacts.pairs.size(); ++pair) {
        if (state.contacts.pairs[pair].has_manifold()) mix_materials(state.contacts, state.catalog, state.tuning, pair);
    }
}

void refit_all(State& state) {
    state.catalog.pieces.for_each([&](Index piece) {
        if (state.catalog.bodies[state.catalog.pieces[piece].body].def.enabled) move_proxy(state, piece);
    });
    for (float& slack : state.movers.slack) slack = 0;
    for (Index pair = 0; pair < state.contacts.pairs.size(); ++pair) {
        if (state.contacts.pairs[pair].table <= near_table) state.contacts.invalidate(state.movers, pair);
    }
    flush_if_many(state);
}

bool stays_in_range(const State& state, Vec2 new_origin) {
    bool stays = true;
    const auto check = [&](Vec2 point) { stays = stays && contains(supported_range, point - new_origin); };
    state.catalog.bodies.for_each([&](Index body) {
        if (state.catalog.bodies[body].def.enabled) check(state.frame(body).position);
    });
    for (const PendingMove& target : state.targets) check(target.pose.position);
    state.catalog.joints.for_each([&](Index joint) {
        const JointRecord& record = state.catalog.joints[joint];
        for (std::size_t side = 0; side < 2; ++side) {
            if (record.body[side] == ground_body) check(record.anchor[side]);
            if (record.kind == JointKind::Pulley) check(record.pulley[side]);
        }
    });
    return stays;
}

void shift_origin(State& state, Vec2 new_origin) {
    static_cast<void>(touches_of(state));  // They must stay as they are.
    Movers& movers = state.movers;
    state.catalog.bodies.for_each([&](Index body) {
        if (movers.slot_of[body] != 0 || body == ground_body) return;
        BodyRecord& record = state.catalog.bodies.edit(body);
        record.def.position = clamp(record.def.position - new_origin, supported_range.min, supported_range.max);
        record.frame.position = record.def.position;
    });
    for (Index slot = Movers::first; slot < movers.end(); ++slot) {
        movers.center[slot].position -= new_origin;
        movers.previous[slot].position -= new_origin;
        movers.frame[slot].position -= new_origin;
    }
    for (PendingMove& target : state.targets) target.pose.position -= new_origin;
    state.catalog.bodies.for_each([&](Index body) { note_teleport(state, body); });
    state.catalog.joints.for_each([&](Index joint) {
        JointRecord& record = state.catalog.joints.edit(joint);
        for (std::size_t side = 0; side < 2; ++side) {
            if (record.body[side] == ground_body) record.anchor[side] -= new_origin;  // The ground stays at the origin.
            if (record.kind == JointKind::Pulley) record.pulley[side] -= new_origin;
        }
        state.joints.refresh(state.catalog, movers, joint);
    });
    refit_all(state);
}

}  // namespace rigid::inline v1::detail
