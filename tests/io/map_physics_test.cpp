#include <string>

#include "io/maps.hpp"

using namespace rigid;
using namespace maps;

TEST_CASE("the shapes of one tile keep their own materials") {
    const World world =
        world_of(tmx(tileset(shaped_tile(0, R"(<object width="16" height="4">)" + property("friction", "0") +
                                                R"(</object><object y="8" width="16" height="4"/>)")) +
                     row({1})));
    CHECK(world.query_point({8, 2}).at(0).friction() == 0);
    CHECK(world.query_point({8, 10}).at(0).friction() == ColliderDef{}.friction);
}

TEST_CASE("a box slides over tiles with shapes of their own without catching") {
    const std::string set =
        tileset(shaped_tile(0, R"(<object y="8" width="8" height="8"/><object x="8" y="8" width="8" height="8"/>)") +
                shaped_tile(1, R"(<object width="16" height="8"/>)"));
    std::vector<std::uint32_t> gids;
    for (int i = 0; i < 8; ++i) gids.insert(gids.end(), {1, 0x4000'0002, 0x8000'0001});
    World world = world_of(tmx(set + row(gids)), {.collider = {.friction = 0}});
    world.set_gravity({0, 400});
    const Body slider = world.add({.position = {8, 3}, .velocity = {150, 0}}, box(10, 10));
    for (int step = 0; step < 120; ++step) world.step();
    CHECK(slider.velocity().x == Approx(150).epsilon(1e-3));
    CHECK(slider.position().y == Approx(3).margin(0.2));
}

TEST_CASE("a map has the same form at any scale, with y up or down") {
    const io::Map map = io::load_map(fixture("cave.tmx")).value();
    World pixels;
    io::add_map(pixels, map).value();
    const io::MapDef def{.pixels_per_unit = 20, .y_axis = YAxis::Up, .origin = {3, 7}};
    World metres;
    io::add_map(metres, map, def).value();
    CHECK(io::to_world(def, {40, 20}) == Vec2{5, 6});

    Rng random{3};
    int hits = 0, wrong = 0;
    for (int i = 0; i < 2000; ++i) {
        const Vec2 pixel{random.uniform(-5, 135), random.uniform(-5, 60)};
        hits += solid(pixels, pixel) ? 1 : 0;
        wrong += solid(pixels, pixel) != solid(metres, io::to_world(def, pixel)) ? 1 : 0;
    }
    CHECK(hits > 400);
    CHECK(wrong == 0);
}

TEST_CASE("one-way objects and conveyors face up on the screen, whichever way y points") {
    const YAxis axis = GENERATE(YAxis::Down, YAxis::Up);
    const std::string belt =
        R"(<properties><property name="one_way" value="true"/><property name="surface speed" value="20"/></properties>)";
    const std::string text = GENERATE_COPY(tmx(objects(R"(<object width="64" height="4">)" + belt + "</object>")),
                                           tmx(tileset() + row({1, 1, 1, 1}, "belt", belt)));
    const io::MapDef def{.y_axis = axis};
    World world = world_of(text, def);
    world.set_gravity(io::to_world(def, {0, 400}));
    const Body body =
        world.add({.position = io::to_world(def, {8, 24}), .velocity = io::to_world(def, {0, -180})}, box(4, 4));
    for (int step = 0; step < 100; ++step) world.step();
    CHECK(distance(body.position(), io::to_world(def, {body.position().x, -2})) < 0.3f);
    CHECK(body.velocity().x == Approx(20).epsilon(0.01));
}

TEST_CASE("the documented properties reach a body and its colliders") {
    std::string properties;
    for (const auto& [name, value] : Files{{"Body type", "kinematic"},
                                           {"density", "2"},
                                           {"friction", "0.25"},
                                           {"restitution", "0.5"},
                                           {"rolling_resistance", "0.125"},
                                           {"sensor", "true"},
                                           {"collision_category", "0x8000000000000000"},
                                           {"collision_mask", "-2"},
                                           {"collision_group", "-3"},
                                           {"user_data", "42"},
                                           {"fixedRotation", "true"},
                                           {"bullet", "true"},
                                           {"gravity_scale", "3"},
                                           {"linear_damping", "4"},
                                           {"angular_damping", "5"}}) {
        properties.append("<property name=\"").append(name).append("\" value=\"").append(value).append("\"/>");
    }
    const io::Map map =
        parse(tmx(objects(R"(<object width="4" height="4"><properties>)" + properties + "</properties></object>")))
            .value();
    const io::MapLayer& layer = map.levels[0].layers.at(0);
    World world;
    const Body body = io::add_object(world, io::to_body(map, layer, layer.objects.at(0)).value());
    CHECK((body.type() == BodyType::Kinematic && body.fixed_rotation() && body.bullet() && body.user_data() == 42));
    CHECK((body.gravity_scale() == 3 && body.linear_damping() == 4 && body.angular_damping() == 5));
    const ColliderDef def = body.collider().def();
    CHECK((def.density == 2 && def.friction == 0.25f && def.restitution == 0.5f && def.rolling_resistance == 0.125f &&
           def.sensor));
    CHECK(def.filter == Filter{std::uint64_t{1} << 63U, ~std::uint64_t{1}, -3});
}

TEST_CASE("a map that physics cannot take is refused with its place, and adds nothing") {
    const auto error = [](const std::string& content, const io::MapDef& def = {}) {
        World world;
        const io::Map map = parse(tmx(content)).value();
        const std::string message = error_of(io::add_map(world, map, def));
        CHECK(world.bodies().empty());
        return message;
    };
    const std::string after_a_good_one =
        tileset() + row({1}) + objects(R"(<object width="1" height="1"/><object id="9" width="1e7" height="4"/>)");
    CHECK_THAT(error(after_a_good_one, {.pixels_per_unit = 0.5f}),
               StartsWith(R"(maps/a.tmx: layer "things", object "9": )") && ContainsSubstring("beyond 1e+07"));
    CHECK_THAT(error(tileset("", R"(tilewidth="5000" tileheight="16")") + row({1})),
               ContainsSubstring(R"(tile 0 of "set": it reaches more than 64 cells)"));
    CHECK_THAT(
        error(
            tileset() +
            R"(<layer><data encoding="csv"><chunk width="1" height="1">1</chunk><chunk x="2000000" width="1" height="1">1</chunk></data></layer>)"),
        ContainsSubstring("spans 2000001 by 1 cells"));
    CHECK_THAT(error("", {.pixels_per_unit = 0}), StartsWith("MapDef: pixels_per_unit is 0"));
}

TEST_CASE("an object is found by its id or its class, and its points in the world") {
    const io::Map map = parse(tmx(objects(R"(<object id="4" type="Coin"/><object type="Coin" x="3"/>
        <object id="7" x="32" y="16" rotation="90"><polyline points="0,0 16,0"/></object>)")))
                            .value();
    CHECK((io::find_object(map, "5") == nullptr && io::find_object(map, "") == nullptr));
    const std::vector<const io::MapObject*> coins = io::objects_of_class(map, "Coin");
    REQUIRE(coins.size() == 2);
    CHECK((coins[0] == io::find_object(map, "4") && coins[1]->position.x == 3));
    CHECK(io::world_points({.pixels_per_unit = 16, .y_axis = YAxis::Up}, *io::find_object(map, "7")) ==
          std::vector<Vec2>{{2, -1}, {2, -2}});
}
