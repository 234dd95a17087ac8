// Changes to a world between steps, which keep all of its parts in agreement. Their arguments have been checked.
#pragma once

#include <rigid/collision/detail/ray_entry.hpp>
#include <rigid/engine/support/float_mode.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

// ---- body_edits.ipp ----

Index add_body(State& state, const BodyDef& def);
void remove_body(State& state, Index body);

/// A body is in the simulation while it is enabled. To change its type, take it out and put it back.
void put_in(State& state, Index body, bool awake);
void take_out(State& state, Index body);
void set_enabled(State& state, Index body, bool enabled);  ///< It must be a change.

[[nodiscard]] Pose pose_of(const State& state, Index body);
[[nodiscard]] Pose interpolated_pose(const State& state, Index body);
[[nodiscard]] Vec2 center_of(const State& state, Index body);
[[nodiscard]] RIGID_INLINE Motion velocity_of(const State& state, Index body) {
    if (const Index slot = state.bodies.slot_of[body]; slot != 0) return state.bodies.velocity[slot];
    return {state.objects.bodies[body].def.velocity, state.objects.bodies[body].def.angular_velocity};
}
/// Gives a copy of the body's def what a step changes: its pose, its velocity and whether it is awake.
void update_motion(const State& state, Index body, BodyDef& def);
/// Without what the body's type, locks and speed limit forbid.
[[nodiscard]] Motion allowed_velocity(const State& state, Index body, const Motion& velocity);
/// As far as it is allowed. Wakes the body if that is a change. For one that is awake, it needs no IeeeScope.
RIGID_INLINE void set_velocity(State& state, Index body, Motion velocity) {
    // The record is cold, so it is read only if the slot shows that something may be forbidden.
    const Index slot = state.bodies.slot_of[body];
    const InverseMass& mass = state.bodies.mass[slot];
    if (!(mass.linear.x > 0 && mass.linear.y > 0 && mass.angular > 0) ||
        taxicab_length(velocity.linear) > 0.99f * state.bodies.max_speed[slot])
        velocity = allowed_velocity(state, body, velocity);
    const Motion old = velocity_of(state, body);
    if (are_equal(velocity.linear.x, old.linear.x) && are_equal(velocity.linear.y, old.linear.y) &&
        are_equal(velocity.angular, old.angular))
        return;
    if (slot == 0) return state.objects.bodies.edit(body).set_velocity(velocity.linear, velocity.angular);
    state.wake(body);
    // Member by member: copying a struct that was just written in parts is slow.
    Motion& kept = state.bodies.velocity[state.bodies.slot_of[body]];
    kept.linear = velocity.linear;
    kept.angular = velocity.angular;
}
void teleport(State& state, Index body, Pose pose);
void note_teleport(State& state, Index body);

/// Gives a moving body what follows from its record and the world's settings: masses, gravity, damping, sleep
/// thresholds.
void apply_settings(State& state, Index body);
[[nodiscard]] Motion gravity_on(const State& state, const CompactBodyDef& def);

/// Wakes a body, what touches it and what is jointed to it; for a static body too.
void wake_around(State& state, Index body);

// ---- mass_edits.ipp ----

/// Of a body without area or density: that of a square metre at the default density.
[[nodiscard]] inline float nominal_mass(const WorldDef& def) { return def.units_per_meter * def.units_per_meter; }
/// Zero unless dynamic; no inertia if it may not turn.
[[nodiscard]] MassData effective_mass(const BodyRecord& body);
/// After a change to a body's colliders. If the change was only to add one, naming it saves going over the rest.
void update_mass(State& state, Index body, Index added_collider = no_index);
/// Brings up to date what depends on a changed body's outline. It waits until it is needed, as a body may get thousands
/// of colliders one by one.
void finish_reshaping(State& state);

// ---- collider_edits.ipp ----

Index add_collider(State& state, Index body, const Shape& shape, const ColliderDef& def);
void remove_collider(State& state, Index collider);
void replace_shape(State& state, Index collider, const Shape& shape);
/// After a change to what its pieces and pairs were made with. Touches that go on are not reported anew.
void rebuild(State& state, Index collider);
/// After a change to its friction or the like.
void remix(State& state, Index collider);
/// Drops the pairs of a piece that can no longer collide, and finds those that now can.
void refilter(State& state, Index collider);

void insert_proxy(State& state, Index piece);
void move_proxy(State& state, Index piece);
/// Wakes the dynamic bodies of a pair that touches, or may.
void wake_pair(State& state, Index pair);
void end_touch(State& state, Index index);
void drop_pair(State& state, Index pair);
/// For a body that was put to sleep on the move: its pairs date from before that move, and no step will look at them.
void review_touches(State& state, Index body);

/// Files edits in the broadphase and makes their pairs.
void flush_edits(State& state);
/// Every edit that touches the broadphase ends with this, since queries slow down as edits pile up.
inline void flush_if_many(State& state) {
    if (state.broadphase.pending() >= 128) flush_edits(state);
}

// ---- world_edits.ipp ----

void wake_all(State& state);
void remix_all(State& state);     ///< After a change to how materials combine.
void refilter_all(State& state);  ///< After a change to the pair filter.
void refit_all(State& state);     ///< New boxes and manifolds for everything.
[[nodiscard]] bool stays_in_range(const State& state, Vec2 new_origin);
void shift_origin(State& state, Vec2 new_origin);

// ---- joint_edits.ipp ----

Index add_joint(State& state, JointRecord record);
void remove_joint(State& state, Index joint);
/// Gives one end to another body, with the same anchor in its frame.
void reattach_joint(State& state, Index joint, std::size_t side, Index body);
/// Removes and reports those that the last solve overloaded.
void break_joints(State& state);
/// Wakes both ends, and the joint with them.
void wake_joint(State& state, Index joint);
/// After it came, went or changed its mind about whether its bodies collide.
void refilter_between(State& state, Index body_a, Index body_b);

}  // namespace rigid::inline v1::detail
