#include <cmath>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// A bar of mass 0.4 from the origin along +x, hinged there to the ground.
RevoluteJoint add_arm(World& world, RevoluteDef def = {}) {
    def.a = world.ground();
    def.b = world.add({.position = {1, 0}}, box(2, 0.2f));
    def.anchor = {0, 0};
    return world.add_revolute_joint(def);
}
constexpr float arm_weight = 4, arm_inertia = 0.4f * (4.04f / 12 + 1);

/// The mean time between the rises of the joint's angle through `level`.
float period_of(World& world, RevoluteJoint joint, float level, int steps) {
    std::vector<float> times;
    for (int i = 0; i < steps; ++i) {
        const float before = joint.angle();
        world.step();
        if (before < level && joint.angle() >= level)
            times.push_back((real(i) + inverse_lerp(before, joint.angle(), level)) / world.hz());
    }
    REQUIRE(times.size() > 2);
    return (times.back() - times.front()) / static_cast<float>(times.size() - 1);
}

}  // namespace

TEST_CASE("a pendulum has the period of a compound pendulum") {
    World world{{.gravity = 10 * unit_vector(0.1f), .allow_sleep = false}};
    const RevoluteJoint hinge = add_arm(world);
    CHECK_THAT(period_of(world, hinge, 0.1f, 600), WithinRel(2 * pi * std::sqrt(arm_inertia / arm_weight), 0.005f));
}

TEST_CASE("a swinging pendulum keeps its energy and its pivot") {
    World world{on_earth};
    const RevoluteJoint hinge = add_arm(world);
    for (int i = 0; i < 300; ++i) {
        world.step();
        REQUIRE(kinetic_energy(hinge.b()) + arm_weight * hinge.b().position().y == about(0, 0.05 * arm_weight));
        REQUIRE(distance(hinge.anchor_a(), hinge.anchor_b()) < 1e-3f);
    }
}

TEST_CASE("a motor between two free bodies keeps their momentum") {
    World world{in_space};
    const Body a = world.add({.position = {-1, 0}}, box(2, 0.4f)), b = world.add({.position = {0.5f, 0}}, box(1, 0.4f));
    const RevoluteJoint hinge = world.add_revolute_joint({.a = a, .b = b, .anchor = {0, 0}, .motor = {1, 10}});
    run(world, 120);
    CHECK(hinge.angle() == about(2, 0.02));
    CHECK(length(a.mass() * a.velocity() + b.mass() * b.velocity()) < 1e-4f);
    CHECK(angular_momentum(a) + angular_momentum(b) == about(0, 1e-3));
}

TEST_CASE("limits and springs reach past half a turn") {
    World world{in_space};
    const RevoluteJoint hinge = add_arm(world, {.limits = {0, radians(270)}, .motor = {2, 100}});
    for (int i = 0; i < 240; ++i) {
        world.step();
        REQUIRE(hinge.speed() < 2.1f);
    }
    CHECK(degrees(hinge.angle()) == about(270, 1));

    hinge.set_motor({-2, 100});
    run(world, 240);
    CHECK(degrees(hinge.angle()) == about(0, 1));

    hinge.set_motor({});
    hinge.set_spring({2});
    hinge.set_target(radians(179));
    CHECK(steps_to_sleep(world));
    CHECK(degrees(hinge.angle()) == about(179, 1));
}

TEST_CASE("a joint outside its new limits returns to them without gaining speed") {
    World world{in_space};
    const RevoluteJoint hinge = add_arm(world);
    world.step();
    hinge.set_limits({1, 2});
    run(world, 60);
    CHECK(hinge.angle() == about(1, 0.02));
    CHECK(hinge.speed() == about(0, 1e-3));
}

TEST_CASE("a spring rings at its frequency, whatever the inertia") {
    const float hz = GENERATE(0.5f, 2.f);
    const float density = GENERATE(1.f, 100.f);
    World world{{.gravity = {}, .allow_sleep = false}};
    const Body disc = world.add({}, circle(1), {.density = density});
    const RevoluteJoint hinge =
        world.add_revolute_joint({.a = world.ground(), .b = disc, .spring = {hz, 0}, .target = 0.5f});
    CHECK_THAT(period_of(world, hinge, 0.5f, static_cast<int>(240 / hz)), WithinRel(1 / hz, 0.01f));
}

TEST_CASE("a spring rings at its frequency when the hinge is off the centre of mass") {
    World world{{.gravity = {}, .allow_sleep = false}};
    const RevoluteJoint hinge = add_arm(world, {.spring = {1, 0}, .target = 0.2f});
    CHECK_THAT(period_of(world, hinge, 0.2f, 480), WithinRel(1.f, 0.02f));
}

TEST_CASE("a damped spring overshoots as its damping ratio says") {
    World world{in_space};
    const RevoluteJoint hinge = world.add_revolute_joint(
        {.a = world.ground(), .b = world.add({}, circle(1)), .spring = {0.5f, 0.3f}, .target = 1});
    float farthest = 0;
    for (int i = 0; i < 120; ++i) {
        world.step();
        farthest = maximum(farthest, hinge.angle());
    }
    CHECK(farthest - 1 == about(std::exp(-0.3 * pi / std::sqrt(1 - 0.3 * 0.3)), 0.015));
}

