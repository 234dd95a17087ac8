// The getters and setters of each kind of joint.
#include <rigid/engine/api/joint_access.hpp>
#include <rigid/joints.hpp>

namespace rigid::inline v1 {

using detail::change_joint;
using detail::JointCall;
using detail::JointSettings;

namespace {

const detail::JointRecord& record(const JointCall& call) { return call.record(); }
Vec2 span_of(const JointCall& call) { return world_span(call.state, call.record()); }
Vec2 axis_of(const JointCall& call) { return world_axis(call.state, call.record()); }
float translation_of(const JointCall& call) { return dot(axis_of(call), span_of(call)); }

float angle_between_ends(const JointCall& call) {
    const detail::JointRecord& joint = call.record();
    return static_cast<float>(exact_angle(call.state, joint.body[1]) - exact_angle(call.state, joint.body[0]) -
                              joint.reference_angle);
}

float spin_of(const JointCall& call) {
    return velocity_of(call.state, call.record().body[1]).angular -
           velocity_of(call.state, call.record().body[0]).angular;
}

/// Of b's anchor, relative to the point of a that lies under it.
float speed_along(const JointCall& call, Vec2 direction) {
    const Vec2 point = world_anchor(call.state, call.record(), 1);
    const auto velocity = [&](detail::Index body) {
        return velocity_at(velocity_of(call.state, body), point - center_of(call.state, body));
    };
    return dot(direction, velocity(call.record().body[1]) - velocity(call.record().body[0]));
}

float rope_length(const JointCall& call, std::size_t side) {
    return distance(call.record().pulley[side], world_anchor(call.state, call.record(), side));
}

void change_axis(const detail::JointEdit& call, std::optional<Vec2> axis) {
    if (axis == axis_of(call)) return;
    change_joint(call, [&](JointSettings& joint) {
        joint.axis = axis ? local_axis(call, call.state, call.record().body[0], *axis) : Vec2{};
    });
}

/// A unit vector is kept to the bit, so that the getter's result can be set again.
void change_local_axis(const detail::JointEdit& call, std::optional<Vec2> axis) {
    if (axis) {
        const Vec2 unit = unit_axis(call, *axis);
        if (distance(unit, *axis) > 1e-6f) axis = unit;
    }
    change_joint(call, [&](JointSettings& joint) { joint.axis = axis.value_or(Vec2{}); });
}

}  // namespace

// ---- Distance ----

float DistanceJoint::current_length() const { return rigid::length(span_of({*this, "DistanceJoint::current_length"})); }
float DistanceJoint::motor_force() const { return load_of({*this, "DistanceJoint::motor_force"}).motor_force; }

float DistanceJoint::speed() const {
    const JointCall call{*this, "DistanceJoint::speed"};
    return speed_along(call, normalized(span_of(call)));
}

Range DistanceJoint::limits() const { return record({*this, "DistanceJoint::limits"}).linear.limits; }
Spring DistanceJoint::spring() const { return record({*this, "DistanceJoint::spring"}).linear.spring; }
float DistanceJoint::length() const { return record({*this, "DistanceJoint::length"}).linear.target; }
Motor DistanceJoint::motor() const { return record({*this, "DistanceJoint::motor"}).linear.motor; }

void DistanceJoint::set_limits(Range limits) const {
    change_joint({*this, "DistanceJoint::set_limits"}, [&](JointSettings& joint) { joint.linear.limits = limits; });
}

void DistanceJoint::set_spring(Spring spring) const {
    change_joint({*this, "DistanceJoint::set_spring"}, [&](JointSettings& joint) { joint.linear.spring = spring; });
}

void DistanceJoint::set_length(float length) const {
    change_joint({*this, "DistanceJoint::set_length"}, [&](JointSettings& joint) { joint.linear.target = length; });
}

void DistanceJoint::set_motor(Motor motor) const {
    change_joint({*this, "DistanceJoint::set_motor"}, [&](JointSettings& joint) { joint.linear.motor = motor; });
}

// ---- Revolute ----

float RevoluteJoint::angle() const { return angle_between_ends({*this, "RevoluteJoint::angle"}); }
float RevoluteJoint::speed() const { return spin_of({*this, "RevoluteJoint::speed"}); }
float RevoluteJoint::motor_torque() const { return load_of({*this, "RevoluteJoint::motor_torque"}).motor_torque; }

Range RevoluteJoint::limits() const { return record({*this, "RevoluteJoint::limits"}).angular.limits; }
Spring RevoluteJoint::spring() const { return record({*this, "RevoluteJoint::spring"}).angular.spring; }
float RevoluteJoint::target() const { return record({*this, "RevoluteJoint::target"}).angular.target; }
Motor RevoluteJoint::motor() const { return record({*this, "RevoluteJoint::motor"}).angular.motor; }

void RevoluteJoint::set_limits(Range limits) const {
    change_joint({*this, "RevoluteJoint::set_limits"}, [&](JointSettings& joint) { joint.angular.limits = limits; });
}

void RevoluteJoint::set_spring(Spring spring) const {
    change_joint({*this, "RevoluteJoint::set_spring"}, [&](JointSettings& joint) { joint.angular.spring = spring; });
}

void RevoluteJoint::set_target(float target) const {
    change_joint({*this, "RevoluteJoint::set_target"}, [&](JointSettings& joint) { joint.angular.target = target; });
}

void RevoluteJoint::set_motor(Motor motor) const {
    change_joint({*this, "RevoluteJoint::set_motor"}, [&](JointSettings& joint) { joint.angular.motor = motor; });
}

// ---- Prismatic ----

float PrismaticJoint::translation() const { return translation_of({*this, "PrismaticJoint::translation"}); }
float PrismaticJoint::motor_force() const { return load_of({*this, "PrismaticJoint::motor_force"}).motor_force; }
Vec2 PrismaticJoint::axis() const { return axis_of({*this, "PrismaticJoint::axis"}); }
void PrismaticJoint::set_axis(Vec2 axis) const { change_axis({*this, "PrismaticJoint::set_axis"}, axis); }
Vec2 PrismaticJoint::local_axis() const { return record({*this, "PrismaticJoint::local_axis"}).axis; }
void PrismaticJoint::set_local_axis(Vec2 axis) const {
    change_local_axis({*this, "PrismaticJoint::set_local_axis"}, axis);
}

float PrismaticJoint::speed() const {
    const JointCall call{*this, "PrismaticJoint::speed"};
    return speed_along(call, axis_of(call));
}

Range PrismaticJoint::limits() const { return record({*this, "PrismaticJoint::limits"}).linear.limits; }
Spring PrismaticJoint::spring() const { return record({*this, "PrismaticJoint::spring"}).linear.spring; }
float PrismaticJoint::target() const { return record({*this, "PrismaticJoint::target"}).linear.target; }
Motor PrismaticJoint::motor() const { return record({*this, "PrismaticJoint::motor"}).linear.motor; }

void PrismaticJoint::set_limits(Range limits) const {
    change_joint({*this, "PrismaticJoint::set_limits"}, [&](JointSettings& joint) { joint.linear.limits = limits; });
}

void PrismaticJoint::set_spring(Spring spring) const {
    change_joint({*this, "PrismaticJoint::set_spring"}, [&](JointSettings& joint) { joint.linear.spring = spring; });
}

void PrismaticJoint::set_target(float target) const {
    change_joint({*this, "PrismaticJoint::set_target"}, [&](JointSettings& joint) { joint.linear.target = target; });
}

void PrismaticJoint::set_motor(Motor motor) const {
    change_joint({*this, "PrismaticJoint::set_motor"}, [&](JointSettings& joint) { joint.linear.motor = motor; });
}

// ---- Wheel ----

float WheelJoint::translation() const { return translation_of({*this, "WheelJoint::translation"}); }
float WheelJoint::angle() const { return angle_between_ends({*this, "WheelJoint::angle"}); }
float WheelJoint::speed() const { return spin_of({*this, "WheelJoint::speed"}); }
float WheelJoint::motor_torque() const { return load_of({*this, "WheelJoint::motor_torque"}).motor_torque; }
Vec2 WheelJoint::axis() const { return axis_of({*this, "WheelJoint::axis"}); }
void WheelJoint::set_axis(Vec2 axis) const { change_axis({*this, "WheelJoint::set_axis"}, axis); }
Vec2 WheelJoint::local_axis() const { return record({*this, "WheelJoint::local_axis"}).axis; }
void WheelJoint::set_local_axis(Vec2 axis) const { change_local_axis({*this, "WheelJoint::set_local_axis"}, axis); }

Range WheelJoint::limits() const { return record({*this, "WheelJoint::limits"}).linear.limits; }
Spring WheelJoint::spring() const { return record({*this, "WheelJoint::spring"}).linear.spring; }
float WheelJoint::target() const { return record({*this, "WheelJoint::target"}).linear.target; }
Motor WheelJoint::motor() const { return record({*this, "WheelJoint::motor"}).angular.motor; }

void WheelJoint::set_limits(Range limits) const {
    change_joint({*this, "WheelJoint::set_limits"}, [&](JointSettings& joint) { joint.linear.limits = limits; });
}

void WheelJoint::set_spring(Spring spring) const {
    change_joint({*this, "WheelJoint::set_spring"}, [&](JointSettings& joint) { joint.linear.spring = spring; });
}

void WheelJoint::set_target(float target) const {
    change_joint({*this, "WheelJoint::set_target"}, [&](JointSettings& joint) { joint.linear.target = target; });
}

void WheelJoint::set_motor(Motor motor) const {
    change_joint({*this, "WheelJoint::set_motor"}, [&](JointSettings& joint) { joint.angular.motor = motor; });
}

// ---- Weld ----

float WeldJoint::angle() const { return angle_between_ends({*this, "WeldJoint::angle"}); }

Spring WeldJoint::spring() const { return record({*this, "WeldJoint::spring"}).angular.spring; }

void WeldJoint::set_spring(Spring spring) const {
    change_joint({*this, "WeldJoint::set_spring"}, [&](JointSettings& joint) { joint.angular.spring = spring; });
}

// ---- Mouse ----

Vec2 MouseJoint::target() const { return record({*this, "MouseJoint::target"}).anchor[0]; }
Spring MouseJoint::spring() const { return record({*this, "MouseJoint::spring"}).linear.spring; }
float MouseJoint::max_force() const { return record({*this, "MouseJoint::max_force"}).linear.motor.max_force; }

void MouseJoint::set_target(Vec2 target) const {
    change_joint({*this, "MouseJoint::set_target"}, [&](JointSettings& joint) { joint.anchor[0] = target; });
}

void MouseJoint::set_spring(Spring spring) const {
    change_joint({*this, "MouseJoint::set_spring"}, [&](JointSettings& joint) { joint.linear.spring = spring; });
}

void MouseJoint::set_max_force(float force) const {
    change_joint({*this, "MouseJoint::set_max_force"},
                 [&](JointSettings& joint) { joint.linear.motor.max_force = force; });
}

// ---- Motor ----

Pose MotorJoint::current_pose() const {
    const JointCall call{*this, "MotorJoint::current_pose"};
    return {unrotate(call.state.frame(call.record().body[0]).rotation, span_of(call)), angle_between_ends(call)};
}

Pose MotorJoint::target() const {
    const detail::JointRecord& joint = record({*this, "MotorJoint::target"});
    return {joint.offset, joint.angular.target};
}

void MotorJoint::set_target(Pose target) const {
    change_joint({*this, "MotorJoint::set_target"}, [&](JointSettings& joint) {
        joint.offset = target.position;
        joint.angular.target = target.angle;
    });
}

float MotorJoint::max_force() const { return record({*this, "MotorJoint::max_force"}).linear.motor.max_force; }
float MotorJoint::max_torque() const { return record({*this, "MotorJoint::max_torque"}).angular.motor.max_force; }
Vec2 MotorJoint::velocity() const { return record({*this, "MotorJoint::velocity"}).velocity; }
float MotorJoint::angular_velocity() const {
    return record({*this, "MotorJoint::angular_velocity"}).angular.motor.speed;
}
Spring MotorJoint::linear_spring() const { return record({*this, "MotorJoint::linear_spring"}).linear.spring; }
Spring MotorJoint::angular_spring() const { return record({*this, "MotorJoint::angular_spring"}).angular.spring; }

void MotorJoint::set_max_force(float force) const {
    change_joint({*this, "MotorJoint::set_max_force"},
                 [&](JointSettings& joint) { joint.linear.motor.max_force = force; });
}

void MotorJoint::set_max_torque(float torque) const {
    change_joint({*this, "MotorJoint::set_max_torque"},
                 [&](JointSettings& joint) { joint.angular.motor.max_force = torque; });
}

void MotorJoint::set_velocity(Vec2 velocity) const {
    change_joint({*this, "MotorJoint::set_velocity"}, [&](JointSettings& joint) { joint.velocity = velocity; });
}

void MotorJoint::set_angular_velocity(float velocity) const {
    change_joint({*this, "MotorJoint::set_angular_velocity"},
                 [&](JointSettings& joint) { joint.angular.motor.speed = velocity; });
}

void MotorJoint::set_linear_spring(Spring spring) const {
    change_joint({*this, "MotorJoint::set_linear_spring"}, [&](JointSettings& joint) { joint.linear.spring = spring; });
}

void MotorJoint::set_angular_spring(Spring spring) const {
    change_joint({*this, "MotorJoint::set_angular_spring"},
                 [&](JointSettings& joint) { joint.angular.spring = spring; });
}

// ---- Gear ----

std::optional<Vec2> GearJoint::rack_axis() const {
    const Vec2 axis = axis_of({*this, "GearJoint::rack_axis"});
    return axis == Vec2{} ? std::nullopt : std::optional{axis};
}

void GearJoint::set_rack_axis(std::optional<Vec2> axis) const {
    change_axis({*this, "GearJoint::set_rack_axis"}, axis);
}

std::optional<Vec2> GearJoint::local_rack_axis() const {
    const Vec2 axis = record({*this, "GearJoint::local_rack_axis"}).axis;
    return axis == Vec2{} ? std::nullopt : std::optional{axis};
}

void GearJoint::set_local_rack_axis(std::optional<Vec2> axis) const {
    change_local_axis({*this, "GearJoint::set_local_rack_axis"}, axis);
}

float GearJoint::ratio() const { return record({*this, "GearJoint::ratio"}).ratio; }

void GearJoint::set_ratio(float ratio) const {
    change_joint({*this, "GearJoint::set_ratio"}, [&](JointSettings& joint) { joint.ratio = ratio; });
}

// ---- Pulley ----

float PulleyJoint::length_a() const { return rope_length({*this, "PulleyJoint::length_a"}, 0); }
float PulleyJoint::length_b() const { return rope_length({*this, "PulleyJoint::length_b"}, 1); }
Vec2 PulleyJoint::pulley_a() const { return record({*this, "PulleyJoint::pulley_a"}).pulley[0]; }
Vec2 PulleyJoint::pulley_b() const { return record({*this, "PulleyJoint::pulley_b"}).pulley[1]; }

void PulleyJoint::set_pulleys(Vec2 pulley_a, Vec2 pulley_b) const {
    change_joint({*this, "PulleyJoint::set_pulleys"},
                 [&](JointSettings& joint) { joint.pulley = {pulley_a, pulley_b}; });
}

float PulleyJoint::ratio() const { return record({*this, "PulleyJoint::ratio"}).ratio; }
float PulleyJoint::length() const { return record({*this, "PulleyJoint::length"}).linear.target; }

void PulleyJoint::set_ratio(float ratio) const {
    change_joint({*this, "PulleyJoint::set_ratio"}, [&](JointSettings& joint) { joint.ratio = ratio; });
}

void PulleyJoint::set_length(float length) const {
    change_joint({*this, "PulleyJoint::set_length"}, [&](JointSettings& joint) { joint.linear.target = length; });
}

}  // namespace rigid::inline v1
