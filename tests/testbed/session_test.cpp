#include "testbed/model/session.hpp"

#include <stdexcept>

#include "scenes/registry.hpp"
#include "support/catch.hpp"
#include "testbed/model/tools.hpp"

namespace {

using namespace rigid;
using namespace rigid::testbed;

scenes::Script build_one_box(World& world, scenes::Parameters& parameters) {
    const Body body = world.add({.position = {0, parameters.number("height", 0, 0, 9)}, .name = "box"}, box(1, 1));
    return {.before_step = [body](int /*step*/) { body.wake(); }};
}

const scenes::Scene one_box{.name = "one_box", .world = {.gravity = {}}, .build = build_one_box};

void tune(Run& run, std::string_view assignment) {
    Settings settings(run.world());
    assign(settings, assignment);
    settings.apply_to(run.world());
}

void click(Session& session, Tool tool, Vec2 from, Vec2 to) {
    Tools tools;
    tools.tool = tool;
    tools.press(session, from, 0.05f);
    tools.move(session, to);
    tools.release(session);
}

TEST_CASE("the testbed in slow motion gives the bits of rigid-sim") {
    for (const scenes::Scene& scene : scenes::showcase_scenes()) {
        INFO(scene.name);
        Session session(scene);
        session.speed = 0.4f;
        while (session.focused().world().step_count() < 20) session.advance(0.5f / scene.world.hz);
        scenes::Parameters parameters;
        scenes::Simulation simulation(scene, parameters);
        while (simulation.steps() < 20) simulation.step();
        CHECK(session.focused().world().hash() == simulation.world().hash());
    }
}

TEST_CASE("copied code holds the changed settings and no others") {
    const Session session(one_box);
    CHECK_THAT(session.as_cpp(), StartsWith("//"));
    for (const char* change : {"gravity=0,-20", "substeps=8", "slop=0.01", "friction_combine=Min"})
        tune(session.focused(), change);
    CHECK(session.as_cpp() ==
          "world.set_gravity({0.0f, -20.0f});\n"
          "rigid::Tuning tuning = world.tuning();\n"
          "tuning.substeps = 8;\n"
          "tuning.slop = 0.01f;\n"
          "tuning.friction_combine = rigid::Combine::Min;\n"
          "world.set_tuning(tuning);\n");
}

TEST_CASE("a setting that cannot be read changes nothing") {
    const Settings before{WorldDef{}};
    Settings settings = before;
    for (const char* text : {"substeps", "substeps=2.5", "steps=1", "gravity=1", "friction_combine=min", ""})
        CHECK_THROWS_AS(assign(settings, text), std::invalid_argument);
    CHECK(settings == before);
}

TEST_CASE("each side of a split view keeps its own tuning through a restart") {
    Session session(one_box);
    tune(session.focused(), "hz=30");
    session.set_split(true);
    tune(session.focused(), "substeps=9");
    session.set_parameter("height", 5);
    const World &left = session.runs()[0]->world(), &right = session.runs()[1]->world();
    CHECK(left.tuning().substeps == Tuning(1).substeps);
    CHECK(right.tuning().substeps == 9);
    CHECK(right.hz() == 30);
    CHECK(left.find("box").position().y == 5);
    session.set_split(false);
    CHECK(session.focused().world().tuning().substeps == 9);
}

TEST_CASE("the drag tool pulls the same body on both sides, and survives a restart") {
    Session session(one_box);
    session.set_split(true);
    Tools tools;
    CHECK_FALSE(tools.press(session, {3, 3}, 0.05f));
    REQUIRE(tools.press(session, {}, 0.05f));
    tools.move(session, {4, 2});
    for (int i = 0; i < 120; ++i) session.step();
    for (const auto& run : session.runs()) CHECK(distance(run->world().find("box").position(), {4, 2}) < 0.01f);
    tools.release(session);
    CHECK(session.focused().world().joints().empty());

    REQUIRE(tools.press(session, {4, 2}, 0.05f));
    session.restart();
    CHECK_NOTHROW(tools.move(session, {}));
}

TEST_CASE("tools spawn, fire, explode and delete") {
    Session session(one_box);
    const World& world = session.focused().world();
    click(session, Tool::Spawn, {5, 0}, {5, 0});
    CHECK(world.query_point({5.4f, 0.4f}).size() == 1);

    click(session, Tool::Bullet, {0, 20}, {3, 24});
    const Body bullet = world.query_point({0, 20}).at(0).body();
    CHECK(bullet.bullet());
    CHECK(distance(bullet.velocity(), {60, 80}) < 1e-3f);

    click(session, Tool::Explode, {-2, 0}, {-2, 0});
    CHECK(world.find("box").velocity().x == Approx(20 * (1 - 1.5 / 6)));

    click(session, Tool::Delete, {}, {});
    CHECK_FALSE(world.find("box").valid());
    session.step();  // The script still wakes the box.
    CHECK_THAT(session.focused().fault(), ContainsSubstring("wake"));
}

TEST_CASE("a sample holds the energy, the overlap and the chosen joint's force") {
    World world({.gravity = {0, -10}});
    const Body hanging = world.add({.position = {0, 3}}, box(2, 1));
    const Joint pin = world.add_revolute_joint({.a = world.ground(), .b = hanging});
    world.step();
    CHECK(pick(world, {0.02f, 3}, 0.05f).joint == pin.id());
    hanging.set_angular_velocity(3);
    const Sample sample = measure(world, pin);
    CHECK(sample.joint_force == Approx(20).epsilon(0.01));
    CHECK(sample.potential_energy == Approx(60).epsilon(0.01));
    CHECK(sample.kinetic_energy == Approx(0.5 * (2 * 5 / 12.0) * 9).epsilon(0.01));

    world.add({.type = BodyType::Static, .position = {10, 0}}, box(1, 1));
    world.add({.position = {10, 0.7f}, .locks = {.x = true, .y = true}}, circle(0.5f));
    world.step();
    CHECK(measure(world, {}).deepest_overlap == Approx(0.3).epsilon(0.01));
}

}  // namespace
