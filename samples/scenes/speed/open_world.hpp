#pragma once

#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_open_world(Engine& world, Parameters& parameters) {
    const int rows = parameters.count("rows", 100, 1, 200);
    const auto tiles = world.add({.type = BodyType::Static});
    const Shape unit = box(1, 1);
    std::vector<BodyOf<Engine>> balls;
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < 1000; ++i) {
            const Vec2 surface = cell(i, 10 * row);
            tiles.add(unit.moved(surface - Vec2{0, 0.5f}));
            if (i % 10 == 0) world.add({.position = surface + Vec2{0, 0.5f}, .awake = false}, unit);
            if (i % 500 == 5) {
                balls.push_back(world.add({.position = surface + Vec2{0, 3}}, circle(0.4f), {.restitution = 0.95f}));
            }
        }
    }
    return {.sound = nearly_all(balls, [](Vec2 at) { return at.y > 0; })};
}

template <class Engine>
inline constexpr BasicScene<Engine> open_world{
    .name = "open_world",
    .description = "200 balls bounce among 100,000 tiles and 10,000 sleeping crates",
    .world = earth,
    .steps = 1000,
    .view = {{-5, -5}, {75, 45}},
    .build = build_open_world<Engine>,
};

}  // namespace rigid::scenes
