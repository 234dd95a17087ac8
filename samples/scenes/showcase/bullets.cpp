#include <memory>
#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_bullets(World& world, Parameters& parameters) {
    const float speed = parameters.number("speed", 150, 10, 380);
    const bool swept =
        parameters.count("bullet_flag", 1, 0, 1) == 1;  // Without it only static walls are sure to stop them.
    add_static(world, {}, loop({{-12, 0}, {12, 0}, {12, 10}, {-12, 10}}));

    std::vector<Body> planks(4);
    for (int i = 0; i < 4; ++i) planks[i] = world.add({.position = {3 * real(i) - 2.3f, 2}}, box(0.2f, 4));
    const auto shots = std::make_shared<std::vector<Body>>();
    const auto fire = [&world, shots, speed, swept, random = Rng(1)](int step) mutable {
        if (step % 20 != 0 || step >= 200) return;
        shots->push_back(world.add(
            {.position = {-11, 3}, .velocity = speed * unit_vector(random.uniform(-0.05f, 0.05f)), .bullet = swept},
            circle(0.1f), {.density = 2, .restitution = 0.3f}));
    };
    const auto felled = nearly_all(planks, [](Vec2 at) { return at.y > 0 && at.y < 1.95f; });
    const auto in_the_room = [](Vec2 at) { return contains(Aabb{{-12, 0}, {12, 10}}, at); };
    return {.before_step = fire,
            .sound = [=] { return felled() && nearly_all(*shots, in_the_room)(); },
            .save = saving(shots)};
}

}  // namespace

Scene bullets() {
    return {
        .name = "bullets",
        .description = "Bullets knock down thin planks and never leave a thin-walled room",
        .world = earth,
        .steps = 300,
        .view = {{-13, -1}, {13, 11}},
        .build = build_bullets,
    };
}

}  // namespace rigid::scenes
