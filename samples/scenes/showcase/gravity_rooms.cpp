#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_gravity_rooms(World& world, Parameters& parameters) {
    const float mud = parameters.number("damping", 6, 1, 8), limit = parameters.number("max_speed", 3, 1, 20);
    const auto add_room = [&](float x) {
        const Body room = world.add({.type = BodyType::Static, .position = {x, 6}},
                                    loop({{-3.5f, -6}, {3.5f, -6}, {3.5f, 6}, {-3.5f, 6}}));
        return room.add(box(7, 12), {.sensor = true});
    };
    const auto add_balls = [&](float x, float y) {
        return add_grid(world, {.columns = 5, .rows = 2, .corner = {x - 2, y}}, circle(0.4f));
    };
    add_room(-8).set_effect(DirectionalGravity{.acceleration = {0, 6}});
    add_room(0).set_effect(Damping{.linear = mud, .angular = mud});
    world.remove(add_room(8));
    const auto risen = nearly_all(add_balls(-8, 1), [](Vec2 at) { return at.y > 10 && at.y < 12; });
    std::vector<Body> falling = add_balls(8, 10);
    for (const Body ball : falling) ball.set_max_speed(limit);
    for (const Body ball : add_balls(0, 10)) falling.push_back(ball);
    const auto fallen = nearly_all(falling, [](Vec2 at) { return at.y > 0 && at.y < 2; });
    return {.sound = [=] { return risen() && fallen(); }};
}

}  // namespace

Scene gravity_rooms() {
    return {
        .name = "gravity_rooms",
        .description = "Balls fall up in one room, through mud in the next, and at their speed limit in the last",
        .world = earth,
        .steps = 480,
        .view = {{-13, -2}, {13, 14}},
        .build = build_gravity_rooms,
    };
}

}  // namespace rigid::scenes
