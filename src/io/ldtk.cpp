// LDtk's projects. What an old version leaves out of an instance is taken from its definition.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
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

Property field_property(std::string_view name, std::string_view type, Value value, const CellFrame& frame) {
    Property property{std::string(name)};
    if (value && type.starts_with("Array<")) {
        Properties items;
        for (const Value item : value.list()) {
            item.take(item.load().expanded_bytes, type.size());
            items.all.push_back(field_property({}, type.substr(6, type.size() - 7), item, frame));
        }
        property.value = std::move(items);
    } else if (value && type == "Point") {
        property.value = frame.origin + frame.grid * Vec2{value["cx"].number(0) + 0.5f, value["cy"].number(0) + 0.5f};
    } else if (value && type == "EntityRef") {
        property.value = std::string(value["entityIid"].text());
    } else if (value && type == "Float") {
        property.value = value.wide_number(0);
    } else {
        property = untyped_property(name, value);
    }
    property.type = type;
    return property;
}

Properties fields_of(Value owner, const CellFrame& frame) {
    Properties fields;
    for (const Value field : owner["fieldInstances"].list()) {
        fields.all.push_back(
            field_property(field["__identifier"].text(), field["__type"].text(), field["__value"], frame));
    }
    return fields;
}

class LdtkReader {
public:
    explicit LdtkReader(Sources& sources) : sources_(sources), load_(sources.load()) {}

    Map read(Value root) {
        const Value defs = root["defs"];
        for (const Value layer : defs["layers"].list()) define_values(layer);
        for (const Value tileset : defs["tilesets"].list()) define_tiles(tileset);
        for (const Value entity : defs["entities"].list()) define_entity(entity);
        if (!root["levels"] && !root["worlds"]) root.fail(R"( has neither "levels" nor "worlds")");
        read_world(root, {});
        for (const Value world : root["worlds"].list()) read_world(world, world["identifier"].text());
        return std::move(map_);
    }

private:
    /// A tileset, or the values of an IntGrid layer.
    struct Palette {
        std::string name{};
        float grid = 0;
        std::map<std::uint32_t, std::uint32_t> tiles{};  ///< From ids to Map::tiles.
    };

    std::uint32_t tile_in(Palette& palette, std::uint32_t id, Value place) {
        const auto [entry, is_new] = palette.tiles.try_emplace(id, static_cast<std::uint32_t>(map_.tiles.size()));
        if (is_new) {
            place.take(load_.expanded_bytes, sizeof(MapTile) + palette.name.size());
            map_.tiles.push_back(
                {.tileset = palette.name, .id = id, .size = {palette.grid, palette.grid}, .fits_grid = true});
        }
        return entry->second;
    }

    void add_tag(std::uint32_t tile, std::string_view tag, Value place) {
        if (!tag.empty() && place.take(load_.expanded_bytes, tag.size())) map_.tiles[tile].tags.emplace_back(tag);
    }

    void define_values(Value layer) {
        Palette& palette = values_[uid_of(layer["uid"])];
        palette = {std::string(layer["identifier"].text()), layer["gridSize"].number(0, any_size)};
        std::map<std::int64_t, std::string_view> groups;
        for (const Value group : layer["intGridValuesGroups"].list())
            groups[uid_of(group["uid"])] = group["identifier"].text();
        std::uint32_t position = 0;
        for (const Value entry : layer["intGridValues"].list()) {
            ++position;
            const std::uint32_t tile = tile_in(palette, entry["value"] ? id_of(entry["value"]) : position, entry);
            map_.tiles[tile].class_name = entry["identifier"].text();
            add_tag(tile, groups[uid_of(entry["groupUid"])], entry);
        }
    }

    void define_tiles(Value tileset) {
        Palette& palette = tilesets_[uid_of(tileset["uid"])];
        palette = {std::string(tileset["identifier"].text()), tileset["tileGridSize"].number(0, any_size)};
        for (const Value tag : tileset["enumTags"].list()) {
            const std::string_view name = tag["enumValueId"].text();
            for (const Value id : tag["tileIds"].list()) add_tag(tile_in(palette, id_of(id), id), name, id);
        }
        for (const Value custom : tileset["customData"].list()) {
            const std::uint32_t tile = tile_in(palette, id_of(custom["tileId"]), custom);
            map_.tiles[tile].properties.all.push_back({"custom_data", "String", std::string(custom["data"].text())});
        }
    }

    void define_entity(Value entity) {
        MapObject& object = entities_[uid_of(entity["uid"])];
        object.kind = entity["renderMode"].text() == "Ellipse" ? ObjectKind::Ellipse : ObjectKind::Rectangle;
        object.size = {entity["width"].number(0, any_size), entity["height"].number(0, any_size)};
        object.pivot = {entity["pivotX"].number(0), entity["pivotY"].number(0)};
        for (const Value tag : entity["tags"].list()) object.tags.emplace_back(tag.text());
    }

