#pragma once

#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_fruit_jar(Engine& world, Parameters& parameters) {
    const int count = parameters.count("fruit", 400, 1, 500);
    add_bin(world, 14, 80);
    Rng random(1);
    std::vector<BodyOf<Engine>> fruit(count);
    for (int i = 0; i < count; ++i) {
        const Vec2 at = Vec2{random.uniform(-0.04f, 0.04f) - 5.9f, 1} + 1.3f * cell(i % 10, i / 10);
        fruit[i] = world.add({.position = at}, circle(random.uniform(0.3f, 0.6f)));
    }
    return {.sound = nearly_all(fruit, [](Vec2 at) { return at.y > 0 && at.y < 35 && absolute(at.x) < 7; })};
}

template <class Engine>
inline constexpr BasicScene<Engine> fruit_jar{
    .name = "fruit_jar",
    .description = "400 discs of mixed sizes in a jar, never asleep",
    .world = sleepless_earth,
    .steps = 3000,
    .view = {{-20, -3}, {20, 40}},
    .build = build_fruit_jar<Engine>,
};

}  // namespace rigid::scenes
