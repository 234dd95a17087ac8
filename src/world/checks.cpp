#include "world/checks.hpp"

namespace rigid::inline v1::detail {

void check(const Call& call, const WorldDef& def) {
    call.finite("gravity", def.gravity);
    call.positive("units_per_meter", def.units_per_meter);
    call.within("units_per_meter", def.units_per_meter, 1e-4f, 1e5f);
    call.within("hz", def.hz, 0.01f, 1e6f);
    call.within("max_steps", def.max_steps, 1, 10'000);
    call.within("threads", def.threads, 1, 256);
    call.one_of("simd", def.simd, Simd::Wasm);
    if (!is_supported(def.simd)) {
        call.fail(ErrorCode::InvalidArgument,
                  "simd is " + std::string(to_string(def.simd)) + ", which this processor lacks");
    }
}

void check(const Call& call, const Tuning& tuning) {
    call.within("substeps", tuning.substeps, 1, 256);
    call.within("velocity_iterations", tuning.velocity_iterations, 1, 256);
    call.within("position_iterations", tuning.position_iterations, 0, 256);
    call.within("baumgarte", tuning.baumgarte, 0.f, 1.f);
    call.positive("max_correction", tuning.max_correction);
    call.not_negative("slop", tuning.slop, max_coordinate);
    call.positive("contact_margin", tuning.contact_margin);
    call.not_negative("contact_margin", tuning.contact_margin, max_coordinate);
    call.not_negative("restitution_threshold", tuning.restitution_threshold, unlimited);
    call.not_negative("hit_threshold", tuning.hit_threshold, unlimited);
    call.positive("max_speed", tuning.max_speed);
    call.not_negative("sleep_linear", tuning.sleep_linear);
    call.not_negative("sleep_angular", tuning.sleep_angular);
    call.not_negative("time_to_sleep", tuning.time_to_sleep, unlimited);
    call.not_negative("linear_damping", tuning.linear_damping);
    call.not_negative("angular_damping", tuning.angular_damping);
    call.one_of("friction_combine", tuning.friction_combine, Combine::Multiply);
    call.one_of("restitution_combine", tuning.restitution_combine, Combine::Multiply);
}

void check(const Call& call, const BodyDef& def) {
    call.one_of("type", def.type, BodyType::Dynamic);
    call.position("position", def.position);
    call.finite("angle", def.angle);
    call.finite("velocity", def.velocity);
    call.finite("angular_velocity", def.angular_velocity);
    call.not_negative("linear_damping", def.linear_damping);
    call.not_negative("angular_damping", def.angular_damping);
    call.finite("gravity_scale", def.gravity_scale);
    check(call, def.sleep_thresholds);
}

void check(const Call& call, const SleepThresholds& thresholds) {
    call.not_negative("sleep_thresholds.linear", thresholds.linear.value_or(0));
    call.not_negative("sleep_thresholds.angular", thresholds.angular.value_or(0));
    call.not_negative("sleep_thresholds.time", thresholds.time.value_or(0), unlimited);
}

void check(const Call& call, const MassData& mass) {
    call.positive("mass", mass.mass);
    call.position("center", mass.center);
    call.not_negative("inertia", mass.inertia, 1e30f);
}

void check(const Call& call, const ColliderDef& def) {
    call.not_negative("density", def.density);
    call.not_negative("friction", def.friction);
    call.not_negative("restitution", def.restitution);
    call.not_negative("rolling_resistance", def.rolling_resistance);
    call.finite("surface_speed", def.surface_speed);
    call.finite("one_way", def.one_way);
}

void check(const Call& call, const Shape& shape, const ColliderDef& def) {
    call.require(shape.kind() != ShapeKind::TileGrid,
                 "the shape is a tile grid; World::add_tile_grid makes a body of tiles");
    check(call, def);
    const MassData unit = shape.mass(1);
    if (!(unit.mass * def.density <= 1e20f && unit.inertia * def.density <= 1e30f))
        call.refuse("density", def.density, "lower for a shape so large");
}

void check(const Call& call, const TileGrid& grid, YAxis y_axis) {
    call.one_of("y_axis", y_axis, YAxis::Up);
    call.position("the far corner", TileRecord{grid, y_axis}.mirrored(grid.bounds().max));
}

void check(const Call& call, const JointDef& def) {
    call.not_negative("break_force", def.break_force, unlimited);
    call.not_negative("break_torque", def.break_torque, unlimited);
}

namespace {

void check_effect(const Call& call, const Wind& wind) {
    call.finite("velocity", wind.velocity);
    call.not_negative("drag", wind.drag);
}

void check_effect(const Call& call, const RadialGravity& well) {
    call.finite("acceleration", well.acceleration);
    if (well.surface_radius) call.positive("surface_radius", *well.surface_radius);
    call.position("center", well.center);
}

void check_effect(const Call& call, const Water& water) {
    call.not_negative("density", water.density);
    call.not_negative("linear_drag", water.linear_drag);
    call.not_negative("angular_drag", water.angular_drag);
    call.finite("flow", water.flow);
}

void check(const Call& call, const Drive& drive) {
    call.within("limits.lower", drive.limits.lower, -unlimited, max_magnitude);
    call.within("limits.upper", drive.limits.upper, -max_magnitude, unlimited);
    if (drive.limits.lower > drive.limits.upper)
        call.refuse("limits.lower", drive.limits.lower, "at most limits.upper");
    call.not_negative("spring.hz", drive.spring.hz);
    call.not_negative("spring.damping_ratio", drive.spring.damping_ratio, 1e6f);
    call.finite("target", drive.target);
    call.finite("motor.speed", drive.motor.speed);
    call.not_negative("motor.max_force", drive.motor.max_force, unlimited);
}

}  // namespace

void check(const Call& call, const AreaEffect& effect, bool of_tiles) {
    call.require(!of_tiles || !std::holds_alternative<RadialGravity>(effect),
                 "the collider is of tiles, which can be wind or water but not radial gravity");
    std::visit([&](const auto& kind) { check_effect(call, kind); }, effect);
}

void check(const Call& call, JointKind kind, const JointSettings& joint) {
    if (kind == JointKind::Pulley) {
        call.position("pulley_a", joint.pulley[0]);
        call.position("pulley_b", joint.pulley[1]);
    }
    call.within("ratio", kind == JointKind::Gear ? absolute(joint.ratio) : joint.ratio, 1e-6f, 1e6f);
    if (kind == JointKind::Distance || kind == JointKind::Pulley) {
        call.not_negative("length", joint.linear.target, max_coordinate);
        call.not_negative("limits.upper", joint.linear.limits.upper, unlimited);
    }
    if (kind == JointKind::Mouse) call.position("target", joint.anchor[0]);
    call.position("target.position", joint.offset);
    call.finite("velocity", joint.axis);
    check(call, joint.angular);
    check(call, joint.linear);
}

void check_axis(const Call& call, Vec2 axis) {
    call.finite("axis", axis);
    call.require(length_squared(axis) > 1e-30f, "axis is zero; it must have a direction");
}

void check_reference_angle(const Call& call, std::string_view field, double angle) {
    call.within(field, static_cast<float>(angle), -2 * max_magnitude, 2 * max_magnitude);
}

void check_room_for_body(const Call& call, const Catalog& catalog) {
    call.room_for("bodies", catalog.bodies.size(), max_bodies);  // The ground stands for the new one.
}

void check_room_for_pieces(const Call& call, const Catalog& catalog, std::uint64_t more) {
    call.room_for("convex pieces", catalog.pieces.size() + more, max_pieces);
}

}  // namespace rigid::inline v1::detail
