#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_cantilevers(World& world, Parameters& parameters) {
    const int count = parameters.count("planks", 8, 2, 12);
    const float hz = parameters.number("spring_hz", 25, 2, 40);
    add_floor(world, 30);
    const Body wall = world.add({.type = BodyType::Static, .position = {-0.5f, 4.5f}}, box(1, 9));

    std::vector<WeldJoint> welds;
    const auto add_beam = [&](float y, Spring spring) {
        Body last = wall;
        for (int i = 0; i < count; ++i) {
            const Body plank = world.add({.position = {real(i) + 0.5f, y}}, box(1, 0.3f));
            welds.push_back(world.add_weld_joint({.a = last, .b = plank, .anchor = {real(i), y}, .spring = spring}));
            last = plank;
        }
        world.add({.position = {real(count) / 2, y + 1}}, box(0.7f, 0.7f));
        return last;
    };
    const Body rigid_tip = add_beam(7.5f, {}), bendy_tip = add_beam(5, {hz, 1});
    return {.sound = [=] {
        return mean_gap(welds) < 0.01f && absolute(rigid_tip.position().y - 7.5f) < 0.1f &&
               bendy_tip.position().y < 4.9f;
    }};
}

}  // namespace

Scene cantilevers() {
    return {
        .name = "cantilevers",
        .description = "Beams of welded planks, one rigid and one bendy, each with a crate",
        .world = earth,
        .steps = 600,
        .view = {{-3, -2}, {13, 10}},
        .build = build_cantilevers,
    };
}

}  // namespace rigid::scenes
