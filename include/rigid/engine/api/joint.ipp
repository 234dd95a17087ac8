#include <rigid/engine/api/joint_access.hpp>
#include <rigid/engine/base/field_checks.hpp>
#include <rigid/fields.hpp>
#include <rigid/joint.hpp>

namespace rigid::inline v1 {

using detail::JointCall;
using detail::JointEdit;
using detail::load_of;

namespace {

Body body_at(const JointCall& call, std::size_t side) { return body_handle(call.state, call.record().body[side]); }

Vec2 anchor_at(const JointCall& call, std::size_t side) { return world_anchor(call.state, call.record(), side); }

Vec2 interpolated_anchor_at(const JointCall& call, std::size_t side) {
    return transform_point(to_transform(body_at(call, side).interpolated()), call.record().anchor[side]);
}

void change_anchor(const JointEdit& call, std::size_t side, Anchor anchor) {
    if (!anchor.is_local() && anchor.point() == anchor_at(call, side)) return;
    change_local_anchor(call, side, local_anchor(call, call.state, call.record().body[side], anchor));
}

void change_strength(const JointEdit& call, float JointDef::* field, float value) {
    check_field(call, field, value);
    if (std::exchange(call.edit().def.*field, value) == value) return;
    refresh_and_wake(call);
}

}  // namespace

bool Joint::valid() const noexcept { return detail::is_valid(*this); }
JointKind Joint::kind() const { return JointCall{*this, "Joint::kind"}.record().kind(); }
Body Joint::a() const { return body_at({*this, "Joint::a"}, 0); }
Body Joint::b() const { return body_at({*this, "Joint::b"}, 1); }

Body Joint::other(Body body) const {
    const JointCall call{*this, "Joint::other"};
    call.require(body == body_at(call, 0) || body == body_at(call, 1), "the body is at neither end of the joint");
    return body_at(call, body == body_at(call, 0) ? 1 : 0);
}

Vec2 Joint::anchor_a() const { return anchor_at({*this, "Joint::anchor_a"}, 0); }
Vec2 Joint::anchor_b() const { return anchor_at({*this, "Joint::anchor_b"}, 1); }
Vec2 Joint::interpolated_anchor_a() const { return interpolated_anchor_at({*this, "Joint::interpolated_anchor_a"}, 0); }
Vec2 Joint::interpolated_anchor_b() const { return interpolated_anchor_at({*this, "Joint::interpolated_anchor_b"}, 1); }
Vec2 Joint::reaction_force() const { return load_of({*this, "Joint::reaction_force"}).force; }
float Joint::reaction_torque() const { return load_of({*this, "Joint::reaction_torque"}).torque; }

JointDef Joint::def() const { return JointCall{*this, "Joint::def"}.record().def; }
Vec2 Joint::local_anchor_a() const { return JointCall{*this, "Joint::local_anchor_a"}.record().anchor[0]; }
Vec2 Joint::local_anchor_b() const { return JointCall{*this, "Joint::local_anchor_b"}.record().anchor[1]; }
double Joint::reference_angle() const { return JointCall{*this, "Joint::reference_angle"}.record().reference_angle; }
bool Joint::enabled() const { return JointCall{*this, "Joint::enabled"}.record().def.enabled; }
bool Joint::collide_connected() const {
    return JointCall{*this, "Joint::collide_connected"}.record().def.collide_connected;
}
float Joint::break_force() const { return JointCall{*this, "Joint::break_force"}.record().def.break_force; }
float Joint::break_torque() const { return JointCall{*this, "Joint::break_torque"}.record().def.break_torque; }
std::string_view Joint::name() const { return JointCall{*this, "Joint::name"}.record().name.view(); }
std::uint64_t Joint::user_data() const { return JointCall{*this, "Joint::user_data"}.record().def.user_data; }

void Joint::set_anchor_a(Anchor anchor) const { change_anchor({*this, "Joint::set_anchor_a"}, 0, anchor); }
void Joint::set_anchor_b(Anchor anchor) const { change_anchor({*this, "Joint::set_anchor_b"}, 1, anchor); }

void Joint::set_reference_angle(double angle) const {
    const JointEdit call{*this, "Joint::set_reference_angle"};
    check_reference_angle(call, "angle", angle);
    if (call.record().reference_angle == angle) return;
    call.edit().reference_angle = angle;
    refresh_and_wake(call);
}

void Joint::set_break_force(float force) const {
    change_strength({*this, "Joint::set_break_force"}, &JointDef::break_force, force);
}

void Joint::set_break_torque(float torque) const {
    change_strength({*this, "Joint::set_break_torque"}, &JointDef::break_torque, torque);
}

void Joint::set_enabled(bool enabled) const {
    const JointEdit call{*this, "Joint::set_enabled"};
    detail::State& state = call.state;
    if (std::exchange(call.edit().def.enabled, enabled) == enabled) return;
    if (enabled) state.joints.add(state.objects, state.bodies, call.index);
    wake_joint(state, call.index);
    if (!enabled) state.joints.remove(state.bodies, call.index);
    refilter_between(state, call.record().body[0], call.record().body[1]);
}

void Joint::set_collide_connected(bool collide) const {
    const JointEdit call{*this, "Joint::set_collide_connected"};
    if (call.record().def.collide_connected == collide) return;
    call.edit().def.collide_connected = collide;
    wake_joint(call.state, call.index);
    refilter_between(call.state, call.record().body[0], call.record().body[1]);
}

void Joint::set_name(std::string_view name) const {
    const JointEdit call{*this, "Joint::set_name"};
    call.edit().def.name = name;
    call.edit().name.set(name);
}

void Joint::set_user_data(std::uint64_t data) const {
    JointEdit{*this, "Joint::set_user_data"}.edit().def.user_data = data;
}

}  // namespace rigid::inline v1
