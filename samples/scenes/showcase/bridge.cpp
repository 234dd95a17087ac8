#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_bridge(World& world, Parameters& parameters) {
    const int planks = parameters.count("planks", 20, 8, 60);
    const float density = parameters.number("load_density", 1, 0.1f, 20);
    const float half_span = real(planks) / 2;
    for (const float side : {-1.0f, 1.0f}) add_static(world, {side * (half_span + 3.2f), -4}, box(6, 8.3f));

    // Slack, as a taut bridge would need endless tension to hold anything.
    const auto pin = [&](int i) {
        const float x = real(i) - half_span;
        return Vec2{x, 0.2f * (x * x / half_span - half_span)};
    };
    Body previous = world.ground();
    for (int i = 0; i < planks; ++i) {
        const Body plank = world.add({.position = pin(i)}, capsule({}, pin(i + 1) - pin(i), 0.15f), {.density = 10});
        world.add_revolute_joint({.a = previous, .b = plank, .anchor = pin(i)});
        previous = plank;
    }
    world.add_revolute_joint({.a = previous, .b = world.ground(), .anchor = pin(planks)});

    std::vector<Body> load(12);
    for (int i = 0; i < 12; ++i) {
        const Vec2 at = Vec2{-3.1f, 1} + 1.2f * cell(i % 6, i / 6);
        load[i] = world.add({.position = at}, i % 3 == 0 ? circle(0.5f) : box(1, 1), {.density = density});
    }
    const auto carried = nearly_all(load, [half_span](Vec2 at) { return at.y > -half_span / 2; });
    return {.sound = [&world, carried] { return carried() && mean_gap(world.joints()) < 0.02f; }};
}

}  // namespace

Scene bridge() {
    return {
        .name = "bridge",
        .description = "A bridge of hinged planks carries a load",
        .world = earth,
        .steps = 600,
        .view = {{-15, -7}, {15, 7}},
        .build = build_bridge,
    };
}

}  // namespace rigid::scenes
