#include "snapshots.hpp"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "heap.hpp"
#include "scenes/parts/layout.hpp"
#include "timing.hpp"

namespace rigid::bench {
namespace {

struct Rollbacks {
    explicit Rollbacks(int statics) {
        scenes::add_floor(world, 100);
        scenes::add_pyramid(world, 45);
        const Shape unit = box(1, 1);
        for (int i = 0; i < statics; ++i) scenes::add_static(world, scenes::cell(100 + i % 1000, 3 * (i / 1000)), unit);
        for (int step = 0; step < 120; ++step) world.step();
        world.save(saved);
        world.restore(saved);
    }

    /// Saves, goes a step astray, goes back, and takes the real step.
    void play_frame() {
        const std::size_t before = heap_allocations();
        const double save = milliseconds([&] { world.save(saved); });
        const double step = milliseconds([&] { world.step(); });
        const double restore = milliseconds([&] { world.restore(saved); });
        world.step();
        allocations += heap_allocations() - before;
        saves.push_back(save);
        steps.push_back(step);
        restores.push_back(restore);
    }

    World world{scenes::sleepless_earth};
    Snapshot saved;
    std::vector<double> saves, steps, restores;
    std::size_t allocations = 0;
};

}  // namespace

std::string snapshots_report(int repeats) {
    std::array cases{Rollbacks{0}, Rollbacks{100'000}};
    // They take turns, so that a spell of load on the machine slows both.
    for (int round = 0; round < 4 * repeats; ++round) {
        for (Rollbacks& rollbacks : cases) {
            for (int frame = 0; frame < 50; ++frame) rollbacks.play_frame();
        }
    }

    std::string text =
        "Times are medians, in ms.\n\n"
        "| colliders | size, KB | to_bytes, KB |   save | restore |   step | both, in steps | allocations |\n"
        "|----------:|---------:|-------------:|-------:|--------:|-------:|---------------:|------------:|\n";
    for (const Rollbacks& done : cases) {
        const double save = median(done.saves), restore = median(done.restores), step = median(done.steps);
        text += fmt::format("| {:9} | {:8} | {:12} | {:6.4f} | {:7.4f} | {:6.4f} | {:14.2f} | {:11} |\n",
                            done.world.stats().colliders, done.saved.size() / 1000, done.saved.to_bytes().size() / 1000,
                            save, restore, step, (save + restore) / step, done.allocations);
    }
    return text;
}

}  // namespace rigid::bench
