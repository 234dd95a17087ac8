// Scenes of the presets, Character and Ballistics.
#include <rigid/ballistics.hpp>
#include <rigid/character.hpp>
#include <rigid/presets.hpp>
#include <rigid/rigid.hpp>

#include "scene.hpp"

namespace determinism {
namespace {

using namespace rigid;

void add_hills(World& world) {
    world.add({.type = BodyType::Static}, chain({{-40, 0}, {2, 0}, {5, 1}, {7, 1.2f}, {9, 0}, {40, 0}}));
}

}  // namespace

Script build_presets(Game& game) {
    using namespace presets;
    World& world = game.world;
    add_hills(world);
    const Ragdoll doll = add_ragdoll(world, {.position = {-10, 3.5f}, .stiffness = 0.3f});
    add_bridge(world, {.from = {-13, 2}, .to = {-7, 2.3f}});
    add_rope(world, {.from = {-20, 4}, .to = {-18, 4.5f}, .slack = 0.3f});
    add_chain(world, {.from = {-25, 6}, .to = ChainEnd::loose({-23, 6})});
    add_pyramid(world, {.position = {12, 0}, .rows = 3});
    const Blob blob = add_blob(world, {.position = {7.5f, 3}});
    return [&game, doll, blob, car = add_car(world, {.position = {-1, 0}})](int step) mutable {
        car.set_throttle(step < 60 ? 0.8f : -0.3f);
        if (step % 25 == 0) doll.apply_impulse({0.2f, 0.1f}, {-10, 3});
        game.digest.add(car.speed(), blob.area(), doll.center_of_mass());
    };
}

Script build_characters(Game& game) {
    World& world = game.world;
    add_hills(world);
    world.add({.type = BodyType::Static, .position = {-3, 0.1f}}, box(2, 0.2f));
    world.add({.type = BodyType::Static, .position = {-7, 1}}, box(3, 0.1f), {.one_way = {0, 1}});
    world.add({.position = {0.5f, 0.4f}}, box(0.8f, 0.8f));
    world.add({.type = BodyType::Kinematic, .position = {14, 1}, .velocity = {-1, 0.2f}, .angular_velocity = 0.2f},
              box(6, 0.3f));
    (void)Character{world, {.position = {-1, 1}}, {.jump_cut = 0.4f, .coyote_time = 0.1f}};
    (void)Character{world, {.position = {-8, 1}, .shape = CharacterShape::Box}};
    (void)Character{world, {.position = {12, 2.2f}}};
    return [&game](int step) {
        Rng rng{static_cast<std::uint64_t>(step / 15)};
        for (const Character character : Character::all_in(game.world)) {
            character.move({.velocity = {rng.uniform(-2, 7), 0}, .jump = rng.chance(0.3f), .drop = rng.chance(0.2f)});
            game.digest.add(character.position(), character.velocity());
        }
    };
}

Script build_ballistics(Game& game) {
    add_hills(game.world);
    return [&game](int step) {
        if (step % 20 != 0) return;
        Rng rng{static_cast<std::uint64_t>(step)};
        BodyDef shell{.position = {-10, 1}, .linear_damping = step % 40 == 0 ? 0.3f : 0};
        const Ballistics ballistics{game.world, shell};
        const Vec2 from = shell.position, to = rng.point_in({{0, 1}, {8, 3}});
        for (const auto& launch :
             {ballistics.low_arc(from, to, 25), ballistics.high_arc(from, to, 25), ballistics.slowest(from, to),
              ballistics.in_time(from, to, 0.7f), ballistics.with_apex(from, to, 4)}) {
            shell.velocity = launch.value().velocity;
            game.digest.add(launch->angle, launch->speed, launch->time);
            for (const Vec2 point : ballistics.path(from, launch->velocity, launch->time)) game.digest.add(point);
            game.world.add(shell, circle(0.1f), {.filter = {.group = -1}});
        }
    };
}

}  // namespace determinism
