#include <rigid/io/scene_file.hpp>
#include <rigid/presets.hpp>

#include <cmath>

#include "character/stage.hpp"

using namespace stage;

TEST_CASE("a character is carried the same whether it or its platform is steered first") {
    const auto path = [](bool platform_first) {
        Stage s{CharacterShape::Capsule, {0, 0}};
        const Body lift = s.block({-2, -1}, {2, 0}, {}, BodyType::Kinematic);
        for (int i = 1; i < 90; ++i) {
            const Vec2 place{i % 30 < 15 ? 0.2f * static_cast<float>(i % 30) : 0.2f * static_cast<float>(30 - i % 30),
                             -0.5f};
            if (platform_first) lift.move_to(place);
            s.hero.move({});
            if (!platform_first) lift.move_to(place);
            s.world.step();
        }
        CHECK(distance(s.hero.position() - lift.position(), {-0.2f, 1.3f}) < 0.003f);
        return s.hero.position();
    };
    CHECK(path(true) == path(false));
}

TEST_CASE("an input from a frame holds for all its steps, and a press in a frame without steps is kept") {
    Stage s{CharacterShape::Box, {0, 0}};
    s.floor();
    s.run(2);
    s.hero.move({.velocity = {3, 0}});
    s.world.update(3.01f * dt);
    CHECK(s.x() == Approx(9 * dt).margin(1e-4));
    s.hero.move({.jump = true});
    s.world.update(0.1f * dt);
    s.hero.move({});
    s.world.update(dt);
    CHECK(s.hero.jumped());
}

TEST_CASE("a strong character walks through a light crowd, but not through a crate at a wall") {
    Stage s{GENERATE(either_shape()), {0, 0}, {.acceleration = unlimited, .step_height = 0.f, .push_force = 1e6f}};
    s.floor();
    s.block({9, 0}, {10, 3});
    for (int i = 0; i < 4; ++i)
        s.world.add({.position = {1.5f + static_cast<float>(i), 0.6f}, .fixed_rotation = true}, box(0.5f, 1.2f));
    s.run(60, {.velocity = {4, 0}});
    CHECK(s.x() == Approx(4).margin(0.1));
    s.run(120, {.velocity = {4, 0}});
    CHECK(s.x() == Approx(9 - 2 - 0.4).margin(0.05));
}

TEST_CASE("a dash goes up stairs at any speed") {
    const CharacterShape shape = GENERATE(either_shape());
    const Build build = GENERATE(any_build());
    for (const float speed : {13.f, 17.f, 25.f, 40.f}) {
        for (const float run : {0.2f, 0.3f, 0.45f}) {
            Stage s{shape, {-2, 0}};
            std::vector<Vec2> line{{-5, 0}};
            for (int i = 0; i < 12; ++i) {
                const Vec2 foot = static_cast<float>(i) * Vec2{run, 0.2f};
                line.insert(line.end(), {foot, foot + Vec2{0, 0.2f}});
            }
            line.push_back({60, 2.4f});
            lay(s, line, build);
            s.run(40, {.velocity = {speed, 0}});
            CAPTURE(shape, build, speed, run, s.x());
            CHECK(s.feet() == Approx(2.4f).margin(0.01));
            CHECK(s.x() > 0.9f * speed * 40 * dt - 2);
        }
    }
}

TEST_CASE("a jump in mid-air is as high as one from the ground, and is cut like it") {
    const auto gain = [](bool in_air, int held) {
        Stage s{CharacterShape::Capsule, {0, in_air ? 9.f : 0.f}, {.jump_cut = 0.4f}};
        s.floor();
        s.run(10);
        const float from = s.feet();
        if (in_air) s.hero.jump();
        s.run(held, {.jump = true});
        CHECK_FALSE(s.hero.grounded());
        s.hero.set_velocity(s.hero.velocity() + Vec2{1, 0});
        return s.highest(40) - from;
    };
    CHECK(gain(true, 29) == Approx(1.2f).margin(0.01));
    CHECK(gain(true, 5) == Approx(gain(false, 5)).margin(1e-3));
    CHECK(gain(false, 5) < 0.55f);
}

