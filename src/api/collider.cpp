#include <rigid/collider.hpp>

#include "contacts/materials.hpp"
#include "world/checks.hpp"
#include "world/edits.hpp"
#include "world/handles.hpp"
#include "world/reporting.hpp"

namespace rigid::inline v1 {

using detail::ColliderCall;
using detail::ColliderEdit;
using detail::Index;

namespace {

const ColliderDef& def_of(const ColliderCall& call) { return call.record().def; }

/// Returns whether it was a change.
template <class T>
bool change(const ColliderEdit& call, T ColliderDef::* field, const T& value) {
    ColliderDef def = call.record().def;
    if (std::exchange(def.*field, value) == value) return false;
    check(call, *call.record().shape, def);
    call.edit().def = def;
    return true;
}

template <class T>
void change_kind(const ColliderEdit& call, T ColliderDef::* field, T value) {
    if (change(call, field, value)) rebuild(call.state, call.index);
}

void change_material(const ColliderEdit& call, float ColliderDef::* field, float value) {
    if (!change(call, field, value)) return;
    detail::State& state = call.state;
    state.contacts.for_each_pair_of_collider(state.catalog, state.movers, call.index, [&](Index pair, Index) {
        wake_pair(state, pair);
        if (state.contacts.pairs[pair].has_manifold()) mix_materials(state.contacts, state.catalog, state.tuning, pair);
    });
}

}  // namespace

bool Collider::valid() const noexcept { return detail::is_valid(*this); }

Body Collider::body() const {
    const ColliderCall call{*this, "Collider::body"};
    return body_handle(call.state, call.record().body);
}

Shape Collider::shape() const { return *ColliderCall{*this, "Collider::shape"}.record().shape; }

Aabb Collider::bounds() const {
    const ColliderCall call{*this, "Collider::bounds"};
    Aabb box = detail::empty_box;
    for (const Piece& piece : call.record().shape->pieces())
        box = merged(box, rigid::bounds(piece, call.state.frame(call.record().body)));
    return box;
}

bool Collider::contains(Vec2 world_point) const {
    const ColliderCall call{*this, "Collider::contains"};
    call.finite("the point", world_point);
    return call.record().shape->contains(untransform_point(call.state.frame(call.record().body), world_point));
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

void Collider::set_shape(const Shape& shape) const {
    const ColliderEdit call{*this, "Collider::set_shape"};
    check(call, shape, call.record().def);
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
    change_kind({*this, "Collider::set_one_way"}, &ColliderDef::one_way, direction);
}
void Collider::set_events(bool events) const {
    change_kind({*this, "Collider::set_events"}, &ColliderDef::events, events);
}

void Collider::set_user_data(std::uint64_t data) const {
    const ColliderEdit call{*this, "Collider::set_user_data"};
    call.state.events.freeze(call.state.catalog);
    keep_touches_of_collider(call.state, call.index);
    call.edit().def.user_data = data;
}

void Collider::refilter() const {
    const ColliderEdit call{*this, "Collider::refilter"};
    detail::refilter(call.state, call.index);
}

}  // namespace rigid::inline v1
