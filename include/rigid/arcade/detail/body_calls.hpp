// The members of ArcadeBody, ArcadeContact and ArcadeConnection.
#pragma once

#include <rigid/arcade/detail/engine.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// A call on a handle that has been found valid.
struct BodyCall {
    std::string_view name;
    Engine& engine;
    Index index;
    BodyRecord& body;

    BodyCall(ArcadeBody handle, std::string_view call)
        : name(call), engine(owner(handle, call)), index(slot(handle, call)), body(engine.model.bodies[index]) {}

private:
    [[nodiscard]] static Engine& owner(ArcadeBody handle, std::string_view call) {
        if (Handles::engine_of(handle) == nullptr) fail(ErrorCode::StaleHandle, call, "the handle is null");
        return *Handles::engine_of(handle);
    }
    [[nodiscard]] Index slot(ArcadeBody handle, std::string_view call) const {
        const Index found = engine.model.find(static_cast<std::uint64_t>(handle.id()));
        if (found == nobody) fail(ErrorCode::StaleHandle, call, "it has been removed from its world");
        return found;
    }
};

struct BodyEdit : BodyCall {
    BodyEdit(ArcadeBody handle, std::string_view call) : BodyCall(handle, call) { engine.require_unlocked(call); }

    /// Returns whether that changed anything.
    bool adopt(const arcade::ArcadeBodyDef& def) const {  // NOLINT(*-nodiscard)
        Audit{}.body(def).enforce(name);
        if (std::exchange(body.def, def) == def) return false;
        body.update();
        body.rests_on = 0;
        return true;
    }
    template <class T>
    bool set(T arcade::ArcadeBodyDef::* field, const T& value) const {  // NOLINT(*-nodiscard)
        arcade::ArcadeBodyDef def = body.def;
        def.*field = value;
        return adopt(def);
    }
    /// For a field that decides what the body meets.
    template <class T>
    void set_and_place(T arcade::ArcadeBodyDef::* field, const T& value) const {
        if (set(field, value)) engine.placed(index);
    }
    void reshape(Vec2 size, float radius) const {
        arcade::ArcadeBodyDef def = body.def;
        def.size = size;
        def.radius = radius;
        if (!adopt(def)) return;
        engine.space.hash.remove(index);
        engine.placed(index);
    }
    void add_velocity(Point change) const {
        if (body.dynamic()) body.velocity = within(body.velocity + change, {top_speed, top_speed});
    }
    template <class Signature>
    [[nodiscard]] ListenerId on(Signal signal, std::function<Signature> listener) const {
        return listen(engine, name, signal, body.id, std::move(listener));
    }
};

/// Visits what rests against a body now. Unlike the step's searches, it writes nothing.
template <class Visit>
void for_each_neighbour(const Space& space, Index index, Visit visit) {
    const BodyRecord& body = space.model.bodies[index];
    if (!body.active || body.def.sensor) return;
    space.survey(index, body.form.box().grown(body.skin), [&](const Obstacle& obstacle) {
        if (obstacle.sensor() || !(body.dynamic() || obstacle.dynamic())) return;
        const Gap gap = gap_to(obstacle.figure);
        if (gap.size <= body.skin && rests_against(body, obstacle, gap)) visit(obstacle, gap);
    });
}

[[nodiscard]] inline arcade::Sides sides_around(const BodyCall& call, bool any) {
    unsigned sides = any ? call.body.touched : call.body.blocked;
    for_each_neighbour(call.engine.space, call.index, [&](const Obstacle& obstacle, const Gap& gap) {
        if (any || !obstacle.dynamic()) sides |= sides_of(call.body, gap.normal);
    });
    return {(sides & left_side) != 0, (sides & right_side) != 0, (sides & top_side) != 0, (sides & bottom_side) != 0};
}

