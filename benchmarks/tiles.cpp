#include "tiles.hpp"

#include <fmt/format.h>

#include <rigid/arcade/tile_layer.hpp>
#include <rigid/rigid.hpp>

#include <algorithm>
#include <array>
#include <vector>

#include "timing.hpp"

namespace rigid::bench {
namespace {

using arcade::Tile;
using arcade::TileLayer;
using arcade::TileMap;

constexpr int map_side = 1000;

/// The top row is solid, for crates to lie on.
TileMap noise_map(int rows, float filled) {
    Rng rng{1};
    TileMap map{map_side, rows, {1, 1}};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < map_side; ++column) {
            if (row == 0 || rng.chance(filled)) map.set(column, row, Tile::Solid);
        }
    }
    return map;
}

/// Noise, in which each cell then follows the majority about it a few times.
TileMap cave_map() {
    TileMap map = noise_map(map_side, 0.5f);
    for (int pass = 0; pass < 3; ++pass) {
        const TileMap before = map;
        for (int row = 1; row < map_side; ++row) {
            for (int column = 0; column < map_side; ++column) {
                int solid = 0;
                for (int i = 0; i < 9; ++i)
                    solid += before.at(column + i % 3 - 1, row + i / 3 - 1) == Tile::Solid ? 1 : 0;
                map.set(column, row, solid >= 5 ? Tile::Solid : Tile::Empty);
            }
        }
    }
    return map;
}

enum Cost : std::size_t { Load, Step, Edit, Removal, CostCount };

std::array<double, CostCount> costs_of(const TileMap& map) {
    constexpr int crates = 200, steps = 200, edits = 2000;
    std::array<double, CostCount> costs{};
    World world{{.allow_sleep = false}};
    TileLayer layer;
    costs[Load] = milliseconds([&] {
        layer = add_tile_map(world, map, YAxis::Up);
        for (int i = 0; i < crates; ++i)
            world.add({.position = {2 + 4 * static_cast<float>(i), 0.5f}, .velocity = {3, 0}}, box(1, 1),
                      {.friction = 0});
        world.step();
    });
    costs[Step] = milliseconds([&] {
                      for (int step = 0; step < steps; ++step) world.step();
                  }) /
                  steps;

    Rng rng{2};
    costs[Edit] = milliseconds([&] {
                      for (int edit = 0; edit < edits; ++edit) {
                          const int column = rng.integer(0, map.columns() - 1), row = rng.integer(1, map.rows() - 1);
                          layer.set(column, row, layer.at(column, row) == Tile::Empty ? Tile::Solid : Tile::Empty);
                      }
                      world.step();
                  }) /
                  edits;
    costs[Removal] = milliseconds([&] { layer.remove(); });
    return costs;
}

std::string row_for(std::string_view name, const TileMap& map, int repeats) {
    std::array<std::vector<double>, CostCount> runs;
    for (int run = 0; run < std::max(repeats, 1); ++run) {
        const std::array costs = costs_of(map);
        for (std::size_t cost = 0; cost < CostCount; ++cost) runs[cost].push_back(costs[cost]);
    }
    return fmt::format("| {} | {:.1f} | {:.4f} | {:.4f} | {:.1f} |\n", name, median(runs[Load]), median(runs[Step]),
                       median(runs[Edit]), median(runs[Removal]));
}

}  // namespace

std::string tiles_report(int repeats) {
    std::string report =
        "Tile maps under 200 sliding crates, in ms (median).\n\n"
        "| map | load and first step | step | edit | removal |\n|---|---|---|---|---|\n";
    report += row_for("1000 x 2, solid", noise_map(2, 1), repeats);
    report += row_for("1000 x 1000, solid", noise_map(map_side, 1), repeats);
    report += row_for("1000 x 1000, caves", cave_map(), repeats);
    report += row_for("1000 x 1000, noise", noise_map(map_side, 0.5f), repeats);
    return report;
}

}  // namespace rigid::bench
