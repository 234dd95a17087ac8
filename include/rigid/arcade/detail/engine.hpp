// All that a PhysicsWorld owns, the edits that keep its parts in agreement, and the way from handles to records.
#pragma once

#include <rigid/arcade/detail/checks.hpp>
#include <rigid/arcade/detail/listeners.hpp>
#include <rigid/arcade/detail/mover.hpp>
#include <rigid/arcade/detail/settler.hpp>
#include <rigid/arcade/physics_world.hpp>
#include <rigid/memory.hpp>

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

using arcade::ArcadeBody;
using arcade::ArcadeContact;
using arcade::ArcadeItem;

[[noreturn]] inline void fail(ErrorCode code, std::string_view call, std::string_view problem) {
    raise({code, std::string(call) + ": " + std::string(problem)});
}

/// The events of one call of step() or update().
struct EventLog {
    explicit EventLog(pmr::memory_resource* memory)
        : begun(memory),
          ended(memory),
          hits(memory),
          crushes(memory),
          moved(memory),
          touches(memory),
          stays(memory),
          moved_now(memory) {}

    pmr::vector<ArcadeContact> begun, ended, hits, crushes;
    pmr::vector<ArcadeBody> moved;

    // Of its last step:
    pmr::vector<ArcadeContact> touches;
    pmr::vector<Index> stays;  ///< Among the touches.
    pmr::vector<ArcadeBody> moved_now;
    std::size_t brief = 0;  ///< How many of the last ends are of touches that began in that step.
    bool stepped = false;

    void clear() {
        for (auto* list : {&begun, &ended, &hits, &crushes}) list->clear();
        moved.clear();
        stepped = false;
    }
};

struct Engine final : TileHost {
    Engine(float cell_size, pmr::memory_resource* resource)
        : memory(resource),
          space(cell_size, resource),
          journal(resource),
          mover(space, journal, resource),
          settler(space, mover, journal, resource),
          log(resource),
          found(resource),
          removed(resource) {}

    pmr::memory_resource* memory;
    Space space;
    Model& model = space.model;
    Journal journal;
    Mover mover;
    Settler settler;
    EventLog log;
    pmr::vector<Touch> found;            ///< Room to work in.
    pmr::vector<std::uint64_t> removed;  ///< Bodies whose listeners go after the next step's events.
    std::shared_ptr<Listeners> listeners = std::make_shared<Listeners>();

    double steps_owed = 0;
    float alpha = 1;
    bool paused = false, stepping = false, has_targets = false;
    std::atomic<int> locks{0};  ///< Queries' predicates that are running.

    void require_unlocked(std::string_view call) const {
        if (locks.load(std::memory_order_relaxed) != 0)
            fail(ErrorCode::Reentrant, call, "the world cannot be changed from a query's predicate");
    }

    // ---- Edits ----

    /// Something solid may have appeared there.
    void disturb(const Box& area) {
        space.hash.for_each(area, [&](Index index) {
            BodyRecord& body = model.bodies[index];
            if (body.collides && body.form.box().grown(2 * body.skin).meets(area)) body.unsettled = true;
        });
    }

    /// After a change that any body might feel.
    void wake_all() {
        for (BodyRecord& body : model.bodies) body.rests_on = 0;
    }

    /// After a change to where a body is or to what it meets.
    void placed(Index index) {
        BodyRecord& body = model.bodies[index];
        body.update();
        space.refile(index);
        if (!body.collides) body.lose_footing();
        body.unsettled = body.collides;
        body.stirred = true;
        if (body.active && !body.dynamic() && !body.def.sensor) disturb(body.form.box());
    }

    Index add(const arcade::ArcadeBodyDef& def) {
        if (model.free_slots.empty()) {
            model.free_slots.push_back(model.slots());
            model.bodies.push_back({.id = id_of(model.slots(), 0)});
        }
        const Index index = model.free_slots.back();
        model.free_slots.pop_back();
        BodyRecord& body = model.bodies[index];
        body = {.id = body.id, .alive = true, .form = {wide(def.position)}, .previous = wide(def.position), .def = def};
        if (def.type != BodyType::Static) body.velocity = wide(def.velocity);
        body.def.position = body.def.velocity = {};
        placed(index);
        return index;
    }

