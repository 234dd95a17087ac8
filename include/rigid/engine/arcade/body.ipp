// The members of ArcadeBody, but for its listeners.
#include <rigid/engine/arcade/handles.hpp>
#include <rigid/engine/arcade/invariants.hpp>
#include <rigid/engine/arcade/neighbours.hpp>

namespace rigid::inline v1::arcade {
namespace {

void add_velocity(BodyRecord& body, detail::arcade_engine::DVec2 change) {
    using detail::arcade_engine::max_speed;
    if (body.dynamic()) body.velocity = within(body.velocity + change, {max_speed, max_speed});
}

void def_changed(const BodyCall& call) {
    call.body.update();
    call.body.rests_on = 0;
    call.state.finder.forget(call.index);
}

/// Returns whether that changed anything.
template <auto Member, class T>
bool set_field(const BodyCall& call, const T& value) {
    detail::check_field(call, Member, value);
    if (std::exchange(call.body.def.*Member, value) == value) return false;
    def_changed(call);
    return true;
}

template <auto Member, class T>
void set(const BodyUpdate& call, const T& value) {
    set_field<Member>(call, value);
}

/// For a field that decides what the body meets.
template <auto Member, class T>
void set_and_place(const BodyEdit& call, const T& value) {
    if (set_field<Member>(call, value)) call.state.placed(call.index);
}

void reshape(const BodyEdit& call, Vec2 size, float radius) {
    ArcadeBodyDef def = call.body.def;
    def.size = size;
    def.radius = radius;
    detail::arcade_engine::check_def(call, def);
    if (std::exchange(call.body.def, def) == def) return;
    def_changed(call);
    call.state.space.hash.remove(call.index);
    call.state.placed(call.index);
}

Sides sides_now(const BodyCall& call, bool any) {
    const detail::IeeeScope ieee;
    return sides_around(call.state.space, call.index, any);
}

}  // namespace

bool ArcadeBody::valid() const noexcept {
    const Engine* engine = detail::world_of<Engine>(*this);
    return engine != nullptr && engine->model.find(static_cast<std::uint64_t>(id())) != detail::no_index;
}

PhysicsWorld& ArcadeBody::world() const { return *BodyCall{*this, "ArcadeBody::world"}.state.owner; }

// ---- Where it is and how it moves ----

Vec2 ArcadeBody::position() const { return to_float(BodyCall{*this, "ArcadeBody::position"}.body.shape.position); }
Vec2 ArcadeBody::velocity() const { return to_float(BodyCall{*this, "ArcadeBody::velocity"}.body.velocity); }
Aabb ArcadeBody::bounds() const { return to_float(BodyCall{*this, "ArcadeBody::bounds"}.body.shape.box()); }

Vec2 ArcadeBody::interpolated() const {
    const BodyCall call{*this, "ArcadeBody::interpolated"};
    return to_float(detail::arcade_engine::interpolated(call.body, call.state.clock.alpha));
}

std::optional<Vec2> ArcadeBody::move_target() const {
    const BodyCall call{*this, "ArcadeBody::move_target"};
    return call.body.has_target ? std::optional(to_float(call.body.target)) : std::nullopt;
}

bool ArcadeBody::contains(Vec2 point) const {
    const BodyCall call{*this, "ArcadeBody::contains"};
    call.finite("point", point);
    const detail::IeeeScope ieee;
    return separation_of(minkowski_sum(call.body.shape, {to_double(point)})).size <= 0;
}

void ArcadeBody::set_velocity(Vec2 velocity) const {
    const BodyUpdate call{*this, "ArcadeBody::set_velocity"};
    call.finite("velocity", velocity);
    if (call.body.def.type != BodyType::Static) call.body.velocity = to_double(velocity);
    call.body.has_target = false;
}

void ArcadeBody::kick(Vec2 velocity_change) const {
    const BodyUpdate call{*this, "ArcadeBody::kick"};
    call.finite("velocity_change", velocity_change);
    add_velocity(call.body, to_double(velocity_change));
}

void ArcadeBody::apply_impulse(Vec2 impulse) const {
    const BodyUpdate call{*this, "ArcadeBody::apply_impulse"};
    call.finite("impulse", impulse);
    add_velocity(call.body, (1 / to_double(call.body.def.mass)) * to_double(impulse));
}

void ArcadeBody::teleport(Vec2 position) const {
    const BodyEdit call{*this, "ArcadeBody::teleport"};
    call.position("position", position);
    auto& body = call.body;
    body.shape.position = body.previous = to_double(position);
    body.teleported = true;
    body.has_target = false;
    body.blocked = body.touched = 0;
    body.leave_ground();
    call.state.placed(call.index);
}

void ArcadeBody::move_to(Vec2 position) const {
    const BodyUpdate call{*this, "ArcadeBody::move_to"};
    call.position("position", position);
    call.require(call.body.def.type == BodyType::Kinematic, "the body is not kinematic");
    call.body.target = to_double(position);
    call.body.has_target = call.state.has_targets = true;
    call.body.one_step_target = call.state.stepping;
}

void ArcadeBody::drop_through() const {
    const BodyEdit call{*this, "ArcadeBody::drop_through"};
    detail::arcade_engine::drop_through(call.state.space, call.index);
}

// ---- What it meets ----

Sides ArcadeBody::blocked() const { return sides_now({*this, "ArcadeBody::blocked"}, false); }
Sides ArcadeBody::touching() const { return sides_now({*this, "ArcadeBody::touching"}, true); }
bool ArcadeBody::crushed() const { return BodyCall{*this, "ArcadeBody::crushed"}.body.crushed; }

std::optional<ArcadeGround> ArcadeBody::ground() const {
    using detail::arcade_engine::default_friction;
    const BodyCall call{*this, "ArcadeBody::ground"};
    if (call.body.ground_state != detail::arcade_engine::GroundState::Ground) return std::nullopt;
    const TileKind* kind = call.state.model.kind_at(call.body.ground);
    return ArcadeGround{item_of(call.state, call.body.ground), to_float(call.body.ground_normal),
                        kind != nullptr ? kind->friction.value_or(default_friction) : default_friction};
}

// ---- Settings ----

ArcadeBodyDef ArcadeBody::def() const {
    const auto& body = BodyCall{*this, "ArcadeBody::def"}.body;
    ArcadeBodyDef now = body.def;
    now.position = to_float(body.shape.position);
    now.velocity = to_float(body.velocity);
    return now;
}

Vec2 ArcadeBody::size() const { return to_float(2 * BodyCall{*this, "ArcadeBody::size"}.body.shape.extent()); }
BodyType ArcadeBody::type() const { return BodyCall{*this, "ArcadeBody::type"}.body.def.type; }
float ArcadeBody::radius() const { return BodyCall{*this, "ArcadeBody::radius"}.body.def.radius; }
Vec2 ArcadeBody::acceleration() const { return BodyCall{*this, "ArcadeBody::acceleration"}.body.def.acceleration; }
Vec2 ArcadeBody::drag() const { return BodyCall{*this, "ArcadeBody::drag"}.body.def.drag; }
Vec2 ArcadeBody::max_velocity() const { return BodyCall{*this, "ArcadeBody::max_velocity"}.body.def.max_velocity; }
float ArcadeBody::bounce() const { return BodyCall{*this, "ArcadeBody::bounce"}.body.def.bounce; }
float ArcadeBody::mass() const { return BodyCall{*this, "ArcadeBody::mass"}.body.def.mass; }
float ArcadeBody::gravity_scale() const { return BodyCall{*this, "ArcadeBody::gravity_scale"}.body.def.gravity_scale; }
Filter ArcadeBody::filter() const { return BodyCall{*this, "ArcadeBody::filter"}.body.def.filter; }
bool ArcadeBody::sensor() const { return BodyCall{*this, "ArcadeBody::sensor"}.body.def.sensor; }
bool ArcadeBody::one_way() const { return BodyCall{*this, "ArcadeBody::one_way"}.body.def.one_way; }
std::uint64_t ArcadeBody::user_data() const { return BodyCall{*this, "ArcadeBody::user_data"}.body.def.user_data; }
float ArcadeBody::max_slope() const { return BodyCall{*this, "ArcadeBody::max_slope"}.body.def.max_slope; }
bool ArcadeBody::ground_snap() const { return BodyCall{*this, "ArcadeBody::ground_snap"}.body.def.ground_snap; }
bool ArcadeBody::bounded() const { return BodyCall{*this, "ArcadeBody::bounded"}.body.def.bounded; }
bool ArcadeBody::enabled() const { return BodyCall{*this, "ArcadeBody::enabled"}.body.def.enabled; }
bool ArcadeBody::events() const { return BodyCall{*this, "ArcadeBody::events"}.body.def.events; }

void ArcadeBody::set_type(BodyType type) const {
    const BodyEdit call{*this, "ArcadeBody::set_type"};
    if (!set_field<&ArcadeBodyDef::type>(call, type)) return;
    if (type == BodyType::Static) call.body.velocity = {};
    call.body.has_target = call.body.crushed = false;
    call.body.blocked = call.body.touched = 0;
    call.state.placed(call.index);
}

void ArcadeBody::set_size(Vec2 size) const { reshape({*this, "ArcadeBody::set_size"}, size, 0); }
void ArcadeBody::set_radius(float radius) const { reshape({*this, "ArcadeBody::set_radius"}, {}, radius); }
void ArcadeBody::set_acceleration(Vec2 acceleration) const {
    set<&ArcadeBodyDef::acceleration>({*this, "ArcadeBody::set_acceleration"}, acceleration);
}
void ArcadeBody::set_drag(Vec2 drag) const { set<&ArcadeBodyDef::drag>({*this, "ArcadeBody::set_drag"}, drag); }
void ArcadeBody::set_max_velocity(Vec2 velocity) const {
    set<&ArcadeBodyDef::max_velocity>({*this, "ArcadeBody::set_max_velocity"}, velocity);
}
void ArcadeBody::set_bounce(float bounce) const {
    set<&ArcadeBodyDef::bounce>({*this, "ArcadeBody::set_bounce"}, bounce);
}
void ArcadeBody::set_mass(float mass) const { set<&ArcadeBodyDef::mass>({*this, "ArcadeBody::set_mass"}, mass); }
void ArcadeBody::set_gravity_scale(float scale) const {
    set<&ArcadeBodyDef::gravity_scale>({*this, "ArcadeBody::set_gravity_scale"}, scale);
}
void ArcadeBody::set_filter(Filter filter) const {
    set_and_place<&ArcadeBodyDef::filter>({*this, "ArcadeBody::set_filter"}, filter);
}
void ArcadeBody::set_sensor(bool sensor) const {
    set_and_place<&ArcadeBodyDef::sensor>({*this, "ArcadeBody::set_sensor"}, sensor);
}
void ArcadeBody::set_one_way(bool one_way) const {
    set_and_place<&ArcadeBodyDef::one_way>({*this, "ArcadeBody::set_one_way"}, one_way);
}
void ArcadeBody::set_user_data(std::uint64_t data) const {
    const BodyUpdate call{*this, "ArcadeBody::set_user_data"};
    call.body.def.user_data = data;
    call.state.finder.forget(call.index);  // Its touches hold copies.
}
void ArcadeBody::set_max_slope(float angle) const {
    set<&ArcadeBodyDef::max_slope>({*this, "ArcadeBody::set_max_slope"}, angle);
}
void ArcadeBody::set_ground_snap(bool snap) const {
    set<&ArcadeBodyDef::ground_snap>({*this, "ArcadeBody::set_ground_snap"}, snap);
}
void ArcadeBody::set_bounded(bool bounded) const {
    set_and_place<&ArcadeBodyDef::bounded>({*this, "ArcadeBody::set_bounded"}, bounded);
}
void ArcadeBody::set_enabled(bool enabled) const {
    set_and_place<&ArcadeBodyDef::enabled>({*this, "ArcadeBody::set_enabled"}, enabled);
}
void ArcadeBody::set_events(bool events) const {
    set<&ArcadeBodyDef::events>({*this, "ArcadeBody::set_events"}, events);
}

}  // namespace rigid::inline v1::arcade
