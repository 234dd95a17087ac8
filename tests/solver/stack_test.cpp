#include <algorithm>
#include <cmath>
#include <vector>

#include "support/reference_shapes.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// How far a resting contact may overlap, in metres: the slop, and a little for the load.
constexpr float give = 0.006f;

Shape regular_polygon(int corners) {
    std::vector<Vec2> points;
    points.reserve(static_cast<std::size_t>(corners));
    for (int i = 0; i < corners; ++i) points.push_back(unit_vector(pi * (real(2 * i + 1) / real(corners) - 0.5f)));
    return hull(points);
}

/// The fastest that the top of a new tower moves once it has had time to take up its load.
/// A single tower would be solved exactly as soon as it swayed.
float unrest_of_pyramid(const Tuning& tuning) {
    World world{sleepless};
    world.set_tuning(tuning);
    add_floor(world);
    const Body top = add_pyramid(world, 15).back();
    run(world, 20);
    float fastest = 0;
    for (int i = 0; i < 40; ++i) {
        world.step();
        fastest = maximum(fastest, length(top.velocity()));
    }
    return fastest;
}

}  // namespace

TEST_CASE("every kind of shape comes to rest where geometry says, on every kind of ground") {
    const std::vector<std::pair<Shape, float>> shapes{
        {circle(0.4f), 0.4f},
        {box(1, 0.6f), 0.3f},
        {box(1, 0.6f).rounded(0.2f), 0.5f},
        {box(1, 0.6f).moved({0.5f, 1}), -0.7f},
        {capsule({-0.5f, 0}, {0.5f, 0}, 0.25f), 0.25f},
        {regular_polygon(3), 0.5f},
        {regular_polygon(7), std::cos(pi / 7)},
        {regular_polygon(9), std::cos(pi / 9)},
        {regular_polygon(80), std::cos(pi / 80)},
        {polygon({{-1, -1}, {-0.6f, -1}, {0, 0}, {0.6f, -1}, {1, -1}, {0, 1}}), 1},
    };
    const std::vector<Shape> grounds{
        box(20, 2).moved({0, -1}),
        segment({-10, 0}, {10, 0}),
        capsule({-10, -1}, {10, -1}, 1),
        chain({{-10, 3}, {-4, 0}, {4, 0}, {10, 3}}),
        loop({{-10, 0}, {10, 0}, {10, 9}, {-10, 9}}),
        polygon({{-9, -1}, {9, -1}, {9, 4}, {5, 0}, {-5, 0}, {-9, 4}}),
    };
    for (std::size_t s = 0; s < shapes.size(); ++s) {
        for (std::size_t g = 0; g < grounds.size(); ++g) {
            const auto& [shape, height] = shapes[s];
            World world{on_earth};
            add_static(world, {}, grounds[g]);
            const Body body = world.add({.position = {0, height + 1}}, shape);
            CAPTURE(s, g);
            CHECK(steps_to_sleep(world, 120));
            CHECK(distance(body.position(), {0, height}) < give);
            CHECK(body.angle() == about(0, 0.005));
        }
    }
}

TEST_CASE("a ball settles in the bend of a chain") {
    World world{on_earth};
    add_static(world, {}, chain({{-5, 5}, {0, 0}, {5, 5}}));
    const Body ball = world.add({.position = {1, 3}}, circle(0.5f));
    CHECK(steps_to_sleep(world));
    CHECK(distance(ball.position(), {0, 0.5f * std::sqrt(2.f)}) < 1.5f * give);
}

TEST_CASE("a body of several colliders rests on those that reach the floor") {
    World world{on_earth};
    add_floor(world);
    const Body cart = world.add({.position = {0, 2}}, box(2, 0.1f));
    cart.add(circle(0.3f).moved({-1, 0}), {.rolling_resistance = 0.1f});
    cart.add(circle(0.7f).moved({1, 0}), {.rolling_resistance = 0.1f});
    CHECK(steps_to_sleep(world));
    CHECK(cart.angle() == about(std::asin(0.4 / 2), give));
    CHECK(cart.position().y == about(0.5, give));
    CHECK(world.stats().contacts == 2);
}

TEST_CASE("a plank tips over an edge only if its centre of mass is past it") {
    const float overhang = GENERATE(-0.05f, 0.05f);
    World world{on_earth};
    add_static(world, {-5, -1}, box(10, 2));
    const Body plank = world.add({.position = {overhang, 0.1f}}, box(2, 0.2f));
    run(world, 180);
    CHECK((plank.position().y < -1) == (overhang > 0));
}

TEST_CASE("a tower stands and sleeps, in metres or pixels and at any rate") {
    constexpr int height = 25;
    const auto [meter, hz] = GENERATE(table<float, float>({{1, 60}, {50, 60}, {0.01f, 60}, {1, 30}, {1, 240}}));
    World world{{.gravity = {0, -10 * meter}, .units_per_meter = meter, .hz = hz}};
    add_floor(world);
    const Body top = add_tower(world, height).back();
    CAPTURE(meter, hz);
    CHECK(steps_to_sleep(world, static_cast<int>(5 * hz)));
    CHECK(distance(top.position() / meter, {0, real(height) - 0.5f}) < real(height) * give);
}

