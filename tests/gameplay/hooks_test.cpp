#include <functional>
#include <optional>
#include <stdexcept>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Sets one of the four hooks to run `code`, and otherwise to change nothing.
void set_hook(World& world, int which, const std::function<void()>& code) {
    const auto giving = [code](auto answer) {
        return [code, answer](Collider, Collider) {
            code();
            return answer;
        };
    };
    if (which == 0) world.set_pair_filter(giving(true));
    if (which == 1) world.set_friction_combine(giving(0.6f));
    if (which == 2) world.set_restitution_combine(giving(0.f));
    if (which == 3) world.set_pre_solve([code](PreSolve&) { code(); });
}

}  // namespace

TEST_CASE("combine hooks decide friction and bounce, until they are taken away") {
    World world{on_earth};
    const Body floor = add_floor(world, {.user_data = 2});
    const Body crate = world.add({.position = {0, 0.5f}, .velocity = {9, 0}}, box(1, 1), {.user_data = 1});
    world.step();
    world.set_friction_combine(
        [](Collider a, Collider b) { return 0.1f * static_cast<float>(a.user_data() * b.user_data()); });
    const auto braking = [&] {
        const float before = crate.velocity().x;
        run(world, 30);
        return 2 * (before - crate.velocity().x);
    };
    CHECK(braking() == about(2, 0.02));
    world.set_friction_combine({});
    CHECK(braking() == about(6, 0.06));

    world.set_restitution_combine([&](Collider a, Collider) { return a.body() == floor ? 0.5f : 0.f; });
    const Body ball = world.add({.position = {-9, 1}, .velocity = {0, -8}, .gravity_scale = 0}, circle(0.5f));
    run(world, 10);
    CHECK(ball.velocity().y == about(4, 0.04));
}

TEST_CASE("the pair filter keeps pairs apart, and refilter asks it again") {
    World world{on_earth};
    add_floor(world, {.user_data = 1});
    const Body shelf = add_static(world, {0, 2.5f}, box(4, 1));
    bool solid = false;
    world.set_pair_filter([&](Collider a, Collider b) { return solid || (a.body() != shelf && b.body() != shelf); });
    const Body fast = world.add({.position = {1, 6}, .velocity = {0, -200}}, circle(0.2f));
    const Body crate = add_crate(world, {-1, 3.5f});
    world.step();
    CHECK(crate.contacts().empty());
    CHECK(fast.position().y < 3);

    world.remove(fast);
    solid = true;
    shelf.collider().refilter();
    REQUIRE(steps_to_sleep(world));
    CHECK(crate.position().y == about(3.5, 0.01));

    solid = false;
    crate.collider().refilter();
    world.step();
    CHECK(world.events().contact_end.size() == 1);
    run(world, 90);
    CHECK(crate.position().y == about(0.5, 0.01));
}

TEST_CASE("pre-solve lets a body through at any speed, and is told how it comes") {
    const float speed = GENERATE(3.f, 200.f);
    const bool enabled = GENERATE(false, true);
    World world{in_space};
    const Body wall = add_static(world, {}, box(0.2f, 4));
    const Body ball = world.add({.position = {-1, 0}, .velocity = {speed, 0}}, circle(0.2f));
    std::optional<Contact> first;
    world.set_pre_solve([&](PreSolve& face) {
        if (!first) first = face.contact.seen_from(wall);
        face.enabled = enabled;
    });
    run(world, 60);
    CHECK(ball.position().x == about(enabled ? -0.3f : speed - 1, 0.01));
    REQUIRE(first);
    CHECK(distance(first->normal, {-1, 0}) < 1e-4f);
    CHECK(first->approach_speed == about(speed, 1e-3));
}

TEST_CASE("what pre-solve changes lasts for one step") {
    World world{sleepless};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f});
    bool on = true;
    world.set_pre_solve([&](PreSolve& face) {
        if (!on) return;
        face.friction = 0.2f;
        face.surface_speed = 5;
    });
    run(world, 60);
    CHECK(crate.velocity().x == about(2, 0.02));
    SECTION("the hook changes nothing") { on = false; }
    SECTION("the hook is taken away") { world.set_pre_solve({}); }
    run(world, 10);
    CHECK(crate.velocity().x == about(1, 0.03));
}