TEST_CASE("a character slips past the corner of a ceiling, and onto a ledge, only within its settings") {
    const CharacterShape shape = GENERATE(either_shape());
    for (const float overlap : {0.15f, 0.65f}) {
        Stage s{shape, {0, 0}, {.corner_correction = 0.2f}};
        s.floor();
        s.block({0.4f - overlap, 2}, {5, 3});
        s.run(2);
        CHECK((s.highest(40, {.jump = true}) > 1.19f) == (overlap < 0.2f));
    }
    for (const float short_by : {0.1f, 0.45f}) {
        Stage s{shape, {0, -short_by}, {.air_acceleration = unlimited, .step_height = 0.f, .ledge_forgiveness = 0.2f}};
        s.block({0.41f, -9}, {9, 0});
        s.run(20, {.velocity = {4, 0}});
        CHECK(s.hero.grounded() == (short_by < 0.2f));
    }
}

TEST_CASE("a nudge stops at walls, and keeps a jump and the picture's pace") {
    Stage s{CharacterShape::Box, {0, 0}}, plain{CharacterShape::Box, {0, 0}};
    for (Stage* each : {&s, &plain}) {
        each->floor();
        each->block({1, 0}, {2, 9});
        each->run(2);
        each->run(5, {.jump = true});
        each->world.update(0.5f * dt);
    }
    s.hero.nudge({3, 0});
    CHECK(distance(s.hero.interpolated() - plain.hero.interpolated(), {0.6f, 0}) < 1e-3f);
    CHECK(s.highest(40, {.jump = true}) == Approx(plain.highest(40, {.jump = true})));
}

TEST_CASE("a character climbs a ladder through a one-way floor, hangs on it, and jumps off") {
    Stage s{GENERATE(either_shape()), {0, 0}, {.ladders = 4}};
    s.floor();
    s.block({-0.3f, 0}, {0.3f, 4}, {.filter = {.category = 4}, .sensor = true});
    s.block({-2, 3.8f}, {2, 4}, {.one_way = {0, 1}});
    s.run(30, {.velocity = {0, 2}});
    s.run(30);
    CHECK((s.hero.climbing() && s.feet() == Approx(1).margin(0.04)));
    s.run(120, {.velocity = {0, 2}});
    CHECK((s.hero.grounded() && !s.hero.climbing() && s.feet() == Approx(4).margin(0.005)));
    s.run(60, {.velocity = {0, -2}});
    CHECK((s.hero.climbing() && s.feet() == Approx(2).margin(0.04)));
    CHECK(s.highest(30, {.jump = true}) == Approx(3.2f).margin(0.05));
    CHECK_FALSE(s.hero.climbing());
    s.run(200, {.velocity = {0, -2}});
    CHECK((s.hero.grounded() && !s.hero.climbing() && s.feet() == Approx(0).margin(0.005)));
}

TEST_CASE("a character on a rope swings with a pendulum's period and height, at any rate") {
    const float hz = GENERATE(30.f, 60.f, 240.f);
    const bool links = GENERATE(false, true);
    World world{{.gravity = {0, -10}, .hz = hz}};
    const Vec2 from = 5 * Vec2{std::sin(0.5f), -std::cos(0.5f)};
    const Character hero{world, {.position = from}};
    if (links) {
        presets::add_rope(world, {.from = Vec2{}, .to = {hero.body(), from}});
    } else {
        world.add_distance_joint({.a = world.ground(), .b = hero.body(), .limits = {0, 5}});
    }
    const float period = 2 * pi * std::sqrt(5.f / 10) * (1 + 0.25f / 16);
    float longest = 0;
    while (world.time() < static_cast<double>(2 * period)) {
        world.step();
        longest = maximum(longest, length(hero.position()));
    }
    CAPTURE(hz, links);
    CHECK(longest < 5.02f);
    CHECK(distance(hero.position(), from) < 0.05f);
}

TEST_CASE("a character still stands on the level that its rope is tied to") {
    Stage s{CharacterShape::Capsule, {0, 0}};
    s.world.add_distance_joint({.a = s.floor(), .b = s.hero.body(), .limits = {0, 3}});
    s.run(120, {.velocity = {4, 0}});
    CHECK((s.hero.grounded() && s.x() == Approx(std::sqrt(9 - 1.3f * 1.3f)).margin(0.02)));
}

