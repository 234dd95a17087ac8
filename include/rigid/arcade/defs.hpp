#pragma once

#include <rigid/body.hpp>
#include <rigid/filter.hpp>
#include <rigid/math/aabb.hpp>
#include <rigid/memory.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

namespace rigid::inline v1::arcade {

/// Zero is null. Equal on every peer of a lockstep game.
enum class ArcadeBodyId : std::uint64_t {};

/// As seen on the screen: up is toward -y.
struct Sides {
    bool left = false, right = false, up = false, down = false;

    [[nodiscard]] constexpr bool any() const { return left || right || up || down; }
    friend constexpr bool operator==(Sides, Sides) = default;
};

struct ArcadeBodyDef {
    BodyType type = BodyType::Dynamic;
    Vec2 position{};   ///< Of the centre.
    Vec2 size{};       ///< A box, or
    float radius = 0;  ///< a circle.
    Vec2 velocity{};
    Vec2 acceleration{};
    Vec2 drag{};  ///< Deceleration, in units per second squared, along an axis that has no acceleration.
    Vec2 max_velocity{unlimited, unlimited};
    float bounce = 0;  ///< From 0 to 1. A pair takes the larger.
    float mass = 1;
    float gravity_scale = 1;
    Filter filter{};
    bool sensor = false;   ///< Passes through everything, and reports it.
    bool one_way = false;  ///< Solid only from above.
    std::uint64_t user_data = 0;
    /// The steepest ground that it stands and walks on, in radians; 50°. At 0 it coasts up and down slopes, as a ball.
    float max_slope = 0.8726646f;
    bool ground_snap = true;  ///< Follows ground that falls away no more steeply than max_slope.
    bool bounded = true;      ///< Stays within the world's bounds, if it has any.
    bool enabled = true;
    bool events = true;  ///< A pair is reported if both sides say so. Without events a step is faster.

    friend bool operator==(const ArcadeBodyDef&, const ArcadeBodyDef&) = default;
};

struct PhysicsWorldDef {
    Vec2 gravity{};  ///< y points down. Without a y part there is no ground, as suits a top-down game.
    float hz = 60;
    int max_steps = 5;  ///< Per update(); time beyond that is dropped.
    /// Of the spatial hash: a few times the size of a common body. It changes the speed, never the results.
    float cell_size = 128;
    std::optional<Aabb> bounds{};  ///< Walls around the dynamic bodies.
    float hit_threshold = 0;       ///< The least approach speed that is reported as a hit.
    /// Holds all that a step works on, and must outlive the world and its calls. Null is the default resource.
    pmr::memory_resource* memory = nullptr;

    friend bool operator==(const PhysicsWorldDef&, const PhysicsWorldDef&) = default;
};

}  // namespace rigid::inline v1::arcade

template <>
struct std::hash<rigid::arcade::Sides> {
    std::size_t operator()(rigid::arcade::Sides sides) const noexcept {
        return (sides.left ? 1U : 0U) | (sides.right ? 2U : 0U) | (sides.up ? 4U : 0U) | (sides.down ? 8U : 0U);
    }
};
