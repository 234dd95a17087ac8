#pragma once

#include <rigid/body.hpp>
#include <rigid/bulk.hpp>
#include <rigid/collider.hpp>
#include <rigid/diagnosis.hpp>
#include <rigid/effects.hpp>
#include <rigid/events.hpp>
#include <rigid/fwd.hpp>
#include <rigid/joints.hpp>
#include <rigid/limits.hpp>
#include <rigid/memory.hpp>
#include <rigid/query.hpp>
#include <rigid/simd.hpp>
#include <rigid/snapshot.hpp>
#include <rigid/stats.hpp>
#include <rigid/tile_body.hpp>
#include <rigid/tuning.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigid::inline v1 {

namespace detail {
/// The default gravity. Its x is a negative zero, which tells it from the same numbers given by the game.
[[nodiscard]] constexpr Vec2 unset_gravity() {
    // Through a volatile, since -ffast-math takes one zero for the other.
    const auto hidden = [] {
        const volatile std::uint32_t sign = 0x8000'0000U;
        return detail::bit_cast<float>(+sign);
    };
    return {std::is_constant_evaluated() ? -0.f : hidden(), -9.81f};
}
}  // namespace detail

struct WorldDef {
    /// World units per second squared. Default: 9.81 m/s² toward -y, in the world's units.
    Vec2 gravity = detail::unset_gravity();
    float units_per_meter = 1;  ///< Scales every default. A pixel game: gravity {0, 1600}, 50.
    float hz = 60;
    int max_steps = 5;  ///< The most steps in one update(). Time beyond that is dropped.
    int threads = 1;    ///< The most threads that a step may use. Results do not depend on it.
    bool allow_sleep = true;
    bool continuous = true;
    Simd simd = Simd::Auto;
    /// Allocates the simulation's arrays. It must outlive the world and its calls. Null is the default resource.
    pmr::memory_resource* memory = nullptr;
    /// Runs the other `threads - 1` shares of a step, and must outlive the world. Null gives the world its own threads.
    Scheduler* scheduler = nullptr;

    friend bool operator==(const WorldDef&, const WorldDef&) = default;
};

namespace detail {
struct State;
}

/// Owns bodies, colliders and joints, and steps them. Moving it keeps its handles. Any callback may destroy or replace
/// it; the call that is under way then ends, and runs no more of its listeners, hooks, predicates or visitors.
class World {
public:
    explicit World(const WorldDef& def = {});
    World(const World&) = delete;
    World(World&& other) noexcept;
    World& operator=(const World&) = delete;
    World& operator=(World&& other) noexcept;
    ~World();

    // ---- Bodies and joints ----

    Body add(const BodyDef& def);
    Body add(const BodyDef& def, const Shape& shape, const ColliderDef& collider = {});
    /// Seamless static ground. `defaults` supplies what a kind leaves unset. See also arcade::add_tile_map.
    TileBody add_tile_grid(const TileGrid& grid, YAxis y_axis, const ColliderDef& defaults = {});
    DistanceJoint add_distance_joint(const DistanceDef& def, const JointDef& common = {});
    RevoluteJoint add_revolute_joint(const RevoluteDef& def, const JointDef& common = {});
    PrismaticJoint add_prismatic_joint(const PrismaticDef& def, const JointDef& common = {});
    WheelJoint add_wheel_joint(const WheelDef& def, const JointDef& common = {});
    WeldJoint add_weld_joint(const WeldDef& def, const JointDef& common = {});
    MouseJoint add_mouse_joint(const MouseDef& def, const JointDef& common = {});
    MotorJoint add_motor_joint(const MotorDef& def, const JointDef& common = {});
    GearJoint add_gear_joint(const GearDef& def, const JointDef& common = {});
    PulleyJoint add_pulley_joint(const PulleyDef& def, const JointDef& common = {});

    // Removing twice does nothing. Removing a body removes its colliders and joints.
    void remove(Body body);
    void remove(Collider collider);
    void remove(Joint joint);
    void clear();  ///< Reports no events.

    [[nodiscard]] Body ground() const;         ///< A static body without colliders to pin joints to; not in bodies().
    [[nodiscard]] Body body(BodyId id) const;  ///< Not valid() if there is none; likewise the next three.
    [[nodiscard]] Collider collider(ColliderId id) const;
    [[nodiscard]] Joint joint(JointId id) const;
    [[nodiscard]] Body find(std::string_view name) const;
    [[nodiscard]] std::vector<Body> bodies() const;
    [[nodiscard]] std::vector<TileBody> tile_bodies() const;  ///< They are among bodies() too.
    [[nodiscard]] std::vector<Joint> joints() const;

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

    // ---- Many bodies at once ----

