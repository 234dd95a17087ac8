#include "character/stage.hpp"

using namespace rigid;
using namespace stage;

TEST_CASE("a character rides a platform in any direction without lag, and keeps its momentum") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    const Body platform = s.block({-1, -0.2f}, {1, 0}, {.one_way = {0, GENERATE(0.0f, 1.0f)}}, BodyType::Kinematic);
    const bool by_target = GENERATE(false, true);
    s.run(1);
    for (const Vec2 velocity : {Vec2{0, 5}, Vec2{0, -8}, Vec2{-3, 0}, Vec2{4, 2}}) {
        drive(s, platform, velocity, by_target, 30);
        CHECK(distance(s.hero.position() - platform.position(), {0, 0.9f}) < 0.003f);
        CHECK(distance(s.hero.velocity(), velocity) < 0.01f);
    }
    // Seen from the platform, it is an ordinary jump.
    drive(s, platform, {4, 2}, by_target, 29, {.jump = true});
    CHECK(distance(s.hero.position() - platform.position(), {0, 2.1f}) < 0.005f);
    drive(s, platform, {4, 2}, by_target, 40);
    CHECK(s.hero.grounded());
    CHECK(distance(s.hero.position() - platform.position(), {0, 0.9f}) < 0.01f);
}

TEST_CASE("a character keeps its place on a move_to platform in every step, however its speed jumps") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    const Body platform = s.block({-1, -0.2f}, {1, 0}, {}, BodyType::Kinematic);
    s.run(1);
    float worst = 0;
    s.world.on_before_step([&](float step) { s.hero.move({}, step); });
    s.world.on_step([&] { worst = maximum(worst, distance(s.hero.position() - platform.position(), {0, 0.9f})); });
    Rng rng{2};
    for (int frame = 0; frame < 60; ++frame) {
        platform.move_to(platform.position() + rng.point_in({{-0.2f, -0.2f}, {0.2f, 0.2f}}));
        s.world.update(dt * static_cast<float>(rng.integer(1, 3)));
    }
    CHECK(worst < 0.003f);
}

TEST_CASE("a rising one-way platform catches a falling character") {
    Stage s{GENERATE(either_shape()), {0, GENERATE(2.0f, 2.03f, 2.06f, 2.1f)}};
    const Body platform = s.block({-1, -0.1f}, {1, 0}, {.one_way = {0, 1}}, BodyType::Kinematic);
    drive(s, platform, {0, 6}, GENERATE(false, true), 60);
    CHECK_THAT(s.feet(), WithinAbs(6, 0.003));
}

TEST_CASE("a character goes round with a turning platform") {
    Stage s{GENERATE(either_shape()), {3, 0.1f}};
    const Body beam = s.block({-5, -0.1f}, {5, 0.1f}, {.one_way = {0, GENERATE(0.0f, 1.0f)}}, BodyType::Kinematic);
    s.run(1);
    for (const float spin : {0.5f, -0.5f, -0.5f, 0.5f}) {
        beam.set_angular_velocity(spin);
        s.run(60);
        REQUIRE(s.hero.grounded());
        CHECK(distance(s.hero.ground()->normal, beam.world_vector({0, 1})) < 1e-3f);
        CHECK_THAT(beam.local_point(s.hero.ground()->point).x, WithinAbs(3, 0.45));
    }
    CHECK(distance(s.hero.position(), {3, 0.9f}) < 0.05f);
}

TEST_CASE("a conveyor carries a character as it does a crate, and throws it") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    s.floor({.surface_speed = 2});
    const Body crate = s.block({5, 0}, {6, 1}, {}, BodyType::Dynamic);
    s.run(61);
    CHECK_THAT(s.x(), WithinAbs(2, 0.003));
    CHECK(distance(s.hero.velocity(), crate.velocity()) < 0.01f);
    s.run(30, {.jump = true});
    CHECK_THAT(s.x(), WithinAbs(3, 0.003));
}

TEST_CASE("a piston pushes a character, and crushes it only against a wall") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    s.floor();
    s.block({3, 0}, {3.1f, 3});
    const Body piston = s.block({-5, 0}, {-1, 3}, {}, BodyType::Kinematic);
    const bool by_target = GENERATE(false, true);
    drive(s, piston, {2, 0}, by_target, 90);
    CHECK_THAT(s.x(), WithinAbs(2.4, 0.003));
    CHECK(!s.hero.crush());
    drive(s, piston, {2, 0}, by_target, 12);
    REQUIRE(s.hero.crush());
    CHECK(s.hero.crush()->body == piston);
    CHECK_THAT(s.x(), WithinAbs(2.6, 0.003));
}

TEST_CASE("a lift crushes a character against a ceiling") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    s.block({-3, 2.6f}, {3, 2.7f});
    s.block({-1, -1}, {1, 0}, {}, BodyType::Kinematic).set_velocity({0, 1});
    s.run(58);
    CHECK(!s.hero.crush());
    s.run(10);
    CHECK(s.hero.crush());
    CHECK_THAT(s.feet(), WithinAbs(1, 0.003));
}

