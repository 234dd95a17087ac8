#include <string>

#include "io/maps.hpp"

using namespace rigid;
using namespace maps;

namespace {

io::MapObject first_object(const std::string& text, const Files& files = {}) {
    return parse(text, files).value().levels.at(0).layers.at(0).objects.at(0);
}

constexpr std::string_view project = R"({"propertyTypes": [
    {"name": "Chest", "type": "class", "useAs": ["property"], "members": [
        {"name": "lock", "type": "class", "propertyType": "Lock", "value": {"turns": 3}}]},
    {"name": "Lock", "type": "class", "useAs": ["property"], "members": [
        {"name": "key", "type": "object", "value": 0}, {"name": "turns", "type": "int", "value": 1},
        {"name": "weight", "type": "float", "value": 1}, {"name": "motion", "type": "int", "propertyType": "Motion", "value": 0},
        {"name": "click", "type": "file", "value": "sounds/click.ogg"}]},
    {"name": "Motion", "type": "enum", "storageType": "int", "values": ["dynamic", "kinematic", "static"]},
    {"name": "Teams", "type": "enum", "storageType": "int", "valuesAsFlags": true, "values": ["red", "green", "blue"]},
    {"name": "Mud", "type": "class", "useAs": ["tile"], "members": [
        {"name": "friction", "type": "float", "value": 2}, {"name": "wet", "type": "bool", "value": true}]},
    {"name": "Sled", "type": "class", "useAs": ["object", "tile"], "members": [{"name": "friction", "type": "float", "value": 0.125},
        {"name": "density", "type": "float", "value": 5}]},
    {"name": "Gate", "type": "class", "useAs": ["layer"], "members": [{"name": "solid", "type": "bool", "value": true}]}]})";

io::Map with_project(const std::string& text, Files files = {}) {
    files["game.tiled-project"] = project;
    return io::parse_map(text, "maps/a.tmx", {.read = reader_of(files), .tiled_project = "game.tiled-project"}).value();
}

}  // namespace

TEST_CASE("a class is called type or class, and a tile object inherits its tile's") {
    for (const std::string key : {"type", "class"}) {
        const std::string set = tileset("<tile id=\"0\" " + key + "=\"spike\">" + property("damage", "2") + "</tile>");
        const io::MapObject plain = first_object(tmx(set + objects(R"(<object gid="1"/>)")));
        CHECK((plain.class_name == "spike" && plain.properties.integer("damage") == 2 && plain.size == Vec2{16, 16}));
        const std::string saw = "<object gid=\"1\" " + key + "=\"saw\">" + property("damage", "5") + "</object>";
        const io::MapObject own = first_object(tmx(set + objects(saw)));
        CHECK((own.class_name == "saw" && own.properties.integer("damage") == 5));
    }
    const io::MapLevel level = parse(tmx(R"(<objectgroup class="Foes"/>)", R"(class="Cave")")).value().levels.at(0);
    CHECK((level.class_name == "Cave" && level.layers.at(0).class_name == "Foes"));
}

TEST_CASE("the defaults of a class come from the project file, if it is given") {
    const std::string text = tmx(objects(R"(<object type="Crate">)" + property("density", "3") + "</object>"));
    CHECK(!first_object(text).properties.number("friction"));

    const Files files{{"game.tiled-project", R"({"propertyTypes": [{"name": "Mood", "type": "enum", "values": ["a"]},
        {"name": "Loot", "type": "class", "members": [{"name": "gold", "type": "int", "value": 1}, {"name": "gems", "type": "int", "value": 2}]},
        {"name": "Crate", "type": "class", "members": [{"name": "density", "type": "float", "value": 1},
            {"name": "friction", "type": "float", "value": 0.25}, {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"gold": 9}}]}]})"}};
    const io::Map map =
        io::parse_map(text, "a.tmx", {.read = reader_of(files), .tiled_project = "game.tiled-project"}).value();
    const io::Properties& properties = map.levels[0].layers[0].objects.at(0).properties;
    CHECK((properties.number("density") == 3 && properties.number("friction") == 0.25));
    CHECK((properties.members("loot")->integer("gold") == 9 && properties.members("loot")->integer("gems") == 2));
}

