#include <rigid/character.hpp>

#include <vector>

#include "scenes/parts/level.hpp"
#include "scenes/parts/route.hpp"
#include "scenes/playable/playable.hpp"

namespace rigid::scenes {
namespace {

using arcade::Tile;
using arcade::TileLayer;

constexpr Tile plate{5}, door{6};

arcade::TileMap dungeon_map() {
    return arcade::TileMap::from_rows({R"(######################)",  //
                                       R"(#.........#..........#)",  //
                                       R"(#......pp.#..........#)",  //
                                       R"(#......pp.#..........#)",  //
                                       R"(#.........#..........#)",  //
                                       R"(#..##.....#..........#)",  //
                                       R"(#..##.....#..........#)",  //
                                       R"(#.........d..........#)",  //
                                       R"(#\........d........./#)",  //
                                       R"(##\.......#......../##)",  //
                                       R"(######################)"},
                                      {1, 1}, {{'p', {.sensor = true}}, {'d', {}}});
}

Script build_dungeon(World& world, Parameters& parameters) {
    const float speed = parameters.number("speed", 4.5f, 3, 7);
    const TileLayer tiles = arcade::add_tile_map(world, dungeon_map(), YAxis::Up);
    const Body crate = world.add({.position = {4.5f, -3}, .linear_damping = 8, .fixed_rotation = true, .name = "crate"},
                                 box(0.9f, 0.9f));
    for (const Vec2 at : {Vec2{13, -7.6f}, {15, -8.6f}, {2, -7}})
        world.add({.position = at, .linear_damping = 3, .angular_damping = 3}, circle(0.4f));
    world.add({.type = BodyType::Kinematic, .position = {15, -4}, .angular_velocity = 1}, box(4, 0.3f));
    const Character hero{world, {.position = {2, -3}, .size = Vec2{0.8f, 0.8f}, .name = "hero"}, {.push_force = 40.f}};
    const std::vector<Body> coins = add_coins(world, hero.body(), {{6.9f, -6}, {16.5f, -8}, {19, -2}});

    const auto on_plate = [tiles, crate] {
        const TileCell cell = tiles.cell_at(crate.position());
        return tiles.at(cell.column, cell.row) == plate;
    };
    const auto open_door = [=](int /*step*/) {
        if (tiles.at(10, 7) == door && on_plate()) tiles.fill({10, 7, 1, 2}, Tile::Empty);
    };
    const auto walk = [hero, speed](Pad pad) {
        hero.move({.velocity = speed * normalized(Vec2{pad.across(), pad.upward()})});
    };
    const auto at = [hero] { return hero.position(); };
    return {.before_step = open_door,
            .sound = [=] { return all_taken(coins) && on_plate(); },
            .game = Game{.keys = "Arrows: walk    The crate on the plate opens the door",
                         .play = walk,
                         .pilot = follow({{{.right = true}, [=] { return crate.position().x > 7.6f; }},
                                          {{.down = true}, [=] { return at().y < -7.8f; }},
                                          {{.right = true}, [=] { return at().x > 18.8f; }},
                                          {{.up = true}, [=] { return at().y > -2.2f; }}}),
                         .hero = at,
                         .score = [coins] { return tally(coins); }},
            .draw = [tiles](DebugDraw& draw) { tint(draw, tiles, door, {220, 110, 90}); }};
}  // NOLINT(*NewDeleteLeaks): the analyzer loses track of a std::function that a call returns into an aggregate.

}  // namespace

Scene dungeon() {
    return {
        .name = "dungeon",
        .description = "A Character seen from above pushes a crate and barrels, and is pushed by a turnstile",
        .world = {.gravity = {0, 0}},
        .steps = 600,
        .view = {{-0.5f, -11.5f}, {22.5f, 0.5f}},
        .build = build_dungeon,
    };
}

}  // namespace rigid::scenes
