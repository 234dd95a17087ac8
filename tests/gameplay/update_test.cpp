#include <algorithm>
#include <cmath>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

constexpr float tick = 1.f / 60;

}  // namespace

TEST_CASE("update runs the steps that are due, and keeps the rest as alpha") {
    World world{in_space};
    CHECK(world.update(0.25f * tick) == about(0.25, 1e-5));
    CHECK(world.step_count() == 0);
    CHECK(world.update(2.5f * tick) == about(0.75, 1e-5));
    CHECK(world.alpha() == about(0.75, 1e-5));
    CHECK(world.step_count() == 2);
    CHECK(world.time() == about(2.0 / 60, 1e-8));

    world.step(0.5f);
    CHECK(world.alpha() == 1);
    CHECK(world.step_count() == 3);
    CHECK(world.time() == about(2.0 / 60 + 0.5, 1e-8));
}

TEST_CASE("frames as long as a step run one step each") {
    const float hz = GENERATE(30.f, 50.f, 60.f, 144.f);
    World world{{.hz = hz}};
    int uneven = 0;
    for (std::uint64_t frame = 1; frame <= 1000; ++frame) {
        world.update(1 / hz);
        uneven += world.step_count() != frame ? 1 : 0;
    }
    CHECK(uneven == 0);
}

TEST_CASE("time beyond max_steps is dropped") {
    World world{{.max_steps = 3}};
    CHECK(world.update(GENERATE(1.f, 1e12f)) < 1);
    CHECK(world.step_count() == 3);
    world.update(0);
    CHECK(world.step_count() == 3);
    CHECK_THROWS_AS(world.update(-1), Error);
}

TEST_CASE("a paused world lets no time pass in update, but can be stepped") {
    World world{on_earth};
    const Body crate = add_crate(world, {});
    world.update(1.5f * tick);
    const Pose shown = crate.interpolated();
    world.set_paused(true);
    CHECK(world.update(1) == about(0.5, 1e-5));
    CHECK(world.step_count() == 1);
    CHECK(crate.interpolated() == shown);
    CHECK(world.events().moved.empty());

    world.step();
    CHECK(world.step_count() == 2);
    world.set_paused(false);
    world.on_step([&] { world.set_paused(true); });
    world.update(4 * tick);
    CHECK(world.step_count() == 3);
}

TEST_CASE("an interpolated pose trails true motion by one step, about the centre of mass and past pi") {
    World world{in_space};
    const Vec2 arm{2, 0}, velocity{3, 1};
    const Body body = world.add({.velocity = velocity, .angular_velocity = 9}, box(1, 1).moved(arm));
    world.update(tick);
    Rng rng{1};
    for (float time = 0; time < 1.5f;) {
        const float frame = rng.uniform(0.002f, 0.04f);
        time += frame;
        world.update(frame);
        const Pose shown = body.interpolated();
        REQUIRE(shown.angle == about(9 * time, 1e-3));
        REQUIRE(distance(shown.position, arm + time * velocity - rotate(rotation(9 * time), arm)) < 1e-3f);
    }
}

TEST_CASE("a teleported, new or sleeping body is shown where it is") {
    World world{in_space};
    const Body body = world.add({.velocity = {6, 0}}, circle(1));
    world.update(1.5f * tick);
    CHECK(body.interpolated().position.x == about(0.05, 1e-5));
    SECTION("teleported") {
        body.teleport({40, 0}, 7);
        CHECK(body.interpolated().position == Vec2{40, 0});
        CHECK(body.interpolated().angle == about(7, 1e-6));
        world.update(tick);
        CHECK(body.interpolated().position.x == about(40.05, 1e-4));
    }
    SECTION("new") { CHECK(add_crate(world, {9, 9}).interpolated().position == Vec2{9, 9}); }
    SECTION("asleep, and woken again") {
        body.sleep();
        CHECK(body.interpolated() == body.pose());
        body.wake();
        CHECK(body.interpolated() == body.pose());
    }
}

TEST_CASE("forces, move_to and events are the same at 30, 60 and 144 frames a second") {
    const auto play = [](int fps) {
        World world{on_earth};
        add_floor(world);
        world.add({.position = {-20, 1.5f}}, circle(0.5f), {.restitution = 0.6f});
        const Body rocket = world.add({.position = {20, 5}, .gravity_scale = 0}, box(2, 1));
        const Body lift = world.add({.type = BodyType::Kinematic, .position = {0, 1}}, box(4, 0.5f));
        const Body rider = add_crate(world, {0, 1.75f});

        std::vector<std::uint64_t> steps;
        for (int frame = 1; frame <= 2 * fps; ++frame) {
            rocket.apply_force({6, 0});
            rocket.apply_torque(rocket.inertia());
            lift.move_to({0, 1 + real(frame) / real(fps)}, 0);
            world.update(1 / real(fps));
            for (const auto& list : {world.events().contact_begin, world.events().contact_end, world.events().hit}) {
                for (const Contact& contact : list) {
                    if (!contact.involves(rider)) steps.push_back(contact.step);
                }
            }
        }
        CAPTURE(fps);
        CHECK(world.step_count() == 120);
        CHECK(rocket.velocity().x == about(6, 1e-3));
        CHECK(rocket.angular_velocity() == about(2, 1e-3));
        CHECK(lift.position() == Vec2{0, 3});
        CHECK(rider.position().y == about(3.75, 0.01));
        std::sort(steps.begin(), steps.end());
        return steps;
    };
    const std::vector<std::uint64_t> at_60 = play(60);
    CHECK(at_60.size() > 6);
    CHECK(play(30) == at_60);
    CHECK(play(144) == at_60);
}

