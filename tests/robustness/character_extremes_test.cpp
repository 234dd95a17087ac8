// Scenes for a Character that are legal, but far from any sane game.
#include <rigid/character.hpp>

#include <optional>
#include <vector>

#include "character/stage.hpp"
#include "support/failing_heap.hpp"

using namespace rigid;
using namespace stage;

namespace {

bool is_sound(const World& world, Character hero) {
    hero.set_state(hero.state());  // Which checks every field.
    return world.validate().empty() && is_finite(hero.position()) && is_finite(hero.velocity());
}

TEST_CASE("a character that falls for ever is disabled and reported as any body is, and can be brought back") {
    Stage s{CharacterShape::Capsule, {0, 2000 - max_coordinate}};
    int reports = 0;
    s.hero.body().on_out_of_range([&](Body) { ++reports; });
    s.hero.set_velocity({0, -300});
    s.run(600);
    CHECK((reports == 1 && !s.hero.body().enabled() && is_sound(s.world, s.hero)));
    CHECK(s.hero.position().y < 10 - max_coordinate);

    s.floor();
    s.hero.teleport({0, 1});
    s.hero.body().set_enabled(true);
    s.run(30);
    CHECK(s.hero.grounded());
}

TEST_CASE("a character stays sound among 2,000 bodies at its own place") {
    Stage s{CharacterShape::Box, {0, 0}};
    const BodyType type = GENERATE(BodyType::Static, BodyType::Dynamic);
    s.floor();
    for (int i = 0; i < 2000; ++i) s.block({-0.5f, 0}, {0.5f, 1}, {.filter = {.group = -1}}, type);
    s.run(2, {.velocity = {3, 0}, .jump = true});
    CHECK(is_sound(s.world, s.hero));
    CHECK(s.feet() > -0.01f);
}

TEST_CASE("a character that is crushed between kinematic walls stays on its floor") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    s.floor();
    for (const float side : {-1.f, 1.f})
        s.block({2 * side - 0.5f, 0}, {2 * side + 0.5f, 9}, {}, BodyType::Kinematic).set_velocity({-2 * side, 0});
    bool crushed = false;
    for (int step = 0; step < 150; ++step) {
        s.run(1);
        crushed = crushed || s.hero.crush();
    }
    CHECK((crushed && !s.hero.crush() && s.hero.grounded() && is_sound(s.world, s.hero)));
    CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
}

TEST_CASE("a move of 10 s, and a dt that changes every step, leave a character in its room") {
    Stage s{GENERATE(either_shape()), {0, 1}};
    s.terrain(loop({{-5, 0}, {5, 0}, {5, 4}, {-5, 4}}));
    float speed = 8;
    for (const float step : {10.f, 1e-9f, 100.f, 0.f, 1e-4f, 10.f, dt}) {
        s.hero.move({.velocity = {speed = -speed, 0}, .jump = speed > 0}, step);
        s.world.step(step);
        REQUIRE(is_sound(s.world, s.hero));
        CHECK(contains(Aabb{{-4.61f, 0.79f}, {4.61f, 3.21f}}, s.hero.position()));
    }
}

TEST_CASE("character scenes with every value at an end of its range stay sound") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Rng rng{seed};
        const auto any = [&](std::initializer_list<float> values) {
            return values.begin()[rng.integer(0, static_cast<int>(values.size()) - 1)];
        };
        const auto amount = [&] { return any({0, 0, 3, -10, 1e-30f, 1e6f, max_magnitude, -max_magnitude}); };
        const Vec2 at{any({0, 0, max_coordinate - 2}), any({0, 0, 2 - max_coordinate})};
        World world{{.gravity = {amount(), amount()}}};
        world.add({.type = BodyType::Static, .position = at - Vec2{0, 2}}, box(any({0.01f, 4, 1e4f}), 1));
        world.add({.type = BodyType::Kinematic,
                   .position = at + Vec2{1, 0},
                   .velocity = {amount(), 0},
                   .angular_velocity = amount()},
                  box(1, 1), {.surface_speed = amount()});
        world.add({.position = at - Vec2{0, 1.25f}, .velocity = {amount(), amount()}}, box(1, 1),
                  {.density = any({1e-9f, 1, 1e12f})});
        const Character hero{world,
                             {.position = at,
                              .shape = static_cast<CharacterShape>(rng.integer(0, 1)),
                              .size = Vec2{any({0.05f, 1, 1e3f}), any({0.05f, 1.5f, 1e3f})}},
                             {.jump_height = any({0, 1, 1e4f}),
                              .acceleration = any({0, unlimited}),
                              .air_acceleration = any({0, unlimited}),
                              .gravity_scale = any({0, 1, -1e3f}),
                              .max_slope = any({0, radians(85)}),
                              .step_height = any({0, 1e3f}),
                              .snap_distance = any({0, 1e3f}),
                              .mass = any({1e-12f, 1, 1e12f}),
                              .push_force = any({0, unlimited})}};
        for (int step = 0; step < 6; ++step) {
            CAPTURE(seed, step);
            const float time = any({1e-9f, dt, dt, 100});
            if (rng.chance(0.2f)) hero.set_velocity({amount(), amount()});
            hero.move({.velocity = {amount(), amount()}, .jump = rng.chance(0.5f)}, time);
            world.step(time);
            REQUIRE(is_sound(world, hero));
        }
    }
}

TEST_CASE("whichever allocation of a character fails, nothing leaks and its world can be restored") {
    const auto play = [](World& world) {
        const Character hero{world, {.position = {0, 0.8f}}, instant};
        for (int step = 0; step < 2; ++step) {
            hero.move({.velocity = {4, 0}});
            hero.resize({0.8f, 1.7f});
            world.step();
        }
        return hero.position();
    };
    Snapshot start;
    World untroubled;
    untroubled.add({.type = BodyType::Static, .position = {0, -0.5f}}, box(9, 1));
    untroubled.add({.position = {0.92f, 0.5f}}, box(1, 1));
    untroubled.save(start);
    const Vec2 expected = play(untroubled);

    std::size_t successes = 0;
    for (bool failed = true; failed; ++successes) {
        const std::ptrdiff_t blocks = testing::heap_blocks_in_use();
        bool sound = true;
        {
            World world;
            world.restore(start);
            failed = testing::runs_out_after(successes, [&] { play(world); });
            sound = world.damaged() || world.validate().empty();
            world.restore(start);
            sound = sound && play(world) == expected;
        }
        if (!sound || testing::heap_blocks_in_use() != blocks) FAIL("after " << successes << " allocations");
    }
    CHECK(successes > 10);
}

}  // namespace
