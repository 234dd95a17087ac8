// The fields of each record in format version 1, in order. Players keep these bytes: a change here needs a new version,
// and the old lists must stay to read the old one.
#pragma once

#include "world/state.hpp"

#include <variant>

namespace rigid::inline v1::detail::fields {

inline constexpr auto settings = [](auto& archive, auto& state) {
    auto& def = state.def;
    auto& t = state.tuning;
    archive(def.gravity, def.units_per_meter, def.hz, def.max_steps, def.allow_sleep, def.continuous);
    archive(t.substeps, t.velocity_iterations, t.position_iterations, t.warm_starting, t.baumgarte, t.max_correction,
            t.slop, t.contact_margin, t.restitution_threshold, t.hit_threshold, t.max_speed, t.sleep_linear,
            t.sleep_angular, t.time_to_sleep, t.linear_damping, t.angular_damping, t.friction_combine,
            t.restitution_combine);
    archive(state.step_count, state.time);
};

inline constexpr auto body_motion = [](auto& archive, auto& def) {
    archive(def.position, def.angle, def.velocity, def.angular_velocity);
};

inline constexpr auto body_settings = [](auto& archive, auto& body) {
    auto& def = body.def;
    archive(def.type, def.linear_damping, def.angular_damping, def.gravity_scale, def.fixed_rotation, def.bullet,
            def.allow_sleep, def.awake, def.enabled, def.sleep_thresholds.linear, def.sleep_thresholds.angular,
            def.sleep_thresholds.time, def.locks.x, def.locks.y);
    archive(body.mass_source, body.mass.mass, body.mass.center, body.mass.inertia);
};

inline constexpr auto labels = [](auto& archive, auto& def) { archive(def.name, def.user_data); };

inline constexpr auto material = [](auto& archive, auto& def) {
    archive(def.density, def.friction, def.restitution, def.rolling_resistance, def.surface_speed, def.filter,
            def.sensor, def.one_way, def.events, def.user_data);
};

inline constexpr auto joint_settings = [](auto& archive, auto& joint) {
    archive(joint.kind, joint.axis, joint.offset, joint.pulley[0], joint.pulley[1], joint.ratio);
    for (auto* drive : {&joint.angular, &joint.linear}) {
        archive(drive->limits.lower, drive->limits.upper, drive->spring.hz, drive->spring.damping_ratio, drive->target,
                drive->motor.speed, drive->motor.max_force);
    }
    archive(joint.def.collide_connected, joint.def.break_force, joint.def.break_torque, joint.def.enabled);
};

inline constexpr auto joint_ends = [](auto& archive, auto& joint) {
    archive(joint.body[0], joint.body[1], joint.anchor[0], joint.anchor[1], joint.reference_angle);
};

inline constexpr auto effect = [](auto& archive, auto& any) {
    if (auto* wind = std::get_if<Wind>(&any)) archive(wind->velocity, wind->drag);
    if (auto* well = std::get_if<RadialGravity>(&any)) archive(well->acceleration, well->surface_radius, well->center);
    if (auto* water = std::get_if<Water>(&any))
        archive(water->density, water->linear_drag, water->angular_drag, water->flow);
};

inline constexpr auto force = [](auto& archive, auto& applied) {
    archive(applied.body, applied.force, applied.torque);
};

inline constexpr auto target = [](auto& archive, auto& move) {
    archive(move.body, move.pose.position, move.pose.angle, move.one_step);
};

inline constexpr auto touch = [](auto& archive, auto& pair) {
    auto& [record, parties] = pair;
    for (std::size_t side = 0; side < 2; ++side)
        archive(parties.body[side], parties.collider[side], parties.body_data[side], parties.collider_data[side]);
    archive(record.normal, record.point, record.depth, record.approach_speed, record.impulse, record.sensor,
            record.compound, record.began_now, record.step);
};

}  // namespace rigid::inline v1::detail::fields
