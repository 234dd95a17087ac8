#pragma once

#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_smash(Engine& world, Parameters& parameters) {
    const int columns = parameters.count("columns", 120, 10, 200);
    const auto ram = world.add({.position = {-20, 0}, .velocity = {40, 0}}, box(8, 8), {.density = 8});
    add_grid(world, {.columns = columns, .rows = 80, .corner = {30, -16}, .pitch = 0.4f, .awake = false},
             box(0.4f, 0.4f));
    return {.sound = [ram] { return ram.velocity().x > 5 && ram.velocity().x < 30; }};
}

template <class Engine>
inline constexpr BasicScene<Engine> smash{
    .name = "smash",
    .description = "A heavy block rams 9,600 sleeping boxes",
    .world = {.gravity = {0, 0}},
    .steps = 300,
    .view = {{-30, -60}, {150, 60}},
    .build = build_smash<Engine>,
};

}  // namespace rigid::scenes
