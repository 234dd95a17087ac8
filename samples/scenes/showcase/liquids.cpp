#include <rigid/particles.hpp>

#include <algorithm>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

constexpr Aabb tank_view{{-5.5f, -0.5f}, {5.5f, 5.5f}};

void add_tank(World& world) { add_static(world, {}, chain({{-5, 9}, {-5, 0}, {5, 0}, {5, 9}})); }

bool stays_in_tank(Particles particles) {
    return std::ranges::all_of(particles.positions(), [](Vec2 at) { return absolute(at.x) < 5 && at.y > 0; });
}

float top_of(Particles particles) { return std::ranges::max(particles.positions(), {}, &Vec2::y).y; }

Script build_water(World& world, Parameters& parameters) {
    const float speed = parameters.number("flow", 2.5f, 1, 4);
    add_tank(world);
    const Particles water{world, {.spacing = 0.12f}};
    water.fill(box(5, 2).moved({-2.5f, 1}));
    water.fill(box(3, 0.7f).moved({-3.5f, 2.4f}), {}, {.material = materials::oil});
    water.add_emitter({.position = {3.2f, 5}, .width = 0.24f, .particle = {.velocity = {0, -speed}}});
    water.set_drain(
        world.add({.type = BodyType::Static, .position = {4.8f, 1.7f}}).add(box(0.4f, 0.6f), {.sensor = true}));

    const Body raft = world.add({.position = {-3, 3.2f}}, box(1.4f, 0.4f), {.density = 0.3f});
    const Body stone = world.add({.position = {-1, 3}}, circle(0.3f), {.density = 4});
    const Body wheel = world.add({.position = {2.5f, 3}, .angular_damping = 1});
    for (int i = 0; i < 3; ++i) wheel.add(box(2, 0.08f).moved({}, pi * real(i) / 3), {.density = 0.5f});
    world.add_revolute_joint({.a = world.ground(), .b = wheel});
    return {.sound = [=] {
        return stays_in_tank(water) && raft.position().y > 1 && stone.position().y < 0.5f && wheel.angle() < -pi;
    }};
}

Script build_sand(World& world, Parameters& parameters) {
    ParticleMaterial grains = materials::sand;
    grains.friction = parameters.number("friction", grains.friction, 0.1f, 1);
    add_tank(world);
    for (const float side : {-1.f, 1.f}) add_static(world, {}, segment({0.3f * side, 2.8f}, {2.4f * side, 5.4f}));
    const Particles sand{world};
    sand.fill(hull({{0, 2.8f}, {2.1f, 5.2f}, {-2.1f, 5.2f}}), {}, {.material = grains});
    const Body crate = world.add({.position = {1.4f, 0.25f}}, box(0.5f, 0.5f));
    return {.sound = [=] {
        return stays_in_tank(sand) && top_of(sand) > 0.9f && top_of(sand) < 2.5f && crate.position().y > 0;
    }};
}

Script build_goo(World& world, Parameters& parameters) {
    const float slope = parameters.number("slope", 0.4f, 0.2f, 0.7f);
    add_tank(world);
    for (const float side : {-1.f, 1.f}) add_static(world, {3 * side, 2.5f}, box(3, 0.2f).moved({}, side * slope));
    const Particles goo{world};
    goo.fill(circle(0.8f), {{-3.3f, 4.2f}}, {.material = materials::honey});
    goo.fill(circle(0.8f), {{3.3f, 4.2f}}, {.material = materials::goo});
    const Body ball = world.add({.position = {0, 0.3f}}, circle(0.3f), {.density = 0.5f});
    return {.sound = [=] { return stays_in_tank(goo) && ball.position().y > 0; }};
}

Script build_jelly(World& world, Parameters& parameters) {
    ParticleMaterial soft = materials::jelly;
    soft.stiffness_hz = parameters.number("stiffness_hz", soft.stiffness_hz, 10, 60);
    add_tank(world);
    add_static(world, {-2.7f, 1}, circle(0.5f));
    const Particles jelly{world};
    jelly.fill(circle(0.7f), {{-2.4f, 3.5f}}, {.material = soft});
    jelly.fill(polygon({{-1, 0}, {-0.4f, 0}, {-0.4f, 0.7f}, {0.4f, 0.7f}, {0.4f, 0}, {1, 0}, {1, 1.4f}, {-1, 1.4f}}),
               {{2.5f, 0.5f}}, {.material = soft});
    const Body crate = world.add({.position = {2.5f, 4}}, box(0.7f, 0.7f));
    return {.sound = [=] { return stays_in_tank(jelly) && crate.position().y > 1.2f; }};
}

}  // namespace

Scene water() {
    return {.name = "water",
            .description = "Water and oil, with a raft, a stone, a tap that turns a wheel, and a drain",
            .world = earth,
            .steps = 420,
            .view = tank_view,
            .build = build_water};
}

Scene sand() {
    return {.name = "sand",
            .description = "Sand runs through a funnel into a heap",
            .world = earth,
            .steps = 420,
            .view = tank_view,
            .build = build_sand};
}

Scene goo() {
    return {.name = "goo",
            .description = "Honey and goo run down two ramps",
            .world = earth,
            .steps = 300,
            .view = tank_view,
            .build = build_goo};
}

Scene jelly() {
    return {.name = "jelly",
            .description = "A ball of jelly, and an arch of it that carries a crate",
            .world = earth,
            .steps = 240,
            .view = tank_view,
            .build = build_jelly};
}

}  // namespace rigid::scenes
