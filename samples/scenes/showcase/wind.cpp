#include <algorithm>
#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_wind(World& world, Parameters& parameters) {
    const Wind breeze{.velocity = {parameters.number("speed", 8, 2, 30), 0},
                      .drag = parameters.number("drag", 0.5f, 0.2f, 3)};
    add_bin(world, 22, 8);
    world.add({.type = BodyType::Static, .position = {0, 4}}, box(22, 8), {.sensor = true})
        .collider()
        .set_effect(breeze);

    std::vector<RevoluteJoint> boards(4);
    for (int i = 0; i < 4; ++i) {
        const Vec2 hook{4.5f * real(i) - 9, 7};
        const Body board = world.add({.position = hook - Vec2{0, 1.5f}, .angular_damping = 2}, box(0.2f, 3),
                                     {.density = real((i + 1) * (i + 1))});
        boards[i] = world.add_revolute_joint({.a = world.ground(), .b = board, .anchor = hook});
    }
    const std::vector<Body> leaves =
        add_grid(world, {.columns = 6, .rows = 3, .corner = {-10, 0.5f}, .pitch = 0.8f}, circle(0.2f));

    const auto blown = nearly_all(leaves, [](Vec2 at) { return at.x > 5 && at.y > 0; });
    const auto lifted_more = [](RevoluteJoint a, RevoluteJoint b) { return a.angle() > b.angle(); };
    return {.sound = [=] {
        return blown() && boards.back().angle() > 0.02f && std::ranges::is_sorted(boards, lifted_more);
    }};
}

}  // namespace

Scene wind() {
    return {
        .name = "wind",
        .description = "Wind lifts hanging boards, the lightest most, and blows leaves along",
        .world = earth,
        .steps = 600,
        .view = {{-13, -2}, {13, 9}},
        .build = build_wind,
    };
}

}  // namespace rigid::scenes
