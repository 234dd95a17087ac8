#include <string>

#include "io/maps.hpp"

using namespace rigid;
using namespace maps;

namespace {

io::Map keep() { return io::load_map(fixture("keep.ldtk")).value(); }

std::string level_named(const std::string& name, int width, int height) {
    return R"({"identifier": ")" + name + R"(", "worldX": -1, "worldY": -1, "layerInstances": [{"__identifier": "L",
        "__type": "IntGrid", "__gridSize": 4, "__cWid": 1, "__cHei": 1, "intGridCsv": [1]}], "pxWid": )" +
           std::to_string(width) + R"(, "pxHei": )" + std::to_string(height) + "}";
}

/// One layer with a grid of 16, whose tileset has tile 1 tagged as solid.
std::string project_with(const std::string& definition, int tile_size, const std::string& instance) {
    return R"({"defs": {"layers": [{"uid": 1, "tilesetDefUid": 2)" + definition + R"(}], "tilesets": [{"uid": 2,
        "enumTags": [{"enumValueId": "Solid", "tileIds": [1]}], "tileGridSize": )" +
           std::to_string(tile_size) +
           R"(}]}, "levels": [{"identifier": "A", "layerInstances": [{"__identifier": "Art", "layerDefUid": 1,
        "__gridSize": 16, "__cWid": 4, )" +
           instance + "}]}]}";
}

}  // namespace

TEST_CASE("IntGrid values are named by value, and collide where origin and total offset put them") {
    const io::Map map = keep();
    const io::MapLayer& ground = map.levels.at(0).layers.at(0);
    CHECK((ground.kind == io::LayerKind::IntGrid && ground.path == "Hall/Ground" && ground.tile_size == Vec2{8, 8}));
    CHECK(cells_of(map, ground.cells) == "2,0:2 3,0:1 3,1:1 0,2:7 1,2:7 2,2:7 3,2:7");
    const io::MapTile& brick = map.tiles.at(ground.cells.back().tile);
    CHECK((brick.class_name == "brick" && brick.tags == std::vector<std::string>{"masonry"}));

    const arcade::TileMap tiles = io::to_tile_maps(map).value().at(0).tiles;
    CHECK(tiles.bounds() == Aabb{{105, -48}, {137, -24}});
    CHECK(tiles.at(3, 2) == arcade::Tile::Solid);
    CHECK(tiles.at(2, 0) == arcade::Tile::OneWay);
    CHECK(tiles.at(3, 0) == arcade::Tile::Empty);  // A ladder.
    CHECK(tiles.at(0, 0) == arcade::Tile::Empty);  // Only painted.
    CHECK(cells_of(map, ground.auto_tiles) == "0,0:4");
}

TEST_CASE("an old LDtk project counts its values from zero and keeps sizes in its definitions") {
    const io::Map map = parse(R"({"jsonVersion": "0.5.2", "defs": {
        "layers": [{"uid": 1, "intGridValues": [{"identifier": "first"}, {"identifier": "second"}]}],
        "entities": [{"uid": 2, "width": 10, "height": 20, "pivotX": 0.5, "pivotY": 1}]},
        "levels": [{"identifier": "A", "layerInstances": [
            {"__identifier": "E", "__type": "Entities", "__gridSize": 8, "entityInstances": [{"__identifier": "P", "defUid": 2, "px": [4, 4]}]},
            {"__identifier": "T", "__type": "Tiles", "__gridSize": 8, "gridTiles": [{"px": [8, 0], "f": 0, "d": [1, 33]}]},
            {"__identifier": "G", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 3, "__cHei": 2, "pxOffsetX": 2,
             "intGrid": [{"coordId": 1, "v": 0}, {"coordId": 5, "v": 1}]}]}]})")
                            .value();
    const std::vector<io::MapLayer>& layers = map.levels.at(0).layers;
    CHECK(cells_of(map, layers.at(0).cells) == "1,0:1 2,1:2");
    CHECK((map.tiles.at(layers[0].cells[0].tile).class_name == "first" && layers[0].offset == Vec2{2, 0}));
    CHECK(cells_of(map, layers.at(1).cells) == "1,0:33");
    CHECK((layers.at(2).objects.at(0).size == Vec2{10, 20} && layers[2].objects[0].pivot == Vec2{0.5f, 1}));
}

