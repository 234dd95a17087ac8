#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_bounce(World& world, Parameters& parameters) {
    const int count = parameters.count("balls", 11, 2, 30);
    const float height = parameters.number("height", 4.5f, 1, 12);
    constexpr float radius = 0.5f;
    add_floor(world, 60);

    std::vector<Body> balls(count);
    for (int i = 0; i < count; ++i) {
        balls[i] = world.add({.position = {1.6f * (real(i) - real(count - 1) / 2), radius + height}}, circle(radius),
                             {.restitution = real(i) / real(count - 1)});
    }
    const auto apex = [gravity = length(world.gravity())](Body ball) {
        return ball.position().y - radius + length_squared(ball.velocity()) / (2 * gravity);
    };
    return {.sound = [=] {
        return absolute(apex(balls.front())) < 0.02f && absolute(apex(balls.back()) - height) < 0.15f;
    }};
}

}  // namespace

Scene bounce() {
    return {
        .name = "bounce",
        .description = "Balls bounce, with restitution from none to full",
        .world = earth,
        .steps = 420,
        .view = {{-11, -2}, {11, 7}},
        .build = build_bounce,
    };
}

}  // namespace rigid::scenes
