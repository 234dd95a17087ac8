// A world with a character in it, and what tests build around it.
#pragma once

#include <rigid/character.hpp>
#include <rigid/character/print.hpp>
#include <rigid/math/rng.hpp>

#include <vector>

#include "support/catch.hpp"

namespace stage {

using namespace rigid;

inline constexpr float dt = 1.0f / 60;
inline constexpr CharacterSettings instant{.acceleration = unlimited, .air_acceleration = unlimited};

inline auto either_shape() { return Catch::Generators::values({CharacterShape::Capsule, CharacterShape::Box}); }

/// The hero is 0.8 × 1.6, and gravity is 10.
struct Stage {
    Stage(CharacterShape shape, Vec2 feet, const CharacterSettings& settings = instant)
        : hero(world, {.position = feet + Vec2{0, 0.8f}, .shape = shape}, settings) {}

    Body block(Vec2 low, Vec2 high, const ColliderDef& def = {}, BodyType type = BodyType::Static) {
        return world.add({.type = type, .position = 0.5f * (low + high)}, box(high.x - low.x, high.y - low.y), def);
    }
    Body floor(const ColliderDef& def = {}) { return block({-50, -1}, {50, 0}, def); }
    Body terrain(const Shape& shape, const ColliderDef& def = {}) {
        return world.add({.type = BodyType::Static}, shape, def);
    }

    void run(int steps, const CharacterInput& input = {}) {
        for (int i = 0; i < steps; ++i) {
            hero.move(input);
            world.step();
        }
    }

    /// Returns how high the feet get.
    float highest(int steps, const CharacterInput& input = {}) {
        float peak = feet();
        for (int i = 0; i < steps; ++i) {
            run(1, input);
            peak = maximum(peak, feet());
        }
        return peak;
    }

    /// Returns the number of steps in which it was not grounded, or made under 99% of its way.
    int stumbles(int steps, float speed) {
        int count = 0;
        for (int i = 0; i < steps; ++i) {
            const float before = x();
            run(1, {.velocity = {speed, 0}});
            if (!hero.grounded() || (x() - before) / (speed * dt) < 0.99f) {
                if (++count < 4) UNSCOPED_INFO("at " << x() << ", " << feet() << " grounded " << hero.grounded());
            }
        }
        return count;
    }

    [[nodiscard]] float x() const { return hero.position().x; }
    [[nodiscard]] float feet() const { return hero.position().y - 0.5f * hero.size().y; }

    World world{{.gravity = {0, -10}}};
    Character hero;
};

enum class Build { Chain, Polygon, Columns };

inline auto any_build() { return Catch::Generators::values({Build::Chain, Build::Polygon, Build::Columns}); }

/// Ground under a line that runs from left to right.
inline void lay(Stage& s, std::vector<Vec2> line, Build build) {
    if (build == Build::Chain) {
        s.terrain(chain(line));
    } else if (build == Build::Polygon) {
        line.insert(line.end(), {{line.back().x, -20}, {line.front().x, -20}});
        s.terrain(polygon(line));
    } else {
        for (std::size_t i = 1; i < line.size(); ++i) {
            const Vec2 a = line[i - 1], b = line[i];
            if (a.x != b.x) s.terrain(hull({a, b, {b.x, -20}, {a.x, -20}}));
        }
    }
}

/// Moves a kinematic body for some steps, by its velocity or by move_to().
inline void drive(Stage& s, Body body, Vec2 velocity, bool by_target, int steps, const CharacterInput& input = {}) {
    for (int i = 0; i < steps; ++i) {
        by_target ? body.move_to(body.position() + dt * velocity) : body.set_velocity(velocity);
        s.run(1, input);
    }
}

}  // namespace stage
