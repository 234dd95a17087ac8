// The calls of each kind of joint.
#include <rigid/engine/api/joint_making.hpp>
#include <rigid/joints.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

using detail::JointCall;
using detail::JointEdit;
using detail::load_of;

namespace {

template <class Handle>
detail::SettingsOf<Handle> settings_in(const Handle& joint, std::string_view call_name) {
    return std::get<detail::SettingsOf<Handle>>(JointCall{joint, call_name}.record().settings);
}

template <class Settings, class Member, class Value>
void change_setting(const JointEdit& call, Member Settings::* member, const Value& value) {
    Settings settings = std::get<Settings>(call.record().settings);
    settings.*member = value;
    change_settings(call, settings);
}

Vec2 span_of(const JointCall& call) { return world_span(call.state, call.record()); }
Rot turn_of_a(const JointCall& call) { return call.state.frame(call.record().body[0]).rotation; }

template <class Settings>
Vec2 axis_of(const JointCall& call) {
    return rotate(turn_of_a(call), std::get<Settings>(call.record().settings).axis);
}

template <class Settings>
float translation_of(const JointCall& call) {
    return dot(axis_of<Settings>(call), span_of(call));
}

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

template <class Settings, class Axis>
void change_axis(const JointEdit& call, Axis Settings::* member, Vec2 axis) {
    const std::optional<Vec2> old = std::get<Settings>(call.record().settings).*member;
    if (old && axis == rotate(turn_of_a(call), *old)) return;
    change_setting(call, member, local_axis(call, call.state, call.record().body[0], axis));
}

template <class Settings, class Axis>
void change_local_axis(const JointEdit& call, Axis Settings::* member, Vec2 axis) {
    check_axis(call, axis);
    change_setting(call, member, detail::as_unit(axis));
}

}  // namespace

// ---- Distance ----

DistanceJoint World::add_distance_joint(const DistanceDef& def, const JointDef& common) {
    detail::JointDraft draft{*this, "World::add_distance_joint", def};
    return draft.add(detail::DistanceSettings{def.length, def.limits, def.spring, def.motor, def.break_tension,
                                              def.break_compression},
                     common);
}

float DistanceJoint::current_length() const { return rigid::length(span_of({*this, "DistanceJoint::current_length"})); }
float DistanceJoint::motor_force() const { return load_of({*this, "DistanceJoint::motor_force"}).motor_force; }
float DistanceJoint::tension() const { return 0 - load_of({*this, "DistanceJoint::tension"}).along; }

float DistanceJoint::speed() const {
    const JointCall call{*this, "DistanceJoint::speed"};
    return speed_along(call, normalized(span_of(call)));
}

float DistanceJoint::length() const { return settings_in(*this, "DistanceJoint::length").length.value_or(0); }
Range DistanceJoint::limits() const { return settings_in(*this, "DistanceJoint::limits").limits; }
Spring DistanceJoint::spring() const { return settings_in(*this, "DistanceJoint::spring").spring; }
Motor DistanceJoint::motor() const { return settings_in(*this, "DistanceJoint::motor").motor; }
float DistanceJoint::break_tension() const { return settings_in(*this, "DistanceJoint::break_tension").break_tension; }
float DistanceJoint::break_compression() const {
    return settings_in(*this, "DistanceJoint::break_compression").break_compression;
}
void DistanceJoint::set_length(float length) const {
    change_setting({*this, "DistanceJoint::set_length"}, &detail::DistanceSettings::length, length);
}
void DistanceJoint::set_limits(Range limits) const {
    change_setting({*this, "DistanceJoint::set_limits"}, &detail::DistanceSettings::limits, limits);
}
void DistanceJoint::set_spring(Spring spring) const {
    change_setting({*this, "DistanceJoint::set_spring"}, &detail::DistanceSettings::spring, spring);
}
void DistanceJoint::set_motor(Motor motor) const {
    change_setting({*this, "DistanceJoint::set_motor"}, &detail::DistanceSettings::motor, motor);
}
void DistanceJoint::set_break_tension(float force) const {
    change_setting({*this, "DistanceJoint::set_break_tension"}, &detail::DistanceSettings::break_tension, force);
}
void DistanceJoint::set_break_compression(float force) const {
    change_setting({*this, "DistanceJoint::set_break_compression"}, &detail::DistanceSettings::break_compression,
                   force);
}

// ---- Revolute ----

RevoluteJoint World::add_revolute_joint(const RevoluteDef& def, const JointDef& common) {
    detail::JointDraft draft{*this, "World::add_revolute_joint", def};
    return draft.add(detail::RevoluteSettings{def.limits, def.spring, def.target, def.motor}, common);
}