TEST_CASE("a motor accelerates at its torque over the inertia, then holds its speed") {
    World world{in_space};
    const RevoluteJoint hinge = add_arm(world, {.motor = {3, arm_inertia}});
    run(world, 60);
    CHECK(hinge.speed() == about(1, 0.01));
    CHECK(hinge.motor_torque() == about(arm_inertia, 1e-4));
    run(world, 300);
    CHECK(hinge.speed() == about(3, 1e-3));
    CHECK(hinge.angle() == about(4.5 + 9, 0.1));
}

TEST_CASE("a hinge reports the load that it holds, awake or asleep") {
    World world{on_earth};
    RevoluteDef def;
    SECTION("with a brake") { def.motor = {0, 1.1f * arm_weight}; }
    SECTION("on a limit") { def.limits = {0, 1}; }
    const RevoluteJoint hinge = add_arm(world, def);
    run(world, 25);
    for (const bool awake : {true, false}) {
        CHECK(hinge.b().awake() == awake);
        CHECK(distance(hinge.reaction_force(), {0, arm_weight}) < 0.01f * arm_weight);
        CHECK(hinge.reaction_torque() == about(arm_weight, 0.01 * arm_weight));
        run(world, 60);
    }
    CHECK(hinge.angle() == about(0, 0.01));
}

TEST_CASE("a hanging chain carries the weight below each link, and sleeps and wakes as one") {
    World world{on_earth};
    std::vector<RevoluteJoint> hinges;
    Body link = world.ground();
    for (int i = 0; i < 10; ++i) {
        const Body next = add_crate(world, {0, -0.5f - real(i)});
        hinges.push_back(world.add_revolute_joint({.a = link, .b = next, .anchor = Anchor::local({0, 0.5f})}));
        link = next;
    }
    REQUIRE(steps_to_sleep(world));
    for (int i = 0; i < 10; ++i) CHECK_THAT(hinges[i].reaction_force().y, WithinRel(10 * real(10 - i), 0.02f));
    CHECK(link.position().y == about(-9.5, 0.02));
    link.wake();
    CHECK(world.stats().awake_bodies == 10);

    REQUIRE(steps_to_sleep(world));
    world.remove(hinges[5]);
    run(world, 30);
    CHECK(link.velocity().y == about(-5, 0.01));
    CHECK(hinges[0].reaction_force().y == about(50, 1));
}

TEST_CASE("a running motor keeps its bodies awake, however slow, and setting it wakes them") {
    World world{in_space};
    const RevoluteJoint hinge = add_arm(world);
    REQUIRE(steps_to_sleep(world));
    hinge.set_motor({0.01f, 10});
    run(world, 300);
    CHECK(hinge.angle() == about(0.05, 1e-3));
}

TEST_CASE("jointed bodies collide only if collide_connected says so, or the joint is gone") {
    World world{on_earth};
    const Body floor = add_floor(world), crate = add_crate(world, {0, 0.5f});
    const auto contacts = [&] {
        world.step();
        return world.stats().contacts;
    };
    CHECK(contacts() == 1);
    const RevoluteJoint hinge = world.add_revolute_joint({.a = floor, .b = crate});
    CHECK(contacts() == 0);
    hinge.set_collide_connected(true);
    CHECK(contacts() == 1);
    const RevoluteJoint second = world.add_revolute_joint({.a = crate, .b = floor, .anchor = crate.position()});
    CHECK(contacts() == 0);
    world.remove(second);
    CHECK(contacts() == 1);
}

TEST_CASE("a hinge follows its base, of whatever type, and lapses while the base is disabled") {
    const BodyType type = GENERATE(BodyType::Static, BodyType::Kinematic);
    World world{on_earth};
    const Body base = world.add({.type = type, .position = {1, 1}, .angle = 7});
    const Body arm = world.add({.position = {2, 1}, .angle = -3}, circle(0.5f));
    const RevoluteJoint hinge = world.add_revolute_joint({.a = base, .b = arm, .anchor = {1, 1}, .limits = {0, 0}});
    CHECK(hinge.angle() == 0);
    REQUIRE(steps_to_sleep(world));
    base.teleport({3, 1}, 7 + pi / 2);
    REQUIRE(steps_to_sleep(world));
    CHECK(distance(arm.position(), {3, 2}) < 0.02f);

    base.set_enabled(false);
    run(world, 30);
    CHECK(arm.velocity().y == about(-5, 1e-3));
    base.set_enabled(true);
    REQUIRE(steps_to_sleep(world));
    CHECK(distance(arm.position(), {3, 2}) < 0.02f);
}

TEST_CASE("a hinge stays put when its body's centre of mass moves") {
    World world{on_earth};
    const RevoluteJoint hinge = add_arm(world);
    run(world, 10);
    hinge.b().add(circle(1).moved({3, 1}));
    run(world, 30);
    CHECK(length(hinge.anchor_b()) < 1e-3f);
}

TEST_CASE("a joint knows its bodies, and goes with either") {
    World world;
    const Body a = world.add({}), b = world.add({.position = {1, 2}});
    const Joint joint = world.add_revolute_joint({.a = a, .b = b}, {.name = "knee", .user_data = 9});
    CHECK(joint.anchor_a() == Vec2{1, 2});
    CHECK((joint.a() == a && joint.b() == b && joint.other(a) == b && joint.other(b) == a));
    CHECK((joint.name() == "knee" && joint.user_data() == 9 && joint.as<RevoluteJoint>().valid()));
    CHECK(a.joints() == std::vector{joint});
    CHECK(world.joints() == std::vector{joint});
    world.remove(GENERATE(true, false) ? a : b);
    CHECK_FALSE(joint.valid());
    CHECK(world.bodies().front().joints().empty());
}