    /// Replaces the vector's contents by the bodies that may have to be drawn somewhere new, each once: the awake ones,
    /// and those that have just fallen asleep or been teleported. Call it after each update() or step().
    void moved_poses(std::vector<BodyPose>& poses) const;
    // These three check every item before they change anything.
    void get_velocities(std::span<BodyVelocity> items) const;  ///< Fills in those of the bodies that the items name.
    void set_velocities(std::span<const BodyVelocity> items);
    void apply_forces(std::span<const BodyForce> items);

    void explode(const Explosion& explosion);
    /// Makes this point the origin, by moving everything. Nothing wakes, and no contact ends. It is refused if an
    /// enabled body or a joint would leave max_coordinate; a disabled body stops there.
    void shift_origin(Vec2 new_origin);

    // ---- Events ----

    // Both stay unchanged until the next step() or update(), whatever is added or removed meanwhile.
    [[nodiscard]] Events events() const;
    /// Each pair that touched during the last step, also if asleep. Costs a step nothing unless called.
    [[nodiscard]] View<Contact> touches() const;

    // Listeners run on the stepping thread between steps, and may do anything but step or restore. If one
    // throws, the others still run, and step() or update() then throws the exception.
    ListenerId on_before_step(std::function<void(float dt)> listener) {
        return listen("World::on_before_step", detail::EventKind::BeforeStep, listener);
    }
    ListenerId on_contact_begin(std::function<void(const Contact&)> listener) {
        return listen("World::on_contact_begin", detail::EventKind::ContactBegin, listener);
    }
    /// In each later step that the pair still touches, asleep too.
    ListenerId on_contact_stay(std::function<void(const Contact&)> listener) {
        return listen("World::on_contact_stay", detail::EventKind::ContactStay, listener);
    }
    ListenerId on_contact_end(std::function<void(const Contact&)> listener) {
        return listen("World::on_contact_end", detail::EventKind::ContactEnd, listener);
    }
    ListenerId on_hit(std::function<void(const Contact&)> listener) {
        return listen("World::on_hit", detail::EventKind::Hit, listener);
    }
    ListenerId on_joint_break(std::function<void(const JointBreak&)> listener) {
        return listen("World::on_joint_break", detail::EventKind::JointBreak, listener);
    }
    ListenerId on_moved(std::function<void(Body)> listener) {
        return listen("World::on_moved", detail::EventKind::Moved, listener);
    }
    ListenerId on_fell_asleep(std::function<void(Body)> listener) {
        return listen("World::on_fell_asleep", detail::EventKind::FellAsleep, listener);
    }
    ListenerId on_woke(std::function<void(Body)> listener) {
        return listen("World::on_woke", detail::EventKind::Woke, listener);
    }
    ListenerId on_out_of_range(std::function<void(Body)> listener) {
        return listen("World::on_out_of_range", detail::EventKind::OutOfRange, listener);
    }
    ListenerId on_step(std::function<void()> listener) {
        return listen("World::on_step", detail::EventKind::Step, listener);
    }
    void off(ListenerId id);  ///< Does nothing if it is already off, or is another world's.
    /// `Connection hits = world.scoped(world.on_hit(...));`
    Connection scoped(ListenerId id);

    // ---- Hooks run inside a step or an edit. They may read the world but not change it. An empty one removes it. ----

    /// Called, perhaps many times, for nearby colliders whose filters match. Return false to disable their collision.
    void set_pair_filter(std::function<bool(Collider, Collider)> filter);
    /// Called in each step for every awake touching face of solid colliders, and before a sweep stops a body.
    void set_pre_solve(std::function<void(PreSolve&)> hook);
    /// These replace Tuning's rules, and are asked when a pair begins to touch or a material changes.
    void set_friction_combine(std::function<float(Collider, Collider)> combine);
    void set_restitution_combine(std::function<float(Collider, Collider)> combine);

    // ---- Settings ----

    [[nodiscard]] WorldDef def() const;  ///< Its settings now.
    [[nodiscard]] Vec2 gravity() const;
    [[nodiscard]] float units_per_meter() const;
    [[nodiscard]] float hz() const;
    [[nodiscard]] int max_steps() const;
    [[nodiscard]] int threads() const;
    [[nodiscard]] Scheduler* scheduler() const;
    [[nodiscard]] bool allow_sleep() const;
    [[nodiscard]] bool continuous() const;
    [[nodiscard]] Simd simd() const;  ///< The one in use, never Auto.
    [[nodiscard]] Tuning tuning() const;

    void set_gravity(Vec2 gravity);  ///< Wakes everything.
    void set_hz(float hz);
    void set_max_steps(int steps);
    void set_threads(int threads);
    void set_scheduler(Scheduler* scheduler);
    void set_allow_sleep(bool allow);
    void set_continuous(bool continuous);
    void set_simd(Simd simd);
    void set_tuning(const Tuning& tuning);  ///< Wakes everything.

    // ---- Queries: const, wake nothing, safe from many threads between steps ----

