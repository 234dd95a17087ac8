#include <functional>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Sleep may come this many steps late.
constexpr double lateness = 5;

}  // namespace

TEST_CASE("an island sleeps and wakes as one, and its neighbour on the same floor does not") {
    World world{on_earth};
    add_floor(world);
    const std::vector<Body> left = add_tower(world, 4, -3), right = add_tower(world, 3, 3);
    REQUIRE(steps_to_sleep(world));
    const Pose pose = right.back().pose();
    CHECK(world.stats().contacts == 7);

    left.back().apply_impulse({0.5f, 0});
    for (int i = 0; i < 300 && left.back().awake(); ++i) {
        REQUIRE(world.stats().awake_bodies == 4);
        world.step();
    }
    CHECK(world.stats().awake_bodies == 0);
    CHECK(left.back().velocity() == Vec2{});
    CHECK(right.back().pose() == pose);
}

TEST_CASE("islands that wake in any order leave the contacts of the others as they were") {
    World world{on_earth};
    add_floor(world);
    std::vector<Body> bases;
    bases.reserve(9);
    for (int i = 0; i < 9; ++i) bases.push_back(add_tower(world, 2 + i % 4, 2 * real(i) - 8).front());
    REQUIRE(steps_to_sleep(world));
    const auto loads = [&] {
        std::vector<float> all;
        for (const Body base : bases) {
            for (const Contact& contact : base.contacts()) all.push_back(contact.impulse);
        }
        return all;
    };
    const std::vector<float> before = loads();
    for (const std::size_t i : {4U, 0U, 8U, 3U, 7U, 1U, 2U, 6U, 5U}) {
        bases[i].wake();
        CHECK(loads() == before);
        CHECK(world.validate().empty());
    }
}

TEST_CASE("a woken stack still carries its load, whatever the step has become") {
    World world{on_earth};
    add_floor(world);
    const Body top = add_tower(world, 10).back();
    run(world, 1);
    top.set_sleep_thresholds({.time = 4.f});
    REQUIRE(steps_to_sleep(world));
    world.set_hz(GENERATE(60.f, 120.f));
    world.step();
    top.wake();
    for (int i = 0; i < 20; ++i) {
        world.step();
        REQUIRE(length(top.velocity()) < 1e-3f);
    }
}

TEST_CASE("a sleeping row takes a blow in the step that it lands") {
    World world{in_space};
    for (int i = 0; i < 4; ++i) add_crate(world, {real(i), 0});
    REQUIRE(steps_to_sleep(world));
    add_crate(world, {-1, 0}).set_velocity({5, 0});
    world.step();
    CHECK(world.stats().awake_bodies == 5);
    float momentum = 0;
    for (const Body body : world.bodies()) momentum += body.velocity().x;
    CHECK(momentum == about(5, 1e-4));
}

TEST_CASE("a body sleeps once it has been under both speeds for the set time") {
    const bool own = GENERATE(false, true);
    const auto steps_for = [&](float speed, float spin) {
        World world{in_space};
        const Body body = world.add({.velocity = {speed, 0}, .angular_velocity = spin}, circle(1));
        Tuning tuning = world.tuning();
        tuning.sleep_linear = own ? 9 : 1;
        tuning.sleep_angular = own ? 0 : 2;
        tuning.time_to_sleep = own ? 0.1f : 1.5f;
        world.set_tuning(tuning);
        if (own) body.set_sleep_thresholds({1.f, 2.f, 1.5f});
        return steps_to_sleep(world, 200);
    };
    CHECK(steps_for(0.9f, 1.9f).value_or(0) == about(90 + lateness / 2, lateness / 2));
    CHECK_FALSE(steps_for(1.1f, 0));
    CHECK_FALSE(steps_for(0, -2.1f));
}

