// Distance, pulley and gear joints. A crate has mass 1.
#include <cmath>

#include "support/joints.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// From the origin to a new crate.
DistanceJoint add_tether(World& world, Vec2 position, DistanceDef def = {}) {
    def.a = world.ground();
    def.b = add_crate(world, position);
    return world.add_distance_joint(def);
}

/// Two crates, each 10 below its pulley.
PulleyJoint add_hoist(World& world, float mass_a, float mass_b, float ratio = 1) {
    return world.add_pulley_joint({.a = add_crate(world, {-2, 0}, {.density = mass_a}),
                                   .b = add_crate(world, {2, 0}, {.density = mass_b}),
                                   .pulley_a = {-2, 10},
                                   .pulley_b = {2, 10},
                                   .ratio = ratio});
}

RevoluteJoint add_axle(World& world, Body frame, Vec2 position, float radius) {
    return world.add_revolute_joint({.a = frame, .b = world.add({.position = position}, circle(radius))});
}

}  // namespace

TEST_CASE("a bob on a rod has the period of a simple pendulum") {
    World world{sleepless};
    const DistanceJoint rod = add_tether(world, 2 * unit_vector(0.1f - pi / 2));
    CHECK(rod.length() == about(2, 1e-5));
    CHECK_THAT(measure_period(world, 720, [&] { return rod.b().position().x; }),
               WithinRel(2 * pi * std::sqrt(0.2f), 0.003f));
    CHECK(rod.current_length() == about(2, 1e-3));
}

TEST_CASE("a rod let go level pulls with three times the weight at the bottom") {
    World world{on_earth};
    const DistanceJoint rod = add_tether(world, {2, 0});
    CHECK(measure_peak(world, 90, [&] { return rod.reaction_force().y; }) == about(30, 0.5));
}

TEST_CASE("a rope lets its load fall freely until it is taut, and then holds it") {
    World world{on_earth};
    const DistanceJoint rope = add_tether(world, {0, -1}, {.limits = {0, 3}});
    run(world, 30);
    CHECK(rope.speed() == about(5, 1e-3));
    CHECK(rope.reaction_force() == Vec2{});
    CHECK(measure_peak(world, 30, [&] { return rope.current_length(); }) == about(3, 0.01));
    CHECK(rope.reaction_force().y == about(10, 0.05));

    rope.b().kick({0, 3});
    run(world, 6);
    CHECK(rope.speed() == about(-2, 1e-3));
}

TEST_CASE("a strut pushes but does not pull") {
    World world{on_earth};
    const DistanceJoint strut = add_tether(world, {0, 3}, {.limits = {.lower = 2}});
    REQUIRE(steps_to_sleep(world));
    CHECK(strut.current_length() == about(2, 0.01));
    CHECK(strut.reaction_force().y == about(10, 0.05));
    strut.b().kick({0, 10});
    CHECK(measure_peak(world, 90, [&] { return strut.current_length(); }) == about(7, 0.05));
}

TEST_CASE("a distance spring between two free bodies rings at its frequency") {
    const float hz = GENERATE(0.5f, 2.f);
    World world{{.gravity = {}, .allow_sleep = false}};
    const Body light = add_crate(world, {0, 0}), heavy = add_crate(world, {4, 0}, {.density = 5});
    const DistanceJoint spring = world.add_distance_joint({.a = light, .b = heavy, .length = 3, .spring = {hz, 0}});
    CHECK_THAT(measure_period(world, static_cast<int>(240 / hz), [&] { return spring.current_length() - 3; }),
               WithinRel(1 / hz, 0.01f));
    CHECK(light.velocity().x + 5 * heavy.velocity().x == about(0, 1e-3));
}

TEST_CASE("a distance spring overshoots as its damping ratio says") {
    const float damping_ratio = GENERATE(0.2f, 0.6f);
    World world{in_space};
    const DistanceJoint spring = add_tether(world, {2, 0}, {.length = 3, .spring = {0.5f, damping_ratio}});
    CHECK(measure_peak(world, 120, [&] { return spring.current_length() - 3; }) ==
          about(overshoot(damping_ratio), 0.015));
}

TEST_CASE("a spring made from constants obeys Hooke's law") {
    const Spring spring = spring_from_constants(100, 8, 4);
    CHECK(spring.hz == about(5 / (2 * pi), 1e-6));
    CHECK(spring.damping_ratio == about(0.2, 1e-6));

    World world{sleepless};
    const Body load = add_crate(world, {0, -2}, {.density = 4});
    const DistanceJoint joint = world.add_distance_joint({.a = world.ground(), .b = load, .spring = spring});
    run(world, 600);
    CHECK(joint.current_length() == about(2 + 40.0 / 100, 0.004));
    CHECK(joint.reaction_force().y == about(40, 0.05));
}

TEST_CASE("a winch reels in at its speed as far as its limit, and slips if it is too weak") {
    World world{on_earth};
    const DistanceJoint winch = add_tether(world, {0, -5}, {.limits = {2, 50}, .motor = {-1, 100}});
    run(world, 60);
    CHECK(winch.speed() == about(-1, 1e-3));
    CHECK(winch.current_length() == about(4, 0.02));
    CHECK(winch.motor_force() == about(-10, 0.01));
    run(world, 180);
    CHECK(winch.current_length() == about(2, 0.01));

    winch.set_motor({-1, 6});
    run(world, 60);
    CHECK(winch.speed() == about(10 - 6, 0.05));
    CHECK(winch.motor_force() == about(-6, 1e-3));
}

