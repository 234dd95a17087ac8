#include <rigid/ballistics.hpp>
#include <rigid/math/rng.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "support/catch.hpp"

using namespace rigid;

namespace {

/// Where a real body is at each step.
std::vector<Vec2> flown(World& world, BodyDef def, Vec2 from, Vec2 velocity, int steps) {
    def.position = from;
    def.velocity = velocity;
    def.allow_sleep = false;
    const Body shot = world.add(def, circle(0.1f * world.units_per_meter()));
    std::vector<Vec2> points{from};
    for (int i = 0; i < steps; ++i) {
        world.step();
        points.push_back(shot.position());
    }
    world.remove(shot);
    return points;
}

struct Field {
    explicit Field(Rng& rng)
        : meter(rng.chance(0.5f) ? 1.0f : 50.0f),
          up(rng.direction()),
          world({.gravity = -10 * meter * up, .units_per_meter = meter, .hz = rng.chance(0.5f) ? 60.0f : 30.0f}),
          def{.linear_damping = rng.chance(0.5f) ? rng.uniform(0, 0.8f) : 0, .gravity_scale = rng.uniform(0.5f, 2)} {
        Tuning tuning = world.tuning();
        tuning.substeps = rng.integer(1, 8);
        tuning.linear_damping = rng.chance(0.3f) ? 0.1f : 0;
        world.set_tuning(tuning);
    }

    float meter;
    Vec2 up;
    World world;
    BodyDef def;
};

}  // namespace

TEST_CASE("a ballistic path is that of a stepped body, also at the speed limit") {
    Rng rng{1};
    for (int trial = 0; trial < 40; ++trial) {
        Field field{rng};
        Tuning tuning = field.world.tuning();
        if (trial % 2 == 0) tuning.max_speed = 12 * field.meter;
        field.world.set_tuning(tuning);
        const Vec2 from = field.meter * rng.direction(), velocity = 20 * field.meter * rng.direction();
        const std::vector<Vec2> real = flown(field.world, field.def, from, velocity, 90);

        const Ballistics ballistics{field.world, field.def};
        const std::vector<Vec2> path = ballistics.path(from, velocity, 90 / field.world.hz());
        REQUIRE(path.size() == real.size());
        float worst = 0;
        for (std::size_t i = 0; i < path.size(); ++i) worst = maximum(worst, distance(path[i], real[i]));
        CHECK(worst < 1e-4f * field.meter);

        std::array<Vec2, 10> dots{};
        ballistics.path(from, velocity, dots, 10);
        CHECK(distance(dots.back(), real.back()) < 1e-4f * field.meter);
    }
}

TEST_CASE("every kind of aimed shot passes through its target in the engine") {
    Rng rng{2};
    for (int trial = 0; trial < 40; ++trial) {
        CAPTURE(trial);
        Field field{rng};
        const Ballistics ballistics{field.world, field.def};
        const Vec2 from = field.meter * rng.direction();
        const Vec2 to = from + field.meter * rng.point_in({{-15, -15}, {15, 15}});
        const auto fire = [&](const std::optional<Launch>& launch) {
            REQUIRE(launch);
            const float steps = launch->time * field.world.hz();
            const std::vector<Vec2> real =
                flown(field.world, field.def, from, launch->velocity, static_cast<int>(steps) + 1);
            const Vec2 there = lerp(real[real.size() - 2], real.back(), steps - std::floor(steps));
            CHECK(distance(there, to) < 1e-3f * field.meter);
            CHECK(distance(launch->speed * unit_vector(launch->angle), launch->velocity) < 1e-4f * field.meter);
            return real;
        };

        const std::optional<Launch> slowest = ballistics.slowest(from, to);
        fire(slowest);
        CHECK(!ballistics.low_arc(from, to, 0.999f * slowest->speed));
        CHECK(!ballistics.high_arc(from, to, 0.999f * slowest->speed));

        const float speed = slowest->speed * rng.uniform(1.001f, 1.6f);
        const std::optional<Launch> low = ballistics.low_arc(from, to, speed);
        const std::optional<Launch> high = ballistics.high_arc(from, to, speed);
        fire(low);
        fire(high);
        CHECK_THAT(low->speed, WithinRel(speed, 1e-5f));
        CHECK_THAT(high->speed, WithinRel(speed, 1e-5f));
        CHECK(low->time < slowest->time);
        CHECK(high->time > slowest->time);

        const std::optional<Launch> timed = ballistics.in_time(from, to, 1.37f);
        fire(timed);
        CHECK(timed->time == 1.37f);

        const float height = maximum(dot(to - from, field.up), 0) + field.meter * rng.uniform(0.2f, 5);
        float peak = 0;
        for (const Vec2 point : fire(ballistics.with_apex(from, to, height)))
            peak = maximum(peak, dot(point - from, field.up));
        CHECK_THAT(peak, WithinAbs(height, 0.01f * field.meter));
    }
}

