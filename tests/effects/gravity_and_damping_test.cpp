#include <cmath>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

Collider add_room(World& world, const AreaEffect& effect, Vec2 position = {}) {
    const Collider room = add_static(world, position, box(200, 200), {.sensor = true}).collider();
    room.set_effect(effect);
    return room;
}

Vec2 acceleration_of(World& world, Body body) {
    body.set_velocity({});
    world.step();
    return world.hz() * body.velocity();
}

}  // namespace

TEST_CASE("areas of directional gravity replace the world's by priority, or add to it") {
    World world{on_earth};
    const Body body = world.add({.gravity_scale = 2}, box(1, 1), {.density = 7});
    const auto falls_at = [&](Vec2 gravity) { return distance(acceleration_of(world, body), 2 * gravity) < 1e-3f; };
    add_room(world, DirectionalGravity{.acceleration = {1, 0}, .replace = false});
    CHECK(falls_at({1, -10}));
    add_room(world, DirectionalGravity{.acceleration = {0, 4}, .priority = -1});
    CHECK(falls_at({1, 4}));
    add_room(world, DirectionalGravity{.acceleration = {6, 0}, .priority = -1});
    CHECK(falls_at({4, 2}));
    const Collider bubble = add_room(world, DirectionalGravity{});
    CHECK(falls_at({1, 0}));
    bubble.set_effect({});
    body.set_locks({.x = true});
    CHECK(falls_at({0, 2}));
    body.teleport({0, 100.3f});  // It overlaps them, but its centre is outside.
    CHECK(falls_at({0, -10}));
}

TEST_CASE("under a gravity that points up, a crate sleeps on the ceiling and a cork floats downward") {
    World world{on_earth};
    add_room(world, DirectionalGravity{.acceleration = {0, 10}});
    add_static(world, {0, 5.5f}, box(20, 1));
    add_static(world, {5, 3}, box(4, 4), {.sensor = true}).collider().set_effect(Water{});
    const Body crate = add_crate(world, {}), cork = world.add({.position = {5, 3}}, box(2, 1), {.density = 0.25f});
    CHECK(steps_to_sleep(world, 1200));
    CHECK(crate.position().y == about(4.5, 0.01));
    CHECK(cork.position().y == about(0.75, 0.02));
}

TEST_CASE("an area of damping adds to a body's own while the body is in it") {
    const float hz = GENERATE(30.f, 240.f), density = GENERATE(0.01f, 100.f);
    World world{{.gravity = {}, .hz = hz}};
    add_room(world, Damping{.linear = 1, .angular = 2});
    const Body body =
        world.add({.velocity = {8, 0}, .angular_velocity = 8, .linear_damping = 0.5f}, box(1, 1), {.density = density});
    run(world, static_cast<int>(hz));
    CHECK(body.velocity().x == about(8 * std::exp(-1.5), 2e-3));
    CHECK(body.angular_velocity() == about(8 * std::exp(-2.0), 2e-3));
    body.teleport({0, 300});
    run(world, static_cast<int>(hz));
    CHECK(body.velocity().x == about(8 * std::exp(-2.0), 2e-3));
    CHECK(body.angular_velocity() == about(8 * std::exp(-2.0), 2e-3));
}

TEST_CASE("tiles can be an area of gravity, which acts once however many of them a body overlaps") {
    World world{on_earth};
    TileGrid grid{40, 4, {1, 1}};
    const TileId lift = grid.add_kind({.sensor = true});
    grid.fill({0, 0, 30, 4}, lift);
    world.add_tile_grid(grid, YAxis::Up).collider(lift).set_effect(DirectionalGravity{.acceleration = {0, 3}});
    const Body inside = world.add({.position = {16, -2}}, box(3, 1)), beside = add_crate(world, {30.2f, -2});
    CHECK(acceleration_of(world, inside).y == about(3, 1e-3));
    CHECK(acceleration_of(world, beside).y == about(-10, 1e-3));
}
