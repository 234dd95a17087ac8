#include <rigid/character.hpp>
#include <rigid/cutting.hpp>

#include "scenes/parts/layout.hpp"
#include "scenes/parts/level.hpp"
#include "scenes/playable/playable.hpp"

namespace rigid::scenes {
namespace {

/// The rope holds while the button is down, and reels in.
void grapple(World& world, Character hero, std::optional<Vec2> aim) {
    const std::vector<Joint> ropes = hero.body().joints();
    if (!ropes.empty() && !aim) return world.remove(ropes.front());
    if (!ropes.empty()) {
        const auto rope = ropes.front().as<DistanceJoint>();
        return rope.set_limits({0, maximum(rope.limits().upper - 0.05f, 1.5f)});
    }
    if (!aim) return;
    const Vec2 from = hero.position();
    if (const auto hit = world.raycast(from, from + 12 * normalized(*aim - from), {.ignore = hero.body()}))
        world.add_distance_joint(
            {.a = hit->body, .b = hero.body(), .anchor_a = hit->point, .limits = {0, distance(from, hit->point)}});
}

Pad digging_pilot(Character hero) {
    const Vec2 at = hero.position();
    if (at.x < 9) return {.right = true, .use = hero.wall().has_value()};
    return {.pointer = Vec2{14, 9}};
}

Script build_digging(World& world, Parameters& parameters) {
    const float reach = parameters.number("crater", 1.1f, 1, 1.5f);
    const std::vector<Shape> rock{box(30, 4).moved({8, -2}),  ellipse(2.5f, 5).moved({5, 0}),
                                  box(2, 10).moved({22, 5}),  box(13, 1.5f).moved({16, 9.2f}),
                                  box(0.5f, 3).moved({5, 6}), circle(1.2f).moved({5, 8})};
    const Terrain terrain = add_terrain(world, rock);
    const Character hero{world, {.position = {0, 0.8f}, .name = "hero"}, {.jump_height = 1.5f}};
    const std::vector<Body> coins = add_coins(world, hero.body(), {{14, 6.9f}});

    const auto play = [&world, hero, terrain, reach](Pad pad) {
        hero.move({.velocity = {5 * pad.across(), 0}, .jump = pad.up});
        grapple(world, hero, pad.pointer);
        if (hero.position().y < -12) hero.teleport({0, 6});
        if (!pad.use) return;
        const Vec2 spade = hero.position() + Vec2{0.6f * pad.across(), pad.down ? -0.6f : reach - 0.8f};
        for (const LoosePart& part : terrain.dig(circle(reach).moved(spade), Terrain::Loose::Find).loose)
            terrain.drop(part);
    };
    return {.sound = [=] { return all_taken(coins); },
            .game = Game{.keys = "Left, Right: run    Up: jump    E: dig, with Down: below    Hold a click: grapple",
                         .play = play,
                         .pilot = [hero] { return digging_pilot(hero); },
                         .hero = [hero] { return hero.position(); },
                         .score = [coins] { return tally(coins); },
                         .uses_pointer = true}};
}

}  // namespace

Scene digging() {
    return {.name = "digging",
            .description = "A hero digs through terrain, drops what comes loose, and grapples up to a coin",
            .world = {.gravity = {0, -20}},
            .steps = 600,
            .view = {{-7, -4}, {24, 11}},
            .build = build_digging};
}

}  // namespace rigid::scenes
