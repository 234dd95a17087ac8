#pragma once

#include <rigid/collider.hpp>
#include <rigid/event_kind.hpp>
#include <rigid/fwd.hpp>
#include <rigid/geometry/mass.hpp>
#include <rigid/handle.hpp>
#include <rigid/math/transform.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigid::inline v1 {

enum class BodyType { Static, Kinematic, Dynamic };

/// One body's own sleep thresholds. An empty one follows the world's Tuning.
struct SleepThresholds {
    std::optional<float> linear{};
    std::optional<float> angular{};
    std::optional<float> time{};

    friend bool operator==(const SleepThresholds&, const SleepThresholds&) = default;
};

/// World axes along which a dynamic body does not move. For the angle, see `fixed_rotation`.
struct AxisLocks {
    bool x = false, y = false;

    friend constexpr bool operator==(AxisLocks, AxisLocks) = default;
};

struct BodyDef {
    BodyType type = BodyType::Dynamic;
    Vec2 position{};  ///< Of the body's origin, which need not be its centre of mass.
    float angle = 0;
    Vec2 velocity{};  ///< Of the centre of mass.
    float angular_velocity = 0;
    float linear_damping = 0;  ///< Per second.
    float angular_damping = 0;
    float gravity_scale = 1;
    bool fixed_rotation = false;
    bool bullet = false;  ///< Continuous collision with dynamic bodies too, not only static and kinematic ones.
    bool allow_sleep = true;
    bool awake = true;
    bool enabled = true;
    std::string name{};
    std::uint64_t user_data = 0;
    SleepThresholds sleep_thresholds{};
    AxisLocks locks{};
    float max_speed = unlimited;  ///< Of a dynamic body's centre of mass. Tuning::max_speed applies too.
    /// From -127 to 127. A dynamic body is not pushed by dynamic bodies that have a lower one.
    int dominance = 0;

    friend bool operator==(const BodyDef&, const BodyDef&) = default;
};

/// A move_to() that has yet to arrive.
struct MoveTarget {
    Pose pose{};
    int steps = 1;  ///< That it will take, the coming one included. More than 1 only during update().

    friend constexpr bool operator==(const MoveTarget&, const MoveTarget&) = default;
};

class Body : public detail::Handle<BodyId> {
public:
    [[nodiscard]] bool valid() const noexcept;
    explicit operator bool() const noexcept { return valid(); }

    [[nodiscard]] World& world() const;  ///< Its world, also after that was moved.

    Collider add(const Shape& shape, const ColliderDef& def = {}) const;  // NOLINT(*-nodiscard)
    [[nodiscard]] Collider collider() const;  ///< The first one; not valid() if there is none.
    [[nodiscard]] std::vector<Collider> colliders() const;
    [[nodiscard]] std::vector<Joint> joints() const;

    // ---- Where it is and how it moves ----

    [[nodiscard]] Vec2 position() const;
    [[nodiscard]] float angle() const;  ///< Counts whole turns: it never jumps at pi.
    [[nodiscard]] Pose pose() const;
    [[nodiscard]] Pose interpolated() const;  ///< Between the last two steps, by World::alpha().
    [[nodiscard]] Transform transform() const;
    [[nodiscard]] Vec2 center_of_mass() const;
    [[nodiscard]] Vec2 world_point(Vec2 local) const;
    [[nodiscard]] Vec2 local_point(Vec2 world) const;
    [[nodiscard]] Vec2 world_vector(Vec2 local) const;
    [[nodiscard]] Vec2 local_vector(Vec2 world) const;
    [[nodiscard]] Vec2 velocity() const;  ///< Of the centre of mass.
    [[nodiscard]] Vec2 velocity_at(Vec2 world_point) const;
    [[nodiscard]] float angular_velocity() const;
    /// Zero unless dynamic. A dynamic body without area or density has the mass of a square metre at density 1.
    [[nodiscard]] float mass() const;
    [[nodiscard]] float inertia() const;  ///< About the centre of mass; zero where it cannot turn.
    [[nodiscard]] MassData mass_data() const;
    [[nodiscard]] Aabb bounds() const;  ///< Of its colliders; without any, its position.
    [[nodiscard]] bool contains(Vec2 world_point) const;
    [[nodiscard]] bool awake() const;
    [[nodiscard]] std::optional<MoveTarget> move_target() const;
    /// Its current contacts, one for each touching face. This body is `a` in each.
    [[nodiscard]] std::vector<Contact> contacts() const;

    // ---- Settings ----

    [[nodiscard]] BodyDef def() const;  ///< Its settings and motion now.
    [[nodiscard]] BodyType type() const;
    [[nodiscard]] float linear_damping() const;
    [[nodiscard]] float angular_damping() const;
    [[nodiscard]] float gravity_scale() const;
    [[nodiscard]] bool fixed_rotation() const;
    [[nodiscard]] bool bullet() const;
    [[nodiscard]] bool allow_sleep() const;
    [[nodiscard]] bool enabled() const;
    [[nodiscard]] std::string_view name() const;  ///< Valid until a rename, a removal or a restore.
    [[nodiscard]] std::uint64_t user_data() const;
    [[nodiscard]] SleepThresholds sleep_thresholds() const;
    [[nodiscard]] AxisLocks locks() const;
    [[nodiscard]] float max_speed() const;
    [[nodiscard]] int dominance() const;
    /// What set_mass() was given, until reset_mass(), for any type of body.
    [[nodiscard]] std::optional<MassData> hand_set_mass() const;

