#include <rigid/print.hpp>

#include "support/label.hpp"

#include <fmt/format.h>

namespace rigid::inline v1 {
namespace {

template <class Enum>
std::string_view name_among(std::initializer_list<const char*> names, Enum value) {
    const auto index = static_cast<std::size_t>(value);
    return index < names.size() ? names.begin()[index] : "invalid";
}

template <class Id>
std::string id_text(std::string_view kind, Id id, std::string_view name = {}) {
    return id == Id{} ? fmt::format("null {}", kind) : fmt::format("{} {}", kind, detail::label(id, name));
}

template <class Handle>
std::string stale_mark(Handle handle) {
    return handle.valid() || handle == Handle{} ? "" : " (removed)";
}

std::string optional_text(const std::optional<float>& value) { return value ? fmt::format("{}", *value) : "none"; }

}  // namespace

std::string_view to_string(BodyType type) noexcept { return name_among({"static", "kinematic", "dynamic"}, type); }

std::string_view to_string(Combine combine) noexcept {
    return name_among({"geometric_mean", "average", "min", "max", "multiply"}, combine);
}

std::string_view to_string(ErrorCode code) noexcept {
    return name_among(
        {"invalid_argument", "stale_handle", "wrong_world", "reentrant", "limit_exceeded", "bad_data", "damaged"},
        code);
}

std::string_view to_string(Falloff falloff) noexcept {
    return name_among({"constant", "linear", "quadratic"}, falloff);
}

std::string_view to_string(JointKind kind) noexcept {
    return name_among({"distance", "revolute", "prismatic", "wheel", "weld", "mouse", "motor", "gear", "pulley"}, kind);
}

std::string_view to_string(Problem problem) noexcept {
    return name_among({"mass_ratio", "scale", "deep_overlap", "falling", "idle_motor", "kept_awake"}, problem);
}

std::string_view to_string(ShapeKind kind) noexcept {
    return name_among({"circle", "capsule", "segment", "hull", "polygon", "chain", "loop", "tile_grid"}, kind);
}

std::string_view to_string(YAxis y_axis) noexcept { return name_among({"down", "up"}, y_axis); }

std::string to_string(Vec2 vector) { return fmt::format("({}, {})", vector.x, vector.y); }
std::string to_string(Rot rotation) { return fmt::format("{{cos={} sin={}}}", rotation.cos, rotation.sin); }

std::string to_string(const Pose& pose) {
    return fmt::format("{{position={} angle={}}}", to_string(pose.position), pose.angle);
}

std::string to_string(const Transform& transform) {
    return fmt::format("{{position={} rotation={}}}", to_string(transform.position), to_string(transform.rotation));
}

std::string to_string(const Aabb& area) {
    return fmt::format("{{min={} max={}}}", to_string(area.min), to_string(area.max));
}

std::string to_string(const MassData& mass) {
    return fmt::format("{{mass={} center={} inertia={}}}", mass.mass, to_string(mass.center), mass.inertia);
}

std::string to_string(const Shape& shape) {
    constexpr std::size_t most_shown = 8;
    const Points points = shape.points();
    std::string words = fmt::format("{{{} radius={}", to_string(shape.kind()), shape.radius());
    for (const Vec2 point : points.first(minimum(points.size(), most_shown))) words += ' ' + to_string(point);
    if (points.size() > most_shown) words += fmt::format(" and {} more", points.size() - most_shown);
    return words + '}';
}

std::string to_string(const Filter& filter) {
    return fmt::format("{{category={:#x} mask={:#x} group={}}}", filter.category, filter.mask, filter.group);
}

std::string to_string(Range range) { return fmt::format("{{lower={} upper={}}}", range.lower, range.upper); }
std::string to_string(Motor motor) { return fmt::format("{{speed={} max_force={}}}", motor.speed, motor.max_force); }
std::string to_string(AxisLocks locks) { return fmt::format("{{x={} y={}}}", locks.x, locks.y); }
std::string to_string(TileCell cell) { return fmt::format("{{column={} row={}}}", cell.column, cell.row); }

std::string to_string(Spring spring) {
    return fmt::format("{{hz={} damping_ratio={}}}", spring.hz, spring.damping_ratio);
}

std::string to_string(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.red, color.green, color.blue, color.alpha);
}

std::string to_string(TileRect area) {
    return fmt::format("{{column={} row={} columns={} rows={}}}", area.column, area.row, area.columns, area.rows);
}

