// Scaling by a power of two is exact, so a default that ignores units_per_meter shows as a different result.
#include <rigid/ballistics.hpp>
#include <rigid/character.hpp>
#include <rigid/presets.hpp>
#include <rigid/svg.hpp>

#include <cfenv>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace rigid::presets;
using namespace testing;

namespace {

WorldDef earth_in(float m) { return {.gravity = {0, -10 * m}, .units_per_meter = m}; }

using PresetScene = void (*)(World&, float meter);

std::vector<Pose> preset_poses(PresetScene scene, float m, float gravity) {
    World world{{.gravity = {0, -gravity * m}, .units_per_meter = m}};
    add_floor(world);
    scene(world, m);
    run(world, 45);
    std::vector<Pose> poses;
    for (const Body body : world.bodies()) poses.push_back({body.position() / m, body.angle()});
    return poses;
}

TEST_CASE("presets play the same in any units, whichever options are set") {
    const std::map<std::string, PresetScene> scenes{
        {"a stiff ragdoll",
         [](World& world, float m) {
             const Ragdoll doll = add_ragdoll(world, {.position = {0, m}, .facing = Facing::Left, .stiffness = 0.7f});
             doll.set_target_pose(limp_pose);
             doll.apply_impulse({doll.mass() * m, 0}, {0, 1.5f * m});
         }},
        {"a giant ragdoll",
         [](World& world, float m) {
             add_ragdoll(world, {.position = {0, 3 * m}, .height = 5 * m, .joint_friction = 1, .angular_velocity = 2});
         }},
        {"a braking car",
         [](World& world, float m) { add_car(world, {.length = 2 * m, .velocity = {6 * m, 0}}).set_brake(0.5f); }},
        {"a coasting car", [](World& world, float m) { add_car(world, {.velocity = {6 * m, 0}, .suspension_hz = 3}); }},
        {"a reversing car",
         [](World& world, float m) {
             add_car(world, {.wheel_radius = 0.6f * m, .driven = DrivenWheels::Rear}).set_throttle(-1);
         }},
        {"a soft blob", [](World& world, float m) { add_blob(world, {.position = {0, m}, .segments = 12, .hz = 3}); }},
        {"a bridge", [](World& world, float m) { add_bridge(world, {.from = {0, 3 * m}, .to = {5 * m, 4 * m}}); }},
        {"a folded rope",
         [](World& world, float m) { add_rope(world, {.from = {0, 5 * m}, .to = {0.1f * m, 5 * m}, .links = 9}); }},
        {"a chain with a load",
         [](World& world, float m) {
             add_chain(world, {.from = {0, 5 * m}, .to = add_crate(world, {2 * m, 5 * m}), .self_collision = true});
         }},
        {"a chain on a body without colliders",
         [](World& world, float m) {
             add_chain(world, {.from = {0, 5 * m}, .to = world.add({.position = {2 * m, 5 * m}})});
         }},
        {"a pyramid with gaps",
         [](World& world, float m) { presets::add_pyramid(world, {.rows = 3, .gap = 0.3f * m}); }},
    };
    const float gravity = GENERATE(1.6f, 25.f);  // Below and above the least that presets are sized for.
    for (const auto& [name, scene] : scenes) {
        const std::vector<Pose> expected = preset_poses(scene, 1, gravity);
        for (const float m : {1 / 16.f, 64.f}) {
            CAPTURE(name, gravity, m);
            CHECK(preset_poses(scene, m, gravity) == expected);
        }
    }
}

/// Over a step, a slope, tiles, a one-way shelf, a crate and a turning platform.
std::vector<Vec2> character_track(CharacterShape shape, float m) {
    World world{earth_in(m)};
    add_static(world, {}, chain({{-9 * m, 0}, {3 * m, 0}, {5 * m, m}, {7 * m, 0}, {60 * m, 0}}));
    add_static(world, m * Vec2{1.5f, 0.1f}, box(m, 0.2f * m));
    add_static(world, m * Vec2{9, 1}, box(2 * m, 0.1f * m), {.one_way = {0, 1}});
    TileGrid grid{4, 1, {m / 4, m / 4}, {12 * m, m / 4}};
    grid.fill({0, 0, 4, 1}, grid.add_kind({}));
    world.add_tile_grid(grid, YAxis::Up);
    const Body crate = add_crate(world, m * Vec2{15, 0.5f});
    world.add({.type = BodyType::Kinematic, .position = {-3 * m, 0}, .velocity = {m, 0}, .angular_velocity = 0.05f},
              box(3 * m, 0.3f * m));
    const Character hero{world, {.position = {-3 * m, 1.2f * m}, .shape = shape}};

    std::vector<Vec2> track;
    for (int i = 0; i < 400; ++i) {
        hero.move({.velocity = {i < 40 ? 0 : 4 * m, 0}, .jump = i == 200, .drop = i % 50 == 0});
        if (i % 70 == 69) hero.resize(m * Vec2{0.8f, i % 140 == 69 ? 1 : 1.6f});
        world.step();
        track.insert(track.end(), {hero.position() / m, hero.velocity() / m, crate.position() / m});
    }
    return track;
}

TEST_CASE("a character with default settings moves the same in any units") {
    const CharacterShape shape = GENERATE(CharacterShape::Capsule, CharacterShape::Box);
    const std::vector<Vec2> expected = character_track(shape, 1);
    CHECK(expected.back().x > 15.5f);
    for (const float m : {1 / 16.f, 64.f}) {
        const std::vector<Vec2> found = character_track(shape, m);
        for (std::size_t i = 0; i < found.size(); ++i) {
            CAPTURE(m, i);
            REQUIRE(found[i] == expected[i]);
        }
    }
}

std::vector<Vec2> shots(float m) {
    const Ballistics b{World{earth_in(m)}, {.linear_damping = 0.2f}};
    const Vec2 from = m * Vec2{1, 2}, to = m * Vec2{17, 5};
    std::vector<Vec2> found;
    for (const auto& shot : {b.low_arc(from, to, 30 * m), b.high_arc(from, to, 30 * m), b.slowest(from, to),
                             b.in_time(from, to, 0.1f), b.with_apex(from, to, 6 * m)}) {
        found.insert(found.end(), {shot.value().velocity / m, {shot->angle, shot->time}});
        found.push_back(b.path(from, shot->velocity, shot->time).back() / m);
    }
    CHECK(!b.in_time(from, to, 0.01f));  // Past the speed limit, as is the next.
    found.push_back(b.path(from, {1e4f * m, 0}, 0.1f).back() / m);
    return found;
}

TEST_CASE("ballistics give the same shots in any units") { CHECK(shots(GENERATE(1 / 16.f, 64.f)) == shots(1)); }

std::string picture_of_car(float m) {
    World world{earth_in(m)};
    add_static(world, {0, -m}, box(9 * m, 2 * m));
    add_car(world, {.velocity = {m, 0}});
    run(world, 5);
    SvgDraw picture;
    DrawOptions& show = picture.options;
    show.contacts = show.bounds = show.centers_of_mass = show.velocities = show.names = true;
    world.draw(picture);
    return picture.document();
}

TEST_CASE("an SVG of a scene is the same in any units") {
    CHECK(picture_of_car(GENERATE(1 / 16.f, 64.f)) == picture_of_car(1));
}

#if defined(FE_UPWARD) && (defined(__SSE2__) || defined(__aarch64__))
TEST_CASE("presets, characters and ballistics compute the same in any floating-point mode of the caller") {
    const auto play = [](int rounding) {
        World world{on_earth};
        add_floor(world);
        std::fesetround(rounding);
        const Ragdoll doll = add_ragdoll(world, {.position = {5, 1}, .stiffness = 0.3f});
        const Blob blob = add_blob(world, {.position = {8, 1}});
        add_bridge(world, {.from = {10, 3}, .to = {15, 4}});
        Car car = add_car(world, {.position = {-6, 0}});
        const Character hero{world, {.position = {0, 1}}};
        for (int i = 0; i < 20; ++i) {
            car.set_throttle(0.3f);
            hero.move({.velocity = {3, 0}});
            world.step();
        }
        const std::optional<Launch> shot = Ballistics{world}.slowest({}, {7, 3});
        const std::vector<Vec2> answers{doll.velocity(), hero.velocity(), {blob.area(), car.speed()}, shot->velocity};
        std::fesetround(FE_TONEAREST);
        return std::pair{world.hash(), answers};
    };
    CHECK(play(FE_UPWARD) == play(FE_TONEAREST));
}
#endif

}  // namespace
