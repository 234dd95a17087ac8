#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

/// Hinged links round two half circles, which are `half` to each side of `center`.
std::vector<Joint> add_track(World& world, Vec2 center, float half, float radius, const ColliderDef& material) {
    constexpr int straight = 11, round = 6;
    std::vector<Vec2> pins;
    for (const float side : {1.f, -1.f}) {
        for (int i = 0; i < straight; ++i)
            pins.push_back(center + side * Vec2{half * (2 * real(i) / straight - 1), -radius});
        for (int i = 0; i < round; ++i) {
            const Rot turn = rotation(pi * real(i) / round);
            pins.push_back(center + side * Vec2{half + radius * turn.sin, -radius * turn.cos});
        }
    }
    std::vector<Body> links;
    for (std::size_t i = 0; i < pins.size(); ++i) {
        const Vec2 span = pins[(i + 1) % pins.size()] - pins[i];
        links.push_back(world.add({.position = pins[i]}, capsule({}, span, 0.06f), material));
    }
    std::vector<Joint> hinges;
    for (std::size_t i = 0; i < pins.size(); ++i) {
        const Body before = links[(i + pins.size() - 1) % pins.size()];
        hinges.push_back(world.add_revolute_joint({.a = before, .b = links[i], .anchor = pins[i]}));
    }
    return hinges;
}

Script build_tracked_vehicle(World& world, Parameters& parameters) {
    const float speed = parameters.number("speed", 2.5f, 1, 4);
    const float density = parameters.number("hull_density", 50, 5, 200);
    constexpr float radius = 0.45f, half = 1.6f;
    constexpr Vec2 center{0, 0.6f};

    // The trench is wider than a wheel.
    add_static(
        world, {},
        chain(
            {{-8, 0}, {5, 0}, {9, 1.2f}, {11, 1.2f}, {11, 0}, {12.2f, 0}, {12.2f, 1.2f}, {15, 1.2f}, {18, 0}, {60, 0}}),
        {.friction = 1});
    const std::vector<Joint> track =
        add_track(world, center, half, radius + 0.08f, {.density = 10, .friction = 1.5f, .filter = {.group = -1}});
    const Body hull = world.add({.position = center + Vec2{0, 0.5f}},
                                rigid::hull({{-1.9f, 0.2f}, {1.9f, 0.2f}, {0.8f, 0.8f}, {-1.4f, 0.8f}}),
                                {.density = density, .filter = {.group = -1}});
    for (const float place : {-1.f, -1 / 3.f, 1 / 3.f, 1.f}) {
        const Body wheel =
            world.add({.position = center + Vec2{place * half, 0}}, circle(radius), {.density = 10, .friction = 1.5f});
        // The front wheel is sprung forward, and keeps the track taut.
        const bool idler = place == 1;
        world.add_wheel_joint({.a = hull,
                               .b = wheel,
                               .anchor = wheel.position(),
                               .axis = idler ? Vec2{1, 0} : Vec2{0, 1},
                               .limits = {-0.15f, 0.15f},
                               .spring = {10, 0.7f},
                               .target = idler ? 0.1f : 0,
                               .motor = {-speed / radius, 2 * (hull.mass() + 50)}});
    }
    return {.sound = [=] {
        return hull.position().x > 8 * speed && absolute(hull.angle()) < 0.5f && mean_gap(track) < 0.005f;
    }};
}

}  // namespace

Scene tracked_vehicle() {
    return {
        .name = "tracked_vehicle",
        .description = "A loop of hinged links carries a heavy hull up a ramp and over a trench",
        .world = earth,
        .steps = 600,
        .view = {{-4, -3}, {30, 8}},
        .build = build_tracked_vehicle,
    };
}

}  // namespace rigid::scenes
