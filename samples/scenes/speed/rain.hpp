#pragma once

#include <cmath>
#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/doll.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_rain(Engine& world, Parameters& parameters) {
    const int shelves = parameters.count("shelves", 5, 1, 10);
    constexpr float spacing = 45;
    constexpr int period = 8;
    constexpr int most_columns = 40;

    const auto bricks = world.add({.type = BodyType::Static});
    for (int shelf = 0; shelf < shelves; ++shelf) {
        for (int i = 0; i <= 500; ++i) bricks.add(box(0.5f, 0.5f).moved({0.5f * real(i) - 125, spacing * real(shelf)}));
    }

    const auto columns = std::make_shared<std::deque<std::vector<BodyOf<Engine>>>>();
    const auto replace_oldest_column = [&world, columns, shelves](int step) {
        if (step % period != 0) return;
        if (columns->size() == std::size_t{most_columns}) {
            for (const auto part : columns->front()) world.remove(part);
            columns->pop_front();
        }
        auto& parts = columns->emplace_back();
        const float left = 6.25f * real(step / period % most_columns) - 122;
        for (int shelf = 0; shelf < shelves; ++shelf) {
            for (int i = 0; i < 5; ++i)
                add_doll(world, {left + 0.5f * real(i), 40 + spacing * real(shelf)}, i + 1, parts);
        }
    };
    const auto oldest_column_landed = [columns] {
        const auto by_a_shelf = [](Vec2 at) { return absolute(std::remainder(at.y, spacing)) < 8; };
        return !columns->empty() && nearly_all(columns->front(), by_a_shelf)();
    };
    return {.before_step = replace_oldest_column, .sound = oldest_column_landed, .save = saving(columns)};
}

template <class Engine>
inline constexpr BasicScene<Engine> rain{
    .name = "rain",
    .description = "Up to 1,000 ragdolls fall on shelves and are replaced",
    .world = earth,
    .steps = 1000,
    .view = {{-130, -5}, {130, 230}},
    .build = build_rain<Engine>,
};

}  // namespace rigid::scenes
