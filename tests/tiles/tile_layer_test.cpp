// What tiles are in a World: their shapes, materials and handles.
#include <rigid/arcade/tile_layer.hpp>
#include <rigid/geometry.hpp>

#include "support/tiles.hpp"

using namespace rigid;
using namespace rigid::arcade;
using namespace testing;

namespace {

/// With y up, and tiles of a metre.
TileLayer add_rows(World& world, std::initializer_list<std::string> rows, const std::vector<TileSymbol>& legend = {}) {
    return add_tile_map(world, TileMap::from_rows(rows, {1, 1}, legend), YAxis::Up);
}

void take_steps(World& world, int steps) {
    for (int step = 0; step < steps; ++step) world.step();
}

struct ShapeCounter final : DebugDraw {
    int shapes = 0;
    float area = 0;

    void circle(const Transform& /*frame*/, float /*radius*/, Color /*color*/) override { ++shapes; }
    void polygon(const Transform& /*frame*/, std::span<const Vec2> points, float /*radius*/, bool /*convex*/,
                 Color /*color*/) override {
        ++shapes;
        area += signed_area(points);
    }
    void line(Vec2 /*from*/, Vec2 /*to*/, Color /*color*/) override { ++shapes; }
    void point(Vec2 /*at*/, Color /*color*/) override {}
    void text(Vec2 /*at*/, std::string_view /*text*/, Color /*color*/) override {}
};

TEST_CASE("a world's tiles lie where the map's do, with y down or up, on a body that has moved") {
    Rng rng{7};
    TileMap map = random_map(rng, 35, 20, 0.4f);
    map.set_kind(Tile::OneWay, {});
    const YAxis y_axis = GENERATE(YAxis::Down, YAxis::Up);
    const Pose pose = GENERATE(Pose{}, Pose{{3, -8}, 0.7f});
    World world;
    const TileLayer layer = add_tile_map(world, map, y_axis);
    layer.body().teleport(pose.position, pose.angle);
    const auto placed = [&](Vec2 point) {
        return layer.body().world_point(y_axis == YAxis::Down ? point : Vec2{point.x, 2 * map.origin().y - point.y});
    };

    int hits = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Vec2 from = rng.point_in(expanded(map.bounds(), 3)), to = from + 6 * rng.direction();
        const std::vector<TileRef> holding = map.query_point(from);
        REQUIRE(layer.body().contains(placed(from)) == !holding.empty());
        REQUIRE(world.query_point(placed(from)).empty() == holding.empty());
        REQUIRE(layer.cell_at(placed(from)) == map.cell_at(from));
        for (const TileRef ref : holding) REQUIRE(layer.collider(ref.tile).contains(placed(from)));
        if (!holding.empty()) continue;

        const auto expected = map.raycast(from, to);
        const auto hit = world.raycast(placed(from), placed(to));
        REQUIRE(hit.has_value() == expected.has_value());
        if (!hit || !expected) continue;
        ++hits;
        REQUIRE(hit->fraction == about(expected->fraction, 1e-3));
        REQUIRE(distance(hit->normal, placed(from + expected->normal) - placed(from)) < 1e-2f);
        REQUIRE(layer.tile_of(*hit) == TileRef{expected->column, expected->row, expected->tile});
    }
    CHECK(hits > 100);
    CHECK(distance(layer.cell_center(3, 4), placed(map.cell_center(3, 4))) < 1e-4f);
}

TEST_CASE("a sled crosses chunks and ragged ground without losing speed or its contact") {
    Rng rng{3};
    TileMap map{80, 4, {1, 1}};
    const Tile ground = GENERATE(Tile::Solid, Tile::OneWay);
    map.fill({0, 0, 80, 1}, ground);
    for (int column = 0; column < 80; ++column) map.fill({column, 1, 1, rng.integer(0, 3)}, Tile::Solid);
    World world{on_earth};
    add_tile_map(world, map, YAxis::Up, {.friction = 0});
    const Body sled =
        world.add({.position = {1, 0.5f}, .velocity = {15, 0}}, GENERATE(box(1, 1), circle(0.5f)), {.friction = 0});
    int events = 0;
    world.on_contact_begin([&](const Contact&) { ++events; });
    world.on_contact_end([&](const Contact&) { ++events; });
    take_steps(world, 280);
    CHECK(sled.velocity().x == about(15, 1e-3));
    CHECK(sled.position().y == about(0.5, 0.01));
    CHECK(events == 1);
}

