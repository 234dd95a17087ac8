#include <rigid/engine/base/field_text.hpp>
#include <rigid/engine/support/label.hpp>
#include <rigid/fields.hpp>
#include <rigid/print.hpp>

#include <fmt/format.h>

namespace rigid::inline v1 {
namespace {

template <class Id>
std::string id_text(std::string_view kind, Id id, std::string_view name = {}) {
    return id == Id{} ? fmt::format("null {}", kind) : fmt::format("{} {}", kind, detail::label(id, name));
}

template <class Handle>
std::string stale_mark(Handle handle) {
    return handle.valid() || handle == Handle{} ? "" : " (removed)";
}

}  // namespace

using detail::text_of;

std::string_view to_string(BodyType type) noexcept { return name_of(type); }
std::string_view to_string(Combine combine) noexcept { return name_of(combine); }
std::string_view to_string(ErrorCode code) noexcept { return name_of(code); }
std::string_view to_string(Falloff falloff) noexcept { return name_of(falloff); }
std::string_view to_string(JointKind kind) noexcept { return name_of(kind); }
std::string_view to_string(Problem problem) noexcept { return name_of(problem); }
std::string_view to_string(ShapeKind kind) noexcept { return name_of(kind); }
std::string_view to_string(SolidSide side) noexcept { return name_of(side); }
std::string_view to_string(YAxis y_axis) noexcept { return name_of(y_axis); }

std::string to_string(Vec2 vector) { return text_of(vector); }
std::string to_string(Rot rotation) { return fmt::format("{{cos={} sin={}}}", rotation.cos, rotation.sin); }

std::string to_string(const Pose& pose) { return text_of(pose); }
std::string to_string(const Transform& transform) {
    return fmt::format("{{position={} rotation={}}}", to_string(transform.position), to_string(transform.rotation));
}

std::string to_string(const Aabb& area) {
    return fmt::format("{{min={} max={}}}", to_string(area.min), to_string(area.max));
}

std::string to_string(const MassData& mass) { return text_of(mass); }
std::string to_string(const Shape& shape) {
    constexpr std::size_t most_shown = 8;
    const Points points = shape.points();
    std::string words = fmt::format("{{{} radius={}", to_string(shape.kind()), shape.radius());
    for (const Vec2 point : points.first(minimum(points.size(), most_shown))) words += ' ' + to_string(point);
    if (points.size() > most_shown) words += fmt::format(" and {} more", points.size() - most_shown);
    if (!shape.holes().empty()) words += fmt::format(" holes={}", shape.holes().size());
    return words + '}';
}

std::string to_string(const Filter& filter) { return text_of(filter); }
std::string to_string(Range range) { return text_of(range); }
std::string to_string(Motor motor) { return text_of(motor); }
std::string to_string(AxisLocks locks) { return text_of(locks); }
std::string to_string(TileCell cell) { return fmt::format("{{column={} row={}}}", cell.column, cell.row); }

std::string to_string(Spring spring) { return text_of(spring); }
std::string to_string(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.red, color.green, color.blue, color.alpha);
}

std::string to_string(TileRect area) {
    return fmt::format("{{column={} row={} columns={} rows={}}}", area.column, area.row, area.columns, area.rows);
}

std::string to_string(const WorldDef& def) { return text_of(def); }
std::string to_string(const Tuning& tuning) { return text_of(tuning); }
std::string to_string(const BodyDef& def) { return text_of(def); }
std::string to_string(const ColliderDef& def) { return text_of(def); }
std::string to_string(const EdgeMaterial& material) { return text_of(material); }
std::string to_string(const JointDef& def) { return text_of(def); }
std::string to_string(BodyId id) { return id_text("body", id); }
std::string to_string(ColliderId id) { return id_text("collider", id); }
std::string to_string(JointId id) { return id_text("joint", id); }

std::string to_string(Body body) { return id_text("body", body.id(), body ? body.name() : "") + stale_mark(body); }
std::string to_string(Collider collider) { return to_string(collider.id()) + stale_mark(collider); }

std::string to_string(Joint joint) {
    return id_text("joint", joint.id(), joint ? joint.name() : "") + stale_mark(joint);
}

std::string to_string(const Contact& contact) {
    return fmt::format(
        "{{a={} b={} sensor={} normal={} point={} depth={} approach_speed={} impulse={} "
        "friction_impulse={} step={}}}",
        to_string(contact.a), to_string(contact.b), contact.sensor, to_string(contact.normal), to_string(contact.point),
        contact.depth, contact.approach_speed, contact.impulse, contact.friction_impulse, contact.step);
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
