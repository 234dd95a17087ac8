#include <string>

#include "io/maps.hpp"

using namespace rigid;
using namespace maps;

namespace {

constexpr std::uint32_t flip_h = 0x8000'0000, flip_v = 0x4000'0000, flip_d = 0x2000'0000, turn_hex = 0x1000'0000;

std::string three_by_two(const std::string& data) {
    return tmx(tileset() + R"(<layer name="a" width="3" height="2">)" + data + "</layer>", R"(renderorder="left-up")");
}

std::string packed(const std::string& method, const std::string& base64) {
    return three_by_two(R"(<data encoding="base64" compression=")" + method + "\">\n   " + base64 + "\n  </data>");
}

}  // namespace

TEST_CASE("a Tiled GID loses all four flag bits, in CSV, in JSON and on an object") {
    const std::string expected = "1,0:0h 2,0:1v 3,0:2d 4,0:3 5,0:4dhv";
    CHECK(first_cells(tmx(tileset() + row({0, flip_h | 1, flip_v | 2, flip_d | 3, turn_hex | 4, 0xf000'0005,
                                           flip_h}))) == expected);
    CHECK(first_cells(tmj(R"({"type": "tilelayer", "width": 6, "height": 1,
        "data": [0, 2147483649, 1073741826, 536870915, 268435460, 4026531845]})")) == expected);

    const io::Map map = parse(tmx(tileset() + objects(R"(<object gid="3489660935"/>)"))).value();
    const io::MapObject& object = map.levels[0].layers[0].objects.at(0);
    CHECK(map.tiles.at(object.tile.value()).id == 6);
    CHECK(object.flips == io::Flips{.horizontal = true, .vertical = true});
}

TEST_CASE("a tile's shapes are swapped, then mirrored across, then mirrored down") {
    // A triangle without symmetry, against the inverse of the flips applied to sample points.
    const std::string set = tileset(shaped_tile(0, R"(<object x="1" y="2"><polygon points="0,0 12,0 0,5"/></object>)"));
    for (std::uint32_t flags = 0; flags < 8; ++flags) {
        const std::uint32_t gid = (flags << 29U) | 1;
        const World cell = world_of(tmx(set + row({gid})));
        const World object = world_of(tmx(set + objects(R"(<object y="16" gid=")" + std::to_string(gid) + "\"/>")));
        int inside = 0, wrong = 0;
        for (int i = 0; i < 256; ++i) {
            const int line = i / 16;
            const Vec2 point{static_cast<float>(i % 16) + 0.5f, static_cast<float>(line) + 0.5f};
            Vec2 p{(gid & flip_h) != 0 ? 16 - point.x : point.x, (gid & flip_v) != 0 ? 16 - point.y : point.y};
            if ((gid & flip_d) != 0) p = {p.y, p.x};
            const bool expected = p.x > 1 && p.y > 2 && (p.x - 1) / 12 + (p.y - 2) / 5 < 1;
            inside += expected ? 1 : 0;
            wrong += solid(cell, point) != expected || solid(object, point) != expected ? 1 : 0;
        }
        INFO(flags);
        CHECK(inside == 30);
        CHECK(wrong == 0);
    }
    // A quarter turn clockwise takes the top left corner to the top right.
    const std::string corner = tileset(shaped_tile(0, R"(<object width="4" height="2"/>)"));
    CHECK(extent(world_of(tmx(corner + row({flip_d | flip_h | 1})))) == Aabb{{14, 0}, {16, 4}});
}

