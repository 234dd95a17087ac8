// The keys of a scene file, each named once for both reading and writing. `fields(value, visit)` calls
// visit(key, member) for each, with the range that a number must be in. A key must never change its meaning.
#pragma once

#include <array>
#include <string_view>

#include "io/ranges.hpp"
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
    visit("gravity", &WorldDef::gravity, any_number);
    visit("units_per_meter", &WorldDef::units_per_meter, Interval{1e-4f, 1e5f});
    visit("hz", &WorldDef::hz, Interval{0.01f, 1e6f});
    visit("max_steps", &WorldDef::max_steps, Interval{1, 10'000});
    visit("threads", &WorldDef::threads, Interval{1, 256});
    visit("allow_sleep", &WorldDef::allow_sleep);
    visit("continuous", &WorldDef::continuous);
    visit("paused", &SavedWorld::paused);
}

template <class Visit>
void fields(const Tuning& /*tuning*/, Visit visit) {
    visit("substeps", &Tuning::substeps, Interval{1, 256});
    visit("velocity_iterations", &Tuning::velocity_iterations, Interval{1, 256});
    visit("position_iterations", &Tuning::position_iterations, Interval{0, 256});
    visit("warm_starting", &Tuning::warm_starting);
    visit("baumgarte", &Tuning::baumgarte, Interval{0, 1});
    visit("max_correction", &Tuning::max_correction, any_positive);
    visit("slop", &Tuning::slop, any_size);
    visit("contact_margin", &Tuning::contact_margin, Interval{any_positive.lowest, any_size.highest});
    visit("restitution_threshold", &Tuning::restitution_threshold, any_bound);
    visit("hit_threshold", &Tuning::hit_threshold, any_bound);
    visit("max_speed", &Tuning::max_speed, any_positive);
    visit("sleep_linear", &Tuning::sleep_linear, any_amount);
    visit("sleep_angular", &Tuning::sleep_angular, any_amount);
    visit("time_to_sleep", &Tuning::time_to_sleep, any_bound);
    visit("linear_damping", &Tuning::linear_damping, any_amount);
    visit("angular_damping", &Tuning::angular_damping, any_amount);
    visit("friction_combine", &Tuning::friction_combine);
    visit("restitution_combine", &Tuning::restitution_combine);
}

// ---- Bodies ----

template <class Visit>
void fields(const SleepThresholds& /*thresholds*/, Visit visit) {
    visit("linear", &SleepThresholds::linear, any_amount);
    visit("angular", &SleepThresholds::angular, any_amount);
    visit("time", &SleepThresholds::time, any_bound);
}

template <class Visit>
void fields(const AxisLocks& /*locks*/, Visit visit) {
    visit("x", &AxisLocks::x);
    visit("y", &AxisLocks::y);
}

template <class Visit>
void fields(const MassData& /*mass*/, Visit visit) {
    visit("mass", &MassData::mass, any_positive);
    visit("center", &MassData::center, any_coordinate);
    visit("inertia", &MassData::inertia, Interval{0, 1e30f});
}

template <class Visit>
void fields(const BodyDef& /*body*/, Visit visit) {
    visit("name", &BodyDef::name);
    visit("type", &BodyDef::type);
    visit("position", &BodyDef::position, any_coordinate);
    visit("angle", &BodyDef::angle, any_coordinate);
    visit("velocity", &BodyDef::velocity, any_number);
    visit("angular_velocity", &BodyDef::angular_velocity, any_number);
    visit("linear_damping", &BodyDef::linear_damping, any_amount);
    visit("angular_damping", &BodyDef::angular_damping, any_amount);
    visit("gravity_scale", &BodyDef::gravity_scale, any_number);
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
    visit("group", &Filter::group, Interval{-0x1p31f, 0x1p31f});
}

template <class Visit>
void fields(const ColliderDef& /*collider*/, Visit visit) {
    visit("density", &ColliderDef::density, any_amount);
    visit("friction", &ColliderDef::friction, any_amount);
    visit("restitution", &ColliderDef::restitution, any_amount);
    visit("rolling_resistance", &ColliderDef::rolling_resistance, any_amount);
    visit("surface_speed", &ColliderDef::surface_speed, any_number);
    visit("filter", &ColliderDef::filter);
    visit("sensor", &ColliderDef::sensor);
    visit("one_way", &ColliderDef::one_way, any_number);
    visit("events", &ColliderDef::events);
    visit("user_data", &ColliderDef::user_data);
}

template <class Visit>
void fields(const TileKind& /*kind*/, Visit visit) {
    visit("left", &TileKind::left, Interval{0, 1});
    visit("right", &TileKind::right, Interval{0, 1});
    visit("ceiling", &TileKind::ceiling);
    visit("one_way", &TileKind::one_way);
    visit("friction", &TileKind::friction, any_amount);
    visit("restitution", &TileKind::restitution, any_amount);
    visit("rolling_resistance", &TileKind::rolling_resistance, any_amount);
    visit("surface_speed", &TileKind::surface_speed, any_number);
    visit("filter", &TileKind::filter);
    visit("sensor", &TileKind::sensor);
    visit("events", &TileKind::events);
    visit("user_data", &TileKind::user_data);
}

template <class Visit>
void fields(const Wind& /*wind*/, Visit visit) {
    visit("velocity", &Wind::velocity, any_number);
    visit("drag", &Wind::drag, any_amount);
}

template <class Visit>
void fields(const RadialGravity& /*well*/, Visit visit) {
    visit("acceleration", &RadialGravity::acceleration, any_number);
    visit("surface_radius", &RadialGravity::surface_radius, any_positive);
    visit("center", &RadialGravity::center, any_coordinate);
}

template <class Visit>
void fields(const Water& /*water*/, Visit visit) {
    visit("density", &Water::density, any_amount);
    visit("linear_drag", &Water::linear_drag, any_amount);
    visit("angular_drag", &Water::angular_drag, any_amount);
    visit("flow", &Water::flow, any_number);
}

// ---- Joints ----

inline constexpr Interval any_ratio{1e-6f, 1e6f};

template <class Visit>
void fields(const JointDef& /*joint*/, Visit visit) {
    visit("name", &JointDef::name);
    visit("collide_connected", &JointDef::collide_connected);
    visit("break_force", &JointDef::break_force, any_bound);
    visit("break_torque", &JointDef::break_torque, any_bound);
    visit("enabled", &JointDef::enabled);
    visit("user_data", &JointDef::user_data);
}

template <class Visit>
void fields(const Range& /*limits*/, Visit visit) {
    visit("lower", &Range::lower, Interval{-unlimited, any_number.highest});
    visit("upper", &Range::upper, Interval{any_number.lowest, unlimited});
}

template <class Visit>
void fields(const Spring& /*spring*/, Visit visit) {
    visit("hz", &Spring::hz, any_amount);
    visit("damping_ratio", &Spring::damping_ratio, Interval{0, 1e6f});
}

template <class Visit>
void fields(const Motor& /*motor*/, Visit visit) {
    visit("speed", &Motor::speed, any_number);
    visit("max_force", &Motor::max_force, any_bound);
}

template <class Visit>
void fields(const Pose& /*pose*/, Visit visit) {
    visit("position", &Pose::position, any_coordinate);
    visit("angle", &Pose::angle, any_coordinate);
}

template <class Visit>
void fields(const DistanceDef& /*joint*/, Visit visit) {
    visit("length", &DistanceDef::length, any_size);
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
    visit("target", &Def::target, any_coordinate);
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
    visit("max_force", &MouseDef::max_force, any_bound);
}

template <class Visit>
void fields(const MotorDef& /*joint*/, Visit visit) {
    visit("max_force", &MotorDef::max_force, any_bound);
    visit("max_torque", &MotorDef::max_torque, any_bound);
    visit("velocity", &MotorDef::velocity, any_number);
    visit("angular_velocity", &MotorDef::angular_velocity, any_number);
    visit("target", &MotorDef::target);
    visit("linear_spring", &MotorDef::linear_spring);
    visit("angular_spring", &MotorDef::angular_spring);
}

template <class Visit>
void fields(const GearDef& /*joint*/, Visit visit) {
    visit("ratio", &GearDef::ratio, Interval{-any_ratio.highest, any_ratio.highest});
}

template <class Visit>
void fields(const PulleyDef& /*joint*/, Visit visit) {
    visit("pulley_a", &PulleyDef::pulley_a, any_coordinate);
    visit("pulley_b", &PulleyDef::pulley_b, any_coordinate);
    visit("ratio", &PulleyDef::ratio, any_ratio);
    visit("length", &PulleyDef::length, any_size);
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
