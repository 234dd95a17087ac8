// Scenes that the engine was not tuned on, to show whether its speed carries over.
#pragma once

#include <array>
#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::bench {

using scenes::BodyOf;
using scenes::cell;
using scenes::Parameters;
using scenes::real;
using scenes::Script;

template <class Engine>
Script build_pixels(Engine& world, Parameters& /*parameters*/) {
    scenes::add_static(world, {960, 1100}, box(2000, 40));
    for (const float x : {-20.f, 1940.f}) scenes::add_static(world, {x, -900}, box(40, 4000));
    for (int i = 0; i < 60; ++i) {
        scenes::add_static(world, Vec2{i / 15 % 2 == 0 ? 60.f : 120.f, 150} + 120 * cell(i % 15, i / 15), circle(12));
    }
    Rng random{2};
    std::vector<BodyOf<Engine>> bodies;
    for (int i = 0; i < 1500; ++i) {
        const float size = random.uniform(14, 28);
        bodies.push_back(world.add({.position = Vec2{50, 50} + 36 * cell(i % 50, -i / 50)},
                                   i % 2 == 0 ? circle(size / 2) : box(size, size), {.restitution = 0.2f}));
    }
    return {.sound = scenes::nearly_all(bodies, [](Vec2 at) { return at.y < 1080 && at.x > 0 && at.x < 1920; })};
}

template <class Engine>
Script build_mixed_polygons(Engine& world, Parameters& /*parameters*/) {
    scenes::add_bin(world, 70, 100);
    Rng random{3};
    std::vector<BodyOf<Engine>> bodies;
    for (int i = 0; i < 3000; ++i) {
        const int count = 3 + i % 6;
        const float radius = random.uniform(0.25f, 0.55f);
        std::vector<Vec2> corners;
        corners.reserve(count);
        for (int k = 0; k < count; ++k) {
            corners.push_back(radius * unit_vector(2 * pi * (real(k) + random.uniform(0, 0.4f)) / real(count)));
        }
        bodies.push_back(world.add({.position = Vec2{-32, 1} + 1.3f * cell(i % 50, i / 50)},
                                   hull(corners).rounded(i % 4 == 0 ? 0.05f : 0), {.density = random.uniform(1, 5)}));
    }
    return {.sound = scenes::nearly_all(bodies, [](Vec2 at) { return at.y > 0 && absolute(at.x) < 35; })};
}

template <class Engine>
Script build_ropes(Engine& world, Parameters& /*parameters*/) {
    const Shape link = capsule({-0.2f, 0}, {0.2f, 0}, 0.08f);
    std::vector<decltype(world.add_revolute_joint({}))> joints;
    for (int rope = 0; rope < 100; ++rope) {
        const Vec2 hook = cell(12 * (rope % 10), 25 * (rope / 10));
        auto last = world.ground();
        for (int i = 0; i < 40; ++i) {
            const Vec2 from = hook + 0.5f * cell(i, 0);
            const auto next = world.add({.position = from + Vec2{0.25f, 0}}, link, {.density = i == 39 ? 20.f : 1.f});
            joints.push_back(world.add_revolute_joint({.a = last, .b = next, .anchor = from}));
            last = next;
        }
    }
    return {.sound = [joints] { return scenes::mean_gap(joints) < 0.05f; }};
}

template <class Engine>
Script build_tall_pile(Engine& world, Parameters& /*parameters*/) {
    scenes::add_bin(world, 5, 500);
    Rng random{4};
    std::vector<BodyOf<Engine>> bodies;
    for (int i = 0; i < 2400; ++i) {
        const Vec2 at = Vec2{random.uniform(-0.03f, 0.03f) - 2.1f, 0.5f} + 0.6f * cell(i % 8, i / 8);
        bodies.push_back(world.add({.position = at}, i % 3 == 0 ? circle(0.25f) : box(0.45f, 0.45f)));
    }
    return {.sound = scenes::nearly_all(bodies, [](Vec2 at) { return at.y > 0 && absolute(at.x) < 2.5f; })};
}

template <class Engine>
inline constexpr std::array<scenes::BasicScene<Engine>, 4> other_scenes{{
    {.name = "pixels",
     .description = "1,500 discs and boxes fall through pegs, in pixel units with y down",
     .world = {.gravity = {0, 980}, .units_per_meter = 50},
     .steps = 400,
     .build = build_pixels<Engine>},
    {.name = "polygons",
     .description = "3,000 polygons of three to eight corners and mixed density, some rounded",
     .world = scenes::earth,
     .steps = 500,
     .build = build_mixed_polygons<Engine>},
    {.name = "ropes",
     .description = "100 weighted ropes of 40 links swing into each other",
     .world = scenes::earth,
     .steps = 400,
     .build = build_ropes<Engine>},
    {.name = "tall_pile",
     .description = "2,400 bodies fall down a shaft ten wide",
     .world = scenes::earth,
     .steps = 600,
     .build = build_tall_pile<Engine>},
}};

}  // namespace rigid::bench
