#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_dominoes(World& world, Parameters& parameters) {
    const int count = parameters.count("dominoes", 20, 1, 80);
    const float spacing = parameters.number("spacing", 1.2f, 0.5f, 1.8f);
    const float left = -spacing * real(count - 1) / 2;
    add_floor(world, 20 - 2 * left);
    std::vector<Body> row(count);
    for (int i = 0; i < count; ++i) row[i] = world.add({.position = {left + spacing * real(i), 1}}, box(0.25f, 2));

    add_static(world, {left, 0}, hull({{-4, 0}, {-1, 0}, {-1, 1.3f}, {-4, 2.5f}}));
    world.add({.position = {left - 3.5f, 2.75f}}, circle(0.4f), {.rolling_resistance = 0.02f});
    return {.sound = nearly_all(row, [](Vec2 at) { return at.y > 0.1f && at.y < 0.8f; })};
}

}  // namespace

Scene dominoes() {
    return {
        .name = "dominoes",
        .description = "A rolling ball topples a row of dominoes",
        .world = earth,
        .steps = 900,
        .view = {{-16, -2}, {16, 6}},
        .build = build_dominoes,
    };
}

}  // namespace rigid::scenes
