#include <rigid/ballistics.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_artillery(World& world, Parameters& parameters) {
    const float speed = parameters.number("speed", 26, 24, 32);
    const BodyDef shell{.position = {-14, 1}, .linear_damping = parameters.number("damping", 0.15f, 0, 0.3f)};
    add_bin(world, 40, 8);

    constexpr std::array<Vec2, 5> targets{{{14, 3}, {6, 6}, {10, 10}, {-2, 4}, {2, 12}}};
    const Ballistics ballistics{world, shell};
    const std::array launches{
        ballistics.low_arc(shell.position, targets[0], speed), ballistics.high_arc(shell.position, targets[1], speed),
        ballistics.slowest(shell.position, targets[2]), ballistics.in_time(shell.position, targets[3], 2),
        ballistics.with_apex(shell.position, targets[4], 16)};

    // A category for each shell and its target, so that none meets another's.
    std::vector<Body> shells;
    const auto struck = std::make_shared<std::set<Body>>();
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const std::uint64_t own = std::uint64_t{2} << i;
        const Body target = world.add({.type = BodyType::Static, .position = targets[i]}, circle(0.25f),
                                      {.filter = {.category = own, .mask = own}});
        world.on_hit([struck, target](const Contact& hit) {
            if (hit.involves(target)) struck->insert(target);
        });

        BodyDef fired = shell;
        fired.velocity = launches[i].value_or(Launch{}).velocity;
        shells.push_back(world.add(fired, circle(0.15f), {.filter = {.category = own, .mask = own | 1U}}));
    }
    const auto sound = [struck, shells] {
        return struck->size() == shells.size() &&
               std::ranges::all_of(shells, [](Body landed) { return landed.position().y > 0; });
    };
    return {.sound = sound, .save = saving(struck)};
}

}  // namespace

Scene artillery() {
    return {
        .name = "artillery",
        .description = "Five shells hit five targets: direct, lobbed, slowest, timed and by apex",
        .world = earth,
        .steps = 360,
        .view = {{-22, -2}, {22, 28}},
        .build = build_artillery,
    };
}

}  // namespace rigid::scenes
