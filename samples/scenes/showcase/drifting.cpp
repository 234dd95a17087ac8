#include <rigid/presets/top_down_car.hpp>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_drifting(World& world, Parameters& parameters) {
    const float grip = parameters.number("grip", 15, 3, 30);
    add_static(world, {}, loop({{-40, -30}, {40, -30}, {40, 30}, {-40, 30}}));
    const presets::TopDownCar slow = presets::add_top_down_car(world, {.position = {-25, -8}, .grip = grip});
    const presets::TopDownCar fast =
        presets::add_top_down_car(world, {.position = {5, -20}, .velocity = {14, 0}, .grip = grip});
    const auto drive = [=](int step) {
        slow.drive({.throttle = 0.2f, .steering = 0.5f});
        fast.drive({.throttle = 0.5f, .steering = 0.5f, .handbrake = step % 120 > 100});
    };
    return {.before_step = drive, .sound = [=] {
                return distance(slow.chassis().position(), {-26, 0}) < 9.5f &&
                       contains(Aabb{{-40, -30}, {40, 30}}, fast.chassis().position());
            }};
}

}  // namespace

Scene drifting() {
    return {
        .name = "drifting",
        .description = "Two cars seen from above take the same bend: the slow one grips, and the fast one drifts",
        .world = {.gravity = {}},
        .steps = 480,
        .view = {{-42, -32}, {42, 32}},
        .build = build_drifting,
    };
}

}  // namespace rigid::scenes
