#include <cmath>
#include <utility>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

constexpr ColliderDef elastic{.friction = 0, .restitution = 1};

/// Tilts gravity, which is the same as tilting the floor down toward +x.
WorldDef on_slope(float angle) {
    return {.gravity = {10 * std::sin(angle), -10 * std::cos(angle)}, .allow_sleep = false};
}

}  // namespace

TEST_CASE("a head-on collision follows Newton's law of restitution") {
    const float restitution = GENERATE(0.f, 0.5f, 1.f);
    const float mass = GENERATE(1.f, 3.f, 100.f);
    World world{in_space};
    const Body a = world.add({.position = {-2, 0}, .velocity = {5, 0}}, circle(0.5f), {.restitution = restitution});
    const Body b = world.add({.velocity = {-1, 0}}, circle(0.5f), {.density = mass});
    run(world, 30);
    const float common = (5 - mass) / (1 + mass), parting = restitution * 6 / (1 + mass);
    CAPTURE(restitution, mass);
    CHECK(a.velocity().x == about(common - parting * mass, 0.01));
    CHECK(b.velocity().x == about(common + parting, 0.01));
}

TEST_CASE("glancing collisions keep momentum, and gain no energy") {
    const bool bouncy = GENERATE(true, false);
    Rng rng{2};
    for (int i = 0; i < 30; ++i) {
        World world{in_space};
        const ColliderDef material = bouncy ? elastic : ColliderDef{};
        const Body a = world.add({.position = {-2, rng.uniform(-0.5f, 0.5f)}, .angle = rng.angle(), .velocity = {3, 0}},
                                 box(1, 0.6f), material);
        const Body b = world.add({.angle = rng.angle()}, i % 2 == 0 ? circle(0.5f) : box(0.8f, 1.2f), material);
        const auto energy = [&] { return kinetic_energy(a) + kinetic_energy(b); };
        const float energy_before = energy(), spin_before = angular_momentum(a);
        run(world, 90);
        CAPTURE(bouncy, i);
        CHECK(length(b.velocity()) > 0.1f);
        CHECK(distance(a.mass() * a.velocity() + b.mass() * b.velocity(), {3 * a.mass(), 0}) < 1e-4f);
        // Lever arms are those of the start of a step, in which the bodies move by up to this much.
        const float travel = 3 / world.hz();
        CHECK(angular_momentum(a) + angular_momentum(b) ==
              about(spin_before, travel * b.mass() * length(b.velocity())));
        CHECK(energy() < 1.01f * energy_before);
        if (bouncy) CHECK(energy() > 0.97f * energy_before);
    }
}

TEST_CASE("a perfectly elastic ball keeps its height for a minute") {
    World world{on_earth};
    add_floor(world);
    const Body ball = world.add({.position = {0, 5.5f}}, circle(0.5f), elastic);
    int apexes = 0;
    for (int i = 0; i < 3600; ++i) {
        const bool rising = ball.velocity().y > 0;
        world.step();
        if (!rising || ball.velocity().y > 0) continue;
        REQUIRE(ball.position().y - 0.5f == about(5, 0.1));
        ++apexes;
    }
    CHECK(apexes >= 29);
}

TEST_CASE("a billiard ball does not cling to the cushion") {
    World world{in_space};
    add_floor(world);
    const Body ball = world.add({.position = {0, 1}, .velocity = {3, -0.5f}}, circle(0.5f), elastic);
    run(world, 120);
    CHECK(ball.velocity().x == about(3, 0.03));
    CHECK(ball.velocity().y == about(0.5, 0.005));
}

TEST_CASE("a ball that gravity presses down bounces only above restitution_threshold") {
    const float threshold = GENERATE(3.f, 5.f);
    World world{on_earth};
    Tuning tuning = world.tuning();
    tuning.restitution_threshold = threshold;
    world.set_tuning(tuning);
    add_floor(world);
    const Body ball = world.add({.position = {0, 0.5f + 0.8f}}, circle(0.5f), elastic);  // It lands at 4 m/s.
    run(world, 48);
    CHECK(ball.position().y - 0.5f == about(threshold < 4 ? 0.8 : 0, 0.03));
}

