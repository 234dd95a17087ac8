#include <rigid/presets/chain.hpp>

#include <cmath>

#include "presets/stage.hpp"

using namespace rigid;
using namespace rigid::presets;
using namespace testing;

TEST_CASE("links longer than the span start without gaps, and below the line between the ends") {
    Stage stage(GENERATE(false, true));
    const int links = GENERATE(2, 3, 8, 21);
    const Vec2 heading = GENERATE(Vec2{1, 0}, Vec2{-0.6f, 0.8f}, Vec2{0.1f, -0.99f}, Vec2{0, 1}, Vec2{0, -1});
    const float share = GENERATE(0.0f, 0.02f, 0.3f, 0.9f, 0.9999f, 1.0f);
    CAPTURE(links, heading.x, heading.y, share);
    const Vec2 span = share * 0.5f * real(links) * heading;
    const Vec2 from = stage.at(1, 2), to = from + stage.at(span.x, span.y);
    const Chain made = add_chain(stage.world, {.from = from, .to = to, .links = links, .link_length = stage.meter / 2});
    REQUIRE(made.joints().size() == made.bodies().size() + 1);

    Vec2 tip = from;
    float height = 0, gap = 0;
    for (const Body link : made.bodies()) {
        gap = maximum(gap, distance(link.world_point(stage.at(-0.25f, 0)), tip));
        tip = link.world_point(stage.at(0.25f, 0));
        height += stage.meters(link.position()).y / real(links);
    }
    CHECK(maximum(gap, distance(tip, to)) < 1e-4f * stage.meter);
    CHECK(height < 2 + span.y / 2 + 1e-4f);
}

TEST_CASE("a slack chain starts at rest on a catenary") {
    Stage stage(GENERATE(false, true));
    // y = a cosh(x / a), with a = 4, from -5 to 5.
    const float arc = 8 * std::sinh(1.25f), dip = 4 * (std::cosh(1.25f) - 1);
    const Chain made = add_chain(
        stage.world,
        {.from = stage.at(-5, 0), .to = stage.at(5, 0), .links = 40, .slack = arc / 10 - 1, .joint_friction = 0});
    CHECK(stage.meters(made.joints()[20].anchor_a()).y == about(-dip, 0.005));
    CHECK(steps_to_sleep(stage.world, 120));
    CHECK(stage.meters(made.joints()[20].anchor_a()).y == about(-dip, 0.01));
}

TEST_CASE("a bridge with a crate on it falls asleep") {
    Stage stage(GENERATE(false, true));
    const Chain deck = add_bridge(stage.world, {.from = stage.at(-6, 0), .to = stage.at(6, 0)});
    const Body crate = add_crate(stage.world, stage.at(1, 1));
    CHECK(steps_to_sleep(stage.world));
    // It can sag no further than two straight halves would.
    CHECK(stage.meters(crate.position()).y > 0.5f - 6 * square_root(1.02f * 1.02f - 1));
    CHECK(stage.widest_gap(deck.joints()) < 0.002f);
}

TEST_CASE("a rope keeps its length under a thousand times the mass of a link") {
    Stage stage(GENERATE(false, true));
    const Body weight = stage.world.add({.position = stage.at(0, -8.5f)}, circle(stage.meter / 2));
    const Chain rope = add_rope(stage.world, {.from = Vec2{}, .to = weight});
    REQUIRE(rope.bodies().size() == 40);
    CHECK(distance(rope.joints().back().anchor_b(), stage.at(0, -8)) < 1e-4f * stage.meter);
    weight.collider().set_density(1000 * rope.bodies()[0].mass() / weight.mass());
    const float swing = GENERATE(0.0f, 3.0f);
    CAPTURE(stage.meter, swing);
    weight.kick(stage.at(swing, 0));

    float worst = 0;
    for (int i = 0; i < 300; ++i) {
        stage.world.step();
        worst = maximum(worst, absolute(length(rope.joints().back().anchor_b()) / stage.meter - 8));
    }
    CHECK(worst < 0.04f);
}

TEST_CASE("a chain breaks only under more than its break force") {
    Stage stage(GENERATE(false, true));
    const bool weak = GENERATE(false, true);
    const Body crate = add_crate(stage.world, stage.at(0, -3));
    const float weight = crate.mass() * stage.gravity * stage.meter;
    const Chain made = add_chain(stage.world, {.from = Vec2{},
                                               .to = {crate, Anchor::local(stage.at(0, 0.5f))},
                                               .break_force = (weak ? 0.9f : 2.0f) * weight});
    run(stage.world, 60);
    CHECK((stage.world.joints().size() < made.joints().size()) == weak);
    CHECK((stage.meters(crate.position()).y < -4) == weak);

    stage.world.remove(made.bodies()[2]);
    made.remove(stage.world);
    made.remove(stage.world);
    CHECK(stage.world.bodies() == std::vector{crate});
}

