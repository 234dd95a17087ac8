// Theo Jansen's leg, with his lengths, which are in units of 3 cm here.
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

/// The point at these distances from two others, to the left of the line between them.
Vec2 apex(Vec2 from, float from_length, Vec2 to, float to_length) {
    const float base = distance(from, to);
    const Vec2 along = (to - from) / base;
    const float foot = (base * base + from_length * from_length - to_length * to_length) / (2 * base);
    return from + foot * along + square_root(from_length * from_length - foot * foot) * perp(along);
}

/// `side` is 1 for a leg on the left, and -1 for its mirror image.
void add_jansen_leg(World& world, Body chassis, Body crank, float phase, float side) {
    const Rot turn = rotation(phase);
    const Vec2 pin = 15 * Vec2{side * turn.cos, turn.sin}, hip{-38, -7.8f};
    const Vec2 top = apex(hip, 41.5f, pin, 50), knee = apex(pin, 61.9f, hip, 39.3f);
    const Vec2 back = apex(hip, 40.1f, top, 55.8f), heel = apex(knee, 36.7f, back, 39.4f);
    const Vec2 toe = apex(knee, 49, heel, 65.7f);

    const auto placed = [&](Vec2 point) { return crank.position() + 0.03f * Vec2{side * point.x, point.y}; };
    const auto add_triangle = [&](Vec2 a, Vec2 b, Vec2 c) {
        const Vec2 origin = placed(a);
        return world.add({.position = origin}, hull({{}, placed(b) - origin, placed(c) - origin}),
                         {.friction = 1, .filter = {.group = -1}});
    };
    const auto add_rod = [&](Body a, Vec2 from, Body b, Vec2 to) {
        world.add_distance_joint({.a = a, .b = b, .anchor_a = placed(from), .anchor_b = placed(to)});
    };
    const Body thigh = add_triangle(hip, top, back), shin = add_triangle(knee, heel, toe);
    world.add_revolute_joint({.a = chassis, .b = thigh, .anchor = placed(hip)});
    add_rod(crank, pin, thigh, top);
    add_rod(crank, pin, shin, knee);
    add_rod(chassis, hip, shin, knee);
    add_rod(thigh, back, shin, heel);
}

Script build_walker(World& world, Parameters& parameters) {
    const float speed = parameters.number("crank_speed", 2, 0.5f, 4);
    const float density = parameters.number("body_density", 30, 1, 300);
    add_floor(world, 100);

    const Vec2 hub{0, 2.8f};
    const Body chassis = world.add({.position = hub}, box(2.5f, 0.6f), {.density = density, .filter = {.group = -1}});
    const Body crank = world.add({.position = hub}, circle(0.5f), {.filter = {.group = -1}});
    world.add_revolute_joint({.a = chassis, .b = crank, .anchor = hub, .motor = {-speed, 50 * (chassis.mass() + 10)}});
    for (int pair = 0; pair < 3; ++pair) {
        for (const float side : {1.f, -1.f}) add_jansen_leg(world, chassis, crank, 2 * pi * real(pair) / 3, side);
    }
    return {.sound = [=] {
        return chassis.position().x > 5 * speed && chassis.position().y > 2.5f && absolute(chassis.angle()) < 0.1f;
    }};
}

}  // namespace

Scene walker() {
    return {
        .name = "walker",
        .description = "One crank drives six linkages, which walk",
        .world = earth,
        .steps = 600,
        .view = {{-5, -1}, {19, 7}},
        .build = build_walker,
    };
}

}  // namespace rigid::scenes
