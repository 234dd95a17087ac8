#pragma once

#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_joint_grid(Engine& world, Parameters& parameters) {
    const int side = parameters.count("side", 100, 10, 150);
    const Shape knot = circle(0.4f);
    const ColliderDef apart{.filter = {.category = 2, .mask = ~2ULL}};
    std::vector<BodyOf<Engine>> knots;
    std::vector<decltype(world.add_revolute_joint({}))> joints;
    for (int x = 0; x < side; ++x) {
        for (int y = 0; y < side; ++y) {
            const Vec2 at = cell(x, -y);
            const bool pinned = y == 0 && absolute(x - side / 2) <= 3;
            const auto body =
                world.add({.type = pinned ? BodyType::Static : BodyType::Dynamic, .position = at}, knot, apart);
            const auto tie = [&](BodyOf<Engine> neighbor, Vec2 offset) {
                joints.push_back(world.add_revolute_joint({.a = neighbor, .b = body, .anchor = at + offset}));
            };
            if (y > 0) tie(knots.back(), {0, 0.5f});
            if (x > 0) tie(knots[knots.size() - side], {-0.5f, 0});
            knots.push_back(body);
        }
    }
    return {.sound = [joints] { return mean_gap(joints) < 0.05f; }};
}

template <class Engine>
inline constexpr BasicScene<Engine> joint_grid{
    .name = "joint_grid",
    .description = "A net of 10,000 discs on 19,800 hinges, hung from seven pins",
    .world = sleepless_earth,
    .steps = 500,
    .view = {{-30, -140}, {130, 10}},
    .build = build_joint_grid<Engine>,
};

}  // namespace rigid::scenes