TEST_CASE("properties keep their types, lines and nesting in XML and in JSON") {
    const std::string xml =
        tmx(objects(R"(<object><properties><property name="word" value="12"/><property name="lines">a
b &amp; c</property><property name="big" type="int" value="9007199254740993"/><property name="real" type="float" value="0.1"/>
        <property name="on" type="bool" value="true"/><property name="link" type="object" value="7"/>
        <property name="stats" type="class" propertytype="Stats"><properties><property name="hp" type="int" value="4"/></properties></property>
        <property name="bag" type="list"><item type="int" value="1"/><item type="list"><item value="x"/></item></property></properties></object>)"));
    const std::string json = tmj(R"({"type": "objectgroup", "objects": [{"properties": [{"name": "word", "value": "12"},
        {"name": "lines", "type": "string", "value": "a\nb & c"}, {"name": "big", "type": "int", "value": 9007199254740993},
        {"name": "real", "type": "float", "value": 0.1}, {"name": "on", "type": "bool", "value": true}, {"name": "link", "type": "object", "value": 7},
        {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"hp": 4}},
        {"name": "bag", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "list", "value": [{"type": "string", "value": "x"}]}]}]}]})");
    for (const std::string& text : {xml, json}) {
        const io::Properties all = first_object(text).properties;
        CHECK((all.text("word") == "12" && all.find("word")->type == "string" && all.text("lines") == "a\nb & c"));
        CHECK((all.integer("big") == 9007199254740993 && all.number("real") == 0.1 && all.flag("on") == true));
        CHECK((all.text("link") == "7" && !all.text("real") && !all.number("lines") && !all.flag("missing")));
        CHECK((all.find("stats")->type == "Stats" && all.members("stats")->integer("hp") == 4));
        const std::vector<io::Property>& bag = all.members("bag")->all;
        CHECK(std::get<std::int64_t>(bag.at(0).value) == 1);
        CHECK(std::get<io::Properties>(bag.at(1).value).text("") == "x");
    }
}

TEST_CASE("JSON from before Tiled 1.2 keys its properties and tiles by name") {
    const io::Map map = parse(R"({"version": 1, "tilewidth": 16, "tileheight": 16, "width": 2, "height": 1,
        "properties": {"g": 9, "old": "0.5"}, "propertytypes": {"g": "float"},
        "layers": [{"type": "tilelayer", "data": [3, 11]}],
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tileproperties": {"10": {"ice": true}},
            "tilepropertytypes": {"10": {"ice": "bool"}}, "tiles": {"2": {"type": "ramp", "objectgroup": {"objects": [{"width": 4}]}}}}]})")
                            .value();
    const io::MapLevel& level = map.levels.at(0);
    CHECK((std::get<double>(level.properties.find("g")->value) == 9 && level.properties.number("old") == 0.5));
    const io::MapTile& ramp = map.tiles.at(level.layers.at(0).cells.at(0).tile);
    CHECK((ramp.class_name == "ramp" && ramp.shapes.size() == 1));
    CHECK(map.tiles.at(level.layers[0].cells.at(1).tile).properties.flag("ice") == true);
}

TEST_CASE("an object has the defaults of its own class, below what its tile states, and of no class for other things") {
    const io::Map map = with_project(tmx(
        tileset(property("friction", "7") + R"(<tile id="0" type="Mud">)" + property("density", "3") +
                R"(</tile><tile id="1" type="Sled"/>)") +
        R"(<objectgroup class="Gate"><object type="Sled" gid="1"/><object gid="2"/><object type="Gate"/></objectgroup>)"));
    const io::MapLayer& layer = map.levels[0].layers.at(0);
    const io::Properties& sled = layer.objects.at(0).properties;
    CHECK((sled.number("friction") == 0.125 && sled.number("density") == 3 && !sled.flag("wet")));
    CHECK(map.tiles.at(layer.objects[0].tile.value()).properties.number("friction") == 2);
    CHECK(layer.objects.at(1).properties.number("density") == 5);
    CHECK((layer.objects.at(2).properties.all.empty() && layer.properties.flag("solid") == true));
}

