// Prismatic, wheel, weld, mouse and motor joints. A crate has mass 1 and inertia 1/6.
#include <cmath>

#include "support/joints.hpp"

using namespace rigid;
using namespace testing;

namespace {

constexpr WorldDef restless_space{.gravity = {}, .allow_sleep = false};

/// Joins the ground to a new crate at the origin.
template <class Def>
Def with_crate(World& world, Def def) {
    def.a = world.ground();
    def.b = add_crate(world, {});
    return def;
}
PrismaticJoint add_slider(World& world, const PrismaticDef& def) {
    return world.add_prismatic_joint(with_crate(world, def));
}
WheelJoint add_sprung_wheel(World& world, const WheelDef& def) { return world.add_wheel_joint(with_crate(world, def)); }
WeldJoint add_bracket(World& world, const WeldDef& def) { return world.add_weld_joint(with_crate(world, def)); }
MotorJoint add_servo(World& world, const MotorDef& def) { return world.add_motor_joint(with_crate(world, def)); }

}  // namespace

TEST_CASE("a slider on a slope accelerates at g sin θ and does not turn") {
    World world{on_earth};
    const Vec2 downhill = unit_vector(radians(-30));
    const PrismaticJoint slider = add_slider(world, {.anchor = {-1, 0}, .axis = 3 * downhill});
    run(world, 60);
    CHECK(slider.speed() == about(5, 0.01));
    CHECK(slider.translation() == about(2.5, 0.03));
    CHECK(slider.b().angle() == about(0, 1e-3));
    const Vec2 normal_force = 10 * downhill.x * perp(downhill);
    CHECK(distance(slider.reaction_force(), normal_force) < 0.02f);
    CHECK(slider.reaction_torque() == about(normal_force.y, 0.05));
}

TEST_CASE("a slider's motor lifts at its force less the weight, then holds its speed up to the limit") {
    World world{on_earth};
    const PrismaticJoint lift = add_slider(world, {.axis = {0, 1}, .limits = {-1, 4}, .motor = {2, 12}});
    run(world, 30);
    CHECK(lift.speed() == about(1, 0.01));
    CHECK(lift.motor_force() == about(12, 1e-3));
    run(world, 60);
    CHECK(lift.speed() == about(2, 1e-3));
    CHECK(lift.motor_force() == about(10, 0.01));
    CHECK(measure_peak(world, 90, [&] { return lift.translation(); }) == about(4, 0.01));

    lift.set_motor({});
    REQUIRE(steps_to_sleep(world));
    CHECK(lift.translation() == about(-1, 0.01));
    CHECK(lift.reaction_force().y == about(10, 0.05));
}

TEST_CASE("a slider's limit stops a fast body, and draws in one that starts outside without a launch") {
    World world{in_space};
    const PrismaticJoint slider = add_slider(world, {.limits = {2, 5}});
    CHECK(measure_peak(world, 60, [&] { return absolute(slider.speed()); }) < 1e-3f);
    CHECK(slider.translation() == about(2, 0.01));
    slider.b().kick({100, 0});
    CHECK(measure_peak(world, 10, [&] { return slider.translation(); }) == about(5, 0.01));
}

TEST_CASE("a slider's spring rings about its target at its frequency") {
    World world{restless_space};
    const PrismaticJoint slider = add_slider(world, {.anchor = {0, 2}, .spring = {1.5f, 0}, .target = 1});
    CHECK_THAT(measure_period(world, 240, [&] { return slider.translation() - 1; }), WithinRel(1 / 1.5f, 0.01f));
}

TEST_CASE("a bead on a turning rod flies out as cosh ωt") {
    World world{in_space};
    const Body rod = world.add({.type = BodyType::Kinematic, .angular_velocity = 1});
    const Body bead = world.add({.position = {1, 0}, .velocity = {0, 1}, .angular_velocity = 1}, circle(0.2f));
    const PrismaticJoint slider = world.add_prismatic_joint({.a = rod, .b = bead});
    run(world, 120);
    CHECK_THAT(1 + slider.translation(), WithinRel(std::cosh(2.f), 0.02f));
    CHECK(distance(slider.axis(), unit_vector(2)) < 1e-3f);
    CHECK(bead.angle() == about(2, 0.01));
}

