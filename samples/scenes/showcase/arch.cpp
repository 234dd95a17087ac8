#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_arch(World& world, Parameters& parameters) {
    const int count = parameters.count("stones", 17, 3, 41);
    const float thickness = parameters.number("thickness", 1.4f, 0.3f, 2.5f);  // It falls below about 0.6.
    const int load = parameters.count("load", 3, 0, 10);
    const float inner = 5, outer = inner + thickness;
    add_floor(world, 40);

    std::vector<Body> stones;
    for (int i = 0; i < count; ++i) {
        const Vec2 from = unit_vector(pi * real(i) / real(count)), to = unit_vector(pi * real(i + 1) / real(count));
        const Vec2 middle = (inner + outer) / 4 * (from + to);
        stones.push_back(
            world.add({.position = middle}, hull({inner * from, outer * from, outer * to, inner * to}).moved(-middle)));
    }
    for (int i = 0; i < load; ++i)
        stones.push_back(world.add({.position = {0, outer + 0.25f + 0.5f * real(i)}}, box(1, 0.5f)));
    return {.sound = in_place(stones, 0.15f)};
}

}  // namespace

Scene arch() {
    return {
        .name = "arch",
        .description = "A round arch of loose stones carries a load",
        .world = earth,
        .steps = 600,
        .view = {{-10, -2}, {10, 11}},
        .build = build_arch,
    };
}

}  // namespace rigid::scenes
