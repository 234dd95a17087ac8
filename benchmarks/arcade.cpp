#include "arcade.hpp"

#include <fmt/format.h>

#include <rigid/arcade.hpp>

#include <algorithm>
#include <utility>
#include <vector>

#include "timing.hpp"

namespace rigid::bench {
namespace {

using arcade::PhysicsWorld;

struct PileTimes {
    double falling = 0, piled = 0, rollback = 0;  ///< Milliseconds.
};

/// Rows of bodies from 20 to 30 px across, thrown sideways. A share of them are circles.
PhysicsWorld poured_pile(int columns, int rows, float circles) {
    PhysicsWorld world{{.gravity = {0, 1600}}};
    arcade::TileMap bin{columns + 2, rows + 1, {32, 32}};
    bin.fill(bin.cells(), arcade::Tile::Solid);
    bin.fill({1, 0, columns, rows}, arcade::Tile::Empty);
    world.add_tile_map(bin);
    Rng rng{1};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Vec2 center = bin.cell_center(column + 1, row) + Vec2{rng.uniform(-1, 1), 0};
            const float width = rng.uniform(20, 30);
            const Vec2 velocity{rng.uniform(-60, 60), 0}, drag{100, 0};
            if (rng.chance(circles)) {
                world.add({.position = center, .radius = width / 2, .velocity = velocity, .drag = drag});
            } else {
                world.add(
                    {.position = center, .size = {width, rng.uniform(20, 30)}, .velocity = velocity, .drag = drag});
            }
        }
    }
    return world;
}

template <class Work>
double mean_milliseconds(int count, const Work& work) {
    return milliseconds([&] {
               for (int i = 0; i < count; ++i) work();
           }) /
           count;
}

template <class Work>
double median_milliseconds(std::size_t count, const Work& work) {
    std::vector<double> times(count);
    for (double& time : times) time = milliseconds(work);
    return median(times);
}

/// The best of the repeats.
PileTimes time_pile(int columns, int rows, float circles, int repeats) {
    PileTimes best{1e9, 1e9, 1e9};
    for (int repeat = 0; repeat < repeats; ++repeat) {
        PhysicsWorld world = poured_pile(columns, rows, circles);
        const auto step = [&] { world.step(); };
        step();
        best.falling = std::min(best.falling, mean_milliseconds(120, step));
        mean_milliseconds(180, step);
        best.piled = std::min(best.piled, median_milliseconds(101, step));
        arcade::ArcadeSnapshot snapshot;
        world.save(snapshot);
        best.rollback = std::min(best.rollback, median_milliseconds(21, [&] {
                                     world.save(snapshot);
                                     world.restore(snapshot);
                                 }));
    }
    return best;
}

}  // namespace

std::string arcade_report(int repeats) {
    std::string report =
        "| arcade pile | 400, falling | 400, piled | 4,000, falling | 4,000, piled | ratio, piled | 400, save and "
        "restore |\n"
        "|---|--:|--:|--:|--:|--:|--:|\n";
    for (const auto& [name, circles] : {std::pair{"boxes", 0.f}, {"mixed", 0.5f}, {"circles", 1.f}}) {
        const PileTimes few = time_pile(20, 20, circles, repeats), many = time_pile(100, 40, circles, repeats);
        report += fmt::format("| {} | {:.3f} | {:.3f} | {:.3f} | {:.3f} | {:.1f} | {:.3f} |\n", name, few.falling,
                              few.piled, many.falling, many.piled, many.piled / few.piled, few.rollback);
    }
    return report +
           "Milliseconds a step, with the default cell_size: the mean while falling, and otherwise the median.\n";
}

}  // namespace rigid::bench
