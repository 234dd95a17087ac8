#pragma once

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"

namespace rigid::scenes {

template <class Engine>
Script build_washer(Engine& world, Parameters& parameters) {
    const int rows = parameters.count("rows", 90, 1, 90);
    const float speed = radians(parameters.number("degrees_per_second", 25, -90, 90));
    const auto drum = world.add({.type = BodyType::Kinematic, .position = {0, 10}, .angular_velocity = speed});
    const auto add_wedge = [&](float inner, float outer, float from_degrees, float to_degrees) {
        const Vec2 from = unit_vector(radians(from_degrees));
        const Vec2 to = unit_vector(radians(to_degrees));
        drum.add(hull({inner * from, outer * from, inner * to, outer * to}));
    };
    for (int angle = 0; angle < 360; angle += 10) {
        add_wedge(16, 18, real(angle - 1), real(angle + 11));
        if (angle % 90 == 0) add_wedge(14, 16, real(angle), real(angle + 10));
    }
    const auto boxes =
        add_grid(world, {.columns = 90, .rows = rows, .corner = {-9.9f, 0.1f}, .pitch = 0.21f}, box(0.2f, 0.2f));
    return {.sound = nearly_all(boxes, [](Vec2 at) { return distance(at, {0, 10}) < 16.5f; })};
}

template <class Engine>
inline constexpr BasicScene<Engine> washer{
    .name = "washer",
    .description = "A kinematic drum with paddles churns 8,100 boxes",
    .world = earth,
    .steps = 500,
    .view = {{-19, -9}, {19, 29}},
    .build = build_washer<Engine>,
};

}  // namespace rigid::scenes
