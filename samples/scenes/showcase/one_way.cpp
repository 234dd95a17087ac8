#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_one_way(World& world, Parameters& parameters) {
    const int count = parameters.count("jumpers", 4, 1, 8);
    const float jump = parameters.number("jump_speed", 650, 300, 900);
    add_static(world, {240, 490}, box(800, 20));
    for (int i = 1; i <= 3; ++i) add_static(world, {240, 485 - 110 * real(i)}, box(480, 10), {.one_way = {0, -1}});

    std::vector<Body> jumpers(count);
    for (int i = 0; i < count; ++i) {
        jumpers[i] = world.add({.position = {480 * (real(i) + 0.5f) / real(count), 450}, .fixed_rotation = true},
                               capsule({0, -15}, {0, 15}, 15));
    }
    // Each climbs three platforms and drops through three, a beat a second, starting a little after the one before it.
    const auto climb_and_drop = [jumpers, jump](int step) {
        for (const Body jumper : jumpers) {
            if (step >= 0 && step % 60 == 0) {
                if (step / 60 % 6 < 3)
                    jumper.set_velocity({0, -jump});
                else
                    jumper.drop_through();
            }
            step -= 2;
        }
    };
    // Eight beats end on the second platform.
    return {.before_step = climb_and_drop,
            .sound = nearly_all(jumpers, [](Vec2 at) { return absolute(at.y - 230) < 1; })};
}

}  // namespace

Scene one_way() {
    return {
        .name = "one_way",
        .description = "Jumpers pass up through platforms, land on them and drop back through",
        .world = {.gravity = {0, 1600}, .units_per_meter = 50},
        .steps = 480,
        .view = {{-170, -30}, {650, 510}},
        .build = build_one_way,
    };
}

}  // namespace rigid::scenes
