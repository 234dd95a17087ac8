#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

template <class Kind>
void drive(Session& session, Kind joint) {
    property(session, "limit", joint, &Kind::limits, &Kind::set_limits);
    property(session, "spring", joint, &Kind::spring, &Kind::set_spring);
    if constexpr (requires { joint.target(); })
        property(session, "spring target", joint, &Kind::target, &Kind::set_target);
    property(session, "motor", joint, &Kind::motor, &Kind::set_motor);
}

void particulars(Session& session, DistanceJoint joint) {
    show("current length", joint.current_length());
    show("tension", joint.tension());
    show("motor force", joint.motor_force());
    property(session, "length", joint, &DistanceJoint::length, &DistanceJoint::set_length, 0.f);
    drive(session, joint);
    const float strong = 4 * absolute(joint.tension()) + 100;
    if (float limit = joint.break_tension(); edit_limit("break tension", limit, unlimited, strong))
        session.set(joint, &DistanceJoint::break_tension, &DistanceJoint::set_break_tension, limit);
    if (float limit = joint.break_compression(); edit_limit("break compression", limit, unlimited, strong))
        session.set(joint, &DistanceJoint::break_compression, &DistanceJoint::set_break_compression, limit);
}

void particulars(Session& session, RevoluteJoint joint) {
    show("angle, speed", Vec2{joint.angle(), joint.speed()});
    show("motor torque", joint.motor_torque());
    drive(session, joint);
}

void particulars(Session& session, PrismaticJoint joint) {
    show("translation, speed", Vec2{joint.translation(), joint.speed()});
    show("motor force", joint.motor_force());
    if (Vec2 axis = joint.axis(); edit("axis", axis)) session.edit().set_axis(joint, axis);
    drive(session, joint);
}

void particulars(Session& session, WheelJoint joint) {
    show("translation", joint.translation());
    show("speed", joint.speed());
    show("motor torque", joint.motor_torque());
    if (Vec2 axis = joint.axis(); edit("axis", axis)) session.edit().set_axis(joint, axis);
    drive(session, joint);
}

void particulars(Session& session, WeldJoint joint) {
    show("angle", joint.angle());
    property(session, "spring", joint, &WeldJoint::spring, &WeldJoint::set_spring);
}

void particulars(Session& session, MouseJoint joint) {
    property(session, "target", joint, &MouseJoint::target, &MouseJoint::set_target);
    property(session, "spring", joint, &MouseJoint::spring, &MouseJoint::set_spring);
    property(session, "max force", joint, &MouseJoint::max_force, &MouseJoint::set_max_force, 0.f);
}

void particulars(Session& session, MotorJoint joint) {
    property(session, "max force", joint, &MotorJoint::max_force, &MotorJoint::set_max_force, 0.f);
    property(session, "max torque", joint, &MotorJoint::max_torque, &MotorJoint::set_max_torque, 0.f);
    property(session, "velocity", joint, &MotorJoint::velocity, &MotorJoint::set_velocity);
    property(session, "angular velocity", joint, &MotorJoint::angular_velocity, &MotorJoint::set_angular_velocity);
    property(session, "target", joint, &MotorJoint::target, &MotorJoint::set_target);
    property(session, "linear spring", joint, &MotorJoint::linear_spring, &MotorJoint::set_linear_spring);
    property(session, "angular spring", joint, &MotorJoint::angular_spring, &MotorJoint::set_angular_spring);
}

void particulars(Session& session, GearJoint joint) {
    property(session, "ratio", joint, &GearJoint::ratio, &GearJoint::set_ratio);
}

void particulars(Session& session, PulleyJoint joint) {
    show("lengths", Vec2{joint.length_a(), joint.length_b()});
    property(session, "ratio", joint, &PulleyJoint::ratio, &PulleyJoint::set_ratio, 0.01f);
    property(session, "length", joint, &PulleyJoint::length, &PulleyJoint::set_length, 0.f);
}

}  // namespace

void joint_editor(Session& session, Joint joint) {
    const float force = length(joint.reaction_force()), torque = absolute(joint.reaction_torque());
    show("force", force);
    show("torque", torque);
    property(session, "enabled", joint, &Joint::enabled, &Joint::set_enabled);
    property(session, "collide connected", joint, &Joint::collide_connected, &Joint::set_collide_connected);
    // A limit starts well above the present load, so that switching it on breaks nothing.
    if (float limit = joint.break_force(); edit_limit("break force", limit, unlimited, 4 * force + 100))
        session.set(joint, &Joint::break_force, &Joint::set_break_force, limit);
    if (float limit = joint.break_torque(); edit_limit("break torque", limit, unlimited, 4 * torque + 100))
        session.set(joint, &Joint::break_torque, &Joint::set_break_torque, limit);
    ImGui::Separator();
    switch (joint.kind()) {
        case JointKind::Distance: return particulars(session, joint.as<DistanceJoint>());
        case JointKind::Revolute: return particulars(session, joint.as<RevoluteJoint>());
        case JointKind::Prismatic: return particulars(session, joint.as<PrismaticJoint>());
        case JointKind::Wheel: return particulars(session, joint.as<WheelJoint>());
        case JointKind::Weld: return particulars(session, joint.as<WeldJoint>());
        case JointKind::Mouse: return particulars(session, joint.as<MouseJoint>());
        case JointKind::Motor: return particulars(session, joint.as<MotorJoint>());
        case JointKind::Gear: return particulars(session, joint.as<GearJoint>());
        case JointKind::Pulley: return particulars(session, joint.as<PulleyJoint>());
    }
}

}  // namespace rigid::testbed
