#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_sliders(World& world, Parameters& parameters) {
    const float crank_speed = parameters.number("crank_speed", 2, -6, 6);
    const float lift_speed = parameters.number("lift_speed", 1.5f, 0.5f, 4);
    const float hz = parameters.number("spring_hz", 2, 1, 6);
    constexpr Vec2 up{0, 1};
    add_floor(world, 30);
    const Body ground = world.ground();

    const Body crank = world.add({.position = {-6, 2}}, circle(1.4f));
    const Body rod = world.add({.position = {-6, 5}}, capsule({0, -2}, {0, 2}, 0.15f));
    const Body piston = world.add({.position = {-6, 7}}, box(2.5f, 1));
    const std::vector pins{world.add_revolute_joint({.a = ground, .b = crank, .motor = {crank_speed, 2000}}),
                           world.add_revolute_joint({.a = crank, .b = rod, .anchor = {-6, 3}}),
                           world.add_revolute_joint({.a = rod, .b = piston})};
    world.add_prismatic_joint({.a = ground, .b = piston, .axis = up});

    const PrismaticJoint lift = world.add_prismatic_joint(
        {.a = ground, .b = world.add({.position = {0, 0.5f}}, box(3, 0.4f)), .axis = up, .limits = {0, 6}});
    world.add_prismatic_joint({.a = ground,
                               .b = world.add({.position = {6, 3}}, box(3, 0.4f)),
                               .axis = up,
                               .limits = {-2, 1},
                               .spring = {hz, 0.1f}});

    std::vector<Body> cargo;
    for (const Vec2 at : {Vec2{-6, 8}, {0, 1.2f}, {6, 7}}) cargo.push_back(world.add({.position = at}, box(1, 1)));
    const auto reverse_at_the_ends = [lift, lift_speed](int /*step*/) {
        if (lift.translation() < 0.01f) lift.set_motor({lift_speed, 200});
        if (lift.translation() > 5.99f) lift.set_motor({-lift_speed, 200});
    };
    const auto carried = nearly_all(cargo, [](Vec2 at) { return at.y > 1.1f; });
    return {.before_step = reverse_at_the_ends, .sound = [=] { return carried() && mean_gap(pins) < 0.01f; }};
}

}  // namespace

Scene sliders() {
    return {
        .name = "sliders",
        .description = "Prismatic joints: a crank drives a piston, a lift rises and a pad springs",
        .world = earth,
        .steps = 600,
        .view = {{-11, -2}, {11, 12}},
        .build = build_sliders,
    };
}

}  // namespace rigid::scenes
