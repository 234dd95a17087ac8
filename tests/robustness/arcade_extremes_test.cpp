// Arcade scenes that are legal, but far from any sane game.
#include <rigid/arcade.hpp>

#include <algorithm>
#include <string>
#include <vector>

#include "arcade/playground.hpp"
#include "support/catch.hpp"

using namespace rigid;
using namespace playground;

namespace {

bool is_sound(const PhysicsWorld& world) {
    const std::vector<ArcadeBody> bodies = world.bodies();
    for (const std::string& fault : world.validate()) UNSCOPED_INFO(fault);
    return world.validate().empty() && std::all_of(bodies.begin(), bodies.end(), [](ArcadeBody body) {
               const Vec2 out = absolute(body.position());
               return is_finite(out) && is_finite(body.velocity()) && maximum(out.x, out.y) <= max_coordinate;
           });
}

TEST_CASE("2,000 arcade bodies at one point stay sound, in the open and in a cell with room for one") {
    const bool caged = GENERATE(false, true), round = !caged;
    PhysicsWorld world{side_view};
    if (caged) world.add_tile_map(TileMap::from_rows({"###", "#.#", "###"}, {32, 32}));
    for (int i = 0; i < 2000; ++i)
        world.add({.position = {48, 48}, .size = round ? Vec2{} : Vec2{30, 30}, .radius = round ? 15.f : 0});
    world.step();
    CHECK(is_sound(world));
    CHECK(world.touches().size() < 10'000);
}

TEST_CASE("a crowd of arcade bodies at one point comes apart over some steps") {
    PhysicsWorld world;
    for (int i = 0; i < 100; ++i) world.add({.radius = 5});
    steps(world, 60);
    float deepest = 0;
    const std::vector<ArcadeBody> bodies = world.bodies();
    for (const ArcadeBody a : bodies) {
        for (const ArcadeBody b : bodies) deepest = std::max(deepest, a != b ? overlap(a, b) : 0);
    }
    CHECK(deepest < 0.01f);
}

TEST_CASE("a row of arcade bodies between kinematic walls is crushed, and is free once they have passed") {
    PhysicsWorld world{side_view};
    add_slab(world);
    for (const float side : {-1.f, 1.f})
        world.add({.type = BodyType::Kinematic,
                   .position = {200 * side, -50},
                   .size = {40, 100},
                   .velocity = {-300 * side, 0}});
    std::vector<ArcadeBody> row;
    for (int i = -3; i <= 3; ++i)
        row.push_back(world.add({.position = {30.f * static_cast<float>(i), -10}, .size = {20, 20}}));
    int crushes = 0;
    world.on_crush([&](const ArcadeContact&) { ++crushes; });
    for (int step = 0; step < 200; ++step) {
        world.step();
        REQUIRE(is_sound(world));
    }
    CHECK(crushes > 0);
    for (const ArcadeBody body : row) CHECK((!body.crushed() && body.bounds().max.y < 0.01f));
}

TEST_CASE("an arcade frame or step of 10 s, and a dt that changes every step, leave a body on its floor") {
    PhysicsWorld world{side_view};
    world.add_tile_map(TileMap::from_rows({"#..#", "####"}, {32, 32}));
    const ArcadeBody body = world.add({.position = {64, 0}, .radius = 4, .velocity = {900, 0}});
    world.update(10);
    CHECK(world.step_count() == 5);
    Rng rng{1};
    for (const float dt : {10.f, 1e-9f, 100.f, 0.f, 1e-4f, 10.f}) {
        body.kick({rng.uniform(-900, 900), 0});
        world.step(dt);
        REQUIRE(is_sound(world));
        CHECK(body.position().y == Approx(28));
    }
}

TEST_CASE("an arcade body that falls for ever is disabled where it last was, and reported once") {
    PhysicsWorld world{{.gravity = {0, 1600}, .hz = 1}};
    add_slab(world);
    const ArcadeBody stays = world.add({.position = {0, -4}, .radius = 4});
    const ArcadeBody falls = world.add({.position = {0, 200}, .radius = 4, .sensor = GENERATE(false, true)});
    std::string story;
    world.on_out_of_range([&](ArcadeBody body) { story += body == falls && !body.enabled() ? 'w' : '?'; });
    falls.on_out_of_range([&](ArcadeBody) { story += 'b'; });
    steps(world, 111);
    CHECK(story.empty());
    world.step();
    REQUIRE(world.events().out_of_range.size() == 1);
    CHECK(world.events().out_of_range[0] == falls);
    steps(world, 3);
    CHECK(story == "wb");
    // After n steps it has fallen by g n (n + 1) / 2.
    CHECK(falls.position().y == 200 + 1600 * 111 * 56);
    CHECK((falls.velocity() == Vec2{} && stays.ground() && is_sound(world)));

    falls.teleport({0, 200});
    falls.set_enabled(true);
    world.step();
    CHECK(falls.position().y == 1800);
}

TEST_CASE("arcade scenes with every value at an end of its range stay sound") {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Rng rng{seed};
        const auto any = [&](std::initializer_list<float> values) {
            return values.begin()[rng.integer(0, static_cast<int>(values.size()) - 1)];
        };
        const auto amount = [&] { return any({0, 0, 1, -30, 1e-30f, 1e6f, max_magnitude, -max_magnitude}); };
        const auto place = [&] { return any({0, 0, 1, 1.5f, 3, max_coordinate, -max_coordinate}); };
        const auto extent = [&] { return any({1e-6f, 1, 1, 2, max_coordinate}); };
        PhysicsWorld world{{.gravity = {amount(), amount()}, .cell_size = any({1e-6f, 1, 1e15f})}};
        if (rng.chance(0.3f)) world.set_bounds(Aabb{{}, {extent(), extent()}});
        world.add_tile_map(
            TileMap::from_rows({"../#", "#-.#", "####"}, {any({1e-4f, 1, 1e6f}), any({1e-4f, 1, 1e6f})}));
        for (int i = 0; i < 8; ++i) {
            const bool round = rng.chance(0.5f);
            world.add({.type = rng.chance(0.7f) ? BodyType::Dynamic : static_cast<BodyType>(rng.integer(0, 1)),
                       .position = {place(), place()},
                       .size = round ? Vec2{} : Vec2{extent(), extent()},
                       .radius = round ? extent() : 0,
                       .velocity = {amount(), amount()},
                       .acceleration = {amount(), amount()},
                       .drag = {any({0, 0, unlimited}), 0},
                       .bounce = any({0, 1}),
                       .mass = any({1 / max_magnitude, 1, max_magnitude}),
                       .gravity_scale = amount(),
                       .sensor = rng.chance(0.1f),
                       .one_way = rng.chance(0.1f),
                       .max_slope = any({0, 1.5f})});
        }
        for (int step = 0; step < 8; ++step) {
            world.step(any({1e-9f, tick, tick, 100}));
            CAPTURE(seed, step);
            REQUIRE(is_sound(world));
        }
    }
}

}  // namespace
