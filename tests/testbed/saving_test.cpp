#include <functional>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "testbed/desk.hpp"
#include "testbed/model/tools.hpp"

using namespace rigid;
using namespace rigid::testbed;

namespace {

constexpr const char* yard = R"({"version": 1, "world": {"gravity": [0, -10], "paused": true}, "bodies": [
  {"name": "floor", "type": "static", "colliders": [{"box": [80, 1]}]},
  {"name": "ball", "position": [0, 50], "velocity": [1, 0], "colliders": [{"circle": 0.5}]},
  {"name": "crate", "position": [5, 9], "colliders": [{"box": [1, 1]}]},
  {"name": "sleeper", "position": [20, 1], "awake": false, "colliders": [{"box": [1, 1]}]},
  {"name": "arm", "position": [-10, 20], "angular_velocity": 2, "colliders": [{"box": [2, 1]}]},
  {"name": "slider", "position": [-14, 20], "colliders": [{"circle": 0.5}]}],
 "joints": [{"kind": "revolute", "b": "arm", "anchor": [-11, 20]},
            {"kind": "prismatic", "a": "arm", "b": "slider", "anchor": [-14, 20]}]})";

void use(Desk& desk, Tool tool, Vec2 at) {
    Tools tools;
    tools.tool = tool;
    tools.press(desk.session, at, 0.05f);
    tools.release(desk.session);
}

void set_friction(Desk& desk, Body body, float friction) {
    desk.session.edit().set(body.collider(), &Collider::friction, &Collider::set_friction, friction);
}

std::string text_of(const World& world) { return io::scene_text(world).value(); }

/// Adds a body in each step, as a fountain does.
scenes::Script build_fountain(World& world, scenes::Parameters& parameters) {
    world.add({.position = {parameters.number("x", 0, 0, 9), 0}, .name = "box"}, box(1, 1));
    return {.before_step = [&world](int step) {
        world.add({.position = {3 * static_cast<float>(step), 30}}, circle(0.5f));
    }};
}

const scenes::Scene fountain{.name = "fountain", .world = {.gravity = {}}, .build = build_fountain};

}  // namespace

TEST_CASE("Save writes a setting onto the starting state, and the run and its timeline go on") {
    Desk desk;
    desk.open("yard.json", yard);
    World expected = desk.load("yard.json");
    desk.run(40);
    desk.world().set_gravity({0, -20});
    const std::uint64_t running = desk.world().hash();
    CHECK(desk.session.unsaved());

    desk.document.save();
    desk.document.poll();
    CHECK_FALSE(desk.asks());
    CHECK_FALSE(desk.session.unsaved());
    CHECK(desk.world().hash() == running);
    CHECK(desk.session.timeline().size() == 41);
    expected.set_gravity({0, -20});
    expected.find("sleeper").sleep();
    CHECK(desk.read("yard.json") == text_of(expected));
}

TEST_CASE("Save and Restart keep each kind of edit, and nothing that the run did") {
    Desk desk;
    desk.open("yard.json", yard);
    World expected = desk.load("yard.json");
    const World& world = desk.world();
    Session& session = desk.session;
    desk.run(30);

    use(desk, Tool::Bullet, {0, 90});
    use(desk, Tool::Explode, world.find("ball").position() - Vec2{1, 0});
    use(desk, Tool::Spawn, {30, 30});
    const Body spawned = world.query_point({30, 30}).at(0).body();
    desk.run(10);
    set_friction(desk, spawned, 0.125f);
    expected.add({.position = {30, 30}}, box(1, 1), {.density = 1, .friction = 0.125f});

    use(desk, Tool::Delete, world.find("crate").position());
    expected.remove(expected.find("crate"));

    const Body ball = world.find("ball");
    session.edit().move(ball, {7, ball.position().y});
    session.edit().turn(ball, 0.5f);
    session.edit().set(ball, &Body::velocity, &Body::set_velocity, {ball.velocity().x, 3});
    session.edit().set(ball, &Body::type, &Body::set_type, BodyType::Kinematic);
    expected.find("ball").teleport({7, 50}, 0.5f);
    expected.find("ball").set_velocity({1, 3});
    expected.find("ball").set_type(BodyType::Kinematic);

    session.edit().set(world.joints()[0].as<RevoluteJoint>(), &RevoluteJoint::motor, &RevoluteJoint::set_motor, {2, 9});
    expected.joints()[0].as<RevoluteJoint>().set_motor({2, 9});
    const auto slide = world.joints()[1].as<PrismaticJoint>();
    REQUIRE(absolute(slide.a().angle()) > 0.1f);
    session.edit().set_axis(slide, {0, 1});
    CHECK(distance(slide.axis(), {0, 1}) < 1e-6f);
    expected.joints()[1].as<PrismaticJoint>().set_local_axis(slide.local_axis());

    Tools tools;
    REQUIRE(tools.press(session, spawned.position(), 0.05f));
    desk.run(10);
    desk.document.save();
    CHECK(desk.read("yard.json") == text_of(expected));

    session.restart();
    expected.set_paused(false);
    CHECK(text_of(desk.world()) == text_of(expected));
    CHECK_FALSE(session.unsaved());

    session.edit().remove(desk.world().joints()[0]);
    desk.document.save();
    CHECK(desk.load("yard.json").joints().size() == 1);
}

