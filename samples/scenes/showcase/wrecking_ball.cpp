#include <rigid/presets/chain.hpp>
#include <rigid/presets/pyramid.hpp>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_wrecking_ball(World& world, Parameters& parameters) {
    const float density = parameters.number("ball_density", 20, 1, 100);
    const int links = parameters.count("links", 30, 5, 60);
    add_bin(world, 60, 6);
    presets::add_pyramid(world, {.position = {3, 0}, .rows = 8, .box_size = Vec2{0.8f, 0.8f}});

    const Vec2 hook{0, 12};
    const float reach = 10;
    const Body ball = world.add({.position = hook - Vec2{reach, 0}}, circle(1), {.density = density});
    const presets::Chain cable = presets::add_chain(world, {.from = hook, .to = ball, .links = links, .width = 0.15f});
    return {.sound = [=] {
        // It began at rest, level with the hook, and cannot have gained energy.
        const float energy = length_squared(ball.velocity()) / 2 - dot(earth.gravity, ball.position() - hook);
        return energy < 0 && distance(ball.position(), hook) < 1.01f * reach && mean_gap(cable.joints()) < 0.01f;
    }};
}

}  // namespace

Scene wrecking_ball() {
    return {
        .name = "wrecking_ball",
        .description = "A heavy ball on a light chain swings through a pyramid",
        .world = earth,
        .steps = 300,
        .view = {{-13, -1}, {17, 14}},
        .build = build_wrecking_ball,
    };
}

}  // namespace rigid::scenes