TEST_CASE("a fast ball stays in a room with thin walls, at its speed") {
    World world{in_space};
    for (const float side : {-1.f, 1.f}) {
        add_static(world, {5 * side, 0}, box(0.1f, 6.1f), elastic);
        add_static(world, {0, 3 * side}, box(10.1f, 0.1f), elastic);
    }
    const Body ball = world.add({.velocity = {80, 100}}, circle(0.1f), elastic);
    const auto stays = [&](int steps) {
        for (; steps > 0 && contains(Aabb{{-5, -3}, {5, 3}}, ball.position()); --steps) world.step();
        return steps == 0;
    };
    CHECK(stays(3600));
    CHECK(length(ball.velocity()) == about(128.06, 1.28));
    world.set_continuous(false);
    CHECK_FALSE(stays(60));
}

TEST_CASE("a box holds within the friction cone, and slides at g (sin - mu cos) beyond it") {
    const float angle = std::atan(0.5f) + GENERATE(-0.2f, -0.02f, 0.02f, 0.3f);
    World world{on_slope(angle)};
    add_floor(world, {.friction = 0.5f});
    const Body slab = world.add({.position = {0, 0.25f}}, box(2, 0.5f), {.friction = 0.5f});
    run(world, 120);
    const float acceleration = maximum(0.f, 10 * (std::sin(angle) - 0.5f * std::cos(angle)));
    CAPTURE(angle);
    CHECK(slab.velocity().x == about(2 * acceleration, 0.01));
    CHECK(slab.position().x == about(2 * acceleration, 0.02));
}

TEST_CASE("a disc rolls down a slope at two thirds of g sin, less its rolling resistance") {
    const float resistance = GENERATE(0.f, 0.1f, 0.4f);
    const float angle = 0.3f;
    World world{on_slope(angle)};
    add_floor(world, {.friction = 1});
    const Body disc = world.add({.position = {0, 0.5f}}, circle(0.5f), {.rolling_resistance = resistance});
    run(world, 120);
    const float acceleration = maximum(0.f, 10 * (std::sin(angle) - resistance * std::cos(angle)) * 2 / 3);
    CAPTURE(resistance);
    CHECK(disc.velocity().x == about(2 * acceleration, 0.02));
    CHECK(-0.5f * disc.angular_velocity() == about(2 * acceleration, 0.02));
}

TEST_CASE("a wheel put down at 300 rad/s drives off at mu g, and rolls at a third of its rim's speed") {
    World world{on_earth};
    add_floor(world, {.friction = 1});
    const Body wheel = world.add({.position = {-90, 0.2f}, .angular_velocity = -300}, circle(0.2f), {.friction = 1});
    run(world, 60);
    CHECK(wheel.velocity().x == about(10, 0.1));
    run(world, 120);
    CHECK(wheel.velocity().x == about(20, 0.2));
    CHECK(wheel.position().y == about(0.2, 0.006));
}

TEST_CASE("a conveyor brings a box up to its speed at mu g, and back when reversed") {
    World world{on_earth};
    const Body belt = add_floor(world, {.friction = 0.4f, .surface_speed = 3});
    const Body crate = add_crate(world, {0, 0.5f}, {.friction = 0.4f});
    run(world, 30);
    CHECK(crate.velocity().x == about(2, 0.02));
    run(world, 60);
    CHECK(crate.velocity().x == about(3, 1e-3));
    belt.collider().set_surface_speed(-1);
    run(world, 90);
    CHECK(crate.velocity().x == about(-1, 1e-3));
}

TEST_CASE("each Combine rule blends friction and restitution as it says") {
    const auto [rule, blend] = GENERATE(table<Combine, float>({{Combine::GeometricMean, 0.4f},
                                                               {Combine::Average, 0.5f},
                                                               {Combine::Min, 0.2f},
                                                               {Combine::Max, 0.8f},
                                                               {Combine::Multiply, 0.16f}}));
    World world{on_earth};
    add_floor(world, {.friction = 0.8f, .restitution = 0.2f});
    const Body slab = world.add({.position = {0, 0.1f}}, box(2, 0.2f), {.friction = 0.2f});
    const Body ball = world.add({.position = {-5, 2}, .gravity_scale = 0}, circle(0.5f), {.restitution = 0.8f});
    run(world, 10);

    Tuning tuning = world.tuning();
    tuning.friction_combine = tuning.restitution_combine = rule;
    world.set_tuning(tuning);
    slab.set_velocity({10, 0});
    ball.set_velocity({0, -5});
    run(world, 60);
    CHECK(slab.velocity().x == about(10 - 10 * blend, 0.05));
    CHECK(ball.velocity().y == about(5 * blend, 0.01));
}

