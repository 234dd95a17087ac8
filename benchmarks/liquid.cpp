#include "liquid.hpp"

#include <rigid/particles.hpp>

#include <fmt/format.h>

#include "heap.hpp"
#include "timing.hpp"

namespace rigid::bench {

std::string particles_report(int repeats) {
    constexpr int steps = 300;
    std::string text = fmt::format(
        "Dam breaks 10 m high, side by side, for {} steps.\n\n"
        "| particles | ms a step | bytes each | allocations in the last step |\n|--:|--:|--:|--:|\n",
        steps);
    for (const float width : {1.f, 10.f, 100.f}) {
        double best = unlimited;
        std::size_t count = 0, bytes = 0, allocations = 0;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            const std::size_t before = heap_in_use();
            World world{{.gravity = {0, -10}}};
            const Particles water{world};
            const float dam = std::min(width, 10.f);
            for (int i = 0; static_cast<float>(i) * dam < width; ++i) {
                const float x = 2 * dam * static_cast<float>(i);
                world.add({.type = BodyType::Static, .position = {x, 0}},
                          chain({{-dam, 40}, {-dam, 0}, {dam, 0}, {dam, 40}}));
                water.fill(box(dam, 10), {{x - dam / 2, 5}});
            }
            best = std::min(best, milliseconds([&] {
                                for (int step = 0; step < steps; ++step) {
                                    allocations = heap_allocations();
                                    world.step();
                                }
                            }));
            allocations = heap_allocations() - allocations;
            count = water.size();
            bytes = heap_in_use() - before;
        }
        text += fmt::format("| {} | {:.2f} | {} | {} |\n", count, best / steps, bytes / count, allocations);
    }
    return text;
}

}  // namespace rigid::bench
