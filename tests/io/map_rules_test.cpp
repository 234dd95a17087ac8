// What collides by default, and the report that says why.
#include <string>

#include "io/maps.hpp"

using namespace rigid;
using namespace maps;

namespace {

/// The first row of each tile map, as TileMap::from_rows spells it; '?' is any other kind.
std::string picture_of(const std::string& text, const io::MapDef& def = {}) {
    const io::Map map = parse(text).value();
    std::string picture;
    for (const io::LayerTiles& layer : io::to_tile_maps(map, def).value()) {
        picture += picture.empty() ? "" : " ";
        for (int column = 0; column < layer.tiles.columns(); ++column) {
            picture +=
                std::string(".#-\\/?")[minimum<std::size_t>(static_cast<std::size_t>(layer.tiles.at(column, 0)), 5)];
        }
    }
    return picture;
}

std::string classes(const std::vector<std::string>& names) {
    std::string tiles;
    for (std::size_t i = 0; i < names.size(); ++i)
        tiles += "<tile id=\"" + std::to_string(i) + "\" type=\"" + names[i] + "\"/>";
    return tiles;
}

std::string tile_with(const std::string& inside, int id = 0) {
    return "<tile id=\"" + std::to_string(id) + "\">" + inside + "</tile>";
}

std::string square_tile() { return shaped_tile(0, R"(<object width="16" height="16"/>)"); }

/// Of the layers and objects that get a body.
std::string bodies_of(const std::string& text) {
    std::string names;
    const World world = world_of(text);
    for (const Body body : world.bodies()) names += (names.empty() ? "" : ",") + std::string(body.name());
    return names;
}

}  // namespace

TEST_CASE("in a map that marks nothing, all tiles but scenery are solid") {
    CHECK(picture_of(tmx(tileset() + row({1, 1}, "Background") + row({1, 0, 2}, "Tile Layer 1"))) == "#.#");
    CHECK(picture_of(tmx(tileset(classes({"oneWay", "water"})) + row({1, 2, 3}))) == "-.#");
    CHECK(picture_of(tmx(tileset() + row({1}, "ground") + row({1}, "One way"))) == "# -");
}

