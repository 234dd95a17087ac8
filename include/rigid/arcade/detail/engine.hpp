// All that a PhysicsWorld owns, and the edits that keep its parts in agreement.
#pragma once

#include <rigid/arcade/detail/mover.hpp>
#include <rigid/arcade/detail/settler.hpp>
#include <rigid/arcade/detail/touches.hpp>
#include <rigid/arcade/events.hpp>
#include <rigid/detail/check.hpp>
#include <rigid/detail/frame_clock.hpp>
#include <rigid/detail/listeners.hpp>
#include <rigid/detail/on_failure.hpp>
#include <rigid/memory.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

using arcade::ArcadeBody;
using arcade::ArcadeContact;
using arcade::ArcadeItem;

enum class Signal : std::uint8_t { BeforeStep, Begin, Stay, End, Hit, Crush, Moved, OutOfRange, Step };
using Listeners =
    ListenerTable<Signal, std::uint64_t, void(), void(float), void(ArcadeBody), void(const ArcadeContact&)>;

/// What a View shows.
enum class Listing { Begun, Ended, Hits, Crushes, Touches, Moved, OutOfRange };

struct Engine final : TileHost, std::enable_shared_from_this<Engine> {
    Engine(float cell_size, pmr::memory_resource* resource)
        : memory(resource),
          space(cell_size, resource),
          journal(resource),
          mover(space, journal, resource),
          settler(space, mover, journal, resource),
          finder(space, resource),
          moved_now(resource) {}

    pmr::memory_resource* memory;
    Space space;
    Model& model = space.model;
    Journal journal;
    Mover mover;
    Settler settler;
    TouchFinder finder;
    pmr::vector<std::uint64_t> moved_now;  ///< In the last step.
    std::shared_ptr<Listeners> listeners = std::make_shared<Listeners>();

    arcade::PhysicsWorld* owner = nullptr;
    FrameClock clock;
    ViewClock views;
    bool paused = false, stepping = false, has_targets = false;
    bool damaged = false;       ///< Also once its owner is gone.
    std::atomic<int> locks{0};  ///< Predicates and drawings that are running.

    void require_whole(const Check& check) const {
        if (!damaged) return;
        if (owner == nullptr) check.fail(ErrorCode::StaleHandle, "the world is being destroyed");
        check.fail(ErrorCode::Damaged, "the world ran out of memory halfway through a change; restore or destroy it");
    }
    void require_unlocked(const Check& check) const {
        if (locks.load(std::memory_order_relaxed) != 0)
            check.fail(ErrorCode::Reentrant,
                       "the world cannot be changed from a query's predicate or while it is drawn");
    }

    /// Runs an edit that may allocate. Its arguments have been checked, so nothing else can fail.
    template <class Edit>
    void change(Edit edit) {
        on_failure(edit, [this] {
            damaged = true;
            listeners->abandon_round();
        });
    }

    /// Its world is going. What the game's listeners own may remove bodies as it goes, which then does nothing.
    void disown() noexcept {
        owner = nullptr;
        damaged = true;
        listeners->clear();
    }

    template <class T>
    [[nodiscard]] arcade::ArcadeView<T> view(Listing listing, std::size_t size) const {
        arcade::ArcadeView<T> made;
        made.state_ = this;
        made.list_ = static_cast<int>(listing);
        made.size_ = size;
        made.stamp_ = views.now;
        return made;
    }

    // ---- Edits, for change() ----

    /// After a change to tiles or to the bounds.
    void level_changed() {
        space.tiles_changed();
        finder.forget_all();
    }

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
        finder.forget(index);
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
        listeners->body_removed(body.id);
        const auto generation = static_cast<std::uint32_t>(body.id + 1);
        body = {.id = id_of(index, generation)};
        if (generation != 0) model.free_slots.push_back(index);  // A slot that has used up its ids retires.
        space.refile(index);
    }

    void restore(const Model& saved) {
        model.assign(saved);
        views.begin_call();
        change([&] {
            if (damaged) space.hash.clear();
            for (BodyRecord& body : model.bodies) body.pushed_by = 0;  // The serials may be another world's.
            level_changed();
            space.hash.truncate(model.slots());
            for (Index index = 0; index < model.slots(); ++index) space.refile(index);
        });
        damaged = false;
        has_targets = true;
        listeners->keep_bodies([this](std::uint64_t id) { return model.find(id) != nobody; });
    }

    // ---- For TileLayer ----

    [[nodiscard]] bool has_layer(std::uint64_t id) const noexcept override { return model.layer(id) != nullptr; }

    [[nodiscard]] const arcade::TileMap& read_layer(std::string_view call, std::uint64_t id) const override {
        require_whole({call});
        return model.layer(id)->map;
    }

    void fill_layer(std::string_view call, std::uint64_t id, TileRect area, arcade::Tile tile) override {
        edit_layer(call, id, area, [&](arcade::TileMap& map) { map.fill(area, tile); });
    }

    arcade::Tile add_layer_kind(std::string_view call, std::uint64_t id, const TileKind& kind) override {
        arcade::Tile added{};
        edit_layer(call, id, {}, [&](arcade::TileMap& map) { added = map.add_kind(kind); });
        return added;
    }

    void set_layer_kind(std::string_view call, std::uint64_t id, arcade::Tile tile, const TileKind& kind) override {
        edit_layer(call, id, model.map_of(id).cells(), [&](arcade::TileMap& map) { map.set_kind(tile, kind); });
    }

    void remove_layer(std::string_view call, std::uint64_t id) override {
        if (damaged) return;
        require_unlocked({call});
        std::erase_if(model.layers, [id](const Layer& layer) { return layer.id == id; });
        level_changed();
        wake_all();
    }

private:
    /// For a change to these cells, or to their kinds.
    template <class Edit>
    void edit_layer(std::string_view call, std::uint64_t id, TileRect cells, Edit edit) {
        require_unlocked({call});
        arcade::TileMap& map = model.map_of(id);
        level_changed();
        const TileRect changed = map.grid().clipped(cells);
        // A change to a kind may lengthen its reach.
        const double spare = changed == map.cells() ? max_tile_overhang * longer_side(wide(map.tile_size())) : 0;
        if (changed.columns > 0) disturb(reach_of(map.grid(), changed).grown(spare));
        change([&] { edit(map); });
    }
};

/// Forbids changes while the game's code runs in the middle of reading the world.
class Lock {
public:
    explicit Lock(Engine& engine) : locks_(engine.locks) { ++locks_; }
    ~Lock() { --locks_; }
    Lock(const Lock&) = delete;
    Lock(Lock&&) = delete;
    Lock& operator=(const Lock&) = delete;
    Lock& operator=(Lock&&) = delete;

private:
    std::atomic<int>& locks_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
