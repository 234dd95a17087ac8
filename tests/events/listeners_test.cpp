#include <array>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// A crate that strikes the floor in the first step.
struct Landing {
    World world{on_earth};
    Body floor = add_floor(world);
    Body crate = world.add({.position = {0, 0.51f}, .velocity = {0, -2}}, box(1, 1));
};

}  // namespace

TEST_CASE("listeners are called in the documented order") {
    Landing scene;
    World& world = scene.world;
    std::string log;
    const auto note = [&](const char* word) { return [&log, word](auto&&...) { log += word; }; };
    world.on_step(note("step"));
    world.on_fell_asleep(note("asleep "));
    world.on_moved(note("moved "));
    world.on_woke(note("woke "));
    world.on_contact_stay(note("stay "));
    world.on_hit(note("hit "));
    world.on_contact_begin(note("begin "));
    world.on_contact_end(note("end "));
    world.on_before_step([&](float dt) { log = dt == 0.02f ? "before " : "wrong dt "; });

    world.step(0.02f);
    CHECK(log == "before begin hit moved step");
    scene.crate.sleep();
    world.step(0.02f);
    CHECK(log == "before stay asleep step");
    world.step(0.02f);
    CHECK(log == "before stay step");
    scene.crate.teleport({0, 5}, 0);
    world.step(0.02f);
    CHECK(log == "before end woke moved step");
}

TEST_CASE("listeners get what polling gets, over all steps of an update") {
    World world{on_earth};
    add_floor(world);
    for (int i = 0; i < 6; ++i)
        world.add({.position = {0.1f * real(i), 1 + real(i)}}, circle(0.4f), {.restitution = 0.7f});
    using Key = std::tuple<Body, Body, std::uint64_t, float>;
    const auto key = [](const Contact& c) { return Key{c.a, c.b, c.step, c.impulse}; };
    std::array<std::vector<Key>, 3> heard, polled;
    world.on_contact_begin([&](const Contact& c) { heard[0].push_back(key(c)); });
    world.on_contact_end([&](const Contact& c) { heard[1].push_back(key(c)); });
    world.on_hit([&](const Contact& c) { heard[2].push_back(key(c)); });
    for (int frame = 0; frame < 60; ++frame) {
        world.update(0.06f);
        for (const Contact& c : world.events().contact_begin) polled[0].push_back(key(c));
        for (const Contact& c : world.events().contact_end) polled[1].push_back(key(c));
        for (const Contact& c : world.events().hit) polled[2].push_back(key(c));
    }
    CHECK(heard[2].size() > 10);
    CHECK((heard == polled));
}

TEST_CASE("a body's listeners hear of it alone, as a, until the end that its removal causes") {
    Landing scene;
    add_crate(scene.world, {5, 0.5f});
    const auto token = std::make_shared<int>();
    std::string log;
    const auto note = [&](char letter) {
        return [&, letter, token](const Contact& contact) {
            CHECK((contact.a == scene.crate && contact.b == scene.floor && contact.normal.y < -0.99f));
            log += letter;
        };
    };
    scene.crate.on_contact_begin(note('b'));
    scene.crate.on_hit(note('h'));
    scene.crate.on_contact_stay(note('s'));
    scene.crate.on_contact_end(note('e'));
    scene.floor.on_moved([&](Body) { log += '!'; });
    run(scene.world, 2);
    scene.world.remove(scene.crate);
    add_crate(scene.world, {0, 0.5f});
    run(scene.world, 3);
    CHECK(log == "bhse");
    CHECK(token.use_count() == 1);
}

TEST_CASE("a Connection takes its listener off when it goes") {
    std::optional<World> world{std::in_place};
    int calls = 0;
    const auto connect = [&] { return world->scoped(world->on_step([&] { ++calls; })); };
    Connection connection = connect();
    CHECK(connection.connected());
    int expected = 1;
    SECTION("out of scope") { const Connection brief = connect(); }
    SECTION("moved") {
        Connection other = std::move(connection);
        connection = std::move(other);
    }
    SECTION("replaced") { connection = connect(); }
    SECTION("released") {
        CHECK(connection.release() != ListenerId{});
        connection = {};
    }
    SECTION("disconnected") {
        connection.disconnect();
        expected = 0;
    }
    SECTION("in a world that was moved") {
        World other = std::move(*world);
        *world = std::move(other);
    }
    world->step();
    CHECK(calls == expected);
    world.reset();
    CHECK_FALSE(connection.connected());
}

