#include <algorithm>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_pool(World& world, Parameters& parameters) {
    const Water water{.density = parameters.number("density", 1, 0.85f, 2.5f),
                      .linear_drag = parameters.number("drag", 2, 0.2f, 6),
                      .flow = {parameters.number("flow", 0, -2, 2), 0}};
    constexpr float surface = 4;
    add_bin(world, 22, 6);
    world.add({.type = BodyType::Static, .position = {0, surface / 2}}, box(22, surface), {.sensor = true})
        .collider()
        .set_effect(water);

    std::vector<Body> rafts(4);
    for (int i = 0; i < 4; ++i)
        rafts[i] = world.add({.position = {4 * real(i) - 8.5f, 6}, .angle = 0.2f}, box(2.5f, 1),
                             {.density = 0.2f * real(i + 1)});
    const Body stone =
        world.add({.position = {8, 7}}, hull({{-0.8f, -0.5f}, {0.7f, -0.6f}, {0.9f, 0.2f}, {0, 0.7f}, {-0.7f, 0.3f}}),
                  {.density = 3});

    const auto floats_level = [water](Body raft) {
        const float draught = raft.collider().density() / water.density;
        return absolute(raft.position().y - (surface + 0.5f - draught)) < 0.05f;
    };
    return {.sound = [=] {
        return std::ranges::all_of(rafts, floats_level) && absolute(stone.position().y - 0.5f) < 0.5f;
    }};
}

}  // namespace

Scene pool() {
    return {
        .name = "pool",
        .description = "Rafts float as deep as they are dense, and a stone sinks",
        .world = earth,
        .steps = 900,
        .view = {{-13, -2}, {13, 9}},
        .build = build_pool,
    };
}

}  // namespace rigid::scenes
