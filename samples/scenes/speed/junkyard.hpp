#pragma once

#include <array>
#include <numbers>
#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_junkyard(Engine& world, Parameters& parameters) {
    const int rows = parameters.count("rows", 40, 1, 80);
    add_brick_bin(world, 80, 50);

    constexpr float golden_angle = 2 * pi * (std::numbers::phi_v<float> - 1);
    std::array<Vec2, 5> corners;
    for (int i = 0; i < 5; ++i) corners[i] = 0.25f * unit_vector(real(i) * golden_angle);
    const Shape scrap = hull(corners);
    std::vector<BodyOf<Engine>> bodies;
    for (int x = 0; x < 200; ++x) {
        for (int y = 0; y < rows; ++y) {
            const float stagger = y % 2 == 0 ? -0.1f : 0.1f;
            bodies.push_back(world.add({.position = {0.75f * real(x) - 75 + stagger, real(15 + y)}}, scrap));
        }
    }
    const auto blade = world.add({.type = BodyType::Kinematic}, box(4, 8).moved({0, 4}));
    return {
        .before_step = [blade](int step) { blade.move_to({60 * rotation(real(step) / 300).sin, 0}, 0); },
        .sound = nearly_all(bodies, [](Vec2 at) { return at.y > 0 && absolute(at.x) < 80; }),
    };
}

template <class Engine>
inline constexpr BasicScene<Engine> junkyard{
    .name = "junkyard",
    .description = "A kinematic blade ploughs through 8,000 pentagons",
    .world = earth,
    .steps = 800,
    .view = {{-84, -4}, {84, 56}},
    .build = build_junkyard<Engine>,
};

}  // namespace rigid::scenes
