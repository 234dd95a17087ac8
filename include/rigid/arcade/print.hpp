// The arcade's values as text, as <rigid/print.hpp> has the core's. The wording may change.
#pragma once

#include <rigid/arcade.hpp>
#include <rigid/detail/field_list.hpp>

#include <iosfwd>
#include <string>

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

/// "solid", or "kind 7" for one that a map has added.
[[nodiscard]] inline std::string to_string(Tile tile) {
    if (tile > Tile::SlopeRight) return "kind " + std::to_string(static_cast<int>(tile));
    return std::string(detail::enum_name({"empty", "solid", "one_way", "slope_left", "slope_right"}, tile));
}

// As `body 7`. Null and stale handles are no error here.
[[nodiscard]] inline std::string to_string(ArcadeBodyId id) {
    return id == ArcadeBodyId{} ? "null body" : detail::arcade_engine::title_of(detail::arcade_engine::raw(id));
}
[[nodiscard]] inline std::string to_string(ArcadeBody body) {
    return to_string(body.id()) + (body || body == ArcadeBody{} ? "" : " (removed)");
}
[[nodiscard]] inline std::string to_string(TileLayerId id) {
    return id == TileLayerId{} ? "null layer" : "layer " + std::to_string(static_cast<std::uint64_t>(id));
}
[[nodiscard]] inline std::string to_string(const TileLayer& layer) {
    return to_string(layer.id()) + (layer || layer == TileLayer{} ? "" : " (removed)");
}

[[nodiscard]] inline std::string to_string(const Sides& sides) {
    return detail::FieldList{}
        .add("left", sides.left)
        .add("right", sides.right)
        .add("up", sides.up)
        .add("down", sides.down)
        .text();
}

[[nodiscard]] inline std::string to_string(const TileRef& ref) {
    return detail::FieldList{}.add("column", ref.column).add("row", ref.row).add("tile", ref.tile).text();
}

[[nodiscard]] inline std::string to_string(const TileHit& hit) {
    return detail::FieldList{}
        .add("column", hit.column)
        .add("row", hit.row)
        .add("tile", hit.tile)
        .add("point", hit.point)
        .add("normal", hit.normal)
        .add("fraction", hit.fraction)
        .text();
}

[[nodiscard]] inline std::string to_string(const ArcadeBodyDef& def) {
    return detail::FieldList{}
        .add("type", def.type)
        .add("position", def.position)
        .add("size", def.size)
        .add("radius", def.radius)
        .add("velocity", def.velocity)
        .add("acceleration", def.acceleration)
        .add("drag", def.drag)
        .add("max_velocity", def.max_velocity)
        .add("bounce", def.bounce)
        .add("mass", def.mass)
        .add("gravity_scale", def.gravity_scale)
        .add("filter", def.filter)
        .add("sensor", def.sensor)
        .add("one_way", def.one_way)
        .add("user_data", def.user_data)
        .add("max_slope", def.max_slope)
        .add("ground_snap", def.ground_snap)
        .add("bounded", def.bounded)
        .add("enabled", def.enabled)
        .add("events", def.events)
        .text();
}

[[nodiscard]] inline std::string to_string(const PhysicsWorldDef& def) {
    return detail::FieldList{}
        .add("gravity", def.gravity)
        .add("hz", def.hz)
        .add("max_steps", def.max_steps)
        .add("cell_size", def.cell_size)
        .add("bounds", def.bounds)
        .add("hit_threshold", def.hit_threshold)
        .text();
}

/// The body, the tile or "the bounds".
[[nodiscard]] inline std::string to_string(const ArcadeItem& item) {
    if (item.body != ArcadeBody{}) return to_string(item.body);
    if (item.layer == TileLayer{}) return "the bounds";
    return to_string(item.layer) + ' ' + to_string(TileRef{item.column, item.row, item.tile});
}

[[nodiscard]] inline std::string to_string(const ArcadeGround& ground) {
    return detail::FieldList{}
        .add<ArcadeItem>("on", ground)
        .add("normal", ground.normal)
        .add("friction", ground.friction)
        .text();
}

[[nodiscard]] inline std::string to_string(const ArcadeRayHit& hit) {
    return detail::FieldList{}
        .add<ArcadeItem>("on", hit)
        .add("point", hit.point)
        .add("normal", hit.normal)
        .add("fraction", hit.fraction)
        .add("distance", hit.distance)
        .text();
}

[[nodiscard]] inline std::string to_string(const ArcadeContact& contact) {
    return detail::FieldList{}
        .add("a", contact.a)
        .add("b", ArcadeItem{contact.b, contact.layer, contact.column, contact.row, contact.tile})
        .add("sensor", contact.sensor)
        .add("normal", contact.normal)
        .add("point", contact.point)
        .add("depth", contact.depth)
        .add("approach_speed", contact.approach_speed)
        .add("step", contact.step)
        .text();
}

[[nodiscard]] inline std::string to_string(const ArcadeDifference& difference) { return difference.message; }

/// A template, so that a game's own operator for one of these types is preferred.
template <class Traits, class T>
    requires requires(const T& value) { arcade::to_string(value); }
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const T& value) {
    return out << arcade::to_string(value);
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
