#include <rigid/character.hpp>

#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/parts/level.hpp"
#include "scenes/playable/playable.hpp"

namespace rigid::scenes {
namespace {

/// From the left: stairs, a hill, a crate to push into a hole, a gap with a ferry, and one-way shelves up to a coin.
void add_course(World& world) {
    add_static(world, {},
               polygon({{-2, -3},
                        {20, -3},
                        {20, 0},
                        {17.3f, 0},
                        {17.3f, -1},
                        {15.5f, -1},
                        {15.5f, 0},
                        {11, 0},
                        {8, 2},
                        {6, 0.75f},
                        {4, 0.75f},
                        {4, 0.5f},
                        {3, 0.5f},
                        {3, 0.25f},
                        {2, 0.25f},
                        {2, 0},
                        {-2, 0}}));
    add_static(world, {32, -1.5f}, box(8, 3));
    for (int i = 1; i <= 3; ++i) add_static(world, {33, 1.2f * real(i) - 0.1f}, box(3, 0.2f), {.one_way = {0, 1}});
}

/// What a player would press.
Pad pilot(const Character& hero, Body ferry) {
    const float x = hero.position().x, ferry_x = ferry.position().x;
    if (x > 33) return {.up = hero.grounded() && hero.position().y < 4};
    const bool waits = x > 19 && x < 19.5f && ferry_x > 21.6f;
    const bool rides = x > ferry_x && x < 27.5f && ferry_x < 26.4f;
    if (waits || rides) return {};
    const bool is_stuck = x > 14 && hero.wall() && length(hero.wall()->velocity) < 0.1f;
    return {.right = true, .up = is_stuck && hero.grounded()};
}

Script build_platformer(World& world, Parameters& parameters) {
    const float speed = parameters.number("speed", 5, 3, 7);
    add_course(world);
    const Body crate = world.add({.position = {13, 0.5f}}, box(1.3f, 1));
    const Body ferry = world.add({.type = BodyType::Kinematic, .position = {24, -0.15f}}, box(3, 0.3f));

    const Character hero{world, {.position = {0, 0.8f}, .name = "hero"}, {.jump_height = 1.5f}};
    const std::vector<Body> coins = add_coins(world, hero.body(), {{33.2f, 5}});

    const auto play = [hero, speed](Pad pad) {
        hero.move({.velocity = {speed * pad.across(), 0}, .jump = pad.up, .drop = pad.down});
        if (hero.position().y < -10) hero.teleport({0, 0.8f});
    };
    Script script;
    script.before_step = [ferry](int step) { ferry.move_to({24 + 2.5f * rotation(real(step) / 60).sin, -0.15f}, 0); };
    script.sound = [=] { return all_taken(coins) && distance(crate.position(), {16.4f, -0.4f}) < 0.5f; };
    script.game = Game{.keys = "Left, Right: run    Up: jump    Down: drop",
                       .play = play,
                       .pilot = [hero, ferry] { return pilot(hero, ferry); },
                       .hero = [hero] { return hero.position(); },
                       .score = [coins] { return tally(coins); }};
    return script;
}

}  // namespace

Scene platformer() {
    return {
        .name = "platformer",
        .description = "A character takes stairs and a hill, pushes a crate, rides a ferry and jumps up to a coin",
        .world = {.gravity = {0, -20}},
        .steps = 1100,
        .view = {{-3, -5}, {37, 10}},
        .build = build_platformer,
    };
}

}  // namespace rigid::scenes
