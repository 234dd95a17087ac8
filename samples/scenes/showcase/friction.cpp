#include <algorithm>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

struct Slider {
    Body body{};
    Vec2 start{};
    bool holds = false;  ///< Its friction is more than the tangent of the slope.
};

Script build_friction(World& world, Parameters& parameters) {
    const float slope = radians(parameters.number("slope", 20, 5, 40));
    const float roughest = parameters.number("friction", 0.6f, 0, 1);
    const Rot tilt = rotation(-slope);
    add_bin(world, 24, 16);

    std::vector<Slider> sliders;
    for (int i = 0; i < 5; ++i) {
        const ColliderDef material{.friction = roughest * real(i) / 4};
        const Vec2 middle{-2, 4.5f + 2.2f * real(i)}, start = middle + rotate(tilt, {-5, 0.5f});
        add_static(world, middle, box(12, 0.2f).moved({}, -slope), material);
        sliders.push_back({world.add({.position = start, .angle = -slope}, box(1.2f, 0.8f), material), start,
                           material.friction * tilt.cos > -tilt.sin});
    }
    return {.sound = [sliders] {
        return std::ranges::all_of(sliders, [](const Slider& slider) {
            const Vec2 at = slider.body.position();
            return at.y > 0 && (distance(at, slider.start) < 0.05f) == slider.holds;
        });
    }};
}

}  // namespace

Scene friction() {
    return {
        .name = "friction",
        .description = "Boxes slide down ramps, or hold, by their friction",
        .world = earth,
        .steps = 240,
        .view = {{-14, -2}, {14, 18}},
        .build = build_friction,
    };
}

}  // namespace rigid::scenes