float RevoluteJoint::angle() const { return angle_between_ends({*this, "RevoluteJoint::angle"}); }
float RevoluteJoint::speed() const { return spin_of({*this, "RevoluteJoint::speed"}); }
float RevoluteJoint::motor_torque() const { return load_of({*this, "RevoluteJoint::motor_torque"}).motor_torque; }

Range RevoluteJoint::limits() const { return settings_in(*this, "RevoluteJoint::limits").limits; }
Spring RevoluteJoint::spring() const { return settings_in(*this, "RevoluteJoint::spring").spring; }
float RevoluteJoint::target() const { return settings_in(*this, "RevoluteJoint::target").target; }
Motor RevoluteJoint::motor() const { return settings_in(*this, "RevoluteJoint::motor").motor; }
void RevoluteJoint::set_limits(Range limits) const {
    change_setting({*this, "RevoluteJoint::set_limits"}, &detail::RevoluteSettings::limits, limits);
}
void RevoluteJoint::set_spring(Spring spring) const {
    change_setting({*this, "RevoluteJoint::set_spring"}, &detail::RevoluteSettings::spring, spring);
}
void RevoluteJoint::set_target(float target) const {
    change_setting({*this, "RevoluteJoint::set_target"}, &detail::RevoluteSettings::target, target);
}
void RevoluteJoint::set_motor(Motor motor) const {
    change_setting({*this, "RevoluteJoint::set_motor"}, &detail::RevoluteSettings::motor, motor);
}

// ---- Prismatic ----

PrismaticJoint World::add_prismatic_joint(const PrismaticDef& def, const JointDef& common) {
    detail::JointDraft draft{*this, "World::add_prismatic_joint", def};
    return draft.add(
        detail::PrismaticSettings{draft.axis_of_a(def.axis), def.limits, def.spring, def.target, def.motor}, common);
}

float PrismaticJoint::translation() const {
    return translation_of<detail::PrismaticSettings>({*this, "PrismaticJoint::translation"});
}
float PrismaticJoint::motor_force() const { return load_of({*this, "PrismaticJoint::motor_force"}).motor_force; }

float PrismaticJoint::speed() const {
    const JointCall call{*this, "PrismaticJoint::speed"};
    return speed_along(call, axis_of<detail::PrismaticSettings>(call));
}

Vec2 PrismaticJoint::axis() const { return axis_of<detail::PrismaticSettings>({*this, "PrismaticJoint::axis"}); }
Vec2 PrismaticJoint::local_axis() const { return settings_in(*this, "PrismaticJoint::local_axis").axis; }
void PrismaticJoint::set_axis(Vec2 axis) const {
    change_axis({*this, "PrismaticJoint::set_axis"}, &detail::PrismaticSettings::axis, axis);
}
void PrismaticJoint::set_local_axis(Vec2 axis) const {
    change_local_axis({*this, "PrismaticJoint::set_local_axis"}, &detail::PrismaticSettings::axis, axis);
}

Range PrismaticJoint::limits() const { return settings_in(*this, "PrismaticJoint::limits").limits; }
Spring PrismaticJoint::spring() const { return settings_in(*this, "PrismaticJoint::spring").spring; }
float PrismaticJoint::target() const { return settings_in(*this, "PrismaticJoint::target").target; }
Motor PrismaticJoint::motor() const { return settings_in(*this, "PrismaticJoint::motor").motor; }
void PrismaticJoint::set_limits(Range limits) const {
    change_setting({*this, "PrismaticJoint::set_limits"}, &detail::PrismaticSettings::limits, limits);
}
void PrismaticJoint::set_spring(Spring spring) const {
    change_setting({*this, "PrismaticJoint::set_spring"}, &detail::PrismaticSettings::spring, spring);
}
void PrismaticJoint::set_target(float target) const {
    change_setting({*this, "PrismaticJoint::set_target"}, &detail::PrismaticSettings::target, target);
}
void PrismaticJoint::set_motor(Motor motor) const {
    change_setting({*this, "PrismaticJoint::set_motor"}, &detail::PrismaticSettings::motor, motor);
}

// ---- Wheel ----

WheelJoint World::add_wheel_joint(const WheelDef& def, const JointDef& common) {
    detail::JointDraft draft{*this, "World::add_wheel_joint", def};
    return draft.add(detail::WheelSettings{draft.axis_of_a(def.axis), def.limits, def.spring, def.target, def.motor},
                     common);
}

float WheelJoint::translation() const {
    return translation_of<detail::WheelSettings>({*this, "WheelJoint::translation"});
}
float WheelJoint::angle() const { return angle_between_ends({*this, "WheelJoint::angle"}); }
float WheelJoint::speed() const { return spin_of({*this, "WheelJoint::speed"}); }
float WheelJoint::motor_torque() const { return load_of({*this, "WheelJoint::motor_torque"}).motor_torque; }

