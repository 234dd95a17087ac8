// The members of PhysicsWorld that make it, edit it and step it.
#pragma once

#include <rigid/arcade/detail/step.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

inline PhysicsWorld::PhysicsWorld(const PhysicsWorldDef& def) {
    const detail::Check check{"PhysicsWorld"};
    const detail::arcade_engine::Settings settings{def.gravity, def.hz, def.max_steps, def.bounds, def.hit_threshold};
    check_settings(check, settings);
    detail::arcade_engine::check_cell_size(check, def.cell_size);
    engine_ = std::make_shared<detail::arcade_engine::Engine>(
        def.cell_size, def.memory != nullptr ? def.memory : pmr::get_default_resource());
    engine_->model.settings = settings;
    engine_->owner = this;
}

inline PhysicsWorld::PhysicsWorld(PhysicsWorld&& other) noexcept : engine_(std::move(other.engine_)) {
    if (engine_) engine_->owner = this;
}

inline PhysicsWorld& PhysicsWorld::operator=(PhysicsWorld&& other) noexcept {
    if (this == &other) return *this;
    if (engine_) engine_->disown();
    engine_ = std::move(other.engine_);
    if (engine_) engine_->owner = this;
    return *this;
}

inline PhysicsWorld::~PhysicsWorld() {
    if (engine_) engine_->disown();
}

inline bool PhysicsWorld::damaged() const noexcept { return engine_ && engine_->damaged; }

// ---- Bodies and tiles ----

inline ArcadeBody PhysicsWorld::add(const ArcadeBodyDef& def) {
    using namespace detail::arcade_engine;
    const Edit call{*this, "PhysicsWorld::add"};
    check_body(call, def);
    Engine& engine = call.engine;
    if (engine.model.free_slots.empty() && engine.model.slots() >= max_bodies)
        call.fail(ErrorCode::LimitExceeded, "a world has at most " + std::to_string(max_bodies) + " bodies");
    Index index = nobody;
    engine.change([&] { index = engine.add(def); });
    return Handles::body(engine, engine.model.bodies[index].id);
}

inline TileLayer PhysicsWorld::add_tile_map(const TileMap& map) {
    auto& engine = Edit{*this, "PhysicsWorld::add_tile_map"}.engine;
    engine.model.layers.push_back({engine.model.layers_made + 1, map});
    engine.level_changed();
    engine.disturb(detail::arcade_engine::reach_of(map.grid(), map.cells()));
    return engine.layer_handle(++engine.model.layers_made);
}

inline void PhysicsWorld::remove(ArcadeBody body) {
    if (damaged()) return;
    const Edit call{*this, "PhysicsWorld::remove"};
    const auto index = call.find("the body", body);
    if (index != detail::arcade_engine::nobody) call.engine.change([&] { call.engine.remove(index); });
}

inline void PhysicsWorld::remove(const TileLayer& layer) {
    if (damaged()) return;
    const Edit call{*this, "PhysicsWorld::remove"};
    if (layer != TileLayer{} && layer != call.engine.layer_handle(static_cast<std::uint64_t>(layer.id())))
        call.fail(ErrorCode::WrongWorld, "the layer belongs to another world");
    layer.remove();
}

inline void PhysicsWorld::clear() {
    auto& engine = Edit{*this, "PhysicsWorld::clear"}.engine;
    auto& model = engine.model;
    engine.change([&] {
        for (auto index = model.slots(); index-- > 0;) {
            if (model.bodies[index].alive) engine.remove(index);
        }
        // So they get no ends, and touches() stays as it is.
        model.passing.insert(model.passing.begin(), model.touches.begin(), model.touches.end());
    });
    model.touches.clear();
    model.layers.clear();
    engine.level_changed();
}

inline ArcadeBody PhysicsWorld::body(ArcadeBodyId id) const {
    using namespace detail::arcade_engine;
    Engine& engine = Call{*this, "PhysicsWorld::body"}.engine;
    return engine.model.find(raw(id)) != nobody ? Handles::body(engine, raw(id)) : ArcadeBody{};
}

inline std::vector<ArcadeBody> PhysicsWorld::bodies() const {
    auto& engine = Call{*this, "PhysicsWorld::bodies"}.engine;
    std::vector<ArcadeBody> all;
    for (const auto& record : engine.model.bodies) {
        if (record.alive) all.push_back(detail::arcade_engine::Handles::body(engine, record.id));
    }
    return all;
}

inline std::vector<TileLayer> PhysicsWorld::tile_layers() const {
    auto& engine = Call{*this, "PhysicsWorld::tile_layers"}.engine;
    std::vector<TileLayer> all;
    all.reserve(engine.model.layers.size());
    for (const auto& layer : engine.model.layers) all.push_back(engine.layer_handle(layer.id));
    return all;
}