TEST_CASE("a block slides down slope tiles at g sin θ") {
    TileMap map{24, 12, {1, 1}};
    const Tile upper = map.add_kind({.left = 1, .right = 0.5f}), lower = map.add_kind({.left = 0.5f, .right = 0});
    for (int row = 0; row < 12; ++row) {
        map.fill({0, row, 2 * row, 1}, Tile::Solid);
        map.set(2 * row, row, upper);
        map.set(2 * row + 1, row, lower);
    }
    World world{on_earth};
    add_tile_map(world, map, YAxis::Up, {.friction = 0});
    const Vec2 downhill = normalized(Vec2{2, -1});
    const Body block = world.add({.position = downhill + 0.25f * perp(downhill), .angle = -0.46364761f}, box(1, 0.5f));
    take_steps(world, 180);
    CHECK(dot(block.velocity(), downhill) == Approx(10 * -downhill.y * 3).epsilon(0.003));
}

TEST_CASE("each kind has its own material, and takes the rest from the layer") {
    World world{on_earth};
    const TileMap map = TileMap::from_rows({"....^.....", "iiiiii####"}, {1, 1},
                                           {{'i', {.friction = 0.f}}, {'^', {.sensor = true, .user_data = 9}}});
    const TileLayer layer = add_tile_map(world, map, YAxis::Up, {.friction = 0.5f, .user_data = 4});
    CHECK(layer.collider(Tile{5}).user_data() == 4);
    const Body puck = world.add({.position = {1, -0.95f}, .velocity = {4, 0}}, box(0.1f, 0.1f), {.friction = 0.5f});
    std::vector<TileRef> spikes;
    puck.on_contact_begin([&](const Contact& contact) {
        if (contact.collider_data_b == 9)
            spikes.push_back(TileLayer{contact.b}.tile_of(contact.collider_b, contact.point).value_or(TileRef{}));
    });
    take_steps(world, 180);
    CHECK(puck.position().x == about(6 + 4 * 4 / (2 * 0.5 * 10), 0.15));  // v² / 2μg past the ice.
    CHECK(spikes == std::vector{TileRef{4, 0, Tile{6}}});
}

TEST_CASE("each of a stack of one-way tiles can be jumped through, landed on and dropped through") {
    const float down = GENERATE(1.f, -1.f);
    World world{{.gravity = {0, 10 * down}}};
    add_tile_map(world, TileMap::from_rows({"---", "---", "...", "###"}, {1, 1}), down > 0 ? YAxis::Down : YAxis::Up);
    const Body hero = world.add(
        {.position = {1.5f, 2.75f * down}, .velocity = {0, -8.5f * down}, .fixed_rotation = true}, box(0.5f, 0.5f));
    for (const float floor : {0.f, 1.f, 3.f}) {
        take_steps(world, 100);
        CHECK(hero.position().y * down == about(floor - 0.25f, 0.02));
        hero.drop_through();
    }
}

TEST_CASE("a one-way slope holds from above however steep it is") {
    const float height = GENERATE(1.f, 4.f);
    TileMap map{1, 1, {1, height}};
    map.set(0, 0, map.add_kind({.left = 0, .right = 1, .one_way = true}));
    World world{in_space};
    add_tile_map(world, map, YAxis::Up);
    const Vec2 middle{0.5f, -height / 2}, outward = normalized(Vec2{-height, 1});
    const Body ball = world.add({.position = middle - outward, .velocity = 2 * outward}, circle(0.1f));
    take_steps(world, 60);
    CHECK(dot(ball.position() - middle, outward) == about(1, 1e-3));
    ball.set_velocity(-2 * outward);
    take_steps(world, 60);
    CHECK(dot(ball.position() - middle, outward) == about(0.1, 0.02));
}

TEST_CASE("water tiles float a crate at its density, and let it go when they are drained") {
    World world{on_earth};
    const TileLayer layer = add_rows(world, {"~~~~", "~~~~", "~~~~", "####"}, {{'~', {.sensor = true}}});
    layer.collider(Tile{5}).set_effect(Water{.density = 2, .linear_drag = 4});
    const Body raft = world.add({.position = {2, 0}}, box(2, 0.5f));
    take_steps(world, 200);
    CHECK(raft.position().y == about(0, 0.02));
    layer.fill({0, 0, 4, 3}, Tile::Empty);
    take_steps(world, 120);
    CHECK(raft.position().y == about(-2.75, 0.02));
}

