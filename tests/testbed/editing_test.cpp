#include "scenes/registry.hpp"
#include "support/catch.hpp"
#include "testbed/model/selecting.hpp"
#include "testbed/model/tools.hpp"

using namespace rigid;
using namespace rigid::testbed;

namespace {

/// Three balls hang on rods from y = 5.
constexpr scenes::Scene mobile{
    .name = "mobile", .world = scenes::earth, .build = [](World& world, scenes::Parameters& /*knobs*/) {
        world.add({.type = BodyType::Static, .position = {0, -9}}, box(400, 1));
        for (const float x : {0.f, 2.f, 4.f}) {
            const Body ball = world.add({.position = {x, 2}, .name = "ball"}, circle(0.5f));
            world.add_distance_joint({.a = world.ground(), .b = ball, .anchor_a = Vec2{x, 5}, .spring = {3 + x, 0.1f}});
        }
        return scenes::Script{};
    }};

void stroke(Session& session, Tool tool, Vec2 from, Vec2 to, Modifiers modifiers = {}) {
    Tools tools;
    tools.tool = tool;
    tools.press(session, from, 0.1f, modifiers);
    tools.move(session, to);
    tools.release(session);
    session.end_gesture();
}

DistanceJoint rod(const Session& session, std::size_t index) {
    return session.focused().world().joints().at(index).as<DistanceJoint>();
}

}  // namespace

TEST_CASE("an edit of many joints changes only that part of each, lasts through a restart, and is undone as one") {
    Session session{mobile};
    session.step();
    session.select_all(all_joints(session.focused().world(), JointKind::Distance));
    session.set(rod(session, 0), &DistanceJoint::spring, &DistanceJoint::set_spring, {3, 0.9f});
    session.end_gesture();
    session.step();
    const bool restarts = GENERATE(false, true);
    if (restarts) session.restart();
    CHECK(rod(session, 2).spring() == Spring{7, 0.9f});
    REQUIRE(session.undo());
    CHECK((rod(session, 0).spring() == Spring{3, 0.1f} && rod(session, 2).spring() == Spring{7, 0.1f}));
    CHECK(session.focused().world().step_count() == (restarts ? 0U : 1U));
    CHECK((!session.undo() && !session.unsaved()));
}

TEST_CASE("a box selects bodies, which move and turn together, and a new joint lasts") {
    Session session{mobile};
    CHECK(size(session.home_view()).x < 20);
    CHECK(all_named(session.focused().world(), "al").size() == 3);
    stroke(session, Tool::Move, {-1, 1}, {3, 3}, {.shift = true});
    REQUIRE(session.selections().size() == 2);
    stroke(session, Tool::Move, {0.2f, 1.8f}, {1.2f, 1.8f});
    stroke(session, Tool::Move, {3, 2}, {1, 4}, {.control = true});
    stroke(session, Tool::Joint, {1, 4}, {4, 2});
    session.restart();
    const std::vector<Body> bodies = session.focused().world().bodies();
    CHECK((distance(bodies[2].position(), {1, 4}) < 1e-4f && bodies[2].angle() == Approx(pi / 2)));
    CHECK((bodies[3].position() == Vec2{4, 2} && bodies[3].joints().size() == 2));
    session.undo();
    CHECK(session.focused().world().joints().size() == 3);
}

TEST_CASE("a joint that is picked late has its past in the plot, and its break is marked") {
    Session session{mobile};
    std::vector<float> forces;
    for (int i = 0; i < 20; ++i) {
        session.step();
        session.record();
        forces.push_back(length(rod(session, 1).reaction_force()));
    }
    session.select({.joint = rod(session, 1).id()});
    CHECK(std::ranges::equal(session.focused().history(), forces, {}, &Sample::joint_force));
    rod(session, 1).set_break_force(1e-3f);
    session.step();
    REQUIRE(session.focused().marks().size() == 1);
    CHECK((session.focused().marks()[0].step == 21 && session.focused().marks()[0].is_break));
}

TEST_CASE("the tools reach a character and the arcade world") {
    Session session{*scenes::find_scene("platformer")};
    stroke(session, Tool::Drag, {0, 0.8f}, {1, 6});
    CHECK(session.focused().world().find("hero").position() == Vec2{1, 6});

    session.open({*scenes::find_scene("arcade")});
    const scenes::Script& script = session.focused().script();
    const Vec2 above = script.game->hero() - Vec2{0, 40};
    const std::size_t bodies = script.arcade->bodies().size();
    stroke(session, Tool::Drag, script.game->hero(), above);
    CHECK(script.game->hero() == above);
    stroke(session, Tool::Spawn, above + Vec2{60, 0}, {});
    CHECK(script.arcade->bodies().size() == bodies + 1);
    stroke(session, Tool::Delete, above + Vec2{60, 0}, {});
    CHECK(script.arcade->bodies().size() == bodies);
}

TEST_CASE("edits in an arcade world last through a restart, and can be undone") {
    using arcade::ArcadeBody;
    Session session{*scenes::find_scene("arcade")};
    const auto bodies = [&] { return session.focused().script().arcade->bodies(); };
    const auto hero = [&] { return bodies().front(); };
    const Vec2 start = hero().position(), coin = bodies().back().position(), spawned = start + Vec2{60, -40};
    const std::size_t count = bodies().size();

    session.set(hero(), &ArcadeBody::bounce, &ArcadeBody::set_bounce, 0.5f);
    session.end_gesture();
    stroke(session, Tool::Move, start, start - Vec2{0, 32});
    session.end_gesture();
    stroke(session, Tool::Spawn, spawned, {});
    session.end_gesture();
    stroke(session, Tool::Delete, coin, {});
    session.end_gesture();
    for (int i = 0; i < 30; ++i) session.step();

    session.restart();
    CHECK(hero().bounce() == 0.5f);
    CHECK(hero().position() == start - Vec2{0, 32});
    CHECK(pick_arcade(session.focused(), spawned).valid());
    CHECK_FALSE(pick_arcade(session.focused(), coin).valid());

    for (int i = 0; i < 4; ++i) CHECK(session.undo());
    CHECK_FALSE(session.undo());
    CHECK(hero().bounce() == 0);
    CHECK(hero().position() == start);
    CHECK(bodies().size() == count);
}
