#include <algorithm>
#include <iterator>
#include <tuple>
#include <vector>

#include "support/counting_resource.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

struct Polled {
    std::vector<Contact> begins, ends, hits;
};

Polled poll(World& world, int steps) {
    Polled all;
    for (int i = 0; i < steps; ++i) {
        world.step();
        const Events events = world.events();
        all.begins.insert(all.begins.end(), events.contact_begin.begin(), events.contact_begin.end());
        all.ends.insert(all.ends.end(), events.contact_end.begin(), events.contact_end.end());
        all.hits.insert(all.hits.end(), events.hit.begin(), events.hit.end());
    }
    return all;
}

auto fields_of(const Contact& c) {
    return std::tuple{
        c.a.id(),          c.b.id(),          c.collider_a.id(), c.collider_b.id(), c.user_data_a, c.user_data_b,
        c.collider_data_a, c.collider_data_b, c.sensor,          c.normal.x,        c.normal.y,    c.point.x,
        c.point.y,         c.depth,           c.impulse,         c.approach_speed,  c.step};
}

bool same_contacts(View<Contact> one, View<Contact> other) {
    return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                      [](const Contact& a, const Contact& b) { return fields_of(a) == fields_of(b); });
}

/// A floor with a kink too slight to be a face of its own, and a wall at x = 2.
Shape corner_chain() { return chain({{-9, 0}, {0, 0.0002f}, {2, 0}, {2, 5}}); }

}  // namespace

TEST_CASE("a hit tells where, how fast and how hard") {
    const float speed = GENERATE(1.5f, 4.f, 60.f), restitution = GENERATE(0.f, 0.5f);
    World world{in_space};
    const Body floor = add_floor(world, {.user_data = 1});
    const Body ball = world.add({.position = {3, 1}, .velocity = {0, -speed}, .user_data = 7}, circle(0.5f),
                                {.density = 2, .restitution = restitution, .user_data = 8});
    const Polled seen = poll(world, 60);
    CAPTURE(speed, restitution);
    REQUIRE(seen.begins.size() == 1);
    REQUIRE(seen.hits.size() == 1);
    CHECK(seen.ends.size() == (restitution > 0 ? 1 : 0));
    CHECK(seen.begins[0].approach_speed == about(speed, 1e-3));

    const Contact hit = seen.hits[0].seen_from(floor);
    CHECK((hit.b == ball && hit.other(ball) == floor && hit.collider_b == ball.collider() && !hit.sensor));
    CHECK((hit.user_data_b == 7 && hit.collider_data_b == 8 && hit.collider_data_a == 1));
    CHECK(distance(hit.normal, {0, 1}) < 1e-5f);
    CHECK(distance(hit.point, {3, 0}) < 0.05f);
    CHECK(hit.approach_speed == about(speed, 1e-3));
    CHECK(hit.impulse == Approx((1 + restitution) * ball.mass() * speed).epsilon(0.01));
    CHECK_THROWS_AS(hit.other(world.ground()), Error);
}

TEST_CASE("an impact is one hit, wherever in the step it falls") {
    Rng rng{3};
    for (int i = 0; i < 300; ++i) {
        World world{i % 2 == 0 ? on_earth : in_space};
        add_static(world, {}, i % 3 == 0 ? corner_chain() : box(9, 1).moved({0, -0.5f}));
        const float speed = rng.uniform(1.2f, i % 5 == 0 ? 90 : 6);
        world.add({.position = {0, rng.uniform(0.55f, 0.8f)}, .velocity = {0, -speed}},
                  rng.chance(0.5f) ? circle(0.5f) : box(1, 1));
        CAPTURE(i, speed);
        REQUIRE(poll(world, 40).hits.size() == 1);
    }
}

TEST_CASE("slow impacts and near misses are no hits") {
    World world{in_space};
    add_static(world, {}, circle(1));
    SECTION("under the threshold, and over a lower one") {
        const bool lowered = GENERATE(false, true);
        Tuning tuning = world.tuning();
        if (lowered) tuning.hit_threshold = 0.5f;
        world.set_tuning(tuning);
        world.add({.position = {0, 1.7f}, .velocity = {0, -0.9f}}, circle(0.5f));
        const Polled seen = poll(world, 60);
        CHECK(seen.begins.size() == 1);
        CHECK(seen.hits.size() == (lowered ? 1 : 0));
    }
    SECTION("passing within the margin") {
        const float speed = GENERATE(3.f, 12.f, 40.f), start = GENERATE(-2.f, -2.05f, -2.1f, -2.15f);
        const Body ball = world.add({.position = {start, 1.515f}, .velocity = {speed, 0}}, circle(0.5f));
        CAPTURE(speed, start);
        CHECK(poll(world, 90).hits.empty());
        CHECK(ball.velocity() == Vec2{speed, 0});
    }
}

