// Scaling by a power of two is exact, so a default that ignores units_per_meter shows as a different result.
#include <rigid/presets.hpp>

#include <functional>
#include <map>
#include <string>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

using Build = std::function<void(World&, float meter)>;

void add_area(World& world, float m, const AreaEffect& effect) {
    add_static(world, {}, box(40 * m, 40 * m), {.sensor = true}).collider().set_effect(effect);
    world.add({.position = {0, 3 * m}, .angle = 0.3f}, box(m, 0.5f * m), {.density = 0.5f});
}

template <class Add>
Build joined_by(Add add) {
    return [add](World& world, float m) {
        const Body knot = world.add({.position = {0, 3 * m}}), load = world.add({.position = {m, 4 * m}}, box(m, m));
        world.add_distance_joint({.a = world.ground(), .b = knot, .anchor_a = {0, 5 * m}, .spring = {2, 1}});
        add(world, knot, load, m);
    };
}

const std::map<std::string, Build> scenes{
    {"a pile",
     [](World& world, float m) {
         for (int i = 0; i < 12; ++i)
             world.add({.position = m * Vec2{0.1f * real(i % 3), 1 + real(i)}},
                       i % 2 == 0 ? box(m, 0.5f * m) : circle(0.3f * m), {.restitution = 0.3f});
     }},
    {"no density",
     [](World& world, float m) {
         world.add({.position = {0, m}, .angle = 0.2f}, segment({-m, 0}, {m, 0}));
         world.add({.position = {0, 2 * m}}, box(m, m), {.density = 0});
         world.add({.position = {0.2f * m, 4 * m}}, box(m, m));
     }},
    {"a bullet",
     [](World& world, float m) {
         world.add({.position = {0, m}}, box(0.1f * m, 2 * m));
         world.add({.position = {-9 * m, m}, .velocity = {500 * m, 0}, .bullet = true}, circle(0.05f * m));
     }},
    {"wind", [](World& world, float m) { add_area(world, m, Wind{.velocity = {5 * m, 0}}); }},
    {"water", [](World& world, float m) { add_area(world, m, Water{}); }},
    {"radial gravity", [](World& world, float m) { add_area(world, m, RadialGravity{.acceleration = -12 * m}); }},
    {"rod", joined_by([](World& world, Body a, Body b, float) { world.add_distance_joint({.a = a, .b = b}); })},
    {"hinge", joined_by([](World& world, Body a, Body b, float) { world.add_revolute_joint({.a = a, .b = b}); })},
    {"slider", joined_by([](World& world, Body a, Body b, float) { world.add_prismatic_joint({.a = a, .b = b}); })},
    {"wheel", joined_by([](World& world, Body a, Body b, float) { world.add_wheel_joint({.a = a, .b = b}); })},
    {"weld", joined_by([](World& world, Body a, Body b, float) { world.add_weld_joint({.a = a, .b = b}); })},
    {"motor", joined_by([](World& world, Body a, Body b, float) { world.add_motor_joint({.a = a, .b = b}); })},
    {"mouse", joined_by([](World& world, Body a, Body, float m) {
         world.add_mouse_joint({.body = a, .target = a.position()}).set_target({90 * m, 0});
     })},
    {"pulley", joined_by([](World& world, Body a, Body b, float m) {
         world.add_pulley_joint({.a = a, .b = b, .pulley_a = {0, 8 * m}, .pulley_b = {m, 8 * m}});
     })},
    {"ragdoll", [](World& world, float m) { presets::add_ragdoll(world, {.position = {0, 2 * m}}); }},
    {"car", [](World& world, float m) { presets::add_car(world, {.position = {0, 2 * m}}).set_throttle(1); }},
    {"blob", [](World& world, float m) { presets::add_blob(world, {.position = {0, 2 * m}}); }},
    {"pyramid", [](World& world, float) { presets::add_pyramid(world, {.rows = 4}); }},
    {"rope", [](World& world, float m) { presets::add_rope(world, {.from = {0, 5 * m}, .to = {3 * m, 5 * m}}); }},
};

std::vector<Pose> poses_in_meters(const Build& build, float m) {
    World world{{.units_per_meter = m}};
    add_static(world, {0, -m}, box(60 * m, 2 * m));
    build(world, m);
    run(world, 120);
    std::vector<Pose> poses;
    for (const Body body : world.bodies()) poses.push_back({body.position() / m, body.angle()});
    return poses;
}

}  // namespace

TEST_CASE("with default settings a scene plays the same in any units") {
    const float meter = GENERATE(1 / 16.f, 64.f);
    for (const auto& [name, build] : scenes) {
        CAPTURE(name, meter);
        const std::vector<Pose> expected = poses_in_meters(build, 1), found = poses_in_meters(build, meter);
        float worst = 0;
        for (std::size_t i = 0; i < expected.size(); ++i)
            worst = std::max({worst, distance(found[i].position, expected[i].position),
                              std::abs(found[i].angle - expected[i].angle)});
        CHECK(worst < 1e-4f);
    }
}

TEST_CASE("gravity that is given stays in world units, and the default is Earth's") {
    CHECK(World{{.units_per_meter = 50}}.gravity().y == about(-490.5, 1e-3));
    const World given{{.gravity = {0, -9.81f}, .units_per_meter = 50}}, plain{{.units_per_meter = 50}};
    CHECK(given.gravity() == Vec2{0, -9.81f});
    for (const World* world : {&given, &plain}) CHECK(World{world->def()}.gravity() == world->gravity());
}
