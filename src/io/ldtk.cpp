// LDtk's projects. What an old version leaves out of an instance is taken from its definition.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "io/properties.hpp"
#include "io/readers.hpp"

namespace rigid::inline v1::io::detail {
namespace {

constexpr std::int64_t largest_id = std::numeric_limits<std::int32_t>::max();

std::int64_t uid_of(Value uid) { return uid.integer(-1, -1, largest_id); }
std::uint32_t id_of(Value id) { return static_cast<std::uint32_t>(id.integer(0, 0, largest_id)); }

/// Where a layer's cells lie in the map.
struct CellFrame {
    Vec2 origin{};
    float grid = 1;
};

// A value that is not of its stated type is kept as it was written: it is the game's to judge.
Property field_property(std::string_view name, std::string_view type, Value value, const CellFrame& frame) {
    Property property{std::string(name)};
    if (value.is(NodeKind::List) && type.starts_with("Array<")) {
        Properties items;
        for (const Value item : value)
            append(items, field_property({}, type.substr(6, type.size() - 7), item, frame), item);
        property.value = std::move(items);
    } else if (value.is(NodeKind::Object) && type == "Point") {
        property.value = frame.origin + frame.grid * Vec2{value["cx"].number(0) + 0.5f, value["cy"].number(0) + 0.5f};
    } else if (value.is(NodeKind::Object) && type == "EntityRef") {
        property.value = std::string(value["entityIid"].text());
    } else {
        property = untyped_property(name, value);
        if (const std::optional<double> number = number_of(&property); number && type == "Float")
            property.value = *number;
    }
    property.type = type;
    return property;
}

Properties fields_of(Value owner, const CellFrame& frame) {
    Properties fields;
    for (const Value field : owner["fieldInstances"].list()) {
        const Value value = field["__value"].otherwise(field["__values"]);  // Its name before 0.2.
        append(fields, field_property(field["__identifier"].text(), field["__type"].text(), value, frame), field);
    }
    return fields;
}

class LdtkReader {
public:
    explicit LdtkReader(Sources& sources) : sources_(sources), load_(sources.load()) {}

    Map read(Value root) {
        const Value defs = root["defs"];
        for (const Value layer : defs["layers"].list()) define_layer(layer);
        for (const Value tileset : defs["tilesets"].list()) define_tiles(tileset);
        for (const Value entity : defs["entities"].list()) define_entity(entity);
        if (!root["levels"] && !root["worlds"]) root.fail(R"( has neither "levels" nor "worlds")");
        read_world(root, {});
        for (const Value world : root["worlds"].list()) read_world(world, world["identifier"].text());
        map_.files = sources_.files();
        return std::move(map_);
    }

private:
    /// A tileset, or the values of an IntGrid layer.
    struct Palette {
        std::string name{};
        float grid = 0;
        std::map<std::uint32_t, std::uint32_t> tiles{};  ///< From ids to Map::tiles.
    };

    struct LayerDef {
        Palette values{};
        std::int64_t tileset = -1;
        Vec2 pivot{};  ///< The point of a cell and of a tile that meet, where their sizes differ.
        Vec2 parallax{1, 1};
    };

    /// Of a layer's tiles.
    struct Placing {
        Palette* palette = nullptr;
        float grid = 1;
        int columns = 1;
        Vec2 pivot{};
    };

    std::uint32_t tile_in(Palette& palette, std::uint32_t id, Value place) {
        const auto [entry, is_new] = palette.tiles.try_emplace(id, static_cast<std::uint32_t>(map_.tiles.size()));
        if (is_new) {
            place.take(load_.expanded_bytes, sizeof(MapTile) + palette.name.size());
            map_.tiles.push_back({.tileset = palette.name, .id = id, .size = {palette.grid, palette.grid}});
        }
        return entry->second;
    }