TEST_CASE("the rope of a character bears its weight, and three times that at the bottom of a swing from level") {
    const float hz = GENERATE(30.f, 60.f, 240.f);
    World world{{.gravity = {0, -10}, .hz = hz}};
    const Character still{world, {.position = {20, -5}}, {.mass = 70}};
    const Character swinger{world, {.position = {5, 0}}, {.mass = 70}};
    const auto hanging = world.add_distance_joint({.a = still.body(), .b = world.ground(), .anchor_b = Vec2{20, 0}});
    const auto swung = world.add_distance_joint({.a = world.ground(), .b = swinger.body(), .limits = {0, 5}});
    float most = 0;
    while (world.time() < 2) {
        world.step();
        most = maximum(most, swung.tension());
    }
    CAPTURE(hz);
    CHECK(most == Approx(2100).epsilon(0.02));
    CHECK(hanging.tension() == Approx(700).epsilon(0.01));
    CHECK(distance(hanging.reaction_force(), {0, -700}) < 7);

    Snapshot saved;
    world.save(saved);
    World copy;
    copy.restore(Snapshot::from_bytes(saved.to_bytes()).value());
    CHECK(copy.joint(hanging.id()).reaction_force() == hanging.reaction_force());
}

TEST_CASE("a character falls from a rope that is too weak or switched off") {
    World world{{.gravity = {0, -10}}};
    const Character hero{world, {.position = {0, -3}}, {.mass = 70}};
    const bool links = GENERATE(false, true);
    if (links) {
        presets::add_rope(world, {.from = Vec2{}, .to = {hero.body(), Vec2{0, -3}}});
    } else {
        world.add_distance_joint({.a = world.ground(), .b = hero.body(), .limits = {0, 3}});
    }
    const auto holds = [&] {
        for (int i = 0; i < 60; ++i) world.step();
        return hero.position().y > -3.1f;
    };
    REQUIRE(holds());
    const Joint top = world.ground().joints().at(0);
    top.set_break_force(800);
    REQUIRE(holds());
    SECTION("too weak") {
        top.set_break_force(600);
        CHECK_FALSE(holds());
        CHECK_FALSE(top.valid());
    }
    SECTION("switched off") {
        top.set_enabled(false);
        CHECK_FALSE(holds());
    }
}

TEST_CASE("a character hangs straight on a rope whose links reach into it") {
    World world{{.gravity = {0, -10}}};
    const Character hero{world, {.position = {0, -3}}, {.mass = 70}};
    presets::add_rope(world, {.from = Vec2{}, .to = {hero.body(), Vec2{0, -3}}});
    while (world.time() < 2) world.step();
    CHECK(distance(hero.position(), {0, -3}) < 0.01f);
}

TEST_CASE("a character on a spring hangs as low as its frequency says") {
    World world{{.gravity = {0, -10}}};
    const Character hero{world, {.position = {0, -2}}};
    world.add_distance_joint({.a = world.ground(), .b = hero.body(), .spring = {1, 0.7f}});
    for (int i = 0; i < 240; ++i) world.step();
    CHECK(hero.position().y == Approx(-2 - 10 / (4 * pi * pi)).margin(0.03));
}

TEST_CASE("a character floats, is blown along, follows an area's gravity and is thrown by an explosion") {
    Stage s{CharacterShape::Box, {0, 5}};
    const Collider area = s.block({-90, -20}, {90, 20}, {.sensor = true}).collider();
    SECTION("water") {
        area.body().teleport({0, -20});
        area.set_effect(Water{.density = 2});
        s.run(900);
        CHECK(s.hero.position().y == Approx(0).margin(0.05));
        s.run(60, {.velocity = {2, 0}});
        CHECK(s.x() == Approx(2).margin(0.05));
    }
    SECTION("wind") {
        s.hero.set_settings({.gravity_scale = 0.001f});
        area.set_effect(Wind{.velocity = {3, 0}, .drag = 2.f});
        s.run(300);
        CHECK(s.hero.velocity().x == Approx(3).epsilon(0.01));
    }
    SECTION("gravity") {
        s.block({-5, 9}, {5, 10});
        area.set_effect(DirectionalGravity{.acceleration = {0, 10}, .replace = true});
        s.run(120);
        CHECK((s.hero.grounded() && s.hero.position().y == Approx(8.2f).margin(0.005)));
    }
    SECTION("explosion") {
        s.world.explode({.position = {0, 4}, .radius = 3, .impulse = 6.4f, .falloff = Falloff::Constant});
        CHECK(distance(s.hero.velocity(), {0, 6.4f / (0.8f * 1.6f)}) < 1e-4f);
    }
}