TEST_CASE("a listener may take itself and others off, and add more") {
    World world;
    std::string log;
    ListenerId first{}, second{};
    first = world.on_step([&, word = std::string(40, 'x')] {
        world.off(first);
        world.off(second);
        world.off(second);
        world.on_step([&] { log += 'n'; });
        log += word.back();  // Its captures must still be there.
    });
    second = world.on_step([&] { log += '2'; });
    world.on_step([&] { log += '3'; });
    run(world, 2);
    CHECK(log == "x33n");
    CHECK_THROWS_AS(world.on_step({}), Error);
}

TEST_CASE("a listener that owns the Connection of another takes it along") {
    World world;
    int calls = 0;
    auto owned = std::make_shared<Connection>(world.scoped(world.on_step([&] { ++calls; })));
    const ListenerId owner = world.on_step([kept = std::move(owned)] {});
    SECTION("between steps") {
        world.step();
        world.off(owner);
    }
    SECTION("from a listener") {
        world.on_step([&] { world.off(owner); });
    }
    run(world, 3);
    CHECK(calls == 1);
}

TEST_CASE("a ball on the seam of two bricks removes itself and both from its listener") {
    World world{in_space};
    for (const float x : {-0.5f, 0.5f}) add_static(world, {x, 2}, box(1, 0.5f));
    world.add({.velocity = {0, GENERATE(3.f, 50.f)}}, circle(0.2f));
    int begins = 0, ends = 0;
    world.on_contact_begin([&](const Contact& contact) {
        ++begins;
        world.remove(contact.a);
        world.remove(contact.b);
    });
    world.on_contact_end([&](const Contact&) { ++ends; });
    run(world, 60);
    CHECK(world.bodies().empty());
    CHECK((begins == 2 && ends == 2));
}

TEST_CASE("a listener may clear the world and build another") {
    Landing scene;
    int hits = 0;
    scene.world.on_contact_begin([&](const Contact& contact) {
        if (!contact.involves(scene.crate)) return;
        scene.world.clear();
        add_floor(scene.world);
        add_tower(scene.world, 40);
    });
    scene.world.on_hit([&](const Contact& contact) { hits += contact.involves(scene.crate) ? 1 : 0; });
    scene.world.update(2.f / 60);
    CHECK(hits == 1);
    CHECK(scene.world.touches().size() == 40);
    CHECK(scene.world.events().contact_end.empty());
}

TEST_CASE("a listener that throws keeps nothing from the others, and the world goes on") {
    Landing scene, undisturbed;
    int heard = 0;
    scene.world.on_contact_begin([](const Contact&) { throw std::logic_error{"first"}; });
    scene.world.on_hit([](const Contact&) { throw std::logic_error{"second"}; });
    scene.world.on_hit([&](const Contact&) { ++heard; });
    CHECK_THROWS_WITH(scene.world.step(), "first");
    CHECK(heard == 1);
    CHECK(scene.world.events().contact_begin.size() == 1);
    run(scene.world, 9);
    run(undisturbed.world, 10);
    CHECK(scene.world.hash() == undisturbed.world.hash());
}

TEST_CASE("a listener cannot step its own world") {
    Landing scene;
    const bool by_update = GENERATE(false, true);
    std::optional<ErrorCode> code;
    scene.world.on_contact_begin([&](const Contact&) {
        try {
            by_update ? static_cast<void>(scene.world.update(1)) : scene.world.step();
        } catch (const Error& error) {
            code = error.code();
        }
    });
    scene.world.step();
    CHECK((code == ErrorCode::Reentrant));
    CHECK(scene.world.step_count() == 1);
    CHECK(scene.world.events().contact_begin.size() == 1);
}
