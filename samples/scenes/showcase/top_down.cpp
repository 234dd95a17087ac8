#include <algorithm>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_top_down(World& world, Parameters& parameters) {
    const float deceleration = parameters.number("deceleration", 1, 0, 10);
    const float speed = parameters.number("speed", 20, 8, 60);
    constexpr float radius = 0.4f;
    constexpr ColliderDef resin{.friction = 0.1f, .restitution = 0.9f};
    add_static(world, {}, loop({{-10, -5}, {10, -5}, {10, 5}, {-10, 5}}), resin);

    std::vector<Body> pucks{
        world.add({.position = {-6, 0.05f}, .velocity = {speed, 0}, .bullet = true}, circle(radius), resin)};
    for (int row = 0; row < 5; ++row) {
        for (int i = 0; i <= row; ++i)
            pucks.push_back(world.add({.position = {2 + 0.75f * real(row), 0.85f * (real(i) - real(row) / 2)}},
                                      circle(radius), resin));
    }
    for (const Body puck : pucks) {
        // Friction spread evenly over a disc resists its spin as if at two thirds of the radius.
        const float force = deceleration * puck.mass();
        world.add_motor_joint(
            {.a = world.ground(), .b = puck, .max_force = force, .max_torque = force * radius * 2 / 3});
    }
    return {.sound = [pucks] {
        return std::ranges::all_of(pucks, [](Body puck) {
            return contains(Aabb{{-10, -5}, {10, 5}}, puck.position()) && length(puck.velocity()) < 0.01f;
        });
    }};
}

}  // namespace

Scene top_down() {
    return {
        .name = "top_down",
        .description = "Pucks slide to rest on a table, with motor joints for its friction",
        .world = {.gravity = {}},
        .steps = 600,
        .view = {{-11, -6}, {11, 6}},
        .build = build_top_down,
    };
}

}  // namespace rigid::scenes
