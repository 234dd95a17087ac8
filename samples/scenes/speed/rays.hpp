#pragma once

#include <memory>

#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_rays(Engine& world, Parameters& parameters) {
    const int count = parameters.count("rays", 2000, 1000, 10000);
    Rng random(1);
    const Shape unit = box(1, 1);
    for (int i = 0; i < 10000; ++i) {
        const Vec2 at = 4 * cell(i % 100, i / 100) + random.point_in({{-1, -1}, {1, 1}});
        if (i % 2 == 0) {
            world.add({.position = at, .velocity = 0.3f * unit_vector(real(i))}, unit);
        } else {
            add_static(world, at, unit);
        }
    }

    const auto hits = std::make_shared<int>();
    const auto cast_rays = [&world, random, hits, count](int /*step*/) mutable {
        *hits = 0;
        for (int i = 0; i < count; ++i) {
            const Vec2 from = random.point_in({{0, 0}, {400, 400}});
            if (world.raycast(from, from + random.point_in({{-28, -28}, {28, 28}}))) ++*hits;
        }
    };
    // At this density about four rays in five meet a box.
    return {.before_step = cast_rays,
            .sound = [hits, count] { return 10 * *hits > 7 * count && 10 * *hits < 9 * count; },
            .save = saving(hits)};
}

template <class Engine>
inline constexpr BasicScene<Engine> rays{
    .name = "rays",
    .description = "2,000 rays a step among 5,000 static and 5,000 drifting boxes",
    .world = {.gravity = {0, 0}, .allow_sleep = false},
    .steps = 200,
    .view = {{-5, -5}, {405, 405}},
    .build = build_rays<Engine>,
};

}  // namespace rigid::scenes
