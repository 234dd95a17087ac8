#include <rigid/engine/contacts/materials.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/reporting.hpp>

namespace rigid::inline v1::detail {

void wake_all(State& state) {
    BodyArrays& bodies = state.bodies;
    while (bodies.awake_end < bodies.end()) state.wake(bodies.links[bodies.awake_end].body);
    for (float& time : bodies.quiet_time) time = 0;
}

void remix_all(State& state) {
    for (Index pair = 0; pair < state.contacts.pairs.size(); ++pair) {
        if (state.contacts.pairs[pair].has_manifold()) mix_materials(state.contacts, state.objects, state.tuning, pair);
    }
}

void refilter_all(State& state) {
    state.pairs_filtered = state.filtering();
    // Every pair has a moving body in it.
    state.objects.colliders.for_each([&](Index collider) {
        if (state.bodies.slot_of[state.objects.colliders[collider].body] != 0) refilter(state, collider);
    });
}

void refit_all(State& state) {
    state.objects.pieces.for_each([&](Index piece) {
        if (state.objects.bodies[state.objects.pieces[piece].body].def.enabled) move_proxy(state, piece);
    });
    for (float& slack : state.bodies.slack) slack = 0;
    for (Index pair = 0; pair < state.contacts.pairs.size(); ++pair) {
        if (state.contacts.pairs[pair].table <= near_table) state.contacts.invalidate(state.bodies, pair);
    }
    flush_if_many(state);
}

bool stays_in_range(const State& state, Vec2 new_origin) {
    bool stays = true;
    const auto check = [&](Vec2 point) { stays = stays && contains(supported_range, point - new_origin); };
    state.objects.bodies.for_each([&](Index body) {
        if (state.objects.bodies[body].def.enabled) check(state.frame(body).position);
    });
    for (const PendingMove& target : state.targets) check(target.pose.position);
    state.objects.joints.for_each([&](Index joint) {
        const JointRecord& record = state.objects.joints[joint];
        for (std::size_t side = 0; side < 2; ++side) {
            if (record.body[side] == ground_body) check(record.anchor[side]);
        }
        for_each_world_point(record.settings, check);
    });
    return stays;
}

void shift_origin(State& state, Vec2 new_origin) {
    static_cast<void>(touches_of(state));  // They must stay as they are.
    if (state.extension) state.extension->shift_origin(new_origin);
    BodyArrays& bodies = state.bodies;
    state.objects.bodies.for_each([&](Index body) {
        if (bodies.slot_of[body] != 0 || body == ground_body) return;
        BodyRecord& record = state.objects.bodies.edit(body);
        record.frame.position = clamp(record.frame.position - new_origin, supported_range.min, supported_range.max);
    });
    for (Index slot = BodyArrays::first; slot < bodies.end(); ++slot) {
        bodies.center[slot].position -= new_origin;
        bodies.previous[slot].position -= new_origin;
        bodies.frame[slot].position -= new_origin;
    }
    for (PendingMove& target : state.targets) target.pose.position -= new_origin;
    state.objects.bodies.for_each([&](Index body) { note_teleport(state, body); });
    state.objects.joints.for_each([&](Index joint) {
        JointRecord& record = state.objects.joints.edit(joint);
        for (std::size_t side = 0; side < 2; ++side) {
            if (record.body[side] == ground_body) record.anchor[side] -= new_origin;  // The ground stays at the origin.
        }
        for_each_world_point(record.settings, [&](Vec2& point) { point -= new_origin; });
        state.joints.refresh(state.objects, bodies, joint);
    });
    refit_all(state);
}

}  // namespace rigid::inline v1::detail