TEST_CASE("move_to spreads over the steps of a call, and waits through a call that runs none") {
    World world{in_space};
    const Body lift = world.add({.type = BodyType::Kinematic}, box(1, 1));
    std::vector<float> places;
    world.on_step([&] { places.push_back(lift.position().x); });
    lift.move_to({3, 0}, 0);
    world.update(0.5f * tick);
    world.update(3 * tick);
    world.update(tick);
    REQUIRE(places.size() == 4);
    for (int i = 0; i < 4; ++i) CHECK(places[i] == about(std::min(i + 1, 3), 1e-5));
}

TEST_CASE("a force for one frame gives force times that frame's time, at any frame rate") {
    const float fps = GENERATE(24.f, 60.f, 75.f, 144.f, 1000.f), hz = GENERATE(30.f, 60.f, 240.f);
    Rng rng{3};
    World world{{.gravity = {}, .hz = hz, .max_steps = 20, .allow_sleep = false}};
    const Body crate = world.add({}, box(2, 1));
    double impulse = 0, angular_impulse = 0;
    for (int frame = 0; frame < 100; ++frame) {
        const float seconds = rng.uniform(0.5f, 1.5f) / fps, force = rng.chance(0.2f) ? rng.uniform(0, 100) : 0;
        crate.apply_force({force, 0});
        crate.apply_torque(0.1f * force);
        impulse += force * seconds;
        angular_impulse += 0.1f * force * seconds;
        world.update(seconds);
    }
    world.update(1 / hz);
    CHECK_THAT(crate.mass() * crate.velocity().x, WithinRel(impulse, 1e-4));
    CHECK_THAT(crate.inertia() * crate.angular_velocity(), WithinRel(angular_impulse, 1e-4));
}

TEST_CASE("a force that is held acts evenly on every step, so a body can hover at any frame rate") {
    const float fps = GENERATE(24.f, 59.f, 144.f);
    World world{sleepless};
    const Body crate = add_crate(world, {});
    for (int frame = 0; frame < 300; ++frame) {
        crate.apply_force({0, 10});
        world.update(1 / fps);
        REQUIRE(crate.velocity() == Vec2{});
    }
}

TEST_CASE("a force gives nothing while no time passes, and what it owes is in a snapshot") {
    World world{in_space};
    const Body crate = add_crate(world, {});
    crate.apply_force({60, 0});
    world.update(0);
    world.set_paused(true);
    crate.apply_force({60, 0});
    world.update(tick);
    world.set_paused(false);
    crate.apply_force({60, 0});
    world.update(0.25f * tick);

    Snapshot saved;
    world.save(saved);
    World copy;
    copy.restore(
        Snapshot::from_bytes(saved.to_bytes(GENERATE(Snapshot::Caches::Keep, Snapshot::Caches::Drop))).value());
    copy.step();
    CHECK(copy.body(crate.id()).velocity().x == about(0.25, 1e-6));
}

TEST_CASE("a force from a listener acts on one step") {
    World world{in_space};
    const Body crate = add_crate(world, {});
    const auto push_once = [&](std::uint64_t step) {
        if (world.step_count() == step) crate.apply_force({60, 0});
    };
    SECTION("before a step") {
        world.on_before_step([&](float) { push_once(1); });
    }
    SECTION("after the last step of a call") {
        world.on_step([&] { push_once(3); });
    }
    world.update(3 * tick);
    world.update(0);
    world.update(3 * tick);
    CHECK(crate.velocity().x == about(1, 1e-5));
}

TEST_CASE("kicks and accelerations ignore mass, and move only dynamic bodies") {
    World world{in_space};
    const Body body = world.add({}, box(2, 3), {.density = GENERATE(0.01f, 500.f)});
    const Body lift = world.add({.type = BodyType::Kinematic, .position = {20, 0}}, box(1, 1));
    for (const Body each : {body, lift}) {
        each.kick({1, 2});
        each.angular_kick(3);
        each.accelerate({60, 0});
        each.angular_accelerate(-60);
    }
    CHECK(body.velocity() == Vec2{1, 2});
    run(world, 2);
    CHECK(distance(body.velocity(), {2, 2}) < 1e-5f);
    CHECK(body.angular_velocity() == about(2, 1e-5));
    CHECK(lift.pose() == Pose{{20, 0}, 0});
}

