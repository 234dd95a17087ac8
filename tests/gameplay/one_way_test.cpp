#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

constexpr ColliderDef from_above{.friction = 0, .one_way = {0, 1}};

enum class Ledge { Plank, Tiles, Line };

/// From x = 0 to 20.
void add_ledge(World& world, Ledge kind, float top) {
    if (kind == Ledge::Plank) add_static(world, {10, top - 0.1f}, box(20, 0.2f), from_above);
    if (kind == Ledge::Line) add_static(world, {0, top}, segment({0, 0}, {20, 0}), from_above);
    for (int i = 0; i < 20 && kind == Ledge::Tiles; ++i)
        add_static(world, {real(i) + 0.5f, top - 0.25f}, box(1, 0.5f), from_above);
}

Body add_actor(World& world, Vec2 feet, Vec2 velocity = {}) {
    return world.add({.position = feet, .velocity = velocity, .fixed_rotation = true},
                     box(0.8f, 1.6f).moved({0, 0.8f}));
}

}  // namespace

TEST_CASE("a jump through a one-way ledge is never slowed, and lands on it only if it clears it") {
    const Ledge kind = GENERATE(Ledge::Plank, Ledge::Tiles, Ledge::Line);
    const float speed = GENERATE(7.4f, 7.7f, 8.4f, 20.f);
    World world{on_earth};
    add_floor(world);
    add_ledge(world, kind, 3);
    const Body actor = add_actor(world, {5, 0}, {0, speed});
    CAPTURE(kind, speed);
    for (int step = 1; real(step) < 6 * speed; ++step) {
        world.step();
        REQUIRE(actor.velocity().y == about(speed - real(step) / 6, 1e-3));
    }
    run(world, 150);
    CHECK(actor.position().y == about(speed * speed / 20 > 3 ? 3 : 0, 0.01));
}

TEST_CASE("a one-way ledge lets a body in from the side") {
    const Ledge kind = GENERATE(Ledge::Plank, Ledge::Tiles, Ledge::Line);
    const float speed = GENERATE(2.f, 40.f), feet = GENERATE(1.5f, 2.2f, 2.95f);
    World world{in_space};
    add_ledge(world, kind, 3);
    const Body actor = add_actor(world, {-1, feet}, {speed, 0});
    run(world, 90);
    CAPTURE(kind, speed, feet);
    CHECK(distance(actor.position(), {1.5f * speed - 1, feet}) < 1e-3f);
}

TEST_CASE("a one-way collider catches a fall at any speed, whichever way its body is turned") {
    Rng rng{31};
    for (int i = 0; i < 200; ++i) {
        World world{in_space};
        const float angle = rng.angle(), speed = i % 2 == 0 ? rng.uniform(2, 20) : rng.uniform(20, 390);
        const Vec2 up = rotate(rotation(angle), {0, 1});
        world.add({.type = BodyType::Static, .angle = angle},
                  i % 3 == 0 ? segment({-4, 0}, {4, 0}) : box(8, 0.1f).moved({0, -0.05f}), from_above);
        const float radius = rng.uniform(0.05f, 0.5f), side = i % 5 == 0 ? -1 : 1;
        const Body body =
            world.add({.position = side * rng.uniform(0.7f, 1.5f) * up, .angle = angle, .velocity = -side * speed * up},
                      rng.chance(0.5f) ? circle(radius) : box(2 * radius, 2 * radius));
        run(world, 60);
        CAPTURE(i, speed, radius);
        if (side > 0) REQUIRE(dot(body.position(), up) == about(radius, 0.02));
        if (side < 0) REQUIRE(body.velocity() == speed * up);
    }
}

TEST_CASE("a rising one-way platform picks up what is above it, and a sinking one passes what is below") {
    const float speed = GENERATE(1.f, 8.f, -1.f, -8.f);
    World world{on_earth};
    add_floor(world);
    const Body actor = add_actor(world, {});
    const Body lift = world.add({.type = BodyType::Kinematic, .position = {0, speed > 0 ? -0.5f : 2}},
                                box(3, 0.2f).moved({0, -0.1f}), from_above);
    REQUIRE(steps_to_sleep(world));
    lift.set_velocity({0, speed});
    run(world, 180);
    CAPTURE(speed);
    CHECK(actor.position().y == about(speed > 0 ? lift.position().y : 0, 0.01));
}

TEST_CASE("drop_through falls to the next ledge, standing or on the run") {
    const Ledge kind = GENERATE(Ledge::Plank, Ledge::Tiles, Ledge::Line);
    const float speed = GENERATE(0.f, 3.f, 9.f);
    for (int i = 0; i < 10; ++i) {
        World world{on_earth};
        add_ledge(world, kind, 3);
        add_ledge(world, kind, 1);
        const Body actor = add_actor(world, {2 + 0.1f * real(i), 3});
        REQUIRE(steps_to_sleep(world));
        actor.set_velocity({speed, 0});
        actor.drop_through();
        run(world, 30);
        CAPTURE(kind, speed, i);
        REQUIRE(actor.velocity().y == about(-5, 0.01));
        run(world, 30);
        REQUIRE(actor.position().y == about(1, 0.01));
        REQUIRE(actor.velocity().x == about(speed, 1e-3));
    }
}

TEST_CASE("drop_through does nothing in the air, and lapses if solid ground holds the body") {
    World world{on_earth};
    add_ledge(world, Ledge::Plank, 0);
    const Body ground = add_static(world, {-1, -0.5f}, box(2, 1));
    const Body actor = add_actor(world, {0, 0.1f});
    SECTION("in the air") { actor.drop_through(); }
    SECTION("half on solid ground") {
        run(world, 20);
        actor.drop_through();
        run(world, 60);
    }
    world.remove(ground);
    run(world, 60);
    CHECK(actor.position().y == about(0, 0.01));
}