std::string to_string(const WorldDef& def) {
    return fmt::format(
        "{{gravity={} units_per_meter={} hz={} max_steps={} threads={} allow_sleep={} continuous={} simd={}}}",
        to_string(def.gravity), def.units_per_meter, def.hz, def.max_steps, def.threads, def.allow_sleep,
        def.continuous, to_string(def.simd));
}

std::string to_string(const Tuning& tuning) {
    return fmt::format(
        "{{substeps={} velocity_iterations={} position_iterations={} warm_starting={} baumgarte={} max_correction={} "
        "slop={} contact_margin={} restitution_threshold={} hit_threshold={} max_speed={} sleep_linear={} "
        "sleep_angular={} time_to_sleep={} linear_damping={} angular_damping={} friction_combine={} "
        "restitution_combine={}}}",
        tuning.substeps, tuning.velocity_iterations, tuning.position_iterations, tuning.warm_starting, tuning.baumgarte,
        tuning.max_correction, tuning.slop, tuning.contact_margin, tuning.restitution_threshold, tuning.hit_threshold,
        tuning.max_speed, tuning.sleep_linear, tuning.sleep_angular, tuning.time_to_sleep, tuning.linear_damping,
        tuning.angular_damping, to_string(tuning.friction_combine), to_string(tuning.restitution_combine));
}

std::string to_string(const BodyDef& def) {
    const SleepThresholds& sleep = def.sleep_thresholds;
    return fmt::format(
        "{{type={} position={} angle={} velocity={} angular_velocity={} linear_damping={} angular_damping={} "
        "gravity_scale={} fixed_rotation={} bullet={} allow_sleep={} awake={} enabled={} name=\"{}\" user_data={} "
        "sleep_thresholds={{linear={} angular={} time={}}} locks={}}}",
        to_string(def.type), to_string(def.position), def.angle, to_string(def.velocity), def.angular_velocity,
        def.linear_damping, def.angular_damping, def.gravity_scale, def.fixed_rotation, def.bullet, def.allow_sleep,
        def.awake, def.enabled, def.name, def.user_data, optional_text(sleep.linear), optional_text(sleep.angular),
        optional_text(sleep.time), to_string(def.locks));
}

std::string to_string(const ColliderDef& def) {
    return fmt::format(
        "{{density={} friction={} restitution={} rolling_resistance={} surface_speed={} filter={} sensor={} one_way={} "
        "events={} user_data={}}}",
        def.density, def.friction, def.restitution, def.rolling_resistance, def.surface_speed, to_string(def.filter),
        def.sensor, to_string(def.one_way), def.events, def.user_data);
}

std::string to_string(const JointDef& def) {
    return fmt::format("{{collide_connected={} break_force={} break_torque={} name=\"{}\" user_data={} enabled={}}}",
                       def.collide_connected, def.break_force, def.break_torque, def.name, def.user_data, def.enabled);
}

std::string to_string(BodyId id) { return id_text("body", id); }
std::string to_string(ColliderId id) { return id_text("collider", id); }
std::string to_string(JointId id) { return id_text("joint", id); }

std::string to_string(Body body) { return id_text("body", body.id(), body ? body.name() : "") + stale_mark(body); }
std::string to_string(Collider collider) { return to_string(collider.id()) + stale_mark(collider); }

std::string to_string(Joint joint) {
    return id_text("joint", joint.id(), joint ? joint.name() : "") + stale_mark(joint);
}

std::string to_string(const Contact& contact) {
    return fmt::format("{{a={} b={} sensor={} normal={} point={} depth={} approach_speed={} impulse={} step={}}}",
                       to_string(contact.a), to_string(contact.b), contact.sensor, to_string(contact.normal),
                       to_string(contact.point), contact.depth, contact.approach_speed, contact.impulse, contact.step);
}

std::string to_string(const JointBreak& broken) {
    return fmt::format("{{{} a={} b={} point={} force={} torque={}}}", id_text("joint", broken.joint.id(), broken.name),
                       to_string(broken.a), to_string(broken.b), to_string(broken.point), to_string(broken.force),
                       broken.torque);
}

std::string to_string(const RayHit& hit) {
    return fmt::format("{{{} point={} normal={} fraction={} distance={}}}", to_string(hit.body), to_string(hit.point),
                       to_string(hit.normal), hit.fraction, hit.distance);
}

std::string to_string(const NearestHit& hit) {
    return fmt::format("{{{} point={} normal={} distance={}}}", to_string(hit.body), to_string(hit.point),
                       to_string(hit.normal), hit.distance);
}

std::string to_string(const Diagnosis& diagnosis) { return diagnosis.message; }
std::string to_string(const Difference& difference) { return difference.message; }

}  // namespace rigid::inline v1