TEST_CASE("a wheel's spring sags by the weight over its constant, or to its limit, and the wheel spins freely") {
    World world{sleepless};
    const WheelJoint wheel = add_sprung_wheel(world, {.spring = {1, 0.7f}, .target = 0.1f});
    wheel.b().set_angular_velocity(3);
    wheel.b().kick({2, 0});
    run(world, 240);
    CHECK(wheel.translation() == about(0.1 - 10 / spring_constant(1, 1), 0.003));
    CHECK(wheel.b().position().x == about(0, 1e-3));
    CHECK(wheel.speed() == about(3, 1e-3));
    CHECK(wheel.angle() == about(12, 0.01));

    wheel.set_limits({-0.05f, 1});
    run(world, 60);
    CHECK(wheel.translation() == about(-0.05, 0.006));
    CHECK(wheel.reaction_force().y == about(10, 0.05));
}

TEST_CASE("a cart accelerates at its torque over the radius and the mass that rolls") {
    World world{on_earth};
    add_floor(world);
    const Body chassis = world.add({.position = {0, 0.5f}}, box(4, 0.5f));
    const auto add_wheel = [&](float x) {
        return world.add_wheel_joint(
            {.a = chassis, .b = world.add({.position = {x, 0.5f}}, circle(0.5f)), .spring = {8, 1}});
    };
    const WheelJoint rear = add_wheel(-1.5f), front = add_wheel(1.5f);
    REQUIRE(steps_to_sleep(world));
    rear.set_motor({-10, 2});
    run(world, 120);
    CHECK_THAT(chassis.velocity().x, WithinRel(2 * (2 / 0.5f) / (chassis.mass() + 2 * 1.5f * front.b().mass()), 0.02f));
    CHECK(rear.motor_torque() == about(-2, 1e-3));
    run(world, 240);
    CHECK(chassis.velocity().x == about(5, 0.02));
    CHECK(front.speed() == about(-10, 0.05));
}

TEST_CASE("a weld holds a bracket level, with the weight and its moment") {
    World world{on_earth};
    const WeldJoint weld = add_bracket(world, {.anchor = {-2, 0}});
    REQUIRE(steps_to_sleep(world));
    CHECK(weld.angle() == about(0, 2e-3));
    CHECK(distance(weld.reaction_force(), {0, 10}) < 0.05f);
    CHECK(weld.reaction_torque() == about(20, 0.1));
}

TEST_CASE("welded bodies spin as one body would") {
    World world{in_space};
    const Body left = add_crate(world, {-0.5f, 0}), right = add_crate(world, {0.5f, 0});
    world.add_weld_joint({.a = left, .b = right, .anchor = {0, 0}});
    right.apply_impulse({0, 1});
    run(world, 120);
    const float inertia = 2 * (4 + 1) / 12.f;
    CHECK_THAT(left.angular_velocity(), WithinRel(0.5f / inertia, 0.01f));
    CHECK(right.angle() == about(left.angle(), 1e-3));
    CHECK(distance(left.velocity() + right.velocity(), {0, 1}) < 1e-4f);
}

TEST_CASE("a bendy weld rings at its frequency, and sags by the moment over its constant") {
    World world{restless_space};
    const WeldJoint weld = add_bracket(world, {.anchor = {-1, 0}, .spring = {2, 0}});
    weld.b().apply_angular_impulse(1);
    CHECK_THAT(measure_period(world, 180, [&] { return weld.angle(); }), WithinRel(0.5f, 0.02f));

    world.set_gravity({0, -10});
    weld.set_spring({2, 1});
    run(world, 120);
    CHECK_THAT(weld.angle(), WithinRel(-10 / spring_constant(2, 1 + 1 / 6.f), 0.02f));
    CHECK(distance(weld.anchor_b(), {-1, 0}) < 1e-3f);
}

TEST_CASE("a hinge's limits may span several turns") {
    World world{in_space};
    const RevoluteJoint hinge =
        world.add_revolute_joint(with_crate(world, RevoluteDef{.limits = {-15, 20}, .motor = {10, 50}}));
    CHECK(measure_peak(world, 180, [&] { return hinge.angle(); }) == about(20, 0.02));
    hinge.set_motor({-10, 50});
    CHECK(measure_peak(world, 270, [&] { return -hinge.angle(); }) == about(15, 0.02));
}