TEST_CASE("shift_origin wakes nothing and ends nothing, and the world goes on as before") {
    struct Scene {
        World world{on_earth};
        Body floor = add_floor(world);
        Body zone = add_static(world, {0, 1}, circle(2), {.sensor = true});
        Body top = add_tower(world, 3).back();
        Body bob = world.add({.position = {12, 9}}, circle(0.2f));
        Body lift = world.add({.type = BodyType::Kinematic, .position = {-9, 5}}, box(1, 1));
        Body off = world.add({.position = {5, 5}, .enabled = false}, box(1, 1));
    };
    Scene plain, shifted;
    for (Scene* scene : {&plain, &shifted}) {
        scene->world.add_revolute_joint({.a = scene->world.ground(), .b = scene->bob, .anchor = Vec2{10, 9}});
        run(scene->world, 90);
        scene->lift.move_to({-9, 6}, 0);
    }
    REQUIRE_FALSE(shifted.top.awake());
    const Vec2 origin{64, -32};
    shifted.world.shift_origin(origin);
    const auto hit = shifted.world.raycast(Vec2{0, 9} - origin, -origin);
    CHECK((hit && hit->body == shifted.top));

    for (int i = 0; i < 60; ++i) {
        plain.world.step();
        shifted.world.step();
        REQUIRE(shifted.world.events().contact_end.size() + shifted.world.events().contact_begin.size() == 0);
        REQUIRE_FALSE(shifted.top.awake());
    }
    for (const auto body : {&Scene::floor, &Scene::top, &Scene::bob, &Scene::lift, &Scene::off})
        CHECK(distance((shifted.*body).position() + origin, (plain.*body).position()) < 2e-3f);

    shifted.top.wake();
    run(shifted.world, 20);
    CHECK(distance(shifted.top.position() + origin, plain.top.position()) < 2e-3f);
    CHECK(shifted.world.stats().pairs == plain.world.stats().pairs);
}

TEST_CASE("a box slides along a wall 100 km out, once the origin is there") {
    World world{in_space};
    const Vec2 out{100'000, 100'000};
    add_static(world, out + Vec2{1, 0}, box(1, 40), {.friction = 0});
    const Body crate = add_crate(world, out);
    world.shift_origin(out);
    for (int i = 0; i < 300; ++i) {
        crate.set_velocity({1, 2});
        world.step();
    }
    CHECK(crate.position().y == about(10, 0.02));
    CHECK(crate.position().x == about(0, 0.01));
}

TEST_CASE("a sleeper wakes when what it lies on or beside changes") {
    World world{on_earth};
    const Body floor = add_floor(world);
    const Body post = add_static(world, {-1, 0.5f}, box(0.5f, 1));
    const Body crate = add_crate(world, {0, 0.5f});
    REQUIRE(steps_to_sleep(world));
    Vec2 way{1, 0};
    SECTION("a new collider") { post.add(box(1, 1).moved({0.3f, 0})); }
    SECTION("a grown shape") { post.collider().set_shape(box(1.6f, 1)); }
    SECTION("a shape of another kind") { post.collider().set_shape(circle(0.8f)); }
    SECTION("a belt that starts") { floor.collider().set_surface_speed(1); }
    SECTION("gravity") { world.set_gravity({10, -1}); }
    SECTION("a floor that becomes a sensor, or solid from below only") {
        GENERATE(true, false) ? floor.collider().set_sensor(true) : floor.collider().set_one_way({0, -1});
        way = {0, -1};
    }
    SECTION("the pair filter") {
        world.set_pair_filter([](Collider, Collider) { return false; });
        way = {0, -1};
    }
    world.step();
    CHECK(world.events().woke.size() == 1);
    run(world, 30);
    CHECK(dot(crate.position() - Vec2{0, 0.5f}, way) > 0.2f);
}

TEST_CASE("a very slow kinematic body keeps moving, and carries its load") {
    World world{on_earth};
    const Vec2 velocity = GENERATE(Vec2{0.002f, 0}, Vec2{0, -0.002f}, Vec2{0, 0.002f});
    const Body lift = world.add({.type = BodyType::Kinematic, .position = {0, -0.5f}}, box(4, 1));
    const Body top = add_tower(world, 2).back();
    REQUIRE(steps_to_sleep(world));
    const Vec2 start = top.position();
    lift.set_velocity(velocity);
    run(world, 1200);
    CHECK(distance(lift.position(), Vec2{0, -0.5f} + 20 * velocity) < 1e-4f);
    CHECK(distance(top.position(), start + 20 * velocity) < 2e-3f);
}

TEST_CASE("a ball that grows in every step lifts its load, and never loses touch") {
    World world{on_earth};
    add_floor(world);
    const Body ball = world.add({.position = {0, 0.5f}, .locks = {.x = true}}, circle(0.5f));
    const Body lid = world.add({.position = {0, 1.5f}, .fixed_rotation = true}, box(1, 1));
    world.step();
    for (int i = 1; i <= 200; ++i) {
        ball.collider().set_shape(circle(0.5f + 0.0025f * real(i)));
        world.step();
        REQUIRE(world.events().contact_begin.size() + world.events().contact_end.size() == 0);
    }
    CHECK(ball.mass() == about(pi, 1e-4));
    CHECK(lid.position().y == about(2.5, 0.02));
    CHECK(std::abs(lid.velocity().y) < 0.05f);
}