    std::uint32_t shifted(std::uint32_t index, Vec2 offset, Value place) {
        if (offset == Vec2{}) return index;
        const auto [entry, is_new] =
            shifted_.try_emplace({index, offset.x, offset.y}, static_cast<std::uint32_t>(map_.tiles.size()));
        if (is_new) {
            MapTile tile = map_.tiles[index];
            place.take(load_.expanded_bytes,
                       sizeof(MapTile) + tile.tileset.size() + weight_of(tile.tags) + weight_of(tile.properties));
            tile.offset = offset;
            map_.tiles.push_back(std::move(tile));
        }
        return entry->second;
    }

    void add_tag(std::vector<std::string>& tags, std::string_view tag, Value place) {
        if (!tag.empty() && place.take(load_.expanded_bytes, sizeof(std::string) + tag.size())) tags.emplace_back(tag);
    }

    void define_layer(Value layer) {
        layer.take(load_.expanded_bytes, sizeof(LayerDef));
        LayerDef& def = layers_[uid_of(layer["uid"])];
        def.tileset = uid_of(layer["tilesetDefUid"].otherwise(layer["autoTilesetDefUid"]));
        def.pivot = {layer["tilePivotX"].number(0), layer["tilePivotY"].number(0)};
        def.parallax = {1 - layer["parallaxFactorX"].number(0), 1 - layer["parallaxFactorY"].number(0)};
        def.values.name = layer["identifier"].text();
        def.values.grid = layer["gridSize"].number(0, any_size);
        std::map<std::int64_t, std::string_view> groups;
        for (const Value group : layer["intGridValuesGroups"].list())
            groups[uid_of(group["uid"])] = group["identifier"].text();
        std::uint32_t position = 0;
        for (const Value entry : layer["intGridValues"].list()) {
            ++position;
            const std::uint32_t index = tile_in(def.values, entry["value"] ? id_of(entry["value"]) : position, entry);
            map_.tiles[index].class_name = entry["identifier"].text();
            map_.tiles[index].fits_grid = true;
            add_tag(map_.tiles[index].tags, groups[uid_of(entry["groupUid"])], entry);
        }
    }

    void define_tiles(Value tileset) {
        tileset.take(load_.expanded_bytes, sizeof(Palette));
        Palette& palette = tilesets_[uid_of(tileset["uid"])];
        palette = {std::string(tileset["identifier"].text()), tileset["tileGridSize"].number(0, any_size)};
        for (const Value tag : tileset["enumTags"].list()) {
            const std::string_view name = tag["enumValueId"].text();
            for (const Value id : tag["tileIds"].list()) {
                const std::uint32_t tile = tile_in(palette, id_of(id), id);
                add_tag(map_.tiles[tile].tags, name, id);
            }
        }
        for (const Value custom : tileset["customData"].list()) {
            const std::uint32_t tile = tile_in(palette, id_of(custom["tileId"]), custom);
            append(map_.tiles[tile].properties, {"custom_data", "String", std::string(custom["data"].text())}, custom);
        }
    }

    void define_entity(Value entity) {
        entity.take(load_.expanded_bytes, sizeof(MapObject));
        MapObject& object = entities_[uid_of(entity["uid"])];
        object.kind = entity["renderMode"].text() == "Ellipse" ? ObjectKind::Ellipse : ObjectKind::Rectangle;
        object.size = {entity["width"].number(0, any_size), entity["height"].number(0, any_size)};
        object.pivot = {entity["pivotX"].number(0), entity["pivotY"].number(0)};
        for (const Value tag : entity["tags"].list()) add_tag(object.tags, tag.text(), tag);
    }

