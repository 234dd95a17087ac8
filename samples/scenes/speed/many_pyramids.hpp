#pragma once

#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_many_pyramids(Engine& world, Parameters& parameters) {
    const int shelves = parameters.count("shelves", 20, 1, 40);
    std::vector<BodyOf<Engine>> boxes;
    for (int shelf = 0; shelf < shelves; ++shelf) {
        add_static(world, 11 * cell(0, shelf), segment({-120, 0}, {120, 0}));
        for (int i = 0; i < 20; ++i) {
            const auto added = add_pyramid(world, 10, 11 * cell(i, shelf) - Vec2{104, 0});
            boxes.insert(boxes.end(), added.begin(), added.end());
        }
    }
    return {.sound = in_place(boxes, 0.2f)};
}

template <class Engine>
inline constexpr BasicScene<Engine> many_pyramids{
    .name = "many_pyramids",
    .description = "400 pyramids of 55 boxes that may not sleep",
    .world = sleepless_earth,
    .steps = 200,
    .view = {{-125, -5}, {125, 225}},
    .build = build_many_pyramids<Engine>,
};

}  // namespace rigid::scenes
