#include <cmath>

#include "exact/rig.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("a heavy ram and the light row that it hits go on together") {
    Rig rig{GENERATE(any_scale()), {}};
    const float mass = GENERATE(20.f, 5000.f);
    std::vector<Body> row{rig.block({.position = rig.at(-1.5f, 0), .velocity = rig.at(3, 0)}, {1, 1}, mass)};
    for (int i = 0; i < 6; ++i) row.push_back(rig.block({.position = rig.at(real(i), 0)}, {1, 1}, 1));
    rig.play(0.5f);
    for (const Body body : row) CHECK(rig.velocity(body).x == about(3 * mass / (mass + 6), 0.01));
}

TEST_CASE("a heavy load on light pallets holds or slides on a slope as Coulomb says") {
    const float slope = GENERATE(0.2f, 0.45f), friction = 0.3f;
    Rig rig{GENERATE(any_scale()), {10 * std::sin(slope), -10 * std::cos(slope)}};
    add_floor(rig.world, {.friction = friction * friction});  // The pair's is the geometric mean.
    for (const float y : {0.1f, 0.3f}) rig.block({.position = rig.at(0, y)}, {3, 0.2f}, 1, {.friction = 1});
    const Body load = rig.block({.position = rig.at(0, 0.9f)}, {2, 1}, 2000, {.friction = 1});
    rig.play(2);
    const float acceleration = maximum(10 * (std::sin(slope) - friction * std::cos(slope)), 0);
    CHECK(rig.velocity(load).x == about(2 * acceleration, 0.03));
    CHECK(rig.position(load).x == about(2 * acceleration, 0.002 + 0.06 * acceleration));
    CHECK(rig.position(load).y == about(0.9, 0.01));
}

TEST_CASE("a conveyor brings a heavy load on a light pallet up to speed") {
    Rig rig{GENERATE(any_scale())};
    add_floor(rig.world, {.friction = 0.04f, .surface_speed = 2 * rig.meter});
    const Body pallet = rig.block({.position = rig.at(0, 0.1f)}, {3, 0.2f}, 1, {.friction = 1});
    const Body load = rig.block({.position = rig.at(0, 0.7f)}, {2, 1}, 1000, {.friction = 1});
    rig.play(0.5f);
    CHECK(rig.velocity(load).x == about(0.2 * 10 * 0.5, 0.02));
    rig.play(1.5f);
    CHECK(rig.velocity(load).x == about(2, 0.01));
    CHECK(rig.position(load).x == about(rig.position(pallet).x, 0.005));
}

TEST_CASE("a lift that starts at once gives its speed, and no more, to a press on light crates") {
    Rig rig{GENERATE(any_scale())};
    const Body lift = rig.block({.type = BodyType::Kinematic, .position = rig.at(0, -0.5f)}, {4, 1}, 1);
    for (const float y : {0.5f, 1.5f, 2.5f}) rig.block({.position = rig.at(0, y)}, {1, 1}, 1);
    const Body press =
        rig.block({.position = rig.at(0.7f, 3.5f), .fixed_rotation = true, .locks = {.x = true}}, {2, 1}, 3000);
    rig.play(0.2f);
    lift.set_velocity(rig.at(0, 2));
    rig.play(1, [&] { REQUIRE(rig.velocity(press).y == about(2, 0.03)); });
    CHECK(rig.position(press).x == about(0.7, 1e-6));
    CHECK(rig.position(press).y == about(5.5, 0.02));
}

TEST_CASE("crates stay put when a load is snatched off them") {
    Rig rig{GENERATE(any_scale())};
    add_floor(rig.world);
    std::vector<Body> crates;
    for (const float y : {0.25f, 0.75f}) crates.push_back(rig.block({.position = rig.at(0, y)}, {2, 0.5f}, 1));
    const Body load = rig.block({.position = rig.at(0, 1.5f)}, {1, 1}, GENERATE(30.f, 5000.f));
    rig.play(2);
    rig.world.remove(load);
    rig.play(0.5f, [&] { REQUIRE(length(rig.velocity(crates.back())) < 0.05f); });
}

TEST_CASE("a brick wall stops a falling load, and nothing rebounds") {
    Rig rig{GENERATE(any_scale())};
    add_floor(rig.world);
    std::vector<Body> bricks;
    for (int row = 0; row < 8; ++row) {
        for (int i = 0; i < 6 - row % 2; ++i) {
            const Vec2 place = rig.at(real(i) - 2.5f + 0.5f * real(row % 2), 0.25f + 0.5f * real(row));
            bricks.push_back(rig.block({.position = place}, {0.98f, 0.5f}, 1));
        }
    }
    const Body load = rig.block({.position = rig.at(0.2f, 5)}, {2, 1}, 800);
    rig.play(1.5f, [&] { REQUIRE(rig.velocity(load).y < 0.05f); });
    CHECK(distance(rig.position(load), {0.2f, 4.5f}) < 0.05f);
}

TEST_CASE("a great load that lands off centre on a large pyramid comes to rest, and is then left to the iterations") {
    World world{{.gravity = {0, -10}, .allow_sleep = false}};
    add_floor(world);
    const int rows = GENERATE(20, 31);
    add_pyramid(world, rows);
    const Vec2 place{0.3f, real(rows) + 0.5f};
    const Body load = world.add({.position = place + Vec2{0, 3}}, box(1, 1), {.density = 1e4f});
    int exact_steps = 0;
    while (world.time() < 4) {
        world.step();
        exact_steps += world.stats().exact_islands;
    }
    CHECK(distance(load.position(), place) < 0.06f);
    CHECK(exact_steps < 15);
}

TEST_CASE("a crush that has no answer is left to the iterations") {
    Rig rig{GENERATE(any_scale()), {}};
    rig.block({.type = BodyType::Static, .position = rig.at(-1, 0)}, {1, 4}, 1);
    const Body light = rig.block({.position = rig.at(0, 0)}, {1, 1}, 1);
    const Body heavy = rig.block({.position = rig.at(1, 0)}, {1, 1}, 100);
    rig.block({.type = BodyType::Kinematic, .position = rig.at(2, 0), .velocity = rig.at(-0.5f, 0)}, {1, 4}, 1);
    rig.play(0.5f, [&] { REQUIRE(length(rig.velocity(light)) + length(rig.velocity(heavy)) < 2); });
    CHECK(rig.exact_steps == 0);
}

TEST_CASE("a pyramid of like masses is never solved exactly") {
    World world{on_earth};
    add_floor(world);
    add_pyramid(world, 20);
    for (int step = 0; step < 60; ++step) {
        world.step();
        REQUIRE(world.stats().exact_islands == 0);
    }
}
