#include <rigid/presets/car.hpp>

#include <memory>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

/// A Warren truss from x = 0, whose lower chord is the road. Returns the planks.
std::vector<Body> add_warren_truss(World& world, int panels, float width) {
    std::vector<Body> planks;
    Body last_plank = world.ground(), last_node;
    for (int i = 0; i < panels; ++i) {
        const Vec2 left{real(i) * width, -0.15f}, right = left + Vec2{width, 0};
        const Body plank = world.add({.position = (left + right) / 2}, box(width, 0.3f), {.density = 10});
        const Body node = world.add({.position = left + Vec2{width / 2, 0.9f * width}}, circle(0.1f), {.density = 40});
        world.add_revolute_joint({.a = last_plank, .b = plank, .anchor = left});
        for (const Vec2 end : {left, right}) world.add_distance_joint({.a = plank, .b = node, .anchor_a = end});
        if (last_node) world.add_distance_joint({.a = last_node, .b = node});
        planks.push_back(last_plank = plank);
        last_node = node;
    }
    // The far end is on a roller, so statics alone decides the loads.
    world.add_wheel_joint(
        {.a = world.ground(), .b = last_plank, .anchor = {real(panels) * width, -0.15f}, .axis = {1, 0}, .spring = {}});
    return planks;
}

Script build_truss_bridge(World& world, Parameters& parameters) {
    const int panels = parameters.count("panels", 8, 2, 12);
    const float density = parameters.number("truck_density", 200, 1, 2000);
    const float span = 4 * real(panels);
    for (const float x : {-10.05f, span + 10.05f}) add_static(world, {x, -3}, box(20, 6));
    const std::vector<Body> planks = add_warren_truss(world, panels, 4);

    presets::Car truck =
        presets::add_car(world, {.position = {-6, 0}, .length = 6, .top_speed = 7, .material = {.density = density}});
    truck.chassis().add(box(3.8f, 2).moved({-1.1f, 1.2f}), {.density = 0});
    truck.set_throttle(1);

    const auto worst_sag = std::make_shared<float>(0.f);
    return {.before_step =
                [=](int) mutable {
                    if (truck.chassis().position().x > span + 4) truck.set_brake(1);
                    for (const Body plank : planks) *worst_sag = maximum(*worst_sag, -0.15f - plank.position().y);
                },
            .sound = [=] { return *worst_sag < 0.01f && truck.chassis().position().x > span; },
            .save = saving(worst_sag)};
}

}  // namespace

Scene truss_bridge() {
    return {
        .name = "truss_bridge",
        .description = "A heavy truck crosses a light truss, which does not sag",
        .world = earth,
        .steps = 600,
        .view = {{-12, -7}, {46, 9}},
        .build = build_truss_bridge,
    };
}

}  // namespace rigid::scenes
