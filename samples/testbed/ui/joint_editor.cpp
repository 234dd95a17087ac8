#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

template <class Kind>
void drive(Kind joint) {
    property("limit", joint, &Kind::limits, &Kind::set_limits);
    property("spring", joint, &Kind::spring, &Kind::set_spring);
    if constexpr (requires { joint.target(); }) property("spring target", joint, &Kind::target, &Kind::set_target);
    property("motor", joint, &Kind::motor, &Kind::set_motor);
}

void particulars(DistanceJoint joint) {
    show("current length", joint.current_length());
    show("motor force", joint.motor_force());
    property("length", joint, &DistanceJoint::length, &DistanceJoint::set_length, 0.f);
    drive(joint);
}

void particulars(RevoluteJoint joint) {
    show("angle, speed", Vec2{joint.angle(), joint.speed()});
    show("motor torque", joint.motor_torque());
    drive(joint);
}

void particulars(PrismaticJoint joint) {
    show("translation, speed", Vec2{joint.translation(), joint.speed()});
    show("motor force", joint.motor_force());
    property("axis", joint, &PrismaticJoint::axis, &PrismaticJoint::set_axis);
    drive(joint);
}

void particulars(WheelJoint joint) {
    show("translation", joint.translation());
    show("speed", joint.speed());
    show("motor torque", joint.motor_torque());
    property("axis", joint, &WheelJoint::axis, &WheelJoint::set_axis);
    drive(joint);
}

void particulars(WeldJoint joint) {
    show("angle", joint.angle());
    property("spring", joint, &WeldJoint::spring, &WeldJoint::set_spring);
}

void particulars(MouseJoint joint) {
    property("target", joint, &MouseJoint::target, &MouseJoint::set_target);
    property("spring", joint, &MouseJoint::spring, &MouseJoint::set_spring);
    property("max force", joint, &MouseJoint::max_force, &MouseJoint::set_max_force, 0.f);
}

void particulars(MotorJoint joint) {
    property("max force", joint, &MotorJoint::max_force, &MotorJoint::set_max_force, 0.f);
    property("max torque", joint, &MotorJoint::max_torque, &MotorJoint::set_max_torque, 0.f);
    property("velocity", joint, &MotorJoint::velocity, &MotorJoint::set_velocity);
    property("angular velocity", joint, &MotorJoint::angular_velocity, &MotorJoint::set_angular_velocity);
    property("target", joint, &MotorJoint::target, &MotorJoint::set_target);
    property("linear spring", joint, &MotorJoint::linear_spring, &MotorJoint::set_linear_spring);
    property("angular spring", joint, &MotorJoint::angular_spring, &MotorJoint::set_angular_spring);
}

void particulars(GearJoint joint) { property("ratio", joint, &GearJoint::ratio, &GearJoint::set_ratio); }

void particulars(PulleyJoint joint) {
    show("lengths", Vec2{joint.length_a(), joint.length_b()});
    property("ratio", joint, &PulleyJoint::ratio, &PulleyJoint::set_ratio, 0.01f);
    property("length", joint, &PulleyJoint::length, &PulleyJoint::set_length, 0.f);
}

}  // namespace

void joint_editor(Joint joint) {
    const float force = length(joint.reaction_force()), torque = absolute(joint.reaction_torque());
    show("force", force);
    show("torque", torque);
    property("enabled", joint, &Joint::enabled, &Joint::set_enabled);
    property("collide connected", joint, &Joint::collide_connected, &Joint::set_collide_connected);
    // A limit starts well above the present load, so that switching it on breaks nothing.
    if (float limit = joint.break_force(); edit_limit("break force", limit, unlimited, 4 * force + 100))
        joint.set_break_force(limit);
    if (float limit = joint.break_torque(); edit_limit("break torque", limit, unlimited, 4 * torque + 100))
        joint.set_break_torque(limit);
    ImGui::Separator();
    switch (joint.kind()) {
        case JointKind::Distance: return particulars(joint.as<DistanceJoint>());
        case JointKind::Revolute: return particulars(joint.as<RevoluteJoint>());
        case JointKind::Prismatic: return particulars(joint.as<PrismaticJoint>());
        case JointKind::Wheel: return particulars(joint.as<WheelJoint>());
        case JointKind::Weld: return particulars(joint.as<WeldJoint>());
        case JointKind::Mouse: return particulars(joint.as<MouseJoint>());
        case JointKind::Motor: return particulars(joint.as<MotorJoint>());
        case JointKind::Gear: return particulars(joint.as<GearJoint>());
        case JointKind::Pulley: return particulars(joint.as<PulleyJoint>());
    }
}

}  // namespace rigid::testbed
