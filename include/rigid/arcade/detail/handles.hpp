// From handles to records and back, and the checks with which each public call begins.
#pragma once

#include <rigid/arcade/detail/checks.hpp>
#include <rigid/arcade/detail/engine.hpp>
#include <rigid/arcade/physics_world.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

struct Handles {
    [[nodiscard]] static Engine* engine_of(ArcadeBody body) { return body.engine_; }
    /// Also of one that is damaged.
    [[nodiscard]] static Engine& engine_of(const arcade::PhysicsWorld& world, const Check& check) {
        if (!world.engine_) check.fail(ErrorCode::StaleHandle, "the world has been moved from");
        return *world.engine_;
    }

    [[nodiscard]] static ArcadeBody body(Engine& engine, std::uint64_t id) {
        ArcadeBody handle;
        handle.engine_ = &engine;
        handle.id_ = arcade::ArcadeBodyId{id};
        return handle;
    }

    [[nodiscard]] static ArcadeItem item(Engine& engine, const Ref& ref) {
        if (ref.kind == Kind::Body) {
            const Index index = engine.model.find(ref.id);
            return {.body = body(engine, ref.id),
                    .user_data = index != nobody ? engine.model.bodies[index].def.user_data : 0};
        }
        if (ref.kind != Kind::Tile) return {};
        ArcadeItem made{.layer = engine.layer_handle(ref.id), .column = ref.column, .row = ref.row};
        if (const Layer* layer = engine.model.layer(ref.id)) {
            made.tile = layer->map.at(ref.column, ref.row);
            made.user_data = layer->map.kind(made.tile).user_data.value_or(0);
        }
        return made;
    }

    [[nodiscard]] static ArcadeContact contact(Engine& engine, const Touch& touch) {
        return {.a = body(engine, touch.a),
                .b = touch.b.kind == Kind::Body ? body(engine, touch.b.id) : ArcadeBody{},
                .layer = touch.b.kind == Kind::Tile ? engine.layer_handle(touch.b.id) : arcade::TileLayer{},
                .column = touch.b.column,
                .row = touch.b.row,
                .tile = arcade::Tile{touch.tile},
                .user_data_a = touch.user_data_a,
                .user_data_b = touch.user_data_b,
                .sensor = touch.sensor,
                .normal = touch.normal,
                .point = touch.point,
                .depth = touch.depth,
                .approach_speed = touch.approach_speed,
                .step = touch.step};
    }

    /// One of all that touched during the last step.
    [[nodiscard]] static ArcadeContact touching(Engine& engine, std::size_t index) {
        ArcadeContact made = contact(engine, engine.model.touch_at(index));
        made.step = engine.model.step_count;
        return made;
    }
};

/// A call on a world that has been found whole.
struct EngineCall : Check {
    Engine& engine;

    EngineCall(Engine& found, std::string_view name) : Check{name}, engine(found) { engine.require_whole(*this); }

    /// Body zero means all.
    template <class Signature>
    [[nodiscard]] ListenerId listen(Signal signal, std::uint64_t body, std::function<Signature> listener) const {
        require(static_cast<bool>(listener), "the listener is empty");
        return engine.listeners->add(signal, body, std::move(listener));
    }
};

struct WorldCall : EngineCall {
    WorldCall(const arcade::PhysicsWorld& world, std::string_view name)
        : EngineCall(Handles::engine_of(world, {name}), name) {}

    /// nobody if the handle is null or stale.
    [[nodiscard]] Index find(std::string_view field, ArcadeBody body) const {
        if (Handles::engine_of(body) == nullptr) return nobody;
        if (Handles::engine_of(body) != &engine)
            fail(ErrorCode::WrongWorld, std::string(field) + " belongs to another world");
        return engine.model.find(raw(body.id()));
    }
};

struct WorldEdit : WorldCall {
    WorldEdit(arcade::PhysicsWorld& world, std::string_view name) : WorldCall(world, name) {
        engine.require_unlocked(*this);
    }

    template <class T>
    void set(T Settings::* field, const T& value) const {
        Settings &now = engine.model.settings, next = now;
        next.*field = value;
        check_settings(*this, next);
        if (next.gravity != now.gravity || next.bounds != now.bounds) engine.wake_all();
        if (next.bounds != now.bounds) engine.level_changed();
        now = next;
    }
    template <class Signature>
    [[nodiscard]] ListenerId on(Signal signal, std::function<Signature> listener) const {
        return listen(signal, 0, std::move(listener));
    }
};

/// A call on a handle that has been found valid.
struct BodyCall : EngineCall {
    Index index;
    BodyRecord& body;

    BodyCall(ArcadeBody handle, std::string_view name)
        : EngineCall(owner(handle, {name}), name), index(slot(handle)), body(engine.model.bodies[index]) {}

private:
    [[nodiscard]] static Engine& owner(ArcadeBody handle, const Check& check) {
        if (Handles::engine_of(handle) == nullptr) check.fail(ErrorCode::StaleHandle, "the handle is null");
        return *Handles::engine_of(handle);
    }
    [[nodiscard]] Index slot(ArcadeBody handle) const {
        const Index found = engine.model.find(raw(handle.id()));
        if (found == nobody) fail(ErrorCode::StaleHandle, "it has been removed from its world");
        return found;
    }
};

struct BodyEdit : BodyCall {
    BodyEdit(ArcadeBody handle, std::string_view name) : BodyCall(handle, name) { engine.require_unlocked(*this); }

    /// Returns whether that changed anything.
    bool adopt(const arcade::ArcadeBodyDef& def) const {  // NOLINT(*-nodiscard)
        check_body(*this, def);
        if (std::exchange(body.def, def) == def) return false;
        body.update();
        body.rests_on = 0;
        engine.finder.forget(index);
        return true;
    }
    template <class T>
    bool set(T arcade::ArcadeBodyDef::* field, const T& value) const {  // NOLINT(*-nodiscard)
        arcade::ArcadeBodyDef def = body.def;
        def.*field = value;
        return adopt(def);
    }
    void place() const {
        engine.change([this] { engine.placed(index); });
    }
    /// For a field that decides what the body meets.
    template <class T>
    void set_and_place(T arcade::ArcadeBodyDef::* field, const T& value) const {
        if (set(field, value)) place();
    }
    void reshape(Vec2 size, float radius) const {
        arcade::ArcadeBodyDef def = body.def;
        def.size = size;
        def.radius = radius;
        if (!adopt(def)) return;
        engine.space.hash.remove(index);
        place();
    }
    void add_velocity(Point change) const {
        if (body.dynamic()) body.velocity = arcade_engine::within(body.velocity + change, {top_speed, top_speed});
    }
    template <class Signature>
    [[nodiscard]] ListenerId on(Signal signal, std::function<Signature> listener) const {
        return listen(signal, body.id, std::move(listener));
    }
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
