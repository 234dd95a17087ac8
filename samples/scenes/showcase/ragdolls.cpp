#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/doll.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_ragdolls(World& world, Parameters& parameters) {
    const int count = parameters.count("dolls", 8, 1, 40);
    add_bin(world, 12, 20);
    for (int i = 0; i < 10; ++i) {
        const float width = 0.5f * real(10 - i);
        add_static(world, {6 - width / 2, 0.4f * real(i) + 0.2f}, box(width, 0.4f));
    }
    std::vector<Body> parts;
    for (int i = 0; i < count; ++i) {
        const Vec2 slot = cell(i % 4, i / 4);
        add_doll(world, {2 + 0.9f * slot.x, 4.2f + 1.6f * slot.y}, i + 1, parts);
    }
    const auto inside = nearly_all(parts, [](Vec2 at) { return contains(Aabb{{-6, 0}, {6, 5}}, at); });
    return {.sound = [&world, inside] { return inside() && mean_gap(world.joints()) < 0.01f; }};
}

}  // namespace

Scene ragdolls() {
    return {
        .name = "ragdolls",
        .description = "Dolls with limited, springy joints fall down the stairs",
        .world = earth,
        .steps = 600,
        .view = {{-6.5f, -0.5f}, {6.5f, 6}},
        .build = build_ragdolls,
    };
}

}  // namespace rigid::scenes