TEST_CASE("floor and wall of one chain are one touch, but two hits and two contacts") {
    World world{on_earth};
    const Body level = add_static(world, {}, corner_chain(), {.friction = 0});
    REQUIRE(level.collider().shape().pieces().size() == 3);
    const Body crate = world.add({.position = {0, 1}}, box(1, 1));
    CHECK(poll(world, 40).hits.size() == 1);
    REQUIRE(crate.contacts().size() == 1);
    CHECK(crate.contacts()[0].impulse == about(10.0 / 60, 1e-3));

    crate.set_velocity({3, 0});
    const Polled seen = poll(world, 35);
    CHECK(seen.begins.size() + seen.ends.size() == 0);
    REQUIRE(seen.hits.size() == 1);
    CHECK(distance(seen.hits[0].seen_from(level).normal, {-1, 0}) < 1e-3f);
    CHECK(world.touches().size() == 1);

    const std::vector<Contact> faces = crate.contacts();
    REQUIRE(faces.size() == 2);
    CHECK((faces[0].a == crate && faces[1].a == crate && level.contacts().size() == 2));
    CHECK(distance(faces[0].normal + faces[1].normal, {1, -1}) < 1e-3f);
}

TEST_CASE("depth is the overlap, and impulse the weight carried, asleep too") {
    World world{on_earth};
    const Body floor = add_floor(world);
    const Body low = add_crate(world, {0, 0.4f});
    world.step();
    CHECK(world.events().contact_begin.front().depth == about(0.1, 1e-5));
    run(world, 30);
    add_crate(world, low.position() + Vec2{0, 1}, {.density = 3});
    REQUIRE(steps_to_sleep(world));
    CHECK(poll(world, 5).ends.empty());
    REQUIRE(world.touches().size() == 2);
    for (const Contact& touch : world.touches())
        CHECK(touch.impulse == about((touch.involves(floor) ? 40.0 : 30.0) / 60, 5e-3));
}

TEST_CASE("an end comes with the next step, and has the user data of what was removed") {
    World world{on_earth};
    add_floor(world);
    const Body crate = world.add({.position = {0, 0.5f}, .user_data = 5}, box(1, 1), {.user_data = 6});
    world.step();
    world.remove(crate);
    world.add({.position = {0, 0.5f}, .user_data = 50}, box(1, 1), {.user_data = 60});
    CHECK(world.events().contact_end.empty());
    CHECK(world.events().contact_begin.front().seen_from(crate).user_data_a == 5);

    const Polled seen = poll(world, 2);
    REQUIRE((seen.ends.size() == 1 && seen.begins.size() == 1));
    const Contact end = seen.ends[0].seen_from(crate);
    CHECK((!end.a.valid() && end.user_data_a == 5 && end.collider_data_a == 6 && end.step == 2 && end.impulse == 0));
}

TEST_CASE("a pair is reported only if both colliders ask for events") {
    World world{on_earth};
    add_floor(world);
    const Body crate = add_crate(world, {0, 1}, {.events = false});
    const Polled silent = poll(world, 40);
    CHECK(silent.begins.size() + silent.hits.size() + world.touches().size() == 0);
    crate.collider().set_events(true);
    CHECK(poll(world, 3).begins.size() == 1);
    crate.collider().set_events(false);
    CHECK(poll(world, 3).ends.size() == 1);
}

TEST_CASE("touches and events stay as they are, whatever is edited before they are first read") {
    struct Scene {
        World world{on_earth};
        Body level = add_static(world, {}, corner_chain());
        Body zone = add_static(world, {1, 1}, circle(1), {.sensor = true});
        Body crate = add_crate(world, {1.5f, 0.49f});
        Body top = add_crate(world, {1.4f, 1.48f});
    };
    Scene plain, edited;
    plain.world.step();
    edited.world.step();
    auto& [world, level, zone, crate, top] = edited;
    SECTION("removed") { world.remove(GENERATE(true, false) ? crate : level); }
    SECTION("cleared") { world.clear(); }
    SECTION("nudged") { crate.teleport({1.45f, 0.5f}, 0.1f); }
    SECTION("dragged about") {
        for (int i = 0; i < 50; ++i) crate.teleport({1.5f - 0.01f * real(i), 0.5f}, 0);
    }
    SECTION("reshaped") { zone.collider().set_shape(circle(1.2f)); }
    SECTION("filtered out") { level.collider().set_filter({.mask = 0}); }
    SECTION("jointed") { world.add_revolute_joint({.a = level, .b = crate}); }
    SECTION("given another centre of mass") { crate.set_mass({1, {0.3f, 0}, 1}); }
    SECTION("given user data") { GENERATE(true, false) ? top.set_user_data(9) : level.collider().set_user_data(9); }
    SECTION("shifted") { world.shift_origin({5, 5}); }
    CHECK(plain.world.touches().size() == 4);
    CHECK(same_contacts(world.touches(), plain.world.touches()));
    CHECK(same_contacts(world.events().contact_begin, plain.world.events().contact_begin));
}

