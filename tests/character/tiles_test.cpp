#include <rigid/arcade/tile_layer.hpp>

#include <string>
#include <vector>

#include "character/wander.hpp"

using namespace rigid;
using namespace stage;

namespace {

/// Walled all round, and empty about the middle.
std::vector<std::string> random_rows(Rng& rng) {
    const std::string symbols = "..........##-/\\^";
    std::vector<std::string> rows(16, std::string(16, '#'));
    for (int row = 1; row < 15; ++row) {
        for (int column = 1; column < 15; ++column) {
            const bool is_start = absolute(row - 8) < 3 && absolute(column - 8) < 3;
            rows[row][column] = is_start ? '.' : symbols[rng.integer(0, rng.chance(0.5f) ? 15 : 10)];
        }
    }
    return rows;
}

/// From the characters, not from the map.
std::vector<reference::Solid> solids_of(const std::vector<std::string>& rows, double side, double down) {
    std::vector<reference::Solid> solids;
    for (int row = 0; row < 16; ++row) {
        for (int column = 0; column < 16; ++column) {
            reference::Solid solid{reference::Point{}};
            switch (rows[row][column]) {
                case '#': solid.points = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}; break;
                case '/': solid.points = {{1, 0}, {1, 1}, {0, 1}}; break;
                case '\\': solid.points = {{0, 0}, {1, 1}, {0, 1}}; break;
                case '^': solid.points = {{0, 0}, {1, 0}, {1, 0.75}, {0, 0.25}}; break;
                default: continue;
            }
            for (reference::Point& p : solid.points) p = {side * (column + p.real()), down * side * (row + p.imag())};
            if (down < 0) std::reverse(solid.points.begin(), solid.points.end());
            solids.push_back(solid);
        }
    }
    return solids;
}

}  // namespace

TEST_CASE("random play on random tile maps never takes a character into a solid") {
    const YAxis y_axis = GENERATE(YAxis::Down, YAxis::Up);
    const float down = y_axis == YAxis::Down ? 1 : -1, meter = y_axis == YAxis::Down ? 32 : 1;
    int grounded = 0, walled = 0;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Rng rng{seed};
        const std::vector<std::string> rows = random_rows(rng);
        const float side = (seed % 3 == 0 ? 0.8f : 1) * meter;
        World world{{.gravity = {0, 20 * down * meter}, .units_per_meter = meter}};
        const arcade::TileSymbol roof{'^', {.left = 0.25f, .right = 0.75f, .ceiling = true}};
        add_tile_map(world, arcade::TileMap::from_rows(rows, {side, side}, {roof}), y_axis);
        const std::vector<reference::Solid> solids = solids_of(rows, reference::wide(side), reference::wide(down));

        const Vec2 middle = 8 * side * Vec2{1, down};
        Character hero{world,
                       {.position = middle, .shape = seed % 2 == 0 ? CharacterShape::Capsule : CharacterShape::Box},
                       {.jump_height = 3 * meter}};
        Player player{seed, meter};
        for (int step = 0; step < 400; ++step) {
            player.play(hero);
            world.step();
            const double depth = depth_in(solids, hero) / reference::wide(meter);
            const Vec2 at = absolute(hero.position() - middle) / side;
            if (depth > allowed_depth || at.x > 7 || at.y > 7 || hero.crush())
                FAIL("seed " << seed << ", step " << step << ", depth " << depth);
            grounded += hero.grounded() ? 1 : 0;
            walled += hero.wall() ? 1 : 0;
        }
    }
    CHECK(grounded > 240);
    CHECK(walled > 240);
}

TEST_CASE("a character runs over slope and one-way tiles, and falls when they go") {
    Stage s{GENERATE(either_shape()), {0.5f, -3}};
    const arcade::TileLayer layer = add_tile_map(s.world,
                                                 arcade::TileMap::from_rows({"................",     //
                                                                             R"(.../#---#\......)",  //
                                                                             R"(../##...##\./\..)",  //
                                                                             "################"},
                                                                            {1, 1}),
                                                 YAxis::Up);
    s.run(1);
    CHECK(s.stumbles(180, 5) == 0);
    CHECK(s.stumbles(108, -5) == 0);
    REQUIRE(s.hero.grounded());
    CHECK(s.hero.ground()->collider == layer.collider(arcade::Tile::OneWay));
    GENERATE(false, true) ? s.run(1, {.drop = true}) : layer.set(6, 1, arcade::Tile::Empty);
    s.run(60);
    CHECK_THAT(s.feet(), WithinAbs(-3, 0.003));
}
