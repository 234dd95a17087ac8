#pragma once

#include <array>
#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_compounds(Engine& world, Parameters& parameters) {
    const int rows = parameters.count("rows", 150, 1, 200);
    add_brick_bin(world, 40, 100);
    const std::array halves{hull({{-1, 0}, {0.5f, 1}, {0, 2}}), hull({{1, 0}, {-0.5f, 1}, {0, 2}})};
    std::vector<BodyOf<Engine>> bodies;
    for (int x = 0; x < 20; ++x) {
        for (int y = 0; y < rows; ++y) {
            const float stagger = y % 2 == 0 ? 0.25f : -0.25f;
            bodies.push_back(world.add({.position = {real(2 * x - 19) + stagger, 5.575f + 2.25f * real(y)}}));
            for (const Shape& half : halves) bodies.back().add(half, {.friction = 0.5f});
        }
    }
    // Some may spill over the walls, but none may pass through the floor.
    return {.sound = nearly_all(bodies, [](Vec2 at) { return at.y > -2 || absolute(at.x) > 39; })};
}

template <class Engine>
inline constexpr BasicScene<Engine> compounds{
    .name = "compounds",
    .description = "3,000 bodies of two triangles each pour into a bin",
    .world = earth,
    .steps = 500,
    .view = {{-60, -4}, {60, 110}},
    .build = build_compounds<Engine>,
};

}  // namespace rigid::scenes