TEST_CASE("an edit finds its body among those that a script adds, and theirs are not saved") {
    Desk desk;
    desk.document.open(fountain);
    desk.document.set_parameter("x", 4);
    desk.run(5);
    use(desk, Tool::Spawn, {0, 10});
    use(desk, Tool::Spawn, {5, 10});
    set_friction(desk, desk.world().query_point({5, 10}).at(0).body(), 0.25f);
    const Body drop = desk.world().query_point({0, 30}).at(0).body();
    set_friction(desk, drop, 0.75f);
    CHECK(drop.collider().friction() == 0.75f);
    use(desk, Tool::Delete, {3, 30});

    desk.type_path("saved.json");
    desk.document.save();
    const World saved = desk.load("saved.json");
    CHECK(saved.bodies().size() == 3);
    CHECK(saved.find("box").position().x == 4);
    CHECK(saved.query_point({0, 10}).at(0).friction() == ColliderDef{}.friction);
    CHECK(saved.query_point({5, 10}).at(0).friction() == 0.25f);
}

TEST_CASE("going back on the timeline undoes an edit, and Save asks before it takes one out of the file") {
    Desk desk;
    desk.open("yard.json", yard);
    desk.run(5);
    use(desk, Tool::Spawn, {30, 30});
    desk.run(5);
    desk.session.seek(2);
    CHECK(desk.session.edits_ahead());
    CHECK(desk.session.unsaved());
    desk.session.seek(10);
    desk.document.save();
    CHECK(desk.load("yard.json").bodies().size() == 7);

    desk.session.seek(2);
    CHECK_FALSE(desk.session.unsaved());
    use(desk, Tool::Spawn, {40, 40});
    CHECK(desk.session.timeline().size() == 3);
    set_friction(desk, desk.world().query_point({40, 40}).at(0).body(), 0.25f);
    desk.document.save();
    REQUIRE(desk.asks());
    desk.document.answer(Answer::Yes);
    const World saved = desk.load("yard.json");
    CHECK(saved.query_point({30, 30}).empty());
    CHECK(saved.query_point({40, 40}).at(0).friction() == 0.25f);
}

TEST_CASE("an edit that the world refuses is not recorded") {
    Desk desk;
    CHECK_THROWS_AS(set_friction(desk, desk.world().bodies().back(), -1), Error);
    CHECK_FALSE(desk.session.unsaved());
    CHECK_NOTHROW(desk.session.restart());
}

TEST_CASE("every way to lose an edit asks first") {
    const std::vector<std::function<void(Desk&)>> ways{
        [](Desk& desk) { desk.document.open(fountain); },
        [](Desk& desk) { desk.open("other.json", yard); },
        [](Desk& desk) { desk.document.open_file(desk.folder / "saved.json"); },
        [](Desk& desk) { desk.document.revert(); },
        [](Desk& desk) { desk.document.set_parameter("x", 1); },
        [](Desk& desk) { desk.document.leave([&desk] { desk.session.revert(); }); },
        [](Desk& desk) {
            desk.write("saved.json", desk.read("saved.json") + " ");
            desk.document.poll();
        },
    };
    for (std::size_t way = 0; way < ways.size(); ++way) {
        CAPTURE(way);
        Desk desk;
        desk.document.open(fountain);
        desk.type_path("saved.json");
        desk.document.save();
        use(desk, Tool::Spawn, {30, 30});

        ways[way](desk);
        REQUIRE(desk.asks());
        desk.document.answer(Answer::Cancel);
        desk.document.poll();
        CHECK_FALSE(desk.asks());
        CHECK(desk.world().query_point({30, 30}).size() == 1);

        ways[way](desk);
        REQUIRE(desk.asks());
        desk.document.answer(desk.document.question()->no.label != nullptr ? Answer::No : Answer::Yes);
        CHECK(desk.world().query_point({30, 30}).empty());
        CHECK(desk.load("saved.json").bodies().size() == 1);
    }
}