TEST_CASE("a GID belongs to the tileset with the largest firstgid below it, whatever the counts say") {
    const Files files{{"maps/b.tsx", R"(<tileset name="b" firstgid="999" tilewidth="8" tileheight="8" tilecount="1">
        <tile id="40" type="far"><image width="24" height="32"/></tile><tile id="2" width="5" height="6"><image width="64" height="64"/></tile>
        </tileset>)"}};
    const io::Map map =
        parse(tmx(R"(<tileset firstgid="100" source="b.tsx"/>)" + tileset() + row({99, 100, 140, 102})), files).value();
    const auto tile = [&](std::size_t cell) { return map.tiles.at(map.levels[0].layers[0].cells.at(cell).tile); };
    CHECK((tile(0).tileset == "set" && tile(0).id == 98));
    CHECK((tile(1).tileset == "b" && tile(1).id == 0 && tile(1).size == Vec2{8, 8}));
    CHECK((tile(2).class_name == "far" && tile(2).size == Vec2{24, 32}));
    CHECK(tile(3).size == Vec2{5, 6});
    CHECK_THAT(error_of(parse(tmx(row({7})))), ContainsSubstring("the tile 7, which is in no tileset"));
}

TEST_CASE("every encoding of a layer gives the same cells, in rows from the top left") {
    const std::string expected = "0,0:0 2,0:1 0,1:2h 2,1:299";
    CHECK(
        first_cells(three_by_two(
            R"(<data><tile gid="1"/><tile/><tile gid="2"/><tile gid="2147483651"/><tile gid="0"/><tile gid="300"/></data>)")) ==
        expected);
    CHECK(first_cells(three_by_two("<data encoding=\"csv\">\r\n1, 0,2,\r\n2147483651,0,300\r\n</data>")) == expected);
    CHECK(first_cells(packed("", "AQAAAAAAAAACAAAAAwAAgAAAAAAsAQAA")) == expected);
    CHECK(first_cells(packed("zlib", "eJxjZIAAJiBmZmBoALF1GBkYAAWnALQ=")) == expected);
    CHECK(first_cells(packed("gzip", "H4sIAAAAAAACA2NkgAAmIGZmYGgAsXUYGRgAaiKpXxgAAAA=")) == expected);
    CHECK(first_cells(packed("zstd", "KLUv/QRopQAAggEECPA5fyznpEwpulSnUaGqHgCdZy7q")) == expected);
    CHECK(
        first_cells(tmj(
            R"({"type": "tilelayer", "width": 3, "height": 2, "encoding": "base64", "compression": "zlib", "data": "eJxjZIAAJiBmZmBoALF1GBkYAAWnALQ="})")) ==
        expected);
}

TEST_CASE("layer data of the wrong size or damaged is refused") {
    const auto error = [](const std::string& text) { return error_of(parse(text)); };
    CHECK(error(three_by_two("\n<data encoding=\"csv\">1,2,3</data>")) ==
          "maps/a.tmx:2: data has 3 cells; its width and height call for 6");
    CHECK_THAT(error(three_by_two(R"(<data encoding="csv">1,1,1,1,1,1,1</data>)")),
               ContainsSubstring("more than the 6 cells"));
    CHECK_THAT(error(three_by_two(R"(<data encoding="csv">1,1,x,1,1,1</data>)")), ContainsSubstring("cell 2 is \"x\""));
    CHECK_THAT(error(three_by_two(R"(<data encoding="csv">1,1,4294967296,1,1,1</data>)")), ContainsSubstring("cell 2"));
    CHECK_THAT(error(three_by_two(R"(<data encoding="hex">00</data>)")), ContainsSubstring("encoding is \"hex\""));
    CHECK_THAT(error(packed("", "AQA*")), ContainsSubstring("not base64"));
    CHECK_THAT(error(packed("lzma", "AQAA")), ContainsSubstring("compression is \"lzma\""));
    CHECK_THAT(error(packed("zlib", "eJxjZIAAJiBmZmBo")), ContainsSubstring("not valid zlib"));
    CHECK_THAT(error(packed("zstd", "eJxjZIAAJiBmZmBoALF1GBkYAAWnALQ=")), ContainsSubstring("not valid zstd"));
    // These would unpack to far more than they state.
    CHECK_THAT(error(packed("zlib", "eNrtwQEBAAAAgJD+r+4ICgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAYgAAAAQ==")),
               ContainsSubstring("more than the 6 cells"));
    CHECK_THAT(error(packed("zstd", "KLUv/QRoTAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQAPE+FuE=")),
               ContainsSubstring("more than the 6 cells"));
}

TEST_CASE("the chunks of an infinite map lie where they say, at any size and far apart") {
    const std::string xml = tmx(tileset() + R"(<layer name="a" width="2" height="2"><data encoding="csv">
        <chunk x="-3" y="-1" width="3" height="1">1,0,2</chunk><chunk x="400000" y="300000" width="1" height="2">0,3</chunk>
        </data></layer><layer name="bare" width="2" height="2"><data encoding="csv"/></layer>)",
                                R"(infinite="1" width="2" height="2")");
    const std::string json = tmj(R"({"type": "tilelayer", "startx": -3, "starty": -1, "encoding": "base64", "chunks": [
        {"x": -3, "y": -1, "width": 3, "height": 1, "data": "AQAAAAAAAAACAAAA"},
        {"x": 400000, "y": 300000, "width": 1, "height": 2, "data": [0, 3]}]})");
    for (const std::string& text : {xml, json}) {
        CHECK(first_cells(text) == "-3,-1:0 -1,-1:1 400000,300001:2");
        const io::Map map = parse(text).value();
        const io::LayerTiles layer = io::to_tile_maps(map).value().at(0);
        CHECK(layer.first_cell == TileCell{-3, -1});
        CHECK(layer.tiles.query_point({-40, -8}).size() == 1);
        CHECK(layer.tiles.query_point({-24, -8}).empty());
        CHECK(layer.tiles.at(400003, 300002) == arcade::Tile::Solid);
    }
}

