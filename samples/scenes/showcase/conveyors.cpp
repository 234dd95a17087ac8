#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_conveyors(World& world, Parameters& parameters) {
    const int count = parameters.count("parcels", 6, 1, 8);
    const float speed = parameters.number("speed", 3, 0.5f, 6);
    add_bin(world, 20, 11);
    for (int i = 0; i < 3; ++i) {
        const float way = i % 2 == 0 ? 1 : -1;
        add_static(world, {-2.5f * way, 9 - 2.8f * real(i)}, capsule({-7, 0}, {7, 0}, 0.25f),
                   {.friction = 0.9f, .surface_speed = way * speed});
    }
    std::vector<Body> parcels(count);
    for (int i = 0; i < count; ++i)
        parcels[i] = world.add({.position = {1.5f * real(i) - 8.5f, 10}}, box(0.9f, 0.6f + 0.1f * real(i % 3)));
    return {.sound = nearly_all(parcels, [](Vec2 at) { return contains(Aabb{{0, 0}, {10, 3}}, at); })};
}

}  // namespace

Scene conveyors() {
    return {
        .name = "conveyors",
        .description = "Belts carry parcels down into a bin",
        .world = earth,
        .steps = 1080,
        .view = {{-12, -2}, {12, 12}},
        .build = build_conveyors,
    };
}

}  // namespace rigid::scenes