TEST_CASE("levels in linear layouts follow each other, and each world is its own") {
    const std::string levels = R"("levels": [)" + level_named("A", 40, 24) + ',' + level_named("B", 16, 8) + ',' +
                               level_named("C", 8, 8) + "]}";
    const io::Map map = parse(R"({"jsonVersion": "1.3.0", "worldLayout": null, "levels": [], "worlds": [
        {"identifier": "Across", "worldLayout": "LinearHorizontal", )" +
                              levels + R"(, {"identifier": "Down", "worldLayout": "LinearVertical", )" + levels + "]}")
                            .value();
    std::vector<Vec2> origins;
    origins.reserve(map.levels.size());
    for (const io::MapLevel& level : map.levels) origins.push_back(level.origin);
    CHECK(origins == std::vector<Vec2>{{0, 0}, {40, 0}, {56, 0}, {0, 0}, {0, 24}, {0, 32}});

    CHECK(parse("{" + levels).value().levels.at(1).origin == Vec2{-1, -1});  // Without a layout, as they state.

    CHECK(io::to_tile_maps(map)->size() == 3);
    const std::vector<io::LayerTiles> chosen = io::to_tile_maps(map, {.levels = {"Down/C"}}).value();
    REQUIRE(chosen.size() == 1);
    CHECK((chosen[0].layer->path == "Down/C/L" && chosen[0].tiles.origin() == Vec2{0, 32}));
}

TEST_CASE("an LDtk level may be in a file of its own, and at another depth") {
    const io::Map map = keep();
    CHECK(map.files.at(1).filename() == "cellar.ldtkl");
    CHECK((map.levels.at(1).depth == -1 && cells_of(map, map.levels[1].layers.at(0).cells) == "1,0:7"));
    for (const io::LayerTiles& layer : io::to_tile_maps(map).value())
        CHECK_THAT(layer.layer->path, StartsWith("Hall/"));
    CHECK(io::to_tile_maps(map, {.levels = {"Cellar"}})->at(0).tiles.cell_center(1, 0) == Vec2{112, -46});
    CHECK_THAT(error_of(io::to_tile_maps(map, {.levels = {"Celar"}})),
               EndsWith(R"(no level "Celar"; the nearest is "Cellar")"));
    CHECK_THAT(error_of(io::load_map(fixture("parts/cellar.ldtkl"))), EndsWith("load the .ldtk"));
}

TEST_CASE("an entity's px is its pivot, and its points are in cells") {
    const io::Map map = keep();
    CHECK(map.levels.at(0).properties.number("wind") == 2);
    const io::MapObject& boulder = map.levels[0].layers.at(2).objects.at(0);
    CHECK((boulder.id == "b-1" && boulder.class_name == "Boulder" && boulder.tags.at(0) == "heavy"));
    CHECK(boulder.properties.text("goal") == "d-1");
    CHECK(std::get<Vec2>(boulder.properties.members("route")->all.at(1).value) == Vec2{103 + 8, -50 + 40});

    World world;
    const io::AddedMap added = io::add_map(world, map).value();
    REQUIRE(added.objects.size() == 1);  // The door says nothing of physics.
    const Body body = added.objects[0].body;
    CHECK((body.type() == BodyType::Dynamic && body.collider().shape().kind() == ShapeKind::Circle));
    CHECK(body.bounds() == Aabb{{110, -48}, {116, -42}});
    CHECK(body.collider().friction() == ColliderDef{}.friction);
}

TEST_CASE("LDtk's tiles share cells, start at id 0, flip, and collide by their tags") {
    const io::Map map = keep();
    const io::MapLayer& props = map.levels.at(0).layers.at(1);
    CHECK(cells_of(map, props.cells) == "0,0:0h 1,0:0v 1,0:4 0,1:3hv");
    CHECK(map.tiles.at(props.cells[2].tile).properties.text("custom_data") == "mossy");

    const std::vector<io::LayerTiles> layers = io::to_tile_maps(map).value();
    REQUIRE(layers.size() == 3);
    const arcade::TileMap& first = layers[1].tiles;
    CHECK(first.at(0, 0) == arcade::Tile::SlopeLeft);
    CHECK(first.kind(first.at(1, 0)) == TileKind{.left = 0, .ceiling = true});
    CHECK(first.at(0, 1) == arcade::Tile::Empty);
    CHECK((layers[2].layer == &props && layers[2].tiles.at(1, 0) == arcade::Tile::Solid));
}

