#include <rigid/arcade/tile_map.hpp>
#include <rigid/collision.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "support/tiles.hpp"

using namespace rigid;
using namespace rigid::arcade;
using namespace testing;

namespace {

using CellSet = std::set<std::pair<int, int>>;

template <class Refs>
CellSet cells_of(const Refs& refs) {
    CellSet cells;
    for (const auto& ref : refs) REQUIRE(cells.emplace(ref.column, ref.row).second);
    return cells;
}

int chunk_count(const TileMap& map) {
    int count = 0;
    rigid::detail::chunks_of(map.grid())
        .for_each(0, 0, map.columns() / 16, map.rows() / 16, [&](int, int, const auto&) { return ++count > 0; });
    return count;
}

TEST_CASE("from_rows reads each character, and those of a legend") {
    const TileMap map =
        TileMap::from_rows({"#-/\\. ", "i^...#"}, {32, 16}, {{'i', {.friction = 0.f}}, {'^', {.sensor = true}}});
    CHECK(map.cells() == TileRect{0, 0, 6, 2});
    const std::array top{Tile::Solid, Tile::OneWay, Tile::SlopeRight, Tile::SlopeLeft, Tile::Empty, Tile::Empty};
    for (int column = 0; column < 6; ++column) CHECK(map.at(column, 0) == top[static_cast<std::size_t>(column)]);
    CHECK(map.at(0, 1) == Tile{5});
    CHECK(map.kind(map.at(0, 1)).friction == 0.f);
    CHECK(map.kind(map.at(1, 1)).sensor == true);
    CHECK(map.at(-1, 0) == Tile::Empty);
    CHECK(map.at(5, 2) == Tile::Empty);
    CHECK(map.bounds() == Aabb{{0, 0}, {192, 32}});

    // '/' is high on the right.
    CHECK(map.query_point({64 + 30, 4}).size() == 1);
    CHECK(map.query_point({64 + 2, 4}).empty());
    CHECK(TileMap::from_rows({}, {1, 1}).query_aabb({{-5, -5}, {5, 5}}).empty());
}

TEST_CASE("a tile map names what is wrong with its input, and stays as it was") {
    CHECK_THROWS_WITH(TileMap::from_rows({"###", "##"}, {1, 1}), ContainsSubstring("row 1, column 2: the row has 2"));
    CHECK_THROWS_WITH(TileMap::from_rows({"###", "#x#"}, {1, 1}), ContainsSubstring("row 1, column 1: 'x'"));
    CHECK_THROWS_WITH(TileMap::from_rows({"#\r"}, {1, 1}), ContainsSubstring("row 0, column 1: byte 13"));
    CHECK_THROWS_WITH(TileMap(-1, 1, {1, 1}), ContainsSubstring("columns is -1"));
    CHECK_THROWS_WITH(TileMap(1, max_grid_side + 1, {1, 1}), ContainsSubstring("rows is 1048577"));
    CHECK_THROWS_WITH(TileMap(1, 1, {1, 0}), ContainsSubstring("tile_size.y is 0"));
    CHECK_THROWS_WITH(TileMap(max_grid_side, 1, {32, 32}), ContainsSubstring("the far corner"));

    const float nan = std::numeric_limits<float>::quiet_NaN();
    TileMap map{4, 3, {1, 1}};
    const TileMap before = map;
    CHECK_THROWS_WITH(map.set(4, 0, Tile::Solid), ContainsSubstring("column 4, row 0 is outside"));
    CHECK_THROWS_WITH(map.set(0, 0, Tile{5}), ContainsSubstring("the tile is 5"));
    CHECK_THROWS_WITH(map.fill({0, 0, -1, 1}, Tile::Solid), ContainsSubstring("-1 columns"));
    CHECK_THROWS_WITH(map.kind(Tile{9}), ContainsSubstring("the tile is 9"));
    CHECK_THROWS_WITH(map.add_kind({.left = 2}), ContainsSubstring("left is 2"));
    CHECK_THROWS_WITH(map.add_kind({.friction = nan}), ContainsSubstring("friction"));
    CHECK_THROWS_WITH(map.add_kind({.shapes = {circle(100)}}), ContainsSubstring("shape 0 reaches"));
    CHECK_THROWS_WITH(map.set_kind(Tile::Empty, {}), ContainsSubstring("the empty one"));
    CHECK_THROWS_AS(map.set_origin({nan, 0}), Error);
    CHECK_THROWS_AS(map.cell_at({nan, 0}), Error);
    CHECK_THROWS_AS(map.raycast({}, {nan, 0}), Error);
    CHECK_THROWS_AS(map.query_circle({}, -1), Error);
    CHECK_THROWS_AS(map.query_aabb({{1, 1}, {0, 0}}), Error);
    CHECK(map == before);
}

TEST_CASE("a kind's heights make a trapezoid on the floor or the ceiling") {
    TileMap map{1, 1, {4, 2}};
    const float left = GENERATE(0.f, 0.25f, 1.f), right = GENERATE(0.5f, 1.f);
    const bool ceiling = GENERATE(false, true);
    const Tile tile = map.add_kind({.left = left, .right = right, .ceiling = ceiling});
    map.set(0, 0, tile);
    CHECK(map.geometry(tile).shapes.at(0).mass(1).mass == about(8 * (left + right) / 2, 1e-5));
    CHECK(map.geometry(tile).box == (left == right));
    CHECK(map.geometry(tile).full == (left == 1 && right == 1));

    const float height = 2 * lerp(left, right, 0.25f);
    const auto hit = ceiling ? map.raycast({1, 5}, {1, -5}) : map.raycast({1, -5}, {1, 5});
    CHECK(hit.value_or(TileHit{.point = {0, 99}}).point.y == about(ceiling ? height : 2 - height, 1e-5));
}

TEST_CASE("copies of a tile map go their own ways, and match a plain table") {
    Rng rng{1};
    using Table = std::map<std::pair<int, int>, Tile>;
    std::vector<std::pair<TileMap, Table>> versions{{TileMap{700, 600, {1, 1}}, {}}};
    for (int edit = 0; edit < 60; ++edit) {
        auto [map, table] = versions[static_cast<std::size_t>(rng.integer(edit / 2, edit))];
        const TileRect area{rng.integer(0, 3) * 230 - 5, rng.integer(0, 2) * 250 + rng.integer(-9, 9),
                            rng.integer(0, 30), rng.integer(0, 12)};
        const Tile tile = random_tile(rng, 5, 0.6f);
        map.fill(area, tile);
        for (int row = maximum(area.row, 0); row < area.row + area.rows; ++row) {
            for (int column = maximum(area.column, 0); column < minimum(area.column + area.columns, 700); ++column)
                tile == Tile::Empty ? void(table.erase({column, row})) : void(table[{column, row}] = tile);
        }
        versions.emplace_back(map, table);
    }
    for (const auto& version : versions) {
        const TileMap& map = version.first;
        Table found;
        map.for_each(map.cells(), [&](TileRef ref) { found[{ref.column, ref.row}] = map.at(ref.column, ref.row); });
        CHECK(found == version.second);
        CHECK((map == versions.back().first) == (version.second == versions.back().second));
    }
}

TEST_CASE("a vast sparse map holds only the chunks that have tiles") {
    TileMap map{max_grid_side, max_grid_side, {1, 1}};
    constexpr int last = max_grid_side - 1;
    map.set(0, last, Tile::Solid);
    map.set(last, 0, Tile::Solid);
    map.set(500'000, 500'000, Tile::SlopeLeft);
    CHECK(chunk_count(map) == 3);
    CHECK(map.query_aabb({{-unlimited, -unlimited}, {unlimited, unlimited}}).size() == 3);
    CHECK(map.raycast({500'000.5f, 499'000}, {500'000.5f, 501'000}).value_or(TileHit{}).row == 500'000);
    map.fill({-5, -5, std::numeric_limits<int>::max(), std::numeric_limits<int>::max()}, Tile::Empty);
    CHECK(chunk_count(map) == 0);
}

TEST_CASE("a cell has its top and left edge, whatever the rounding") {
    const TileMap map{10, 10, {0.1f, 0.3f}, {-0.7f, 1.1f}};
    for (int i = -300; i < 300; ++i) {
        const Aabb cell = map.cell_bounds(i, -i);
        REQUIRE(map.cell_at(cell.min) == TileCell{i, -i});
        REQUIRE(map.cell_at(map.cell_center(i, -i)) == TileCell{i, -i});
        REQUIRE(map.cell_at(cell.max) == TileCell{i + 1, 1 - i});
    }
}

TEST_CASE("a tile map's queries agree with testing every tile") {
    Rng rng{GENERATE(1u, 2u)};
    const TileMap map = random_map(rng, 20, 18, 0.3f);
    const std::vector<LoneTile> tiles = lone_tiles(map);
    const Aabb around = expanded(map.bounds(), 4);
    const auto touched_by = [&](const Shape& probe) {
        CellSet cells;
        for (const LoneTile& tile : tiles) {
            if (!overlaps(tile.shape.bounds(), probe.bounds())) continue;
            for (const Piece& piece : tile.shape.pieces()) {
                if (overlaps(piece, {}, probe.pieces()[0], {})) cells.emplace(tile.ref.column, tile.ref.row);
            }
        }
        return cells;
    };
    std::size_t hit_count = 0;
    for (int trial = 0; trial < 100; ++trial) {
        const Vec2 at = rng.point_in(around), to = rng.point_in(around),
                   span{rng.uniform(0.1f, 5), rng.uniform(0.1f, 5)};
        REQUIRE(cells_of(map.query_aabb({at, at + span})) == touched_by(box(span.x, span.y).moved(at + span / 2)));
        REQUIRE(cells_of(map.query_aabb({at, at + Vec2{0, span.y}})) == touched_by(segment(at, at + Vec2{0, span.y})));
        REQUIRE(cells_of(map.query_circle(at, span.x)) == touched_by(circle(span.x).moved(at)));

        CellSet holding, entered;
        float nearest = 2;
        for (const LoneTile& tile : tiles) {
            if (tile.shape.contains(at)) holding.emplace(tile.ref.column, tile.ref.row);
            if (const auto hit = raycast(tile.shape, {}, at, to)) {
                entered.emplace(tile.ref.column, tile.ref.row);
                nearest = minimum(nearest, hit->fraction);
            }
        }
        const std::vector<TileHit> hits = map.raycast_all(at, to);
        REQUIRE(cells_of(map.query_point(at)) == holding);
        REQUIRE(cells_of(hits) == entered);
        REQUIRE(std::is_sorted(hits.begin(), hits.end(),
                               [](const TileHit& a, const TileHit& b) { return a.fraction < b.fraction; }));
        REQUIRE(map.raycast(at, to).value_or(TileHit{.fraction = 2}).fraction == about(nearest, 1e-4));
        hit_count += hits.size();
    }
    CHECK(hit_count > 200);
}

TEST_CASE("a tile filter picks kinds, and a visitor may stop or dig") {
    TileMap map =
        TileMap::from_rows({".-^w#"}, {1, 1}, {{'^', {.sensor = true}}, {'w', {.filter = Filter{.category = 2}}}});
    const auto first = [&](const TileFilter& filter) {
        return map.raycast({0, 0.5f}, {9, 0.5f}, filter).value_or(TileHit{}).column;
    };
    CHECK(first({}) == 1);
    CHECK(first({.sensors = true, .one_way = false}) == 2);
    CHECK(first({.one_way = false}) == 3);
    CHECK(first({.mask = 1, .one_way = false}) == 4);

    int visits = 0;
    map.query_aabb(map.bounds(), {}, [&](TileRef) { return ++visits < 2; });
    CHECK(visits == 2);
    map.query_aabb(map.bounds(), {.sensors = true}, [&](TileRef ref) { map.set(ref.column, ref.row, Tile::Empty); });
    CHECK(chunk_count(map) == 0);
}

}  // namespace