TEST_CASE("pre-solve can make one impact bounce") {
    World world{in_space};
    add_floor(world);
    const Body ball = world.add({.position = {0, 1}, .velocity = {0, -GENERATE(4.f, 100.f)}}, circle(0.5f));
    const float speed = -ball.velocity().y;
    world.set_pre_solve([](PreSolve& face) { face.restitution = 0.75f; });
    run(world, 20);
    CHECK(ball.velocity().y == Approx(0.75f * speed).epsilon(0.01));
}

TEST_CASE("a hook may read the world, but a change is refused") {
    World world{on_earth};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f});
    int asked = 0, refused = 0;
    const auto attempt = [&](const std::function<void()>& change) {
        try {
            change();
        } catch (const Error& error) {
            refused += error.code() == ErrorCode::Reentrant ? 1 : 0;
        }
    };
    set_hook(world, GENERATE(0, 1, 2, 3), [&] {
        ++asked;
        CHECK(world.raycast({0, 5}, {0, -5}).value_or(RayHit{}).body == crate);
        attempt([&] { world.remove(crate); });
        attempt([&] { crate.kick({1, 0}); });
        attempt([&] { crate.collider().set_friction(0); });
        attempt([&] { world.set_pre_solve({}); });
        attempt([&] { world.step(); });
    });
    run(world, 3);
    CHECK(asked > 0);
    CHECK(refused == 5 * asked);
}

TEST_CASE("a hook that throws counts as none, and its exception leaves the step") {
    World world{on_earth}, plain{on_earth};
    bool throws = true;
    set_hook(world, GENERATE(0, 1, 2, 3), [&] {
        if (throws) throw std::logic_error{"hook"};
    });
    for (World* each : {&world, &plain}) {
        add_floor(*each);
        add_tower(*each, 3);
    }
    CHECK_THROWS_WITH(world.step(), "hook");
    CHECK(world.events().contact_begin.size() == 3);
    throws = false;
    run(world, 19);
    run(plain, 20);
    CHECK(world.hash() == plain.hash());
}

TEST_CASE("an exception from a hook during an edit leaves the next step or update") {
    World world{on_earth};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f});
    bool throws = false;
    set_hook(world, 0, [&] {
        if (throws) throw std::logic_error{"hook"};
    });
    world.step();
    throws = true;
    crate.collider().refilter();
    throws = false;
    SECTION("step") { CHECK_THROWS_WITH(world.step(), "hook"); }
    SECTION("update while paused") {
        world.set_paused(true);
        CHECK_THROWS_WITH(world.update(1), "hook");
    }
    run(world, 30);
    CHECK(crate.position().y == about(0.5, 0.01));
}

TEST_CASE("a hook's bad answer is named and not used") {
    World world{on_earth}, plain{on_earth};
    for (World* each : {&world, &plain}) {
        add_floor(*each);
        each->add({.position = {0, 0.5f}, .velocity = {3, 0}}, box(1, 1));
    }
    SECTION("combine") {
        world.set_friction_combine([](Collider, Collider) { return -1.f; });
    }
    SECTION("pre-solve") {
        world.set_pre_solve([](PreSolve& face) { face.friction = -1; });
    }
    CHECK_THROWS_WITH(world.step(), ContainsSubstring("hook") && ContainsSubstring("is -1"));
    plain.step();
    CHECK(world.hash() == plain.hash());
}

TEST_CASE("a belt runs round its collider, and belts on both sides add up") {
    const float angle = GENERATE(0.f, 1.f, pi);
    const Rot turn = rotation(angle);
    World world{{.gravity = rotate(turn, {0, -10})}};
    add_static(world, {}, box(40, 1).moved({}, angle), {.surface_speed = 2});
    const float tread = GENERATE(0.f, 0.5f);
    const Body crate =
        world.add({.position = rotate(turn, {0, 1}), .angle = angle}, box(1, 1), {.surface_speed = tread});
    run(world, 90);
    CHECK(distance(crate.velocity(), rotate(turn, {2 + tread, 0})) < 0.01f);
}

TEST_CASE("rolling resistance stops a ball where its torque says") {
    World world{on_earth};
    add_floor(world, {.rolling_resistance = 0.1f});
    const Body ball = world.add({.position = {0, 0.5f}, .velocity = {2, 0}, .angular_velocity = -4}, circle(0.5f));
    REQUIRE(steps_to_sleep(world));
    CHECK(ball.position().x == about(2 * 2 / (2 * (0.1 * 10 / 1.5)), 0.06));
}