TEST_CASE("a mouse joint draws the held point to a target apart from it") {
    World world{in_space};
    const Body crate = add_crate(world, {});
    const MouseJoint mouse = world.add_mouse_joint({.body = crate, .target = {3, 2}, .anchor = Anchor{0.5f, 0}});
    CHECK(mouse.anchor_b() == Vec2{0.5f, 0});
    CHECK(mouse.max_force() == 600);
    crate.set_angular_damping(5);
    REQUIRE(steps_to_sleep(world));
    CHECK(distance(crate.world_point({0.5f, 0}), {3, 2}) < 0.01f);

    mouse.set_target({-1, 0});
    REQUIRE(steps_to_sleep(world));
    CHECK(distance(crate.world_point({0.5f, 0}), {-1, 0}) < 0.01f);
}

TEST_CASE("a mouse joint is a spring that pulls with no more than its force") {
    World world{in_space};
    const Body crate = add_crate(world, {});
    const MouseJoint mouse = world.add_mouse_joint({.body = crate, .spring = {0.5f, 0.3f}});
    SECTION("near") {
        mouse.set_target({1, 0});
        CHECK(measure_peak(world, 120, [&] { return crate.position().x - 1; }) == about(overshoot(0.3), 0.015));
    }
    SECTION("far") {
        mouse.set_target({60, 80});
        mouse.set_max_force(5);
        run(world, 60);
        CHECK(distance(crate.velocity(), {3, 4}) < 0.01f);
        CHECK(distance(mouse.reaction_force(), {3, 4}) < 0.01f);
    }
}

TEST_CASE("a motor joint as top-down friction stops a body in v² / 2a, in any direction") {
    const Vec2 heading = unit_vector(GENERATE(0.f, 0.6f));
    World world{in_space};
    const MotorJoint friction = add_servo(world, {.max_force = 4, .max_torque = 0.5f});
    friction.b().set_velocity(8 * heading);
    friction.b().set_angular_velocity(3);
    run(world, 30);
    CHECK(distance(friction.reaction_force(), -4 * heading) < 0.01f);
    CHECK(friction.reaction_torque() == about(-0.5, 1e-3));
    REQUIRE(steps_to_sleep(world));
    CHECK(distance(friction.b().position(), 8 * heading) < 0.03f);
    CHECK(friction.b().angle() == about(1.5, 0.02));
}

TEST_CASE("a motor joint reaches a pose, or holds a velocity, in the frame of a") {
    World world{in_space};
    const Body base = world.add({.type = BodyType::Static, .angle = pi / 2}), crate = add_crate(world, {1, 0});
    const MotorJoint motor = world.add_motor_joint({.a = base, .b = crate, .max_force = 100, .max_torque = 100});
    SECTION("a pose") {
        motor.set_linear_spring({2, 1});
        motor.set_angular_spring({2, 1});
        motor.set_target({{2, 0}, 5});
        run(world, 120);
        CHECK(distance(crate.position(), {1, 2}) < 0.01f);
        CHECK(crate.angle() == about(5, 0.01));
        CHECK(distance(motor.current_pose().position, {2, 0}) < 0.01f);
        CHECK(motor.current_pose().angle == about(5, 0.01));
    }
    SECTION("a velocity, however slow") {
        motor.set_velocity({0.02f, 0});
        run(world, 120);
        CHECK(distance(crate.position(), {1, 0.04f}) < 1e-3f);
        motor.set_angular_velocity(-2);
        run(world, 10);
        CHECK(crate.angular_velocity() == about(-2, 1e-3));
    }
}

TEST_CASE("a motor joint that is too weak for its load lets it sink at the difference") {
    World world{on_earth};
    const MotorJoint motor = add_servo(world, {.max_force = 7,
                                               .max_torque = 0.5f,
                                               .target = {{0, 5}, 20},
                                               .linear_spring = {5, 1},
                                               .angular_spring = {5, 1}});
    run(world, 60);
    CHECK(motor.b().velocity().y == about(-3, 0.01));
    CHECK(motor.b().angular_velocity() == about(3, 0.01));
}
