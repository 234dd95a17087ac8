// Values, bodies and worlds as text.
#include <rigid/arcade/print.hpp>
#include <rigid/engine/arcade/handles.hpp>
#include <rigid/engine/arcade/invariants.hpp>
#include <rigid/engine/base/field_text.hpp>

namespace rigid::inline v1::arcade {
namespace {

/// The sum makes a negative zero plain.
std::string vector_text(Vec2 vector) { return detail::text_of(vector + Vec2{}); }

template <class Handle>
std::string handle_text(Handle handle) {
    return to_string(handle.id()) + (handle.valid() || handle == Handle{} ? "" : " (removed)");
}

std::string body_text(const BodyRecord& body) {
    const ArcadeBodyDef& def = body.def;
    std::string words = fmt::format("{} {}", to_string(ArcadeBodyId{body.id}), name_of(def.type));
    if (!def.enabled) words += " disabled";
    if (def.sensor) words += " sensor";
    if (def.one_way) words += " one-way";
    if (body.ground_state == detail::arcade_engine::GroundState::Ground) words += " grounded";
    if (body.crushed) words += " crushed";
    words += " position=" + vector_text(to_float(body.shape.position));
    if (def.type != BodyType::Static) words += " velocity=" + vector_text(to_float(body.velocity));
    if (body.dynamic()) words += fmt::format(" mass={}", def.mass);
    return words + (def.radius > 0 ? fmt::format(" radius={}", def.radius) : " size=" + vector_text(def.size));
}

}  // namespace

std::string to_string(Tile tile) {
    constexpr EnumNames<5> names{"empty", "solid", "one_way", "slope_left", "slope_right"};
    const auto number = static_cast<std::size_t>(tile);
    return number < names.size() ? std::string{names[number]} : fmt::format("kind {}", number);
}

std::string to_string(const TileRef& ref) {
    return fmt::format("{{column={} row={} tile={}}}", ref.column, ref.row, to_string(ref.tile));
}

std::string to_string(const TileHit& hit) {
    return fmt::format("{{column={} row={} tile={} point={} normal={} fraction={}}}", hit.column, hit.row,
                       to_string(hit.tile), vector_text(hit.point), vector_text(hit.normal), hit.fraction);
}

std::string to_string(const Sides& sides) {
    return fmt::format("{{left={} right={} up={} down={}}}", sides.left, sides.right, sides.up, sides.down);
}

std::string to_string(const ArcadeBodyDef& def) { return detail::fields_text(def); }
std::string to_string(const PhysicsWorldDef& def) { return detail::fields_text(def); }
std::string to_string(ArcadeBody body) { return handle_text(body); }
std::string to_string(const TileLayer& layer) { return handle_text(layer); }
std::string to_string(const ArcadeDifference& difference) { return difference.message; }

std::string to_string(ArcadeBodyId id) {
    return id == ArcadeBodyId{} ? "null body"
                                : "body " + detail::arcade_engine::label_of(static_cast<std::uint64_t>(id));
}

std::string to_string(TileLayerId id) {
    return id == TileLayerId{} ? "null layer" : fmt::format("layer {}", static_cast<std::uint64_t>(id));
}

std::string to_string(const ArcadeItem& item) {
    if (item.body != ArcadeBody{}) return to_string(item.body);
    if (item.layer == TileLayer{}) return "the bounds";
    return to_string(item.layer) + ' ' + to_string(TileRef{item.column, item.row, item.tile});
}

std::string to_string(const ArcadeGround& ground) {
    return fmt::format("{{on={} normal={} friction={}}}", to_string(static_cast<const ArcadeItem&>(ground)),
                       vector_text(ground.normal), ground.friction);
}

std::string to_string(const ArcadeRayHit& hit) {
    return fmt::format("{{on={} point={} normal={} fraction={} distance={}}}",
                       to_string(static_cast<const ArcadeItem&>(hit)), vector_text(hit.point), vector_text(hit.normal),
                       hit.fraction, hit.distance);
}

std::string to_string(const ArcadeContact& contact) {
    const ArcadeItem b{contact.b, contact.layer, contact.column, contact.row, contact.tile};
    return fmt::format("{{a={} b={} sensor={} normal={} point={} depth={} approach_speed={} step={}}}",
                       to_string(contact.a), to_string(b), contact.sensor, vector_text(contact.normal),
                       vector_text(contact.point), contact.depth, contact.approach_speed, contact.step);
}

std::string ArcadeBody::describe() const { return body_text(BodyCall{*this, "ArcadeBody::describe"}.body); }

std::string PhysicsWorld::dump() const {
    const Model& model = WorldCall{*this, "PhysicsWorld::dump"}.model;
    std::string text =
        fmt::format("bodies={} layers={} step={}\n", bodies().size(), model.layers.size(), model.step_count);
    for (const BodyRecord& record : model.bodies) {
        if (record.alive) text += body_text(record) + '\n';
    }
    for (const auto& [id, map] : model.layers) {
        text += fmt::format("layer {} columns={} rows={} tile_size={} origin={}\n", id, map.columns(), map.rows(),
                            vector_text(map.tile_size()), vector_text(map.origin()));
    }
    return text;
}

}  // namespace rigid::inline v1::arcade
