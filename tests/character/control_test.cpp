#include <sstream>
#include <type_traits>
#include <vector>

#include "character/stage.hpp"

using namespace rigid;
using namespace stage;

static_assert(std::is_trivially_copyable_v<CharacterState>);

TEST_CASE("a jump is as high as asked, in any units, direction and step") {
    const float meter = GENERATE(1.0f, 50.0f), hz = GENERATE(30.0f, 144.0f);
    const Vec2 up = GENERATE(Vec2{0, 1}, Vec2{0, -1}, Vec2{1, 0});
    World world{{.gravity = -25 * meter * up, .units_per_meter = meter, .hz = hz}};
    world.add({.type = BodyType::Static, .position = -5.5f * meter * up}, box(10 * meter, 10 * meter));
    const Character hero{
        world, {.shape = GENERATE(either_shape()), .size = Vec2{meter, meter}}, {.jump_height = 2 * meter}};
    float peak = 0;
    int jumps = 0;
    for (int i = 0; i < static_cast<int>(2 * hz); ++i) {
        hero.move({.jump = i > 0});
        world.step();
        peak = maximum(peak, dot(hero.position(), up));
        jumps += hero.jumped() ? 1 : 0;
    }
    CHECK_THAT(peak / meter, WithinAbs(2, 0.004));
    CHECK(jumps == 1);
    CHECK(hero.grounded());
}

TEST_CASE("letting go cuts a jump short, by the formula") {
    const float cut = GENERATE(0.0f, 0.5f, 1.0f);
    Stage s{CharacterShape::Capsule, {0, 0}, {.jump_height = 1.8f, .jump_cut = cut}};
    s.floor();
    s.run(1);
    s.run(12, {.jump = true});
    // From 6 m/s, it is 1 m up after 0.2 s, at 4 m/s.
    CHECK_THAT(s.highest(60), WithinAbs(1 + 16 * cut * cut / 20, 0.002));
}

TEST_CASE("coyote time allows one jump, for as long as it says") {
    const float time = GENERATE(0.0f, 0.1f);
    const int late = GENERATE(0, 5, 6);
    Stage s{GENERATE(either_shape()), {0, 0}, {.coyote_time = time}};
    s.block({-1, -1}, {1, 0});
    s.run(1);
    while (s.hero.grounded()) s.run(1, {.velocity = {4, 0}});
    s.run(late, {.velocity = {4, 0}});
    s.run(1, {.jump = true});
    CHECK(s.hero.jumped() == (time > 0 && late < 6));
    s.run(1);
    s.run(1, {.jump = true});
    CHECK(!s.hero.jumped());
}

TEST_CASE("a buffered jump waits for the ground, for as long as it says") {
    const float time = GENERATE(0.0f, 0.1f);
    const int early = GENERATE(1, 6, 7);
    Stage s{CharacterShape::Box, {0, 1.24f}, {.jump_buffer = time}};
    s.floor();
    s.run(30 - early);  // It lands in the 30th step.
    s.run(early, {.jump = true});
    REQUIRE(s.hero.grounded());
    s.run(1, {.jump = true});
    CHECK(s.hero.jumped() == (time > 0 && early <= 6));
}

TEST_CASE("a character gains speed at its acceleration, and falls no faster than its limit") {
    Stage s{CharacterShape::Box, {0, 0}, {.acceleration = 6, .air_acceleration = 3, .max_fall_speed = 4}};
    const Body floor = s.floor();
    s.run(1);
    s.run(30, {.velocity = {9, 0}});
    CHECK_THAT(s.hero.velocity().x, WithinAbs(3, 1e-3));
    s.world.remove(floor);
    s.run(60, {.velocity = {9, 0}});
    CHECK(distance(s.hero.velocity(), {6, -4}) < 1e-3f);
}

