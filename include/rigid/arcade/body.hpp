#pragma once

#include <rigid/arcade/defs.hpp>
#include <rigid/arcade/tile_layer.hpp>

#include <functional>
#include <optional>
#include <string>

namespace rigid::inline v1::arcade {

class PhysicsWorld;
struct ArcadeContact;
struct ArcadeGround;

/// A handle, with the rules of Body.
class ArcadeBody : public detail::Handle<ArcadeBodyId> {
public:
    [[nodiscard]] bool valid() const noexcept;
    explicit operator bool() const noexcept { return valid(); }
    [[nodiscard]] PhysicsWorld& world() const;  ///< The object that holds it now.

    // ---- Where it is and how it moves ----

    [[nodiscard]] Vec2 position() const;
    [[nodiscard]] Vec2 interpolated() const;  ///< Between the last two steps, by PhysicsWorld::alpha().
    [[nodiscard]] Aabb bounds() const;
    [[nodiscard]] bool contains(Vec2 point) const;
    [[nodiscard]] Vec2 velocity() const;                    ///< Its own: what carries it is not counted.
    [[nodiscard]] std::optional<Vec2> move_target() const;  ///< Of a move_to() that has yet to arrive.

    void set_velocity(Vec2 velocity) const;  ///< A static body stays still.
    void kick(Vec2 velocity_change) const;   ///< Of a dynamic body, as is the next.
    void apply_impulse(Vec2 impulse) const;
    void teleport(Vec2 position) const;  ///< Leaves its riders behind. Queries see it at once.
    /// Kinematic: arrives, pushing and carrying, over the next call that runs a step; then stops.
    void move_to(Vec2 position) const;
    void drop_through() const;  ///< Falls through the one-way tile or body that it stands on.

    // ---- What it meets: now, or during the last step ----

    [[nodiscard]] Sides blocked() const;   ///< By tiles, bounds and bodies that it cannot push.
    [[nodiscard]] Sides touching() const;  ///< By anything solid.
    /// What it stood on after the last step. A slope steeper than max_slope is not ground.
    [[nodiscard]] std::optional<ArcadeGround> ground() const;
    [[nodiscard]] bool crushed() const;  ///< The last step left it no room.

    // ---- Settings. See ArcadeBodyDef. ----

    [[nodiscard]] ArcadeBodyDef def() const;  ///< Its settings and motion now.
    [[nodiscard]] BodyType type() const;
    [[nodiscard]] Vec2 size() const;     ///< A circle's diameter, twice.
    [[nodiscard]] float radius() const;  ///< Zero for a box.
    [[nodiscard]] Vec2 acceleration() const;
    [[nodiscard]] Vec2 drag() const;
    [[nodiscard]] Vec2 max_velocity() const;
    [[nodiscard]] float bounce() const;
    [[nodiscard]] float mass() const;
    [[nodiscard]] float gravity_scale() const;
    [[nodiscard]] Filter filter() const;
    [[nodiscard]] bool sensor() const;
    [[nodiscard]] bool one_way() const;
    [[nodiscard]] std::uint64_t user_data() const;
    [[nodiscard]] float max_slope() const;
    [[nodiscard]] bool ground_snap() const;
    [[nodiscard]] bool bounded() const;
    [[nodiscard]] bool enabled() const;
    [[nodiscard]] bool events() const;

    void set_type(BodyType type) const;
    void set_size(Vec2 size) const;       ///< Makes it a box, about the same centre.
    void set_radius(float radius) const;  ///< Makes it a circle.
    void set_acceleration(Vec2 acceleration) const;
    void set_drag(Vec2 drag) const;
    void set_max_velocity(Vec2 velocity) const;
    void set_bounce(float bounce) const;
    void set_mass(float mass) const;
    void set_gravity_scale(float scale) const;
    void set_filter(Filter filter) const;
    void set_sensor(bool sensor) const;
    void set_one_way(bool one_way) const;
    void set_user_data(std::uint64_t data) const;
    void set_max_slope(float angle) const;
    void set_ground_snap(bool snap) const;
    void set_bounded(bool bounded) const;
    void set_enabled(bool enabled) const;  ///< A disabled body keeps its state, but neither moves nor is met or found.
    void set_events(bool events) const;

    [[nodiscard]] std::string describe() const;

    // ---- Listeners for this body alone, as PhysicsWorld's. It is a in each contact. They go when it does, after the
    // ends that its removal causes, and come back if a restore brings it back. ----

    // NOLINTBEGIN(*-nodiscard)
    ListenerId on_contact_begin(std::function<void(const ArcadeContact&)> listener) const {
        return listen("ArcadeBody::on_contact_begin", detail::EventKind::ContactBegin, listener);
    }
    ListenerId on_contact_stay(std::function<void(const ArcadeContact&)> listener) const {
        return listen("ArcadeBody::on_contact_stay", detail::EventKind::ContactStay, listener);
    }
    ListenerId on_contact_end(std::function<void(const ArcadeContact&)> listener) const {
        return listen("ArcadeBody::on_contact_end", detail::EventKind::ContactEnd, listener);
    }
    ListenerId on_hit(std::function<void(const ArcadeContact&)> listener) const {
        return listen("ArcadeBody::on_hit", detail::EventKind::Hit, listener);
    }
    /// When it is the one crushed.
    ListenerId on_crush(std::function<void(const ArcadeContact&)> listener) const {
        return listen("ArcadeBody::on_crush", detail::EventKind::Crush, listener);
    }
    ListenerId on_moved(std::function<void(ArcadeBody)> listener) const {
        return listen("ArcadeBody::on_moved", detail::EventKind::Moved, listener);
    }
    ListenerId on_out_of_range(std::function<void(ArcadeBody)> listener) const {
        return listen("ArcadeBody::on_out_of_range", detail::EventKind::OutOfRange, listener);
    }
    // NOLINTEND(*-nodiscard)

private:
    template <class Signature>
    ListenerId listen(std::string_view call_name, detail::EventKind kind, std::function<Signature>& listener) const;
};

/// A body, or a tile of a layer. With neither, it is the world's bounds.
struct ArcadeItem {
    ArcadeBody body{};
    TileLayer layer{};
    int column = 0, row = 0;
    Tile tile = Tile::Empty;
    std::uint64_t user_data = 0;  ///< The body's, or that of the tile's kind.

    friend bool operator==(const ArcadeItem&, const ArcadeItem&) = default;
};

struct ArcadeGround : ArcadeItem {
    Vec2 normal{};
    float friction = 0;  ///< The tile's; 0.6 where there is none.

    friend bool operator==(const ArcadeGround&, const ArcadeGround&) = default;
};

}  // namespace rigid::inline v1::arcade

template <>
struct std::hash<rigid::arcade::ArcadeBody> : rigid::detail::HandleHash {};

template <>
struct std::hash<rigid::arcade::ArcadeItem> {
    std::size_t operator()(const rigid::arcade::ArcadeItem& item) const noexcept {
        return std::hash<rigid::arcade::ArcadeBody>{}(item.body) ^ std::hash<rigid::TileLayer>{}(item.layer) ^
               std::hash<rigid::TileRef>{}({item.column, item.row, item.tile});
    }
};
