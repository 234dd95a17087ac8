#include <cmath>
#include <vector>

#include "support/reference_shapes.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

Shape missile(Rng& rng) {
    const float size = rng.uniform(0.03f, 0.3f);
    switch (rng.integer(0, 4)) {
        case 0: return circle(size);
        case 1: return box(size, size);
        case 2: return box(3 * size, 0.04f);
        case 3: return capsule({-size, 0}, {size, 0}, 0.02f);
        default: return polygon({{-size, -size}, {size, -size}, {size, size}, {0, 0.3f * size}, {-size, size}});
    }
}

/// By counting crossings.
bool encloses(const std::vector<Vec2>& outline, Vec2 point) {
    bool inside = false;
    Vec2 from = outline.back();
    for (const Vec2 to : outline) {
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y))
            inside = !inside;
        from = to;
    }
    return inside;
}

void add_pen(World& world, std::vector<Vec2> outline, int kind) {
    if (kind == 0) {
        add_static(world, {}, loop(outline));
        return;
    }
    outline.push_back(outline.front());
    if (kind == 1) add_static(world, {}, chain(outline));
    for (std::size_t i = 1; i < outline.size() && kind > 1; ++i) {
        const Vec2 from = outline[i - 1], to = outline[i], side = 0.02f * perp(to - from) / distance(from, to);
        add_static(world, {}, kind == 2 ? segment(from, to) : hull({from - side, to - side, to + side, from + side}));
    }
}

}  // namespace

TEST_CASE("no fast or spinning body gets out of a pen of thin walls") {
    Rng rng{21};
    for (int round = 0; round < 400; ++round) {
        World world{round % 3 == 0 ? on_earth : in_space};
        const std::vector<Vec2> outline = reference::star_outline(rng, 9, 2.5f, 5);
        add_pen(world, outline, round % 4);
        const Body body = world.add({.angle = rng.angle(),
                                     .velocity = rng.uniform(5, 390) * rng.direction(),
                                     .angular_velocity = rng.uniform(-100, 100)},
                                    missile(rng), {.restitution = rng.uniform()});
        for (int step = 0; step < 60; ++step) {
            world.step();
            if (!encloses(outline, body.center_of_mass())) FAIL("round " << round << ", step " << step);
        }
        REQUIRE(is_finite(body.velocity()));
    }
}

TEST_CASE("a spinning bar does not swing through a thin post") {
    World world{in_space};
    add_static(world, {0, 1.5f}, circle(0.03f));
    const Body bar = world.add({.angular_velocity = GENERATE(30.f, 100.f, 170.f), .locks = {true, true}}, box(4, 0.1f));
    run(world, 20);
    CHECK(bar.angle() == about(pi / 2 - std::asin(0.08 / 1.5), 0.02));
}

TEST_CASE("without continuous collision a fast ball passes a thin wall") {
    World world{{.gravity = {}, .continuous = GENERATE(true, false)}};
    add_static(world, {}, box(0.1f, 4));
    const Body ball = world.add({.position = {-1, 0}, .velocity = {120, 0}}, circle(0.1f));
    run(world, 3);
    CHECK(ball.position().x == about(world.continuous() ? -0.15 : 5, 0.01));
}

TEST_CASE("a bullet and its target keep momentum, and part by the law of restitution") {
    Rng rng{22};
    for (int i = 0; i < 300; ++i) {
        World world{in_space};
        const float e = rng.chance(0.3f) ? 0 : rng.uniform(0.1f, 1), u = rng.uniform(20, 150);
        const float w = i % 2 == 0 ? 0 : rng.uniform(-100, 0.5f * u);
        const BodyType type = i % 3 == 0 ? BodyType::Kinematic : BodyType::Dynamic;
        const Body target = world.add({.type = type, .velocity = {w, 0}, .bullet = i % 5 == 0, .awake = w != 0},
                                      rng.chance(0.5f) ? box(0.1f, 2) : circle(0.06f));
        const Body bullet = world.add({.position = {-rng.uniform(0.5f, 3), 0}, .velocity = {u, 0}, .bullet = true},
                                      circle(0.05f), {.density = 5, .friction = 0, .restitution = e});
        int hits = 0;
        world.on_hit([&](const Contact&) { ++hits; });
        run(world, 25);

        const float share = type == BodyType::Kinematic ? 1 : target.mass() / (target.mass() + bullet.mass());
        CAPTURE(i, e, u, w);
        REQUIRE(bullet.position().x < target.position().x);
        REQUIRE(bullet.velocity().x == about(u - (1 + e) * share * (u - w), 0.01 * (u - w)));
        REQUIRE(target.velocity().x == about(w + (1 + e) * (1 - share) * (u - w), 0.01 * (u - w)));
        REQUIRE(hits == 1);
    }
}