TEST_CASE("rays and casts see no seams in tiles") {
    TileMap map{60, 3, {1, 1}};
    map.fill({0, 0, 40, 3}, Tile::Solid);
    map.fill({45, 0, 15, 3}, Tile::Solid);
    World world;
    const TileLayer layer = add_tile_map(world, map, YAxis::Down);

    // From inside, it passes the borders of two chunks and hits the far side of the gap.
    const RayHit hit = world.raycast({2, 1.5f}, {59, 1.2f}).value_or(RayHit{});
    CHECK(layer.tile_of(hit) == TileRef{45, 1, Tile::Solid});
    CHECK(world.raycast_all({2, 1.5f}, {59, 1.2f}).size() == 1);
    CHECK(world.raycast_all({-2, 1.5f}, {59, 1.2f}).size() == 1);
    CHECK_FALSE(world.raycast_any({2, 1.5f}, {39, 1.2f}));
    CHECK(world.raycast({16, 0}, {16, 1}).value_or(hit).fraction == about(0, 1e-4));
    CHECK_FALSE(world.shape_cast(box(1, 1), {{2, -0.498f}}, {35, 0}));
    CHECK(world.nearest_point({42, 1}).value_or(NearestHit{}).distance == about(2, 1e-5));
}

TEST_CASE("a world gives its maps back whole") {
    Rng rng{5};
    TileMap map = random_map(rng, 20, 20, 0.5f);
    World world;
    add_crate(world, {100, 0});
    const TileLayer layer = add_tile_map(world, map, YAxis::Up, {.friction = 0.2f});
    REQUIRE(tile_layers(world) == std::vector{layer});
    CHECK(tile_layers(world)[0].map() == map);
    CHECK(layer.y_axis() == YAxis::Up);
    CHECK(layer.body().defaults().friction == 0.2f);

    const TileMap earlier = layer.map();
    layer.collider(Tile::Solid).set_restitution(0.5f);
    layer.collider(Tile::Solid).set_user_data(3);
    layer.collider(Tile::Solid).set_sensor(true);
    const Tile added = layer.add_kind({.left = 0.1f});
    layer.set(1, 1, added);
    CHECK(earlier == map);
    map.set_kind(Tile::Solid, {.restitution = 0.5f, .sensor = true, .user_data = 3});
    map.set(1, 1, map.add_kind({.left = 0.1f}));
    CHECK(layer.map() == map);
    CHECK(layer.body().kind_of(layer.collider(added)) == static_cast<TileId>(added));
}

TEST_CASE("what lies on tiles falls when they stop being there for it") {
    World world{on_earth};
    const TileLayer layer = add_rows(world, {"###"});
    const Body crate = add_crate(world, {1.5f, 0.5f});
    take_steps(world, 60);
    REQUIRE_FALSE(crate.awake());
    SECTION("removed") { layer.remove(); }
    SECTION("disabled") { layer.body().set_enabled(false); }
    SECTION("moved") { layer.body().teleport({10, 0}, 0); }
    SECTION("a sensor") { layer.collider(Tile::Solid).set_sensor(true); }
    SECTION("filtered") { layer.collider(Tile::Solid).set_filter({.mask = 0}); }
    SECTION("a sensor by their kind") { layer.set_kind(Tile::Solid, {.sensor = true}); }
    SECTION("filtered by their kind") { layer.set_kind(Tile::Solid, {.filter = Filter{.mask = 0}}); }
    SECTION("without height") { layer.set_kind(Tile::Solid, {.left = 0, .right = 0}); }
    take_steps(world, 60);
    CHECK(crate.position().y == about(0.5 - 5, 0.1));
}

TEST_CASE("tiles can be edited while disabled, and follow a shift of the origin") {
    World world{on_earth};
    const TileLayer layer = add_rows(world, {"#.."});
    layer.body().set_enabled(false);
    layer.set(0, 0, Tile::Empty);
    layer.set(2, 0, Tile::Solid);
    layer.set_kind(Tile::Solid, {.left = 0.5f, .right = 0.5f, .events = false});
    layer.body().set_enabled(true);
    world.shift_origin({100, 0});
    const Body crate = add_crate(world, {-97.5f, 0.5f});
    take_steps(world, 90);
    CHECK(crate.position().y == about(0, 0.02));
    CHECK(layer.cell_at({-97.5f, -0.5f}) == TileCell{2, 0});
    CHECK(world.diagnose().empty());
}