TEST_CASE("one body that may not sleep keeps its island awake, as does the world's setting") {
    World world{on_earth};
    add_floor(world);
    const std::vector<Body> tower = add_tower(world, 3);
    add_tower(world, 2, 5);
    tower[0].set_allow_sleep(false);
    run(world, 120);
    tower[2].sleep();
    CHECK(world.stats().awake_bodies == 3);
    tower[0].set_allow_sleep(true);
    CHECK(steps_to_sleep(world));

    world.set_allow_sleep(false);
    run(world, 120);
    CHECK(world.stats().awake_bodies == 5);
}

TEST_CASE("sleep stops a body and all that it touches or is jointed to") {
    World world{on_earth};
    const Body a = add_crate(world, {}), b = add_crate(world, {1, 0}), c = add_crate(world, {5, 0});
    const Body apart = add_crate(world, {9, 0});
    world.add_revolute_joint({.a = b, .b = c});
    run(world, 10);
    a.sleep();
    const Pose pose = c.pose();
    run(world, 10);
    CHECK(c.pose() == pose);
    CHECK(c.velocity() == Vec2{});
    CHECK(world.stats().sleeping_bodies == 3);
    CHECK(apart.awake());
}

TEST_CASE("bodies added asleep stay so until something touches them") {
    World world{on_earth};
    add_floor(world);
    for (int i = 0; i < 3; ++i) world.add({.position = {0, real(i) + 0.5f}, .awake = false}, box(1, 1));
    const Body floating = world.add({.position = {5, 5}, .awake = false}, box(1, 1));
    run(world, 10);
    CHECK(world.stats().awake_bodies == 0);
    add_crate(world, {0, 3.5f});
    world.step();
    CHECK(world.stats().awake_bodies == 4);
    CHECK(floating.position() == Vec2{5, 5});
}

TEST_CASE("a rider sleeps on a kinematic body only while that is still") {
    World world{on_earth};
    const Body lift = world.add({.type = BodyType::Kinematic, .position = {0, -0.5f}}, box(4, 1));
    const Body top = add_tower(world, 2).back();
    REQUIRE(steps_to_sleep(world));
    const float start = top.position().y;
    lift.set_velocity({0, -0.01f});
    run(world, 300);
    top.sleep();
    CHECK(top.awake());
    CHECK(top.position().y - start == about(-0.05, 0.005));
    lift.set_velocity({});
    CHECK(steps_to_sleep(world));
}

TEST_CASE("a kinematic body wakes what it runs into") {
    World world{in_space};
    world.add({.type = BodyType::Kinematic, .position = {-3, 0}, .velocity = {1, 0}}, box(1, 1));
    const Body crate = add_crate(world, {});
    run(world, 60);
    CHECK_FALSE(crate.awake());
    run(world, 120);
    CHECK(crate.position().x == about(1, 0.01));
}

TEST_CASE("a sleeper falls when its support goes, however it goes") {
    const BodyType type = GENERATE(BodyType::Static, BodyType::Kinematic, BodyType::Dynamic);
    World world{on_earth};
    add_static(world, {0, -10.5f}, box(20, 1));
    const Body support = world.add({.type = type, .position = {0, -5}}, box(10, 10));
    const Body top = add_tower(world, 2).back();
    REQUIRE(steps_to_sleep(world));
    SECTION("removed") { world.remove(support); }
    SECTION("its collider removed") { world.remove(support.collider()); }
    SECTION("disabled") { support.set_enabled(false); }
    SECTION("filtered out") { support.collider().set_filter({.mask = 0}); }
    SECTION("reshaped") { support.collider().set_shape(box(10, 1).moved({0, -4.5f})); }
    SECTION("teleported") { support.teleport({50, 0}, 0); }
    SECTION("teleported and put to sleep") {
        support.teleport({50, 0}, 0);
        support.sleep();
    }
    run(world, 30);
    CAPTURE(type);
    CHECK(top.velocity().y == about(-5, 0.05));
}

