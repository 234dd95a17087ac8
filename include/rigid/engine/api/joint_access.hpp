// What the calls on all kinds of joint share.
#pragma once

#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>

namespace rigid::inline v1::detail {

[[nodiscard]] inline double exact_angle(const State& state, Index body) {
    const Index slot = state.bodies.slot_of[body];
    return slot != 0 ? state.bodies.center[slot].heading.total()
                     : static_cast<double>(state.objects.bodies[body].def.angle);
}

[[nodiscard]] inline Vec2 world_anchor(const State& state, const JointRecord& joint, std::size_t side) {
    return transform_point(state.frame(joint.body[side]), joint.anchor[side]);
}

[[nodiscard]] inline Vec2 world_span(const State& state, const JointRecord& joint) {
    return world_anchor(state, joint, 1) - world_anchor(state, joint, 0);
}

[[nodiscard]] inline Vec2 local_anchor(const Call& call, const State& state, Index body, Anchor anchor) {
    call.position("anchor", anchor.point());
    return anchor.is_local() ? anchor.point() : untransform_point(state.frame(body), anchor.point());
}

[[nodiscard]] inline Vec2 local_axis(const Call& call, const State& state, Index body, Vec2 axis) {
    check_axis(call, axis);
    return unrotate(state.frame(body).rotation, normalized(axis));
}

[[nodiscard]] inline JointLoad load_of(const JointCall& call) { return call.state.load(call.index); }

/// Gives the solver a joint that has been edited.
inline void refresh_and_wake(const JointEdit& call) {
    call.state.joints.refresh(call.state.objects, call.state.bodies, call.index);
    wake_joint(call.state, call.index);
}

/// Takes them if they are sound and differ.
inline void change_settings(const JointEdit& call, const JointSettings& settings) {
    check_settings(call, settings);
    if (settings == call.record().settings) return;
    call.edit().settings = settings;
    refresh_and_wake(call);
}

inline void change_local_anchor(const JointEdit& call, std::size_t side, Vec2 anchor) {
    if (side == 0 && traits_of(call.record().kind()).anchors == Anchors::Target) call.position("target", anchor);
    if (call.record().anchor[side] == anchor) return;
    call.edit().anchor[side] = anchor;
    refresh_and_wake(call);
}

}  // namespace rigid::inline v1::detail
