#pragma once

#include <rigid/effects.hpp>
#include <rigid/filter.hpp>
#include <rigid/fwd.hpp>
#include <rigid/geometry/shape.hpp>
#include <rigid/handle.hpp>
#include <rigid/math/aabb.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace rigid::inline v1 {

/// Of a line, as one walks along it with y up. A line toward +x has +y on its left, and so has a counter-clockwise loop
/// its inside.
enum class SolidSide : std::uint8_t { Both, Left, Right };

/// The material of one edge of a chain or a loop. An empty field takes the collider's value.
struct EdgeMaterial {
    std::optional<float> friction{}, restitution{}, rolling_resistance{}, surface_speed{};
    std::uint64_t user_data = 0;  ///< The game's own, such as the sound of a footstep.

    friend constexpr bool operator==(const EdgeMaterial&, const EdgeMaterial&) = default;
};

struct ColliderDef {
    float density = 1;  ///< Mass per square world unit.
    float friction = 0.6f;
    float restitution = 0;
    /// Resists rolling with a torque of this × normal force × the larger radius. A pair takes the larger value.
    float rolling_resistance = 0;
    float surface_speed = 0;  ///< A conveyor: positive carries things along +x on the face that looks toward +y.
    Filter filter{};
    bool sensor = false;  ///< Reports overlaps, with sleeping bodies too; never pushes, adds no mass.
    Vec2 one_way{};       ///< Where the solid side faces, in the body's frame. Zero: all sides are solid.
    bool events = true;   ///< A contact gives events only if both colliders have this set.
    std::uint64_t user_data = 0;
    bool sees_sensors = false;  ///< A sensor also reports other sensors. Set it on either of the two.
    /// Of a chain, a loop or a segment. Bodies, rays and casts that come from its other side pass through.
    SolidSide solid_side = SolidSide::Both;

    friend constexpr bool operator==(const ColliderDef&, const ColliderDef&) = default;
};

/// A shape with a material, on a body. A concave polygon or a chain is one Collider: its pieces never show in events
/// or queries. A setter wakes the bodies whose contacts it changes, and no others.
class Collider : public detail::Handle<ColliderId> {
public:
    [[nodiscard]] bool valid() const noexcept;
    explicit operator bool() const noexcept { return valid(); }

    [[nodiscard]] Body body() const;
    [[nodiscard]] Shape shape() const;  ///< In the body's frame.
    [[nodiscard]] Aabb bounds() const;  ///< In the world, now.
    [[nodiscard]] bool contains(Vec2 world_point) const;

    [[nodiscard]] ColliderDef def() const;  ///< Its settings now.
    [[nodiscard]] float density() const;
    [[nodiscard]] float friction() const;
    [[nodiscard]] float restitution() const;
    [[nodiscard]] float rolling_resistance() const;
    [[nodiscard]] float surface_speed() const;
    [[nodiscard]] Filter filter() const;
    [[nodiscard]] bool sensor() const;
    [[nodiscard]] Vec2 one_way() const;
    [[nodiscard]] bool events() const;
    [[nodiscard]] std::uint64_t user_data() const;
    [[nodiscard]] bool sees_sensors() const;
    [[nodiscard]] SolidSide solid_side() const;

    void set_shape(const Shape& shape) const;  ///< Recomputes mass, wakes, keeps contacts that still touch.
    /// As Shape::scaled, about the body's origin. `one_way` turns with the shape, and a mirror reverses
    /// `surface_speed`.
    void scale(Vec2 factors) const;
    void set_density(float density) const;
    void set_friction(float friction) const;
    void set_restitution(float restitution) const;
    void set_rolling_resistance(float resistance) const;
    void set_surface_speed(float speed) const;
    void set_filter(Filter filter) const;
    void set_sensor(bool sensor) const;
    void set_one_way(Vec2 direction) const;
    void set_events(bool events) const;
    void set_user_data(std::uint64_t data) const;
    void set_sees_sensors(bool sees) const;
    void set_solid_side(SolidSide side) const;

    /// Makes a sensor an area of wind, gravity, water or damping; or, with none, plain again.
    void set_effect(const std::optional<AreaEffect>& effect) const;
    [[nodiscard]] std::optional<AreaEffect> effect() const;

    /// Asks the world's pair filter about this collider again, for when its answer has changed.
    void refilter() const;

    // ---- The edges of a chain, a loop or a segment. Edge i starts at shape().points()[i]. ----

    /// One for each edge, or none. See exact_chain(). set_shape() drops them if it changes the number of edges.
    void set_edge_materials(std::vector<EdgeMaterial> materials) const;
    [[nodiscard]] std::vector<EdgeMaterial> edge_materials() const;
    [[nodiscard]] EdgeMaterial edge_material(int edge) const;
    [[nodiscard]] int edge_at(Vec2 world_point) const;  ///< The nearest, as to the point of a Contact or a RayHit.
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::Collider> : rigid::detail::HandleHash {};
