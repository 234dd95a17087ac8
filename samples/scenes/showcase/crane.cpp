#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

/// A girder of rods that can only turn about `foot`. Returns the node at its tip.
Body add_lattice_boom(World& world, Body foot, Vec2 tip, int panels) {
    const Vec2 along = (tip - foot.position()) / real(panels), across = 0.5f * perp(normalized(along));
    const auto add_node = [&](Vec2 at) { return world.add({.position = at}, circle(0.12f), {.density = 20}); };
    Body low = foot, high = foot;
    for (int i = 1; i < panels; ++i) {
        const Vec2 middle = foot.position() + real(i) * along;
        const Body next_low = add_node(middle - across), next_high = add_node(middle + across);
        world.add_distance_joint({.a = low, .b = next_low});
        world.add_distance_joint({.a = high, .b = next_high});
        world.add_distance_joint({.a = next_low, .b = next_high});
        if (i > 1) world.add_distance_joint({.a = low, .b = next_high});
        low = next_low;
        high = next_high;
    }
    const Body end = add_node(tip);
    for (const Body node : {low, high}) world.add_distance_joint({.a = node, .b = end});
    return end;
}

Script build_crane(World& world, Parameters& parameters) {
    const float load = parameters.number("load", 1000, 1, 10'000);
    add_floor(world, 50);
    add_static(world, {-2, 1}, box(6, 2));
    add_static(world, {-4.8f, 6}, box(0.4f, 8));
    add_static(world, {8, 1.5f}, box(5, 3));

    const Body foot = world.add({.type = BodyType::Static, .position = {0.5f, 2.3f}}, circle(0.3f));
    const Body tip = add_lattice_boom(world, foot, {15, 11}, 10);
    const Body container = world.add({.position = {15, 1}}, box(4, 2), {.density = load / 8});
    const Body hook = world.add({.position = {15, 3.5f}}, circle(0.2f), {.density = 20});
    for (const float x : {13.2f, 16.8f})
        world.add_distance_joint({.a = hook, .b = container, .anchor_b = {x, 2}, .limits = {0, 2.35f}});

    const auto winch = [strength = 200 * (load + 20)](float speed) { return Motor{speed, strength}; };
    const DistanceJoint stay =
        world.add_distance_joint({.a = world.ground(), .b = tip, .anchor_a = {-4.8f, 10}, .motor = winch(0)});
    const DistanceJoint hoist = world.add_distance_joint({.a = tip, .b = hook, .motor = winch(0)});

    return {.before_step =
                [=](int step) {
                    // Each move starts and ends gently, so that the load hardly swings.
                    const auto speed_between = [time = real(step) / earth.hz](float start, float end, float travel) {
                        const float share = clamp((time - start) / (end - start), 0.f, 1.f);
                        return 6 * share * (1 - share) * travel / (end - start);
                    };
                    stay.set_motor(winch(speed_between(2, 11, -5.3f)));
                    hoist.set_motor(winch(speed_between(0, 3, -3) + speed_between(9, 14, 6.9f)));
                },
            .sound =
                [=, length = distance(foot.position(), tip.position())] {
                    return distance(container.position(), {8, 4}) < 1 &&
                           absolute(distance(foot.position(), tip.position()) - length) < 0.01f;
                }};
}

}  // namespace

Scene crane() {
    return {
        .name = "crane",
        .description = "A lattice boom and two winches lift a heavy container onto a quay",
        .world = earth,
        .steps = 900,
        .view = {{-8, -1}, {22, 20}},
        .build = build_crane,
    };
}

}  // namespace rigid::scenes