Vec2 WheelJoint::axis() const { return axis_of<detail::WheelSettings>({*this, "WheelJoint::axis"}); }
Vec2 WheelJoint::local_axis() const { return settings_in(*this, "WheelJoint::local_axis").axis; }
void WheelJoint::set_axis(Vec2 axis) const {
    change_axis({*this, "WheelJoint::set_axis"}, &detail::WheelSettings::axis, axis);
}
void WheelJoint::set_local_axis(Vec2 axis) const {
    change_local_axis({*this, "WheelJoint::set_local_axis"}, &detail::WheelSettings::axis, axis);
}

Range WheelJoint::limits() const { return settings_in(*this, "WheelJoint::limits").limits; }
Spring WheelJoint::spring() const { return settings_in(*this, "WheelJoint::spring").spring; }
float WheelJoint::target() const { return settings_in(*this, "WheelJoint::target").target; }
Motor WheelJoint::motor() const { return settings_in(*this, "WheelJoint::motor").motor; }
void WheelJoint::set_limits(Range limits) const {
    change_setting({*this, "WheelJoint::set_limits"}, &detail::WheelSettings::limits, limits);
}
void WheelJoint::set_spring(Spring spring) const {
    change_setting({*this, "WheelJoint::set_spring"}, &detail::WheelSettings::spring, spring);
}
void WheelJoint::set_target(float target) const {
    change_setting({*this, "WheelJoint::set_target"}, &detail::WheelSettings::target, target);
}
void WheelJoint::set_motor(Motor motor) const {
    change_setting({*this, "WheelJoint::set_motor"}, &detail::WheelSettings::motor, motor);
}

// ---- Weld ----

WeldJoint World::add_weld_joint(const WeldDef& def, const JointDef& common) {
    detail::JointDraft draft{*this, "World::add_weld_joint", def};
    return draft.add(detail::WeldSettings{def.spring}, common);
}

float WeldJoint::angle() const { return angle_between_ends({*this, "WeldJoint::angle"}); }
Spring WeldJoint::spring() const { return settings_in(*this, "WeldJoint::spring").spring; }
void WeldJoint::set_spring(Spring spring) const {
    change_setting({*this, "WeldJoint::set_spring"}, &detail::WeldSettings::spring, spring);
}

// ---- Mouse ----

MouseJoint World::add_mouse_joint(const MouseDef& def, const JointDef& common) {
    detail::JointDraft draft{*this, "World::add_mouse_joint", def};
    return draft.add(detail::MouseSettings{def.spring, def.max_force}, common);
}

Vec2 MouseJoint::target() const { return JointCall{*this, "MouseJoint::target"}.record().anchor[0]; }
void MouseJoint::set_target(Vec2 target) const {
    change_local_anchor(JointEdit{*this, "MouseJoint::set_target"}, 0, target);
}

Spring MouseJoint::spring() const { return settings_in(*this, "MouseJoint::spring").spring; }
float MouseJoint::max_force() const { return settings_in(*this, "MouseJoint::max_force").max_force.value_or(0); }
void MouseJoint::set_spring(Spring spring) const {
    change_setting({*this, "MouseJoint::set_spring"}, &detail::MouseSettings::spring, spring);
}
void MouseJoint::set_max_force(float force) const {
    change_setting({*this, "MouseJoint::set_max_force"}, &detail::MouseSettings::max_force, force);
}

// ---- Motor ----

MotorJoint World::add_motor_joint(const MotorDef& def, const JointDef& common) {
    detail::JointDraft draft{*this, "World::add_motor_joint", def};
    return draft.add(detail::MotorSettings{def.max_force, def.max_torque, def.velocity, def.angular_velocity,
                                           def.target, def.linear_spring, def.angular_spring},
                     common);
}

Pose MotorJoint::current_pose() const {
    const JointCall call{*this, "MotorJoint::current_pose"};
    return {unrotate(turn_of_a(call), span_of(call)), angle_between_ends(call)};
}

