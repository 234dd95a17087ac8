#include <algorithm>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_suspension(World& world, Parameters& parameters) {
    const float hz = parameters.number("spring_hz", 4, 2, 12);
    const float damping = parameters.number("damping_ratio", 0.7f, 0, 2);
    const float speed = parameters.number("speed", 3, 1, 10);
    constexpr float radius = 0.45f;
    add_bin(world, 60, 4);
    for (int i = 0; i < 7; ++i) add_static(world, {3 * real(i) - 7, -0.7f}, circle(0.9f + 0.08f * real(i % 3)));

    const Body chassis = world.add({.position = {-12, 1.5f}}, box(5.6f, 0.4f).rounded(0.05f));
    std::vector<WheelJoint> wheels(6);
    for (int i = 0; i < 6; ++i) {
        const Body wheel = world.add({.position = {real(i) - 14.5f, radius}}, circle(radius), {.friction = 1});
        wheels[i] = world.add_wheel_joint({.a = chassis,
                                           .b = wheel,
                                           .limits = {-0.4f, 0.4f},
                                           .spring = {hz, damping},
                                           .motor = {-speed / radius, 10}});
    }
    const auto on_its_track = [](WheelJoint wheel) {
        return absolute(cross(wheel.axis(), wheel.anchor_b() - wheel.anchor_a())) < 0.01f &&
               absolute(wheel.translation()) < 0.42f;
    };
    return {.sound = [=] {
        return chassis.position().x > -6 && chassis.position().y > 1 && std::ranges::all_of(wheels, on_its_track);
    }};
}

}  // namespace

Scene suspension() {
    return {
        .name = "suspension",
        .description = "A cart on six sprung, driven wheels crosses bumps",
        .world = earth,
        .steps = 420,
        .view = {{-16, -2}, {16, 6}},
        .build = build_suspension,
    };
}

}  // namespace rigid::scenes
