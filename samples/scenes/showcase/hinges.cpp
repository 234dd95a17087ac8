#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_hinges(World& world, Parameters& parameters) {
    const float speed = parameters.number("motor_speed", -1.5f, -5, 5);
    const float hz = parameters.number("spring_hz", 1.5f, 0.3f, 6);
    const float limit = radians(parameters.number("limit", 20, 0, 30));
    add_bin(world, 24, 10);

    const Body sails = world.add({.position = {-7.5f, 3.5f}}, box(5, 0.3f));
    sails.add(box(0.3f, 5));
    const Body flap = world.add({.position = {0, 4}}, box(4, 0.3f));
    const Body plank = world.add({.position = {7, 2}}, box(7, 0.3f));
    const Body ground = world.ground();
    const std::vector joints{
        world.add_revolute_joint({.a = ground, .b = sails, .motor = {speed, 500}}),
        world.add_revolute_joint({.a = ground, .b = flap, .anchor = {-2, 4}, .spring = {hz, 0.2f}}),
        world.add_revolute_joint({.a = ground, .b = plank, .limits = {-limit, limit}})};
    for (int i = 0; i < 12; ++i) world.add({.position = {-9 + 1.7f * real(i), 7 + real(i % 3)}}, circle(0.35f));

    return {.sound = [=] {
        return mean_gap(joints) < 0.01f && absolute(joints[0].speed() - speed) < 0.05f &&
               absolute(joints[2].angle()) < limit + 0.02f;
    }};
}

}  // namespace

Scene hinges() {
    return {
        .name = "hinges",
        .description = "Hinges with a motor, a spring and limits: a mill, a flap and a seesaw",
        .world = earth,
        .steps = 600,
        .view = {{-14, -2}, {14, 11}},
        .build = build_hinges,
    };
}

}  // namespace rigid::scenes
