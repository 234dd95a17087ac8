// Impacts between bouncy bodies: along rows, into racks, and at an angle.
#include <cmath>
#include <vector>

#include "bounce/balls.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Five rows, with the apex at the origin.
std::vector<Body> add_rack(Rig& rig, float gap, const ColliderDef& material) {
    std::vector<Body> balls;
    for (int row = 0; row < 5; ++row) {
        for (int i = 0; i <= row; ++i) {
            const Vec2 place{real(row) * std::sqrt(0.75f), real(i) - 0.5f * real(row)};
            balls.push_back(add_ball(rig, (1 + gap) * place, {}, material));
        }
    }
    return balls;
}

}  // namespace

TEST_CASE("as many balls leave an elastic row as strike it") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{1};
    for (int i = 0; i < 12; ++i) {
        Rig rig{scale, {}};
        const int resting = rng.integer(1, 12), strikers = rng.integer(1, 3);
        const float pitch = 1 + (i % 2 == 0 ? 0 : rng.uniform(0, 0.03f)), speed = rng.uniform(0.5f, 6);
        const float run_up = rng.uniform(0.05f, 0.3f);
        std::vector<Body> row;
        for (int k = -strikers; k < resting; ++k)
            row.push_back(add_ball(rig, {pitch * real(k) - (k < 0 ? run_up : 0), 0}, {k < 0 ? speed : 0, 0}));
        rig.play(0.2f + 1 / speed);
        CAPTURE(scale.hz, scale.meter, i, resting, strikers, pitch, speed);
        for (int k = 0; k < resting + strikers; ++k)
            CHECK(rig.velocity(row[static_cast<std::size_t>(k)]).x == about(k < resting ? 0 : speed, 0.01 * speed));
    }
}

TEST_CASE("an impact crosses five hundred balls in one step") {
    Rig rig{{60, 1, 1}, {}};
    Body last = add_ball(rig, {-1, 0}, {3, 0});
    for (int i = 0; i < 500; ++i) last = add_ball(rig, {real(i), 0}, {});
    rig.world.step();
    CHECK(last.velocity().x == about(3, 1e-3));
}

TEST_CASE("down a row of ever lighter balls, each impact follows Newton's law") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{2};
    for (int i = 0; i < 8; ++i) {
        Rig rig{scale, {}};
        const float restitution = rng.uniform(0.85f, 1), ratio = rng.uniform(0.4f, 0.9f);
        Body last = add_ball(rig, {-1.2f, 0}, {4, 0}, {.restitution = restitution});
        float density = 1, speed = 4;
        for (int k = 0; k < 4; ++k) {
            density *= ratio;
            speed *= (1 + restitution) / (1 + ratio);
            last = add_ball(rig, {real(k), 0}, {}, {.density = density, .restitution = restitution});
        }
        rig.play(0.2f);
        CAPTURE(scale.hz, scale.meter, i);
        CHECK(rig.velocity(last).x == about(speed, 0.005 * speed));
    }
}

TEST_CASE("a cradle on strings swings back and forth, and its middle stays still") {
    const Scale scale = GENERATE(any_scale());
    Rig rig{scale};
    std::vector<Body> balls;
    for (int i = 0; i < 5; ++i) {
        balls.push_back(add_ball(rig, i == 0 ? Vec2{-3, 1} : Vec2{real(i), 0}, {}));
        rig.world.add_distance_joint({.a = rig.world.ground(), .b = balls.back(), .anchor_a = rig.at(real(i), 5)});
    }
    CAPTURE(scale.hz, scale.meter);
    rig.play(1.5f);
    for (const Body swinging : {balls.back(), balls.front(), balls.back()}) {
        float highest = 0, middle = 0;
        rig.play(2.2f, [&] {
            highest = maximum(highest, rig.position(swinging).y);
            middle = maximum(middle, absolute(rig.position(balls[2]).x - 2));
        });
        CHECK(highest == about(1, 0.05));
        CHECK(middle < 0.05f);
    }
}