TEST_CASE("a collider of tiles describes itself, also when it has none") {
    World world;
    const TileLayer layer = add_rows(world, {"##/", "#.."});
    const Shape shape = layer.collider(Tile::Solid).shape();
    CHECK(shape.kind() == ShapeKind::TileGrid);
    CHECK(shape.mass(1).mass == about(3, 1e-5));
    CHECK(shape.contains({0.5f, -1.5f}));
    CHECK(shape.bounds() == Aabb{{0, -2}, {2, 0}});
    CHECK(layer.collider(Tile::Solid).bounds() == shape.bounds());
    CHECK(layer.body().bounds() == Aabb{{0, -2}, {3, 0}});
    CHECK(world.query_shape(shape, {{1.5f, 0}}).size() == 2);
    CHECK(layer.body().colliders().size() == 4);
    CHECK(layer.body().collider() == layer.collider(Tile::Solid));
    CHECK_THAT(world.dump(), ContainsSubstring("shape=tiles columns=3 rows=2"));

    const Collider unused = layer.collider(Tile::OneWay);
    CHECK(unused.shape().pieces().empty());
    CHECK_FALSE(unused.contains({}));
    CHECK(unused.bounds() == Aabb{});
    unused.set_sensor(true);
    CHECK(layer.kind(Tile::OneWay).sensor == true);
}

TEST_CASE("what cannot be done to tiles is refused, and changes nothing") {
    World world;
    const TileLayer layer = add_rows(world, {"##"});
    const Collider solid = layer.collider(Tile::Solid);
    const Body crate = add_crate(world, {9, 9});
    const std::uint64_t before = world.hash();
    CHECK_THROWS_WITH(layer.set(2, 0, Tile::Solid), ContainsSubstring("column 2, row 0"));
    CHECK_THROWS_WITH(layer.fill({0, 0, 1, 1}, Tile{7}), ContainsSubstring("the tile is 7"));
    CHECK_THROWS_WITH(layer.set_kind(Tile::Solid, {.right = -1}), ContainsSubstring("right is -1"));
    CHECK_THROWS_WITH(layer.add_kind({.shapes = {solid.shape()}}), ContainsSubstring("tile grid"));
    CHECK_THROWS_WITH(add_tile_map(world, layer.map(), YAxis::Up, {.friction = -1}),
                      ContainsSubstring("friction is -1"));
    CHECK_THROWS_WITH(solid.set_shape(circle(1)), ContainsSubstring("of tiles"));
    CHECK_THROWS_WITH(solid.set_one_way({0, 1}), ContainsSubstring("of tiles"));
    CHECK_THROWS_WITH(world.remove(solid), ContainsSubstring("of tiles"));
    CHECK_THROWS_WITH(layer.body().add(circle(1)), ContainsSubstring("of tiles"));
    CHECK_THROWS_WITH(layer.body().set_type(BodyType::Dynamic), ContainsSubstring("of tiles"));
    CHECK_THROWS_WITH(crate.add(solid.shape()), ContainsSubstring("tile grid"));
    CHECK_THROWS_WITH(world.add({}, solid.shape()), ContainsSubstring("tile grid"));
    CHECK_THROWS_WITH(solid.shape().moved({1, 0}), ContainsSubstring("tile grid"));
    CHECK_THROWS_WITH(solid.shape().rounded(1), ContainsSubstring("tile grid"));
    const auto dig = [&](Collider) {
        layer.set(0, 0, Tile::Empty);
        return true;
    };
    CHECK_THROWS_WITH(world.query_point({0.5f, -0.5f}, {.accept = dig}), ContainsSubstring("cannot be changed"));
    CHECK(world.hash() == before);
    CHECK_FALSE(TileLayer{crate}.valid());

    world.clear();
    CHECK(world.stats().colliders == 0);
    CHECK_FALSE(layer.valid());
    CHECK_FALSE(solid.valid());
    CHECK_THROWS_WITH(layer.at(0, 0), StartsWith("TileLayer::at"));
    CHECK_NOTHROW(layer.remove());
}

TEST_CASE("the hash follows a layer's cells and kinds") {
    World world;
    const TileLayer layer = add_rows(world, {"#.", "/."});
    const std::uint64_t before = world.hash();
    layer.set(1, 1, Tile::Solid);
    CHECK(world.hash() != before);
    layer.set(1, 1, Tile::Empty);
    CHECK(world.hash() == before);
    layer.set_kind(Tile::Solid, {.left = 0.5f});
    CHECK(world.hash() != before);
}

TEST_CASE("drawing covers the tiles once, and only those in view") {
    TileMap map{64, 64, {1, 1}};
    map.fill(map.cells(), Tile::Solid);
    map.set(40, 40, Tile::SlopeLeft);
    World world;
    add_tile_map(world, map, YAxis::Up).body().teleport({100, 0}, 0);
    add_crate(world, {0, 0});
    ShapeCounter all, some;
    world.draw(all);
    CHECK(all.area == about(64 * 64 - 0.5 + 1, 1e-2));
    some.options.view = Aabb{{110, -10}, {120, -5}};
    world.draw(some);
    CHECK(some.shapes == 2);
}

}  // namespace
