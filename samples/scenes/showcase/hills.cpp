#include <array>
#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_hills(World& world, Parameters& parameters) {
    const int count = parameters.count("bodies", 120, 1, 400);
    const float friction = parameters.number("friction", 0.6f, 0, 1);

    const auto height_at = [](float x) { return 1.5f * rotation(0.45f * x).cos + 0.012f * x * x - 1; };
    std::vector<Vec2> terrain{{-20, 40}};
    for (int i = -40; i <= 40; ++i) terrain.push_back({real(i) / 2, height_at(real(i) / 2)});
    terrain.push_back({20, 40});
    add_static(world, {}, chain(terrain), {.friction = friction});

    std::array<Vec2, 12> oval;
    for (int i = 0; i < 12; ++i) {
        const Rot turn = rotation(radians(real(30 * i)));
        oval[i] = {0.7f * turn.cos, 0.45f * turn.sin};
    }
    const std::array shapes{circle(0.5f),
                            box(1, 0.8f),
                            capsule({-0.4f, 0}, {0.4f, 0}, 0.3f),
                            hull({{-0.6f, -0.35f}, {0.6f, -0.35f}, {0, 0.7f}}),
                            box(0.6f, 0.6f).rounded(0.2f),
                            hull(oval)};
    Rng random(1);
    std::vector<Body> bodies(count);
    for (int i = 0; i < count; ++i) {
        const Vec2 at = Vec2{-17.1f, 6} + 1.8f * cell(i % 20, i / 20);
        const Shape& shape = shapes[random.bits() % shapes.size()];
        bodies[i] = world.add({.position = at, .angle = random.angle()}, shape, {.friction = friction});
    }
    return {.sound =
                nearly_all(bodies, [height_at](Vec2 at) { return absolute(at.x) < 20 && at.y > height_at(at.x); })};
}

}  // namespace

Scene hills() {
    return {
        .name = "hills",
        .description = "Every kind of shape tumbles onto a chain of hills",
        .world = earth,
        .steps = 600,
        .view = {{-21, -4}, {21, 14}},
        .build = build_hills,
    };
}

}  // namespace rigid::scenes
