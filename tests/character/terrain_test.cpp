#include <cmath>
#include <vector>

#include "character/stage.hpp"

using namespace rigid;
using namespace stage;

TEST_CASE("a character keeps to sharp crests and hollows at any speed") {
    Stage s{GENERATE(either_shape()), {-2, 0}};
    lay(s, {{-10, 0}, {0, 0}, {2, 2}, {4, 0}, {6, 2}, {8, 0}, {30, 0}}, GENERATE(any_build()));
    const float speed = GENERATE(1.0f, 7.0f, 25.0f);
    s.run(1);
    CHECK(s.stumbles(static_cast<int>(720 / speed), speed) == 0);
}

TEST_CASE("a character never stumbles on random walkable ground") {
    Rng rng{GENERATE(range(1U, 7U))};
    Stage s{GENERATE(either_shape()), {-1, 0}};
    std::vector<Vec2> line{{-20, 0}, {0, 0}};
    while (line.back().x < 12) {
        // Slopes, and steps between flat stretches.
        if (rng.chance(0.3f)) {
            const Vec2 foot = line.back() + Vec2{0.9f, 0}, top = foot + Vec2{0, rng.uniform(-0.3f, 0.3f)};
            line.insert(line.end(), {foot, top, top + Vec2{0.9f, 0}});
        }
        const float width = rng.uniform(0.05f, 1.5f);
        line.push_back(line.back() + width * Vec2{1, rng.uniform(-1.15f, 1.15f)});
    }
    lay(s, line, GENERATE(any_build()));
    const float speed = rng.uniform(2, 12);
    CAPTURE(s.hero.shape(), speed);
    s.run(1);
    CHECK(s.stumbles(static_cast<int>(720 / speed), speed) == 0);
    CHECK(s.stumbles(static_cast<int>(720 / speed), -speed) == 0);
}

TEST_CASE("a character stays on top of one-way hills") {
    Rng rng{GENERATE(range(1U, 7U))};
    Stage s{GENERATE(either_shape()), {-1, 0}};
    std::vector<Vec2> line{{-20, 0}, {0, 0}};
    while (line.back().x < 12) {
        const float width = rng.uniform(0.05f, 1.5f);
        line.push_back(line.back() + width * Vec2{1, rng.uniform(-1.15f, 1.15f)});
    }
    s.terrain(chain(line), {.one_way = {0, 1}});
    s.run(1);
    CHECK(s.stumbles(120, 6) == 0);
    CHECK(s.stumbles(120, -6) == 0);
}

TEST_CASE("a character walks as well a kilometre from the origin") {
    const Vec2 base{1000, 1000};
    Stage s{GENERATE(either_shape()), base};
    std::vector<Vec2> line{{-3, 0}, {1, 0}, {3, 1.5f}, {5, 0.2f}, {6, 0.2f}, {6, 0.45f}, {12, 0.45f}};
    for (Vec2& point : line) point += base;
    lay(s, line, GENERATE(any_build()));
    s.run(1);
    CHECK(s.stumbles(120, 5) == 0);
    CHECK(s.stumbles(120, -5) == 0);
    CHECK_THAT(s.feet(), WithinAbs(base.y, 0.003));
}

TEST_CASE("seams in floors, walls and ceilings do not catch a character") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    for (float i = -4; i < 40; ++i) {
        s.block({0.5f * i, -0.5f}, {0.5f * i + 0.5f, std::fmod(i, 2.0f) * 0.001f});
        s.block({0.5f * i, 1.601f}, {0.5f * i + 0.5f, 2});  // A corridor of its own height.
        s.block({21, -0.5f * i - 0.5f}, {22, -0.5f * i});
    }
    s.run(1);
    CHECK(s.stumbles(60, 0.1f) == 0);
    CHECK(s.stumbles(200, 5) == 0);

    s.hero.teleport({20.6f, -2});
    s.run(90, {.velocity = {5, 0}});
    CHECK_THAT(s.hero.position().y, WithinAbs(-2 - 5 * 1.5 * 1.5, 0.005));
    CHECK_THAT(s.x(), WithinAbs(20.6, 0.003));
    REQUIRE(s.hero.wall());
    CHECK(distance(s.hero.wall()->normal, {-1, 0}) < 1e-4f);
}

TEST_CASE("a character stands still on a walkable slope, and slides down a steeper one") {
    Stage s{GENERATE(either_shape()), {5, 10}, {.max_slope = radians(45)}};
    const float angle = GENERATE(30.0f, 45.0f, 47.0f, 60.0f);
    const Vec2 along = unit_vector(radians(angle));
    lay(s, {{-30, 0}, {0, 0}, 30 * along}, GENERATE(any_build()));
    CAPTURE(angle);
    if (angle <= 45) {
        s.run(120);
        const Vec2 rest = s.hero.position();
        s.run(60);
        CHECK(s.hero.position() == rest);
        CHECK_THAT(rest.x, WithinAbs(5, 0.01));
        CHECK(!s.hero.body().awake());
        REQUIRE(s.hero.ground());
        CHECK(distance(s.hero.ground()->normal, perp(along)) < 1e-4f);
    } else {
        s.run(50);
        s.run(200, {.velocity = {1, 0}});
        s.run(400, {.velocity = {6, 0}});
        CHECK(s.hero.grounded());
        CHECK(s.hero.wall());
        CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
    }
}

