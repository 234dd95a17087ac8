// The keys of a scene file, each named once for both reading and writing. `fields(value, visit)` calls
// visit(key, member) for each. A key must never change its meaning.
#pragma once

#include <array>
#include <string_view>

#include "io/scene_content.hpp"

namespace rigid::inline v1::io::detail {

template <std::size_t Count>
using Words = std::array<std::string_view, Count>;

constexpr Words<3> words_for(BodyType /*type*/) { return {"static", "kinematic", "dynamic"}; }
constexpr Words<5> words_for(Combine /*rule*/) { return {"geometric_mean", "average", "min", "max", "multiply"}; }
constexpr Words<2> words_for(YAxis /*axis*/) { return {"down", "up"}; }
constexpr Words<9> words_for(JointKind /*kind*/) {
    return {"distance", "revolute", "prismatic", "wheel", "weld", "mouse", "motor", "gear", "pulley"};
}
/// As ShapeKind, and then a shorthand.
inline constexpr Words<8> shape_keys{"circle", "capsule", "segment", "hull", "polygon", "chain", "loop", "box"};
inline constexpr Words<3> effect_keys{"wind", "radial_gravity", "water"};  ///< As AreaEffect.
/// For arcade's four, and then for as many kinds as there are characters. A backslash would need two.
inline constexpr std::string_view tile_symbols = "#-LRabcdefghijklmnopqrstuvwxyzABCDEFGHIJKMNOPQSTUVWXYZ0123456789";

template <class Visit>
void fields(const SavedWorld& /*world*/, Visit visit) {
    visit("gravity", &WorldDef::gravity);
    visit("units_per_meter", &WorldDef::units_per_meter);
    visit("hz", &WorldDef::hz);
    visit("max_steps", &WorldDef::max_steps);
    visit("threads", &WorldDef::threads);
    visit("allow_sleep", &WorldDef::allow_sleep);
    visit("continuous", &WorldDef::continuous);
    visit("paused", &SavedWorld::paused);
}

template <class Visit>
void fields(const Tuning& /*tuning*/, Visit visit) {
    visit("substeps", &Tuning::substeps);
    visit("velocity_iterations", &Tuning::velocity_iterations);
    visit("position_iterations", &Tuning::position_iterations);
    visit("warm_starting", &Tuning::warm_starting);
    visit("baumgarte", &Tuning::baumgarte);
    visit("max_correction", &Tuning::max_correction);
    visit("slop", &Tuning::slop);
    visit("contact_margin", &Tuning::contact_margin);
    visit("restitution_threshold", &Tuning::restitution_threshold);
    visit("hit_threshold", &Tuning::hit_threshold);
    visit("max_speed", &Tuning::max_speed);
    visit("sleep_linear", &Tuning::sleep_linear);
    visit("sleep_angular", &Tuning::sleep_angular);
    visit("time_to_sleep", &Tuning::time_to_sleep);
    visit("linear_damping", &Tuning::linear_damping);
    visit("angular_damping", &Tuning::angular_damping);
    visit("friction_combine", &Tuning::friction_combine);
    visit("restitution_combine", &Tuning::restitution_combine);
}

// ---- Bodies ----

template <class Visit>
void fields(const SleepThresholds& /*thresholds*/, Visit visit) {
    visit("linear", &SleepThresholds::linear);
    visit("angular", &SleepThresholds::angular);
    visit("time", &SleepThresholds::time);
}

template <class Visit>
void fields(const AxisLocks& /*locks*/, Visit visit) {
    visit("x", &AxisLocks::x);
    visit("y", &AxisLocks::y);
}

template <class Visit>
void fields(const MassData& /*mass*/, Visit visit) {
    visit("mass", &MassData::mass);
    visit("center", &MassData::center);
    visit("inertia", &MassData::inertia);
}

template <class Visit>
void fields(const BodyDef& /*body*/, Visit visit) {
    visit("name", &BodyDef::name);
    visit("type", &BodyDef::type);
    visit("position", &BodyDef::position);
    visit("angle", &BodyDef::angle);
    visit("velocity", &BodyDef::velocity);
    visit("angular_velocity", &BodyDef::angular_velocity);
    visit("linear_damping", &BodyDef::linear_damping);
    visit("angular_damping", &BodyDef::angular_damping);
    visit("gravity_scale", &BodyDef::gravity_scale);
    visit("fixed_rotation", &BodyDef::fixed_rotation);
    visit("locks", &BodyDef::locks);
    visit("bullet", &BodyDef::bullet);
    visit("allow_sleep", &BodyDef::allow_sleep);
    visit("sleep_thresholds", &BodyDef::sleep_thresholds);
    visit("awake", &BodyDef::awake);
    visit("enabled", &BodyDef::enabled);
    visit("user_data", &BodyDef::user_data);
}

// ---- Colliders and tiles ----

struct InHex {};

template <class Visit>
void fields(const Filter& /*filter*/, Visit visit) {
    visit("category", &Filter::category, InHex{});
    visit("mask", &Filter::mask, InHex{});
    visit("group", &Filter::group);
}

template <class Visit>
void fields(const ColliderDef& /*collider*/, Visit visit) {
    visit("density", &ColliderDef::density);
    visit("friction", &ColliderDef::friction);
    visit("restitution", &ColliderDef::restitution);
    visit("rolling_resistance", &ColliderDef::rolling_resistance);
    visit("surface_speed", &ColliderDef::surface_speed);
    visit("filter", &ColliderDef::filter);
    visit("sensor", &ColliderDef::sensor);
    visit("one_way", &ColliderDef::one_way);
    visit("events", &ColliderDef::events);
    visit("user_data", &ColliderDef::user_data);
}

template <class Visit>
void fields(const TileKind& /*kind*/, Visit visit) {
    visit("left", &TileKind::left);
    visit("right", &TileKind::right);
    visit("ceiling", &TileKind::ceiling);
    visit("one_way", &TileKind::one_way);
    visit("friction", &TileKind::friction);
    visit("restitution", &TileKind::restitution);
    visit("rolling_resistance", &TileKind::rolling_resistance);
    visit("surface_speed", &TileKind::surface_speed);
    visit("filter", &TileKind::filter);
    visit("sensor", &TileKind::sensor);
    visit("events", &TileKind::events);
    visit("user_data", &TileKind::user_data);
}

template <class Visit>
void fields(const Wind& /*wind*/, Visit visit) {
    visit("velocity", &Wind::velocity);
    visit("drag", &Wind::drag);
}

template <class Visit>
void fields(const RadialGravity& /*well*/, Visit visit) {
    visit("acceleration", &RadialGravity::acceleration);
    visit("surface_radius", &RadialGravity::surface_radius);
    visit("center", &RadialGravity::center);
}

template <class Visit>
void fields(const Water& /*water*/, Visit visit) {
    visit("density", &Water::density);
    visit("linear_drag", &Water::linear_drag);
    visit("angular_drag", &Water::angular_drag);
    visit("flow", &Water::flow);
}

// ---- Joints ----

template <class Visit>
void fields(const JointDef& /*joint*/, Visit visit) {
    visit("name", &JointDef::name);
    visit("collide_connected", &JointDef::collide_connected);
    visit("break_force", &JointDef::break_force);
    visit("break_torque", &JointDef::break_torque);
    visit("enabled", &JointDef::enabled);
    visit("user_data", &JointDef::user_data);
}

template <class Visit>
void fields(const Range& /*limits*/, Visit visit) {
    visit("lower", &Range::lower);
    visit("upper", &Range::upper);
}

template <class Visit>
void fields(const Spring& /*spring*/, Visit visit) {
    visit("hz", &Spring::hz);
    visit("damping_ratio", &Spring::damping_ratio);
}

template <class Visit>
void fields(const Motor& /*motor*/, Visit visit) {
    visit("speed", &Motor::speed);
    visit("max_force", &Motor::max_force);
}

template <class Visit>
void fields(const Pose& /*pose*/, Visit visit) {
    visit("position", &Pose::position);
    visit("angle", &Pose::angle);
}

template <class Visit>
void fields(const DistanceDef& /*joint*/, Visit visit) {
    visit("length", &DistanceDef::length);
    visit("limits", &DistanceDef::limits);
    visit("spring", &DistanceDef::spring);
    visit("motor", &DistanceDef::motor);
}

template <class Def>
concept DrivenDef = std::same_as<Def, RevoluteDef> || std::same_as<Def, PrismaticDef> || std::same_as<Def, WheelDef>;

template <DrivenDef Def, class Visit>
void fields(const Def& /*joint*/, Visit visit) {
    visit("limits", &Def::limits);
    visit("spring", &Def::spring);
    visit("target", &Def::target);
    visit("motor", &Def::motor);
}

template <class Visit>
void fields(const WeldDef& /*joint*/, Visit visit) {
    visit("spring", &WeldDef::spring);
}

/// Its target has no fixed default, so it is read and written apart.
template <class Visit>
void fields(const MouseDef& /*joint*/, Visit visit) {
    visit("spring", &MouseDef::spring);
    visit("max_force", &MouseDef::max_force);
}

template <class Visit>
void fields(const MotorDef& /*joint*/, Visit visit) {
    visit("max_force", &MotorDef::max_force);
    visit("max_torque", &MotorDef::max_torque);
    visit("velocity", &MotorDef::velocity);
    visit("angular_velocity", &MotorDef::angular_velocity);
    visit("target", &MotorDef::target);
    visit("linear_spring", &MotorDef::linear_spring);
    visit("angular_spring", &MotorDef::angular_spring);
}

template <class Visit>
void fields(const GearDef& /*joint*/, Visit visit) {
    visit("ratio", &GearDef::ratio);
}

template <class Visit>
void fields(const PulleyDef& /*joint*/, Visit visit) {
    visit("pulley_a", &PulleyDef::pulley_a);
    visit("pulley_b", &PulleyDef::pulley_b);
    visit("ratio", &PulleyDef::ratio);
    visit("length", &PulleyDef::length);
}

struct IgnoreField {
    template <class... Anything>
    void operator()(const Anything&... /*field*/) const {}
};

template <class T>
concept Record = requires(const T& value) { fields(value, IgnoreField{}); };

template <class T>
concept Choice = requires(T value) { words_for(value); };

}  // namespace rigid::inline v1::io::detail
