#include <rigid/joints/revolute.hpp>

#include "world/checks.hpp"
#include "world/edits.hpp"
#include "world/handles.hpp"

namespace rigid::inline v1 {

using detail::Drive;
using detail::Index;
using detail::JointCall;
using detail::JointEdit;

namespace {

double exact_angle(const detail::State& state, Index body) {
    const Index slot = state.movers.slot_of[body];
    return slot != 0 ? state.movers.center[slot].heading.total()
                     : static_cast<double>(state.catalog.bodies[body].def.angle);
}

template <class T>
void change(const JointEdit& call, T Drive::* field, T value) {
    Drive drive = call.record().angular;
    if (std::exchange(drive.*field, value) == value) return;
    check(call, drive);
    call.edit().angular = drive;
    call.state.joints.refresh(call.state.catalog, call.state.movers, call.index);
    wake_joint(call.state, call.index);
}

}  // namespace

RevoluteJoint World::add_revolute_joint(const RevoluteDef& def, const JointDef& common) {
    const detail::WorldEdit call{*this, "World::add_revolute_joint"};
    detail::State& state = call.state;
    const Index a = call.index_of("a", def.a), b = call.index_of("b", def.b);
    call.require(a != b, "a and b are the same body");
    call.position("anchor", def.anchor.point());
    const Drive drive{def.limits, def.spring, def.target, def.motor};
    check(call, drive);
    check(call, common);

    const Vec2 point = def.anchor.point();
    const Vec2 world = def.anchor.is_local() ? transform_point(state.frame(b), point) : point;
    const Vec2 on_b = def.anchor.is_local() ? point : untransform_point(state.frame(b), point);
    return detail::joint_handle<RevoluteJoint>(
        state, add_joint(state, {.kind = JointKind::Revolute,
                                 .body = {a, b},
                                 .anchor = {untransform_point(state.frame(a), world), on_b},
                                 .reference_angle = exact_angle(state, b) - exact_angle(state, a),
                                 .angular = drive,
                                 .def = common}));
}

float RevoluteJoint::angle() const {
    const JointCall call{*this, "RevoluteJoint::angle"};
    const detail::JointRecord& joint = call.record();
    return static_cast<float>(exact_angle(call.state, joint.body[1]) - exact_angle(call.state, joint.body[0]) -
                              joint.reference_angle);
}

float RevoluteJoint::speed() const {
    const JointCall call{*this, "RevoluteJoint::speed"};
    return velocity_of(call.state, call.record().body[1]).angular -
           velocity_of(call.state, call.record().body[0]).angular;
}

float RevoluteJoint::motor_torque() const {
    const JointCall call{*this, "RevoluteJoint::motor_torque"};
    return call.state.joints.load(call.index).motor;
}

Range RevoluteJoint::limits() const { return JointCall{*this, "RevoluteJoint::limits"}.record().angular.limits; }
Spring RevoluteJoint::spring() const { return JointCall{*this, "RevoluteJoint::spring"}.record().angular.spring; }
float RevoluteJoint::target() const { return JointCall{*this, "RevoluteJoint::target"}.record().angular.target; }
Motor RevoluteJoint::motor() const { return JointCall{*this, "RevoluteJoint::motor"}.record().angular.motor; }

void RevoluteJoint::set_limits(Range limits) const {
    change({*this, "RevoluteJoint::set_limits"}, &Drive::limits, limits);
}
void RevoluteJoint::set_spring(Spring spring) const {
    change({*this, "RevoluteJoint::set_spring"}, &Drive::spring, spring);
}
void RevoluteJoint::set_target(float target) const {
    change({*this, "RevoluteJoint::set_target"}, &Drive::target, target);
}
void RevoluteJoint::set_motor(Motor motor) const { change({*this, "RevoluteJoint::set_motor"}, &Drive::motor, motor); }

}  // namespace rigid::inline v1
