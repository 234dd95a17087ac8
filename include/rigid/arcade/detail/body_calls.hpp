// The members of ArcadeBody, but for its listeners.
#pragma once

#include <rigid/arcade/detail/handles.hpp>
#include <rigid/arcade/detail/neighbours.hpp>
#include <rigid/arcade/detail/words.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

inline bool ArcadeBody::valid() const noexcept {
    return engine_ != nullptr && engine_->model.find(detail::arcade_engine::raw(id_)) != detail::arcade_engine::nobody;
}

inline PhysicsWorld& ArcadeBody::world() const { return *Call{*this, "ArcadeBody::world"}.engine.owner; }

// ---- Where it is and how it moves ----

inline Vec2 ArcadeBody::position() const { return narrow(Call{*this, "ArcadeBody::position"}.body.form.position); }
inline Vec2 ArcadeBody::velocity() const { return narrow(Call{*this, "ArcadeBody::velocity"}.body.velocity); }
inline Aabb ArcadeBody::bounds() const { return narrow(Call{*this, "ArcadeBody::bounds"}.body.form.box()); }

inline Vec2 ArcadeBody::interpolated() const {
    const Call call{*this, "ArcadeBody::interpolated"};
    return narrow(detail::arcade_engine::interpolated(call.body, call.engine.clock.alpha));
}

inline std::optional<Vec2> ArcadeBody::move_target() const {
    const Call call{*this, "ArcadeBody::move_target"};
    return call.body.has_target ? std::optional(narrow(call.body.target)) : std::nullopt;
}

inline bool ArcadeBody::contains(Vec2 point) const {
    using detail::arcade_engine::wide;
    const Call call{*this, "ArcadeBody::contains"};
    call.finite("point", point);
    return gap_to(figure_of(call.body.form, {wide(point)})).size <= 0;
}

inline void ArcadeBody::set_velocity(Vec2 velocity) const {
    using detail::arcade_engine::wide;
    const Edit call{*this, "ArcadeBody::set_velocity"};
    call.finite("velocity", velocity);
    if (call.body.def.type != BodyType::Static) call.body.velocity = wide(velocity);
    call.body.has_target = false;
}

inline void ArcadeBody::kick(Vec2 velocity_change) const {
    using detail::arcade_engine::wide;
    const Edit call{*this, "ArcadeBody::kick"};
    call.finite("velocity_change", velocity_change);
    call.add_velocity(wide(velocity_change));
}

inline void ArcadeBody::apply_impulse(Vec2 impulse) const {
    using detail::arcade_engine::wide;
    const Edit call{*this, "ArcadeBody::apply_impulse"};
    call.finite("impulse", impulse);
    call.add_velocity((1 / wide(call.body.def.mass)) * wide(impulse));
}

inline void ArcadeBody::teleport(Vec2 position) const {
    using detail::arcade_engine::wide;
    const Edit call{*this, "ArcadeBody::teleport"};
    call.position("position", position);
    auto& body = call.body;
    body.form.position = body.previous = wide(position);
    body.displaced = true;
    body.has_target = false;
    body.blocked = body.touched = 0;
    body.lose_footing();
    call.place();
}

inline void ArcadeBody::move_to(Vec2 position) const {
    using detail::arcade_engine::wide;
    const Edit call{*this, "ArcadeBody::move_to"};
    call.position("position", position);
    call.require(call.body.def.type == BodyType::Kinematic, "the body is not kinematic");
    call.body.target = wide(position);
    call.body.has_target = call.engine.has_targets = true;
    call.body.hurried = call.engine.stepping;
}

inline void ArcadeBody::drop_through() const {
    const Edit call{*this, "ArcadeBody::drop_through"};
    call.engine.change([&] { detail::arcade_engine::drop_through(call.engine.space, call.index); });
}

// ---- What it meets ----

inline Sides ArcadeBody::blocked() const {
    const Call call{*this, "ArcadeBody::blocked"};
    return sides_around(call.engine.space, call.index, false);
}
inline Sides ArcadeBody::touching() const {
    const Call call{*this, "ArcadeBody::touching"};
    return sides_around(call.engine.space, call.index, true);
}
inline bool ArcadeBody::crushed() const { return Call{*this, "ArcadeBody::crushed"}.body.crushed; }

inline std::optional<ArcadeGround> ArcadeBody::ground() const {
    using namespace detail::arcade_engine;
    const Call call{*this, "ArcadeBody::ground"};
    if (call.body.footing != Footing::Ground) return std::nullopt;
    const TileKind* kind = call.engine.model.kind_at(call.body.ground);
    return ArcadeGround{Handles::item(call.engine, call.body.ground), narrow(call.body.ground_normal),
                        kind != nullptr ? kind->friction.value_or(default_friction) : default_friction};
}

// ---- Settings ----

inline ArcadeBodyDef ArcadeBody::def() const {
    const auto& body = Call{*this, "ArcadeBody::def"}.body;
    ArcadeBodyDef now = body.def;
    now.position = narrow(body.form.position);
    now.velocity = narrow(body.velocity);
    return now;
}

