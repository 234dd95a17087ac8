// One table for each def. Checks, hash(), first_difference(), to_string(), snapshot bytes, scene files, their schema
// and the testbed's inspector all read these, and so may a game's own editor:
//
//     rigid::for_each_field<rigid::BodyDef>([&](const auto& field) { show(field.name, def.*field.member); });
//
// Stored files depend on them. Never rename or reorder a field; give a new one the `since` of a new snapshot format.
#pragma once

#include <rigid/field_table.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

// ---- Enums ----

constexpr EnumNames<3> names_of(BodyType /*value*/) { return {"static", "kinematic", "dynamic"}; }
constexpr EnumNames<5> names_of(Combine /*value*/) { return {"geometric_mean", "average", "min", "max", "multiply"}; }
constexpr EnumNames<7> names_of(ErrorCode /*value*/) {
    return {"invalid_argument", "stale_handle", "wrong_world", "reentrant", "limit_exceeded", "bad_data", "damaged"};
}
constexpr EnumNames<3> names_of(Falloff /*value*/) { return {"constant", "linear", "quadratic"}; }
constexpr EnumNames<7> names_of(Problem /*value*/) {
    return {"mass_ratio", "scale", "deep_overlap", "falling", "idle_motor", "kept_awake", "open_joint"};
}
constexpr EnumNames<8> names_of(ShapeKind /*value*/) {
    return {"circle", "capsule", "segment", "hull", "polygon", "chain", "loop", "tile_grid"};
}
constexpr EnumNames<3> names_of(SolidSide /*value*/) { return {"both", "left", "right"}; }
constexpr EnumNames<7> names_of(Simd /*value*/) { return {"auto", "scalar", "sse2", "avx2", "neon", "wasm", "avx512"}; }
constexpr EnumNames<2> names_of(YAxis /*value*/) { return {"down", "up"}; }

// ---- Worlds ----

