#pragma once

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_tumbler(Engine& world, Parameters& parameters) {
    const int rows = parameters.count("rows", 45, 1, 45);
    const float speed = radians(parameters.number("degrees_per_second", 25, -90, 90));
    const auto drum = world.add({.position = {0, 10}});
    for (const float side : {-10.0f, 10.0f}) {
        drum.add(box(1, 20).moved({side, 0}), {.density = 50});
        drum.add(box(20, 1).moved({0, side}), {.density = 50});
    }
    world.add_revolute_joint({.a = world.ground(), .b = drum, .motor = {.speed = speed, .max_force = 1e8f}});
    const auto boxes =
        add_grid(world, {.columns = 45, .rows = rows, .corner = {-9, 1}, .pitch = 0.4f}, box(0.25f, 0.25f));
    return {.sound = nearly_all(boxes, [](Vec2 at) { return distance(at, {0, 10}) < 14; })};
}

template <class Engine>
inline constexpr BasicScene<Engine> tumbler{
    .name = "tumbler",
    .description = "A motor turns a square drum of 2,025 boxes",
    .world = earth,
    .steps = 750,
    .view = {{-16, -6}, {16, 26}},
    .build = build_tumbler<Engine>,
};

}  // namespace rigid::scenes
