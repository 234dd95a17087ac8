// Faults that users of other engines have reported, for the arcade world, where y points down, and for Character.
#include <cmath>
#include <vector>

#include "arcade/playground.hpp"
#include "character/stage.hpp"

using namespace rigid;
using namespace playground;
using namespace stage;

namespace {

constexpr PhysicsWorldDef in_meters{.gravity = {0, 10}, .cell_size = 4};

TEST_CASE("carried into a wall: an arcade rider stops there, still grounded") {
    PhysicsWorld world{{.gravity = {0, 10}}};
    world.add({.type = BodyType::Kinematic, .position = {0, 0.25f}, .size = {10, 0.5f}, .velocity = {2, 0}});
    world.add({.type = BodyType::Static, .position = {3.5f, -2.01f}, .size = {1, 4}});
    const ArcadeBody rider = world.add({.position = {0, -0.8f}, .size = {0.8f, 1.6f}});
    steps(world, 180);
    CHECK_THAT(rider.position().x, WithinAbs(2.6, 1e-5));
    CHECK(rider.blocked() == Sides{.right = true, .down = true});
    CHECK((rider.ground() && !rider.crushed() && rider.velocity() == Vec2{}));
}

TEST_CASE("carried into a wall: a character stops there, still grounded") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    const Body platform = s.block({-5, -0.5f}, {5, 0}, {}, BodyType::Kinematic);
    s.block({3, 0.05f}, {4, 4});
    s.run(1);
    drive(s, platform, {2, 0}, GENERATE(false, true), 150);
    CHECK_THAT(s.x(), WithinAbs(2.6, 0.01));
    REQUIRE(s.hero.grounded());
    CHECK(s.hero.ground()->body == platform);
    CHECK(s.hero.wall());
    CHECK(!s.hero.crush());
    CHECK(length(s.hero.velocity()) < 1e-3f);
}

TEST_CASE("one-way pulls up: a short arcade jump falls back, a high one lands, and nothing slows either") {
    const bool round = GENERATE(false, true), as_body = GENERATE(false, true);
    PhysicsWorld world{in_meters};
    TileMap map{20, 4, {1, 1}, {-10, -3}};
    map.fill({0, 3, 20, 1}, Tile::Solid);
    if (!as_body) map.fill({7, 0, 6, 1}, Tile::OneWay);
    if (as_body) world.add({.type = BodyType::Static, .position = {0, -2.5f}, .size = {6, 1}, .one_way = true});
    world.add_tile_map(map);
    const ArcadeBody actor =
        world.add({.position = {0.3f, -0.8f}, .size = round ? Vec2{} : Vec2{0.8f, 1.6f}, .radius = round ? 0.8f : 0});
    for (const float jump : {7.4f, 8.4f}) {
        actor.set_velocity({0, -jump});
        for (int step = 1; step <= 40; ++step) {
            world.step();
            REQUIRE(actor.velocity().y == Approx(-jump + 10 * tick * static_cast<float>(step)).margin(1e-4));
            REQUIRE_FALSE(actor.blocked().any());
        }
        steps(world, 90);
        CHECK(distance(actor.position(), {0.3f, jump < 8 ? -0.8f : -3.8f}) < 1e-4f);
    }
    actor.drop_through();
    steps(world, 90);
    CHECK(distance(actor.position(), {0.3f, -0.8f}) < 1e-4f);
    actor.drop_through();
    world.step();
    CHECK(actor.position().y == Approx(-0.8f));

    actor.teleport({-5, -3.6f});
    actor.set_velocity({10, 0});
    steps(world, 30);
    CHECK(actor.velocity().x == 10);
    CHECK(actor.velocity().y == Approx(5));
}

TEST_CASE("one-way pulls up: a row holds a character that clears it, and never slows one") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    s.floor();
    const float thickness = GENERATE(0.02f, 1.0f);
    for (float x = -5; x < 5; ++x) s.block({x, 3 - thickness}, {x + 1, 3}, {.one_way = {0, 1}});
    const auto flies_freely = [&](Vec2 velocity, int steps) {
        const Vec2 start = s.hero.position();
        s.hero.set_velocity(velocity);
        s.run(steps, {.velocity = {velocity.x, 0}});
        const float t = static_cast<float>(steps) * dt;
        return distance(s.hero.position(), start + t * velocity - Vec2{0, 5 * t * t}) < 1e-3f;
    };
    s.run(1);
    CHECK(flies_freely({0, 7.4f}, 80));
    s.run(30);
    CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
    CHECK(flies_freely({3, 7.7f}, 80));  // Its feet pass corners 4 cm below the top.
    s.hero.teleport({0, 0.8f});
    CHECK(flies_freely({0, 8.4f}, 60));
    s.run(30);
    CHECK_THAT(s.feet(), WithinAbs(3, 0.003));
    CHECK(s.stumbles(60, 3) == 0);

    s.run(1, {.drop = true});
    CHECK(!s.hero.grounded());
    s.run(60, {.velocity = {-3, 0}});
    CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
    s.run(5, {.drop = true});
    CHECK(s.hero.grounded());

    s.hero.teleport({-6, 3});
    CHECK(flies_freely({6, 2}, 40));
}

TEST_CASE("slope vertices: an arcade body advances, grounded, on every step up and back") {
    const bool round = GENERATE(false, true);
    TileMap map{10, 2, {2, 4}};
    map.fill({0, 1, 10, 1}, Tile::Solid);
    float height = 0;
    for (int column = 3; column < 10; ++column) {
        const float rise = column < 7 ? 2 * std::tan(radians(10.f * static_cast<float>(column - 2))) : 0;
        map.set(column, 0, map.add_kind({.left = height / 4, .right = (height + rise) / 4}));
        height += rise;
    }
    PhysicsWorld world{in_meters};
    world.add_tile_map(map);
    ArcadeBodyDef def{.position = {2, 3.2f}, .size = {0.8f, 1.6f}, .max_slope = radians(45)};
    if (round) def = {.position = {2, 3.2f}, .radius = 0.8f, .max_slope = radians(45)};
    const ArcadeBody actor = world.add(def);
    world.step();
    for (const float speed : {4.f, -4.f}) {
        for (int step = 0; step < 240; ++step) {
            const float before = actor.position().x;
            walk(world, actor, speed);
            CAPTURE(round, speed, step);
            REQUIRE(actor.position().x - before == Approx(speed * tick).margin(1e-5));
            REQUIRE(actor.ground().has_value());
            REQUIRE(actor.blocked() == Sides{.down = true});
        }
        CHECK(actor.position().y == Approx(speed > 0 ? 3.2f - height : 3.2f));
    }
}

TEST_CASE("slope vertices: a character advances, grounded, on every step up and back") {
    Stage s{GENERATE(either_shape()), {-2, 0}, {.acceleration = unlimited, .max_slope = radians(45)}};
    std::vector<Vec2> line{{-10, 0}, {0, 0}};
    for (const float angle : {10.f, 20.f, 30.f, 40.f})
        line.push_back(line.back() + 2 * Vec2{1, std::tan(radians(angle))});
    line.push_back(line.back() + Vec2{10, 0});
    lay(s, line, GENERATE(any_build()));
    s.run(1);
    CHECK(s.stumbles(180, 4) == 0);
    CHECK_THAT(s.x(), WithinAbs(10, 0.01));
    CHECK_THAT(s.feet(), WithinAbs(line.back().y, 0.003));
    CHECK(s.stumbles(180, -4) == 0);
    CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
}

}  // namespace