TEST_CASE("groups add up offsets and pass on visibility, and hidden layers collide") {
    const std::string text = tmx(
        tileset() + R"(<group name="a" offsetx="10" offsety="-4" visible="0">)" + property("friction", "0.125") +
        R"(<imagelayer name="picture"/><group name="b" offsetx="0.5">)" + row({1}) + row({0, 1}) +
        R"(<objectgroup name="c" offsety="100"><object x="1" y="2" width="3" height="3"/></objectgroup></group></group>)");
    const std::vector<io::MapLayer> layers = parse(text).value().levels.at(0).layers;
    REQUIRE(layers.size() == 3);
    CHECK((layers[0].path == "a/b/row" && layers[1].path == "a/b/row" && !layers[0].visible));
    CHECK(layers[2].objects.at(0).position == Vec2{11.5f, 98});

    const World world = world_of(text);
    CHECK(world.bodies().at(0).bounds() == Aabb{{10.5f, -4}, {26.5f, 12}});
    CHECK(world.bodies().at(1).bounds() == Aabb{{26.5f, -4}, {42.5f, 12}});
    CHECK(world.query_point({20, 0}).at(0).friction() == 0.125f);
}

TEST_CASE("a tile larger than the grid stands on its cell's bottom left corner") {
    const auto box_of = [](const std::string& inside, const std::string& attributes, std::uint32_t gid = 1) {
        return extent(
            world_of(tmx(tileset(inside, R"(tilewidth="32" tileheight="64" )" + attributes) + row({0, gid}))));
    };
    const std::string top_left = shaped_tile(0, R"(<object width="8" height="4"/>)");
    CHECK(box_of("", "") == Aabb{{16, -48}, {48, 16}});
    CHECK(box_of(top_left, "") == Aabb{{16, -48}, {24, -44}});
    CHECK(box_of(R"(<tileoffset x="-3" y="5"/>)" + top_left, "") == Aabb{{13, -43}, {21, -39}});
    CHECK(box_of("", "", flip_d | 1) == Aabb{{16, -16}, {80, 16}});
    CHECK(box_of(top_left, "", flip_d | flip_h | 1) == Aabb{{76, -16}, {80, -8}});
    CHECK(box_of(top_left, R"(tilerendersize="grid")") == Aabb{{16, 0}, {20, 1}});
    CHECK(box_of("", R"(tilerendersize="grid" fillmode="preserve-aspect-fit")") == Aabb{{20, 0}, {28, 16}});
}

TEST_CASE("a rectangle hangs from its top left corner, and a tile object stands on its alignment") {
    CHECK(extent(world_of(tmx(objects(R"(<object x="10" y="20" width="30" height="4"/>)")))) ==
          Aabb{{10, 20}, {40, 24}});
    const auto box_of = [](const std::string& alignment) {
        const std::string set = tileset(shaped_tile(0, R"(<object x="8" width="8" height="4"/>)"),
                                        R"(tilewidth="16" tileheight="16" )" + alignment);
        return extent(world_of(tmx(set + objects(R"(<object gid="1" x="100" y="200" width="32" height="64"/>)"))));
    };
    CHECK(box_of("") == Aabb{{116, 136}, {132, 152}});
    CHECK(box_of(R"(objectalignment="unspecified")") == Aabb{{116, 136}, {132, 152}});
    CHECK(box_of(R"(objectalignment="topleft")") == Aabb{{116, 200}, {132, 216}});
    CHECK(box_of(R"(objectalignment="center")") == Aabb{{100, 168}, {116, 184}});
    CHECK(box_of(R"(objectalignment="bottomright")") == Aabb{{84, 136}, {100, 152}});
}

