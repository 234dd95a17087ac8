// Changing a body.
#include <rigid/body.hpp>

#include "world/checks.hpp"
#include "world/edits.hpp"
#include "world/handles.hpp"

namespace rigid::inline v1 {

using detail::BodyEdit;
using detail::Index;
using detail::Motion;

namespace {

void spare_the_ground(const BodyEdit& call) {
    call.require(call.index != detail::ground_body,
                 "the ground is only for pinning joints to; add a static body instead");
}

template <class T>
void change(const BodyEdit& call, T BodyDef::* field, const T& value) {
    if (call.record().def.*field == value) return;
    call.edit().def.*field = value;
    apply_settings(call.state, call.index);
    set_velocity(call.state, call.index, velocity_of(call.state, call.index));
    call.state.wake(call.index);
}

void cancel_target(const BodyEdit& call) {
    call.state.movers.links[call.state.movers.slot_of[call.index]].steered = false;
}

bool can_be_pushed(const BodyEdit& call) {
    return call.state.movers.links[call.state.movers.slot_of[call.index]].dynamic;
}

float torque_of(const BodyEdit& call, Vec2 push, Vec2 world_point) {
    call.position("the point", world_point);
    return cross(world_point - center_of(call.state, call.index), push);
}

void add_force(const BodyEdit& call, BodyId id, Vec2 force, float torque) {
    if (!can_be_pushed(call) || (force == Vec2{} && torque == 0)) return;
    call.state.forces.push_back({id, force, torque});
    call.state.wake(call.index);
}

void add_impulse(const BodyEdit& call, Vec2 impulse, float angular_impulse) {
    const detail::InverseMass& mass = call.state.movers.mass[call.state.movers.slot_of[call.index]];
    Motion velocity = velocity_of(call.state, call.index);
    velocity.linear += {mass.linear.x * impulse.x, mass.linear.y * impulse.y};
    velocity.angular += mass.angular * angular_impulse;
    call.finite("the resulting velocity", velocity.linear);
    call.finite("the resulting angular velocity", velocity.angular);
    set_velocity(call.state, call.index, velocity);
}

}  // namespace

Collider Body::add(const Shape& shape, const ColliderDef& def) const {
    const BodyEdit call{*this, "Body::add"};
    spare_the_ground(call);
    check(call, shape, def);
    return collider_handle(call.state, add_collider(call.state, call.index, shape, def));
}

void Body::set_name(std::string_view name) const { BodyEdit{*this, "Body::set_name"}.edit().def.name = name; }
void Body::set_user_data(std::uint64_t data) const {
    BodyEdit{*this, "Body::set_user_data"}.edit().def.user_data = data;
}

void Body::set_type(BodyType type) const {
    const BodyEdit call{*this, "Body::set_type"};
    call.one_of("type", type, BodyType::Dynamic);
    if (call.record().def.type == type) return;
    spare_the_ground(call);

    const bool enabled = call.record().def.enabled;
    if (enabled) take_out(call.state, call.index);
    call.edit().def.type = type;
    update_mass(call.state, call.index);
    detail::set_velocity(call.state, call.index, velocity_of(call.state, call.index));
    if (enabled) put_in(call.state, call.index, true);
}

void Body::set_enabled(bool enabled) const {
    const BodyEdit call{*this, "Body::set_enabled"};
    if (call.record().def.enabled == enabled) return;
    spare_the_ground(call);
    call.edit().def.enabled = enabled;
    enabled ? put_in(call.state, call.index, true) : take_out(call.state, call.index);
}

void Body::set_linear_damping(float damping) const {
    const BodyEdit call{*this, "Body::set_linear_damping"};
    call.not_negative("damping", damping);
    change(call, &BodyDef::linear_damping, damping);
}

void Body::set_angular_damping(float damping) const {
    const BodyEdit call{*this, "Body::set_angular_damping"};
    call.not_negative("damping", damping);
    change(call, &BodyDef::angular_damping, damping);
}

void Body::set_gravity_scale(float scale) const {
    const BodyEdit call{*this, "Body::set_gravity_scale"};
    call.finite("scale", scale);
    change(call, &BodyDef::gravity_scale, scale);
}

void Body::set_sleep_thresholds(const SleepThresholds& thresholds) const {
    const BodyEdit call{*this, "Body::set_sleep_thresholds"};
    check(call, thresholds);
    change(call, &BodyDef::sleep_thresholds, thresholds);
}

void Body::set_fixed_rotation(bool fixed) const {
    change({*this, "Body::set_fixed_rotation"}, &BodyDef::fixed_rotation, fixed);
}
void Body::set_bullet(bool bullet) const { change({*this, "Body::set_bullet"}, &BodyDef::bullet, bullet); }
void Body::set_allow_sleep(bool allow) const { change({*this, "Body::set_allow_sleep"}, &BodyDef::allow_sleep, allow); }
void Body::set_locks(AxisLocks locks) const { change({*this, "Body::set_locks"}, &BodyDef::locks, locks); }

void Body::set_mass(const MassData& mass) const {
    const BodyEdit call{*this, "Body::set_mass"};
    call.positive("mass", mass.mass);
    call.position("center", mass.center);
    call.not_negative("inertia", mass.inertia, 1e30f);
    if (call.record().mass_source == detail::MassSource::Hand && call.record().mass == mass) return;
    call.edit().mass = mass;
    call.edit().mass_source = detail::MassSource::Hand;
    update_mass(call.state, call.index);
}

void Body::reset_mass() const {
    const BodyEdit call{*this, "Body::reset_mass"};
    if (call.record().mass_source != detail::MassSource::Hand) return;
    call.edit().mass_source = detail::MassSource::Nominal;
    update_mass(call.state, call.index);
}

void Body::teleport(Vec2 position, float angle) const {
    const BodyEdit call{*this, "Body::teleport"};
    call.position("position", position);
    call.angle("angle", angle);
    cancel_target(call);
    if (pose_of(call.state, call.index) == Pose{position, angle}) return;
    spare_the_ground(call);
    detail::teleport(call.state, call.index, {position, angle});
}

void Body::move_to(Vec2 position, float angle) const {
    const BodyEdit call{*this, "Body::move_to"};
    call.position("position", position);
    call.angle("angle", angle);
    call.require(call.record().def.type == BodyType::Kinematic,
                 "the body must be kinematic; teleport others, or set their velocity");
    const Index slot = call.state.movers.slot_of[call.index];
    if (slot == 0) return detail::teleport(call.state, call.index, {position, angle});
    call.state.targets.push_back({id(), {position, angle}});
    call.state.movers.links[slot].steered = true;
}

void Body::set_velocity(Vec2 velocity) const {
    const BodyEdit call{*this, "Body::set_velocity"};
    call.finite("velocity", velocity);
    cancel_target(call);
    detail::set_velocity(call.state, call.index, {velocity, velocity_of(call.state, call.index).angular});
}

void Body::set_angular_velocity(float velocity) const {
    const BodyEdit call{*this, "Body::set_angular_velocity"};
    call.finite("velocity", velocity);
    cancel_target(call);
    detail::set_velocity(call.state, call.index, {velocity_of(call.state, call.index).linear, velocity});
}

void Body::apply_force(Vec2 force) const {
    const BodyEdit call{*this, "Body::apply_force"};
    call.finite("force", force);
    add_force(call, id(), force, 0);
}

void Body::apply_force(Vec2 force, Vec2 world_point) const {
    const BodyEdit call{*this, "Body::apply_force"};
    call.finite("force", force);
    add_force(call, id(), force, torque_of(call, force, world_point));
}

void Body::apply_torque(float torque) const {
    const BodyEdit call{*this, "Body::apply_torque"};
    call.finite("torque", torque);
    add_force(call, id(), {}, torque);
}

void Body::apply_impulse(Vec2 impulse) const {
    const BodyEdit call{*this, "Body::apply_impulse"};
    call.finite("impulse", impulse);
    add_impulse(call, impulse, 0);
}

void Body::apply_impulse(Vec2 impulse, Vec2 world_point) const {
    const BodyEdit call{*this, "Body::apply_impulse"};
    call.finite("impulse", impulse);
    add_impulse(call, impulse, torque_of(call, impulse, world_point));
}

void Body::apply_angular_impulse(float impulse) const {
    const BodyEdit call{*this, "Body::apply_angular_impulse"};
    call.finite("impulse", impulse);
    add_impulse(call, {}, impulse);
}

void Body::wake() const {
    const BodyEdit call{*this, "Body::wake"};
    wake_around(call.state, call.index);
}

void Body::sleep() const {
    const BodyEdit call{*this, "Body::sleep"};
    if (call.state.movers.is_awake(call.state.movers.slot_of[call.index]))
        rest_island(call.state.islands, call.state.graph(), call.index);
}

}  // namespace rigid::inline v1
