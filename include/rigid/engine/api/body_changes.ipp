// Changing a body.
#include <rigid/body.hpp>
#include <rigid/engine/base/field_checks.hpp>
#include <rigid/engine/world/checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/inputs.hpp>
#include <rigid/engine/world/reporting.hpp>
#include <rigid/fields.hpp>

namespace rigid::inline v1 {

using detail::BodyEdit;
using detail::Index;
using detail::Motion;

namespace {

void spare_the_ground(const BodyEdit& call) {
    call.require(call.index != detail::ground_body,
                 "the ground is only for pinning joints to; add a static body instead");
}

float angle_now(const detail::BodyCall& call) { return pose_of(call.state, call.index).angle; }

template <class Push>
RIGID_COLD void push_as_edit(const Body& body, std::string_view call_name, const Push& change) {
    change(BodyEdit{body, call_name});
}

/// A push on a body that is awake cannot fail halfway, so it does without the guards of an edit, which cost more than
/// it does.
template <class Push>
RIGID_INLINE void push_as_given(const Body& body, std::string_view call_name, const Push& change) {
    const detail::BodyCall call{body, call_name};
    if (call.state.locks.load(std::memory_order_relaxed) != 0 ||
        !call.state.bodies.is_awake(call.state.bodies.slot_of[call.index])) [[unlikely]]
        return push_as_edit(body, call_name, change);
    change(call);
}

/// For a push that computes with what it is given.
template <class Push>
RIGID_INLINE void push(const Body& body, std::string_view call_name, const Push& change) {
    push_as_given(body, call_name, [&](const detail::BodyCall& call) {
        const detail::IeeeScope ieee;
        change(call);
    });
}

float torque_of(const detail::BodyCall& call, Vec2 force, Vec2 world_point) {
    call.position("the point", world_point);
    return cross(world_point - center_of(call.state, call.index), force);
}

void add_velocity(const detail::BodyCall& call, Vec2 linear, float angular) {
    const Motion old = velocity_of(call.state, call.index);
    call.finite("the resulting velocity", old.linear + linear);
    call.finite("the resulting angular velocity", old.angular + angular);
    if (call.state.bodies.links[call.state.bodies.slot_of[call.index]].dynamic) {
        set_velocity(call.state, call.index, {old.linear + linear, old.angular + angular});
    }
}

void add_impulse(const detail::BodyCall& call, Vec2 impulse, float angular_impulse) {
    const detail::InverseMass& mass = call.state.bodies.mass[call.state.bodies.slot_of[call.index]];
    add_velocity(call, {mass.linear.x * impulse.x, mass.linear.y * impulse.y}, mass.angular * angular_impulse);
}

}  // namespace

Collider Body::add(const Shape& shape, const ColliderDef& def) const {
    const BodyEdit call{*this, "Body::add"};
    spare_the_ground(call);
    call.require(!call.record().has_tiles(), "the body is of tiles, and can have no other colliders");
    check(call, shape, def);
    check_room_for_pieces(call, call.state.objects, shape.pieces().size());
    return collider_handle(call.state, add_collider(call.state, call.index, shape, def));
}

void Body::set_type(BodyType type) const {
    const BodyEdit call{*this, "Body::set_type"};
    check_field(call, &BodyDef::type, type);
    if (call.record().def.type == type) return;
    spare_the_ground(call);
    call.require(!call.record().has_tiles(), "the body is of tiles, and must stay static");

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
    detail::set_enabled(call.state, call.index, enabled);
}

void Body::set_mass(const MassData& mass) const {
    const BodyEdit call{*this, "Body::set_mass"};
    check(call, mass);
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
    call.finite("angle", angle);
    cancel_target(call.state, call.index);
    if (pose_of(call.state, call.index) == Pose{position, angle}) return;
    spare_the_ground(call);
    detail::teleport(call.state, call.index, {position, angle});
}

void Body::move_to(Vec2 position, float angle) const {
    const BodyEdit call{*this, "Body::move_to"};
    call.position("position", position);
    call.finite("angle", angle);
    call.require(call.record().def.type == BodyType::Kinematic,
                 "the body must be kinematic; teleport others, or set their velocity");
    const Index slot = call.state.bodies.slot_of[call.index];
    if (slot == 0) return detail::teleport(call.state, call.index, {position, angle});
    set_target(call.state, slot, {position, angle});
}

void Body::teleport(Vec2 position) const { teleport(position, angle_now({*this, "Body::teleport"})); }
void Body::move_to(Vec2 position) const { move_to(position, angle_now({*this, "Body::move_to"})); }

void Body::set_velocity(Vec2 velocity) const {
    push_as_given(*this, "Body::set_velocity", [&](const detail::BodyCall& call) {
        call.finite("velocity", velocity);
        cancel_target(call.state, call.index);
        detail::set_velocity(call.state, call.index, {velocity, velocity_of(call.state, call.index).angular});
    });
}

void Body::set_angular_velocity(float velocity) const {
    push_as_given(*this, "Body::set_angular_velocity", [&](const detail::BodyCall& call) {
        call.finite("velocity", velocity);
        cancel_target(call.state, call.index);
        detail::set_velocity(call.state, call.index, {velocity_of(call.state, call.index).linear, velocity});
    });
}

void Body::apply_force(Vec2 force) const {
    // Not a lambda, which compilers would call.
    struct Apply {
        Vec2 force;
        RIGID_INLINE void operator()(const detail::BodyCall& call) const {
            call.finite("force", force);
            add_force(call.state, call.index, force, 0);
        }
    };
    push_as_given(*this, "Body::apply_force", Apply{force});
}

void Body::apply_force(Vec2 force, Vec2 world_point) const {
    push(*this, "Body::apply_force", [&](const detail::BodyCall& call) {
        call.finite("force", force);
        add_force(call.state, call.index, force, torque_of(call, force, world_point));
    });
}

void Body::apply_torque(float torque) const {
    push_as_given(*this, "Body::apply_torque", [&](const detail::BodyCall& call) {
        call.finite("torque", torque);
        add_force(call.state, call.index, {}, torque);
    });
}

void Body::apply_impulse(Vec2 impulse) const {
    push(*this, "Body::apply_impulse", [&](const detail::BodyCall& call) {
        call.finite("impulse", impulse);
        add_impulse(call, impulse, 0);
    });
}

void Body::apply_impulse(Vec2 impulse, Vec2 world_point) const {
    push(*this, "Body::apply_impulse", [&](const detail::BodyCall& call) {
        call.finite("impulse", impulse);
        add_impulse(call, impulse, torque_of(call, impulse, world_point));
    });
}

void Body::apply_angular_impulse(float impulse) const {
    push(*this, "Body::apply_angular_impulse", [&](const detail::BodyCall& call) {
        call.finite("impulse", impulse);
        add_impulse(call, {}, impulse);
    });
}

void Body::kick(Vec2 velocity_change) const {
    push(*this, "Body::kick", [&](const detail::BodyCall& call) {
        call.finite("velocity_change", velocity_change);
        add_velocity(call, velocity_change, 0);
    });
}

void Body::angular_kick(float velocity_change) const {
    push(*this, "Body::angular_kick", [&](const detail::BodyCall& call) {
        call.finite("velocity_change", velocity_change);
        add_velocity(call, {}, velocity_change);
    });
}

void Body::accelerate(Vec2 acceleration) const {
    push(*this, "Body::accelerate", [&](const detail::BodyCall& call) {
        call.finite("acceleration", acceleration);
        add_force(call.state, call.index, mass() * acceleration, 0);
    });
}

void Body::angular_accelerate(float acceleration) const {
    push(*this, "Body::angular_accelerate", [&](const detail::BodyCall& call) {
        call.finite("acceleration", acceleration);
        add_force(call.state, call.index, {}, inertia() * acceleration);
    });
}

void Body::drop_through() const {
    const BodyEdit call{*this, "Body::drop_through"};
    detail::State& state = call.state;
    bool stands = false;
    const auto for_each_one_way = [&](auto visit) {
        state.contacts.for_each_pair_of_body(state.objects, state.bodies, call.index, [&](Index pair, Index side) {
            if (state.objects.material(state.contacts.pairs[pair].piece[1 - side]).one_way != Vec2{}) visit(pair);
        });
    };
    for_each_one_way([&](Index pair) { stands = stands || state.contacts.pairs[pair].has_manifold(); });
    if (!stands) return;

    // It lapses after a quarter of a second, in case something else holds the body up.
    state.wake(call.index);
    for_each_one_way([&](Index pair) {
        state.contacts.pairs[pair].dropping = static_cast<std::uint8_t>(clamp(0.25f * state.def.hz, 2.f, 255.f));
        state.contacts.invalidate(state.bodies, pair);
    });
}

void Body::wake() const {
    const BodyEdit call{*this, "Body::wake"};
    wake_around(call.state, call.index);
}

void Body::sleep() const {
    const BodyEdit call{*this, "Body::sleep"};
    if (!awake()) return;
    rest_island(call.state.islands, call.state.graph(), call.index);
    if (awake()) return;
    for (const Index body : call.state.islands.bodies) review_touches(call.state, body);
}

}  // namespace rigid::inline v1
