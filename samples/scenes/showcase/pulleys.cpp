#include <algorithm>
#include <array>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_pulleys(World& world, Parameters& parameters) {
    const float excess = parameters.number("excess", 0.3f, 0.02f, 1);
    const float ratio = parameters.number("ratio", 3, 1, 5);
    add_floor(world, 30);

    // The weight on the left is too heavy for balance by `excess`, so it sinks to the floor.
    const auto add_pair = [&](float x, float advantage) {
        const float side = square_root(advantage);
        const Vec2 left{x - 2, 10}, right{x + 2, 10};
        for (const Vec2 at : {left, right}) add_static(world, at, circle(0.3f));
        return world.add_pulley_joint({.a = world.add({.position = {left.x, 5}}, box(1, 1), {.density = 1 + excess}),
                                       .b = world.add({.position = {right.x, 2}}, box(side, side)),
                                       .anchor_a = Anchor::local({0, 0.5f}),
                                       .anchor_b = Anchor::local({0, side / 2}),
                                       .pulley_a = left,
                                       .pulley_b = right,
                                       .ratio = advantage});
    };
    const std::array ropes{add_pair(-5, 1), add_pair(5, ratio)};
    return {.sound = [ropes] {
        return std::ranges::all_of(ropes, [](PulleyJoint rope) {
            return rope.length_a() + rope.ratio() * rope.length_b() < rope.length() + 0.02f &&
                   absolute(rope.a().position().y - 0.5f) < 0.1f;
        });
    }};
}

}  // namespace

Scene pulleys() {
    return {
        .name = "pulleys",
        .description = "Weights over pulleys: an even pair, and a tackle that lifts a heavier load",
        .world = earth,
        .steps = 600,
        .view = {{-11, -2}, {11, 12}},
        .build = build_pulleys,
    };
}

}  // namespace rigid::scenes