TEST_CASE("a ball that strikes two at once comes straight back at a fifth of its speed") {
    Rig rig{GENERATE(any_scale()), {}};
    const Body left = add_ball(rig, {0, 0.5f}, {}), right = add_ball(rig, {0, -0.5f}, {});
    const Body cue = add_ball(rig, {-GENERATE(1.5f, 1.57f, 1.61f), 0}, {5, 0});
    rig.play(0.5f);
    CHECK(distance(rig.velocity(cue), {-1, 0}) < 0.01f);
    CHECK(distance(rig.velocity(left), {3, std::sqrt(3.f)}) < 0.01f);
    CHECK(distance(rig.velocity(right), {3, -std::sqrt(3.f)}) < 0.01f);
}

TEST_CASE("a straight break is symmetric") {
    const Scale scale = GENERATE(any_scale());
    const float restitution = GENERATE(0.9f, 1.f);
    Rig rig{scale, {}};
    const ColliderDef material{.friction = 0, .restitution = restitution};
    const std::vector<Body> rack = add_rack(rig, 0, material);
    add_ball(rig, {-1.5f, 0}, {6, 0}, material);
    rig.play(0.3f);
    CAPTURE(scale.hz, scale.meter, restitution);
    for (std::size_t row = 0, first = 0; row < 5; first += ++row) {
        for (std::size_t i = 0; i <= row; ++i) {
            const Vec2 mirrored = rig.velocity(rack[first + row - i]);
            CHECK(distance(rig.velocity(rack[first + i]), {mirrored.x, -mirrored.y}) < 0.02f);
        }
    }
    CHECK(length(rig.velocity(rack.back())) > 1);
}

TEST_CASE("any elastic break keeps its energy and momentum") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{3};
    for (int i = 0; i < 10; ++i) {
        Rig rig{scale, {}};
        add_rack(rig, i % 2 == 0 ? 0 : rng.uniform(0, 0.03f), lossless);
        const Vec2 from{rng.uniform(-3, -2), rng.uniform(-0.8f, 0.8f)};
        add_ball(rig, from, {rng.uniform(4, 12), 0});
        const float energy = energy_of(rig.world);
        const Vec2 momentum = momentum_of(rig.world);
        rig.play(1);
        CAPTURE(scale.hz, scale.meter, i);
        CHECK(energy_of(rig.world) / energy == about(1, 0.01));
        CHECK(distance(momentum_of(rig.world), momentum) < 1e-4f * length(momentum));
    }
}

TEST_CASE("a cut ball leaves along the line of centres at the moment of impact") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{4};
    for (int i = 0; i < 60; ++i) {
        Rig rig{scale, {}};
        const float cut = radians(rng.uniform(-60, 60)), heading = rng.angle(), speed = rng.uniform(2, 9);
        const Vec2 aim = unit_vector(heading), line = unit_vector(heading + cut);
        const Body object = add_ball(rig, {}, {});
        const Body cue = add_ball(rig, -line - rng.uniform(0.1f, 0.6f) * aim, speed * aim);
        rig.play(0.5f);
        CAPTURE(scale.hz, scale.meter, i, cut, speed);
        const Vec2 passed_on = speed * std::cos(cut) * line;
        CHECK(distance(rig.velocity(object), passed_on) < 0.002f * speed);
        CHECK(distance(rig.velocity(cue), speed * aim - passed_on) < 0.002f * speed);
    }
}

TEST_CASE("a ball comes off a box, at or near its corner, as a mirror would send it") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{5};
    for (int i = 0; i < 30; ++i) {
        Rig rig{scale, {}};
        add_static(rig.world, rig.at(-1, -1), box(2 * rig.meter, 2 * rig.meter));
        // It lands on the top face if `beyond` is negative, and else that far round the corner.
        const float beyond = rng.uniform(-0.2f, i % 2 == 0 ? 0.2f : 0.8f), speed = rng.uniform(2, 6);
        const float angle = 0.5f * pi - maximum(beyond, 0.f);
        const Vec2 normal = unit_vector(angle), aim = -unit_vector(angle + rng.uniform(-0.9f, 0.9f));
        const Vec2 landing = 0.5f * (normal + Vec2{minimum(beyond, 0.f), 0});
        const Body ball = add_ball(rig, landing - rng.uniform(0.1f, 0.6f) * aim, speed * aim);
        rig.play(0.5f);
        CAPTURE(scale.hz, scale.meter, i, beyond);
        CHECK(distance(rig.velocity(ball) / speed, aim - 2 * dot(aim, normal) * normal) < 0.002f);
    }
}
