#include <string>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// A b for each begin and an e for each end.
std::string sensed(World& world, int steps) {
    std::string log;
    const auto note = [&](char letter) {
        return [&log, letter](const Contact& contact) {
            if (contact.sensor) log += letter;
        };
    };
    const Connection begins = world.scoped(world.on_contact_begin(note('b')));
    const Connection ends = world.scoped(world.on_contact_end(note('e')));
    run(world, steps);
    return log;
}

}  // namespace

TEST_CASE("a sensor sees every type of body, but no sensor, and a static one nothing static") {
    const auto types = {BodyType::Static, BodyType::Kinematic, BodyType::Dynamic};
    for (const BodyType own : types) {
        for (const BodyType other : types) {
            for (const int variant : {0, 1, 2}) {
                World world{in_space};
                const Body seen = world.add({.type = other, .position = {1, 0}, .awake = variant == 0}, circle(0.5f),
                                            {.sensor = variant == 2});
                const Body zone = world.add({.type = own, .awake = variant == 0}, box(2, 2), {.sensor = true});
                const bool tested = variant != 2 && (own != BodyType::Static || other != BodyType::Static);
                CAPTURE(own, other, variant);
                REQUIRE(sensed(world, 60) == (tested ? "b" : ""));
                CHECK(seen.position() == Vec2{1, 0});
                if (!tested) continue;
                const Contact touch = world.touches().front();
                CHECK((touch.a == zone && touch.impulse == 0 && touch.normal == Vec2{1, 0}));
                CHECK(touch.depth == about(0.5, 1e-5));
            }
        }
    }
}

TEST_CASE("a sensor comes to a sleeper and goes again without waking it") {
    World world{on_earth};
    add_floor(world, {.events = false});
    const Body crate = add_crate(world, {0, 0.5f});
    REQUIRE(steps_to_sleep(world));
    int woken = 0;
    crate.on_woke([&](Body) { ++woken; });
    SECTION("flying by") {
        world.add({.type = BodyType::Kinematic, .position = {-2, 1}, .velocity = {GENERATE(4.f, 300.f), 0}},
                  circle(0.2f), {.sensor = true});
        CHECK(sensed(world, 60) == "be");
    }
    SECTION("by edits") {
        const Body zone = add_static(world, {0, 1}, circle(0.2f), {.sensor = true});
        CHECK(sensed(world, 3) == "b");
        zone.teleport({0.69f, 1.19f}, 0);
        CHECK(sensed(world, 3) == "e");
        zone.collider().set_shape(circle(0.4f));
        CHECK(sensed(world, 3) == "b");
        world.remove(zone);
        CHECK(sensed(world, 3) == "e");
    }
    CHECK(woken == 0);
}

TEST_CASE("a sensor adds no mass") {
    World world;
    const Body crate = add_crate(world, {});
    const MassData before = crate.mass_data();
    const Collider halo = crate.add(box(2, 2).moved({5, 0}), {.sensor = true});
    CHECK(crate.mass_data() == before);
    halo.set_sensor(false);
    CHECK(crate.center_of_mass().x == about(4, 1e-5));
}

TEST_CASE("a fast pass is one begin and one end, whichever is the sensor and whichever moves") {
    Rng rng{11};
    for (int i = 0; i < 240; ++i) {
        World world{in_space};
        const bool ball_senses = i % 2 == 0;
        const Vec2 velocity{i < 2 ? 120 : rng.uniform(1, 300), 0};
        const Shape wall =
            i % 5 == 4 ? polygon({{0, -2}, {0.1f, -2}, {0.1f, 0}, {0.3f, 2}, {0.2f, 2}, {0, 0}}) : box(0.1f, 4);
        world.add({.type = static_cast<BodyType>(i % 3), .velocity = {-rng.uniform(0, 200), 0}}, wall,
                  {.sensor = !ball_senses});
        const Body ball = world.add({.position = {-rng.uniform(0.2f, 0.6f), 0}, .velocity = velocity}, circle(0.05f),
                                    {.sensor = ball_senses});
        CAPTURE(i, velocity.x);
        REQUIRE(sensed(world, 60) == "be");
        REQUIRE(ball.velocity() == velocity);
    }
}

TEST_CASE("a pass within one step is in that step's events and touches") {
    World world{in_space};
    const Body gate = add_static(world, {}, box(0.1f, 4), {.sensor = true});
    world.add({.position = {-1, 1}, .velocity = {120, 0}}, circle(0.05f));
    world.step();
    REQUIRE((world.events().contact_begin.size() == 1 && world.events().contact_end.size() == 1));
    const Contact begin = world.events().contact_begin.front();
    CHECK(begin.a == gate);
    CHECK(distance(begin.point, {-0.05f, 1}) < 0.01f);
    CHECK(begin.approach_speed == about(120, 0.01));
    CHECK(world.touches().size() == 1);
    world.step();
    CHECK(world.touches().empty());
}

TEST_CASE("a sensor does not see what only might have met it") {
    World world{in_space};
    SECTION("stopped by a wall in front") {
        add_static(world, {}, box(0.1f, 4), {.sensor = true});
        add_static(world, {-0.5f, 0}, box(0.1f, 4));
    }
    SECTION("crossing its path at another time") {
        world.add({.position = {0, -0.2f}, .velocity = {0, 120}}, circle(0.05f), {.sensor = true});
    }
    SECTION("filtered out") { add_static(world, {}, box(0.1f, 4), {.filter = {.mask = 2}, .sensor = true}); }
    world.add({.position = {-1, 0}, .velocity = {120, 0}}, circle(0.05f));
    CHECK(sensed(world, 10).empty());
}
