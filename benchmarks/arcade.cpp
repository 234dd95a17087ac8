#include "arcade.hpp"

#include <fmt/format.h>

#include <rigid/arcade.hpp>

#include <array>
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

/// For 400 bodies and for 4,000. The two take turns, so that a spell of load on the machine slows both.
std::array<PileTimes, 2> time_piles(float circles, int repeats) {
    std::array worlds{poured_pile(20, 20, circles), poured_pile(100, 40, circles)};
    std::array<PileTimes, 2> times{};
    std::array<std::vector<double>, 2> piled;
    std::vector<double> rollbacks;
    for (std::size_t i = 0; i < 2; ++i) {
        worlds[i].step();
        times[i].falling = mean_milliseconds(120, [&] { worlds[i].step(); });
        for (int step = 0; step < 180; ++step) worlds[i].step();
    }
    arcade::ArcadeSnapshot snapshot;
    for (int round = 0; round < 20 * repeats; ++round) {
        for (std::size_t i = 0; i < 2; ++i) {
            worlds[i].step();  // It warms the caches.
            piled[i].push_back(mean_milliseconds(5, [&] { worlds[i].step(); }));
        }
        rollbacks.push_back(mean_milliseconds(5, [&] {
            worlds[0].save(snapshot);
            worlds[0].restore(snapshot);
        }));
    }
    for (std::size_t i = 0; i < 2; ++i) times[i].piled = median(piled[i]);
    times[0].rollback = median(rollbacks);
    return times;
}

}  // namespace

std::string arcade_report(int repeats) {
    std::string report =
        "| arcade pile | 400, falling | 400, piled | 4,000, falling | 4,000, piled | ratio, piled | 400, save and "
        "restore |\n"
        "|---|--:|--:|--:|--:|--:|--:|\n";
    for (const auto& [name, circles] : {std::pair{"boxes", 0.f}, {"mixed", 0.5f}, {"circles", 1.f}}) {
        const auto [few, many] = time_piles(circles, repeats);
        report += fmt::format("| {} | {:.3f} | {:.3f} | {:.3f} | {:.3f} | {:.1f} | {:.3f} |\n", name, few.falling,
                              few.piled, many.falling, many.piled, many.piled / few.piled, few.rollback);
    }
    return report +
           "Milliseconds a step, with the default cell_size: the mean while falling, and otherwise the median.\n";
}

}  // namespace rigid::bench