TEST_CASE("a character obeys the pair filter, pre-solve and one-sided chains") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    s.floor();
    const Body filtered = s.block({1, 0}, {2, 3}), disabled = s.block({3, 0}, {4, 3});
    s.terrain(segment({5, 0}, {5, 3}), {.solid_side = SolidSide::Right});
    s.terrain(segment({7, 0}, {7, 3}), {.solid_side = SolidSide::Left});
    s.world.set_pair_filter([&](Collider a, Collider b) { return a.body() != filtered && b.body() != filtered; });
    s.world.set_pre_solve([&](PreSolve& each) { each.enabled = !each.contact.involves(disabled); });
    s.run(180, {.velocity = {4, 0}});
    CHECK(s.x() == Approx(6.6f).margin(0.005));
}

TEST_CASE("a character's touches begin and end once, and not while it passes a one-way shelf") {
    Stage s{GENERATE(either_shape()), {0, 0}, {.jump_height = 3}};
    const Body floor = s.floor(), shelf = s.block({-2, 1.9f}, {2, 2}, {.one_way = {0, 1}});
    std::vector<std::pair<Body, bool>> events;
    s.hero.body().on_contact_begin([&](const Contact& touch) { events.emplace_back(touch.b, !touch.sensor); });
    s.hero.body().on_contact_end([&](const Contact& touch) { events.emplace_back(touch.b, false); });
    s.run(60);
    s.run(120, {.jump = true});
    CHECK(events == std::vector<std::pair<Body, bool>>{{floor, true}, {floor, false}, {shelf, true}});
    CHECK_NOTHROW(s.world.validate());
}

TEST_CASE("a raft sleeps under a character that stands still, and wakes when it walks") {
    Stage s{CharacterShape::Box, {0, 0.5f}};
    s.floor();
    const Body raft = s.world.add({.position = {0, 0.25f}}, box(4, 0.5f));
    s.run(120);
    CHECK((!raft.awake() && s.hero.grounded()));
    s.run(1, {.velocity = {1, 0}});
    CHECK(raft.awake());
}

TEST_CASE("a character goes through snapshots, bytes, hash() and scene files with its world") {
    Stage s{CharacterShape::Box, {0, 0}, {.jump_cut = 0.4f, .ladders = 6}};
    s.floor();
    s.run(2);
    Snapshot saved;
    s.world.save(saved);
    CHECK(Snapshot::from_bytes(saved.to_bytes()));  // While it touches static ground.
    s.run(4, {.velocity = {2, 0}, .jump = true});
    s.world.save(saved);
    World twin, loaded;
    twin.restore(Snapshot::from_bytes(saved.to_bytes()).value());
    io::parse_scene(io::scene_text(s.world).value()).value().add_to(loaded);
    const Character copy = Character::all_in(twin).at(0), from_file = Character::all_in(loaded).at(0);
    CHECK((from_file.settings() == s.hero.settings() && from_file.def() == s.hero.def() &&
           from_file.velocity() == s.hero.velocity()));

    CHECK(twin.hash() == s.world.hash());
    copy.jump();
    CHECK(twin.hash() != s.world.hash());
    s.hero.jump();
    s.run(30);
    for (int i = 0; i < 30; ++i) twin.step();
    CHECK(twin.hash() == s.world.hash());

    s.world.remove(s.hero.body());
    CHECK_FALSE(s.hero.valid());
    s.world.restore(saved);
    CHECK((s.hero.valid() && s.hero.velocity() == from_file.velocity()));
}
