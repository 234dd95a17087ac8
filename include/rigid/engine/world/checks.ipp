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

}  // namespace rigid::inline v1::detail