TEST_CASE("running and playing are not edits, and a setting or a parameter is") {
    Desk desk;
    desk.document.open(fountain);
    use(desk, Tool::Bullet, {0, 9});
    use(desk, Tool::Explode, {1, 0});
    desk.run(5);
    CHECK_FALSE(desk.session.unsaved());
    desk.world().set_hz(30);
    desk.session.restart();
    CHECK(desk.session.unsaved());
    desk.session.revert();
    CHECK(desk.world().hz() == 60);
    desk.document.set_parameter("x", 1);
    CHECK(desk.session.unsaved());
}

TEST_CASE("saving on the way to another file writes to the file that was edited") {
    Desk desk;
    desk.open("yard.json", yard);
    desk.world().set_hz(30);
    desk.type_path("other.json");
    desk.open("other.json", yard);
    desk.document.answer(Answer::Yes);
    CHECK(desk.load("yard.json").hz() == 30);
    CHECK(desk.read("other.json") == yard);
    CHECK(desk.session.scene().name == "other.json");
}

TEST_CASE("closing a side of a split view asks if only that side has an edit") {
    Desk desk;
    desk.world().set_hz(30);
    desk.document.toggle_split();
    desk.document.toggle_split();
    REQUIRE_FALSE(desk.session.split());

    desk.document.toggle_split();
    set_friction(desk, desk.world().bodies().back(), 0.25f);
    desk.session.focus = 0;
    desk.document.toggle_split();
    CHECK(desk.asks());
    desk.document.answer(Answer::Cancel);
    desk.session.focus = 1;
    desk.document.toggle_split();
    desk.document.answer(Answer::Yes);
    CHECK_FALSE(desk.session.split());
    CHECK(desk.world().bodies().back().collider().friction() == 0.25f);
}

TEST_CASE("a setting that was saved follows the file again") {
    Desk desk;
    desk.open("yard.json", yard);
    desk.world().set_hz(30);
    desk.document.save();
    desk.write("yard.json", yard);
    desk.document.poll();
    CHECK(desk.world().hz() == 60);
    CHECK_FALSE(desk.session.unsaved());
}

TEST_CASE("Save asks before it replaces another scene, a change made on disk, or comments") {
    Desk desk;
    const std::string commented = std::string("// My yard\n") + yard;
    desk.open("yard.json", commented);
    desk.world().set_hz(30);
    const char* name = "yard.json";
    SECTION("comments") {}
    SECTION("a change") { desk.write(name, yard); }
    SECTION("another scene") {
        name = "other.json";
        desk.write(name, yard);
        desk.type_path(name);
    }
    const std::string before = desk.read(name);
    desk.document.save();
    REQUIRE(desk.asks());
    desk.document.answer(Answer::No);
    CHECK(desk.read(name) == before);
    desk.document.save();
    desk.document.answer(Answer::Yes);
    CHECK(desk.load(name).hz() == 30);
}

TEST_CASE("a save that fails keeps the edits, the files and the scene") {
    Desk desk;
    desk.open("yard.json", yard);
    desk.write("notes.txt", "mine");
    desk.world().set_hz(30);
    desk.type_path(GENERATE("missing/yard.json", "notes.txt"));
    bool left = false;
    desk.document.leave([&] { left = true; });
    desk.document.answer(Answer::Yes);
    CHECK_THAT(desk.notice, StartsWith("Not saved"));
    CHECK_FALSE(left);
    CHECK(desk.session.unsaved());
    CHECK(desk.read("yard.json") == yard);
    CHECK(desk.read("notes.txt") == "mine");
}

TEST_CASE("the running state goes to a file of its own without the pointer's grip, and replaces none unasked") {
    Desk desk;
    desk.open("yard.json", yard);
    Tools tools;
    REQUIRE(tools.press(desk.session, {5, 9}, 0.05f));
    desk.run(20);
    desk.world().set_hz(30);
    desk.document.save_running_state();
    const World saved = desk.load("yard.step20.json");
    CHECK(saved.find("ball").position() == desk.world().find("ball").position());
    CHECK(saved.joints().size() == 2);
    CHECK(desk.read("yard.json") == yard);
    CHECK(desk.session.unsaved());

    desk.write("other.json", yard);
    desk.type_path("other.json");
    desk.document.save_running_state();
    REQUIRE(desk.asks());
    CHECK(desk.read("other.json") == yard);
    desk.document.answer(Answer::Yes);
    CHECK(desk.read("other.json") == desk.read("yard.step20.json"));
    CHECK(desk.document.save_path() == desk.folder / "yard.json");
}

TEST_CASE("an arcade scene is not saved as an empty one") {
    Desk desk;
    desk.document.open(*scenes::find_scene("arcade"));
    desk.type_path("arcade.json");
    desk.document.save();
    desk.document.save_running_state();
    CHECK(std::filesystem::is_empty(desk.folder));
    CHECK_THAT(desk.notice, ContainsSubstring("arcade"));
}
