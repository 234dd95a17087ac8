#pragma once

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_small_game(Engine& world, Parameters& parameters) {
    const float kick = parameters.number("kick", 8, 0, 30);
    add_bin(world, 16, 200);
    auto bodies = add_pyramid(world, 7);
    for (int i = 0; i < 12; ++i) {
        bodies.push_back(world.add({.position = {real(i) - 5.5f, 9}}, circle(0.4f), {.restitution = 0.5f}));
    }
    const auto kick_the_next = [bodies, kick](int step) {
        if (step % 20 == 0) bodies[step / 20 % bodies.size()].set_velocity({2, kick});
    };
    return {
        .before_step = kick_the_next,
        .sound = nearly_all(bodies, [](Vec2 at) { return at.y > 0 && absolute(at.x) < 8; }),
    };
}

template <class Engine>
inline constexpr BasicScene<Engine> small_game{
    .name = "small_game",
    .description = "40 boxes and balls, one of them kicked three times a second",
    .world = earth,
    .steps = 20000,
    .view = {{-11, -3}, {11, 13}},
    .build = build_small_game<Engine>,
};

}  // namespace rigid::scenes
