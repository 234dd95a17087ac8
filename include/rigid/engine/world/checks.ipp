#include <rigid/engine/base/field_checks.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/record_fields.hpp>

namespace rigid::inline v1::detail {

void check(const Call& call, const WorldDef& def) {
    check_fields(call, def);
    if (!is_supported(def.simd)) {
        call.fail(ErrorCode::InvalidArgument,
                  "simd is " + std::string(to_string(def.simd)) + ", which this processor lacks");
    }
}

void check(const Call& call, const Tuning& tuning) { check_fields(call, tuning); }
void check(const Call& call, const BodyDef& def) { check_fields(call, def); }
void check(const Call& call, const MassData& mass) { check_fields(call, mass); }
void check(const Call& call, const JointDef& def) { check_fields(call, def); }

void check(const Call& call, const ColliderDef& def) {
    check_fields(call, def);
    call.require(def.solid_side == SolidSide::Both, "solid_side is set, which tiles cannot have; use one_way");
}

void check(const Call& call, const Shape& shape, const std::vector<EdgeMaterial>& materials) {
    if (materials.empty()) return;
    call.require(has_edges(shape), "edge_materials is set, which only a chain, a loop or a segment can have");
    if (materials.size() != shape.pieces().size()) {
        call.complain(
            "edge_materials is a list of " + std::to_string(materials.size()) + ", for " +
            std::to_string(shape.pieces().size()) +
            " edges; chain() and loop() drop points that are in line, while exact_chain() and exact_loop() keep them");
    }
    for (const EdgeMaterial& material : materials) check_fields(call, material);
}

void check(const Call& call, const Shape& shape, const ColliderDef& def) {
    call.require(shape.kind() != ShapeKind::TileGrid,
                 "the shape is a tile grid; World::add_tile_grid makes a body of tiles");
    check_fields(call, def);
    call.require(def.solid_side == SolidSide::Both || has_edges(shape),
                 "solid_side is set, which only a chain, a loop or a segment can have; use one_way");
    const MassData unit = shape.mass(1);
    if (!(unit.mass * def.density <= 1e20f && unit.inertia * def.density <= 1e30f))
        call.refuse("density", def.density, "lower for a shape so large");
}

void check(const Call& call, const TileGrid& grid, YAxis y_axis) {
    call.one_of("y_axis", y_axis, YAxis::Up);
    call.position("the far corner", TileRecord{grid, y_axis}.mirrored(grid.bounds().max));
}

void check(const Call& call, const AreaEffect& effect, bool of_tiles) {
    call.require(!of_tiles || !std::holds_alternative<RadialGravity>(effect),
                 "the collider is of tiles, which can have any effect but radial gravity");
    std::visit([&](const auto& kind) { check_fields(call, kind); }, effect);
}

void check_reference_angle(const Call& call, std::string_view field, double angle) {
    call.within(field, static_cast<float>(angle), -2 * max_magnitude, 2 * max_magnitude);
}

void check_room_for_body(const Call& call, const ObjectStore& objects) {
    call.room_for("bodies", objects.bodies.size(), max_bodies);  // The ground stands for the new one.
}

void check_room_for_pieces(const Call& call, const ObjectStore& objects, std::uint64_t more) {
    call.room_for("convex pieces", objects.pieces.size() + more, max_pieces);
}

void check_character_size(const Call& call, Vec2 size, float meter) {
    const float most = minimum(1e3f * meter, max_coordinate / 8);
    call.within("size.x", size.x, 0.05f * meter, most);
    call.within("size.y", size.y, 0.05f * meter, most);
}

CharacterSettings with_defaults(const Call& call, CharacterSettings settings, Vec2 size, float meter) {
    const auto length = [&](std::string_view name, std::optional<float>& value, float preset, float most) {
        call.within(name, *(value = value.value_or(preset * meter)), 0.f, most * meter);
    };
    length("jump_height", settings.jump_height, 1.2f, 1e4f);
    length("step_height", settings.step_height, 0.3f, 1e3f);
    length("snap_distance", settings.snap_distance, 0.3f, 1e3f);
    settings.acceleration = settings.acceleration.value_or(60 * meter);
    settings.air_acceleration = settings.air_acceleration.value_or(30 * meter);
    settings.mass = settings.mass.value_or(size.x * size.y);
    settings.push_force = settings.push_force.value_or(*settings.mass * 20 * meter);
    check_fields(call, settings);
    return settings;
}

void check(const Call& call, const ObjectStore& objects, const WorldDef& world, const CharacterState& character) {
    check_fields(call, character);
    check_character_size(call, character.size, world.units_per_meter);
    call.require(with_defaults(call, character.settings, character.size, world.units_per_meter) == character.settings,
                 "one of its settings is empty");
    const Index collider = objects.colliders.find(static_cast<std::uint64_t>(character.collider));
    call.require(collider != no_index && objects.colliders[collider].tile == 0 &&
                     BodyId{objects.bodies.id(objects.colliders[collider].body)} == character.body,
                 "its body or collider is not in the world");
}

}  // namespace rigid::inline v1::detail
