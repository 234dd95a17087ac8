#pragma once

#include <array>
#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_spinner(Engine& world, Parameters& parameters) {
    const int count = parameters.count("bodies", 6076, 1, 8000);
    const float speed = parameters.number("speed", 5, -10, 10);

    // Clockwise, which faces inward on an engine whose chains have one side.
    std::vector<Vec2> rim(360);
    for (int i = 0; i < 360; ++i) rim[i] = 40 * unit_vector(radians(real(-i)));
    add_static(world, {0, 32}, loop(rim), {.friction = 0.1f});
    const auto paddle =
        world.add({.position = {0, 12}, .allow_sleep = false}, box(0.8f, 40).rounded(0.2f), {.friction = 0});
    world.add_revolute_joint({.a = world.ground(), .b = paddle, .motor = {.speed = speed, .max_force = 1e30f}});

    const std::array shapes{capsule({-0.25f, 0}, {0.25f, 0}, 0.25f), circle(0.35f), box(0.7f, 0.7f)};
    const ColliderDef slick{.density = 0.25f, .friction = 0.1f, .restitution = 0.1f};
    std::vector<BodyOf<Engine>> bodies(count);
    for (int i = 0; i < count; ++i) {
        bodies[i] = world.add({.position = Vec2{-23, 2} + 0.5f * cell(i % 92, i / 92)}, shapes[i % 3], slick);
    }
    return {.sound = nearly_all(bodies, [](Vec2 at) { return distance(at, {0, 32}) < 40.5f; })};
}

template <class Engine>
inline constexpr BasicScene<Engine> spinner{
    .name = "spinner",
    .description = "A fast paddle stirs 6,076 mixed shapes inside a loop",
    .world = earth,
    .steps = 500,
    .view = {{-42, -10}, {42, 74}},
    .build = build_spinner<Engine>,
};

}  // namespace rigid::scenes