TEST_CASE("in a map that marks collision, only what is marked is solid") {
    CHECK(picture_of(tmx(tileset() + row({1, 1}, "Trees") + row({0, 2}, "Collision") + row({2}, "One way platforms") +
                         row({2}, "No collision"))) == ".# -");
    CHECK(picture_of(tmx(tileset() + row({1}, "a") + row({0, 1}, "b", property("Collides", "true")))) == ".#");
    CHECK(picture_of(tmx(tileset(classes({"grass", "Solid", "one_way", "slope_left", "SlopeRight"})) +
                         row({1, 2, 3, 4, 5, 0x8000'0005}))) == ".#-\\/\\");
    const std::string set =
        tileset(R"(<tile id="0">)" + property("collision", "one way") + R"(</tile><tile id="1">)" +
                property("solid", "false") + "</tile>" + shaped_tile(2, R"(<object width="16" height="16"/>)") +
                shaped_tile(3, R"(<object y="16"><polygon points="0,0 16,0 16,-16"/></object>)"));
    CHECK(picture_of(tmx(set + row({1, 2, 3, 5, 4, 0x8000'0004}) + row({5}, "Wall shadows"))) == "-.#./\\");
    CHECK(picture_of(tmx(set + row({1, 2, 3, 5}, "walls"))) == "-.##");
}

TEST_CASE("a game decides by layer, class, property, value or a function") {
    const std::string text =
        tmx(tileset(classes({"a", "b"}) + R"(<tile id="2">)" + property("ice", "true") + "</tile>") +
            row({1, 2, 3, 4}, "top") + row({1, 2, 3, 4}, "low"));
    using arcade::Tile;
    CHECK(picture_of(text, {.rules = {{.layer = "low"}}}) == "####");
    CHECK(picture_of(text, {.rules = {{.layer = "top", .role = Tile::Empty},
                                      {.class_name = "b", .role = Tile::OneWay}}}) == "#-##");
    CHECK(picture_of(text, {.rules = {{.layer = "top", .property = "ice"}, {.value = 3, .role = Tile::SlopeRight}}}) ==
          "..#/ .../");
    const auto only_first = [](const io::MapLayer&, const io::MapTile& tile) -> std::optional<io::TileRole> {
        return tile.id == 0 ? std::optional{Tile::OneWay} : std::nullopt;
    };
    CHECK(picture_of(text, {.tile_role = only_first, .rules = {{.layer = "top"}}}) == "-### -");

    const TileKind spikes{.shapes = {box(4, 4).moved({2, 14})}, .user_data = 7};
    const World world = world_of(tmx(tileset() + row({1, 0x8000'0001})), {.rules = {{.role = spikes}}});
    CHECK((world.query_point({2, 14}).at(0).user_data() == 7 && solid(world, {30, 14}) && !solid(world, {18, 14})));
}

TEST_CASE("objects become bodies by their properties, their layer or their plainness") {
    const auto object = [](const std::string& name, const std::string& attributes, const std::string& inside = "") {
        return R"(<object width="4" height="4" name=")" + name + "\" " + attributes + ">" + inside + "</object>";
    };
    const io::Map map =
        parse(tmx(tileset(shaped_tile(1, R"(<object width="4" height="4"/>)")) +
                  objects(object("plain", "") + object("marker", R"(type="exit")") + object("wall", R"(type="Wall")") +
                          object("zone", R"(type="exit")", property("sensor", "true")) +
                          object("off", "", property("bodyType", "None")) + object("picture", R"(gid="1")") +
                          object("rock", R"(gid="2")")) +
                  R"(<objectgroup name="Decor">)" + object("bush", R"(gid="2")") +
                  R"(</objectgroup><objectgroup name="Colliders">)" + object("step", R"(type="stone")") +
                  "</objectgroup>"))
            .value();
    const auto names = [&](const io::MapDef& def) {
        World world;
        std::string all;
        for (const io::AddedObject& added : io::add_map(world, map, def).value().objects)
            all += std::string(added.body.name()) + ' ';
        return all;
    };
    CHECK(names({}) == "plain wall zone rock bush step ");
    const auto exits = [](const io::MapLayer&, const io::MapObject& one) { return one.class_name == "exit"; };
    CHECK(names({.makes_body = exits}) == "marker zone ");
}

TEST_CASE("what a tile says of itself beats a guess from its layer's name") {
    const std::string name = GENERATE("Foreground", "Background", "Water", "Sky decorations");
    const std::string tile = GENERATE(square_tile(), tile_with(property("collides", "true")), classes({"Wall"}));
    CHECK(picture_of(tmx(tileset(tile) + row({1, 2, 1}, name))) == "#.#");
    // These are no guesses.
    CHECK(picture_of(tmx(tileset(tile) + row({1}, name, property("collision", "false")))).empty());
    CHECK(picture_of(tmx(tileset(tile) + row({1}, name + " (no collision)"))).empty());
}

TEST_CASE("a tile's shapes beat a scenery word inside its class, but not a class that is nothing else") {
    const auto shaped = [](const std::string& name) {
        return picture_of(tmx(tileset(R"(<tile id="0" type=")" + name +
                                      R"("><objectgroup><object width="16" height="16"/></objectgroup></tile>)") +
                              row({1})));
    };
    CHECK(shaped("lava_rock") == "#");
    CHECK(shaped("Ladder").empty());
    CHECK(picture_of(tmx(tileset(classes({"deep_water"})) + row({1, 2}, "Collision"))) == ".#");
}

TEST_CASE("a word inside a name makes nothing solid and nothing else hollow") {
    const std::string name = GENERATE("Castle walls", "Solid colour", "WallArt", "Collision notes", "壁 wall");
    CHECK(bodies_of(tmx(tileset() + row({1}, name) + row({1}, "Terrain"))) == name + ",Terrain");
    CHECK(bodies_of(tmx(tileset() + row({1}, name) + row({1}, "Collision layer 2"))) == "Collision layer 2");
    CHECK(picture_of(tmx(tileset(classes({name, "solid"})) + row({1, 2}))) == ".#");
    CHECK(bodies_of(tmx(objects(R"(<object width="4" height="4" name="a" type=")" + name + "\"/>"))).empty());
}

TEST_CASE("a word inside a name can make scenery, or give a form to what collides anyway") {
    CHECK(bodies_of(tmx(tileset() + row({1}, "Back walls") + row({1}, "Earth"))) == "Earth");
    CHECK(bodies_of(tmx(tileset() + row({1}, "Foreground collision") + row({1}, "Earth"))) ==
          "Foreground collision,Earth");
    CHECK(picture_of(tmx(tileset(classes({"wood_one_way", "dirt_slope_left"})) + row({1, 2, 3}))) == "-\\#");
    CHECK(bodies_of(tmx(objects(R"(<object width="4" height="4" type="OneWaySign"/>)"))).empty());
}

TEST_CASE("a foreground is the ground of a map that has no other") {
    CHECK(bodies_of(tmx(tileset() + row({1}, "Background") + row({1}, "Foreground"))) == "Foreground");
    CHECK(bodies_of(tmx(tileset() + row({1}, "Middle") + row({1}, "Foreground"))) == "Middle");
}

TEST_CASE("sensors do not make the ground hollow") {
    const std::string sensor = property("sensor", "true");
    CHECK(bodies_of(tmx(tileset() + row({1}, "Earth") + row({1}, "Zones", sensor))) == "Earth,Zones");
    CHECK(picture_of(tmx(tileset(tile_with(sensor)) + row({1, 2}))) == "?#");
}

TEST_CASE("what moves by parallax is scenery, unless a property of the layer says that it collides") {
    const auto moving = [](const std::string& attributes, const std::string& inside) {
        return "<group name=\"far\" " + attributes + ">" + inside + "</group>";
    };
    const std::string set = tileset(square_tile()), earth = row({2}, "Earth");
    const std::string far = row({1}, "Walls") + objects(R"(<object gid="1"/><object width="4" height="4"/>)");
    CHECK(bodies_of(tmx(set + moving(R"(parallaxx="0.5")", far) + earth)) == "Earth");
    CHECK(bodies_of(tmx(set + moving(R"(parallaxy="0")", far) + earth)) == "Earth");
    CHECK(bodies_of(tmx(set + moving(R"(parallaxx="0.5")", moving(R"(parallaxx="2")", row({2}))))) == "far/far/row");
    CHECK(bodies_of(tmx(set + moving(R"(parallaxx="0.5")", row({2}, "row", property("solid", "true"))))) == "far/row");
}

TEST_CASE("a property that physics cannot use is passed over and reported, wherever it is") {
    const auto [name, value] = GENERATE(table<std::string, std::string>({{"Collision", "Door,Loud"},
                                                                         {"solid", "mostly"},
                                                                         {"sensor", "motion"},
                                                                         {"one_way", "east"},
                                                                         {"friction", "0,5"},
                                                                         {"restitution", "-1"},
                                                                         {"surface_speed", "1e30"},
                                                                         {"user_data", "the key"},
                                                                         {"collision_mask", "enemies"}}));
    const auto map_with = [](int place, const std::string& own) {
        const auto at = [&](int here) { return here == place ? own : ""; };
        return tmx(tileset(tile_with(at(0) + R"(<objectgroup><object width="16" height="8">)" + at(1) +
                                     "</object></objectgroup>")) +
                   row({1}, "row", at(2)) + objects(at(3) + R"(<object width="4" height="4">)" + at(4) + "</object>"));
    };
    const std::string expected = io::scene_text(world_of(map_with(0, ""))).value();
    for (int place = 0; place < 5; ++place) {
        CAPTURE(name, place);
        const io::Map map = parse(map_with(place, property(name, value))).value();
        World world{{.gravity = {}, .units_per_meter = 16}};
        const std::vector<std::string> notes = io::add_map(world, map).value().report.passed_over;
        CHECK(io::scene_text(world).value() == expected);
        REQUIRE(notes.size() == 1);
        CHECK_THAT(notes[0], ContainsSubstring('"' + name + "\" is "));
    }
}

TEST_CASE("what is passed over leaves the next value in force") {
    const io::Map map =
        parse(tmx(objects(property("friction", "0.25") + R"(<object id="1" width="4" height="4">)" +
                          property("friction", "high") + R"(</object><object id="2" width="4" height="4">)" +
                          property("body_type", "slim") + R"(</object><object id="3" width="1e5" height="4">)" +
                          property("density", "1e15") + R"(</object><object id="4"/>)")))
            .value();
    World world;
    const io::AddedMap added = io::add_map(world, map).value();
    REQUIRE(added.objects.size() == 3);
    CHECK(added.objects[0].body.collider().friction() == 0.25f);
    CHECK(added.objects[1].body.type() == BodyType::Static);
    CHECK(added.objects[2].body.collider().def().density == ColliderDef{}.density);
    REQUIRE(added.report.passed_over.size() == 4);
    CHECK(added.report.passed_over[0] ==
          R"(layer "things", object "1": the property "friction" is "high"; physics needs a number from 0 to 1e+15)");
    CHECK_THAT(added.report.passed_over[1], EndsWith("one of static, kinematic, dynamic, none"));
    CHECK_THAT(added.report.passed_over[2], ContainsSubstring("density is 1e+15"));
    CHECK_THAT(added.report.passed_over[3], EndsWith(R"(object "4": it has no shape of any size)"));
}

TEST_CASE("the report counts each layer's cells and objects by the rule that decided") {
    using enum io::Reason;
    using Verdicts = std::vector<io::Verdict>;
    const io::Map map =
        parse(tmx(tileset(square_tile() + tile_with(property("solid", "false"), 1)) + R"(<imagelayer name="moon"/>)" +
                  row({3, 3}, "Sky") + row({1, 0x8000'0001, 2, 3, 4}, "Earth") + row({3}, "Walls") + row({0}, "Spare") +
                  R"(<group parallaxx="0.25">)" + row({1}, "Hills") + "</group>" +
                  objects(R"(<object width="4" height="4"/><object type="Exit"/><object><point/></object>)")))
            .value();
    const io::MapDef def{.rules = {{.value = 3, .role = arcade::Tile::OneWay}}};
    const io::MapReport report = io::explain(map, def).value();
    REQUIRE(report.layers.size() == 6);
    CHECK(report.layers[0].verdicts == Verdicts{{Scenery, false, 2}});
    CHECK(report.layers[1].verdicts ==
          Verdicts{{Shapes, true, 2}, {OwnMark, false, 1}, {MarkedElsewhere, false, 1}, {Game, true, 1}});
    CHECK(report.layers[2].verdicts == Verdicts{{LayerMark, true, 1}});
    CHECK((report.layers[3].layer->name == "Spare" && report.layers[3].verdicts.empty()));
    CHECK(report.layers[4].verdicts == Verdicts{{Parallax, false, 1}});
    CHECK(report.layers[5].verdicts == Verdicts{{Unmarked, true, 1}, {LeftToGame, false, 2}});
    CHECK(report.passed_over == std::vector<std::string>{R"(layer "moon" is of the type "imagelayer")"});
    World world;
    CHECK(io::add_map(world, map, def).value().report.text() == report.text());
}
