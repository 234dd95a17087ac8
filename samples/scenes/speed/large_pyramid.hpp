#pragma once

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_large_pyramid(Engine& world, Parameters& parameters) {
    add_floor(world, 240);
    return {.sound = in_place(add_pyramid(world, parameters.count("base", 100, 2, 200)), 2)};
}

template <class Engine>
inline constexpr BasicScene<Engine> large_pyramid{
    .name = "large_pyramid",
    .description = "One pyramid of 5,050 boxes that may not sleep",
    .world = sleepless_earth,
    .steps = 500,
    .view = {{-60, -4}, {60, 104}},
    .build = build_large_pyramid<Engine>,
};

}  // namespace rigid::scenes
