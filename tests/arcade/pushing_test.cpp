// Arcade bodies against each other.
#include "arcade/playground.hpp"
#include "support/catch.hpp"

using namespace rigid;
using namespace playground;

namespace {

constexpr Vec2 crate{20, 20};

TEST_CASE("two arcade bodies collide as momentum and restitution say, in either order") {
    const float bounce = GENERATE(0.f, 0.5f, 1.f), side = GENERATE(1.f, -1.f), speed = GENERATE(-50.f, 0.f, 30.f);
    const bool heavy_first = GENERATE(false, true);
    PhysicsWorld world;
    const ArcadeBodyDef heavy{.position = {side * 53, 0}, .size = crate, .velocity = {side * speed, 0}, .mass = 3};
    const ArcadeBodyDef light{.size = crate, .velocity = {side * 200, 0}, .bounce = bounce};
    ArcadeBody a = world.add(heavy_first ? heavy : light), b = world.add(heavy_first ? light : heavy);
    if (heavy_first) std::swap(a, b);
    steps(world, 60);
    const float shared = (200 + 3 * speed) / 4, parting = bounce * (200 - speed);
    CHECK(side * a.velocity().x == Approx(shared - 0.75f * parting).margin(1e-3));
    CHECK(side * b.velocity().x == Approx(shared + 0.25f * parting));
    CHECK(side * (a.position().x + 3 * b.position().x) / 4 == Approx(3 * 53 / 4.f + shared));
}

TEST_CASE("arcade billiard balls part at a right angle") {
    PhysicsWorld world;
    const ArcadeBody cue = world.add({.radius = 10, .velocity = {600, 600}, .bounce = 1});
    const ArcadeBody ball = world.add({.position = {116, 112}, .radius = 10});
    steps(world, 30);
    CHECK(distance(ball.velocity(), 840 * Vec2{0.8f, 0.6f}) < 0.01f);
    CHECK(distance(cue.velocity() + ball.velocity(), {600, 600}) < 0.01f);
}

TEST_CASE("an arcade body shares its momentum with a whole row at once, and no push goes through a wall") {
    PhysicsWorld world{side_view};
    add_slab(world);
    world.add({.type = BodyType::Static, .position = {200.5f, -50}, .size = {1, 100}});
    std::vector<ArcadeBody> row(4);
    for (std::size_t i = 0; i < 4; ++i)
        row[i] = world.add({.position = {20.f * static_cast<float>(i), -10}, .size = crate});
    world.step();
    row[0].set_velocity({400, 0});
    world.step();
    for (const ArcadeBody body : row) CHECK(body.velocity().x == Approx(100));
    CHECK((row[0].touching().right && !row[0].blocked().right));

    row[0].set_mass(1e6f);
    for (int step = 0; step < 5; ++step) walk(world, row[0], 1e5f);
    for (std::size_t i = 0; i < 4; ++i)
        CHECK(distance(row[i].position(), {130 + 20.f * static_cast<float>(i), -10}) < 1e-3f);
    CHECK(row[0].blocked() == Sides{.right = true, .down = true});
}

TEST_CASE("an arcade stack that is pushed from the side stays a stack, also up a slope") {
    PhysicsWorld world{side_view};
    world.add_tile_map(TileMap::from_rows({"......./#########", "#################"}, {32, 16}));
    const ArcadeBody top = world.add({.position = {60, -34}, .size = crate});
    const ArcadeBody middle = world.add({.position = {60, -14}, .size = crate});
    const ArcadeBody foot = world.add({.position = {60, 6}, .size = crate});
    const ArcadeBody hero = world.add({.position = {20, 1}, .size = {20, 30}});
    for (int step = 0; step < 150; ++step) walk(world, hero, 120);
    CHECK(foot.position().x > 330);
    CHECK(foot.position().y == Approx(-10));
    CHECK(distance(middle.position(), foot.position() - Vec2{0, 20}) < 5);
    CHECK(distance(top.position(), foot.position() - Vec2{0, 40}) < 5);
}

TEST_CASE("a tall arcade tower, heaviest on top, stands at its exact height") {
    const bool top_first = GENERATE(false, true);
    PhysicsWorld world{side_view};
    add_slab(world);
    std::vector<ArcadeBody> tower(300);
    for (std::size_t i = 0; i < tower.size(); ++i) {
        const std::size_t floor = top_first ? tower.size() - 1 - i : i;
        const auto height = static_cast<float>(floor);
        tower[floor] = world.add({.position = {0, -11 - 20.5f * height}, .size = crate, .mass = 1 + height * height});
    }
    steps(world, 60);
    CHECK(tower.back().position() == Vec2{0, -5990});
    CHECK(tower.back().blocked().down);
    world.remove(tower[0]);
    steps(world, 30);
    CHECK(tower.back().position() == Vec2{0, -5970});
}

TEST_CASE("an arcade ball rolls off another, and rests between two") {
    PhysicsWorld world{side_view};
    add_slab(world);
    for (const float x : {0.f, 488.f, 512.f}) world.add({.position = {x, -10}, .radius = 10});
    const ArcadeBody off = world.add({.position = {1, -31}, .radius = 10, .drag = {20, 0}});
    const ArcadeBody between = world.add({.position = {500.5f, -27}, .radius = 10});
    steps(world, 120);
    CHECK(off.position().y == Approx(-10));
    CHECK(distance(between.position(), {500, -26}) < 0.01f);
}

TEST_CASE("arcade bodies that start in each other part by mass, and not into a wall") {
    PhysicsWorld world;
    const ArcadeBody light = world.add({.size = crate}),
                     heavy = world.add({.position = {12, 0}, .size = crate, .mass = 3});
    world.add({.type = BodyType::Static, .position = {-10.5f, 100}, .size = {1, 60}});
    const ArcadeBody cornered = world.add({.position = {0, 100}, .size = crate});
    const ArcadeBody boulder = world.add({.position = {12, 100}, .size = crate, .mass = 1000});
    world.step();
    CHECK((light.position() == Vec2{-6, 0} && heavy.position() == Vec2{14, 0}));
    CHECK((cornered.position() == Vec2{0, 100} && boulder.position() == Vec2{20, 100}));

    std::vector<ArcadeBody> crowd(30);
    for (ArcadeBody& body : crowd) body = world.add({.position = {900, 0}, .radius = 5});
    steps(world, 10);
    for (const ArcadeBody body : crowd) {
        CHECK(std::none_of(crowd.begin(), crowd.end(),
                           [&](ArcadeBody other) { return other != body && overlap(body, other) > 0.01f; }));
    }
}

TEST_CASE("an arcade platform carries a stack in any direction, at any speed") {
    const Vec2 velocity = GENERATE(Vec2{90, 0}, Vec2{0, -200}, Vec2{0, 900}, Vec2{-9000, 7000}, Vec2{9000, -7000});
    const bool one_way = GENERATE(false, true);
    PhysicsWorld world{side_view};
    const ArcadeBody upper = world.add({.position = {3, -30}, .radius = 10});
    const ArcadeBody lower = world.add({.position = {0, -10}, .size = crate});
    const ArcadeBody lift =
        world.add({.type = BodyType::Kinematic, .position = {0, 4}, .size = {100, 8}, .one_way = one_way});
    world.step();
    for (int step = 0; step < 40; ++step) {
        lift.set_velocity(step < 20 ? velocity : -velocity);
        walk(world, lower, 30);
        CAPTURE(velocity.x, velocity.y, one_way, step);
        const Vec2 expected = lift.position() + Vec2{0.5f * static_cast<float>(step + 1), -14};
        REQUIRE(distance(lower.position(), expected) < 0.01f);
        REQUIRE(distance(upper.position(), expected + Vec2{3, -20}) < 0.01f);
        REQUIRE((lower.ground()->body == lift && upper.blocked().down && !lower.crushed()));
    }
}

TEST_CASE("an arcade crush is reported once, and leaves the body out of the tiles") {
    const Vec2 direction = GENERATE(Vec2{1, 0}, Vec2{0, 1}, Vec2{0, -1});
    const float speed = GENERATE(100.f, 1e5f);
    PhysicsWorld world{{.gravity = {0, direction.y != 0 ? 1600.f : 0}}};
    const TileMap map = TileMap::from_rows({"#####", "#...#", "#...#", "#...#", "#####"}, {32, 32});
    world.add_tile_map(map);
    const ArcadeBody victim = world.add({.position = {80, 80}, .size = crate});
    const ArcadeBody press = world.add({.type = BodyType::Kinematic,
                                        .position = Vec2{80, 80} - 60 * direction,
                                        .size = {90, 90},
                                        .velocity = speed * direction});
    std::vector<ArcadeContact> crushes;
    victim.on_crush([&](const ArcadeContact& contact) { crushes.push_back(contact); });
    while (dot(press.position() - Vec2{80, 80}, direction) < -8) {
        CHECK(victim.crushed() == (overlap(victim, press) > 0.1f));
        world.step();
    }
    REQUIRE(crushes.size() == 1);
    CHECK((crushes[0].a == victim && crushes[0].b == press && crushes[0].normal == -direction));
    CHECK(depth_in_tiles(victim, map) < 1e-3f);
    CHECK(distance(victim.position(), Vec2{80, 80} + 38 * direction) <
          1e-3f + 1600 * tick * tick);  // It may fall once.
}

TEST_CASE("a tight arcade cage crushes nothing, and a one-way lift lets go at a ceiling") {
    PhysicsWorld world{side_view};
    for (const float y : {15.f, -15.f})
        world.add({.type = BodyType::Kinematic, .position = {0, y}, .size = {50, 10}, .velocity = {0, -300}});
    const ArcadeBody caged = world.add({.size = crate});
    world.add(
        {.type = BodyType::Kinematic, .position = {200, 15}, .size = {50, 10}, .velocity = {0, -300}, .one_way = true});
    world.add({.type = BodyType::Static, .position = {200, -100}, .size = {50, 10}});
    const ArcadeBody rider = world.add({.position = {200, 0}, .size = crate});
    int crushes = 0;
    world.on_crush([&](const ArcadeContact&) { ++crushes; });
    steps(world, 60);
    CHECK(crushes == 0);
    CHECK(caged.position().y == Approx(-300));
    CHECK(rider.position().y > 0);
}

TEST_CASE("an arcade rider drops through a falling lift, and stays behind when it is teleported") {
    PhysicsWorld world{side_view};
    const ArcadeBody lift =
        world.add({.type = BodyType::Kinematic, .position = {0, 4}, .size = {100, 8}, .one_way = true});
    const ArcadeBody dropper = world.add({.position = {-20, -10}, .size = crate}),
                     left = world.add({.position = {20, -10}, .size = crate});
    world.step();
    lift.set_velocity({0, 300});
    world.step();
    dropper.drop_through();
    steps(world, 30);
    CHECK(dropper.position().y > lift.position().y + 100);
    lift.teleport({500, 0});
    steps(world, 2);
    CHECK((left.position().x == 20 && !left.ground()));
}

TEST_CASE("arcade move_to arrives over one update, carrying, and then stops") {
    PhysicsWorld world{side_view};
    const ArcadeBody lift = world.add({.type = BodyType::Kinematic, .position = {0, 4}, .size = {100, 8}});
    const ArcadeBody rider = world.add({.position = {0, -10}, .size = crate});
    world.step();
    std::vector<float> path;
    lift.on_moved([&](ArcadeBody body) { path.push_back(body.position().x); });
    lift.move_to({30, 64});
    world.update(3 * tick);
    steps(world, 2);
    CHECK(path == std::vector<float>{10, 20, 30});
    CHECK(rider.position() == Vec2{30, 50});
}

TEST_CASE("an arcade paddle returns a ball at twice its own speed") {
    PhysicsWorld world;
    world.add({.type = BodyType::Kinematic, .size = {4, 50}, .velocity = {100, 0}});
    const ArcadeBody ball = world.add({.position = {30, 0}, .radius = 4, .bounce = 1});
    steps(world, 30);
    CHECK(ball.velocity().x == Approx(200));
}

}  // namespace

TEST_CASE("a static body that was hit touches nothing once the other has bounced away") {
    PhysicsWorld world{{.gravity = {}}};
    const ArcadeBody wall = world.add({.type = BodyType::Static, .position = {50, 0}, .size = {10, 100}});
    world.add({.size = {10, 10}, .velocity = {300, 0}, .bounce = 1});
    int steps_touched = 0;
    for (int step = 0; step < 60; ++step) {
        world.step();
        steps_touched += wall.touching().left ? 1 : 0;
    }
    CHECK(steps_touched >= 1);
    CHECK(steps_touched <= 2);
}