TEST_CASE("a character pushes a crate with no more than its force") {
    Stage s{GENERATE(either_shape()), {0, 0}, {.push_force = 30}};
    s.floor({.friction = 0.5f});
    const float mass = GENERATE(0.2f, 5.0f, 7.0f);
    const Body crate = s.block({0.4f, 0}, {1.4f, 1}, {.density = mass, .friction = 0.5f}, BodyType::Dynamic);
    s.run(120, {.velocity = {4, 0}});
    // a = F / m - μ g, up to its own speed.
    CHECK_THAT(crate.velocity().x, WithinAbs(clamp(2 * (30 / mass - 5), 0, 4), 0.12));
    CHECK_THAT(crate.position().x - s.x(), WithinAbs(0.93, 0.05));
    CHECK_THAT(crate.angle(), WithinAbs(0, 0.01));
}

TEST_CASE("a top-down character in pixels gives a crate the acceleration of its force") {
    World world{{.gravity = {}, .units_per_meter = 50}};
    const Character hero{world, {.shape = GENERATE(either_shape()), .size = Vec2{40, 40}}, {.push_force = 250'000}};
    const Body crate = world.add({.position = {0, 45}}, box(50, 50));
    for (int i = 0; i < 60; ++i) {
        hero.move({.velocity = {0, 200}});
        world.step();
    }
    CHECK_THAT(crate.velocity().y, WithinAbs(100, 2));
    CHECK_THAT(crate.position().y - hero.position().y, WithinAbs(46, 2));
}

TEST_CASE("a character does not force a crate into a wall") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    s.floor();
    s.block({4, 0}, {5, 3});
    const Body crate = s.block({1, 0}, {2, 1}, {}, BodyType::Dynamic);
    s.run(120, {.velocity = {6, 0}});
    CHECK_THAT(crate.position().x, WithinAbs(3.5, 0.01));
    CHECK_THAT(s.x(), WithinAbs(2.6, 0.02));
}

TEST_CASE("a character weighs on what it stands on") {
    Stage s{GENERATE(either_shape()), {0, 0.3f}, {.mass = 3}};
    const Body scale = s.world.add({.position = {0, -0.25f}, .gravity_scale = 0, .fixed_rotation = true}, box(2, 0.5f));
    // A spring of 200 N/m.
    for (int i = 0; i < 400; ++i) {
        scale.apply_force({0, -200 * (scale.position().y + 0.25f) - 10 * scale.velocity().y});
        s.run(1);
    }
    CHECK_THAT(s.feet(), WithinAbs(-0.15, 0.005));
    REQUIRE(s.hero.grounded());
    CHECK(s.hero.ground()->body == scale);
}

TEST_CASE("a stack that a character lands on stays") {
    Stage s{GENERATE(either_shape()), {0.1f, 4}};
    s.floor();
    s.block({-0.5f, 0}, {0.5f, 1}, {}, BodyType::Dynamic);
    const Body top = s.block({-0.5f, 1}, {0.5f, 2}, {}, BodyType::Dynamic);
    s.run(240);
    CHECK(distance(top.position(), {0, 1.5f}) < 0.02f);
    CHECK_THAT(s.feet(), WithinAbs(2, 0.02));
    CHECK(length(top.velocity()) < 0.01f);
}

TEST_CASE("a character crosses a bridge of hinged planks, and stands calmly on it") {
    Stage s{GENERATE(either_shape()), {-1, 0}};
    Body last = s.block({-5, -1}, {0, 0});
    const Body far_side = s.block({6, -1}, {20, 0});
    for (int i = 0; i <= 12; ++i) {
        const float x = 0.5f * static_cast<float>(i);
        const Body plank = i < 12 ? s.block({x, -0.15f}, {x + 0.5f, 0}, {.density = 3}, BodyType::Dynamic) : far_side;
        s.world.add_revolute_joint({.a = last, .b = plank, .anchor = {x, -0.1f}});
        last = plank;
    }
    s.run(60);
    s.run(80, {.velocity = {3, 0}});
    s.run(120);
    REQUIRE(s.hero.grounded());
    CHECK(s.hero.ground()->body.type() == BodyType::Dynamic);
    CHECK_THAT(s.feet(), WithinAbs(s.world.nearest_point({s.x(), 0.1f}, 1, {.ignore = s.hero.body()})->point.y, 0.01));
    CHECK(length(s.hero.velocity()) < 0.2f);
    s.run(120, {.velocity = {3, 0}});
    CHECK(s.x() > 8);
    CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
}

TEST_CASE("a character tips a seesaw, and a dynamic lift raises it by Newton's law") {
    Stage s{GENERATE(either_shape()), {2, 1.1f}, {.mass = 2}};
    s.floor();
    const Body beam = s.block({-3, 0.9f}, {3, 1.1f}, {.density = 5}, BodyType::Dynamic);
    if (GENERATE(true, false)) {
        s.world.add_revolute_joint({.a = s.world.ground(), .b = beam, .anchor = {0, 1}});
        s.run(180);
        CHECK_THAT(beam.world_point({3, -0.1f}).y, WithinAbs(0, 0.02));
    } else {
        beam.set_fixed_rotation(true);
        for (int i = 0; i < 60; ++i) {
            beam.apply_force({0, 120});
            s.run(1);
        }
        // The character's inertia counts as well as its weight: 120 N / 8 kg - g.
        CHECK_THAT(beam.velocity().y, WithinAbs(5, 0.2));
    }
    REQUIRE(s.hero.grounded());
    CHECK(s.hero.ground()->body == beam);
}

TEST_CASE("a crate that falls on a character rests there") {
    Stage s{CharacterShape::Box, {0, 0}};
    s.floor();
    const Body crate = s.block({-0.5f, 5}, {0.5f, 6}, {.density = 50}, BodyType::Dynamic);
    s.run(120);
    CHECK(distance(s.hero.position(), {0, 0.8f}) < 0.003f);
    CHECK_THAT(crate.position().y, WithinAbs(2.1, 0.02));
    CHECK(s.highest(20, {.jump = true}) < 0.02f);
    CHECK(!s.hero.crush());
}

TEST_CASE("a character rides on another's head") {
    Stage s{CharacterShape::Box, {0, 1.6f}};
    s.floor();
    const Character mule{s.world, {.position = {0, 0.8f}, .shape = CharacterShape::Box}};
    const bool mule_first = GENERATE(true, false);
    for (int i = 0; i < 70; ++i) {
        const CharacterInput input{.velocity = {i < 10 ? 0.0f : 3.0f, 0}};
        if (mule_first) mule.move(input);
        s.hero.move({});
        if (!mule_first) mule.move(input);
        s.world.step();
    }
    CHECK(mule.position().x > 2.9f);
    CHECK(distance(s.hero.position() - mule.position(), {0, 1.59f}) < 0.005f);
}

TEST_CASE("a blow shares its momentum with a character, which a wall then stops") {
    Stage s{GENERATE(either_shape()), {0, -0.8f}, {.acceleration = 0, .mass = 2}};
    s.world.set_gravity({});
    s.block({12, -5}, {12.1f, 5});
    const float mass = GENERATE(0.2f, 2.0f, 200.0f);
    const Body ram = s.block({-3, -0.5f}, {-2, 0.5f}, {.density = mass}, BodyType::Dynamic);
    ram.set_velocity({8, 0});
    int hits = 0;
    s.hero.body().on_hit([&](const Contact&) { ++hits; });
    s.run(40);
    CHECK_THAT(s.hero.velocity().x, WithinRel(8 * mass / (mass + 2), 0.02f));
    CHECK_THAT(ram.velocity().x, WithinRel(8 * mass / (mass + 2), 0.02f));
    if (mass < 100) CHECK(hits == 1);
    if (mass < 1) return;
    s.run(200);
    CHECK_THAT(s.x(), WithinAbs(11.6, 0.003));
    CHECK(ram.position().x < 10.8f);
}

TEST_CASE("two characters block each other") {
    Stage s{GENERATE(either_shape()), {-2, 0}};
    s.floor();
    const Character other{s.world, {.position = {2, 0.8f}, .shape = s.hero.shape()}, instant};
    for (int i = 0; i < 120; ++i) {
        other.move({.velocity = {-4, 0}});
        s.run(1, {.velocity = {4, 0}});
    }
    CHECK_THAT(other.position().x - s.x(), WithinAbs(0.79, 0.005));
    CHECK_THAT(s.x(), WithinAbs(-0.4, 0.07));
}

TEST_CASE("a character sets off sensors at any speed, and passes what its filter leaves out") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    s.floor();
    const Body coin = s.block({5, 0.5f}, {5.1f, 0.6f}, {.sensor = true});
    s.block({2, 0}, {3, 3}, {.filter = {.category = 2}});
    s.hero.collider().set_filter({.mask = 1});
    int begins = 0, ends = 0;
    s.hero.body().on_contact_begin([&](const Contact& contact) { begins += contact.b == coin ? 1 : 0; });
    s.hero.body().on_contact_end([&](const Contact& contact) { ends += contact.b == coin ? 1 : 0; });
    const int steps = GENERATE(120, 3);
    s.run(steps, {.velocity = {600.0f / static_cast<float>(steps), 0}});
    CHECK_THAT(s.x(), WithinAbs(10, 0.003));
    CHECK(begins == 1);
    CHECK(ends == 1);
}

TEST_CASE("a character falls when its ground is removed or teleported") {
    Stage s{CharacterShape::Capsule, {0, 0}};
    const Body platform = s.block({-1, -1}, {1, 0}, {}, BodyType::Kinematic);
    s.run(5);
    GENERATE(false, true) ? s.world.remove(platform) : platform.teleport({30, 0}, 0);
    s.run(30);
    CHECK(!s.hero.grounded());
    CHECK(s.x() == 0);
    CHECK(s.feet() < -1);
}
