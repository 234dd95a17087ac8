#include <rigid/presets/top_down_car.hpp>

#include <cmath>

#include "support/scenes.hpp"

using namespace rigid;
using namespace rigid::presets;
using namespace testing;

namespace {

/// Returns the skid of the last step.
Skid drive_for(World& world, const TopDownCar& car, float seconds, const TopDownCarInput& input) {
    Skid skid;
    for (int step = 0; step < std::lround(seconds * world.hz()); ++step) {
        skid = car.drive(input);
        world.step();
    }
    return skid;
}

}  // namespace

TEST_CASE("a top-down car gains and loses speed as its def says, and then sleeps") {
    const float hz = GENERATE(30.f, 120.f), meter = GENERATE(1.f, 50.f);
    const DrivenWheels driven = GENERATE(DrivenWheels::Rear, DrivenWheels::Front, DrivenWheels::Both);
    World world{{.gravity = {}, .units_per_meter = meter, .hz = hz}};
    const TopDownCar car = add_top_down_car(world, {.angle = 1, .driven = driven, .top_speed = 20 * meter});
    CHECK(drive_for(world, car, 1, {.throttle = 0.5f}) == Skid{});
    CHECK(car.speed() / meter == about(6, 1e-3));
    drive_for(world, car, 1, {.throttle = 0.5f});
    CHECK(car.speed() / meter == about(10, 1e-3));
    drive_for(world, car, 1, {});
    CHECK(car.speed() / meter == about(9.25, 1e-3));
    drive_for(world, car, 0.5f, {.throttle = 1, .brake = 1});
    CHECK(car.speed() / meter == about(3.25, 1e-3));
    drive_for(world, car, 1.5f, {.brake = 1});
    CHECK(!car.chassis().awake());
    CHECK(car.chassis().angle() == about(1, 1e-4));
}

TEST_CASE("a top-down car that grips turns about the point where its axles meet, and loses no speed by it") {
    const float hz = GENERATE(30.f, 240.f), speed = GENERATE(6.f, -3.f);
    World world{{.gravity = {}, .hz = hz}};
    const TopDownCar car = add_top_down_car(world, {.velocity = {speed, 0}, .coasting = 0});
    drive_for(world, car, 1, {.steering = 0.5f});
    const float before = car.speed();
    CHECK(drive_for(world, car, 4, {.steering = 0.5f}) == Skid{});
    CHECK(car.speed() == Approx(before).epsilon(0.01));
    CHECK(car.speed() / car.chassis().angular_velocity() == Approx(2.4 / std::tan(0.3)).epsilon(0.01));
}

TEST_CASE("a top-down car slides past its grip, with the friction that is left") {
    const float road_grip = GENERATE(1.f, 0.2f);
    World world{in_space};
    const TopDownCar car = add_top_down_car(world, {.velocity = {0, 20}, .grip = 10, .sliding_grip = 0.5f});
    const Skid skid = drive_for(world, car, 1, {.road_grip = road_grip});
    CHECK(car.chassis().velocity().y == about(20 - 5 * road_grip, 0.01));
    CHECK(skid.rear == Approx(car.chassis().velocity().y).epsilon(0.01));

    // However hard it is steered, a bend takes no more than the grip.
    car.chassis().set_velocity({30, 0});
    for (int step = 0; step < 60; ++step) {
        const Vec2 before = car.chassis().velocity();
        CHECK(drive_for(world, car, 1.f / 60, {.steering = 1, .road_grip = road_grip}).front > 0);
        REQUIRE(60 * distance(car.chassis().velocity(), before) < 10.01f * road_grip);
    }
}

TEST_CASE("the handbrake swings a top-down car's tail out") {
    const bool handbrake = GENERATE(false, true);
    World world{in_space};
    const TopDownCar car = add_top_down_car(world, {.velocity = {12, 0}});
    const Skid skid = drive_for(world, car, 0.6f, {.steering = 0.25f, .handbrake = handbrake});
    const Body chassis = car.chassis();
    const float sideways = chassis.local_vector(chassis.velocity_at(chassis.world_point({-1.2f, 0}))).y;
    CHECK((skid.rear > 0) == handbrake);
    CHECK((sideways < -1) == handbrake);
}

TEST_CASE("a top-down car goes on to the bit from the bytes of its world") {
    World world{in_space}, copy;
    const TopDownCarDef def{.name = "taxi"};
    const TopDownCar car = add_top_down_car(world, def);
    drive_for(world, car, 2, {.throttle = 1, .steering = 0.4f});
    Snapshot saved;
    world.save(saved);
    copy.restore(Snapshot::from_bytes(saved.to_bytes()).value());
    drive_for(world, car, 1, {.throttle = 1, .steering = -1});
    drive_for(copy, as_top_down_car(copy.find("taxi.chassis"), def), 1, {.throttle = 1, .steering = -1});
    CHECK(copy.hash() == world.hash());
}