TEST_CASE("a rod or a rope that starts too long shortens without a launch") {
    World world{in_space};
    const DistanceJoint joint =
        add_tether(world, {5, 0}, GENERATE(DistanceDef{.length = 2}, DistanceDef{.limits = {0, 2}}));
    CHECK(measure_peak(world, 90, [&] { return length(joint.b().velocity()); }) < 1e-3f);
    CHECK(joint.current_length() == about(2, 0.01));
}

TEST_CASE("Atwood's machine accelerates at g times the difference of the masses over their sum") {
    World world{on_earth};
    const PulleyJoint rope = add_hoist(world, 3, 2);
    run(world, 60);
    CHECK(rope.a().velocity().y == about(-2, 0.005));
    CHECK(rope.b().velocity().y == about(2, 0.005));
    CHECK(rope.length_a() == about(11, 0.02));
    CHECK(rope.length_a() + rope.length_b() == about(20, 0.005));
    CHECK(rope.reaction_force().y == about(2 * 3 * 2 * 10 / 5.0, 0.05));
}

TEST_CASE("a tackle balances a load of its ratio, and moves it that much less") {
    World world{sleepless};
    const PulleyJoint rope = add_hoist(world, 1, 3, 3);
    CHECK(rope.length() == 40);
    run(world, 60);
    CHECK(rope.a().position().y == about(0, 0.01));
    CHECK(rope.reaction_force().y == about(30, 0.05));

    rope.a().apply_impulse({0, -4});  // The load feels like a mass of 3 / 3².
    run(world, 30);
    CHECK(rope.a().velocity().y == about(-3, 0.01));
    CHECK(rope.b().velocity().y == about(1, 0.01));
}

TEST_CASE("a slack pulley holds nothing until it is taut") {
    World world{on_earth};
    const PulleyJoint rope = add_hoist(world, 1, 1);
    rope.set_length(24);
    run(world, 30);
    CHECK(rope.a().velocity().y == about(-5, 1e-3));
    CHECK(rope.reaction_force() == Vec2{});
    REQUIRE(steps_to_sleep(world));
    CHECK(rope.length_a() == about(12, 0.02));
    CHECK(rope.length_b() == about(12, 0.02));
}

TEST_CASE("gears and belts keep their ratio over many turns") {
    const float ratio = GENERATE(2.f, 0.25f, -3.f);
    World world{in_space};
    const RevoluteJoint driver = add_axle(world, world.ground(), {0, 0}, 1),
                        driven = add_axle(world, world.ground(), {3, 1}, 0.5f);
    world.add_gear_joint({.a = driver.b(), .b = driven.b(), .ratio = ratio});
    driver.set_motor({5, 20});
    run(world, 600);
    CHECK(driver.speed() == about(5, 1e-3));
    CHECK(driven.speed() == about(-5 * ratio, 3e-3));
    CHECK(driven.angle() == about(-ratio * driver.angle(), 0.01));
}

TEST_CASE("a driven gear adds its inertia times the square of the ratio") {
    World world{in_space};
    const Body a = add_axle(world, world.ground(), {0, 0}, 1).b(),
               b = add_axle(world, world.ground(), {1.5f, 0}, 0.5f).b();
    const GearJoint gear = world.add_gear_joint({.a = a, .b = b, .ratio = 2});
    for (int i = 0; i < 60; ++i) {
        a.apply_torque(3);
        world.step();
    }
    const float acceleration = 3 / (a.inertia() + 4 * b.inertia());
    CHECK_THAT(a.angular_velocity(), WithinRel(acceleration, 0.01f));
    CHECK_THAT(gear.reaction_torque(), WithinRel(-2 * acceleration * b.inertia(), 0.02f));
}

TEST_CASE("gears keep their ratio against a frame that turns") {
    World world{in_space};
    const Body frame = world.add({.type = BodyType::Kinematic, .velocity = {1, 0}, .angular_velocity = 1});
    const RevoluteJoint sun = add_axle(world, frame, {0, 0}, 1), planet = add_axle(world, frame, {1.5f, 0}, 0.5f);
    world.add_gear_joint({.a = sun.b(), .b = planet.b(), .ratio = 2});
    sun.set_motor({-1, 1000});  // Holds the sun still in the world.
    run(world, 180);
    CHECK(sun.b().angular_velocity() == about(0, 0.01));
    CHECK(planet.b().angular_velocity() == about(1 + 2, 0.02));
    CHECK(planet.angle() == about(-2 * sun.angle(), 0.02));
}

TEST_CASE("a falling rack is slowed by its pinion's inertia over the square of the radius") {
    World world{on_earth};
    const Body rack = add_crate(world, {1, 0});
    world.add_prismatic_joint({.a = world.ground(), .b = rack, .axis = {0, 1}});
    const Body pinion = add_axle(world, world.ground(), {0, 0}, 0.5f).b();
    world.add_gear_joint({.a = rack, .b = pinion, .ratio = 0.5f, .rack_axis = Vec2{0, 1}});
    run(world, 30);
    CHECK_THAT(rack.velocity().y, WithinRel(-5 / (1 + pinion.inertia() / 0.25f), 0.01f));
    CHECK(rack.position().y == about(0.5 * pinion.angle(), 0.005));
}