template <class Visit>
constexpr void list_fields(FieldsOf<WorldDef> /*def*/, Visit&& visit) {
    visit(Field{"gravity", &WorldDef::gravity});
    visit(Field{"units_per_meter", &WorldDef::units_per_meter, {.range = {1e-4f, 1e5f}}});
    visit(Field{"hz", &WorldDef::hz, {.range = {0.01f, 1e6f}}});
    visit(Field{"max_steps", &WorldDef::max_steps, {.range = {1, 10'000}, .role = FieldRole::Label}});
    visit(Field{"threads", &WorldDef::threads, {.range = {1, 256}, .role = FieldRole::Host}});
    visit(Field{"allow_sleep", &WorldDef::allow_sleep});
    visit(Field{"continuous", &WorldDef::continuous});
    visit(Field{"simd", &WorldDef::simd, {.role = FieldRole::Host}});
    visit(Field{"memory", &WorldDef::memory, {.role = FieldRole::Host}});
    visit(Field{"scheduler", &WorldDef::scheduler, {.role = FieldRole::Host}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<Tuning> /*def*/, Visit&& visit) {
    visit(Field{"substeps", &Tuning::substeps, {.range = {1, 256}}});
    visit(Field{"velocity_iterations", &Tuning::velocity_iterations, {.range = {1, 256}}});
    visit(Field{"position_iterations", &Tuning::position_iterations, {.range = {0, 256}}});
    visit(Field{"warm_starting", &Tuning::warm_starting});
    visit(Field{"baumgarte", &Tuning::baumgarte, {.range = {0, 1}}});
    visit(Field{"max_correction", &Tuning::max_correction, {.range = field_range::positive}});
    visit(Field{"slop", &Tuning::slop, {.range = field_range::size}});
    visit(Field{"contact_margin", &Tuning::contact_margin, {.range = {field_range::positive.lowest, max_coordinate}}});
    visit(Field{"restitution_threshold", &Tuning::restitution_threshold, {.range = field_range::bound}});
    visit(Field{"hit_threshold", &Tuning::hit_threshold, {.range = field_range::bound}});
    visit(Field{"max_speed", &Tuning::max_speed, {.range = field_range::positive}});
    visit(Field{"sleep_linear", &Tuning::sleep_linear, {.range = field_range::not_negative}});
    visit(Field{"sleep_angular", &Tuning::sleep_angular, {.range = field_range::not_negative}});
    visit(Field{"time_to_sleep", &Tuning::time_to_sleep, {.range = field_range::bound}});
    visit(Field{"linear_damping", &Tuning::linear_damping, {.range = field_range::not_negative}});
    visit(Field{"angular_damping", &Tuning::angular_damping, {.range = field_range::not_negative}});
    visit(Field{"friction_combine", &Tuning::friction_combine});
    visit(Field{"restitution_combine", &Tuning::restitution_combine});
}

// ---- Bodies ----

template <class Visit>
constexpr void list_fields(FieldsOf<Pose> /*def*/, Visit&& visit) {
    visit(Field{"position", &Pose::position});
    visit(Field{"angle", &Pose::angle});
}

template <class Visit>
constexpr void list_fields(FieldsOf<SleepThresholds> /*def*/, Visit&& visit) {
    visit(Field{"linear", &SleepThresholds::linear, {.range = field_range::not_negative}});
    visit(Field{"angular", &SleepThresholds::angular, {.range = field_range::not_negative}});
    visit(Field{"time", &SleepThresholds::time, {.range = field_range::bound}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<AxisLocks> /*def*/, Visit&& visit) {
    visit(Field{"x", &AxisLocks::x});
    visit(Field{"y", &AxisLocks::y});
}

template <class Visit>
constexpr void list_fields(FieldsOf<MassData> /*def*/, Visit&& visit) {
    visit(Field{"mass", &MassData::mass, {.range = field_range::positive}});
    visit(Field{"center", &MassData::center, {.range = field_range::coordinate}});
    visit(Field{"inertia", &MassData::inertia, {.range = {0, 1e30f}}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<BodyDef> /*def*/, Visit&& visit) {
    visit(Field{"type", &BodyDef::type, {}, &Body::set_type});
    visit(Field{"position", &BodyDef::position, {.range = field_range::coordinate, .role = FieldRole::Motion}});
    visit(Field{"angle", &BodyDef::angle, {.role = FieldRole::Motion}});
    visit(Field{"velocity", &BodyDef::velocity, {.role = FieldRole::Motion}, &Body::set_velocity});
    visit(Field{
        "angular_velocity", &BodyDef::angular_velocity, {.role = FieldRole::Motion}, &Body::set_angular_velocity});
    visit(Field{
        "linear_damping", &BodyDef::linear_damping, {.range = field_range::not_negative}, &Body::set_linear_damping});
    visit(Field{"angular_damping",
                &BodyDef::angular_damping,
                {.range = field_range::not_negative},
                &Body::set_angular_damping});
    visit(Field{"gravity_scale", &BodyDef::gravity_scale, {}, &Body::set_gravity_scale});
    visit(Field{"fixed_rotation", &BodyDef::fixed_rotation, {}, &Body::set_fixed_rotation});
    visit(Field{"bullet", &BodyDef::bullet, {}, &Body::set_bullet});
    visit(Field{"allow_sleep", &BodyDef::allow_sleep, {}, &Body::set_allow_sleep});
    visit(Field{"awake", &BodyDef::awake});
    visit(Field{"enabled", &BodyDef::enabled, {}, &Body::set_enabled});
    visit(Field{"name", &BodyDef::name, {.role = FieldRole::Label}, &Body::set_name});
    visit(Field{"user_data", &BodyDef::user_data, {.role = FieldRole::Label}, &Body::set_user_data});
    visit(Field{"sleep_thresholds", &BodyDef::sleep_thresholds, {}, &Body::set_sleep_thresholds});
    visit(Field{"locks", &BodyDef::locks, {}, &Body::set_locks});
    visit(Field{"max_speed", &BodyDef::max_speed, {.range = field_range::bound, .since = 2}, &Body::set_max_speed});
    visit(Field{"dominance", &BodyDef::dominance, {.range = {-127, 127}, .since = 2}, &Body::set_dominance});
}

// ---- Colliders and tiles ----

template <class Visit>
constexpr void list_fields(FieldsOf<Filter> /*def*/, Visit&& visit) {
    visit(Field{"category", &Filter::category, {.is_bit_mask = true}});
    visit(Field{"mask", &Filter::mask, {.is_bit_mask = true}});
    visit(Field{"group", &Filter::group, {.range = {-unlimited, unlimited}}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<ColliderDef> /*def*/, Visit&& visit) {
    visit(Field{"density", &ColliderDef::density, {.range = field_range::not_negative}, &Collider::set_density});
    visit(Field{"friction", &ColliderDef::friction, {.range = field_range::not_negative}, &Collider::set_friction});
    visit(Field{
        "restitution", &ColliderDef::restitution, {.range = field_range::not_negative}, &Collider::set_restitution});
    visit(Field{"rolling_resistance",
                &ColliderDef::rolling_resistance,
                {.range = field_range::not_negative},
                &Collider::set_rolling_resistance});
    visit(Field{"surface_speed", &ColliderDef::surface_speed, {}, &Collider::set_surface_speed});
    visit(Field{"filter", &ColliderDef::filter, {}, &Collider::set_filter});
    visit(Field{"sensor", &ColliderDef::sensor, {}, &Collider::set_sensor});
    visit(Field{"one_way", &ColliderDef::one_way, {}, &Collider::set_one_way});
    visit(Field{"events", &ColliderDef::events, {}, &Collider::set_events});
    visit(Field{"user_data", &ColliderDef::user_data, {.role = FieldRole::Label}, &Collider::set_user_data});
    visit(Field{"sees_sensors", &ColliderDef::sees_sensors, {.since = 2}, &Collider::set_sees_sensors});
    visit(Field{"solid_side", &ColliderDef::solid_side, {.since = 2}, &Collider::set_solid_side});
}

template <class Visit>
constexpr void list_fields(FieldsOf<EdgeMaterial> /*def*/, Visit&& visit) {
    visit(Field{"friction", &EdgeMaterial::friction, {.range = field_range::not_negative}});
    visit(Field{"restitution", &EdgeMaterial::restitution, {.range = field_range::not_negative}});
    visit(Field{"rolling_resistance", &EdgeMaterial::rolling_resistance, {.range = field_range::not_negative}});
    visit(Field{"surface_speed", &EdgeMaterial::surface_speed});
    visit(Field{"user_data", &EdgeMaterial::user_data, {.role = FieldRole::Label}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<TileKind> /*def*/, Visit&& visit) {
    visit(Field{"left", &TileKind::left, {.range = {0, 1}}});
    visit(Field{"right", &TileKind::right, {.range = {0, 1}}});
    visit(Field{"ceiling", &TileKind::ceiling});
    visit(Field{"shapes", &TileKind::shapes});
    visit(Field{"one_way", &TileKind::one_way});
    visit(Field{"friction", &TileKind::friction, {.range = field_range::not_negative}});
    visit(Field{"restitution", &TileKind::restitution, {.range = field_range::not_negative}});
    visit(Field{"rolling_resistance", &TileKind::rolling_resistance, {.range = field_range::not_negative}});
    visit(Field{"surface_speed", &TileKind::surface_speed});
    visit(Field{"filter", &TileKind::filter});
    visit(Field{"sensor", &TileKind::sensor});
    visit(Field{"events", &TileKind::events});
    visit(Field{"user_data", &TileKind::user_data, {.role = FieldRole::Label}});
}

// ---- Effects ----

template <class Visit>
constexpr void list_fields(FieldsOf<Wind> /*def*/, Visit&& visit) {
    visit(Field{"velocity", &Wind::velocity});
    visit(Field{"drag", &Wind::drag, {.range = field_range::not_negative}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<RadialGravity> /*def*/, Visit&& visit) {
    visit(Field{"acceleration", &RadialGravity::acceleration});
    visit(Field{"surface_radius", &RadialGravity::surface_radius, {.range = field_range::positive}});
    visit(Field{"center", &RadialGravity::center, {.range = field_range::coordinate}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<Water> /*def*/, Visit&& visit) {
    visit(Field{"density", &Water::density, {.range = field_range::not_negative}});
    visit(Field{"linear_drag", &Water::linear_drag, {.range = field_range::not_negative}});
    visit(Field{"angular_drag", &Water::angular_drag, {.range = field_range::not_negative}});
    visit(Field{"flow", &Water::flow});
}

template <class Visit>
constexpr void list_fields(FieldsOf<DirectionalGravity> /*def*/, Visit&& visit) {
    visit(Field{"acceleration", &DirectionalGravity::acceleration});
    visit(Field{"replace", &DirectionalGravity::replace});
    visit(Field{"priority", &DirectionalGravity::priority});
}

template <class Visit>
constexpr void list_fields(FieldsOf<Damping> /*def*/, Visit&& visit) {
    visit(Field{"linear", &Damping::linear, {.range = field_range::not_negative}});
    visit(Field{"angular", &Damping::angular, {.range = field_range::not_negative}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<Explosion> /*def*/, Visit&& visit) {
    visit(Field{"position", &Explosion::position, {.range = field_range::coordinate}});
    visit(Field{"radius", &Explosion::radius, {.range = field_range::positive}});
    visit(Field{"impulse", &Explosion::impulse});
    visit(Field{"speed", &Explosion::speed});
    visit(Field{"falloff", &Explosion::falloff});
    visit(Field{"mask", &Explosion::mask, {.is_bit_mask = true}});
}

// ---- Joints ----

template <class Visit>
constexpr void list_fields(FieldsOf<Range> /*def*/, Visit&& visit) {
    visit(Field{"lower", &Range::lower, {.range = {-unlimited, max_magnitude}}});
    visit(Field{"upper", &Range::upper, {.range = {-max_magnitude, unlimited}}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<Spring> /*def*/, Visit&& visit) {
    visit(Field{"hz", &Spring::hz, {.range = field_range::not_negative}});
    visit(Field{"damping_ratio", &Spring::damping_ratio, {.range = {0, 1e6f}}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<Motor> /*def*/, Visit&& visit) {
    visit(Field{"speed", &Motor::speed});
    visit(Field{"max_force", &Motor::max_force, {.range = field_range::bound}});
}

template <class Visit>
constexpr void list_fields(FieldsOf<JointDef> /*def*/, Visit&& visit) {
    visit(Field{"collide_connected", &JointDef::collide_connected, {}, &Joint::set_collide_connected});
    visit(Field{"break_force", &JointDef::break_force, {.range = field_range::bound}, &Joint::set_break_force});
    visit(Field{"break_torque", &JointDef::break_torque, {.range = field_range::bound}, &Joint::set_break_torque});
    visit(Field{"name", &JointDef::name, {.role = FieldRole::Label}, &Joint::set_name});
    visit(Field{"user_data", &JointDef::user_data, {.role = FieldRole::Label}, &Joint::set_user_data});
    visit(Field{"enabled", &JointDef::enabled, {}, &Joint::set_enabled});
}

}  // namespace rigid::inline v1