TEST_CASE("a body that is set down and put to sleep at once still depends on its support") {
    World world{on_earth};
    const Body floor = add_floor(world), crate = add_crate(world, {0, 0.53f});
    world.step();
    REQUIRE(world.stats().contacts == 0);
    crate.teleport({0, 0.5f}, 0);
    crate.sleep();
    run(world, 60);
    REQUIRE_FALSE(crate.awake());
    world.remove(floor);
    CHECK(crate.awake());
}

TEST_CASE("a static body put onto a sleeper pushes it out") {
    World world{in_space};
    const Body crate = add_crate(world, {}), wall = add_static(world, {-9, 0}, box(1, 5));
    REQUIRE(steps_to_sleep(world));
    SECTION("teleported") { wall.teleport({-0.7f, 0}, 0); }
    SECTION("added") { add_static(world, {-0.7f, 0}, box(1, 5)); }
    run(world, 30);
    CHECK(crate.position().x == about(0.3, 0.006));
}

TEST_CASE("a setter wakes an island only if it changes something") {
    World world{on_earth};
    add_floor(world);
    const std::vector<Body> tower = add_tower(world, 3);
    const Body body = tower[1];
    const Collider collider = body.collider();
    const RevoluteJoint hinge = world.add_revolute_joint({.a = body, .b = tower[2]});

    // Each sets the present value at 0, and another at 1.
    const std::vector<std::function<void(float)>> setters{
        [&](float x) { body.set_velocity({0.01f * x, 0}); },
        [&](float x) { body.set_angular_velocity(0.01f * x); },
        [&](float x) { body.apply_force({x, 0}); },
        [&](float x) { body.apply_torque(x); },
        [&](float x) { body.apply_impulse({0.01f * x, 0}); },
        [&](float x) { body.apply_angular_impulse(0.01f * x); },
        [&](float x) { body.teleport(body.position() + Vec2{0.01f * x, 0}, body.angle()); },
        [&](float x) { body.set_linear_damping(x); },
        [&](float x) { body.set_angular_damping(x); },
        [&](float x) { body.set_gravity_scale(1 + x); },
        [&](float x) { body.set_fixed_rotation(x > 0); },
        [&](float x) { body.set_locks({.x = x > 0}); },
        [&](float x) { body.set_sleep_thresholds(x > 0 ? SleepThresholds{.time = 1.f} : SleepThresholds{}); },
        [&](float x) { collider.set_density(1 + x); },
        [&](float x) { collider.set_friction(0.6f + x); },
        [&](float x) { collider.set_restitution(0.1f * x); },
        [&](float x) { collider.set_rolling_resistance(x); },
        [&](float x) { collider.set_shape(box(1 + x, 1)); },
        [&](float x) { x > 0 ? body.set_mass({2, {}, 1}) : body.reset_mass(); },
        [&](float x) { x > 0 ? body.reset_mass() : body.set_mass({2, {}, 1}); },
        [&](float x) { hinge.set_limits(x > 0 ? Range{-1, 1} : Range{}); },
        [&](float x) { hinge.set_spring({x}); },
        [&](float x) { hinge.set_target(0.01f * x); },
        [&](float x) { hinge.set_motor({0, x}); },
        [&](float x) { hinge.set_collide_connected(x > 0); },
        [&](float x) { world.set_gravity({0, x - 10}); },
        [&](float x) { world.set_tuning(Tuning{1 + x}); },
        [&](float x) { body.set_type(x > 0 ? BodyType::Kinematic : BodyType::Dynamic); },
        [&](float x) { body.set_enabled(x == 0); },
    };
    for (std::size_t i = 0; i < setters.size(); ++i) {
        CAPTURE(i);
        REQUIRE(steps_to_sleep(world));
        const std::uint64_t hash = world.hash();
        setters[i](0);
        CHECK(world.hash() == hash);
        CHECK(world.stats().awake_bodies == 0);
        setters[i](1);
        CHECK(tower[2].awake());
    }
}
