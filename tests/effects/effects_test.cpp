#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "support/counting_resource.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

Collider add_effect_area(World& world, const Shape& shape, const AreaEffect& effect) {
    const Collider area = add_static(world, {}, shape, {.sensor = true, .events = false}).collider();
    area.set_effect(effect);
    return area;
}

/// Its surface is at y = 0.
Collider add_pool(World& world, const Water& water = {}) {
    return add_effect_area(world, box(200, 100).moved({0, -50}), water);
}

/// The same surface, over a bed of spikes that cuts it into many pieces.
Shape spiked_pool() {
    std::vector<Vec2> outline{{10, 0}, {-10, 0}};
    for (int i = -10; i < 10; ++i) outline.insert(outline.end(), {{real(i), -9}, {real(i) + 0.5f, -4}});
    return polygon(outline);
}

}  // namespace

TEST_CASE("a plank floats as deep as its density, rights itself and falls asleep") {
    const float density = GENERATE(0.1f, 0.5f, 0.8f);
    World world{on_earth};
    add_effect_area(world, GENERATE(true, false) ? spiked_pool() : box(20, 10).moved({0, -5}), Water{});
    const Body plank = world.add({.position = {0, 1.5f}, .angle = 0.6f}, box(3, 1), {.density = density});
    REQUIRE(steps_to_sleep(world, 1200));
    CHECK(plank.position().y == about(0.5 - density, 0.015));
    CHECK(plank.angle() == about(0, 0.02));
    CHECK(plank.mass() == about(3 * density, 1e-5));
}

TEST_CASE("round, concave and compound bodies of half the water's density float half under") {
    World world{sleepless};
    add_effect_area(world, spiked_pool(), Water{.density = 2});
    const Shape bow_tie = polygon({{-1, -0.4f}, {0, -0.1f}, {1, -0.4f}, {1, 0.4f}, {0, 0.1f}, {-1, 0.4f}});
    const Body catamaran = world.add({.position = {-7, 0.3f}}, circle(0.5f).moved({-1, 0}));
    catamaran.add(circle(0.5f).moved({1, 0}));
    world.add({.position = {-4, 0.3f}}, circle(0.5f));
    world.add({.position = {-1, 0.3f}}, capsule({-1, 0}, {1, 0}, 0.3f));
    world.add({.position = {3, 0.3f}}, bow_tie);
    world.add({.position = {7, 0.3f}}, bow_tie.rounded(0.2f));
    run(world, 900);
    for (const Body body : world.bodies()) {
        CAPTURE(body.position().x);
        CHECK(body.position().y == about(0, 1e-3));
    }
}

TEST_CASE("under water a body reaches the speed at which drag meets its weight, in the flow") {
    const float density = GENERATE(0.5f, 2.f);
    World world{on_earth};
    // Rounded, so that its pieces overlap.
    add_effect_area(world, polygon({{-40, -90}, {0, -80}, {40, -90}, {40, 90}, {0, 80}, {-40, 90}}).rounded(20),
                    Water{.linear_drag = 4, .flow = {1, 0}});
    const Body crate = world.add({.angular_velocity = 3}, box(1, 1), {.density = density});
    run(world, 360);
    CHECK(crate.velocity().x == about(1, 1e-3));
    CHECK(crate.velocity().y == about(10 * (1 - density) / 4, 1e-3));
    CHECK(crate.angular_velocity() == about(0, 0.01));
}

TEST_CASE("a light raft carries what Archimedes allows") {
    World world{sleepless};
    add_pool(world);
    const Body raft = world.add({.position = {0, 0.5f}}, box(6, 1), {.density = 0.01f});
    add_crate(world, {0, 1.5f}, {.density = 2});
    run(world, 900);
    CHECK(raft.position().y == about(0.5 - 2.06 / 6, 2e-3));
}

