#pragma once

#include <rigid/arcade/body.hpp>
#include <rigid/arcade/events.hpp>
#include <rigid/arcade/query.hpp>
#include <rigid/arcade/snapshot.hpp>
#include <rigid/connection.hpp>
#include <rigid/debug_draw.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rigid::inline v1::detail::arcade_engine {
struct Engine;
}  // namespace rigid::inline v1::detail::arcade_engine

namespace rigid::inline v1::arcade {

/// Boxes and circles that never rotate, among tile maps. Every move is swept, so nothing tunnels or sinks. y points
/// down. Time, events, queries and snapshots have World's names and rules.
///
/// Moving it keeps its handles. Any callback may destroy or replace it; the call that is under way then runs no more of
/// its listeners, predicates or visitors.
class PhysicsWorld {
public:
    explicit PhysicsWorld(const PhysicsWorldDef& def = {});
    PhysicsWorld(const PhysicsWorld&) = delete;
    PhysicsWorld(PhysicsWorld&& other) noexcept;
    PhysicsWorld& operator=(const PhysicsWorld&) = delete;
    PhysicsWorld& operator=(PhysicsWorld&& other) noexcept;
    ~PhysicsWorld();

    // ---- Bodies and tiles ----

    // A dynamic body that is inside something solid, by whatever edit, leaves it at the start of the next step.
    ArcadeBody add(const ArcadeBodyDef& def);
    TileLayer add_tile_map(const TileMap& map);  ///< Takes a copy, which is cheap.
    void remove(ArcadeBody body);                ///< Removing twice does nothing.
    void remove(const TileLayer& layer);
    void clear();  ///< Reports no events.

    [[nodiscard]] ArcadeBody body(ArcadeBodyId id) const;  ///< Not valid() if there is none.
    [[nodiscard]] std::vector<ArcadeBody> bodies() const;
    [[nodiscard]] std::vector<TileLayer> tile_layers() const;

    // ---- Time ----

    void step();  ///< One step of 1 / hz.
    void step(float dt);
    float update(float frame_seconds);  ///< As many fixed steps as are due. Returns alpha().
    /// How far the time given to update() has run past the last step, from 0 to 1. It is 1 after step().
    [[nodiscard]] float alpha() const;
    void set_paused(bool paused);  ///< While paused, update() lets no time pass. step() still works.
    [[nodiscard]] bool paused() const;
    [[nodiscard]] double time() const;  ///< Seconds simulated.
    [[nodiscard]] std::uint64_t step_count() const;

    // ---- Events ----

    // Both stay unchanged until the next step() or update(), whatever is added or removed meanwhile.
    [[nodiscard]] ArcadeEvents events() const;
    [[nodiscard]] View<ArcadeContact> touches() const;  ///< All that touched during the last step, once each.

    // Listeners run between steps, when all is allowed but stepping and restoring. One that throws does not keep events
    // from the others: the exception leaves step() or update() once they have run.
    ListenerId on_before_step(std::function<void(float dt)> listener) {
        return listen("PhysicsWorld::on_before_step", detail::EventKind::BeforeStep, listener);
    }
    ListenerId on_contact_begin(std::function<void(const ArcadeContact&)> listener) {
        return listen("PhysicsWorld::on_contact_begin", detail::EventKind::ContactBegin, listener);
    }
    ListenerId on_contact_stay(std::function<void(const ArcadeContact&)> listener) {
        return listen("PhysicsWorld::on_contact_stay", detail::EventKind::ContactStay, listener);
    }
    ListenerId on_contact_end(std::function<void(const ArcadeContact&)> listener) {
        return listen("PhysicsWorld::on_contact_end", detail::EventKind::ContactEnd, listener);
    }
    ListenerId on_hit(std::function<void(const ArcadeContact&)> listener) {
        return listen("PhysicsWorld::on_hit", detail::EventKind::Hit, listener);
    }
    ListenerId on_crush(std::function<void(const ArcadeContact&)> listener) {
        return listen("PhysicsWorld::on_crush", detail::EventKind::Crush, listener);
    }
    ListenerId on_moved(std::function<void(ArcadeBody)> listener) {
        return listen("PhysicsWorld::on_moved", detail::EventKind::Moved, listener);
    }
    ListenerId on_out_of_range(std::function<void(ArcadeBody)> listener) {
        return listen("PhysicsWorld::on_out_of_range", detail::EventKind::OutOfRange, listener);
    }
    ListenerId on_step(std::function<void()> listener) {
        return listen("PhysicsWorld::on_step", detail::EventKind::Step, listener);
    }
    void off(ListenerId id);  ///< Does nothing if it is already off, or is another world's.
    /// `Connection hits = world.scoped(world.on_hit(...));`
    Connection scoped(ListenerId id);

