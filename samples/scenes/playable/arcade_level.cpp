// The scene's World stays empty. It lends the arcade world its clock and its gravity.
#include <rigid/arcade.hpp>

#include <cstdint>
#include <memory>
#include <vector>

#include "scenes/parts/level.hpp"
#include "scenes/parts/route.hpp"
#include "scenes/playable/playable.hpp"

namespace rigid::scenes {
namespace {

using namespace arcade;

constexpr float tile = 32;
constexpr Tile ladder{5}, spikes{6};
constexpr Vec2 spawn_point = tile * Vec2{3.5f, 8.5f};

TileMap level_map() {
    const Shape spike = hull({{2, tile}, {tile / 2, tile / 2}, {tile - 2, tile}});
    return TileMap::from_rows({R"(##############################)",  //
                               R"(#............................#)",  //
                               R"(#............................#)",  //
                               R"(#..........................H.#)",  //
                               R"(#..##---###.......#########H##)",  //
                               R"(#..........................H.#)",  //
                               R"(#..........................H.#)",  //
                               R"(#...../#\..................H.#)",  //
                               R"(#..../###\...^^............H.#)",  //
                               R"(######################..######)",  //
                               R"(##############################)"},
                              {tile, tile}, {{'H', {.sensor = true}}, {'^', {.shapes = {spike}, .sensor = true}}});
}

/// Only handles: all that changes is in the world, so a snapshot of that is enough.
struct Level {
    Level() {
        for (const Vec2 at : {Vec2{7.5f, 6.5f}, {14, 6.6f}, {27.5f, 6}, {14.5f, 3.5f}, {6.5f, 5.4f}})
            coins.push_back(world.add({.type = BodyType::Static, .position = tile * at, .radius = 8, .sensor = true}));
    }

    ArcadeBody add_platform(Vec2 at) {
        return world.add({.type = BodyType::Kinematic, .position = tile * at, .size = {60, 8}, .one_way = true});
    }

    void move_platforms() const {
        const float swing = rotation(static_cast<float>(world.time())).sin;
        ferry.move_to(tile * Vec2{14.5f + 2.5f * swing, 4.125f});
        lift.move_to(tile * Vec2{2, 6.4f + 2.3f * swing});
    }

    void play(Pad pad, float speed) {
        bool at_ladder = false;
        for (const ArcadeItem& item : world.query_aabb(hero.bounds(), {.sensors = true, .ignore = hero})) {
            if (item.body && item.body.sensor()) world.remove(item.body);
            if (item.tile == spikes) hero.teleport(spawn_point);
            at_ladder |= item.tile == ladder;
        }
        const bool climbing = at_ladder && (pad.upward() != 0 || hero.gravity_scale() == 0);
        hero.set_gravity_scale(climbing ? 0 : 1);

        Vec2 velocity{speed * pad.across(), hero.velocity().y};
        if (climbing)
            velocity.y = -130 * pad.upward();
        else if (pad.up && hero.ground())
            velocity.y = -470;
        else if (!pad.up)
            velocity.y = maximum(velocity.y, -220.f);  // Letting go cuts a jump short.
        hero.set_velocity(velocity);
        if (pad.down) hero.drop_through();
    }

    PhysicsWorld world;
    TileLayer tiles = world.add_tile_map(level_map());
    ArcadeBody hero = world.add({.position = spawn_point, .size = {20, 28}});
    ArcadeBody crate = world.add({.position = tile * Vec2{19, 8.5f}, .size = {30, 30}, .drag = {900, 0}});
    ArcadeBody ferry = add_platform({14.5f, 4.125f}), lift = add_platform({2, 6.4f});
    std::vector<ArcadeBody> coins;
};

/// Over the hill and the spikes, the crate into the pit, up the ladder, back by the ferry, and down through the shelf.
std::vector<Leg> route(ArcadeBody hero, ArcadeBody ferry) {
    const auto at = [hero] { return hero.position() / tile; };
    const auto ferry_x = [ferry] { return ferry.position().x / tile; };
    return {{{.right = true}, [=] { return at().x > 12.1f; }},
            {{.right = true, .up = true}, [=] { return at().x > 15; }},
            {{.right = true}, [=] { return at().x > 22; }},
            {{.right = true, .up = true}, [=] { return at().x > 24.5f; }},
            {{.right = true}, [=] { return at().x > 27.45f; }},
            {{.up = true}, [=] { return at().y < 3.4f; }},
            {{.left = true}, [=] { return at().x < 18.5f; }},
            {{}, [=] { return ferry_x() > 16.9f; }},
            {{.left = true}, [=] { return at().x < ferry_x() + 0.2f; }},
            {{}, [=] { return ferry_x() < 12.1f; }},
            {{.left = true}, [=] { return at().x < 6.55f; }},
            {{.down = true}, [=] { return at().y > 5; }}};
}

Rewind save(const std::shared_ptr<Level>& level) {
    ArcadeSnapshot then;
    level->world.save(then);
    return [level, then = std::move(then)] { level->world.restore(then); };
}

Script build_arcade_level(World& clock, Parameters& parameters) {
    const float speed = parameters.number("speed", 190, 160, 240);
    const auto level = std::make_shared<Level>();
    const auto play = [&clock, level, speed](Pad pad) {
        level->world.set_gravity(clock.gravity());
        level->move_platforms();
        level->play(pad, speed);
        level->world.step(1 / clock.hz());
    };
    const auto draw = [level](DebugDraw& out) {
        level->world.draw(out);
        tint(out, level->tiles, ladder, {190, 130, 70});
        out.point(level->hero.position() + Vec2{0, -6}, {255, 255, 255});  // Tells it from the crate.
    };
    Script script;
    script.sound = [level] { return all_taken(level->coins) && level->crate.position().y > 9 * tile; };
    script.save = [level] { return save(level); };
    script.draw = draw;
    script.arcade = &level->world;
    script.hash = [level] { return level->world.hash(); };
    script.dump = [level] { return level->world.dump(); };
    Game& game = script.game.emplace(Game{.keys = "Left, Right: run    Up: jump or climb    Down: drop or climb"});
    game.play = play;
    game.pilot = follow(route(level->hero, level->ferry));
    game.hero = [level] { return level->hero.position(); };
    game.score = [level] { return tally(level->coins); };
    return script;
}

}  // namespace

Scene arcade_level() {
    return {
        .name = "arcade",
        .description = "An arcade PhysicsWorld: slopes, spikes, a crate, a ladder, a ferry and a lift",
        .world = {.gravity = {0, 1400}, .units_per_meter = tile},
        .steps = 1080,
        .view = {{-16, -16}, {976, 368}},
        .build = build_arcade_level,
    };
}

}  // namespace rigid::scenes