    void read_world(Value world, std::string_view name) {
        // The first versions had no layout, and one row of levels.
        const std::string_view layout = world["worldLayout"].text();
        Vec2 next{};
        for (const Value node : world["levels"].list()) {
            if (!node.take(load_.expanded_bytes, sizeof(MapLevel) + name.size())) return;
            MapLevel level{.name = std::string(node.require("identifier").text()),
                           .world = std::string(name),
                           .origin = next,
                           .size = {node["pxWid"].number(0, any_size), node["pxHei"].number(0, any_size)},
                           .depth = static_cast<int>(node["worldDepth"].integer(0, -largest_id, largest_id))};
            if (layout == "LinearHorizontal" || (layout.empty() && !node["worldX"])) {
                next.x += level.size.x;
            } else if (layout == "LinearVertical") {
                next.y += level.size.y;
            } else {
                level.origin = {node["worldX"].number(0), node["worldY"].number(0)};
            }

            const auto fill = [&](Value content) { read_level(content, level); };
            const Value elsewhere = node["externalRelPath"];
            elsewhere && !node["layerInstances"] ? sources_.visit_reference(elsewhere, FileKind::LdtkLevel, fill)
                                                 : fill(node);
            map_.levels.push_back(std::move(level));
        }
    }

    void read_level(Value node, MapLevel& level) {
        level.properties = fields_of(node, {level.origin});
        const std::string prefix = (level.world.empty() ? "" : level.world + '/') + level.name + '/';
        for (const Value instance : node.require("layerInstances").list()) {
            if (!instance.take(load_.expanded_bytes, sizeof(MapLayer) + prefix.size())) return;
            MapLayer& layer = level.layers.emplace_back(read_layer(instance, level.origin));
            layer.path = prefix + layer.name;
        }
        std::reverse(level.layers.begin(), level.layers.end());
    }

    MapLayer read_layer(Value node, Vec2 origin) {
        constexpr std::array<std::string_view, 4> kinds{"Tiles", "AutoLayer", "IntGrid", "Entities"};
        const float grid = node.require("__gridSize").number(1, {1, any_tile_size.highest});
        LayerDef& def = layers_[uid_of(node["layerDefUid"])];
        MapLayer layer{.kind = static_cast<LayerKind>(node.require("__type").choice(kinds)),
                       .name = std::string(node.require("__identifier").text()),
                       .visible = node["visible"].flag(true),
                       .tile_size = {grid, grid},
                       .offset = {node["__pxTotalOffsetX"].otherwise(node["pxOffsetX"]).number(0),
                                  node["__pxTotalOffsetY"].otherwise(node["pxOffsetY"]).number(0)},
                       .parallax = def.parallax};
        const Value tileset = node["overrideTilesetUid"].otherwise(node["__tilesetDefUid"]);
        const Placing placing{
            &tilesets_[tileset ? uid_of(tileset) : def.tileset], grid,
            maximum(1, static_cast<int>(node["__cWid"].integer(1, 0, farthest_cell))),
            layer.kind == LayerKind::Tiles ? def.pivot : Vec2{}};  // A rule's tiles are placed already.
        const Value painted = node["autoLayerTiles"].otherwise(node["autoTiles"]);
        switch (layer.kind) {
            case LayerKind::Tiles: read_tiles(node["gridTiles"], placing, layer.cells); break;
            case LayerKind::AutoTiles: read_tiles(painted, placing, layer.cells); break;
            case LayerKind::IntGrid:
                layer.cells = read_values(node, def.values);
                read_tiles(painted, placing, layer.auto_tiles);
                break;
            case LayerKind::Objects:
                for (const Value entity : node["entityInstances"].list()) {
                    layer.objects.push_back(read_entity(entity, {origin + layer.offset, grid}));
                }
        }
        return layer;
    }

    std::vector<MapCell> read_values(Value layer, Palette& palette) {
        const auto side = [&](std::string_view key) {
            return static_cast<int>(layer.require(key).integer(0, 0, farthest_cell));
        };
        const int columns = side("__cWid"), rows = side("__cHei");
        const std::size_t area = area_of(columns, rows);
        std::vector<MapCell> cells;
        if (!layer.take(load_.cells, area)) return cells;

        const auto add = [&](std::int64_t index, std::uint32_t value, Value place) {
            if (value == 0 || columns == 0 || load_.failed()) return;
            cells.push_back(
                {static_cast<int>(index % columns), static_cast<int>(index / columns), tile_in(palette, value, place)});
        };
        if (const Value old = layer["intGrid"]; old && !layer["intGridCsv"]) {
            for (const Value cell : old.list()) {
                add(cell.require("coordId").integer(0, 0, static_cast<std::int64_t>(area) - 1), id_of(cell["v"]) + 1,
                    cell);
            }
            return cells;
        }
        const Value values = layer.require("intGridCsv").list();
        if (values.size() != area)
            values.fail(fmt::format(" has {} cells; __cWid and __cHei call for {}", values.size(), area));
        std::int64_t index = 0;
        for (const Value value : values) add(index++, id_of(value), value);
        return cells;
    }

