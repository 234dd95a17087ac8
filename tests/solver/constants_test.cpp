// Each of these fails without one of the measures that keep contacts stiff and calm; see docs/architecture.md.
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

WorldDef at_rate(float hz) { return {.gravity = {0, -10}, .hz = hz}; }
int steps_in(float seconds, const World& world) { return static_cast<int>(seconds * world.hz()); }

float deepest_overlap(const World& world) {
    float deepest = 0;
    for (const Contact& touch : world.touches()) deepest = maximum(deepest, touch.depth);
    return deepest;
}

}  // namespace

TEST_CASE("a wide pyramid stops ringing, and does not creep") {
    World world{at_rate(GENERATE(30.f, 60.f, 240.f))};
    add_floor(world);
    add_pyramid(world, 33);
    CAPTURE(world.hz());
    CHECK(steps_to_sleep(world, steps_in(world.hz() < 60 ? 4.f : 1.7f, world)));
}

TEST_CASE("a crate does not jump when a press is taken off") {
    World world{at_rate(GENERATE(30.f, 60.f, 240.f))};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f});
    const Body press =
        world.add({.type = BodyType::Kinematic, .position = {0, 1.5f}, .velocity = {0, -0.2f}}, box(3, 1));
    run(world, steps_in(0.5f, world));
    world.remove(press);
    for (int i = 0; i < steps_in(0.5f, world); ++i) {
        world.step();
        REQUIRE(length(crate.velocity()) < 0.05f);
    }
}

TEST_CASE("what two kinematic walls crush is not shot away") {
    const bool round = GENERATE(false, true);
    World world{at_rate(GENERATE(30.f, 60.f, 240.f))};
    add_floor(world);
    for (const float side : {-1.f, 1.f})
        world.add({.type = BodyType::Kinematic, .position = {1.2f * side, 3}, .velocity = {-side, 0}}, box(1, 6));
    const Body victim = round ? world.add({.position = {0.13f, 0.3f}}, circle(0.3f)) : add_crate(world, {0, 0.5f});
    for (int i = 0; i < steps_in(3, world); ++i) {
        world.step();
        REQUIRE(length(victim.velocity()) < (round ? 15 : 1.1f));
    }
}

TEST_CASE("friction does not make a turning bar rebound from a post") {
    Rng rng{2};
    for (int i = 0; i < 30; ++i) {
        World world{{.gravity = {}, .hz = i % 3 == 0 ? 240.f : 30 * real(i % 3)}};
        const float spin = rng.uniform(4, 60);
        const ColliderDef rough{.friction = rng.uniform(0.1f, 1)};
        add_static(world, {0, 1.5f}, circle(rng.uniform(0.03f, 0.3f)), rough);
        const Body bar = world.add({.angular_velocity = spin, .locks = {true, true}}, box(4, 0.1f), rough);
        run(world, steps_in(0.5f, world));
        CHECK(bar.angular_velocity() / spin == about(0, 1e-3));
    }
}

TEST_CASE("a blow in a very short step does not throw a stack in the next") {
    World world{at_rate(GENERATE(30.f, 60.f, 240.f))};
    add_floor(world);
    const std::vector<Body> crates = add_pyramid(world, 4);
    run(world, steps_in(0.3f, world));
    crates.back().set_velocity({0, -3});
    world.step(1e-5f);
    for (int i = 0; i < steps_in(0.3f, world); ++i) {
        world.step();
        for (const Body crate : crates) REQUIRE(crate.velocity().y < 1);
    }
}

TEST_CASE("a crowd that is spawned at one point is not pressed through a thin floor") {
    World world{at_rate(GENERATE(30.f, 60.f, 240.f))};
    add_static(world, {}, segment({-50, 0}, {50, 0}));
    for (int i = 0; i < 80; ++i) world.add({.position = {0, 0.6f}}, i % 2 == 0 ? box(1, 1) : circle(0.5f));
    run(world, 30);
    for (const Body body : world.bodies()) CHECK(body.position().y >= 0);
}

TEST_CASE("a deep pile of light and heavy balls sleeps, and is not left squeezed") {
    World world{at_rate(60)};
    add_floor(world);
    for (const float side : {-6.f, 6.f}) add_static(world, {side, 30}, box(2, 60));
    Rng rng{1};
    for (int i = 0; i < 400; ++i) {
        const int row = i / 9;
        const Vec2 place{1.05f * real(i % 9 - 4) + rng.uniform(-0.02f, 0.02f), 1 + 1.05f * real(row)};
        world.add({.position = place, .angular_damping = 0.5f}, circle(rng.uniform(0.25f, 0.5f)),
                  {.density = i % 5 == 0 ? 50.f : 1.f});
    }
    CHECK(steps_to_sleep(world, 1200));
    CHECK(deepest_overlap(world) < 0.025f);
}

TEST_CASE("a body is moved out of the floor, and not far beyond it") {
    const float depth = GENERATE(0.03f, 0.2f, 30.f);
    World world{{.gravity = {}, .hz = GENERATE(30.f, 60.f, 240.f)}};
    add_static(world, {0, -50}, box(200, 100));
    const Body ball = world.add({.position = {0, 0.5f - depth}}, circle(0.5f));
    run(world, 120);
    CAPTURE(depth);
    CHECK(ball.position().y - 0.5f == about(depth < 1 ? -0.004 : 0, depth < 1 ? 0.002 : 0.015));
}

TEST_CASE("position correction moves a pebble out of a boulder, by the roots of their masses") {
    World world{in_space};
    const Body boulder = add_crate(world, {}, {.density = 400}), pebble = add_crate(world, {0.9f, 0});
    world.step();
    CHECK((pebble.position().x - 0.9f) / -boulder.position().x == about(20, 0.1));
}

TEST_CASE("what presses a pair together does not depend on restitution_threshold") {
    const auto [gravity, threshold, speed, bounces] =
        GENERATE(table<float, float, float, bool>({{2, 30, 4, false},
                                                   {2, 3, 4, true},
                                                   {0.02f, 0.1f, 0.05f, true},
                                                   {10, 1, 0.3f, false},
                                                   {0, 1, 0.05f, true},
                                                   {0, 1, 0.005f, false}}));
    const auto [hz, meter] = GENERATE(table<float, float>({{30, 1}, {60, 50}, {240, 1}}));
    World world{{.gravity = {0, -gravity * meter}, .units_per_meter = meter, .hz = hz}};
    Tuning tuning = world.tuning();
    tuning.restitution_threshold = threshold * meter;
    world.set_tuning(tuning);
    add_floor(world);
    const Body ball = world.add({.position = {0, 0.5001f * meter}, .velocity = {0, -speed * meter}},
                                circle(0.5f * meter), {.restitution = 1});
    run(world, steps_in(0.1f, world));
    CAPTURE(hz, meter, gravity, threshold);
    CHECK(ball.velocity().y / meter == about(bounces ? speed - 0.1f * gravity : 0, 0.03 * speed));
}