TEST_CASE("a change of friction reaches a contact that sleeps") {
    World world{{.gravity = {3, -10}}};
    const Body floor = add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f});
    REQUIRE(steps_to_sleep(world));
    floor.collider().set_friction(0);
    run(world, 60);
    CHECK(crate.velocity().x == about(3, 0.01));
}

TEST_CASE("a box slides along a wall as well a kilometre from the origin") {
    const Vec2 origin = GENERATE(Vec2{}, Vec2{1000, 1000});
    World world{in_space};
    add_static(world, origin + Vec2{1, 0}, box(1, 40), {.friction = 0});
    const Body crate = add_crate(world, origin);
    for (int i = 0; i < 300; ++i) {
        crate.set_velocity({1, 2});
        world.step();
    }
    CHECK(crate.position().y - origin.y == about(10, 0.02));
    CHECK(crate.position().x - origin.x == about(0, 0.006));
}

TEST_CASE("a body with a locked axis is wedged along the other") {
    World world{in_space};
    const Body piston =
        world.add({.position = {0, 0.5f * std::sqrt(2.f)}, .locks = {.x = true}}, circle(0.5f), {.friction = 0});
    world.add({.type = BodyType::Kinematic, .velocity = {-1, 0}}, hull({{-5, -5}, {5, -5}, {5, 5}}));
    run(world, 60);
    CHECK(piston.position().x == 0);
    CHECK(piston.velocity().y == about(1, 0.01));
}

TEST_CASE("overlap is undone without adding speed") {
    World world{in_space};
    const Body a = add_crate(world, {-0.1f, 0}), b = add_crate(world, {0.1f, 0});
    for (int i = 0; i < 30; ++i) {
        world.step();
        REQUIRE(kinetic_energy(a) + kinetic_energy(b) == 0);
    }
    const float overlap = 1 - (b.position().x - a.position().x);
    CHECK(overlap > 0);
    CHECK(overlap < world.tuning().slop + 1e-4f);
    CHECK(b.position().x + a.position().x == about(0, 1e-5));
}

TEST_CASE("each position iteration removes a share of the overlap beyond the slop, up to a limit") {
    World world{in_space};
    Tuning tuning = world.tuning();
    tuning.position_iterations = GENERATE(0, 1, 4);
    tuning.baumgarte = GENERATE(0.2f, 0.9f);
    tuning.max_correction = GENERATE(0.01f, 1.f);
    tuning.slop = GENERATE(0.f, 0.05f);
    world.set_tuning(tuning);
    add_floor(world);
    const Body ball = world.add({.position = {0, 0.8f}}, circle(1));
    world.step();
    float overlap = 0.2f;
    for (int i = 0; i < tuning.position_iterations; ++i)
        overlap -= minimum(tuning.baumgarte * (overlap - tuning.slop), tuning.max_correction);
    CHECK(1 - ball.position().y == about(overlap, 1e-5));
}

TEST_CASE("shapes touch within contact_margin") {
    World world{in_space};
    add_floor(world);
    add_crate(world, {0, 0.51f});
    add_crate(world, {5, 0.8f});
    for (const auto& [margin, contacts] : {std::pair{0.02f, 1}, {0.4f, 2}, {0.005f, 0}, {0.02f, 1}}) {
        Tuning tuning = world.tuning();
        tuning.contact_margin = margin;
        world.set_tuning(tuning);
        REQUIRE(steps_to_sleep(world));
        CHECK(world.stats().contacts == contacts);
    }
}

TEST_CASE("a crate does not hop when a load of a thousand times its weight is taken off") {
    World world{sleepless};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f}), load = add_crate(world, {0, 1.5f}, {.density = 1000});
    run(world, 120);
    world.remove(load);
    for (int i = 0; i < 30; ++i) {
        world.step();
        REQUIRE(length(crate.velocity()) < 0.05f);
    }
}