TEST_CASE("with a fine step, aims are those of the textbook") {
    const Ballistics ballistics{World{{.gravity = {0, -10}, .hz = 1000}}};
    // sin 2θ = g R / v²
    CHECK_THAT(ballistics.low_arc({}, {20, 0}, 20)->angle, WithinAbs(radians(15), 1e-3));
    CHECK_THAT(ballistics.high_arc({}, {20, 0}, 20)->angle, WithinAbs(radians(75), 1e-3));
    // v² = g (y + distance)
    CHECK_THAT(ballistics.slowest({}, {3, 4})->speed, WithinAbs(std::sqrt(90.0), 1e-2));
    CHECK_THAT(ballistics.slowest({}, {0, 5})->speed, WithinAbs(10, 1e-2));
    CHECK_THAT(ballistics.slowest({}, {0, -5})->speed, WithinAbs(0, 1e-2));
    CHECK_THAT(ballistics.with_apex({}, {8, 0}, 5)->time, WithinAbs(2, 1e-2));
    CHECK_THAT(ballistics.high_arc({}, {}, 10)->time, WithinAbs(2, 1e-2));
}

TEST_CASE("a shot that cannot be made is empty") {
    const World space{{.gravity = {}}};
    const Ballistics straight{space};
    CHECK_THAT(straight.low_arc({}, {3, 4}, 10)->time, WithinAbs(0.5, 1e-5));
    CHECK(!straight.high_arc({}, {3, 4}, 10));
    CHECK(!straight.slowest({}, {3, 4}));
    CHECK(!straight.with_apex({}, {3, 4}, 5));
    CHECK(!straight.low_arc({}, {}, 10));

    // Damping stops it after v / c.
    const Ballistics damped{space, {.linear_damping = 2}};
    CHECK(damped.low_arc({}, {4.9f, 0}, 10));
    CHECK(!damped.low_arc({}, {5.1f, 0}, 10));

    const Ballistics earth{World{}};
    CHECK(!earth.with_apex({}, {3, 4}, 3.9f));
    CHECK(!earth.in_time({}, {100, 0}, 0.2f));   // 500 m/s at the start,
    CHECK(!earth.in_time({}, {0, -12000}, 50));  // and at the end.
    CHECK(!earth.low_arc({}, {3, 4}, 0));
}

TEST_CASE("ballistics refuses bad input by name") {
    const World world;
    const Ballistics ballistics{world};
    const float nan = std::numeric_limits<float>::quiet_NaN();
    std::array<Vec2, 2> points{};
    CHECK_THROWS_WITH(Ballistics(world, {.linear_damping = -1}), StartsWith("Ballistics: linear_damping is -1"));
    CHECK_THROWS_WITH(ballistics.low_arc({}, {1, 1}, -2), StartsWith("Ballistics::low_arc: speed is -2"));
    CHECK_THROWS_WITH(ballistics.high_arc({nan, 0}, {}, 2), StartsWith("Ballistics::high_arc: from is"));
    CHECK_THROWS_WITH(ballistics.slowest({}, {0, nan}), StartsWith("Ballistics::slowest: to is"));
    CHECK_THROWS_WITH(ballistics.in_time({}, {}, 0), StartsWith("Ballistics::in_time: seconds is 0"));
    CHECK_THROWS_WITH(ballistics.with_apex({}, {}, -1), StartsWith("Ballistics::with_apex: height is -1"));
    CHECK_THROWS_WITH(ballistics.path({}, {}, points, 0), StartsWith("Ballistics::path: stride is 0"));
    CHECK_THROWS_WITH(ballistics.path({}, {}, 1e9f), StartsWith("Ballistics::path: seconds is 1e+09"));
}
