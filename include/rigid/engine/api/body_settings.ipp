// The getter and the setter of each plain field of a BodyDef.
#include <rigid/engine/base/field_checks.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/engine/world/reporting.hpp>
#include <rigid/fields.hpp>

#include <utility>

namespace rigid::inline v1 {

using detail::BodyCall;
using detail::BodyEdit;

namespace {

const detail::CompactBodyDef& def_of(const BodyCall& call) { return call.record().def; }

template <class T>
void change(const BodyEdit& call, T BodyDef::* field, const T& value) {
    check_field(call, field, value);
    BodyDef settings = call.record().settings();
    if (std::exchange(settings.*field, value) == value) return;
    call.edit().set_settings(settings);
    apply_settings(call.state, call.index);
    set_velocity(call.state, call.index, velocity_of(call.state, call.index));
    call.state.wake(call.index);
}

}  // namespace

BodyDef Body::def() const {
    const BodyCall call{*this, "Body::def"};
    BodyDef now = call.record().settings();
    now.name = call.record().name();
    now.user_data = def_of(call).user_data;
    update_motion(call.state, call.index, now);
    return now;
}

BodyType Body::type() const { return def_of({*this, "Body::type"}).type; }
float Body::linear_damping() const { return def_of({*this, "Body::linear_damping"}).linear_damping; }
float Body::angular_damping() const { return def_of({*this, "Body::angular_damping"}).angular_damping; }
float Body::gravity_scale() const { return def_of({*this, "Body::gravity_scale"}).gravity_scale; }
bool Body::fixed_rotation() const { return def_of({*this, "Body::fixed_rotation"}).fixed_rotation; }
bool Body::bullet() const { return def_of({*this, "Body::bullet"}).bullet; }
bool Body::allow_sleep() const { return def_of({*this, "Body::allow_sleep"}).allow_sleep; }
bool Body::enabled() const { return def_of({*this, "Body::enabled"}).enabled; }
std::string_view Body::name() const { return BodyCall{*this, "Body::name"}.record().name(); }
std::uint64_t Body::user_data() const { return def_of({*this, "Body::user_data"}).user_data; }
SleepThresholds Body::sleep_thresholds() const {
    return BodyCall{*this, "Body::sleep_thresholds"}.record().sleep_thresholds();
}
AxisLocks Body::locks() const { return def_of({*this, "Body::locks"}).locks; }
float Body::max_speed() const { return BodyCall{*this, "Body::max_speed"}.record().max_speed(); }
int Body::dominance() const { return def_of({*this, "Body::dominance"}).dominance; }

void Body::set_name(std::string_view name) const {
    const BodyEdit call{*this, "Body::set_name"};
    call.state.names.remove(call.record().name(), call.index);
    call.edit().set_name(name);
    call.state.names.add(call.record().name(), call.index);
}

void Body::set_user_data(std::uint64_t data) const {
    const BodyEdit call{*this, "Body::set_user_data"};
    call.state.events.freeze(call.state.objects);
    keep_touches_of_body(call.state, call.index);
    call.edit().def.user_data = data;
}

void Body::set_linear_damping(float damping) const {
    change({*this, "Body::set_linear_damping"}, &BodyDef::linear_damping, damping);
}

void Body::set_angular_damping(float damping) const {
    change({*this, "Body::set_angular_damping"}, &BodyDef::angular_damping, damping);
}

void Body::set_gravity_scale(float scale) const {
    change({*this, "Body::set_gravity_scale"}, &BodyDef::gravity_scale, scale);
}

void Body::set_sleep_thresholds(const SleepThresholds& thresholds) const {
    change({*this, "Body::set_sleep_thresholds"}, &BodyDef::sleep_thresholds, thresholds);
}

void Body::set_fixed_rotation(bool fixed) const {
    change({*this, "Body::set_fixed_rotation"}, &BodyDef::fixed_rotation, fixed);
}
void Body::set_bullet(bool bullet) const { change({*this, "Body::set_bullet"}, &BodyDef::bullet, bullet); }
void Body::set_allow_sleep(bool allow) const { change({*this, "Body::set_allow_sleep"}, &BodyDef::allow_sleep, allow); }
void Body::set_locks(AxisLocks locks) const { change({*this, "Body::set_locks"}, &BodyDef::locks, locks); }
void Body::set_max_speed(float speed) const { change({*this, "Body::set_max_speed"}, &BodyDef::max_speed, speed); }

void Body::set_dominance(int dominance) const {
    change({*this, "Body::set_dominance"}, &BodyDef::dominance, dominance);
}

}  // namespace rigid::inline v1
