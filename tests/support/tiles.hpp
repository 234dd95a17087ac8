// Random tile maps, and their tiles as plain shapes.
#pragma once

#include <rigid/arcade/tile_layer.hpp>
#include <rigid/math/rng.hpp>

#include <vector>

#include "support/scenes.hpp"

namespace testing {

/// Adds kinds of every form to a map: shallow and ceiling slopes, slabs, shapes that overhang, and none at all.
inline void add_odd_kinds(rigid::arcade::TileMap& map) {
    const auto [w, h] = map.tile_size();
    map.add_kind({.left = 0.25f, .right = 0.75f});
    map.add_kind({.left = 0, .right = 1, .ceiling = true});
    map.add_kind({.left = 0.5f, .right = 0.5f, .friction = 0.1f});
    map.add_kind({.shapes = {rigid::circle(0.8f * h).moved({w / 2, 0})}});
    map.add_kind(
        {.shapes = {rigid::polygon({{0, 0}, {w, 0}, {w, h}, {0.6f * w, h}, {0.6f * w, 0.3f * h}, {0, 0.3f * h}})}});
    map.add_kind({.shapes = {rigid::box(w / 4, h).moved({w / 4, h / 2})}});
    map.add_kind({.left = 0, .right = 0});
}

/// Half of those that are not empty are solid.
inline rigid::arcade::Tile random_tile(rigid::Rng& rng, int kinds, float filled) {
    if (!rng.chance(filled)) return rigid::arcade::Tile::Empty;
    return static_cast<rigid::arcade::Tile>(rng.chance(0.5f) ? 1 : rng.integer(1, kinds - 1));
}

inline rigid::arcade::TileMap random_map(rigid::Rng& rng, int columns, int rows, float filled) {
    rigid::arcade::TileMap map{columns, rows, {1.5f, 1}, {-7, 3}};
    add_odd_kinds(map);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            map.set(column, row, random_tile(rng, map.kind_count(), filled));
    }
    return map;
}

struct LoneTile {
    rigid::arcade::TileRef ref;
    rigid::Shape shape;  ///< In the map's coordinates.
};

inline std::vector<LoneTile> lone_tiles(const rigid::arcade::TileMap& map) {
    std::vector<LoneTile> all;
    for (int row = 0; row < map.rows(); ++row) {
        for (int column = 0; column < map.columns(); ++column) {
            const rigid::Vec2 corner =
                map.origin() + rigid::Vec2{real(column) * map.tile_size().x, real(row) * map.tile_size().y};
            for (const rigid::Shape& shape : map.geometry(map.at(column, row)).shapes)
                all.push_back({{column, row, map.at(column, row)}, shape.moved(corner)});
        }
    }
    return all;
}

}  // namespace testing