TEST_CASE("a body that is put to sleep on the move touches what is where it stopped") {
    World world{{.gravity = {}, .continuous = false}};
    add_floor(world);
    add_static(world, {0, 0.2f}, box(1, 0.2f), {.sensor = true});
    const Body ahead = add_static(world, {0, 1.5f}, box(1, 0.2f), {.sensor = true});
    const Body crate = world.add({.position = {0, 0.5f}, .velocity = {0, 30}}, box(1, 1));
    world.step();
    REQUIRE(world.touches().size() == 2);
    crate.sleep();
    CHECK(poll(world, 2).ends.size() == 2);
    REQUIRE(world.touches().size() == 1);
    CHECK(world.touches().front().a == ahead);
    CHECK_FALSE(crate.awake());
}

TEST_CASE("clear reports nothing") {
    World world{on_earth};
    add_floor(world);
    const std::vector<Body> tower = add_tower(world, 3);
    REQUIRE(steps_to_sleep(world));
    tower[2].teleport({9, 9}, 0);
    world.clear();
    world.step();
    const Events events = world.events();
    CHECK(events.contact_end.size() + events.moved.size() + events.woke.size() + world.touches().size() == 0);
}

TEST_CASE("moved has each body that moved or was teleported, once") {
    World world{in_space};
    const Body flying = world.add({.velocity = {1, 0}}, circle(1));
    const Body turning = world.add({.position = {9, 0}, .angular_velocity = 1}, circle(1));
    const Body wall = add_static(world, {20, 0}, box(1, 1));
    const Body gone = add_crate(world, {30, 0});
    add_crate(world, {40, 0});
    for (const Body body : {wall, flying, gone, wall}) body.teleport(body.position() + Vec2{0, 1}, 0);
    world.remove(gone);
    world.update(GENERATE(1.f, 3.f) / 60);
    std::vector<Body> moved(world.events().moved.begin(), world.events().moved.end());
    std::sort(moved.begin(), moved.end());
    CHECK(moved == std::vector{flying, turning, wall});
    world.step();
    CHECK(world.events().moved.size() == 2);
}

TEST_CASE("a game that follows fell_asleep and woke always knows who sleeps") {
    World world{on_earth};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f});
    bool awake = true;
    int changes = 0;
    world.on_fell_asleep([&](Body) { CHECK(std::exchange(awake, false)); });
    crate.on_woke([&](Body) { CHECK_FALSE(std::exchange(awake, true)); });
    Rng rng{5};
    for (int i = 0; i < 600; ++i) {
        while (i > 60 && rng.chance(0.3f)) rng.chance(0.5f) ? crate.sleep() : crate.wake();
        const bool before = awake;
        world.step();
        REQUIRE(awake == crate.awake());
        REQUIRE(world.events().woke.size() + world.events().fell_asleep.size() == (awake != before ? 1 : 0));
        changes += awake != before ? 1 : 0;
    }
    CHECK(changes > 20);
}

TEST_CASE("a View is a random-access range that refuses what it lacks") {
    static_assert(std::random_access_iterator<View<Contact>::Iterator>);
    World world{on_earth};
    const std::vector<Body> crates = add_tower(world, 4);
    world.step();
    const View<Body> moved = world.events().moved;
    REQUIRE(moved.end() - moved.begin() == 4);
    CHECK(std::is_permutation(moved.begin(), moved.end(), crates.begin()));
    CHECK((moved.begin()[2] == moved[2] && *(moved.end() - 1) == moved.back() && *(1 + moved.begin()) == moved[1]));
    CHECK(*std::make_reverse_iterator(moved.end()) == moved.back());
    CHECK(moved.begin()->id() == moved.front().id());
    CHECK(moved.begin() < moved.end());
    CHECK_THROWS_AS(moved[4], Error);
    CHECK_THROWS_AS(View<Body>{}.front(), Error);
    world.update(0);
    CHECK_THROWS_AS(moved[0], Error);
}

TEST_CASE("a steady step allocates nothing with events, listeners, sensors, bullets and hooks") {
    CountingResource memory;
    World world{{.gravity = {}, .memory = &memory}};
    add_static(world, {}, loop({{-4, -4}, {4, -4}, {4, 4}, {-4, 4}}), {.friction = 0, .restitution = 1});
    add_static(world, {}, box(0.1f, 8), {.sensor = true});
    for (int i = 0; i < 3; ++i)
        world.add({.position = {2, real(i)}, .velocity = {30 + 7 * real(i), 0}, .bullet = true}, circle(0.1f));
    int calls = 0;
    const auto count = [&](const Contact&) { ++calls; };
    world.on_contact_begin(count);
    world.on_contact_stay(count);
    world.on_hit(count);
    world.set_pre_solve([](PreSolve& face) { face.friction = 0; });
    for (int i = 0; i < 1500; ++i) world.update(1.f / 30);
    const std::size_t before = memory.allocations();
    calls = 0;
    for (int i = 0; i < 100; ++i) world.update(1.f / 30);
    CHECK(calls > 100);
    CHECK(memory.allocations() == before);
}
