#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_pyramid(World& world, Parameters& parameters) {
    const int base = parameters.count("base", 20, 1, 60);
    add_floor(world, real(base) + 20);
    return {.sound = in_place(add_pyramid(world, base), 0.2f)};
}

}  // namespace

Scene pyramid() {
    return {
        .name = "pyramid",
        .description = "A pyramid of boxes settles and falls asleep",
        .world = earth,
        .steps = 300,
        .view = {{-18, -2}, {18, 22}},
        .build = build_pyramid,
    };
}

}  // namespace rigid::scenes
