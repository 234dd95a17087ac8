#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_gears(World& world, Parameters& parameters) {
    const float ratio = parameters.number("ratio", 0.5f, 0.35f, 2);
    const float speed = parameters.number("motor_speed", 2, 0.5f, 5);
    add_floor(world, 30);

    const auto add_wheel = [&](float x, float radius, Motor motor = {}) {
        const Body wheel = world.add({.position = {x, 5}}, circle(radius), {.filter = {.group = -1}});
        return world.add_revolute_joint({.a = world.ground(), .b = wheel, .motor = motor});
    };
    const RevoluteJoint driver = add_wheel(-4 - 1 / ratio, 1, {-speed, 500});
    const RevoluteJoint driven = add_wheel(-3, 1 / ratio);
    const RevoluteJoint pinion = add_wheel(3, 1);
    world.add_gear_joint({.a = driver.b(), .b = driven.b(), .ratio = ratio});
    world.add_gear_joint({.a = driven.b(), .b = pinion.b(), .ratio = -1});

    const Body bar = world.add({.position = {4.2f, 3.5f}}, box(0.4f, 6));
    bar.add(box(2, 0.3f).moved({0, 3.15f}));
    const PrismaticJoint rack = world.add_prismatic_joint({.a = world.ground(), .b = bar, .axis = {0, 1}});
    world.add_gear_joint({.a = bar, .b = pinion.b(), .ratio = 1, .rack_axis = Vec2{0, 1}});
    const Body crate = world.add({.position = {4.2f, 7.3f}}, box(1, 1));

    const auto reverse_at_the_ends = [=](int /*step*/) {
        if (rack.translation() > 4) driver.set_motor({speed, 500});
        if (rack.translation() < 0) driver.set_motor({-speed, 500});
    };
    const auto in_mesh = [=] {
        return absolute(rack.translation() + ratio * driver.angle()) < 0.03f &&
               crate.position().y > bar.position().y + 3.7f;
    };
    return {.before_step = reverse_at_the_ends, .sound = in_mesh};
}

}  // namespace

Scene gears() {
    return {
        .name = "gears",
        .description = "A motor drives a gear, a belt and a rack that lifts a crate",
        .world = earth,
        .steps = 540,
        .view = {{-11, -2}, {9, 13}},
        .build = build_gears,
    };
}

}  // namespace rigid::scenes
