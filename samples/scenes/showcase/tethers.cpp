#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_tethers(World& world, Parameters& parameters) {
    const float hz = parameters.number("spring_hz", 1, 0.4f, 5);
    const float damping = parameters.number("damping_ratio", 0.1f, 0, 1);
    const float speed = parameters.number("winch_speed", 1, 0.5f, 4);
    add_floor(world, 30);
    const Body beam = world.add({.type = BodyType::Static, .position = {0, 8.2f}}, box(24, 0.4f));

    const auto hang = [&](const char* name, float x, Vec2 reach, const Shape& shape, DistanceDef def) {
        def.a = beam;
        def.anchor_a = {x, 8};
        def.b = world.add({.position = Vec2{x, 8} + reach, .name = name}, shape);
        return world.add_distance_joint(def, {.collide_connected = true, .name = name});
    };
    const DistanceJoint rod = hang("rod", -8, {-3, -2.5f}, circle(0.5f), {.length = 4});
    const DistanceJoint rope = hang("rope", -1, {-2, -1}, circle(0.5f), {.limits = {0, 4}});
    const DistanceJoint spring = hang("spring", 4.5f, {0, -5.5f}, box(1, 1), {.length = 3.5f, .spring = {hz, damping}});
    const DistanceJoint winch = hang("winch", 9, {0, -7}, box(2, 1), {.limits = {2, 7}, .motor = {-speed, 100}});

    const auto reverse_at_the_ends = [winch, speed](int /*step*/) {
        if (winch.current_length() < 2.01f) winch.set_motor({speed, 100});
        if (winch.current_length() > 6.99f) winch.set_motor({-speed, 100});
    };
    const auto lengths_hold = [=] {
        return absolute(rod.current_length() - 4) < 0.02f && rope.current_length() < 4.02f &&
               absolute(spring.current_length() - 3.5f) < 2.1f && absolute(winch.current_length() - 4.5f) < 2.52f;
    };
    return {.before_step = reverse_at_the_ends, .sound = lengths_hold};
}

}  // namespace

Scene tethers() {
    return {
        .name = "tethers",
        .description = "Distance joints as a rod, a rope, a spring and a winch",
        .world = earth,
        .steps = 600,
        .view = {{-13, -2}, {13, 10}},
        .build = build_tethers,
    };
}

}  // namespace rigid::scenes