TEST_CASE("a bullet hits the nearest of several targets, and nothing behind a wall") {
    World world{in_space};
    const bool walled = GENERATE(false, true);
    const Body second = world.add({.position = {2, 0}}, box(0.1f, 2), {.density = 1000});
    const Body first = world.add({.position = {1, 0}}, box(0.1f, 2), {.density = 1000});
    if (walled) add_static(world, {0.5f, 0}, segment({0, -1}, {0, 1}));
    world.add({.velocity = {300, 0}, .bullet = true}, circle(0.05f));
    run(world, 5);
    CHECK((first.velocity().x > 0) == !walled);
    CHECK(second.velocity() == Vec2{});
}

TEST_CASE("a near miss changes nothing") {
    Rng rng{23};
    for (int i = 0; i < 600; ++i) {
        const BodyDef def{.position = {-rng.uniform(1, 3), 0}, .velocity = {rng.uniform(10, 300), 0}, .bullet = true};
        World world{in_space}, empty{in_space};
        const Shape shape = i % 2 == 0 ? circle(0.1f) : box(0.2f, 0.2f);
        const Body ball = world.add(def, shape), alone = empty.add(def, shape);
        world.add({.type = static_cast<BodyType>(i % 3), .position = {0, 0.6f + rng.uniform(0.003f, 0.03f)}},
                  i % 5 < 2 ? circle(0.5f) : box(1, 1));
        run(world, 25);
        run(empty, 25);
        CAPTURE(i);
        REQUIRE((ball.pose() == alone.pose() && ball.velocity() == alone.velocity()));
    }
}

TEST_CASE("bullets whose paths cross at different times do not meet") {
    World world{in_space};
    const Body one = world.add({.position = {-1, 0}, .velocity = {120, 0}, .bullet = true}, circle(0.05f));
    const Body other = world.add({.position = {0, -0.3f}, .velocity = {0, 120}, .bullet = true}, circle(0.05f));
    run(world, 2);
    CHECK(distance(one.position(), {3, 0}) < 1e-4f);
    CHECK(distance(other.position(), {0, 3.7f}) < 1e-4f);
}

TEST_CASE("fast sliding and rolling along a floor lose neither time nor speed") {
    const float speed = GENERATE(15.f, 70.f);
    const bool rolls = GENERATE(false, true), tiled = GENERATE(false, true);
    World world{on_earth};
    if (!tiled) add_floor(world);
    for (int i = 0; i < 75 && tiled; ++i) add_static(world, {real(i), -0.5f}, box(1, 1));
    const Body body =
        world.add({.position = {0, 0.247f}, .velocity = {speed, 0}, .angular_velocity = rolls ? -speed / 0.25f : 0},
                  rolls ? circle(0.25f) : box(0.5f, 0.5f), {.friction = rolls ? 0.6f : 0});
    run(world, 60);
    CAPTURE(speed, rolls, tiled);
    CHECK(body.position().x == Approx(speed).epsilon(0.005));
    CHECK(body.velocity().x == Approx(speed).epsilon(0.005));
    CHECK(body.position().y == about(0.25, 0.01));
}

TEST_CASE("a wall that is added, moved or restored into the path of a fast body stops it") {
    const int way = GENERATE(0, 1, 2);
    World world{in_space};
    const Body ball = world.add({.velocity = {60, 0}}, circle(0.1f));
    const Body wall = add_static(world, {3.5f, way == 2 ? 0.f : 100.f}, box(0.05f, 4));
    Snapshot saved;
    world.save(saved);
    wall.teleport({3.5f, 100}, 0);
    run(world, 2);  // It has seen nothing ahead.
    if (way == 0) add_static(world, {3.5f, 0}, box(0.05f, 4));
    if (way == 1) wall.teleport({3.5f, 0}, 0);
    if (way == 2) world.restore(saved);
    run(world, 10);
    CHECK(ball.position().x == about(3.375, 0.02));
}

TEST_CASE("a sweep that stops a body on a slope does not move it along a locked axis") {
    World world{on_earth};
    world.add({.type = BodyType::Static, .angle = 0.5f}, box(20, 0.1f));
    const Body ball = world.add({.position = {0, 5}, .velocity = {0, -200}, .locks = {.x = true}}, circle(0.1f));
    for (int i = 0; i < 10; ++i) {
        world.step();
        REQUIRE((ball.position().x == 0 && ball.velocity().x == 0));
    }
    CHECK(ball.position().y == about(0.15 / 0.87758, 0.02));
}