    // They test exact shapes, not boxes, and find a collider once. Colliders come in an order that follows from their
    // ids alone. Each query that returns a vector also has a visitor form that allocates nothing.

    /// The nearest hit. A ray ignores a shape that it starts inside.
    [[nodiscard]] std::optional<RayHit> raycast(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const;
    /// The nearest hit of each ray. `hits` must be as long as `rays`.
    void raycast_batch(std::span<const Ray> rays, std::span<std::optional<RayHit>> hits,
                       const QueryFilter& filter = {}) const;
    [[nodiscard]] bool raycast_any(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const;
    /// Nearest first.
    [[nodiscard]] std::vector<RayHit> raycast_all(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const;
    /// A shape that starts in contact hits at once only if it moves deeper. Seams between static shapes never stop it.
    [[nodiscard]] std::optional<RayHit> shape_cast(const Shape& shape, Pose start, Vec2 translation,
                                                   const QueryFilter& filter = {}) const;
    [[nodiscard]] std::vector<Collider> query_point(Vec2 point, const QueryFilter& filter = {}) const;
    [[nodiscard]] std::vector<Collider> query_aabb(Aabb box, const QueryFilter& filter = {}) const;
    [[nodiscard]] std::vector<Collider> query_shape(const Shape& shape, Pose pose,
                                                    const QueryFilter& filter = {}) const;
    [[nodiscard]] std::optional<NearestHit> nearest_point(Vec2 point, float max_distance = unlimited,
                                                          const QueryFilter& filter = {}) const;

    template <VisitorOf<RayHit> Visit>
    void raycast_all(Vec2 from, Vec2 to, const QueryFilter& filter, Visit visit) const {
        detail::SinkOf<RayHit, Visit> sink{visit};
        visit_ray(from, to, filter, sink);
    }
    template <VisitorOf<Collider> Visit>
    void query_point(Vec2 point, const QueryFilter& filter, Visit visit) const {
        detail::SinkOf<Collider, Visit> sink{visit};
        visit_point(point, filter, sink);
    }
    template <VisitorOf<Collider> Visit>
    void query_aabb(Aabb box, const QueryFilter& filter, Visit visit) const {
        detail::SinkOf<Collider, Visit> sink{visit};
        visit_aabb(box, filter, sink);
    }
    template <VisitorOf<Collider> Visit>
    void query_shape(const Shape& shape, Pose pose, const QueryFilter& filter, Visit visit) const {
        detail::SinkOf<Collider, Visit> sink{visit};
        visit_shape(shape, pose, filter, sink);
    }

    // ---- Snapshots ----

    void save(Snapshot& snapshot) const;
    /// From any world; calls no listener. Ids, and this world's handles, mean what they meant at the save; those made
    /// since will be issued again, as they are on a peer that never rolled back. events() and touches() are as they
    /// were too. Listeners stay; a body's own come and go with the body.
    void restore(const Snapshot& snapshot);

    // ---- Debugging ----

    [[nodiscard]] std::uint64_t hash() const;  ///< Of the simulated state; user data and names are left out.
    [[nodiscard]] Stats stats() const;
    [[nodiscard]] std::string dump() const;  ///< First line has bodies=N sleeping=N joints=N; then a line for each.
    void draw(DebugDraw& draw) const;
    /// Looks for likely mistakes, up to eight of each kind. It goes over the whole world, so it is for tools and tests.
    [[nodiscard]] std::vector<Diagnosis> diagnose() const;
    /// Checks the engine's own invariants, and names those that are broken. Any is a bug in rigid. For tests: it is
    /// slow.
    [[nodiscard]] std::vector<std::string> validate() const;
    /// An allocation failed halfway through a change. Until restore() repairs it, remove() does nothing, off() and
    /// valid() work, and every other call on the world or its handles throws ErrorCode::Damaged.
    [[nodiscard]] bool damaged() const noexcept;

private:
    template <class Signature>
    ListenerId listen(std::string_view call_name, detail::EventKind kind, std::function<Signature>& listener);
    void visit_ray(Vec2 from, Vec2 to, const QueryFilter& filter, detail::Sink<RayHit>& sink) const;
    void visit_point(Vec2 point, const QueryFilter& filter, detail::Sink<Collider>& sink) const;
    void visit_aabb(Aabb box, const QueryFilter& filter, detail::Sink<Collider>& sink) const;
    void visit_shape(const Shape& shape, Pose pose, const QueryFilter& filter, detail::Sink<Collider>& sink) const;

    friend struct detail::Access;
    detail::State* state_ = nullptr;
};

namespace detail {
[[nodiscard]] WorldKey key_of(World& world, std::string_view call);
/// Wherever it has been moved to. Null once it is gone.
[[nodiscard]] World* find_world(WorldKey key) noexcept;
}  // namespace detail

}  // namespace rigid::inline v1
