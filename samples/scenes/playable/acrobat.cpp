#include <rigid/character.hpp>

#include <memory>

#include "scenes/parts/layout.hpp"
#include "scenes/parts/level.hpp"
#include "scenes/playable/playable.hpp"

namespace rigid::scenes {
namespace {

constexpr std::uint64_t ladder_category = 2;
constexpr Vec2 hero_start{0, 0.8f}, rope_hook{12, 11};

struct Tricks {
    bool was_up = false, has_spare_jump = false;
};

/// Down takes the rope while it is in reach, and lets go when it is released.
void hold_rope(World& world, Character hero, bool wanted) {
    const std::vector<Joint> held = hero.body().joints();
    const float away = distance(hero.position(), rope_hook);
    if (!wanted && !held.empty()) world.remove(held.front());
    if (wanted && held.empty() && away < 7.5f)
        world.add_distance_joint({.a = world.ground(), .b = hero.body(), .anchor_a = rope_hook, .limits = {0, away}});
}

Pad acrobat_pilot(Character hero) {
    const Vec2 at = hero.position();
    if (at.x < 3) return {.right = true};
    if (at.x < 4 && at.y < 5.79f) return {.up = true};
    if (at.x < 16) return {.right = true, .down = at.x > 6.5f};
    return {.right = at.x < 22, .up = hero.velocity().y < 0 || hero.jumped()};
}

Script build_acrobat(World& world, Parameters& parameters) {
    const float speed = parameters.number("speed", 5, 4, 6);
    add_static(world, {2, -0.5f}, box(10, 1));
    add_static(world, {4.5f, 4.9f}, box(5, 0.2f), {.one_way = {0, 1}});
    add_static(world, {3.2f, 2.5f}, box(0.6f, 5), {.filter = {.category = ladder_category}, .sensor = true});
    add_static(world, rope_hook, circle(0.15f));
    add_static(world, {21, 1.5f}, box(6, 5));
    const Character hero{world,
                         {.position = hero_start, .name = "hero"},
                         {.jump_height = 1.5f,
                          .jump_cut = 0.5f,
                          .corner_correction = 0.2f,
                          .ledge_forgiveness = 0.3f,
                          .ladders = ladder_category}};
    const std::vector<Body> coins = add_coins(world, hero.body(), {{21.5f, 4.8f}});

    const auto tricks = std::make_shared<Tricks>();
    const auto play = [&world, hero, tricks, speed](Pad pad) {
        const bool pressed = pad.up && !std::exchange(tricks->was_up, pad.up);
        tricks->was_up = pad.up;
        if (hero.grounded() || hero.climbing()) {
            tricks->has_spare_jump = true;
        } else if (const std::optional<CharacterContact> wall = hero.wall(); pressed && wall) {
            hero.jump(5 * wall->normal + Vec2{0, 7});
        } else if (pressed && std::exchange(tricks->has_spare_jump, false)) {
            hero.jump();
        }
        hold_rope(world, hero, pad.down);
        const bool at_ladder = absolute(hero.position().x - 3.2f) < 0.6f;
        hero.move({.velocity = speed * Vec2{pad.across(), 0.6f * pad.upward()}, .jump = pad.up && !at_ladder});
        if (hero.position().y < -8) hero.teleport(hero_start);
    };
    return {.sound = [=] { return all_taken(coins); },
            .save = saving(tricks),
            .game = Game{.keys = "Left, Right: run    Up: climb, jump twice, or off a wall    Down: hold the rope",
                         .play = play,
                         .pilot = [hero] { return acrobat_pilot(hero); },
                         .hero = [hero] { return hero.position(); },
                         .score = [coins] { return tally(coins); }}};
}  // NOLINT(*NewDeleteLeaks): the analyzer loses track of a std::function that a call returns into an aggregate.

}  // namespace

Scene acrobat() {
    return {
        .name = "acrobat",
        .description = "A character climbs a ladder, swings over a pit on a rope, and jumps in mid-air",
        .world = {.gravity = {0, -20}},
        .steps = 480,
        .view = {{-4, -3}, {25, 12}},
        .build = build_acrobat,
    };
}

}  // namespace rigid::scenes
