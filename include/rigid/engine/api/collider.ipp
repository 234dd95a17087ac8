#include <rigid/collider.hpp>
#include <rigid/engine/base/field_checks.hpp>
#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/reporting.hpp>
#include <rigid/fields.hpp>

namespace rigid::inline v1 {

using detail::ColliderCall;
using detail::ColliderEdit;
using detail::Index;

namespace {

const ColliderDef& def_of(const ColliderCall& call) { return call.record().def; }

/// A grid is all that there is to know of its tiles, so their kind follows their collider.
template <class T>
void store(const ColliderEdit& call, T ColliderDef::* field, const T& value) {
    detail::ColliderRecord& record = call.edit();
    record.def.*field = value;
    if (record.tile != 0) call.state.objects.edit_tiles(record.body).adopt(record.tile, record.def);
}

void spare_tiles(const ColliderEdit& call) {
    call.require(call.record().tile == 0, "the collider is of tiles; change their kind with set_kind instead");
}

/// Returns whether it was a change.
template <class T>
bool change(const ColliderEdit& call, T ColliderDef::* field, const T& value) {
    ColliderDef def = call.record().def;
    if (std::exchange(def.*field, value) == value) return false;
    call.record().tile != 0 ? check(call, def) : check(call, *call.record().shape, def);
    store(call, field, value);
    return true;
}

template <class T>
void change_kind(const ColliderEdit& call, T ColliderDef::* field, T value) {
    if (change(call, field, value)) rebuild(call.state, call.index);
}

/// Its range does not depend on the rest of the def.
void change_material(const ColliderEdit& call, float ColliderDef::* field, float value) {
    check_field(call, field, value);
    if (call.record().def.*field == value) return;
    store(call, field, value);
    remix(call.state, call.index);
}

}  // namespace

bool Collider::valid() const noexcept { return detail::is_valid(*this); }

Body Collider::body() const {
    const ColliderCall call{*this, "Collider::body"};
    return body_handle(call.state, call.record().body);
}

Shape Collider::shape() const {
    const ColliderCall call{*this, "Collider::shape"};
    if (call.record().tile == 0) return *call.record().shape;
    const detail::TileRecord& tiles = *call.state.objects.bodies[call.record().body].tiles();
    std::vector<Piece> pieces;
    detail::TileRecord::for_each_chunk(tiles.meshes, tiles.grid.cells(), [&](int, int, const detail::TileMesh& mesh) {
        for (const detail::TilePart& part : mesh.parts) {
            if (part.key.id == call.record().tile) pieces.push_back(mesh.piece(part));
        }
    });
    return detail::make_tile_shape(pieces);
}

Aabb Collider::bounds() const {
    const ColliderCall call{*this, "Collider::bounds"};
    const detail::ObjectStore& objects = call.state.objects;
    const Transform& frame = call.state.frame(call.record().body);
    if (call.record().first_piece == detail::no_index) return {frame.position, frame.position};
    Aabb box = detail::empty_box;
    objects.for_each_piece_of_collider(
        call.index, [&](Index piece) { box = merged(box, rigid::bounds(objects.pieces[piece].piece(), frame)); });
    return box;
}

bool Collider::contains(Vec2 world_point) const {
    const ColliderCall call{*this, "Collider::contains"};
    call.finite("the point", world_point);
    const detail::ColliderRecord& record = call.record();
    const Vec2 local = untransform_point(call.state.frame(record.body), world_point);
    if (record.tile != 0) return call.state.objects.bodies[record.body].tiles()->contains(record.tile, local);
    return record.shape->contains(local);
}

ColliderDef Collider::def() const { return def_of({*this, "Collider::def"}); }
float Collider::density() const { return def_of({*this, "Collider::density"}).density; }
float Collider::friction() const { return def_of({*this, "Collider::friction"}).friction; }
float Collider::restitution() const { return def_of({*this, "Collider::restitution"}).restitution; }
float Collider::rolling_resistance() const {
    return def_of({*this, "Collider::rolling_resistance"}).rolling_resistance;
}
float Collider::surface_speed() const { return def_of({*this, "Collider::surface_speed"}).surface_speed; }
Filter Collider::filter() const { return def_of({*this, "Collider::filter"}).filter; }
bool Collider::sensor() const { return def_of({*this, "Collider::sensor"}).sensor; }
Vec2 Collider::one_way() const { return def_of({*this, "Collider::one_way"}).one_way; }
bool Collider::events() const { return def_of({*this, "Collider::events"}).events; }
std::uint64_t Collider::user_data() const { return def_of({*this, "Collider::user_data"}).user_data; }
bool Collider::sees_sensors() const { return def_of({*this, "Collider::sees_sensors"}).sees_sensors; }
SolidSide Collider::solid_side() const { return def_of({*this, "Collider::solid_side"}).solid_side; }

void Collider::set_shape(const Shape& shape) const {
    const ColliderEdit call{*this, "Collider::set_shape"};
    spare_tiles(call);
    check(call, shape, call.record().def);
    const std::size_t pieces = shape.pieces().size();
    check_room_for_pieces(call, call.state.objects, pieces - minimum(pieces, call.record().shape->pieces().size()));
    if (*call.record().shape != shape) replace_shape(call.state, call.index, shape);
}

void Collider::set_density(float density) const {
    const ColliderEdit call{*this, "Collider::set_density"};
    if (change(call, &ColliderDef::density, density)) update_mass(call.state, call.record().body);
}

void Collider::set_friction(float friction) const {
    change_material({*this, "Collider::set_friction"}, &ColliderDef::friction, friction);
}

void Collider::set_restitution(float restitution) const {
    change_material({*this, "Collider::set_restitution"}, &ColliderDef::restitution, restitution);
}

void Collider::set_rolling_resistance(float resistance) const {
    change_material({*this, "Collider::set_rolling_resistance"}, &ColliderDef::rolling_resistance, resistance);
}

void Collider::set_surface_speed(float speed) const {
    change_material({*this, "Collider::set_surface_speed"}, &ColliderDef::surface_speed, speed);
}

void Collider::set_filter(Filter filter) const {
    const ColliderEdit call{*this, "Collider::set_filter"};
    if (change(call, &ColliderDef::filter, filter)) detail::refilter(call.state, call.index);
}

void Collider::set_sensor(bool sensor) const {
    const ColliderEdit call{*this, "Collider::set_sensor"};
    change_kind(call, &ColliderDef::sensor, sensor);
    if (!sensor) call.state.areas.set(id(), std::nullopt);
}
void Collider::set_one_way(Vec2 direction) const {
    const ColliderEdit call{*this, "Collider::set_one_way"};
    if (direction != call.record().def.one_way) spare_tiles(call);
    change_kind(call, &ColliderDef::one_way, direction);
}
void Collider::set_events(bool events) const {
    change_kind({*this, "Collider::set_events"}, &ColliderDef::events, events);
}

void Collider::set_sees_sensors(bool sees) const {
    const ColliderEdit call{*this, "Collider::set_sees_sensors"};
    call.require(call.record().tile == 0 || sees == call.record().def.sees_sensors,
                 "the collider is of tiles; set it in their defaults, or on the other sensor");
    change_kind(call, &ColliderDef::sees_sensors, sees);
}

void Collider::set_solid_side(SolidSide side) const {
    change_kind({*this, "Collider::set_solid_side"}, &ColliderDef::solid_side, side);
}

void Collider::set_user_data(std::uint64_t data) const {
    const ColliderEdit call{*this, "Collider::set_user_data"};
    call.state.events.freeze(call.state.objects);
    keep_touches_of_collider(call.state, call.index);
    store(call, &ColliderDef::user_data, data);
}

void Collider::refilter() const {
    const ColliderEdit call{*this, "Collider::refilter"};
    detail::refilter(call.state, call.index);
}

}  // namespace rigid::inline v1