TEST_CASE("a hinged row of floats comes to rest at the depth of one") {
    World world{on_earth};
    add_pool(world);
    std::vector<Body> floats;
    for (int i = 0; i < 8; ++i) {
        floats.push_back(world.add({.position = {2 * real(i), 1}}, box(2, 0.5f), {.density = 0.02f}));
        if (i > 0) world.add_revolute_joint({.a = floats[i - 1], .b = floats[i], .anchor = {2 * real(i) - 1, 1}});
    }
    floats[0].kick({0, -5});
    REQUIRE(steps_to_sleep(world));
    for (const Body one : floats) CHECK(one.position().y == about(0.24, 2e-3));
}

TEST_CASE("water is stable for any drag and any lightness") {
    const float density = GENERATE(1e-6f, 1e-3f, 0.05f), drag = GENERATE(0.f, 2.f, 1e3f, 1e15f);
    const bool round = GENERATE(true, false);
    CAPTURE(density, drag, round);
    World world{on_earth};
    add_pool(world, {.linear_drag = drag, .angular_drag = drag});
    const Body cork =
        world.add({.position = {0, 1}, .angle = 0.3f}, round ? circle(0.2f) : box(1, 0.4f), {.density = density});
    float highest = 0, lowest = 0;
    for (int i = 0; i < 1800 && cork.awake(); ++i) {
        world.step();
        highest = std::max(highest, cork.position().y);
        lowest = std::min(lowest, cork.position().y);
    }
    CHECK(highest < 1.5f);
    CHECK(lowest > -0.5f);
    CHECK(!cork.awake());
    CHECK(cork.bounds().min.y < 0.01f);
}

TEST_CASE("sleepers wake when their water changes or rises") {
    World world{on_earth};
    const Collider pool = add_pool(world);
    const Body plank = world.add({}, box(3, 1), {.density = 0.5f});
    const Body ashore = world.add({.position = {0, 5}, .awake = false}, box(1, 1));
    REQUIRE(steps_to_sleep(world));
    const std::uint64_t hash = world.hash();
    pool.set_effect(Water{});
    CHECK(world.hash() == hash);

    SECTION("denser water") {
        pool.set_effect(Water{.density = 2});
        REQUIRE(plank.awake());
        REQUIRE(steps_to_sleep(world));
        CHECK(plank.position().y == about(0.25, 0.015));
    }
    SECTION("no water") {
        SECTION("its effect is taken off") { pool.set_effect(std::nullopt); }
        SECTION("it is removed") { world.remove(pool); }
        SECTION("it is disabled") { pool.body().set_enabled(false); }
        SECTION("it is teleported") { pool.body().teleport({0, -20}, 0); }
        SECTION("it is drained") { pool.set_shape(box(200, 80).moved({0, -60})); }
        SECTION("it is filtered out") { pool.set_filter({.mask = 0}); }
        run(world, 60);
        CHECK(plank.velocity().y == about(-10, 1e-3));
    }
    SECTION("a tide") {
        pool.body().set_type(BodyType::Kinematic);
        REQUIRE(steps_to_sleep(world));
        pool.body().set_velocity({0, 0.2f});
        run(world, 600);
        CHECK(plank.position().y == about(2, 0.05));
    }
    CHECK(!ashore.awake());
}

TEST_CASE("an area that is laid over a sleeper wakes it") {
    World world{in_space};
    const Body sleeper = world.add({.awake = false}, circle(1));
    add_effect_area(world, circle(5), Wind{.velocity = {1, 0}});
    CHECK(sleeper.awake());
}

TEST_CASE("wind draws a body toward its own velocity, by the width that the body shows") {
    World world{in_space};
    add_effect_area(world, spiked_pool().moved({0, 2}), Wind{.velocity = {2, 0}, .drag = 0.5f});
    const Body broadside = world.add({.position = {-8, 0}}, box(0.5f, 2));
    const Body edge_on = world.add({.position = {-4, 0}}, box(2, 0.5f));
    const Body feather = world.add({.position = {0, 0}}, box(1, 1), {.density = 1e-9f});
    const Body on_rails = world.add({.position = {6, 0}, .locks = {.x = true}}, box(1, 1));
    const Body outside = world.add({.position = {0, 5}}, box(1, 1));
    run(world, 60);
    CHECK(broadside.velocity().x == Approx(2 * (1 - std::exp(-1.0))).epsilon(0.01));
    CHECK(edge_on.velocity().x == Approx(2 * (1 - std::exp(-0.25))).epsilon(0.01));
    CHECK(feather.velocity().x == about(2, 1e-4));
    CHECK(on_rails.velocity() == Vec2{});
    CHECK(outside.velocity() == Vec2{});
}

