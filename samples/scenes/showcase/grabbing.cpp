#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_grabbing(World& world, Parameters& parameters) {
    const Spring spring{parameters.number("spring_hz", 4, 0.5f, 10), parameters.number("damping_ratio", 0.7f, 0, 2)};
    const float max_force = parameters.number("max_force", 200, 5, 500);
    add_floor(world, 30);
    add_pyramid(world, 3);

    const Body swung = world.add({.position = {-5, 0.75f}}, box(1.5f, 1.5f));
    const Body level = world.add({.position = {5, 0.75f}}, box(1.5f, 1.5f));
    constexpr Vec2 corner{-4.4f, 1.35f};
    const MouseJoint mouse =
        world.add_mouse_joint({.body = swung, .target = corner, .spring = spring, .max_force = max_force});
    const MotorJoint motor = world.add_motor_joint({.a = world.ground(),
                                                    .b = level,
                                                    .max_force = max_force,
                                                    .max_torque = max_force,
                                                    .linear_spring = spring,
                                                    .angular_spring = spring});

    const auto lead_in_loops = [=](int step) {
        const Rot phase = rotation(real(step) / 40);
        const Vec2 offset{2 * phase.sin, 2.5f * (1 - phase.cos)};
        mouse.set_target(corner + offset);
        motor.set_target({offset, 0});
    };
    const auto both_follow = [=] {
        const Pose pose = motor.current_pose();
        return distance(mouse.anchor_b(), mouse.target()) < 0.5f &&
               distance(pose.position, motor.target().position) < 0.5f && absolute(pose.angle) < 0.05f;
    };
    return {.before_step = lead_in_loops, .sound = both_follow};
}

}  // namespace

Scene grabbing() {
    return {
        .name = "grabbing",
        .description = "A mouse joint swings a crate by its corner, and a motor joint holds one level",
        .world = earth,
        .steps = 600,
        .view = {{-10, -2}, {10, 9}},
        .build = build_grabbing,
    };
}

}  // namespace rigid::scenes