    /// Before 0.4 a rule's tiles are nested under it, and in 0.3 under a result that has their flips.
    void read_tiles(Value tiles, const Placing& placing, std::vector<MapCell>& cells, std::int64_t outer_flips = 0) {
        for (const Value tile : tiles.list()) {
            const std::int64_t flips = tile["f"].otherwise(tile["flips"]).integer(outer_flips, 0, 3);
            if (const Value nested = tile["results"].otherwise(tile["tiles"])) {
                read_tiles(nested, placing, cells, flips);
            } else if (tile.take(load_.cells, 1)) {
                cells.push_back(read_tile(tile, placing));
                cells.back().flips = {.horizontal = flips % 2 == 1, .vertical = flips >= 2};
            }
        }
    }

    MapCell read_tile(Value tile, const Placing& placing) {
        const auto [palette, grid, columns, pivot] = placing;
        Value id = tile["t"].otherwise(tile["tileId"]).otherwise(tile["v"]);
        if (!id) {
            for (const Value last : tile["d"].list()) id = last;  // Where it is in 0.4 and 0.5.
        }
        Vec2 corner;
        if (tile["__x"]) {
            corner = {tile["__x"].number(0), tile["__y"].number(0)};
        } else if (tile["coordId"]) {
            const std::div_t at = std::div(static_cast<int>(tile["coordId"].integer(0, 0, farthest_cell)), columns);
            corner = grid * Vec2{static_cast<float>(at.rem), static_cast<float>(at.quot)};
        } else {
            corner = tile.require("px").pair({});
        }
        const Vec2 cell{std::floor(corner.x / grid), std::floor(corner.y / grid)};
        // A MapTile stands on the bottom left corner of its cell.
        const float excess = palette->grid > 0 ? palette->grid - grid : 0;
        const Vec2 offset = corner - grid * cell + excess * Vec2{-pivot.x, 1 - pivot.y};
        return {static_cast<int>(cell.x), static_cast<int>(cell.y),
                shifted(tile_in(*palette, id_of(id), tile), offset, tile)};
    }

    MapObject read_entity(Value node, const CellFrame& frame) {
        const MapObject& definition = entities_[uid_of(node["defUid"])];
        if (!node.take(load_.expanded_bytes, weight_of(definition))) return {};
        MapObject object = definition;
        object.id = node["iid"].text();
        object.name = object.class_name = node["__identifier"].text();
        if (object.tags.empty()) {
            for (const Value tag : node["__tags"].list()) add_tag(object.tags, tag.text(), tag);
        }
        object.properties = fields_of(node, frame);
        const bool is_old = node["x"] && node["y"];  // Before 0.4.
        object.position =
            frame.origin + (is_old ? Vec2{node["x"].number(0), node["y"].number(0)} : node.require("px").pair({}));
        object.size = {node["width"].number(object.size.x, any_size), node["height"].number(object.size.y, any_size)};
        object.pivot = node["__pivot"].pair(object.pivot);
        return object;
    }

    Sources& sources_;
    Load& load_;
    Map map_;
    std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> shifted_;  ///< By plain tile and offset.
    // By uid.
    std::map<std::int64_t, LayerDef> layers_;
    std::map<std::int64_t, Palette> tilesets_;
    std::map<std::int64_t, MapObject> entities_;
};

}  // namespace

Map read_ldtk(Value root, Sources& sources) { return LdtkReader(sources).read(root); }

}  // namespace rigid::inline v1::io::detail