float MotorJoint::max_force() const { return settings_in(*this, "MotorJoint::max_force").max_force; }
float MotorJoint::max_torque() const { return settings_in(*this, "MotorJoint::max_torque").max_torque; }
Vec2 MotorJoint::velocity() const { return settings_in(*this, "MotorJoint::velocity").velocity; }
float MotorJoint::angular_velocity() const {
    return settings_in(*this, "MotorJoint::angular_velocity").angular_velocity;
}
Pose MotorJoint::target() const { return settings_in(*this, "MotorJoint::target").target; }
Spring MotorJoint::linear_spring() const { return settings_in(*this, "MotorJoint::linear_spring").linear_spring; }
Spring MotorJoint::angular_spring() const { return settings_in(*this, "MotorJoint::angular_spring").angular_spring; }
void MotorJoint::set_max_force(float force) const {
    change_setting({*this, "MotorJoint::set_max_force"}, &detail::MotorSettings::max_force, force);
}
void MotorJoint::set_max_torque(float torque) const {
    change_setting({*this, "MotorJoint::set_max_torque"}, &detail::MotorSettings::max_torque, torque);
}
void MotorJoint::set_velocity(Vec2 velocity) const {
    change_setting({*this, "MotorJoint::set_velocity"}, &detail::MotorSettings::velocity, velocity);
}
void MotorJoint::set_angular_velocity(float velocity) const {
    change_setting({*this, "MotorJoint::set_angular_velocity"}, &detail::MotorSettings::angular_velocity, velocity);
}
void MotorJoint::set_target(Pose target) const {
    change_setting({*this, "MotorJoint::set_target"}, &detail::MotorSettings::target, target);
}
void MotorJoint::set_linear_spring(Spring spring) const {
    change_setting({*this, "MotorJoint::set_linear_spring"}, &detail::MotorSettings::linear_spring, spring);
}
void MotorJoint::set_angular_spring(Spring spring) const {
    change_setting({*this, "MotorJoint::set_angular_spring"}, &detail::MotorSettings::angular_spring, spring);
}

// ---- Gear ----

GearJoint World::add_gear_joint(const GearDef& def, const JointDef& common) {
    detail::JointDraft draft{*this, "World::add_gear_joint", def};
    return draft.add(
        detail::GearSettings{def.rack_axis ? std::optional{draft.axis_of_a(*def.rack_axis)} : std::nullopt, def.ratio},
        common);
}

std::optional<Vec2> GearJoint::rack_axis() const {
    const std::optional<Vec2> axis = settings_in(*this, "GearJoint::rack_axis").rack_axis;
    return axis ? rotate(turn_of_a({*this, "GearJoint::rack_axis"}), *axis) : axis;
}

std::optional<Vec2> GearJoint::local_rack_axis() const {
    return settings_in(*this, "GearJoint::local_rack_axis").rack_axis;
}

void GearJoint::set_rack_axis(std::optional<Vec2> axis) const {
    const JointEdit call{*this, "GearJoint::set_rack_axis"};
    constexpr auto member = &detail::GearSettings::rack_axis;
    axis ? change_axis(call, member, *axis) : change_setting(call, member, axis);
}

void GearJoint::set_local_rack_axis(std::optional<Vec2> axis) const {
    const JointEdit call{*this, "GearJoint::set_local_rack_axis"};
    constexpr auto member = &detail::GearSettings::rack_axis;
    axis ? change_local_axis(call, member, *axis) : change_setting(call, member, axis);
}

float GearJoint::ratio() const { return settings_in(*this, "GearJoint::ratio").ratio; }
void GearJoint::set_ratio(float ratio) const {
    change_setting({*this, "GearJoint::set_ratio"}, &detail::GearSettings::ratio, ratio);
}

// ---- Pulley ----

PulleyJoint World::add_pulley_joint(const PulleyDef& def, const JointDef& common) {
    detail::JointDraft draft{*this, "World::add_pulley_joint", def};
    return draft.add(detail::PulleySettings{def.pulley_a, def.pulley_b, def.ratio, def.length}, common);
}

float PulleyJoint::length_a() const {
    const Vec2 pulley = settings_in(*this, "PulleyJoint::length_a").pulley_a;
    return distance(pulley, anchor_a());
}

float PulleyJoint::length_b() const {
    const Vec2 pulley = settings_in(*this, "PulleyJoint::length_b").pulley_b;
    return distance(pulley, anchor_b());
}

Vec2 PulleyJoint::pulley_a() const { return settings_in(*this, "PulleyJoint::pulley_a").pulley_a; }
Vec2 PulleyJoint::pulley_b() const { return settings_in(*this, "PulleyJoint::pulley_b").pulley_b; }

void PulleyJoint::set_pulleys(Vec2 pulley_a, Vec2 pulley_b) const {
    const JointEdit call{*this, "PulleyJoint::set_pulleys"};
    auto settings = std::get<detail::PulleySettings>(call.record().settings);
    settings.pulley_a = pulley_a;
    settings.pulley_b = pulley_b;
    change_settings(call, settings);
}

float PulleyJoint::ratio() const { return settings_in(*this, "PulleyJoint::ratio").ratio; }
float PulleyJoint::length() const { return settings_in(*this, "PulleyJoint::length").length.value_or(0); }
void PulleyJoint::set_ratio(float ratio) const {
    change_setting({*this, "PulleyJoint::set_ratio"}, &detail::PulleySettings::ratio, ratio);
}
void PulleyJoint::set_length(float length) const {
    change_setting({*this, "PulleyJoint::set_length"}, &detail::PulleySettings::length, length);
}

}  // namespace rigid::inline v1
