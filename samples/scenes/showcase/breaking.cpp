#include <algorithm>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_breaking(World& world, Parameters& parameters) {
    const float strength = parameters.number("break_force", 35, 5, 100);
    const float stiffest = parameters.number("break_torque", 150, 10, 5000);
    add_bin(world, 24, 9);
    const Body beam = world.add({.type = BodyType::Static, .position = {-5, 8.2f}}, box(12, 0.4f));

    std::vector<Joint> ropes(6);
    std::vector<Body> weights(6);
    for (int i = 0; i < 6; ++i) {
        const float x = 2 * real(i) - 10, side = square_root(real(i + 1)) / 2;
        weights[i] = world.add({.position = {x, 5}}, box(side, side), {.density = 4});
        ropes[i] = world.add_distance_joint({.a = beam, .b = weights[i], .anchor_a = {x, 8}, .limits = {0, 3}},
                                            {.break_force = strength});
    }

    const Body shelf = world.add({.position = {9.5f, 4}}, box(5, 0.3f));
    const Joint weld =
        world.add_weld_joint({.a = world.ground(), .b = shelf, .anchor = {12, 4}}, {.break_torque = stiffest});
    world.add({.position = {8, 8}}, circle(0.6f), {.density = 3});

    return {.sound = [=] {
        return !weld.valid() && std::ranges::equal(ropes, weights, [strength](Joint rope, Body weight) {
            return rope.valid() == (10 * weight.mass() < strength) && weight.position().y > 0;
        });
    }};
}

}  // namespace

Scene breaking() {
    return {
        .name = "breaking",
        .description = "Weights snap the ropes that are too weak, and a ball breaks a welded shelf",
        .world = earth,
        .steps = 300,
        .view = {{-13, -2}, {13, 10}},
        .build = build_breaking,
    };
}

}  // namespace rigid::scenes