/// Sinks a body just past the surface of the one-way things under it, after which they no longer hold it.
inline void drop_through(Space& space, Index index) {
    BodyRecord& body = space.model.bodies[index];
    double depth = 0, speed = body.velocity.y;
    for_each_neighbour(space, index, [&](const Obstacle& obstacle, const Gap& gap) {
        if (!obstacle.one_way() || gap.normal.y >= 0) return;
        depth = maximum(depth, -2 * overlap_limit(body, obstacle) / gap.normal.y);
        if (obstacle.body != nullptr) speed = maximum(speed, obstacle.body->velocity.y);  // Or a lift would catch it.
    });
    if (depth == 0 || !body.collides) return;
    bool stopped = false;
    space.for_each_obstacle_along(index, {0, depth}, endless, [&](const Obstacle& obstacle) {
        stopped = stopped || (!obstacle.one_way() && impact_on(body, obstacle, {0, depth}));
    });
    if (stopped) return;
    space.move(index, {0, depth});
    body.velocity.y = speed;
    body.lose_footing();
    body.blocked = body.touched = 0;
}

[[nodiscard]] inline Point interpolated(const BodyRecord& body, float alpha) {
    return body.form.position - (1 - wide(alpha)) * (body.form.position - body.previous);
}

/// The slot, then how often it has been reused if it has: `7`, `7.2`.
[[nodiscard]] inline std::string label_of(std::uint64_t id) {
    const auto generation = static_cast<std::uint32_t>(id);
    return std::to_string(slot_of(id) + 1) + (generation != 0 ? '.' + std::to_string(generation) : "");
}

