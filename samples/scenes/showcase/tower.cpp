#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_tower(World& world, Parameters& parameters) {
    const int height = parameters.count("height", 20, 1, 50);
    const float offset = parameters.number("offset", 0.02f, 0, 0.3f);
    add_floor(world, 120);
    Rng random(1);
    std::vector<Body> boxes(height);
    for (int i = 0; i < height; ++i) {
        boxes[i] = world.add({.position = {random.uniform(-offset, offset), real(i) + 0.5f}}, box(1, 1));
    }
    return {.sound = in_place(boxes, 0.2f)};
}

}  // namespace

Scene tower() {
    return {
        .name = "tower",
        .description = "A single column of boxes stands still",
        .world = earth,
        .steps = 600,
        .view = {{-14, -2}, {14, 22}},
        .build = build_tower,
    };
}

}  // namespace rigid::scenes