inline Vec2 ArcadeBody::size() const { return narrow(2 * Call{*this, "ArcadeBody::size"}.body.form.extent()); }
inline BodyType ArcadeBody::type() const { return Call{*this, "ArcadeBody::type"}.body.def.type; }
inline float ArcadeBody::radius() const { return Call{*this, "ArcadeBody::radius"}.body.def.radius; }
inline Vec2 ArcadeBody::acceleration() const { return Call{*this, "ArcadeBody::acceleration"}.body.def.acceleration; }
inline Vec2 ArcadeBody::drag() const { return Call{*this, "ArcadeBody::drag"}.body.def.drag; }
inline Vec2 ArcadeBody::max_velocity() const { return Call{*this, "ArcadeBody::max_velocity"}.body.def.max_velocity; }
inline float ArcadeBody::bounce() const { return Call{*this, "ArcadeBody::bounce"}.body.def.bounce; }
inline float ArcadeBody::mass() const { return Call{*this, "ArcadeBody::mass"}.body.def.mass; }
inline float ArcadeBody::gravity_scale() const {
    return Call{*this, "ArcadeBody::gravity_scale"}.body.def.gravity_scale;
}
inline Filter ArcadeBody::filter() const { return Call{*this, "ArcadeBody::filter"}.body.def.filter; }
inline bool ArcadeBody::sensor() const { return Call{*this, "ArcadeBody::sensor"}.body.def.sensor; }
inline bool ArcadeBody::one_way() const { return Call{*this, "ArcadeBody::one_way"}.body.def.one_way; }
inline std::uint64_t ArcadeBody::user_data() const { return Call{*this, "ArcadeBody::user_data"}.body.def.user_data; }
inline float ArcadeBody::max_slope() const { return Call{*this, "ArcadeBody::max_slope"}.body.def.max_slope; }
inline bool ArcadeBody::ground_snap() const { return Call{*this, "ArcadeBody::ground_snap"}.body.def.ground_snap; }
inline bool ArcadeBody::bounded() const { return Call{*this, "ArcadeBody::bounded"}.body.def.bounded; }
inline bool ArcadeBody::enabled() const { return Call{*this, "ArcadeBody::enabled"}.body.def.enabled; }
inline bool ArcadeBody::events() const { return Call{*this, "ArcadeBody::events"}.body.def.events; }

inline void ArcadeBody::set_type(BodyType type) const {
    const Edit call{*this, "ArcadeBody::set_type"};
    if (!call.set(&ArcadeBodyDef::type, type)) return;
    if (type == BodyType::Static) call.body.velocity = {};
    call.body.has_target = call.body.crushed = false;
    call.body.blocked = call.body.touched = 0;
    call.place();
}

inline void ArcadeBody::set_size(Vec2 size) const { Edit{*this, "ArcadeBody::set_size"}.reshape(size, 0); }
inline void ArcadeBody::set_radius(float radius) const { Edit{*this, "ArcadeBody::set_radius"}.reshape({}, radius); }
inline void ArcadeBody::set_acceleration(Vec2 acceleration) const {
    Edit{*this, "ArcadeBody::set_acceleration"}.set(&ArcadeBodyDef::acceleration, acceleration);
}
inline void ArcadeBody::set_drag(Vec2 drag) const {
    Edit{*this, "ArcadeBody::set_drag"}.set(&ArcadeBodyDef::drag, drag);
}
inline void ArcadeBody::set_max_velocity(Vec2 velocity) const {
    Edit{*this, "ArcadeBody::set_max_velocity"}.set(&ArcadeBodyDef::max_velocity, velocity);
}
inline void ArcadeBody::set_bounce(float bounce) const {
    Edit{*this, "ArcadeBody::set_bounce"}.set(&ArcadeBodyDef::bounce, bounce);
}
inline void ArcadeBody::set_mass(float mass) const {
    Edit{*this, "ArcadeBody::set_mass"}.set(&ArcadeBodyDef::mass, mass);
}
inline void ArcadeBody::set_gravity_scale(float scale) const {
    Edit{*this, "ArcadeBody::set_gravity_scale"}.set(&ArcadeBodyDef::gravity_scale, scale);
}
inline void ArcadeBody::set_filter(Filter filter) const {
    Edit{*this, "ArcadeBody::set_filter"}.set_and_place(&ArcadeBodyDef::filter, filter);
}
inline void ArcadeBody::set_sensor(bool sensor) const {
    Edit{*this, "ArcadeBody::set_sensor"}.set_and_place(&ArcadeBodyDef::sensor, sensor);
}
inline void ArcadeBody::set_one_way(bool one_way) const {
    Edit{*this, "ArcadeBody::set_one_way"}.set_and_place(&ArcadeBodyDef::one_way, one_way);
}
inline void ArcadeBody::set_user_data(std::uint64_t data) const {
    const Edit call{*this, "ArcadeBody::set_user_data"};
    call.body.def.user_data = data;
    call.engine.finder.forget(call.index);  // Its touches hold copies.
}
inline void ArcadeBody::set_max_slope(float angle) const {
    Edit{*this, "ArcadeBody::set_max_slope"}.set(&ArcadeBodyDef::max_slope, angle);
}
inline void ArcadeBody::set_ground_snap(bool snap) const {
    Edit{*this, "ArcadeBody::set_ground_snap"}.set(&ArcadeBodyDef::ground_snap, snap);
}
inline void ArcadeBody::set_bounded(bool bounded) const {
    Edit{*this, "ArcadeBody::set_bounded"}.set_and_place(&ArcadeBodyDef::bounded, bounded);
}
inline void ArcadeBody::set_enabled(bool enabled) const {
    Edit{*this, "ArcadeBody::set_enabled"}.set_and_place(&ArcadeBodyDef::enabled, enabled);
}
inline void ArcadeBody::set_events(bool events) const {
    Edit{*this, "ArcadeBody::set_events"}.set(&ArcadeBodyDef::events, events);
}

inline std::string ArcadeBody::describe() const {
    return detail::arcade_engine::describe(Call{*this, "ArcadeBody::describe"}.body);
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
