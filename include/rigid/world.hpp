#pragma once

#include <rigid/body.hpp>
#include <rigid/collider.hpp>
#include <rigid/fwd.hpp>
#include <rigid/joint.hpp>
#include <rigid/joints/revolute.hpp>
#include <rigid/query.hpp>
#include <rigid/simd.hpp>
#include <rigid/stats.hpp>
#include <rigid/tuning.hpp>

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigid::inline v1 {

struct WorldDef {
    Vec2 gravity{0, -9.81f};    ///< World units per second squared.
    float units_per_meter = 1;  ///< Scales every default tolerance. A pixel game: gravity {0, 1600}, 50.
    float hz = 60;
    int max_steps = 5;  ///< Per update(); time beyond that is dropped.
    int threads = 1;    ///< The most that a step may use. Results do not depend on it.
    bool allow_sleep = true;
    bool continuous = true;
    Simd simd = Simd::Auto;
    /// Holds all that a step works on, and must outlive the world. Null is the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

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
    RevoluteJoint add_revolute_joint(const RevoluteDef& def, const JointDef& common = {});

    // Removing twice does nothing. A body takes its colliders and joints along.
    void remove(Body body);
    void remove(Collider collider);
    void remove(Joint joint);
    void clear();  ///< Reports no events.

    [[nodiscard]] Body ground() const;  ///< A static body without colliders to pin joints to; not in bodies().
    [[nodiscard]] Body body(BodyId id) const;  ///< Not valid() if there is none; likewise the next three.
    [[nodiscard]] Collider collider(ColliderId id) const;
    [[nodiscard]] Joint joint(JointId id) const;
    [[nodiscard]] Body find(std::string_view name) const;
    [[nodiscard]] std::vector<Body> bodies() const;
    [[nodiscard]] std::vector<Joint> joints() const;

    // ---- Time ----

    void step();  ///< One step of 1 / hz.
    void step(float dt);

    // ---- Settings ----

    [[nodiscard]] WorldDef def() const;  ///< Its settings now.
    [[nodiscard]] Vec2 gravity() const;
    [[nodiscard]] float units_per_meter() const;
    [[nodiscard]] float hz() const;
    [[nodiscard]] int max_steps() const;
    [[nodiscard]] int threads() const;
    [[nodiscard]] bool allow_sleep() const;
    [[nodiscard]] bool continuous() const;
    [[nodiscard]] Simd simd() const;  ///< The one in use, never Auto.
    [[nodiscard]] Tuning tuning() const;

    void set_gravity(Vec2 gravity);  ///< Wakes everything.
    void set_hz(float hz);
    void set_max_steps(int steps);
    void set_threads(int threads);
    void set_allow_sleep(bool allow);
    void set_continuous(bool continuous);
    void set_simd(Simd simd);
    void set_tuning(const Tuning& tuning);  ///< Wakes everything.

    // ---- Queries: const, wake nothing, safe from many threads between steps ----

    /// The nearest hit. A ray ignores a shape that it starts inside.
    [[nodiscard]] std::optional<RayHit> raycast(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const;

    // ---- Looking inside ----

    [[nodiscard]] std::uint64_t hash() const;  ///< Of the simulated state; user data and names are left out.
    [[nodiscard]] Stats stats() const;
    [[nodiscard]] std::string dump() const;  ///< First line has bodies=N sleeping=N joints=N; then a line for each.
    void draw(DebugDraw& draw) const;

private:
    friend struct detail::Access;
    detail::State* state_ = nullptr;
};

}  // namespace rigid::inline v1
