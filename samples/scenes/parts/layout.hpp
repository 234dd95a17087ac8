// Floors, bins and stacks that many scenes share.
#pragma once

#include <vector>

#include "scenes/scene.hpp"

namespace rigid::scenes {

constexpr float real(int count) { return static_cast<float>(count); }
constexpr Vec2 cell(int column, int row) { return {real(column), real(row)}; }

template <class Engine>
void add_static(Engine& world, Vec2 position, const Shape& shape, const ColliderDef& def = {}) {
    world.add({.type = BodyType::Static, .position = position}, shape, def);
}

/// Its top is at y = 0.
template <class Engine>
void add_floor(Engine& world, float width) {
    add_static(world, {0, -1}, box(width, 2));
}

/// Inner sizes. The middle of its floor is the origin.
template <class Engine>
void add_bin(Engine& world, float width, float height) {
    add_floor(world, width + 4);
    for (const float side : {-1.0f, 1.0f}) add_static(world, {side * (width / 2 + 1), height / 2}, box(2, height));
}

/// One body of overlapping bricks, a unit apart, with the floor's row centred on y = 0.
template <class Engine>
void add_brick_bin(Engine& world, int half_width, int height) {
    const auto bin = world.add({.type = BodyType::Static});
    for (int x = -half_width; x <= half_width; ++x) bin.add(box(1.1f, 1).moved(cell(x, 0)));
    for (int y = 1; y <= height; ++y) {
        for (const int x : {-half_width, half_width}) bin.add(box(1, 1.1f).moved(cell(x, y)));
    }
}

/// Unit boxes, bottom row first.
template <class Engine>
std::vector<BodyOf<Engine>> add_pyramid(Engine& world, int base, Vec2 foot = {}) {
    const Shape unit = box(1, 1);
    std::vector<BodyOf<Engine>> boxes;
    for (int row = 0; row < base; ++row) {
        const int count = base - row;
        const Vec2 first = foot + Vec2{-real(count - 1) / 2, 0.5f};
        for (int i = 0; i < count; ++i) boxes.push_back(world.add({.position = first + cell(i, row)}, unit));
    }
    return boxes;
}

struct Grid {
    int columns = 0, rows = 0;
    Vec2 corner{};
    float pitch = 1;
    bool awake = true;
};

template <class Engine>
std::vector<BodyOf<Engine>> add_grid(Engine& world, const Grid& grid, const Shape& shape) {
    std::vector<BodyOf<Engine>> bodies;
    for (int y = 0; y < grid.rows; ++y) {
        for (int x = 0; x < grid.columns; ++x) {
            bodies.push_back(
                world.add({.position = grid.corner + grid.pitch * cell(x, y), .awake = grid.awake}, shape));
        }
    }
    return bodies;
}

}  // namespace rigid::scenes