// ---- Time ----

inline void PhysicsWorld::step() { step(1 / Call{*this, "PhysicsWorld::step"}.engine.model.settings.hz); }

inline void PhysicsWorld::step(float dt) {
    const Edit call{*this, "PhysicsWorld::step"};
    call.not_negative("dt", dt, 100.001f);  // The lowest hz, however a game's flags round its inverse.
    detail::arcade_engine::Stepping stepping{call};
    if (dt < 1e-9f) return;
    call.engine.clock.alpha = 1;
    stepping.run(dt, 1);
}

inline float PhysicsWorld::update(float frame_seconds) {
    const Edit call{*this, "PhysicsWorld::update"};
    call.not_negative("frame_seconds", frame_seconds);
    detail::arcade_engine::Stepping stepping{call};
    auto& engine = call.engine;
    const float rate = engine.model.settings.hz;
    int left = engine.paused ? 0 : engine.clock.take_due_steps(frame_seconds, rate, engine.model.settings.max_steps);
    while (left > 0 && !engine.paused && stepping.run(1 / rate, left)) --left;
    return engine.clock.alpha;
}

inline float PhysicsWorld::alpha() const { return Call{*this, "PhysicsWorld::alpha"}.engine.clock.alpha; }
inline bool PhysicsWorld::paused() const { return Call{*this, "PhysicsWorld::paused"}.engine.paused; }
inline void PhysicsWorld::set_paused(bool paused) { Edit{*this, "PhysicsWorld::set_paused"}.engine.paused = paused; }
inline double PhysicsWorld::time() const { return Call{*this, "PhysicsWorld::time"}.engine.model.time; }
inline std::uint64_t PhysicsWorld::step_count() const {
    return Call{*this, "PhysicsWorld::step_count"}.engine.model.step_count;
}

// ---- Settings ----

inline PhysicsWorldDef PhysicsWorld::def() const {
    const auto& engine = Call{*this, "PhysicsWorld::def"}.engine;
    const auto& now = engine.model.settings;
    return {now.gravity, now.hz, now.max_steps, cell_size(), now.bounds, now.hit_threshold, engine.memory};
}

inline Vec2 PhysicsWorld::gravity() const { return Call{*this, "PhysicsWorld::gravity"}.engine.model.settings.gravity; }
inline float PhysicsWorld::hz() const { return Call{*this, "PhysicsWorld::hz"}.engine.model.settings.hz; }
inline int PhysicsWorld::max_steps() const {
    return Call{*this, "PhysicsWorld::max_steps"}.engine.model.settings.max_steps;
}
inline std::optional<Aabb> PhysicsWorld::bounds() const {
    return Call{*this, "PhysicsWorld::bounds"}.engine.model.settings.bounds;
}
inline float PhysicsWorld::hit_threshold() const {
    return Call{*this, "PhysicsWorld::hit_threshold"}.engine.model.settings.hit_threshold;
}
inline float PhysicsWorld::cell_size() const {
    return Call{*this, "PhysicsWorld::cell_size"}.engine.space.hash.cell_size();
}

inline void PhysicsWorld::set_gravity(Vec2 gravity) {
    Edit{*this, "PhysicsWorld::set_gravity"}.set(&detail::arcade_engine::Settings::gravity, gravity);
}
inline void PhysicsWorld::set_hz(float hz) {
    Edit{*this, "PhysicsWorld::set_hz"}.set(&detail::arcade_engine::Settings::hz, hz);
}
inline void PhysicsWorld::set_max_steps(int steps) {
    Edit{*this, "PhysicsWorld::set_max_steps"}.set(&detail::arcade_engine::Settings::max_steps, steps);
}
inline void PhysicsWorld::set_hit_threshold(float speed) {
    Edit{*this, "PhysicsWorld::set_hit_threshold"}.set(&detail::arcade_engine::Settings::hit_threshold, speed);
}

inline void PhysicsWorld::set_bounds(const std::optional<Aabb>& bounds) {
    Edit{*this, "PhysicsWorld::set_bounds"}.set(&detail::arcade_engine::Settings::bounds, bounds);
    if (!bounds) return;
    const auto room = detail::arcade_engine::wide(*bounds);
    for (auto& record : engine_->model.bodies) {
        if (record.collides && !room.holds(record.form.box())) record.unsettled = true;
    }
}

inline void PhysicsWorld::set_cell_size(float size) {
    const Edit call{*this, "PhysicsWorld::set_cell_size"};
    check_cell_size(call, size);
    call.engine.change([&] { call.engine.space.hash.set_cell_size(size); });
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