    // ---- Settings. See PhysicsWorldDef. ----

    [[nodiscard]] PhysicsWorldDef def() const;  ///< Its settings now.
    [[nodiscard]] Vec2 gravity() const;
    [[nodiscard]] float hz() const;
    [[nodiscard]] int max_steps() const;
    [[nodiscard]] float cell_size() const;
    [[nodiscard]] std::optional<Aabb> bounds() const;
    [[nodiscard]] float hit_threshold() const;

    void set_gravity(Vec2 gravity);
    void set_hz(float hz);
    void set_max_steps(int steps);
    void set_cell_size(float size);
    void set_bounds(const std::optional<Aabb>& bounds);
    void set_hit_threshold(float speed);

    // ---- Queries: const, and safe from many threads between steps ----

    // They test exact shapes, and touching counts. Bodies come first, by id, then tiles. Each query that returns a
    // vector also has a visitor form that allocates nothing, and whose visitor may change the world.

    /// The nearest hit. A ray ignores what it starts inside.
    [[nodiscard]] std::optional<ArcadeRayHit> raycast(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter = {}) const;
    [[nodiscard]] bool raycast_any(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter = {}) const;
    /// Nearest first.
    [[nodiscard]] std::vector<ArcadeRayHit> raycast_all(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter = {}) const;
    [[nodiscard]] std::vector<ArcadeItem> query_point(Vec2 point, const ArcadeQueryFilter& filter = {}) const;
    [[nodiscard]] std::vector<ArcadeItem> query_aabb(Aabb box, const ArcadeQueryFilter& filter = {}) const;
    [[nodiscard]] std::vector<ArcadeItem> query_circle(Vec2 center, float radius,
                                                       const ArcadeQueryFilter& filter = {}) const;

    template <VisitorOf<ArcadeRayHit> Visit>
    void raycast_all(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter, Visit visit) const {
        visit_ray(from, to, filter, detail::SinkOf<ArcadeRayHit, Visit>{visit});
    }
    template <VisitorOf<ArcadeItem> Visit>
    void query_point(Vec2 point, const ArcadeQueryFilter& filter, Visit visit) const {
        visit_circle("PhysicsWorld::query_point", point, 0, filter, detail::SinkOf<ArcadeItem, Visit>{visit});
    }
    template <VisitorOf<ArcadeItem> Visit>
    void query_aabb(Aabb box, const ArcadeQueryFilter& filter, Visit visit) const {
        visit_aabb(box, filter, detail::SinkOf<ArcadeItem, Visit>{visit});
    }
    template <VisitorOf<ArcadeItem> Visit>
    void query_circle(Vec2 center, float radius, const ArcadeQueryFilter& filter, Visit visit) const {
        visit_circle("PhysicsWorld::query_circle", center, radius, filter, detail::SinkOf<ArcadeItem, Visit>{visit});
    }

    // ---- Snapshots ----

    void save(ArcadeSnapshot& snapshot) const;
    /// From any world; calls no listener. Ids, and this world's handles, mean what they meant at the save; those made
    /// since will be issued again, as they are on a peer that never rolled back. events() and touches() are as they
    /// were too. Listeners stay; a body's own come and go with the body.
    void restore(const ArcadeSnapshot& snapshot);

    // ---- Looking inside ----

    [[nodiscard]] std::uint64_t hash() const;  ///< Of the simulated state; user data are left out.
    [[nodiscard]] std::string dump() const;    ///< First line has bodies=N layers=N; then a line for each.
    void draw(DebugDraw& draw) const;
    /// Checks the engine's own invariants, and names those that are broken. Any is a bug in rigid. For tests.
    [[nodiscard]] std::vector<std::string> validate() const;
    /// An allocation failed halfway through a change. Until restore() mends it, remove() does nothing, off() and
    /// valid() work, and every other call on the world or its handles throws ErrorCode::Damaged.
    [[nodiscard]] bool damaged() const noexcept;

private:
    template <class Signature>
    ListenerId listen(std::string_view call_name, detail::EventKind kind, std::function<Signature>& listener);
    void visit_ray(Vec2 from, Vec2 to, const ArcadeQueryFilter& filter, detail::Sink<ArcadeRayHit>&& sink) const;
    void visit_aabb(Aabb box, const ArcadeQueryFilter& filter, detail::Sink<ArcadeItem>&& sink) const;
    void visit_circle(std::string_view call_name, Vec2 center, float radius, const ArcadeQueryFilter& filter,
                      detail::Sink<ArcadeItem>&& sink) const;

    friend struct detail::Access;
    detail::arcade_engine::Engine* state_ = nullptr;
};

}  // namespace rigid::inline v1::arcade
