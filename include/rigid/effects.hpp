// Forces over an area. All but explosions belong to a sensor (see Collider::set_effect), and act in every step on the
// awake dynamic bodies that it overlaps, so what floats or lies still in them can sleep.
#pragma once

#include <rigid/math/vec2.hpp>

#include <cstdint>
#include <optional>
#include <variant>

namespace rigid::inline v1 {

/// Blows bodies toward its own velocity, with a force of drag × relative speed × the width that they show it.
struct Wind {
    Vec2 velocity{};              ///< In the world.
    std::optional<float> drag{};  ///< Mass per unit of width and second. Default: `units_per_meter`.

    friend constexpr bool operator==(const Wind&, const Wind&) = default;
};

/// Pulls each body whose centre of mass is in the area, whatever its mass, times its gravity_scale.
struct RadialGravity {
    float acceleration = 0;  ///< Negative repels.
    /// Beyond this distance the pull falls with the inverse square. Without it, it is the same everywhere.
    std::optional<float> surface_radius{};
    Vec2 center{};  ///< In the frame of the sensor's body.

    friend constexpr bool operator==(const RadialGravity&, const RadialGravity&) = default;
};

/// Lifts by the weight of the water that a body displaces, and slows the part of it that is under.
struct Water {
    float density = 1;
    float linear_drag = 2;  ///< Per second, on a submerged body as dense as the water.
    float angular_drag = 2;
    Vec2 flow{};  ///< In the world.

    friend constexpr bool operator==(const Water&, const Water&) = default;
};

/// The gravity of each body whose centre of mass is in the area, times its gravity_scale.
struct DirectionalGravity {
    Vec2 acceleration{};  ///< In the world.
    bool replace = true;  ///< It takes the place of the world's gravity. If not, it is added.
    int priority = 0;     ///< Of several that replace, the highest wins, and equals give their mean.

    friend constexpr bool operator==(const DirectionalGravity&, const DirectionalGravity&) = default;
};

/// Added to the damping of each body whose centre of mass is in the area, so it slows any mass and size alike.
struct Damping {
    float linear = 0;  ///< Per second.
    float angular = 0;

    friend constexpr bool operator==(const Damping&, const Damping&) = default;
};

using AreaEffect = std::variant<Wind, RadialGravity, Water, DirectionalGravity, Damping>;

enum class Falloff { Constant, Linear, Quadratic };

/// Pushes each dynamic body in range once, away from `position`, at its nearest point. The push falls from full at
/// `position` to nothing at `radius`. Give an impulse, a speed or both; negative ones pull.
struct Explosion {
    Vec2 position{};
    float radius = 0;
    float impulse = 0;
    float speed = 0;  ///< Added whatever the mass.
    Falloff falloff = Falloff::Linear;
    std::uint64_t mask = ~std::uint64_t{0};  ///< The categories that it moves.

    friend constexpr bool operator==(const Explosion&, const Explosion&) = default;
};

}  // namespace rigid::inline v1