[[nodiscard]] inline std::string describe(const BodyRecord& body) {
    const arcade::ArcadeBodyDef& def = body.def;
    constexpr std::array<const char*, 3> types{" static", " kinematic", " dynamic"};
    std::string words = "body " + label_of(body.id) + types[static_cast<std::size_t>(def.type)];
    const std::array<std::pair<bool, const char*>, 5> marks{{{!def.enabled, " disabled"},
                                                             {def.sensor, " sensor"},
                                                             {def.one_way, " one-way"},
                                                             {body.footing == Footing::Ground, " grounded"},
                                                             {body.crushed, " crushed"}}};
    for (const auto& [holds, word] : marks) words += holds ? word : "";
    words += " position=" + text(body.form.position, 7);
    if (def.type != BodyType::Static) words += " velocity=" + text(body.velocity);
    if (body.dynamic()) words += " mass=" + text(wide(def.mass));
    return words + (def.radius > 0 ? " radius=" + text(wide(def.radius)) : " size=" + text(wide(def.size)));
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

inline bool ArcadeBody::valid() const noexcept {
    return engine_ != nullptr && engine_->model.find(static_cast<std::uint64_t>(id_)) != impl::nobody;
}

// ---- Where it is and how it moves ----

inline Vec2 ArcadeBody::position() const {
    return narrow(impl::BodyCall{*this, "ArcadeBody::position"}.body.form.position);
}
inline Vec2 ArcadeBody::velocity() const { return narrow(impl::BodyCall{*this, "ArcadeBody::velocity"}.body.velocity); }
inline Aabb ArcadeBody::bounds() const { return narrow(impl::BodyCall{*this, "ArcadeBody::bounds"}.body.form.box()); }

inline Vec2 ArcadeBody::interpolated() const {
    const impl::BodyCall call{*this, "ArcadeBody::interpolated"};
    return narrow(impl::interpolated(call.body, call.engine.alpha));
}

inline bool ArcadeBody::contains(Vec2 point) const {
    const impl::BodyCall call{*this, "ArcadeBody::contains"};
    impl::Audit{}.finite("point", point).enforce(call.name);
    return gap_to(figure_of(call.body.form, {impl::wide(point)})).size <= 0;
}

inline void ArcadeBody::set_velocity(Vec2 velocity) const {
    const impl::BodyEdit call{*this, "ArcadeBody::set_velocity"};
    impl::Audit{}.finite("velocity", velocity).enforce(call.name);
    if (call.body.def.type != BodyType::Static) call.body.velocity = impl::wide(velocity);
    call.body.has_target = false;
}

inline void ArcadeBody::kick(Vec2 velocity_change) const {
    const impl::BodyEdit call{*this, "ArcadeBody::kick"};
    impl::Audit{}.finite("velocity_change", velocity_change).enforce(call.name);
    call.add_velocity(impl::wide(velocity_change));
}

inline void ArcadeBody::apply_impulse(Vec2 impulse) const {
    const impl::BodyEdit call{*this, "ArcadeBody::apply_impulse"};
    impl::Audit{}.finite("impulse", impulse).enforce(call.name);
    call.add_velocity((1 / impl::wide(call.body.def.mass)) * impl::wide(impulse));
}

inline void ArcadeBody::teleport(Vec2 position) const {
    const impl::BodyEdit call{*this, "ArcadeBody::teleport"};
    impl::Audit{}.position("position", position).enforce(call.name);
    impl::BodyRecord& body = call.body;
    body.form.position = body.previous = impl::wide(position);
    body.displaced = true;
    body.has_target = false;
    body.blocked = body.touched = 0;
    body.lose_footing();
    call.engine.placed(call.index);
}

inline void ArcadeBody::move_to(Vec2 position) const {
    const impl::BodyEdit call{*this, "ArcadeBody::move_to"};
    impl::Audit{}
        .position("position", position)
        .require(call.body.def.type == BodyType::Kinematic, "the body is not kinematic")
        .enforce(call.name);
    call.body.target = impl::wide(position);
    call.body.has_target = call.engine.has_targets = true;
    call.body.hurried = call.engine.stepping;
}

inline void ArcadeBody::drop_through() const {
    const impl::BodyEdit call{*this, "ArcadeBody::drop_through"};
    impl::drop_through(call.engine.space, call.index);
}

// ---- What it meets ----

inline Sides ArcadeBody::blocked() const { return impl::sides_around({*this, "ArcadeBody::blocked"}, false); }
inline Sides ArcadeBody::touching() const { return impl::sides_around({*this, "ArcadeBody::touching"}, true); }
inline bool ArcadeBody::crushed() const { return impl::BodyCall{*this, "ArcadeBody::crushed"}.body.crushed; }

inline std::optional<ArcadeGround> ArcadeBody::ground() const {
    const impl::BodyCall call{*this, "ArcadeBody::ground"};
    if (call.body.footing != impl::Footing::Ground) return std::nullopt;
    const TileKind* kind = call.engine.model.kind_at(call.body.ground);
    return ArcadeGround{impl::Handles::item(call.engine, call.body.ground), narrow(call.body.ground_normal),
                        kind != nullptr ? kind->friction.value_or(impl::default_friction) : impl::default_friction};
}

// ---- Settings ----

inline ArcadeBodyDef ArcadeBody::def() const {
    const impl::BodyRecord& body = impl::BodyCall{*this, "ArcadeBody::def"}.body;
    ArcadeBodyDef now = body.def;
    now.position = narrow(body.form.position);
    now.velocity = narrow(body.velocity);
    return now;
}

inline Vec2 ArcadeBody::size() const {
    return narrow(2 * impl::BodyCall{*this, "ArcadeBody::size"}.body.form.extent());
}
inline BodyType ArcadeBody::type() const { return impl::BodyCall{*this, "ArcadeBody::type"}.body.def.type; }
inline float ArcadeBody::radius() const { return impl::BodyCall{*this, "ArcadeBody::radius"}.body.def.radius; }
inline Vec2 ArcadeBody::acceleration() const {
    return impl::BodyCall{*this, "ArcadeBody::acceleration"}.body.def.acceleration;
}
inline Vec2 ArcadeBody::drag() const { return impl::BodyCall{*this, "ArcadeBody::drag"}.body.def.drag; }
inline Vec2 ArcadeBody::max_velocity() const {
    return impl::BodyCall{*this, "ArcadeBody::max_velocity"}.body.def.max_velocity;
}
inline float ArcadeBody::bounce() const { return impl::BodyCall{*this, "ArcadeBody::bounce"}.body.def.bounce; }
inline float ArcadeBody::mass() const { return impl::BodyCall{*this, "ArcadeBody::mass"}.body.def.mass; }
inline float ArcadeBody::gravity_scale() const {
    return impl::BodyCall{*this, "ArcadeBody::gravity_scale"}.body.def.gravity_scale;
}
inline Filter ArcadeBody::filter() const { return impl::BodyCall{*this, "ArcadeBody::filter"}.body.def.filter; }
inline bool ArcadeBody::sensor() const { return impl::BodyCall{*this, "ArcadeBody::sensor"}.body.def.sensor; }
inline bool ArcadeBody::one_way() const { return impl::BodyCall{*this, "ArcadeBody::one_way"}.body.def.one_way; }
inline std::uint64_t ArcadeBody::user_data() const {
    return impl::BodyCall{*this, "ArcadeBody::user_data"}.body.def.user_data;
}
inline float ArcadeBody::max_slope() const { return impl::BodyCall{*this, "ArcadeBody::max_slope"}.body.def.max_slope; }
inline bool ArcadeBody::ground_snap() const {
    return impl::BodyCall{*this, "ArcadeBody::ground_snap"}.body.def.ground_snap;
}
inline bool ArcadeBody::bounded() const { return impl::BodyCall{*this, "ArcadeBody::bounded"}.body.def.bounded; }
inline bool ArcadeBody::enabled() const { return impl::BodyCall{*this, "ArcadeBody::enabled"}.body.def.enabled; }
inline bool ArcadeBody::events() const { return impl::BodyCall{*this, "ArcadeBody::events"}.body.def.events; }

inline void ArcadeBody::set_type(BodyType type) const {
    const impl::BodyEdit call{*this, "ArcadeBody::set_type"};
    if (!call.set(&ArcadeBodyDef::type, type)) return;
    if (type == BodyType::Static) call.body.velocity = {};
    call.body.has_target = call.body.crushed = false;
    call.body.blocked = call.body.touched = 0;
    call.engine.placed(call.index);
}

inline void ArcadeBody::set_size(Vec2 size) const { impl::BodyEdit{*this, "ArcadeBody::set_size"}.reshape(size, 0); }
inline void ArcadeBody::set_radius(float radius) const {
    impl::BodyEdit{*this, "ArcadeBody::set_radius"}.reshape({}, radius);
}
inline void ArcadeBody::set_acceleration(Vec2 acceleration) const {
    impl::BodyEdit{*this, "ArcadeBody::set_acceleration"}.set(&ArcadeBodyDef::acceleration, acceleration);
}
inline void ArcadeBody::set_drag(Vec2 drag) const {
    impl::BodyEdit{*this, "ArcadeBody::set_drag"}.set(&ArcadeBodyDef::drag, drag);
}
inline void ArcadeBody::set_max_velocity(Vec2 velocity) const {
    impl::BodyEdit{*this, "ArcadeBody::set_max_velocity"}.set(&ArcadeBodyDef::max_velocity, velocity);
}
inline void ArcadeBody::set_bounce(float bounce) const {
    impl::BodyEdit{*this, "ArcadeBody::set_bounce"}.set(&ArcadeBodyDef::bounce, bounce);
}
inline void ArcadeBody::set_mass(float mass) const {
    impl::BodyEdit{*this, "ArcadeBody::set_mass"}.set(&ArcadeBodyDef::mass, mass);
}
inline void ArcadeBody::set_gravity_scale(float scale) const {
    impl::BodyEdit{*this, "ArcadeBody::set_gravity_scale"}.set(&ArcadeBodyDef::gravity_scale, scale);
}
inline void ArcadeBody::set_filter(const Filter& filter) const {
    impl::BodyEdit{*this, "ArcadeBody::set_filter"}.set_and_place(&ArcadeBodyDef::filter, filter);
}
inline void ArcadeBody::set_sensor(bool sensor) const {
    impl::BodyEdit{*this, "ArcadeBody::set_sensor"}.set_and_place(&ArcadeBodyDef::sensor, sensor);
}
inline void ArcadeBody::set_one_way(bool one_way) const {
    impl::BodyEdit{*this, "ArcadeBody::set_one_way"}.set_and_place(&ArcadeBodyDef::one_way, one_way);
}
inline void ArcadeBody::set_user_data(std::uint64_t data) const {
    impl::BodyEdit{*this, "ArcadeBody::set_user_data"}.body.def.user_data = data;
}
inline void ArcadeBody::set_max_slope(float angle) const {
    impl::BodyEdit{*this, "ArcadeBody::set_max_slope"}.set(&ArcadeBodyDef::max_slope, angle);
}
inline void ArcadeBody::set_ground_snap(bool snap) const {
    impl::BodyEdit{*this, "ArcadeBody::set_ground_snap"}.set(&ArcadeBodyDef::ground_snap, snap);
}
inline void ArcadeBody::set_bounded(bool bounded) const {
    impl::BodyEdit{*this, "ArcadeBody::set_bounded"}.set_and_place(&ArcadeBodyDef::bounded, bounded);
}
inline void ArcadeBody::set_enabled(bool enabled) const {
    impl::BodyEdit{*this, "ArcadeBody::set_enabled"}.set_and_place(&ArcadeBodyDef::enabled, enabled);
}
inline void ArcadeBody::set_events(bool events) const {
    impl::BodyEdit{*this, "ArcadeBody::set_events"}.set(&ArcadeBodyDef::events, events);
}

inline std::string ArcadeBody::describe() const {
    return impl::describe(impl::BodyCall{*this, "ArcadeBody::describe"}.body);
}

// ---- Events ----

inline ListenerId ArcadeBody::on_contact_begin(std::function<void(const ArcadeContact&)> listener) const {
    return impl::BodyEdit{*this, "ArcadeBody::on_contact_begin"}.on(impl::Signal::Begin, std::move(listener));
}
inline ListenerId ArcadeBody::on_contact_stay(std::function<void(const ArcadeContact&)> listener) const {
    return impl::BodyEdit{*this, "ArcadeBody::on_contact_stay"}.on(impl::Signal::Stay, std::move(listener));
}
inline ListenerId ArcadeBody::on_contact_end(std::function<void(const ArcadeContact&)> listener) const {
    return impl::BodyEdit{*this, "ArcadeBody::on_contact_end"}.on(impl::Signal::End, std::move(listener));
}
inline ListenerId ArcadeBody::on_hit(std::function<void(const ArcadeContact&)> listener) const {
    return impl::BodyEdit{*this, "ArcadeBody::on_hit"}.on(impl::Signal::Hit, std::move(listener));
}
inline ListenerId ArcadeBody::on_crush(std::function<void(const ArcadeContact&)> listener) const {
    return impl::BodyEdit{*this, "ArcadeBody::on_crush"}.on(impl::Signal::Crush, std::move(listener));
}
inline ListenerId ArcadeBody::on_moved(std::function<void(ArcadeBody)> listener) const {
    return impl::BodyEdit{*this, "ArcadeBody::on_moved"}.on(impl::Signal::Moved, std::move(listener));
}

inline ArcadeBody ArcadeContact::other(ArcadeBody body) const {
    impl::Audit{}.require(involves(body), "the body is not part of this contact").enforce("ArcadeContact::other");
    return body == a ? b : a;
}

inline ArcadeContact ArcadeContact::seen_from(ArcadeBody body) const {
    impl::Audit{}.require(involves(body), "the body is not part of this contact").enforce("ArcadeContact::seen_from");
    ArcadeContact seen = *this;
    if (body == a) return seen;
    std::swap(seen.a, seen.b);
    std::swap(seen.user_data_a, seen.user_data_b);
    seen.normal = -normal;
    return seen;
}

inline ArcadeConnection& ArcadeConnection::operator=(ArcadeConnection&& other) noexcept {
    if (this == &other) return *this;
    disconnect();
    listeners_ = std::move(other.listeners_);
    id_ = other.id_;
    return *this;
}

inline bool ArcadeConnection::connected() const noexcept {
    const auto listeners = listeners_.lock();
    return listeners && listeners->has(id_);
}

inline void ArcadeConnection::disconnect() noexcept {
    if (const auto listeners = std::exchange(listeners_, {}).lock()) listeners->remove(id_);
}

inline ListenerId ArcadeConnection::release() noexcept {
    listeners_.reset();
    return std::exchange(id_, {});
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
