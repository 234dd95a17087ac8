#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_dominance(World& world, Parameters& parameters) {
    const float speed = parameters.number("speed", 3, 1, 8);
    add_floor(world, 120);
    add_pyramid(world, 5);
    const Body boss =
        world.add({.position = {-8, 1}, .velocity = {speed, 0}, .fixed_rotation = true, .name = "boss", .dominance = 1},
                  box(2, 2), {.density = 0.01f, .friction = 0});
    const Body ball = world.add({.position = {-12, 0.8f}}, circle(0.8f), {.density = 50});
    world.add_distance_joint({.a = boss, .b = ball, .limits = {0, 4}});
    return {.sound = [=] {
        return boss.position().x > 0 && absolute(boss.velocity().x - speed) < 0.01f &&
               distance(boss.position(), ball.position()) < 4.1f;
    }};
}

}  // namespace

Scene dominance() {
    return {
        .name = "dominance",
        .description = "A light boss drags a heavy ball through a pyramid, and feels neither",
        .world = earth,
        .steps = 420,
        .view = {{-16, -2}, {22, 9}},
        .build = build_dominance,
    };
}

}  // namespace rigid::scenes