TEST_CASE("rotation is clockwise about the object's position, in a tile too") {
    const std::string bar = R"(<object x="10" y="2" width="8" height="2" rotation="90"/>)";
    CHECK(close(extent(world_of(tmx(objects(bar)))), {{8, 2}, {10, 10}}));
    CHECK(extent(world_of(tmx(tileset(shaped_tile(0, bar)) + row({1})))) == Aabb{{8, 2}, {10, 10}});
    const std::string standing = R"(<object gid="1" x="50" y="50" width="32" height="16" rotation="90">)" +
                                 property("solid", "true") + "</object>";
    CHECK(close(extent(world_of(tmx(tileset() + objects(standing)))), {{50, 50}, {66, 82}}));
}

TEST_CASE("each kind of object becomes the shape that the editor shows") {
    const auto shape_of = [](const std::string& attributes, const std::string& inside) {
        const World world =
            world_of(tmx(objects(R"(<object x="100" y="100" )" + attributes + ">" + inside + "</object>")));
        return world.bodies().empty() ? std::nullopt : std::optional{world.bodies()[0].collider().shape()};
    };
    CHECK(shape_of(R"(width="8" height="8")", "<ellipse/>") == circle(4).moved({4, 4}));
    CHECK(shape_of(R"(width="4" height="20")", "<capsule/>") == capsule({2, 2}, {2, 18}, 2));
    CHECK(shape_of(R"(width="20" height="4")", "<capsule/>") == capsule({2, 2}, {18, 2}, 2));
    CHECK(shape_of(R"(width="40" height="10")", "<ellipse/>")->mass(1).mass == Approx(pi * 20 * 5).epsilon(0.01));
    CHECK(shape_of("", R"(<polyline points="0,0 10,5 20,0"/>)") == chain({{0, 0}, {10, 5}, {20, 0}}));
    CHECK(shape_of("", R"(<polyline points="0,0 10,5 20,0 0,0"/>)") == loop({{0, 0}, {10, 5}, {20, 0}}));
    CHECK(shape_of(R"(width="9")", "") == segment({0, 0}, {9, 0}));
    for (const char* points : {"0,0 8,0 8,2 2,2 2,8 0,8", "0,8 2,8 2,2 8,2 8,0 0,0 0,0"}) {
        CHECK(shape_of("", std::string("<polygon points=\"") + points + "\"/>")->mass(1).mass == Approx(28));
    }
    CHECK(!shape_of("", ""));
    CHECK(!shape_of("", "<point/>"));
    CHECK(!shape_of("", R"(<polygon points=""/>)"));
    CHECK(!shape_of(R"(width="40" height="10")", "<text>Hello</text>"));
}

TEST_CASE("a polygon that crosses or touches itself is filled by the even-odd rule") {
    Rng random{9};
    for (int trial = 0; trial < 20; ++trial) {
        std::vector<Vec2> outline;
        // The first is a frame, whose hole is reached by a slit of no width.
        if (trial == 0)
            outline = {{0, 0}, {20, 0}, {20, 20}, {0, 20}, {0, 0}, {4, 4}, {4, 16}, {16, 16}, {16, 4}, {4, 4}};
        while (outline.size() < 9)
            outline.push_back({static_cast<float>(random.integer(0, 20)), static_cast<float>(random.integer(0, 20))});
        std::string points;
        for (const Vec2 p : outline)
            points += std::to_string(static_cast<int>(p.x)) + ',' + std::to_string(static_cast<int>(p.y)) + ' ';
        const World world = world_of(tmx(objects("<object><polygon points=\"" + points + "\"/></object>")));

        int wrong = 0;
        for (int sample = 0; sample < 200; ++sample) {
            const Vec2 p{random.uniform(0, 20), random.uniform(0, 20)};
            bool inside = false;
            Vec2 a = outline.back();
            for (const Vec2 b : outline) {
                if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x)) inside = !inside;
                a = b;
            }
            wrong += solid(world, p) != inside ? 1 : 0;
        }
        INFO(points);
        CHECK(wrong == 0);
    }
}

