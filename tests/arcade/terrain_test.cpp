// One arcade body among tiles.
#include "arcade/playground.hpp"
#include "support/catch.hpp"

using namespace rigid;
using namespace playground;

namespace {

constexpr Vec2 pixels{32, 32};
constexpr PhysicsWorldDef in_meters{.gravity = {0, 10}, .cell_size = 4};

ArcadeBodyDef box_or_ball(bool round, Vec2 position, float width) {
    return {.position = position, .size = round ? Vec2{} : Vec2{width, width}, .radius = round ? width / 2 : 0};
}

TEST_CASE("a free arcade body follows semi-implicit Euler, with drag and a top speed") {
    PhysicsWorld world{{.gravity = {0, 600}}};
    const ArcadeBody thrown = world.add({.size = {1, 1}, .velocity = {60, 0}, .gravity_scale = 0.5f});
    const ArcadeBody dragged =
        world.add({.position = {0, -99}, .radius = 1, .velocity = {-90, 0}, .drag = {120, 0}, .gravity_scale = 0});
    const ArcadeBody driven = world.add(
        {.position = {-500, 0}, .radius = 1, .acceleration = {-100, 0}, .drag = {900, 0}, .max_velocity = {70, 20}});
    steps(world, 30);
    CHECK(dragged.velocity().x == Approx(-30));
    CHECK(driven.velocity().x == Approx(-50));
    steps(world, 30);
    CHECK(thrown.position().x == Approx(60));
    CHECK(thrown.position().y == Approx(300 * tick * tick * 60 * 61 / 2));
    CHECK(dragged.velocity() == Vec2{});
    CHECK(driven.velocity() == Vec2{-70, 20});
}

TEST_CASE("an arcade body stops exactly at a wall, at any speed, scale and place") {
    const auto [unit, origin] =
        GENERATE(std::pair{32.f, 0.f}, std::pair{0.001f, 0.f}, std::pair{0.1f, 1000.f}, std::pair{16.f, -4e6f});
    const bool round = GENERATE(false, true);
    for (const float speed : {100.f, 1e4f, 1e9f}) {
        PhysicsWorld world{{.gravity = {0, 50 * unit}}};
        TileMap map{64, 3, {unit, unit}, {origin, origin}};
        map.fill({0, 2, 64, 1}, Tile::Solid);
        map.fill({0, 0, 64, 1}, Tile::Solid);
        map.set(60, 1, Tile::Solid);
        world.add_tile_map(map);
        // As high as the corridor, so it rubs on every seam above and below.
        const ArcadeBody body = world.add(box_or_ball(round, map.cell_center(1, 1), unit));
        for (int step = 0; step < 40; ++step) walk(world, body, speed * unit);
        CAPTURE(unit, round, speed);
        CHECK_THAT(distance(body.position(), map.cell_center(59, 1)),
                   WithinAbs(0, 1e-5 * unit + 2e-7 * std::abs(origin)));
        CHECK(body.blocked() == Sides{.right = true, .up = true, .down = true});
    }
}

TEST_CASE("an arcade body keeps its speed along walls and floors, whatever the angle that it presses at") {
    const bool round = GENERATE(false, true);
    for (const float press : {0.001f, 1.f, 300.f, 1e5f}) {
        PhysicsWorld world;
        TileMap map{40, 40, pixels};
        map.fill({0, 0, 1, 40}, Tile::Solid);
        map.fill({0, 39, 40, 1}, Tile::Solid);
        world.add_tile_map(map);
        const ArcadeBody diver = world.add(box_or_ball(round, {48, 16}, 32));
        const ArcadeBody runner = world.add(box_or_ball(round, {80, 39 * 32 - 16}, 32));
        for (int step = 0; step < 120; ++step) {
            diver.set_velocity({-press, 240});
            runner.set_velocity({240, press});
            world.step();
        }
        CAPTURE(round, press);
        CHECK(distance(diver.position(), {48, 496}) < 0.01f);
        CHECK(distance(runner.position(), {560, 39 * 32 - 16}) < 0.01f);
    }
}

TEST_CASE("a fast arcade body flies straight, and meets a thin segment on its line") {
    PhysicsWorld world;
    TileMap map{400, 400, pixels};
    map.set(300, 300, map.add_kind({.shapes = {segment({0, 32}, {32, 0})}}));
    map.set(300, 0, Tile::Solid);
    map.set(0, 300, Tile::Solid);
    world.add_tile_map(map);
    const ArcadeBody bullet = world.add({.position = {16, 16}, .radius = 2, .velocity = {1e7f, 1e7f}});
    world.step();
    CHECK(bullet.position().x == Approx(300 * 32 + 16 - 2 / std::sqrt(2.0)).margin(0.01));
    CHECK(bullet.position().y == Approx(bullet.position().x));
}

TEST_CASE("an arcade body keeps to hills at any speed, unless ground_snap is off, and never snaps down a cliff") {
    const TileMap map =
        TileMap::from_rows({R"(..../\....../##\........)", R"(.../##\/\../####\.......)", "######################..",
                            "........................", "########################"},
                           pixels);
    const auto airborne_steps = [&](ArcadeBodyDef def, float speed) {
        PhysicsWorld world{side_view};
        world.add_tile_map(map);
        const ArcadeBody hero = world.add(def);
        world.step();
        int airborne = 0;
        while (hero.position().x + speed * tick < 660 && world.step_count() < 999) {
            walk(world, hero, speed);
            airborne += hero.ground() ? 0 : 1;
        }
        CHECK(hero.position().x + speed * tick >= 660);
        walk(world, hero, (740 - hero.position().x) / tick);
        CHECK_FALSE(hero.ground());
        return airborne;
    };
    for (const float speed : {90.f, 700.f, 9000.f}) {
        for (const bool round : {false, true}) CHECK(airborne_steps(box_or_ball(round, {20, 54}, 20), speed) == 0);
    }
    CHECK(airborne_steps({.position = {20, 54}, .size = {20, 20}, .ground_snap = false}, 700) > 5);
}

TEST_CASE("an arcade body stands on a slope within its limit, and slides down a steeper one, which it cannot climb") {
    PhysicsWorld world{side_view};
    world.add_tile_map(TileMap::from_rows({"...../", "..../#", ".../##", "######"}, pixels));
    const auto drop = [&](float limit) {
        return world.add(
            {.position = {150, 0}, .size = {10, 10}, .filter = {.group = -1}, .max_slope = radians(limit)});
    };
    const ArcadeBody sure = drop(45), slipping = drop(44), jumper = drop(44);
    for (int step = 0; step < 120; ++step) {
        if (jumper.ground()) jumper.set_velocity({0, -100});
        walk(world, jumper, 300);
        if (slipping.ground()) slipping.set_velocity({});
    }
    CHECK(distance(sure.position(), {150, 32}) < 1e-3f);
    CHECK(sure.ground()->normal.x == Approx(-std::sqrt(0.5)));
    CHECK(slipping.position().y == Approx(91));
    CHECK(jumper.position().y > 85);
}

TEST_CASE("an arcade ball without a slope limit coasts down at g sin θ") {
    PhysicsWorld world{side_view};
    TileMap map{30, 30, pixels};
    for (int i = 0; i < 30; ++i) map.set(i, i, Tile::SlopeLeft);
    world.add_tile_map(map);
    const ArcadeBody ball = world.add({.position = {16, 16 - 8 * std::sqrt(2.f)}, .radius = 8, .max_slope = 0});
    steps(world, 60);
    CHECK(length(ball.velocity()) == Approx(1600 * std::sqrt(0.5)).epsilon(1e-4));
}

TEST_CASE("a sloped ceiling turns an arcade jump aside, and stops a walker") {
    PhysicsWorld world{side_view};
    world.add_tile_map(TileMap::from_rows({"..v", "###"}, pixels, {{'v', {.left = 0, .ceiling = true}}}));
    const ArcadeBody hero = world.add({.position = {16, 24}, .size = {8, 16}});
    for (int step = 0; step < 60; ++step) walk(world, hero, 200);
    CHECK(distance(hero.position(), {76, 24}) < 1e-3f);
    hero.set_velocity({0, -200});
    world.step();
    CHECK(hero.velocity().x == Approx((-200 + 1600 * tick) / 2));
}

TEST_CASE("an arcade drop stops at the next one-way row") {
    PhysicsWorld world{side_view};
    world.add_tile_map(TileMap::from_rows({"---", "---", "---"}, {32, 4}));
    const ArcadeBody hero = world.add({.position = {48, -16}, .size = {20, 32}});
    world.step();
    hero.drop_through();
    steps(world, 30);
    CHECK(hero.bounds().max.y == Approx(4));
}

TEST_CASE("an arcade ball bounces to e² of its height, and then settles") {
    const float bounce = GENERATE(0.5f, 0.9f, 1.f);
    PhysicsWorld world{side_view};
    add_slab(world);
    const ArcadeBody ball = world.add({.position = {0, -308}, .radius = 8, .bounce = bounce});
    // A velocity is that of the middle of the last step.
    const auto height = [&] {
        const float speed = ball.velocity().y + 800 * tick;
        return -8 - ball.position().y + speed * speed / 3200;
    };
    const float first = height();
    while (ball.velocity().y >= 0) world.step();
    CHECK(height() == Approx(bounce * bounce * first).epsilon(0.005));
    steps(world, 1500);
    if (bounce == 1) CHECK(height() == Approx(first).epsilon(0.02));
    if (bounce < 1) CHECK((ball.position().y == -8 && ball.velocity() == Vec2{}));
}

TEST_CASE("an arcade ball is a true circle at a corner, and the bounds hold it") {
    PhysicsWorld world{{.bounds = Aabb{{-100, -100}, {100, 100}}}};
    world.add_tile_map(TileMap::from_rows({"#"}, pixels));
    const ArcadeBody ball = world.add({.position = {-30, -6}, .radius = 10, .velocity = {100, 0}, .bounce = 1});
    const ArcadeBody free = world.add({.position = {0, -90}, .radius = 1, .velocity = {0, -60}, .bounded = false});
    steps(world, 20);
    CHECK(distance(ball.velocity(), reflect({100, 0}, {-0.8f, -0.6f})) < 1e-3f);
    ball.set_velocity({8000, 6000});
    for (int step = 0; step < 200; ++step) {
        world.step();
        REQUIRE(contains(expanded(*world.bounds(), 0.01f), ball.bounds()));
    }
    CHECK(length(ball.velocity()) == Approx(10000));
    CHECK(free.position().y == Approx(-310));
}

TEST_CASE("a tile's friction scales an arcade body's drag, and a belt carries it") {
    const auto slide = [](const TileKind& kind, float speed) {
        PhysicsWorld world{side_view};
        world.add_tile_map(TileMap::from_rows({std::string(60, 'x')}, pixels, {{'x', kind}}));
        const ArcadeBody sled = world.add({.position = {500, -8}, .size = {16, 16}, .drag = {600, 0}});
        world.step();
        sled.set_velocity({speed, 0});
        steps(world, 300);
        CHECK(sled.ground()->friction == kind.friction.value_or(0.6f));
        return sled.position().x - 500;
    };
    CHECK(slide({}, 300) == Approx(300.0 * 300 / (2 * 600) - 2.5));
    CHECK(slide({.friction = 0.15f}, 300) == Approx(300.0 * 300 / (2 * 150) - 2.5));
    CHECK(slide({.surface_speed = 20}, 0) == Approx(-100));
}

TEST_CASE("an arcade body in a solid leaves by the shortest way, whichever edit put it there") {
    PhysicsWorld world;
    const TileLayer layer = world.add_tile_map(TileMap::from_rows({"#....", "#....", "#####", "#####"}, pixels));
    const ArcadeBody body = world.add({.position = {39, 57}, .size = {20, 20}});
    const auto settled = [&] { return world.step(), body.position(); };
    CHECK(settled() == Vec2{42, 54});
    body.teleport({80, 110});
    CHECK(settled() == Vec2{80, 138});
    body.teleport({110, 54});
    world.step();
    layer.set(3, 1, Tile::Solid);
    CHECK(settled() == Vec2{86, 54});
    body.set_size({30, 30});
    CHECK(settled() == Vec2{81, 49});
    CHECK(body.velocity() == Vec2{});

    world.set_bounds(Aabb{{0, 70}, {100, 120}});
    world.step();
    CHECK(body.crushed());
}

TEST_CASE("arcade layers add up, and filters choose among their tiles") {
    PhysicsWorld world{side_view};
    const TileLayer upper =
        world.add_tile_map(TileMap::from_rows({"ggg"}, pixels, {{'g', {.filter = Filter{.category = 2}}}}));
    TileMap below = TileMap::from_rows({"######"}, {16, 8});
    below.set_origin({0, 100});
    const TileLayer lower = world.add_tile_map(below);
    const ArcadeBody plain = world.add({.position = {10, -20}, .radius = 5});
    const ArcadeBody ghost = world.add({.position = {50, -20}, .radius = 5, .filter = {.mask = 1}});
    steps(world, 60);
    CHECK(plain.ground()->layer == upper);
    CHECK((ghost.ground()->layer == lower && ghost.ground()->column == 3));
    world.remove(upper);
    steps(world, 60);
    CHECK(plain.position().y == Approx(95));
}

TEST_CASE("under upward gravity an arcade body walks on the ceiling") {
    PhysicsWorld world{side_view};
    world.add_tile_map(TileMap::from_rows({"######", "..v###"}, pixels, {{'v', {.left = 0, .ceiling = true}}}));
    const ArcadeBody hero = world.add({.position = {16, 50}, .size = {10, 10}, .gravity_scale = -1});
    steps(world, 30);
    for (int step = 0; step < 60; ++step) walk(world, hero, 120);
    CHECK(distance(hero.position(), {136, 69}) < 1e-3f);
    CHECK(hero.ground()->normal == Vec2{0, 1});
}

}  // namespace
