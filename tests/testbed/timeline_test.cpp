#include <cstdint>
#include <vector>

#include "scenes/registry.hpp"
#include "support/catch.hpp"
#include "testbed/model/tools.hpp"

using namespace rigid;
using namespace rigid::testbed;

namespace {

const scenes::Scene& named(std::string_view name) { return *scenes::find_scene(name); }

std::uint64_t hash_of(const Run& run) { return run.world().hash() ^ (run.script().hash ? run.script().hash() : 0); }

void take_steps(Session& session, int count) {
    for (int i = 0; i < count; ++i) {
        session.step();
        session.record();
    }
}

/// Against a run that never went back.
void check_replay(const scenes::Scene& scene, int steps, const char* smallest = nullptr) {
    INFO(scene.name);
    Session session(scene, {.moments = 16});
    if (smallest != nullptr) session.set_parameter(smallest, 1);
    const Run& run = session.focused();
    std::vector<std::uint64_t> hashes{hash_of(run)};
    while (std::ssize(hashes) <= steps) {
        session.step();
        hashes.push_back(hash_of(run));
    }
    const bool sound = run.script().sound();

    for (const int back_to : {steps * 2 / 3, steps / 4, 0}) {
        session.seek(session.timeline().nearest(back_to, 0));
        auto step = static_cast<int>(run.world().step_count());
        REQUIRE(step < steps);
        while (step < steps && hash_of(run) == hashes[step]) {
            session.step();
            ++step;
        }
        CHECK(step == steps);
        CHECK(hash_of(run) == hashes[step]);
        CHECK(run.script().sound() == sound);
        CHECK(run.fault().empty());
    }
}

}  // namespace

TEST_CASE("a playable scene plays the same after going back") {
    for (const scenes::Scene& scene : scenes::playable_scenes()) check_replay(scene, scene.steps);
}

TEST_CASE("a showcase scene plays the same after going back") {
    // Far enough for the scripts that keep state to have changed it.
    for (const scenes::Scene& scene : scenes::showcase_scenes()) {
        scenes::Parameters defaults;
        const bool keeps_state = scenes::Simulation(scene, defaults).script().save != nullptr;
        check_replay(scene, keeps_state ? minimum(scene.steps, 420) : 90);
    }
}

TEST_CASE("a speed scene with a script plays the same after going back") {
    check_replay(named("rain"), 30, "shelves");
    check_replay(named("junkyard"), 12, "rows");
    check_replay(named("small_game"), 90);
    check_replay(named("rays"), 3);
}

TEST_CASE("whole showcase scenes, and rain that replaces its dolls, play the same after going back", "[.slow]") {
    for (const scenes::Scene& scene : scenes::showcase_scenes()) check_replay(scene, scene.steps);
    check_replay(named("rain"), 360, "shelves");
}

TEST_CASE("going back keeps the future until the next step") {
    Session session(named("bounce"));
    const Run& run = session.focused();
    take_steps(session, 40);
    run.world().bodies().back().set_velocity({1, 2});
    const std::uint64_t latest = hash_of(run);

    session.step_back();
    CHECK(session.paused);
    CHECK(run.world().step_count() == 39);
    session.seek(10);
    session.record();
    CHECK(run.history().size() == 10);
    session.step_forward();
    CHECK(run.world().step_count() == 11);
    session.seek(40);
    CHECK(hash_of(run) == latest);
    CHECK(run.history().size() == 40);

    session.seek(10);
    take_steps(session, 2);
    CHECK(session.timeline().size() == 13);
    CHECK(run.history().size() == 12);
    session.seek(0);
    session.step_back();
    CHECK(run.world().step_count() == 0);
}

TEST_CASE("a change of tuning holds from the moment gone back to") {
    Session session(named("bounce"));
    World& world = session.focused().world();
    take_steps(session, 30);
    session.seek(20);
    world.set_gravity({0, 10});
    world.set_threads(2);
    session.seek(10);
    take_steps(session, 20);
    CHECK(world.bodies().back().velocity().y == Approx((20 - 10) * 10 / 60.0).epsilon(0.001));
    CHECK(world.threads() == 2);
}

TEST_CASE("frames of several steps give a moment for each, on both sides") {
    Session session(named("caves"));
    session.set_split(true);
    session.speed = 2;
    for (int frame = 0; frame < 10; ++frame) session.advance(1.f / 30);
    CHECK(session.timeline().size() == 41);
    session.step_back();
    for (const auto& run : session.runs()) CHECK(run->world().step_count() == 39);
}

TEST_CASE("the timeline keeps to its budget, densest at the present") {
    Session session(named("tower"), {.bytes = 300'000});
    const Timeline& timeline = session.timeline();
    std::size_t most = 0;
    for (int i = 0; i < 400; ++i) {
        session.step();
        most = maximum(most, timeline.bytes());
    }
    CHECK(most <= 300'000);
    CHECK(most > 250'000);
    REQUIRE(timeline.size() < 200);
    CHECK(timeline.step_of(0, 0) == 0);
    CHECK(timeline.step_of(timeline.size() - 2, 0) == 399);
    CHECK(absolute(timeline.step_of(timeline.nearest(200, 0), 0) - 200) < 60);
}

TEST_CASE("the grip and the selection are the present's, whatever the moment") {
    Session session(named("bounce"));
    const World& world = session.focused().world();
    const Body ball = world.bodies().back();
    Tools tools;
    take_steps(session, 5);
    REQUIRE(tools.press(session, ball.position(), 0.05f));
    tools.move(session, {0, 6});
    take_steps(session, 20);

    session.seek(2);
    CHECK(session.selection().body == ball.id());
    take_steps(session, 100);
    CHECK(world.joints().size() == 1);
    CHECK(distance(ball.position(), {0, 6}) < 0.1f);

    tools.release(session);
    session.seek(50);
    CHECK(world.joints().empty());
}

TEST_CASE("going back undoes a removal, and the fault that it caused") {
    Session session(named("caves"));
    const Run& run = session.focused();
    take_steps(session, 3);
    session.select({.body = run.world().find("hero").id()});
    remove_selected(session);
    take_steps(session, 3);
    REQUIRE_FALSE(run.fault().empty());
    session.seek(3);
    take_steps(session, 3);
    CHECK(run.fault().empty());
}

TEST_CASE("a key takes a game over from its pilot, and a tap between steps counts") {
    Session session(named("dungeon"));
    const auto hero = [&] { return session.focused().script().game->hero(); };
    const Vec2 start = hero();
    take_steps(session, 5);
    CHECK(hero().x > start.x);

    session.press(&scenes::Pad::down);
    session.release(&scenes::Pad::down);
    take_steps(session, 20);
    const Vec2 rest = hero();
    CHECK(rest.y < start.y);
    take_steps(session, 5);
    CHECK(hero() == rest);

    session.seek(5);
    CHECK_FALSE(session.focused().controller.in_use);
}
