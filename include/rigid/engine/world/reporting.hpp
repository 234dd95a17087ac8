// Events as the game gets them.
#pragma once

#include <rigid/engine/world/handles.hpp>

namespace rigid::inline v1::detail {

[[nodiscard]] RIGID_INLINE Contact contact_of(const State& state, const TouchRecord& touch, const Parties& parties) {
    return {.a = Access::make<Body>(state, parties.body[0]),
            .b = Access::make<Body>(state, parties.body[1]),
            .collider_a = Access::make<Collider>(state, parties.collider[0]),
            .collider_b = Access::make<Collider>(state, parties.collider[1]),
            .user_data_a = parties.body_data[0],
            .user_data_b = parties.body_data[1],
            .collider_data_a = parties.collider_data[0],
            .collider_data_b = parties.collider_data[1],
            .sensor = touch.sensor,
            .normal = touch.normal,
            .point = touch.point,
            .depth = touch.depth,
            .approach_speed = touch.approach_speed,
            .impulse = touch.impulse,
            .step = touch.step,
            .friction_impulse = touch.friction_impulse};
}

[[nodiscard]] RIGID_INLINE Contact contact_of(const State& state, const TouchList& list, Index index) {
    return contact_of(state, list[index], list.parties(state.objects, index));
}

[[nodiscard]] JointBreak break_of(const State& state, const BrokenJoint& broken);

/// All that touched during the last step. The first call after it does the work.
[[nodiscard]] const TouchList& touches_of(const State& state);
/// An edit calls one of these before it changes a touch, which is then set aside in case touches_of is yet to come.
void keep_touches_of_body(State& state, Index body);
void keep_touches_of_collider(State& state, Index collider);
/// Sets a pair's touch aside likewise, and has the next step report its end.
void note_parting(State& state, Index index);

/// Adds the last step's moved, sleeping and waking bodies to the log.
void log_bodies(State& state);
/// Leaves each body once among those that the call moved.
void merge_moved(State& state, Index first);
/// A body that both woke and fell asleep since the step before is left in one list or none, as the order is lost.
void merge_sleep_changes(State& state);

void notify_after_step(State& state);

}  // namespace rigid::inline v1::detail
