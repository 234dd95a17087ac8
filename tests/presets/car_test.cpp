#include <rigid/presets/car.hpp>

#include "presets/stage.hpp"

using namespace rigid;
using namespace rigid::presets;
using namespace testing;

TEST_CASE("a car drives the way it faces, at its wheels' spin times their radius") {
    Stage stage(GENERATE(false, true));
    const Facing facing = GENERATE(Facing::Right, Facing::Left);
    const DrivenWheels driven = GENERATE(DrivenWheels::Rear, DrivenWheels::Front, DrivenWheels::Both);
    const float throttle = GENERATE(1.0f, -0.5f);
    stage.lay_floor();
    Car taxi =
        add_car(stage.world,
                {.wheel_radius = stage.meter / 2, .facing = facing, .driven = driven, .top_speed = 10 * stage.meter});
    taxi.set_throttle(throttle);
    run(stage.world, 240);

    const Vec2 velocity = stage.meters(taxi.chassis().velocity());
    CHECK(velocity.x == about((facing == Facing::Right ? 10 : -10) * throttle, 0.05));
    CHECK(taxi.speed() / stage.meter == about(10 * throttle, 0.05));
    for (const Body wheel : {taxi.rear_wheel(), taxi.front_wheel()})
        CHECK(absolute(wheel.angular_velocity()) / 2 == about(absolute(velocity.x), 0.05));
}

TEST_CASE("a car gathers speed, coasts and brakes at the rates that it was given") {
    Stage stage(GENERATE(false, true));
    stage.lay_floor();
    Car taxi =
        add_car(stage.world, {.velocity = stage.at(5, 0), .acceleration = 3 * stage.meter, .braking = 8 * stage.meter});
    const auto gain_in_a_second = [&] {
        const float before = taxi.speed();
        run(stage.world, 60);
        return (taxi.speed() - before) / stage.meter;
    };
    CHECK(gain_in_a_second() == about(-0.02f * stage.gravity, 0.03));
    taxi.set_throttle(1);
    CHECK(gain_in_a_second() == about(3, 0.1));
    taxi.set_brake(0.5f);
    CHECK(gain_in_a_second() == about(-4, 0.15));
    CHECK(steps_to_sleep(stage.world));

    taxi.set_brake(0);
    CHECK(gain_in_a_second() == about(3, 0.1));
}

TEST_CASE("a car rests level in the middle of its travel, and sinks under a load as its frequency says") {
    Stage stage(GENERATE(false, true));
    stage.lay_floor();
    stage.world.set_allow_sleep(false);
    const Car taxi = add_car(stage.world, {.suspension_hz = 2});
    run(stage.world, 120);
    for (const WheelJoint axle : {taxi.rear_axle(), taxi.front_axle()})
        CHECK(axle.translation() / stage.meter == about(0, 0.003));

    taxi.chassis().set_gravity_scale(1.5f);
    run(stage.world, 120);
    for (const WheelJoint axle : {taxi.rear_axle(), taxi.front_axle()})
        CHECK(axle.translation() / stage.meter == about(0.5f * stage.gravity / (16 * pi * pi), 0.003));

    taxi.chassis().set_gravity_scale(10);
    run(stage.world, 120);
    CHECK(taxi.rear_axle().translation() / stage.meter == about(0.22, 0.01));
}

TEST_CASE("a car's filter reaches its wheels, unless they have their own") {
    World world{on_earth};
    add_floor(world, {.filter = {.category = 2, .mask = 4}});
    const ColliderDef material{.filter = {.category = 4, .mask = 2}};
    const Car taxi = add_car(world, {.material = material});
    const Car odd =
        add_car(world, {.position = {9, 0}, .material = material, .wheel_material = {.filter = {.category = 8}}});
    run(world, 60);
    CHECK(taxi.rear_wheel().position().y == about(0.44, 0.01));
    CHECK(taxi.front_wheel().position().y == about(0.44, 0.01));
    CHECK(odd.rear_wheel().position().y < 0.1f);
}

TEST_CASE("a car that has lost a wheel still takes the pedals, and a bad one is refused") {
    World world;
    CHECK_THROWS_WITH(add_car(world, {.wheel_radius = 3}), StartsWith("add_car: wheel_radius is 3"));
    CHECK_THROWS_WITH(add_car(world, {.wheel_material = {.friction = -1}}),
                      ContainsSubstring("wheel_material.friction"));
    CHECK(world.bodies().empty());

    Car taxi = add_car(world, {.name = "taxi"});
    CHECK_THROWS_WITH(taxi.set_throttle(2), "Car::set_throttle: throttle is 2; it must be from -1 to 1");
    world.remove(world.find("taxi.front_wheel"));
    taxi.set_throttle(1);
    CHECK(taxi.rear_axle().motor().speed < 0);
    taxi.remove(world);
    taxi.remove(world);
    taxi.set_brake(1);
    CHECK(taxi.speed() == 0);
    CHECK(world.bodies().empty());
}