    void read_world(Value world, std::string_view name) {
        // The first versions had no layout, and one row of levels.
        const std::string_view layout = world["worldLayout"].text("LinearHorizontal");
        Vec2 next{};
        for (const Value node : world["levels"].list()) {
            if (!node.take(load_.expanded_bytes, sizeof(MapLevel) + name.size())) return;
            MapLevel level{.name = std::string(node.require("identifier").text()),
                           .world = std::string(name),
                           .origin = next,
                           .size = {node["pxWid"].number(0, any_size), node["pxHei"].number(0, any_size)},
                           .depth = static_cast<int>(node["worldDepth"].integer(0, -largest_id, largest_id))};
            if (layout == "LinearHorizontal") {
                next.x += level.size.x;
            } else if (layout == "LinearVertical") {
                next.y += level.size.y;
            } else {
                level.origin = {node["worldX"].number(0), node["worldY"].number(0)};
            }

            const auto fill = [&](Value content) { read_level(content, level); };
            const Value elsewhere = node["externalRelPath"];
            elsewhere && !node["layerInstances"] ? sources_.visit_reference(elsewhere, fill) : fill(node);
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
        MapLayer layer{.kind = static_cast<LayerKind>(node.require("__type").choice(kinds)),
                       .name = std::string(node.require("__identifier").text()),
                       .visible = node["visible"].flag(true),
                       .tile_size = {grid, grid},
                       .offset = {node["__pxTotalOffsetX"].otherwise(node["pxOffsetX"]).number(0),
                                  node["__pxTotalOffsetY"].otherwise(node["pxOffsetY"]).number(0)}};
        switch (layer.kind) {
            case LayerKind::Tiles: layer.cells = read_tiles(node, "gridTiles", grid); break;
            case LayerKind::AutoTiles: layer.cells = read_tiles(node, "autoLayerTiles", grid); break;
            case LayerKind::IntGrid:
                layer.cells = read_values(node);
                layer.auto_tiles = read_tiles(node, "autoLayerTiles", grid);
                break;
            case LayerKind::Objects:
                for (const Value entity : node["entityInstances"].list()) {
                    layer.objects.push_back(read_entity(entity, {origin + layer.offset, grid}));
                }
        }
        return layer;
    }

    std::vector<MapCell> read_values(Value layer) {
        const auto side = [&](std::string_view key) {
            return static_cast<int>(layer.require(key).integer(0, 0, farthest_cell));
        };
        const int columns = side("__cWid"), rows = side("__cHei");
        const std::size_t area = area_of(columns, rows);
        std::vector<MapCell> cells;
        if (!layer.take(load_.cells, area)) return cells;

        Palette& palette = values_[uid_of(layer["layerDefUid"])];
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

    std::vector<MapCell> read_tiles(Value layer, std::string_view key, float grid) {
        Palette& palette = tilesets_[uid_of(layer["overrideTilesetUid"].otherwise(layer["__tilesetDefUid"]))];
        const Value tiles = layer[key].list();
        tiles.take(load_.cells, tiles.size());
        std::vector<MapCell> cells;
        for (const Value tile : tiles) {
            Value id = tile["t"];
            if (!id) {
                for (const Value last : tile["d"].list()) id = last;  // Where it was before 0.6.
            }
            const Vec2 corner = tile.require("px").pair({});
            const auto cell_of = [&](float pixel) {
                return static_cast<int>(std::floor(double{pixel} / double{grid}));
            };
            const std::int64_t flips = tile["f"].integer(0, 0, 3);
            cells.push_back({cell_of(corner.x),
                             cell_of(corner.y),
                             tile_in(palette, id_of(id), tile),
                             {.horizontal = flips % 2 == 1, .vertical = flips >= 2}});
        }
        return cells;
    }

    MapObject read_entity(Value node, const CellFrame& frame) {
        const MapObject& definition = entities_[uid_of(node["defUid"])];
        if (!node.take(load_.expanded_bytes, weight_of(definition))) return {};
        MapObject object = definition;
        object.id = node["iid"].text();
        object.name = object.class_name = node["__identifier"].text();
        if (object.tags.empty()) {
            for (const Value tag : node["__tags"].list()) object.tags.emplace_back(tag.text());
        }
        object.properties = fields_of(node, frame);
        object.position = frame.origin + node.require("px").pair({});
        object.size = {node["width"].number(object.size.x, any_size), node["height"].number(object.size.y, any_size)};
        object.pivot = node["__pivot"].pair(object.pivot);
        return object;
    }

    Sources& sources_;
    Load& load_;
    Map map_;
    std::map<std::int64_t, Palette> values_, tilesets_;  ///< By uid.
    std::map<std::int64_t, MapObject> entities_;
};

}  // namespace

Map read_ldtk(Value root, Sources& sources) { return LdtkReader(sources).read(root); }

}  // namespace rigid::inline v1::io::detail