TEST_CASE("a class within a class has the same types and defaults in XML and in JSON") {
    const std::string text = GENERATE(
        tmx(objects(R"(<object><properties><property name="chest" type="class" propertytype="Chest"><properties>
            <property name="lock" type="class" propertytype="Lock"><properties><property name="key" type="object" value="8"/>
            <property name="motion" type="int" propertytype="Motion" value="1"/><property name="weight" type="float" value="4"/>
            </properties></property></properties></property></properties></object>)")),
        tmj(R"({"type": "objectgroup", "objects": [{"properties": [{"name": "chest", "type": "class", "propertytype": "Chest",
            "value": {"lock": {"key": 8, "motion": 1, "weight": 4}}}]}]})"));
    const io::Map map = with_project(text);
    const io::Properties& chest = *map.levels[0].layers.at(0).objects.at(0).properties.members("chest");
    CHECK(chest.find("lock")->type == "Lock");
    const io::Properties& lock = *chest.members("lock");
    CHECK((lock.text("key") == "8" && lock.find("key")->type == "object" && lock.text("motion") == "kinematic"));
    CHECK((std::get<double>(lock.find("weight")->value) == 4 && lock.integer("turns") == 3));
    CHECK(lock.text("click") == "../sounds/click.ogg");
}

TEST_CASE("an enum that is stored as a number has its name from the project, and keeps its number") {
    const std::string text = tmx(objects(R"(<object width="4" height="4"><properties>
        <property name="body_type" type="int" propertytype="Motion" value="0"/>
        <property name="collision_mask" type="int" propertytype="Teams" value="5"/>
        <property name="stale" type="int" propertytype="Motion" value="3"/></properties></object>)"));
    const io::Map map = with_project(text);
    const io::Properties& own = map.levels[0].layers.at(0).objects.at(0).properties;
    CHECK((own.text("collision_mask") == "red,blue" && !own.text("stale") && own.integer("stale") == 3));
    World world;
    const Body body = io::add_map(world, map).value().objects.at(0).body;
    CHECK((body.type() == BodyType::Dynamic && body.collider().def().filter.mask == 5));

    const io::Map alone = parse(text).value();
    CHECK_THAT(io::explain(alone).value().passed_over.at(0), ContainsSubstring(R"("body_type" is 0)"));
}

TEST_CASE("a file property leads to the same file, whichever file holds it") {
    const auto file = [](const std::string& path) {
        return R"(<properties><property name="f" type="file" value=")" + path + "\"/></properties>";
    };
    const auto seen_from_map = [&](const std::string& written) {
        const Files files{{"maps/kit/t.tx", "<template><object>" + file(written) + "</object></template>"},
                          {"art/s.tsx", tileset(R"(<tile id="0">)" + file(written) + "</tile>")}};
        const io::Map map =
            parse(
                tmx(R"(<tileset source="../art/s.tsx"/>)" +
                    objects(R"(<object template="kit/t.tx"/><object gid="1"/><object>)" + file(written) + "</object>")),
                files)
                .value();
        std::string all;
        for (const io::MapObject& object : map.levels[0].layers.at(0).objects)
            all += std::string(object.properties.text("f").value()) + ';';
        return all;
    };
    CHECK(seen_from_map("a.ogg") == "kit/a.ogg;../art/a.ogg;a.ogg;");
    CHECK(seen_from_map("../maps/a.ogg") == "maps/a.ogg;a.ogg;../maps/a.ogg;");
    CHECK(seen_from_map("/a.ogg") == "/a.ogg;/a.ogg;/a.ogg;");
    CHECK(seen_from_map("") == ";;;");
}

TEST_CASE("the properties of a tile's group of shapes pass to the shapes") {
    const std::string shapes = property("friction", "0.25") +
                               R"(<object width="16" height="4"/><object y="8" width="16" height="4">)" +
                               property("friction", "1") + "</object>";
    const World world = world_of(tmx(tileset(shaped_tile(0, shapes)) + row({1})));
    CHECK((world.query_point({8, 2}).at(0).friction() == 0.25f && world.query_point({8, 10}).at(0).friction() == 1));

    const io::Map map =
        parse(tmx(tileset(shaped_tile(0, property("one_way", "true") + R"(<object width="16" height="16"/>)")) +
                  row({1, 2})))
            .value();
    const arcade::TileMap tiles = io::to_tile_maps(map).value().at(0).tiles;
    CHECK((tiles.at(0, 0) == arcade::Tile::OneWay && tiles.at(1, 0) == arcade::Tile::Solid));
}

TEST_CASE("a value that is not of its stated type is kept as text") {
    for (const std::string type : {"int", "float", "bool", "object"}) {
        const std::string odd =
            R"(<object><properties><property name="p" value="inf" type=")" + type + "\"/></properties></object>";
        CHECK(first_object(tmx(objects(odd))).properties.text("p") == "inf");
    }
}
