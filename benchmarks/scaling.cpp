#include "scaling.hpp"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "heap.hpp"
#include "scenes/parts/layout.hpp"
#include "timing.hpp"

namespace rigid::bench {
namespace {

using scenes::cell;
using scenes::real;

struct Layout {
    std::string_view name;
    void (*build)(World&, int bodies);
    WorldDef def;
    int settling_steps, batch;  ///< A batch of steps is timed as one.
};

/// On shelves of 1,980 boxes.
void build_pyramids(World& world, int bodies) {
    for (int shelf = 0; shelf < (bodies + 1999) / 2000; ++shelf) {
        scenes::add_static(world, cell(0, 12 * shelf), segment({-250, 0}, {250, 0}));
        for (int i = 0; i < 36; ++i) scenes::add_pyramid(world, 10, cell(12 * i - 220, 12 * shelf));
    }
}

/// One island, twenty deep, of discs and boxes that were dropped in.
void build_pile(World& world, int bodies) {
    const int columns = bodies / 20;
    scenes::add_bin(world, 0.6f * real(columns), 20);
    const std::array shapes{circle(0.25f), circle(0.2f), box(0.4f, 0.4f)};
    Rng random{1};
    for (int i = 0; i < bodies; ++i) {
        const Vec2 jitter{random.uniform(-0.04f, 0.04f), 0};
        world.add({.position = 0.6f * (cell(i / 20 - columns / 2, i % 20) + Vec2{0.5f, 0.5f}) + jitter},
                  shapes[static_cast<std::size_t>(random.uniform(0, 2.999f))]);
    }
}

struct Sample {
    World world;
    double bytes = 0;
    std::vector<double> times{};
};

Sample settled(const Layout& layout, int bodies) {
    const std::size_t before = heap_in_use();
    Sample sample{World{layout.def}};
    layout.build(sample.world, bodies);
    for (int step = 0; step < layout.settling_steps; ++step) sample.world.step();
    sample.bytes = static_cast<double>(heap_in_use() - before);
    return sample;
}

std::string rows_of(const Layout& layout, int repeats) {
    std::vector<Sample> samples;
    for (const int bodies : {2000, 20000, 200000}) samples.push_back(settled(layout, bodies));

    // The sizes take turns, so that a spell of load on the machine slows all.
    for (int round = 0; round < 3 * repeats; ++round) {
        for (Sample& sample : samples) {
            sample.world.step();  // It warms the caches.
            const double time = milliseconds([&] {
                for (int step = 0; step < layout.batch; ++step) sample.world.step();
            });
            sample.times.push_back(time / layout.batch);
        }
    }

    std::string text;
    const Sample* smaller = nullptr;
    for (const Sample& sample : samples) {
        const Stats stats = sample.world.stats();
        const auto growth = [&](auto measure) {
            return smaller == nullptr ? "" : fmt::format("{:.1f}x", measure(sample) / measure(*smaller));
        };
        text += fmt::format("| {:8} | {:6} | {:6} | {:8} | {:8.4f} | {:>6} | {:12.0f} | {:>6} |\n", layout.name,
                            stats.bodies, stats.awake_bodies, stats.contacts, median(sample.times),
                            growth([](const Sample& of) { return median(of.times); }), sample.bytes / stats.bodies,
                            growth([](const Sample& of) { return of.bytes; }));
        smaller = &sample;
    }
    return text;
}

}  // namespace

std::string scaling_report(int repeats) {
    std::string text =
        "| scene    | bodies |  awake | contacts |  ms/step | growth | bytes a body | growth |\n"
        "|----------|-------:|-------:|---------:|---------:|-------:|-------------:|-------:|\n";
    for (const Layout& layout : {Layout{"pyramids", build_pyramids, scenes::sleepless_earth, 20, 4},
                                 Layout{"pile", build_pile, scenes::sleepless_earth, 200, 4},
                                 Layout{"asleep", build_pyramids, scenes::earth, 60, 1000}}) {
        text += rows_of(layout, repeats);
    }
    return text;
}

}  // namespace rigid::bench