TEST_CASE("a character wedged between steep slopes stands, and can jump") {
    Stage s{GENERATE(either_shape()), {0.3f, 4}};
    lay(s, {{-3, 8}, {0, 0}, {3, 8}}, GENERATE(any_build()));
    s.run(120);
    CHECK(s.hero.grounded());
    const float rest = s.feet();
    CHECK_THAT(s.highest(40, {.jump = true}) - rest, WithinAbs(1.2, 0.01));
}

TEST_CASE("a character walks up and down stairs without leaving them") {
    Stage s{GENERATE(either_shape()), {-1, 0}};
    const float rise = GENERATE(0.1f, 0.3f), speed = GENERATE(0.5f, 4.0f);
    std::vector<Vec2> line{{-10, 0}};
    for (float i = 0; i < 6; ++i) line.insert(line.end(), {{0.35f * i, rise * i}, {0.35f * i, rise * (i + 1)}});
    line.push_back({20, 6 * rise});
    lay(s, line, GENERATE(any_build()));
    CAPTURE(s.hero.shape(), rise, speed);
    s.run(1);
    CHECK(s.stumbles(static_cast<int>(240 / speed), speed) == 0);
    CHECK_THAT(s.feet(), WithinAbs(6 * rise, 0.003));
    CHECK(s.stumbles(static_cast<int>(240 / speed), -speed) == 0);
    CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
}

TEST_CASE("a step above the step height is a wall, and a bevelled one below it is not") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    const float run = GENERATE(0.0f, 0.1f), speed = GENERATE(1.0f, 8.0f);
    lay(s, {{-9, 0}, {1, 0}, {1 + run, 0.25f}, {3, 0.25f}, {3 + run, 0.58f}, {9, 0.58f}}, Build::Columns);
    CAPTURE(s.hero.shape(), run, speed);
    s.run(240, {.velocity = {speed, 0}});
    CHECK_THAT(s.feet(), WithinAbs(0.25, 0.003));
    CHECK(s.x() > 2.59f);
    CHECK(s.hero.wall());
    CHECK(s.hero.velocity() == Vec2{});
}

TEST_CASE("a character snaps down a drop within its reach, and falls from a deeper one") {
    const float snap = GENERATE(0.0f, 1.0f);
    Stage s{GENERATE(either_shape()), {-1, 0}, {.acceleration = unlimited, .snap_distance = snap}};
    lay(s, {{-5, 0}, {0, 0}, {0, -0.8f}, {9, -0.8f}}, Build::Polygon);
    s.run(1);
    CHECK((s.stumbles(60, 4) > 0) == (snap == 0));
    CHECK_THAT(s.feet(), WithinAbs(-0.8, 0.003));
}

TEST_CASE("a character drops through one floor of a one-way collider, and lands on the next") {
    Stage s{GENERATE(either_shape()), {0, 1}};
    s.terrain(chain({{-3, 1}, {3, 1}, {3, 0}, {-3, 0}}), {.one_way = {0, 1}});
    s.run(1);
    s.run(1, {.drop = true});
    s.run(60);
    CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
}

TEST_CASE("no speed takes a character through a thin wall") {
    Stage s{GENERATE(either_shape()), {0, 0}};
    s.terrain(loop({{-20, 0}, {20, 0}, {20, 9}, {-20, 9}}));
    s.run(10, {.velocity = {400, 0}});
    CHECK_THAT(s.x(), WithinAbs(19.6, 0.003));
    s.hero.set_velocity({0, 400});
    s.run(2);
    REQUIRE(s.hero.ceiling());
    CHECK_THAT(s.feet(), WithinAbs(7.4, 0.003));
    CHECK(s.hero.velocity().y <= 0);
}

TEST_CASE("a character that is put into a tiled floor comes out on top") {
    Stage s{GENERATE(either_shape()), {GENERATE(0.0f, 0.35f, 0.5f), -0.3f}};
    for (float x = -5; x < 5; ++x) s.block({x, -1}, {x + 1, 0});
    const float x = s.x();
    s.run(1);
    CHECK_THAT(s.feet(), WithinAbs(0, 0.003));
    CHECK_THAT(s.x(), WithinAbs(x, 0.003));
    CHECK(!s.hero.crush());
}

TEST_CASE("a top-down character slides along walls and stops in corners") {
    Stage s{GENERATE(either_shape()), {0, -0.8f}};
    s.world.set_gravity({});
    for (float x = -2; x < 8; ++x) s.block({x, 1}, {x + 1, 2});
    s.block({8, -5}, {9, 2});
    s.run(60, {.velocity = {3, 3}, .jump = true});
    CHECK(distance(s.hero.position(), {3, 0.2f}) < 0.003f);
    CHECK(!s.hero.grounded());
    CHECK(s.hero.wall());
    s.run(120, {.velocity = {3, 3}});
    CHECK(distance(s.hero.position(), {7.6f, 0.2f}) < 0.005f);
    CHECK(length(s.hero.velocity()) < 1e-3f);
}
