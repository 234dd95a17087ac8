#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("a body falls freely up to its own speed limit, and then at it") {
    const float hz = GENERATE(30.f, 240.f), meter = GENERATE(1.f, 50.f);
    World world{{.gravity = {0, -10 * meter}, .units_per_meter = meter, .hz = hz}};
    const Body slow = world.add({.max_speed = 5 * meter}, circle(meter / 2));
    const Body free = world.add({.position = {3 * meter, 0}}, circle(meter / 2));
    run(world, static_cast<int>(2 * hz));
    CHECK(slow.velocity().y / meter == about(-5, 1e-4));
    CHECK(slow.position().y / meter == about(-(1.25 + 1.5 * 5), 0.03));
    CHECK(free.velocity().y / meter == about(-20, 1e-2));
}

TEST_CASE("no call takes a body past its speed limit, and it keeps its direction and its spin") {
    World world{in_space};
    const Body body = world.add({.velocity = {30, 40}, .angular_velocity = 50, .max_speed = 5}, circle(0.5f));
    CHECK(distance(body.velocity(), {3, 4}) < 1e-5f);
    body.set_max_speed(2.5f);
    CHECK(distance(body.velocity(), {1.5f, 2}) < 1e-5f);
    body.apply_impulse({1e6f, 0});
    CHECK(distance(body.velocity(), {2.5f, 0}) < 1e-4f);
    world.explode({.position = {0, -2}, .radius = 5, .speed = 1000});
    world.step();
    CHECK(length(body.velocity()) == about(2.5, 1e-5));
    CHECK(body.angular_velocity() == about(50, 1e-3));
    body.set_max_speed(unlimited);
    body.set_velocity({90, 0});
    world.step();
    CHECK(body.velocity() == Vec2{90, 0});
}

TEST_CASE("a rebound leaves a body within the limit on spin") {
    World world{{.gravity = {}}};
    world.add({.type = BodyType::Static, .position = {0, -1}}, box(100, 2));
    const Body pellet = world.add({.position = {0, 1}, .velocity = {200, -200}}, circle(0.01f));
    world.step();
    CHECK(pellet.angular_velocity() == -2000);  // Rolling would take 13,000.
}
