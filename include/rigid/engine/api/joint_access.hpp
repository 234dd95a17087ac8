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

[[nodiscard]] inline Vec2 world_axis(const State& state, const JointRecord& joint) {
    return rotate(state.frame(joint.body[0]).rotation, joint.axis);
}

[[nodiscard]] inline Vec2 local_anchor(const Call& call, const State& state, Index body, Anchor anchor) {
    call.position("anchor", anchor.point());
    return anchor.is_local() ? anchor.point() : untransform_point(state.frame(body), anchor.point());
}

[[nodiscard]] inline Vec2 unit_axis(const Call& call, Vec2 axis) {
    check_axis(call, axis);
    return normalized(axis);
}

[[nodiscard]] inline Vec2 local_axis(const Call& call, const State& state, Index body, Vec2 axis) {
    return unrotate(state.frame(body).rotation, unit_axis(call, axis));
}

[[nodiscard]] inline JointLoad load_of(const JointCall& call) { return call.state.joints.load(call.index); }

/// Lets `amend` change a copy of the joint's settings, and takes it if it is sound and differs.
template <class Amend>
void change_joint(const JointEdit& call, Amend amend) {
    JointSettings settings = static_cast<const JointSettings&>(call.record());
    amend(settings);
    check(call, call.record().kind, settings);
    if (settings == call.record()) return;
    static_cast<JointSettings&>(call.edit()) = settings;
    call.state.joints.refresh(call.state.objects, call.state.bodies, call.index);
    wake_joint(call.state, call.index);
}

}  // namespace rigid::inline v1::detail
