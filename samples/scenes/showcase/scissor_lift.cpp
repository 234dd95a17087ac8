#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_scissor_lift(World& world, Parameters& parameters) {
    const int stages = parameters.count("stages", 4, 1, 8);
    const float load = parameters.number("load", 200, 1, 2000);
    constexpr Vec2 stage{3.8f, 0.8f};  // Its width and height when it is folded.
    constexpr float base = 0.3f, stroke = 1.2f;
    const ColliderDef steel{.density = 4, .filter = {.group = -1}};
    add_floor(world, 20);

    // Each stage has a bar that rises to the right and one that falls. `left` and `right` are those that end there.
    Body left = world.ground(), right = world.add({.position = {stage.x, base}}, box(0.5f, 0.3f), steel);
    const PrismaticJoint ram = world.add_prismatic_joint(
        {.a = world.ground(), .b = right, .limits = {-stroke, 0}, .motor = {-0.2f, 200 * real(stages) * (load + 50)}});
    for (int i = 0; i < stages; ++i) {
        const Vec2 corner{0, base + real(i) * stage.y}, middle = corner + stage / 2;
        const auto add_bar = [&](Vec2 half) {
            return world.add({.position = middle}, capsule(-half, half, 0.07f), steel);
        };
        const Body rising = add_bar(stage / 2), falling = add_bar({stage.x / 2, -stage.y / 2});
        world.add_revolute_joint({.a = rising, .b = falling, .anchor = middle});
        world.add_revolute_joint({.a = left, .b = rising, .anchor = corner});
        world.add_revolute_joint({.a = right, .b = falling, .anchor = corner + Vec2{stage.x, 0}});
        left = falling;
        right = rising;
    }

    const float top = base + real(stages) * stage.y;
    const Body platform = world.add({.position = {stage.x / 2, top + 0.2f}}, box(stage.x + 0.6f, 0.2f), steel);
    world.add_revolute_joint({.a = left, .b = platform, .anchor = {0, top}});
    world.add_wheel_joint({.a = platform, .b = right, .anchor = {stage.x, top}, .axis = {1, 0}, .spring = {}});
    const Body cargo = world.add({.position = {1.5f, top + 0.9f}}, box(2, 1.2f), {.density = load / 2.4f});

    return {.sound = [=] {
        const float width = stage.x - stroke, rise = square_root(length_squared(stage) - width * width);
        return absolute(ram.translation() + stroke) < 0.01f &&
               absolute(cargo.position().y - (base + real(stages) * rise + 0.9f)) < 0.03f;
    }};
}

}  // namespace

Scene scissor_lift() {
    return {
        .name = "scissor_lift",
        .description = "One ram raises a heavy load on crossed bars",
        .world = earth,
        .steps = 420,
        .view = {{-8, -1}, {12, 15}},
        .build = build_scissor_lift,
    };
}

}  // namespace rigid::scenes
