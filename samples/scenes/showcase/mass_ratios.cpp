#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_mass_ratios(World& world, Parameters& parameters) {
    const float ratio = parameters.number("ratio", 100, 1, 1000);
    const float drop = parameters.number("drop", 0, 0, 3);
    add_floor(world, 40);

    const auto add_heavy = [&](Vec2 underside, Vec2 extent) {
        return world.add({.position = underside + Vec2{0, extent.y / 2 + drop}}, box(extent.x, extent.y),
                         {.density = ratio / (extent.x * extent.y)});
    };
    std::vector<Body> light = add_pyramid(world, 4, {7, 0});
    for (const Vec2 at : {Vec2{-9.5f, 0.5f}, {-5.5f, 0.5f}, {-0.5f, 0.5f}, {-0.5f, 1.5f}})
        light.push_back(world.add({.position = at}, box(1, 1)));
    const std::vector heavy{add_heavy({-7.5f, 1}, {6, 3}), add_heavy({-0.5f, 2}, {2, 2}), add_heavy({7, 4}, {2, 2})};
    return {.sound = [unmoved = in_place(light, 0.1f), held = in_place(heavy, drop + 0.15f)] {
        return unmoved() && held();
    }};
}

}  // namespace

Scene mass_ratios() {
    return {
        .name = "mass_ratios",
        .description = "Heavy blocks rest on light ones",
        .world = earth,
        .steps = 600,
        .view = {{-12, -2}, {12, 9}},
        .build = build_mass_ratios,
    };
}

}  // namespace rigid::scenes
