#include <rigid/character.hpp>

#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/parts/level.hpp"
#include "scenes/parts/route.hpp"
#include "scenes/playable/playable.hpp"

namespace rigid::scenes {
namespace {

using arcade::Tile;
using arcade::TileLayer;

constexpr Tile ice{5}, dirt{6};

arcade::TileMap cave_map() {
    return arcade::TileMap::from_rows({R"(################################)",  //
                                       R"(#....ddd.......................#)",  //
                                       R"(#....ddd.......................#)",  //
                                       R"(#....ddd.......................#)",  //
                                       R"(#dd##########.......########---#)",  //
                                       R"(#..............................#)",  //
                                       R"(#...........................---#)",  //
                                       R"(#..............................#)",  //
                                       R"(#...../#\...................---#)",  //
                                       R"(#..../###\.....................#)",  //
                                       R"(###########iiiiiii#####..#######)",  //
                                       R"(################################)"},
                                      {1, 1}, {{'i', {.friction = 0.02f}}, {'d', {}}});
}

void play(Character hero, const TileLayer& tiles, Pad pad, float speed) {
    if (pad.use) {
        const Vec2 way = pad.across() != 0 ? Vec2{pad.across(), 0} : Vec2{0, -1};
        const TileCell cell = tiles.cell_at(hero.position() + 0.8f * way);
        if (tiles.at(cell.column, cell.row) == dirt) tiles.set(cell.column, cell.row, Tile::Empty);
    }
    CharacterSettings settings = hero.settings();
    settings.acceleration = hero.ground() && hero.ground()->collider == tiles.collider(ice) ? 4.f : 60.f;
    hero.set_settings(settings);
    hero.move({.velocity = {speed * pad.across(), 0}, .jump = pad.up, .drop = pad.down});
}

/// Over the hill and the ice, a crate into the pit, up the shelves, back by the ferry, and through the dirt.
std::vector<Leg> route(const Character hero, Body ferry) {
    const auto x = [hero] { return hero.position().x; };
    const auto landed = [hero] { return hero.grounded(); };
    const auto above = [hero](float y) { return [hero, y] { return hero.position().y > y; }; };
    return {{{.right = true}, [=] { return x() > 22.8f; }},
            {{.right = true, .up = true}, [=] { return x() > 25.5f; }},
            {{.right = true}, [=] { return x() > 29.2f && landed(); }},
            {{.up = true}, above(-7.3f)},
            {{}, landed},
            {{.up = true}, above(-5.3f)},
            {{}, landed},
            {{.up = true}, above(-3.3f)},
            {{.left = true}, [=] { return x() < 20.8f; }},
            {{}, [=] { return ferry.position().x > 18.6f && ferry.velocity().x > 0; }},
            {{.left = true}, [=] { return x() < ferry.position().x + 0.3f; }},
            {{}, [=] { return ferry.position().x < 14.3f; }},
            {{.left = true, .use = true}, [=] { return x() < 2.5f; }}};
}

Script build_caves(World& world, Parameters& parameters) {
    const float speed = parameters.number("speed", 6, 4, 8);
    const TileLayer tiles = arcade::add_tile_map(world, cave_map(), YAxis::Up);
    const Body crate = world.add({.position = {20.5f, -9.55f}, .name = "crate"}, box(1.2f, 0.9f), {.density = 0.4f});
    world.add({.position = {1.6f, -9.6f}}, box(0.8f, 0.8f), {.density = 0.4f});
    const Body ferry = world.add({.type = BodyType::Kinematic, .position = {16.5f, -4.15f}}, box(2, 0.3f));
    const Character hero{world,
                         {.position = {3.5f, -9.5f}, .size = Vec2{0.7f, 0.95f}, .name = "hero"},
                         {.jump_height = 2.4f, .jump_cut = 0.5f, .coyote_time = 0.1f, .jump_buffer = 0.1f}};
    const std::vector<Body> coins =
        add_coins(world, hero.body(), {{7.5f, -7.5f}, {14.5f, -9.5f}, {29.5f, -5.5f}, {16.5f, -3.5f}, {2.8f, -3.5f}});

    const auto drive_ferry = [&world, ferry](int step) {
        const float x = 16.5f + 2.45f * rotation(real(step + 1) / world.hz()).sin;
        ferry.set_velocity({(x - ferry.position().x) * world.hz(), 0});
    };
    const auto crate_in_pit = [crate] { return contains(Aabb{{23, -11}, {25, -10}}, crate.position()); };
    return {.before_step = drive_ferry,
            .sound = [=] { return all_taken(coins) && crate_in_pit() && tiles.at(6, 3) == Tile::Empty; },
            .game = Game{.keys = "Left, Right: run    Up: jump    Down: drop    E: dig ahead, or below",
                         .play = [=](Pad pad) { play(hero, tiles, pad, speed); },
                         .pilot = follow(route(hero, ferry)),
                         .hero = [hero] { return hero.position(); },
                         .score = [coins] { return tally(coins); }},
            .draw =
                [tiles](DebugDraw& draw) {
                    tint(draw, tiles, ice, {150, 220, 255});
                    tint(draw, tiles, dirt, {190, 130, 70});
                }};
}  // NOLINT(*NewDeleteLeaks): the analyzer loses track of a std::function that a call returns into an aggregate.

}  // namespace

Scene caves() {
    return {
        .name = "caves",
        .description = "A Character on a tile map: slopes, ice, crates, shelves, a ferry and dirt to dig",
        .world = {.gravity = {0, -25}},
        .steps = 1200,
        .view = {{-0.5f, -12.5f}, {32.5f, 0.5f}},
        .build = build_caves,
    };
}

}  // namespace rigid::scenes