    void set_name(std::string_view name) const;
    void set_user_data(std::uint64_t data) const;

    // ---- All of these wake the body and whatever rests on it or is jointed to it ----
    // Setting a value to what it already is wakes nothing, so a game may set its inputs every frame.

    /// The body is then awake, with no `woke` event. The same goes for set_enabled(true).
    void set_type(BodyType type) const;
    void set_enabled(bool enabled) const;  ///< A disabled body keeps its state, but takes no part in the world.
    void set_linear_damping(float damping) const;
    void set_angular_damping(float damping) const;
    void set_gravity_scale(float scale) const;
    void set_fixed_rotation(bool fixed) const;
    void set_bullet(bool bullet) const;
    void set_allow_sleep(bool allow) const;
    void set_sleep_thresholds(const SleepThresholds& thresholds) const;
    void set_locks(AxisLocks locks) const;
    void set_max_speed(float speed) const;
    void set_dominance(int dominance) const;
    /// Overrides the colliders' mass until reset_mass(). Zero inertia locks rotation.
    void set_mass(const MassData& mass) const;
    void reset_mass() const;
    /// Collider::scale for each collider: {-1, 1} flips it like a sprite. The anchors of its joints stay.
    void scale(Vec2 factors) const;

    void teleport(Vec2 position, float angle) const;  ///< Not interpolated. Queries see it at once.
    void teleport(Vec2 position) const;               ///< Keeps its angle.
    /// Moves a kinematic body there during the next update() that runs a step, pushing others. It then stops.
    void move_to(Vec2 position, float angle) const;
    void move_to(Vec2 position) const;
    void set_velocity(Vec2 velocity) const;
    void set_angular_velocity(float velocity) const;  ///< A round wheel may spin at 300 rad/s.

    /// Acts for the time of the next step() or update() call, so it gives force × that time at any frame rate. The part
    /// of a frame that no step has covered yet acts in the next step. Applied from a listener, it acts on one step.
    /// Forces and impulses move dynamic bodies only.
    void apply_force(Vec2 force) const;
    void apply_force(Vec2 force, Vec2 world_point) const;
    void apply_torque(float torque) const;
    void apply_impulse(Vec2 impulse) const;
    void apply_impulse(Vec2 impulse, Vec2 world_point) const;
    void apply_angular_impulse(float impulse) const;
    void kick(Vec2 velocity_change) const;  ///< An impulse that ignores mass.
    void angular_kick(float velocity_change) const;
    void accelerate(Vec2 acceleration) const;  ///< A force that ignores mass.
    void angular_accelerate(float acceleration) const;
    void drop_through() const;  ///< Falls through the one-way colliders that it stands on.
    void wake() const;

    /// Stops the body, and all that it touches or is jointed to, and puts them to sleep. Does nothing if one of them
    /// may not sleep or lies on a kinematic body that is awake.
    void sleep() const;
    [[nodiscard]] std::string describe() const;

    // ---- Listeners for this body alone, which is `a` in each contact. They are removed with the body, after its last
    // end events, and come back if a restore brings it back. ----

    ListenerId on_contact_begin(std::function<void(const Contact&)> listener) const {
        return listen("Body::on_contact_begin", detail::EventKind::ContactBegin, listener);
    }
    ListenerId on_contact_stay(std::function<void(const Contact&)> listener) const {
        return listen("Body::on_contact_stay", detail::EventKind::ContactStay, listener);
    }
    ListenerId on_contact_end(std::function<void(const Contact&)> listener) const {
        return listen("Body::on_contact_end", detail::EventKind::ContactEnd, listener);
    }
    ListenerId on_hit(std::function<void(const Contact&)> listener) const {
        return listen("Body::on_hit", detail::EventKind::Hit, listener);
    }
    ListenerId on_moved(std::function<void(Body)> listener) const {
        return listen("Body::on_moved", detail::EventKind::Moved, listener);
    }
    ListenerId on_fell_asleep(std::function<void(Body)> listener) const {
        return listen("Body::on_fell_asleep", detail::EventKind::FellAsleep, listener);
    }
    ListenerId on_woke(std::function<void(Body)> listener) const {
        return listen("Body::on_woke", detail::EventKind::Woke, listener);
    }
    ListenerId on_out_of_range(std::function<void(Body)> listener) const {
        return listen("Body::on_out_of_range", detail::EventKind::OutOfRange, listener);
    }

private:
    template <class Signature>
    ListenerId listen(std::string_view call_name, detail::EventKind kind, std::function<Signature>& listener) const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::Body> : rigid::detail::HandleHash {};
