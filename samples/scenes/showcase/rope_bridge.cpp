#include <rigid/presets/car.hpp>
#include <rigid/presets/chain.hpp>

#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_rope_bridge(World& world, Parameters& parameters) {
    const float slack = parameters.number("slack", 0.02f, 0.005f, 0.1f);
    const int crates = parameters.count("crates", 3, 0, 6);
    for (const float side : {-1.0f, 1.0f}) add_static(world, {side * 18.1f, -2.9f}, box(20, 6));

    const presets::Chain deck =
        presets::add_bridge(world, {.from = {-8, 0}, .to = {8, 0}, .slack = slack, .material = {.density = 5}});
    std::vector<Body> load = add_grid(world, {.columns = crates, .rows = 1, .corner = {1, 0.5f}}, box(0.7f, 0.7f));
    presets::Car truck = presets::add_car(world, {.position = {-12, 0.1f}, .length = 3});
    truck.set_throttle(0.2f);
    load.push_back(truck.chassis());

    const auto carried = nearly_all(load, [](Vec2 at) { return at.y > -5; });
    return {.before_step =
                [truck](int) mutable {
                    if (truck.chassis().position().x > -3) truck.set_brake(1);
                },
            .sound = [deck, carried] { return carried() && mean_gap(deck.joints()) < 0.01f; }};
}

}  // namespace

Scene rope_bridge() {
    return {
        .name = "rope_bridge",
        .description = "A car drives onto a slack bridge and parks",
        .world = earth,
        .steps = 600,
        .view = {{-14, -5}, {14, 4}},
        .build = build_rope_bridge,
    };
}

}  // namespace rigid::scenes