TEST_CASE("a pyramid stands without creeping") {
    World world{sleepless};
    add_floor(world);
    const std::vector<Body> crates = add_pyramid(world, 16);
    run(world, 180);
    const Vec2 top = crates.back().position(), corner = crates.front().position();
    CHECK(distance(top, {0, 15.5f}) < 16 * give);
    run(world, 300);
    CHECK(distance(crates.back().position(), top) < 1e-3f);
    CHECK(distance(crates.front().position(), corner) < 1e-3f);
}

TEST_CASE("a stack stays still while the step changes length") {
    World world{sleepless};
    add_floor(world);
    const Body top = add_tower(world, 8).back();
    run(world, 120);
    Rng rng{4};
    for (int i = 0; i < 300; ++i) {
        world.step(1 / rng.uniform(30, 240));
        REQUIRE(length(top.velocity()) < 0.01f);
    }
}

TEST_CASE("a light box carries a heavy one") {
    const float ratio = GENERATE(10.f, 100.f, 1000.f);
    World world{on_earth};
    add_floor(world);
    const Body light = add_crate(world, {0, 0.5f}), heavy = add_crate(world, {0, 1.5f}, {.density = ratio});
    CAPTURE(ratio);
    CHECK(steps_to_sleep(world));
    CHECK(distance(light.position(), {0, 0.5f}) < 0.02f);
    CHECK(distance(heavy.position(), {0, 1.5f}) < 0.02f);
}

TEST_CASE("a body with more contacts than there are colours carries them all") {
    World world{on_earth};
    for (int i = 0; i < 15; ++i) add_static(world, {2 * real(i - 7), -0.5f}, box(1, 1));
    world.add({.position = {0, 0.5f}}, box(40, 1));
    std::vector<Body> crates;
    crates.reserve(31);
    for (int i = -15; i <= 15; ++i) crates.push_back(add_crate(world, {1.2f * real(i), 1.6f}));
    CHECK(steps_to_sleep(world));
    CHECK(world.stats().contacts == 15 + 31);
    for (const Body crate : crates) CHECK(crate.position().y == about(1.5, 2 * give));
}

TEST_CASE("a poured pile of mixed shapes stays in its jar and sleeps") {
    World world{on_earth};
    add_static(world, {}, chain({{-5, 60}, {-5, 0}, {5, 0}, {5, 60}}));
    Rng rng{8};
    for (int row = 0; row < 15; ++row) {
        for (const float x : {-3.f, 0.f, 3.f})
            world.add({.position = {x, 2 + 3 * real(row)}}, reference::random_convex(rng).rounded(0.05f),
                      {.rolling_resistance = 0.05f});
    }
    CHECK(steps_to_sleep(world, 1200));
    for (const Body body : world.bodies()) CHECK(contains(expanded({{-5, 0}, {5, 60}}, 2 * give), body.bounds()));
}

TEST_CASE("substeps, iterations and warm starting each calm a pyramid") {
    const Tuning usual{1};
    Tuning poorer = usual;
    SECTION("substeps") { poorer.substeps = 1; }
    SECTION("velocity_iterations") { poorer.velocity_iterations = 1; }
    SECTION("warm_starting") { poorer.warm_starting = false; }
    CHECK(unrest_of_pyramid(poorer) > 2 * unrest_of_pyramid(usual));
}

TEST_CASE("thousands of crates that land in a random order each keep their own contact") {
    World world{sleepless};
    const Body floor = add_static(world, {1500, -0.5f}, box(3100, 1));
    Rng rng{1};
    constexpr int crates = 2400;
    for (int i = 0; i < crates; ++i)
        add_crate(world, {1.2f * real(i), rng.uniform(0.5f, 0.7f)}, {.density = real(1 + i % 7)}).set_user_data(i);

    // The engine may reorder its contacts in any step, so each is looked at, from the fall to long after it.
    std::vector<int> steps_on_floor(crates);
    for (int step = 0; step < 90; ++step) {
        world.step();
        int misplaced = 0, misweighed = 0;
        for (const Contact& contact : world.touches()) {
            const Body crate = contact.a == floor ? contact.b : contact.a;
            misplaced += absolute(contact.point.x - crate.position().x) < 0.01f ? 0 : 1;
            const bool landed = ++steps_on_floor.at(crate.user_data()) > 10;
            if (landed && !(absolute(contact.impulse * 60 / (10 * crate.mass()) - 1) < 0.02f)) ++misweighed;
        }
        CAPTURE(step);
        REQUIRE(misplaced == 0);
        REQUIRE(misweighed == 0);
    }
    // The longest fall, of 0.2 m, takes 12 steps.
    CHECK(*std::min_element(steps_on_floor.begin(), steps_on_floor.end()) >= 90 - 13);
    CHECK(world.validate().empty());
}

TEST_CASE("a pyramid of any size bears its weight in the first step after it wakes") {
    const int rows = GENERATE(2, 7, 20);
    World world{on_earth};
    const Body floor = add_floor(world);
    const std::vector<Body> crates = add_pyramid(world, rows);
    REQUIRE(steps_to_sleep(world));
    crates.back().wake();
    world.step();
    float load = 0, fastest = 0;
    for (const Contact& contact : floor.contacts()) load += 60 * contact.impulse;
    for (const Body crate : crates) fastest = maximum(fastest, length(crate.velocity()));
    CHECK(load == Approx(10 * crates.size()).epsilon(0.01));
    CHECK(fastest < 0.01f);
}