TEST_CASE("a free end hangs down, or starts where it is told") {
    Stage stage(GENERATE(false, true));
    const auto last_of = [&](const Chain& made) { return stage.meters(made.bodies().back().position()); };
    const Chain vine = add_rope(stage.world, {.from = stage.at(1, 0), .links = 5, .name = "vine", .user_data = 3});
    CHECK(distance(last_of(vine), {1, -0.9f}) < 1e-5f);
    CHECK(vine.joints().size() == 5);
    CHECK(stage.world.find("vine.4") == vine.bodies()[4]);
    CHECK(vine.joints()[4].b() == vine.bodies()[4]);
    CHECK(vine.joints()[4].user_data() == 3);
    CHECK(distance(last_of(add_rope(stage.world, {.to = stage.at(2, 0)})), {2, -0.1f}) < 1e-5f);

    const Chain short_one = add_chain(stage.world, {.from = ChainEnd::loose(stage.at(0, 5)),
                                                    .to = ChainEnd::loose(stage.at(9, 5)),
                                                    .links = 3,
                                                    .link_length = stage.meter});
    CHECK(distance(last_of(short_one), {2.5f, 5}) < 1e-5f);
    CHECK(short_one.joints().size() == 2);
}

TEST_CASE("a chain piles up on itself only with self-collision") {
    Stage stage(GENERATE(false, true));
    const bool solid = GENERATE(false, true);
    stage.lay_floor();
    // Folded double, with one strand above the other.
    const Chain made = add_chain(stage.world, {.from = ChainEnd::loose(stage.at(0, 0.1f)),
                                               .to = ChainEnd::loose(stage.at(0, 0.5f)),
                                               .links = 15,
                                               .link_length = 0.3f * stage.meter,
                                               .self_collision = solid,
                                               .up = Vec2{1, 0}});
    run(stage.world, 180);
    CHECK(stage.meters(made.bodies()[12].position()).y == about(solid ? 0.15 : 0.05, 0.03));
}

TEST_CASE("a joint friction of one just holds a link out level") {
    Stage stage(GENERATE(false, true));
    const float friction = GENERATE(0.8f, 1.2f);
    const Chain made = add_chain(
        stage.world, {.from = Vec2{}, .to = ChainEnd::loose(stage.at(1, 0)), .links = 1, .joint_friction = friction});
    run(stage.world, 60);
    CHECK((absolute(made.bodies()[0].angle()) < 0.01f) == (friction > 1));
}

TEST_CASE("a bad chain is refused before anything is added") {
    World world, elsewhere;
    CHECK_THROWS_WITH(add_bridge(world, {.from = {0, 0}, .to = {5, 0}, .links = 4, .link_length = 1}),
                      "add_bridge: links * link_length is 4; it must be at least the span, 5");
    CHECK_THROWS_WITH(add_rope(world, {}), ContainsSubstring("both empty"));
    CHECK_THROWS_WITH(add_rope(world, {.from = {0, 0}, .links = 0}), ContainsSubstring("links is 0"));
    CHECK_THROWS_WITH(add_rope(world, {.from = {0, 0}, .width = -1}), ContainsSubstring("width is -1"));
    CHECK_THROWS_WITH(add_rope(world, {.from = {0, 0}, .to = Body{}}), ContainsSubstring("to is null"));
    CHECK_THROWS_WITH(add_rope(world, {.from = elsewhere.add({})}), ContainsSubstring("another world"));
    CHECK(world.bodies().empty());
}

TEST_CASE("a rope that is tied to the middle of a body hangs as if the body had no shape") {
    Stage stage(GENERATE(false, true));
    const float size = GENERATE(0.7f, 1.f, 2.f);
    const bool body_first = GENERATE(false, true);
    const Body load = stage.world.add({}, box(size * stage.meter, size * stage.meter));
    const ChainEnd hook = stage.at(0, 4), middle{load, Vec2{}};
    const Chain rope = add_rope(stage.world, {.from = body_first ? middle : hook, .to = body_first ? hook : middle});
    CHECK(steps_to_sleep(stage.world, 60));
    CHECK(length(stage.meters(load.position())) < 0.002f);
    CHECK(load.contacts().empty());

    load.set_angular_velocity(0.2f);
    run(stage.world, 60);
    CHECK(load.angle() > 0.1f);
    rope.remove(stage.world);
    CHECK(load.joints().empty());
}

TEST_CASE("a bridge that is tied to the top of a cliff lies on it") {
    World world{on_earth};
    const Body cliff = add_static(world, {-5, -5}, box(10, 10));
    const Chain bridge = add_bridge(world, {.from = {cliff, Vec2{-2, 0}}, .to = {6, 0}});
    run(world, 120);
    CHECK(cliff.joints().size() == 1);
    CHECK(bridge.bodies()[2].position().y > 0);
}