TEST_CASE("a ball falls through wind at its terminal drift, and freely beyond it") {
    World world{on_earth};
    add_effect_area(world, box(200, 20), Wind{.velocity = {3, 0}, .drag = 4});
    const Body ball = world.add({.position = {0, 9}}, circle(0.5f));
    run(world, 300);
    CHECK(distance(ball.velocity(), {3, -10 * ball.mass() / 4}) < 1e-3f);
    while (ball.position().y > -11) world.step();
    const Vec2 leaving = ball.velocity();
    ball.apply_impulse({ball.mass(), 0});
    run(world, 60);
    CHECK(distance(ball.velocity(), leaving + Vec2{1, -10}) < 1e-3f);
}

TEST_CASE("an orbit keeps its radius and Kepler's period") {
    World world{in_space};
    const Vec2 sun{3, 1};
    add_effect_area(world, circle(50), RadialGravity{.acceleration = 40, .surface_radius = 5, .center = sun});
    // At twice the surface radius the pull is 10, so a circle takes 10 m/s and 2π seconds.
    const Body moon = world.add({.position = sun + Vec2{10, 0}, .velocity = {0, 10}}, circle(0.2f), {.density = 7});
    // Velocities lag positions by half a substep, 1/480 s, so the path is an ellipse that strays by 10/480.
    for (int i = 0; i < 3770; ++i) {
        world.step();
        REQUIRE(distance(moon.position(), sun) == about(10, 1.1 * 10 / 480));
    }
    CHECK(distance(moon.position(), sun + Vec2{10, 0}) < 0.1f);
}

TEST_CASE("radial gravity goes by the centre of mass, gravity_scale and locks") {
    World world{in_space};
    add_effect_area(world, circle(10), RadialGravity{.acceleration = 6});
    const Body scaled = world.add({.position = {5, 0}, .gravity_scale = 0.5f}, circle(0.5f));
    const Body locked = world.add({.position = {3, 4}, .locks = {.y = true}}, circle(0.5f));
    const Body dipping = world.add({.position = {-10.2f, 0}}, circle(0.5f));
    const Body central = world.add({}, circle(0.5f));
    const Body driven = world.add({.type = BodyType::Kinematic, .position = {0, -5}}, circle(0.5f));
    world.step();
    CHECK(distance(60 * scaled.velocity(), {-3, 0}) < 1e-4f);
    CHECK(distance(60 * locked.velocity(), {-3.6f, 0}) < 1e-4f);
    for (const Body still : {dipping, central, driven}) CHECK(still.velocity() == Vec2{});
}

TEST_CASE("a ball floats on the ocean of a planet") {
    World world{{.gravity = {}, .allow_sleep = false}};
    add_effect_area(world, circle(50), Water{});
    add_effect_area(world, circle(80), RadialGravity{.acceleration = 10});
    const Body ball = world.add({.position = 52 * unit_vector(1)}, circle(0.3f), {.density = 0.5f});
    run(world, 900);
    CHECK(length(ball.position()) == about(50, 2e-3));
}

TEST_CASE("effects allocate nothing in a steady step, and give the same bits at every SIMD width") {
    std::vector<std::uint64_t> hashes;
    for (const Simd simd : supported_simd()) {
        CountingResource memory;
        World world{{.allow_sleep = false, .simd = simd, .memory = &memory}};
        add_pool(world);
        add_effect_area(world, box(200, 200), Wind{.velocity = {0.1f, 0}, .drag = 0.1f});
        for (int i = 0; i < 20; ++i)
            world.add({.position = {4 * real(i - 10), 1}, .angle = real(i)}, box(2, 0.5f), {.density = 0.4f});
        run(world, 600);
        const std::size_t before = memory.allocations();
        run(world, 30);
        CHECK(memory.allocations() == before);
        hashes.push_back(world.hash());
        CHECK(hashes.back() == hashes.front());
    }
}