TEST_CASE("without gravity a character climbs, also down through a one-way floor") {
    Stage s{CharacterShape::Capsule, {0, 0}};
    s.floor({.one_way = {0, 1}});
    s.run(1);
    s.hero.set_settings({.acceleration = unlimited, .gravity_scale = 0});
    s.run(30, {.velocity = {0, 2}});
    CHECK_THAT(s.feet(), WithinAbs(1, 0.003));
    s.run(60, {.velocity = {0, -2}});
    CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
    s.run(30, {.velocity = {0, -2}, .drop = true});
    CHECK_THAT(s.feet(), WithinAbs(-1, 0.003));
}

TEST_CASE("a character crouches into a tunnel, and cannot stand up in it") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    s.floor();
    s.block({1, 1}, {4, 3});
    s.run(30, {.velocity = {3, 0}});
    CHECK_THAT(s.x(), WithinAbs(0.6, 0.003));
    REQUIRE(s.hero.resize({0.8f, 0.9f}));
    CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
    CHECK(s.stumbles(40, 3) == 0);

    const CharacterState before = s.hero.state();
    const std::uint64_t hash = s.world.hash();
    CHECK(!s.hero.resize({0.8f, 1.6f}));
    CHECK(s.hero.state() == before);
    CHECK(s.world.hash() == hash);

    s.run(40, {.velocity = {3, 0}});
    s.hero.move({.velocity = {3, 0}});
    CHECK(s.hero.resize({0.8f, 1.6f}));  // Also between a move and its step.
    s.world.step();
    CHECK(distance(s.hero.position(), {4.65f, 0.8f}) < 0.005f);
}

TEST_CASE("under update() a character takes the same steps, and is drawn between them") {
    Stage stepped{CharacterShape::Capsule, {0, 0}}, updated{CharacterShape::Capsule, {0, 0}};
    stepped.floor();
    updated.floor();
    updated.world.on_before_step([&](float step) { updated.hero.move({.velocity = {3, 0}}, step); });
    Rng rng{1};
    float time = 0;
    for (int frame = 0; frame < 100; ++frame) {
        const float seconds = rng.uniform(0.002f, 0.05f);
        updated.world.update(seconds);
        time += seconds;
        CHECK_THAT(updated.hero.interpolated().x, WithinAbs(3 * maximum(time - dt, 0), 1e-3));
    }
    stepped.run(static_cast<int>(updated.world.step_count()), {.velocity = {3, 0}});
    CHECK(stepped.hero.state() == updated.hero.state());
}

TEST_CASE("a character stays on its platform when the origin shifts") {
    Stage s{CharacterShape::Capsule, {0, 0}};
    const Body platform = s.block({-1, -1}, {1, 0}, {}, BodyType::Kinematic);
    s.run(1);
    platform.set_velocity({2, 1});
    s.run(10);
    s.world.shift_origin({GENERATE(0.5f, 500.0f), 0});
    s.run(10);
    CHECK(distance(s.hero.position() - platform.position(), {0, 1.3f}) < 0.003f);
}

TEST_CASE("a character gives its def as it is now, and its values print") {
    World world;
    CharacterDef def{.position = {1, 2},
                     .shape = CharacterShape::Box,
                     .size = Vec2{1, 3},
                     .filter = {2, 3, -4},
                     .name = "hero",
                     .user_data = 5};
    const Character hero{world, def};
    CHECK(hero.def() == def);
    hero.teleport(def.position = {7, 8});
    CHECK(hero.def() == def);

    std::ostringstream out;
    out << hero.shape() << ' ' << CharacterInput{.velocity = {0.1f, 0}, .jump = true};
    CHECK(out.str() == "box {velocity=(0.1, 0) jump=true drop=false}");
    CHECK_THAT(to_string(CharacterSettings{.jump_cut = 0.3f}),
               StartsWith("{jump_height=none jump_cut=0.3 coyote_time=0 "));
    CHECK_THAT(to_string(hero.state()), ContainsSubstring("shape=box size=(1, 3) position=(7, 8)"));
}
