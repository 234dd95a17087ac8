// The members of PhysicsWorld that edit, step and listen.
#pragma once

#include <rigid/arcade/detail/step.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

template <class T>
void change_setting(arcade::PhysicsWorld& world, std::string_view call, T Settings::* field, const T& value) {
    Engine& engine = Handles::changing(world, call);
    Settings settings = engine.model.settings;
    settings.*field = value;
    Audit{}.settings(settings).enforce(call);
    if (settings.gravity != engine.model.settings.gravity || settings.bounds != engine.model.settings.bounds)
        engine.wake_all();
    engine.model.settings = settings;
}

template <class Signature>
ListenerId listen(arcade::PhysicsWorld& world, std::string_view call, Signal signal,
                  std::function<Signature> listener) {
    return listen(Handles::changing(world, call), call, signal, 0, std::move(listener));
}

inline int take_due_steps(Engine& engine, float frame_seconds) {
    const Settings& settings = engine.model.settings;
    // The allowance lets a frame of 1 / 60.f be exactly one step, however it was rounded.
    const double due = engine.steps_owed + wide(frame_seconds) * wide(settings.hz);
    const int steps = static_cast<int>(minimum(due + 1e-4, static_cast<double>(settings.max_steps)));
    engine.steps_owed = due - steps < 1 ? due - steps : 0;
    engine.alpha = maximum(narrow(engine.steps_owed), 0.f);
    return steps;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

inline PhysicsWorld::PhysicsWorld(const PhysicsWorldDef& def) {
    const impl::Settings settings{def.gravity, def.hz, def.max_steps, def.bounds, def.hit_threshold};
    impl::Audit{}.settings(settings).cell_size(def.cell_size).enforce("PhysicsWorld");
    engine_ =
        std::make_unique<impl::Engine>(def.cell_size, def.memory != nullptr ? def.memory : pmr::get_default_resource());
    engine_->model.settings = settings;
}

// NOLINTBEGIN(readability-redundant-inline-specifier): outside the class it is needed.
inline PhysicsWorld::PhysicsWorld(PhysicsWorld&& other) noexcept = default;
inline PhysicsWorld& PhysicsWorld::operator=(PhysicsWorld&& other) noexcept = default;
inline PhysicsWorld::~PhysicsWorld() = default;
// NOLINTEND(readability-redundant-inline-specifier)

// ---- Bodies and tiles ----

inline ArcadeBody PhysicsWorld::add(const ArcadeBodyDef& def) {
    impl::Engine& engine = impl::Handles::changing(*this, "PhysicsWorld::add");
    impl::Audit{}.body(def).enforce("PhysicsWorld::add");
    const impl::Index index = engine.add(def);
    return impl::Handles::body(engine, engine.model.bodies[index].id);
}

inline TileLayer PhysicsWorld::add_tile_map(const TileMap& map) {
    impl::Engine& engine = impl::Handles::changing(*this, "PhysicsWorld::add_tile_map");
    engine.model.layers.push_back({++engine.model.layers_made, map});
    engine.space.tiles_changed();
    engine.disturb(impl::reach_of(map.grid(), map.cells()));
    return {engine, engine.model.layers_made};
}

inline void PhysicsWorld::remove(ArcadeBody body) {
    impl::Engine& engine = impl::Handles::changing(*this, "PhysicsWorld::remove");
    const impl::Index index = impl::Handles::find(engine, body, "PhysicsWorld::remove", "the body");
    if (index != impl::nobody) engine.remove(index);
}

inline void PhysicsWorld::remove(const TileLayer& layer) {
    impl::Engine& engine = impl::Handles::changing(*this, "PhysicsWorld::remove");
    if (layer.valid() && layer != TileLayer{engine, layer.id()})
        impl::fail(ErrorCode::WrongWorld, "PhysicsWorld::remove", "the layer belongs to another world");
    layer.remove();
}

inline void PhysicsWorld::clear() {
    impl::Engine& engine = impl::Handles::changing(*this, "PhysicsWorld::clear");
    for (impl::Index index = engine.model.slots(); index-- > 0;) {
        if (engine.model.bodies[index].alive) engine.remove(index);
    }
    engine.model.layers.clear();
    engine.model.touches.clear();
    engine.space.tiles_changed();
}

inline ArcadeBody PhysicsWorld::body(ArcadeBodyId id) const {
    impl::Engine& engine = impl::Handles::reading(*this, "PhysicsWorld::body");
    const auto raw = static_cast<std::uint64_t>(id);
    return engine.model.find(raw) != impl::nobody ? impl::Handles::body(engine, raw) : ArcadeBody{};
}

inline std::vector<ArcadeBody> PhysicsWorld::bodies() const {
    impl::Engine& engine = impl::Handles::reading(*this, "PhysicsWorld::bodies");
    std::vector<ArcadeBody> all;
    for (const impl::BodyRecord& record : engine.model.bodies) {
        if (record.alive) all.push_back(impl::Handles::body(engine, record.id));
    }
    return all;
}

inline std::vector<TileLayer> PhysicsWorld::tile_layers() const {
    impl::Engine& engine = impl::Handles::reading(*this, "PhysicsWorld::tile_layers");
    std::vector<TileLayer> all;
    all.reserve(engine.model.layers.size());
    for (const impl::Layer& layer : engine.model.layers) all.emplace_back(engine, layer.id);
    return all;
}

// ---- Time ----

inline void PhysicsWorld::step() { step(1 / impl::Handles::reading(*this, "PhysicsWorld::step").model.settings.hz); }

inline void PhysicsWorld::step(float dt) {
    impl::Engine& engine = impl::Handles::changing(*this, "PhysicsWorld::step");
    impl::Audit{}.range("dt", dt, 0, 100.001f).enforce("PhysicsWorld::step");
    impl::Stepping stepping{engine, "PhysicsWorld::step"};
    if (dt < 1e-9f) return;
    engine.alpha = 1;
    stepping.run(dt, 1);
}

inline float PhysicsWorld::update(float frame_seconds) {
    impl::Engine& engine = impl::Handles::changing(*this, "PhysicsWorld::update");
    impl::Audit{}.range("frame_seconds", frame_seconds, 0, unlimited).enforce("PhysicsWorld::update");
    impl::Stepping stepping{engine, "PhysicsWorld::update"};
    const float dt = 1 / engine.model.settings.hz;
    const int due = engine.paused ? 0 : impl::take_due_steps(engine, frame_seconds);
    for (int left = due; left > 0 && !engine.paused; --left) stepping.run(dt, left);
    return engine.alpha;
}

inline float PhysicsWorld::alpha() const { return impl::Handles::reading(*this, "PhysicsWorld::alpha").alpha; }
inline bool PhysicsWorld::paused() const { return impl::Handles::reading(*this, "PhysicsWorld::paused").paused; }
inline void PhysicsWorld::set_paused(bool paused) {
    impl::Handles::changing(*this, "PhysicsWorld::set_paused").paused = paused;
}
inline double PhysicsWorld::time() const { return impl::Handles::reading(*this, "PhysicsWorld::time").model.time; }
inline std::uint64_t PhysicsWorld::step_count() const {
    return impl::Handles::reading(*this, "PhysicsWorld::step_count").model.step_count;
}

// ---- Events ----

inline ArcadeEvents PhysicsWorld::events() const {
    impl::Engine& engine = impl::Handles::reading(*this, "PhysicsWorld::events");
    if (!engine.model.reporting) impl::start_reporting(engine);
    const impl::EventLog& log = engine.log;
    return {log.begun, log.ended, log.hits, log.crushes, log.moved};
}

inline std::span<const ArcadeContact> PhysicsWorld::touches() const {
    impl::Engine& engine = impl::Handles::reading(*this, "PhysicsWorld::touches");
    if (!engine.model.reporting) impl::start_reporting(engine);
    return engine.log.touches;
}

inline ListenerId PhysicsWorld::on_before_step(std::function<void(float)> listener) {
    return impl::listen(*this, "PhysicsWorld::on_before_step", impl::Signal::BeforeStep, std::move(listener));
}
inline ListenerId PhysicsWorld::on_contact_begin(std::function<void(const ArcadeContact&)> listener) {
    return impl::listen(*this, "PhysicsWorld::on_contact_begin", impl::Signal::Begin, std::move(listener));
}
inline ListenerId PhysicsWorld::on_contact_stay(std::function<void(const ArcadeContact&)> listener) {
    return impl::listen(*this, "PhysicsWorld::on_contact_stay", impl::Signal::Stay, std::move(listener));
}
inline ListenerId PhysicsWorld::on_contact_end(std::function<void(const ArcadeContact&)> listener) {
    return impl::listen(*this, "PhysicsWorld::on_contact_end", impl::Signal::End, std::move(listener));
}
inline ListenerId PhysicsWorld::on_hit(std::function<void(const ArcadeContact&)> listener) {
    return impl::listen(*this, "PhysicsWorld::on_hit", impl::Signal::Hit, std::move(listener));
}
inline ListenerId PhysicsWorld::on_crush(std::function<void(const ArcadeContact&)> listener) {
    return impl::listen(*this, "PhysicsWorld::on_crush", impl::Signal::Crush, std::move(listener));
}
inline ListenerId PhysicsWorld::on_moved(std::function<void(ArcadeBody)> listener) {
    return impl::listen(*this, "PhysicsWorld::on_moved", impl::Signal::Moved, std::move(listener));
}
inline ListenerId PhysicsWorld::on_step(std::function<void()> listener) {
    return impl::listen(*this, "PhysicsWorld::on_step", impl::Signal::Step, std::move(listener));
}

inline void PhysicsWorld::off(ListenerId id) {
    impl::Handles::changing(*this, "PhysicsWorld::off").listeners->remove(id);
}

// NOLINTNEXTLINE(readability-make-member-function-const): its result can take a listener off the world.
inline ArcadeConnection PhysicsWorld::scoped(ListenerId id) {
    ArcadeConnection connection;
    connection.listeners_ = impl::Handles::reading(*this, "PhysicsWorld::scoped").listeners;
    connection.id_ = id;
    return connection;
}

// ---- Settings ----

inline PhysicsWorldDef PhysicsWorld::def() const {
    const impl::Engine& engine = impl::Handles::reading(*this, "PhysicsWorld::def");
    const impl::Settings& now = engine.model.settings;
    return {now.gravity,       now.hz,       now.max_steps, engine.space.hash.cell_size(), now.bounds,
            now.hit_threshold, engine.memory};
}

inline void PhysicsWorld::set_gravity(Vec2 gravity) {
    impl::change_setting(*this, "PhysicsWorld::set_gravity", &impl::Settings::gravity, gravity);
}
inline void PhysicsWorld::set_hz(float hz) {
    impl::change_setting(*this, "PhysicsWorld::set_hz", &impl::Settings::hz, hz);
}
inline void PhysicsWorld::set_max_steps(int steps) {
    impl::change_setting(*this, "PhysicsWorld::set_max_steps", &impl::Settings::max_steps, steps);
}
inline void PhysicsWorld::set_hit_threshold(float speed) {
    impl::change_setting(*this, "PhysicsWorld::set_hit_threshold", &impl::Settings::hit_threshold, speed);
}

inline void PhysicsWorld::set_bounds(const std::optional<Aabb>& bounds) {
    impl::change_setting(*this, "PhysicsWorld::set_bounds", &impl::Settings::bounds, bounds);
    if (!bounds) return;
    const impl::Box room = impl::wide(*bounds);
    for (impl::BodyRecord& record : engine_->model.bodies) {
        if (record.collides && !room.holds(record.form.box())) record.unsettled = true;
    }
}

inline void PhysicsWorld::set_cell_size(float size) {
    impl::Engine& engine = impl::Handles::changing(*this, "PhysicsWorld::set_cell_size");
    impl::Audit{}.cell_size(size).enforce("PhysicsWorld::set_cell_size");
    engine.space.hash.set_cell_size(size);
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