TEST_CASE("IntGrid layers are all solid, unless one is named for it") {
    io::Map map = keep();
    std::vector<io::MapLayer>& layers = map.levels.at(0).layers;
    layers = {layers.at(0), layers.at(0)};
    CHECK(io::to_tile_maps(map)->at(0).tiles.at(0, 2) == arcade::Tile::Solid);
    layers[1].name = "Collisions";
    CHECK(io::to_tile_maps(map)->at(0).tiles.at(0, 2) == arcade::Tile::Empty);
    CHECK(io::to_tile_maps(map)->at(1).tiles.at(0, 2) == arcade::Tile::Solid);
}

TEST_CASE("an IntGrid of the wrong size is refused with its place") {
    CHECK(
        error_of(parse(R"({"levels": [{"identifier": "A", "layerInstances": [{"__identifier": "G", "__type": "IntGrid",
        "__gridSize": 8, "__cWid": 2, "__cHei": 2, "intGridCsv": [1]}]}]})")) ==
        "maps/a.tmx:2: levels[0].layerInstances[0].intGridCsv has 1 cells; __cWid and __cHei call for 4");
}

TEST_CASE("an LDtk tile keeps its own size, and is placed by its layer's pivot") {
    const auto box_of = [](const std::string& pivot, int size) {
        return extent(
            world_of(project_with(pivot, size, R"("__type": "Tiles", "gridTiles": [{"px": [32, 48], "t": 0}])")));
    };
    CHECK(box_of("", 48) == Aabb{{32, 48}, {80, 96}});
    CHECK(box_of(R"(, "tilePivotX": 0.5, "tilePivotY": 1)", 48) == Aabb{{16, 16}, {64, 64}});
    CHECK(box_of(R"(, "tilePivotX": 1, "tilePivotY": 0.5)", 8) == Aabb{{40, 52}, {48, 60}});
}

TEST_CASE("the tiles of an auto layer collide if they are tagged, where the rule put them") {
    const std::string layer =
        R"("__type": "AutoLayer", "autoLayerTiles": [{"px": [0, 0], "t": 0}, {"px": [35, -2], "t": 1}])";
    CHECK(extent(world_of(project_with("", 16, layer))) == Aabb{{35, -2}, {51, 14}});
    CHECK(world_of(project_with(R"(, "parallaxFactorX": 0.25)", 16, layer)).bodies().empty());
}

TEST_CASE("an entity is left to the game, whatever words its name holds and its fields are") {
    const std::string text = project_with("", 16, R"("__type": "Entities", "entityInstances": [
        {"__identifier": "WallLamp", "px": [0, 0], "width": 8, "height": 8, "fieldInstances": [
            {"__identifier": "Solid", "__type": "Array<Int>", "__value": 7}, {"__identifier": "x", "__type": "Float", "__value": "?"}]},
        {"__identifier": "Wall", "px": [8, 0], "width": 8, "height": 8}])");
    CHECK(extent(world_of(text)) == Aabb{{8, 0}, {16, 8}});
}

TEST_CASE("LDtk before 0.4 has other names for places, tiles and values") {
    const auto cells = [](const std::string& instance) { return first_cells(project_with("", 16, instance)); };
    CHECK(cells(R"("__type": "Tiles", "gridTiles": [{"coordId": 6, "tileId": 3}, {"coordId": 7, "v": 4}])") ==
          "2,1:3 3,1:4");
    CHECK(
        cells(
            R"("__type": "AutoLayer", "autoTiles": [{"ruleId": 9, "tiles": [{"coordId": 5, "tileId": 3, "flips": 1}]}])") ==
        "1,1:3h");
    CHECK(cells(R"("__type": "AutoLayer", "autoTiles": [{"ruleId": 9, "results": [{"coordId": 5, "flips": 2,
        "tiles": [{"tileId": 3, "__x": 16, "__y": 16}, {"tileId": 4, "__x": 32, "__y": 16}]}]}])") == "1,1:3v 2,1:4v");
    const io::Map map =
        parse(project_with("", 16, R"("__type": "Entities", "entityInstances": [{"__identifier": "Bat", "x": 5, "y": 9,
        "fieldInstances": [{"__identifier": "hp", "__type": "Int", "__values": 2}]}])"))
            .value();
    const io::MapObject& bat = map.levels.at(0).layers.at(0).objects.at(0);
    CHECK((bat.position == Vec2{5, 9} && bat.properties.integer("hp") == 2));
}
