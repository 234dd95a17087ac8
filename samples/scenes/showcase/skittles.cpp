#include <rigid/presets/ragdoll.hpp>

#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_skittles(World& world, Parameters& parameters) {
    const int count = parameters.count("dolls", 7, 1, 20);
    const float stiffness = parameters.number("stiffness", 1, 0, 1);
    const float speed = parameters.number("ball_speed", 8, 1, 20);
    add_bin(world, 2 * real(count) + 10, 4);

    std::vector<presets::Ragdoll> dolls;
    std::vector<Body> parts;
    for (int i = 0; i < count; ++i) {
        const float height = 1.4f + 0.2f * real(i % 3);
        dolls.push_back(
            presets::add_ragdoll(world, {.position = {1.4f * real(i) - 4, presets::ragdoll_hip_height * height},
                                         .height = height,
                                         .facing = i % 2 == 0 ? presets::Facing::Left : presets::Facing::Right,
                                         .stiffness = stiffness}));
        parts.insert(parts.end(), dolls.back().bodies().begin(), dolls.back().bodies().end());
    }

    const Body ball = world.add({.position = {-5.5f, 1.2f}, .velocity = {speed, 1}}, circle(0.25f),
                                {.density = 4, .rolling_resistance = 0.3f});
    world.on_hit([dolls, ball](const Contact& hit) {
        if (!hit.involves(ball)) return;
        for (const presets::Ragdoll& doll : dolls) {
            if (doll.part_of(hit.other(ball))) doll.set_stiffness(0);
        }
    });
    const auto inside = nearly_all(parts, [](Vec2 at) { return at.y > 0 && at.y < 2; });
    return {.sound = [&world, inside] { return inside() && mean_gap(world.joints()) < 0.01f; }};
}

}  // namespace

Scene skittles() {
    return {
        .name = "skittles",
        .description = "Ragdolls stand until a ball strikes them limp",
        .world = earth,
        .steps = 400,
        .view = {{-6, -0.5f}, {8, 3}},
        .build = build_skittles,
    };
}

}  // namespace rigid::scenes