    void remove(Index index) {
        BodyRecord& body = model.bodies[index];
        if (listeners->has_any_for(body.id)) removed.push_back(body.id);
        const auto generation = static_cast<std::uint32_t>(body.id + 1);
        body = {.id = id_of(index, generation)};
        if (generation != 0) model.free_slots.push_back(index);  // A slot that has used up its ids retires.
        space.refile(index);
    }

    [[nodiscard]] const arcade::TileMap* find_layer(std::uint64_t id) const noexcept override {
        const Layer* layer = model.layer(id);
        return layer != nullptr ? &layer->map : nullptr;
    }

    arcade::TileMap& edit_layer(std::uint64_t id, TileRect cells, std::string_view call) override {
        require_unlocked(call);
        arcade::TileMap& map = model.layers[static_cast<std::size_t>(model.layer(id) - model.layers.data())].map;
        space.tiles_changed();
        const TileRect changed = map.grid().clipped(cells);
        // A change to a kind may lengthen its reach.
        const double spare = changed == map.cells() ? max_tile_overhang * longer_side(wide(map.tile_size())) : 0;
        if (changed.columns > 0) disturb(reach_of(map.grid(), changed).grown(spare));
        return map;
    }

    void remove_layer(std::uint64_t id) override {
        require_unlocked("TileLayer::remove");
        std::erase_if(model.layers, [id](const Layer& layer) { return layer.id == id; });
        space.tiles_changed();
        wake_all();
    }
};

struct Handles {
    [[nodiscard]] static Engine* engine_of(ArcadeBody body) { return body.engine_; }

    [[nodiscard]] static Engine& reading(const arcade::PhysicsWorld& world, std::string_view call) {
        if (!world.engine_) fail(ErrorCode::StaleHandle, call, "the world has been moved from");
        return *world.engine_;
    }
    [[nodiscard]] static Engine& changing(arcade::PhysicsWorld& world, std::string_view call) {
        Engine& engine = reading(world, call);
        engine.require_unlocked(call);
        return engine;
    }

    [[nodiscard]] static ArcadeBody body(Engine& engine, std::uint64_t id) {
        ArcadeBody handle;
        handle.engine_ = &engine;
        handle.id_ = arcade::ArcadeBodyId{id};
        return handle;
    }

    /// nobody if the handle is null or stale.
    [[nodiscard]] static Index find(const Engine& engine, ArcadeBody body, std::string_view call, const char* field) {
        if (body.engine_ == nullptr) return nobody;
        if (body.engine_ != &engine)
            fail(ErrorCode::WrongWorld, call, std::string(field) + " belongs to another world");
        return engine.model.find(static_cast<std::uint64_t>(body.id_));
    }

    [[nodiscard]] static ArcadeItem item(Engine& engine, const Ref& ref) {
        if (ref.kind == Kind::Body) {
            const Index index = engine.model.find(ref.id);
            return {.body = body(engine, ref.id),
                    .user_data = index != nobody ? engine.model.bodies[index].def.user_data : 0};
        }
        if (ref.kind != Kind::Tile) return {};
        ArcadeItem made{.layer = {engine, ref.id}, .column = ref.column, .row = ref.row};
        if (const arcade::TileMap* map = engine.find_layer(ref.id)) {
            made.tile = map->at(ref.column, ref.row);
            made.user_data = map->kind(made.tile).user_data.value_or(0);
        }
        return made;
    }

    [[nodiscard]] static ArcadeContact contact(Engine& engine, const Touch& touch) {
        return {.a = body(engine, touch.a),
                .b = touch.b.kind == Kind::Body ? body(engine, touch.b.id) : ArcadeBody{},
                .layer = touch.b.kind == Kind::Tile ? arcade::TileLayer{engine, touch.b.id} : arcade::TileLayer{},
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
                .step = engine.model.step_count};
    }
};

template <class Signature>
ListenerId listen(Engine& engine, std::string_view call, Signal signal, std::uint64_t body,
                  std::function<Signature> listener) {
    Audit{}.require(static_cast<bool>(listener), "the listener is empty").enforce(call);
    if (signal == Signal::Begin || signal == Signal::Stay || signal == Signal::End) engine.model.reporting = true;
    return engine.listeners->add(signal, body, std::move(listener));
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {
namespace impl = detail::arcade_engine;
}