TEST_CASE("an instance overrides only what it states of its template") {
    const Files files{
        {"maps/kit/box.tj", R"({"type": "template", "tileset": {"firstgid": 50, "source": "../../art/own.tsx"},
            "object": {"name": "box", "type": "crate", "gid": 2147483699, "width": 10, "height": 20, "rotation": 90, "visible": false,
            "properties": [{"name": "hp", "type": "int", "value": 3}, {"name": "loot", "value": "gold"}]}})"},
        {"art/own.tsx", R"(<tileset name="own" tilewidth="16" tileheight="16">)" +
                            shaped_tile(1, R"(<object template="half.tx" x="8"/>)") + "</tileset>"},
        {"art/half.tx", R"(<template><object width="8" height="16"><ellipse/></object></template>)"}};
    const io::Map map =
        parse(tmx(tileset() +
                  objects(R"(<object id="4" template="kit/box.tj" x="1" width="30">)" + property("loot", "none") +
                          R"(</object><object template="kit/box.tj" gid="2" rotation="0"/>)")),
              files)
            .value();
    const io::MapObject &one = map.levels[0].layers[0].objects.at(0), &other = map.levels[0].layers[0].objects.at(1);
    CHECK((one.id == "4" && one.name == "box" && one.class_name == "crate" && !one.visible));
    CHECK((one.size == Vec2{30, 20} && one.angle == radians(90) && one.flips.horizontal));
    CHECK(
        (one.properties.integer("hp") == 3 && one.properties.text("loot") == "none" && one.properties.all.size() == 2));
    const io::MapTile& tile = map.tiles.at(one.tile.value());
    CHECK((tile.tileset == "own" && tile.id == 1));
    CHECK((tile.shapes.at(0).kind == io::ObjectKind::Ellipse && tile.shapes[0].size == Vec2{8, 16} &&
           tile.shapes[0].position == Vec2{8, 0}));
    CHECK((map.tiles.at(other.tile.value()).tileset == "set" && other.angle == 0 && !other.flips.horizontal));
    CHECK(map.files ==
          std::vector<std::filesystem::path>{"maps/a.tmx", "maps/kit/box.tj", "art/own.tsx", "art/half.tx"});
}

TEST_CASE("only orthogonal maps load, and what is unknown in them is passed over") {
    for (const std::string kind : {"isometric", "staggered", "hexagonal", "oblique"}) {
        CHECK_THAT(error_of(parse("<map orientation=\"" + kind + "\"/>")),
                   StartsWith("maps/a.tmx:1: orientation is \"" + kind));
        CHECK_THAT(error_of(parse(R"({"layers": [], "tilewidth": 8, "orientation": ")" + kind + "\"}")),
                   ContainsSubstring(kind));
    }
    CHECK(first_cells(tmx("<future><layer/></future>" + tileset("<wangsets/>") + row({1}, "a", "<novelty/>"),
                          R"(version="3.0" fog="1")")) == "0,0:0");
    CHECK(first_cells(tmj(
              R"({"type": "cloudlayer"}, {"type": "tilelayer", "width": 1, "height": 1, "data": [1], "mode": {}})")) ==
          "0,0:0");
}

TEST_CASE("a Tiled world has a level for each map, which collides as it would alone") {
    const std::string door = objects(R"(<object id="1" x="2" y="3" width="4" height="4"><properties>
        <property name="to" type="object" value="1"/><property name="none" type="object" value="0"/></properties></object>)");
    const Files files{{"maps/set.tsx", tileset()},
                      {"maps/west.tmx", tmx(R"(<tileset firstgid="1" source="set.tsx"/>)" + row({1, 1}) + door)},
                      {"maps/deep/west.tmx", tmx(R"(<tileset firstgid="9" source="../set.tsx"/>)" + row({9}, "Art") +
                                                 row({0, 10}, "Collision") + door)}};
    const std::string text = R"({"type": "world", "maps": [{"fileName": "west.tmx", "x": -32, "y": 0},
        {"fileName": "deep/west.tmx", "x": 100, "y": 200}]})";
    const io::Map map = parse(text, files).value();
    REQUIRE(map.levels.size() == 2);
    CHECK((map.levels[1].name == "deep/west" && map.files.at(map.levels[1].file) == "maps/deep/west.tmx"));
    CHECK((map.files.size() == 4 && map.tiles.size() == 2));
    const io::Properties& own = map.levels[1].layers.at(2).objects.at(0).properties;
    CHECK(io::find_object(map, own.text("to").value())->position == Vec2{102, 203});
    CHECK(own.text("none") == "0");

    const World world = world_of(text, {}, files);
    CHECK(world.find("west/row").bounds() == Aabb{{-32, 0}, {0, 16}});
    CHECK(world.find("deep/west/Collision").bounds() == Aabb{{116, 200}, {132, 216}});
    CHECK(!world.find("deep/west/Art").valid());
    CHECK(io::to_tile_maps(map, {.levels = {"west"}})->size() == 1);
    CHECK_THAT(error_of(parse(R"({"patterns": [{"regexp": "a"}]})")),
               EndsWith(R"(list each map under "maps" instead)"));
}