TEST_CASE("only a sensor takes an effect, only a sound one, and it goes with the sensor") {
    World world;
    const Collider solid = add_floor(world).collider(), pool = add_pool(world);
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::uint64_t hash = world.hash();
    CHECK_THROWS_WITH(solid.set_effect(Wind{}), ContainsSubstring("only a sensor"));
    CHECK_THROWS_WITH(pool.set_effect(Wind{.drag = -1}), StartsWith("Collider::set_effect: drag is -1"));
    CHECK_THROWS_WITH(pool.set_effect(Water{.flow = {nan, 0}}), ContainsSubstring("flow"));
    CHECK_THROWS_WITH(pool.set_effect(RadialGravity{.surface_radius = 0}), ContainsSubstring("surface_radius"));
    CHECK(world.hash() == hash);
    CHECK(pool.effect() == AreaEffect{Water{}});
    pool.set_effect(Water{.angular_drag = 3});
    CHECK(world.hash() != hash);

    pool.set_sensor(false);
    CHECK(!pool.effect());
    pool.set_sensor(true);
    CHECK(!pool.effect());

    pool.set_effect(Water{});
    world.remove(pool);
    CHECK(!add_static(world, {}, circle(1), {.sensor = true}).collider().effect());
}

TEST_CASE("an explosion falls off with the distance to the nearest point") {
    const auto [falloff, strength] =
        GENERATE(table<Falloff, float>({{Falloff::Constant, 1}, {Falloff::Linear, 0.6f}, {Falloff::Quadratic, 0.36f}}));
    World world{in_space};
    const Body light = world.add({.position = {4.5f, 0}, .awake = false}, box(1, 1));
    const Body heavy = world.add({.position = {0, -4.5f}}, box(1, 1), {.density = 10});
    const Body beyond = world.add({.position = {8, 8}, .awake = false}, circle(1));
    world.explode({.radius = 10, .impulse = 20, .speed = 3, .falloff = falloff});
    CHECK(distance(light.velocity(), {23 * strength, 0}) < 1e-4f);
    CHECK(distance(heavy.velocity(), {0, -5 * strength}) < 1e-4f);
    CHECK(light.awake());
    CHECK(!beyond.awake());
}

TEST_CASE("an explosion pushes a body once, at its nearest point, and spares what it should") {
    World world{in_space};
    const Body lever = world.add({.position = {2.5f, 1}}, box(1, 4));
    lever.add(box(1, 4).moved({1, 0}));
    const Body around = world.add({.position = {0, 0.2f}}, circle(0.5f));
    const Body locked = world.add({.position = {-3, 4}, .locks = {.y = true}}, circle(0.5f));
    const Body masked = world.add({.position = {-2, 0}}, circle(0.5f), {.filter = {.category = 2}});
    const Body ghost = world.add({.position = {0, -2}}, circle(0.5f), {.sensor = true});
    const Body driven = world.add({.type = BodyType::Kinematic, .position = {0, 3}}, circle(0.5f));

    const std::uint64_t hash = world.hash();
    CHECK_THROWS_WITH(world.explode({.impulse = 1}), StartsWith("World::explode: radius is 0"));
    CHECK_THROWS_WITH(world.explode({.radius = 9, .impulse = 1e15f}), ContainsSubstring("resulting"));
    CHECK(world.hash() == hash);

    world.explode({.radius = 9, .impulse = 8, .falloff = Falloff::Constant, .mask = 1});
    CHECK(distance(lever.velocity(), {1, 0}) < 1e-5f);
    CHECK(lever.angular_velocity() == Approx(8 / lever.inertia()));
    CHECK(distance(around.mass() * around.velocity(), {0, 8}) < 1e-4f);
    CHECK(distance(locked.mass() * locked.velocity(), {-4.8f, 0}) < 1e-4f);
    for (const Body still : {masked, ghost, driven}) CHECK(still.velocity() == Vec2{});
}
