// Tiled's maps, tilesets and templates. The form of a file tells how to read it, so its version is never asked.
#include <fmt/format.h>
#include <rigid/math/angle.hpp>

#include <array>
#include <deque>
#include <limits>
#include <map>

#include "io/numbers.hpp"
#include "io/properties.hpp"
#include "io/readers.hpp"
#include "io/text.hpp"
#include "io/tiled_data.hpp"
#include "io/tiled_properties.hpp"

namespace rigid::inline v1::io::detail {
namespace {

constexpr std::uint32_t gid_mask = 0x0fff'ffff;  // The bit below the three flips turns hexagons.

Flips flips_of(std::uint32_t gid) {
    return {.diagonal = (gid & 0x2000'0000U) != 0,
            .horizontal = (gid & 0x8000'0000U) != 0,
            .vertical = (gid & 0x4000'0000U) != 0};
}

/// Tiled 1.9 alone wrote "class" for tiles and objects.
std::string_view class_of(Value owner) { return owner[owner["class"].text().empty() ? "type" : "class"].text(); }

Vec2 offset_of(Value layer) { return {layer["offsetx"].number(0), layer["offsety"].number(0)}; }

Vec2 pivot_of(Value alignment) {
    constexpr std::array<std::string_view, 10> names{"topleft", "top",        "topright", "left",        "center",
                                                     "right",   "bottomleft", "bottom",   "bottomright", "unspecified"};
    const std::size_t index = alignment.choice(names, 9);
    const std::size_t column = index % 3, row = minimum(index / 3, std::size_t{2});
    return {0.5f * static_cast<float>(column), 0.5f * static_cast<float>(row)};
}

/// A list of {x, y}, or XML's "x,y x,y".
std::vector<Vec2> points_of(Value line) {
    std::vector<Vec2> points;
    if (!line.is(NodeKind::Text)) {
        for (const Value point : line.list())
            points.push_back({point.require("x").number(0), point.require("y").number(0)});
        return points;
    }
    for (std::string_view rest = trimmed(line.text()); !rest.empty();) {
        const std::size_t comma = minimum(rest.find(','), rest.size() - 1);
        const std::string_view after = trimmed(rest.substr(comma + 1)), second = after.substr(0, after.find(' '));
        const std::optional<float> x = parse_float(rest.substr(0, comma)), y = parse_float(second);
        if (!x || !y || !any_coordinate.holds(Vec2{*x, *y})) {
            line.fail(fmt::format(": point {} is at {}; it must be two numbers within 1e+07, as in 1.5,2",
                                  points.size(), excerpt(rest)));
            break;
        }
        points.push_back({*x, *y});
        rest = trimmed(after.substr(second.size()));
    }
    return points;
}

void read_outline(Value node, MapObject& object) {
    if (node["ellipse"].flag(false)) object.kind = ObjectKind::Ellipse;
    if (node["capsule"].flag(false)) object.kind = ObjectKind::Capsule;
    if (node["point"].flag(false)) object.kind = ObjectKind::Point;
    if (node["text"]) object.kind = ObjectKind::Text;
    if (const Value line = node["polygon"].otherwise(node["polyline"])) {
        object.kind = line.key() == "polygon" ? ObjectKind::Polygon : ObjectKind::Polyline;
        object.points = points_of(line);
    }
}

struct Tileset {
    MapTile plain{};  ///< What a tile without an entry is like.
    Vec2 pivot{};
    std::map<std::uint32_t, std::uint32_t> tiles{};  ///< From ids to Map::tiles.
};

using GidTable = std::map<std::uint32_t, Tileset*>;  ///< By first GID.

class TiledReader {
public:
    explicit TiledReader(Sources& sources) : sources_(sources), load_(sources.load()) {}

    Map read(Value root) {
        if (const Value orientation = root["orientation"]; orientation.text("orthogonal") != "orthogonal") {
            orientation.refuse("\"orthogonal\", the only kind of map that can be loaded");
        }
        if (const std::filesystem::path& project = sources_.options().tiled_project; !project.empty()) {
            sources_.visit_file(path_text(project), [&](Value file) { classes_.read(file); });
        }
        const Vec2 tile_size{root.require("tilewidth").number(1, any_tile_size),
                             root.require("tileheight").number(1, any_tile_size)};
        infinite_ = root["infinite"].flag(false);
        size_ = {side_of(root["width"], 0), side_of(root["height"], 0)};
        for (const Value tileset : root["tilesets"].list()) enter_tileset(tileset, gids_);

        MapLevel& level = map_.levels.emplace_back();
        level.name = path_text(text_path(root.document().name).stem());
        level.class_name = root["class"].text();
        level.properties = tiled_properties_of(root);
        classes_.complete(level.properties, level.class_name, root);
        level.size = {static_cast<float>(size_[0]) * tile_size.x, static_cast<float>(size_[1]) * tile_size.y};
        for (const Value layer : root["layers"].list()) read_layer(layer, {.tile_size = tile_size});
        return std::move(map_);
    }

private:
    static int side_of(Value side, int fallback) { return static_cast<int>(side.integer(fallback, 0, farthest_cell)); }

    // ---- Tilesets ----

    void enter_tileset(Value entry, GidTable& table) {
        const auto first = static_cast<std::uint32_t>(entry["firstgid"].integer(1, 1, gid_mask));
        const Value source = entry["source"];
        if (!source) {
            table[first] = read_tileset(entry);
            return;
        }
        const std::string path = Sources::resolve(source);
        if (!tileset_files_.contains(path)) {
            sources_.visit_reference(source, [&](Value root) {
                if (root["type"].text("tileset") != "tileset") return root.fail(" is not a tileset");
                Tileset* tileset = read_tileset(root);
                tileset_files_[path] = tileset;
            });
        }
        if (!load_.failed()) table[first] = tileset_files_[path];
    }

    Tileset* read_tileset(Value node) {
        Tileset& tileset = tilesets_.emplace_back();
        MapTile& plain = tileset.plain;
        plain.tileset = node["name"].text();
        plain.properties = tiled_properties_of(node);
        classes_.complete(plain.properties, node["class"].text(), node);
        plain.size = {node.require("tilewidth").number(0, any_size), node.require("tileheight").number(0, any_size)};
        plain.offset = {node["tileoffset"]["x"].number(0), node["tileoffset"]["y"].number(0)};
        plain.fits_grid = node["tilerendersize"].text() == "grid";
        plain.keeps_aspect = node["fillmode"].text() == "preserve-aspect-fit";
        tileset.pivot = pivot_of(node["objectalignment"]);

        // Before 1.2, JSON has objects keyed by id, and the properties apart.
        const auto id_in_key = [](Value entry) {
            const std::int64_t id = parse_integer(entry.key()).value_or(-1);
            if (id < 0 || id > gid_mask) entry.fail(" is not under the id of a tile");
            return id;
        };
        std::map<std::int64_t, Value> old_types;
        for (const Value entry : node["tilepropertytypes"]) old_types[id_in_key(entry)] = entry;
        for (const Value entry : node["tileproperties"]) {
            const std::int64_t id = id_in_key(entry);
            override_properties(tile_in(tileset, id, entry), read_tiled_properties(entry, old_types[id]), entry);
        }
        const Value tiles = node["tiles"].is(NodeKind::Object) ? node["tiles"] : node["tiles"].list();
        for (const Value entry : tiles) {
            const bool keyed = tiles.is(NodeKind::Object);
            read_tile(entry,
                      tile_in(tileset, keyed ? id_in_key(entry) : entry.require("id").integer(0, 0, gid_mask), entry));
        }
        return &tileset;
    }

    void override_properties(std::uint32_t tile, Properties own, Value place) {
        inherit(own, map_.tiles[tile].properties, place);
        map_.tiles[tile].properties = std::move(own);
    }

    void read_tile(Value node, std::uint32_t index) {
        Properties own = tiled_properties_of(node);
        classes_.complete(own, class_of(node), node);
        override_properties(index, std::move(own), node);

        const Value group = node["objectgroup"];
        std::vector<MapObject> shapes = read_objects(group, offset_of(group), {});
        MapTile& tile = map_.tiles[index];  // Only now: a template may have brought more tiles.
        tile.shapes = std::move(shapes);
        tile.class_name = class_of(node);
        // In a collection a tile is its own image, or a part of one.
        tile.size = {node["width"].otherwise(node["imagewidth"]).number(tile.size.x, any_size),
                     node["height"].otherwise(node["imageheight"]).number(tile.size.y, any_size)};
    }

    /// Any id is taken, since a stated count of tiles may be stale.
    std::uint32_t tile_in(Tileset& tileset, std::int64_t id, Value place) {
        const auto [entry, is_new] =
            tileset.tiles.try_emplace(static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(map_.tiles.size()));
        if (is_new) {
            const MapTile& plain = tileset.plain;
            place.take(load_.expanded_bytes, sizeof(MapTile) + plain.tileset.size() + weight_of(plain.properties));
            map_.tiles.emplace_back(plain).id = entry->first;
            pivots_.push_back(tileset.pivot);
        }
        return entry->second;
    }

    std::optional<std::uint32_t> tile_for(std::uint32_t gid, const GidTable& table, Value place) {
        gid &= gid_mask;
        if (gid == 0 || load_.failed()) return std::nullopt;
        auto owner = table.upper_bound(gid);
        if (owner == table.begin()) {
            place.fail(fmt::format(" has the tile {}, which is in no tileset", gid));
            return std::nullopt;
        }
        --owner;
        return tile_in(*owner->second, gid - owner->first, place);
    }

    // ---- Objects ----

    MapObject template_of(Value reference) {
        const std::string path = Sources::resolve(reference);
        if (!templates_.contains(path)) {
            sources_.visit_reference(reference, [&](Value root) {
                if (!root["object"]) return root.fail(" is not a template");
                GidTable own;
                if (root["tileset"]) enter_tileset(root["tileset"], own);
                templates_.emplace(path, stated_object(root["object"], own));
            });
        }
        const MapObject& base = templates_[path];
        return reference.take(load_.expanded_bytes, weight_of(base)) ? base : MapObject{};
    }

    /// What it and its template say.
    MapObject stated_object(Value node, const GidTable& table) {
        MapObject object = node["template"] ? template_of(node["template"]) : MapObject{};
        object.id = node["id"].text();
        if (node["name"]) object.name = node["name"].text();
        if (!class_of(node).empty()) object.class_name = class_of(node);
        Properties own = tiled_properties_of(node);
        inherit(own, object.properties, node);
        object.properties = std::move(own);
        object.visible = node["visible"].flag(object.visible);

        object.position = {node["x"].number(0), node["y"].number(0)};
        if (node["rotation"]) object.angle = radians(node["rotation"].number(0));
        object.size = {node["width"].number(object.size.x), node["height"].number(object.size.y)};
        read_outline(node, object);
        const auto gid =
            static_cast<std::uint32_t>(node["gid"].integer(0, 0, std::numeric_limits<std::uint32_t>::max()));
        if (const std::optional<std::uint32_t> tile = tile_for(gid, table, node)) {
            object.kind = ObjectKind::Tile;
            object.tile = tile;
            object.flips = flips_of(gid);
        }
        return object;
    }

    void inherit_from_tile(MapObject& object, Value place) {
        const MapTile& tile = map_.tiles[*object.tile];
        if (object.class_name.empty() && place.take(load_.expanded_bytes, tile.class_name.size())) {
            object.class_name = tile.class_name;
        }
        inherit(object.properties, tile.properties, place);
        object.pivot = pivots_[*object.tile];
        if (object.size.x == 0) object.size.x = tile.size.x;
        if (object.size.y == 0) object.size.y = tile.size.y;
    }

    std::vector<MapObject> read_objects(Value group, Vec2 offset, const GidTable& table) {
        std::vector<MapObject> objects;
        for (const Value node : group["objects"].list()) {
            node.take(load_.expanded_bytes, sizeof(MapObject));
            MapObject object = stated_object(node, table);
            object.position += offset;
            if (object.tile) inherit_from_tile(object, node);
            classes_.complete(object.properties, object.class_name, node);
            objects.push_back(std::move(object));
        }
        return objects;
    }

    // ---- Layers ----

    void read_layer(Value node, const MapLayer& group) {
        MapLayer layer{.name = std::string(node["name"].text()),
                       .class_name = std::string(node["class"].text()),
                       .properties = tiled_properties_of(node),
                       .visible = node["visible"].flag(true) && group.visible,
                       .tile_size = group.tile_size,
                       .offset = group.offset + offset_of(node)};
        if (!node.take(load_.expanded_bytes, sizeof(MapLayer) + 2 * group.path.size())) return;
        layer.path = group.path + layer.name;
        layer.groups = group.groups;
        classes_.complete(layer.properties, layer.class_name, node);
        inherit(layer.properties, group.properties, node);

        const std::string_view type = node.require("type").text();
        if (type == "group") {
            layer.path += '/';
            layer.groups.push_back(layer.name);
            for (const Value child : node["layers"].list()) read_layer(child, layer);
        } else if (type == "objectgroup") {
            layer.kind = LayerKind::Objects;
            layer.objects = read_objects(node, layer.offset, gids_);
            map_.levels[0].layers.push_back(std::move(layer));
        } else if (type == "tilelayer") {
            // Early versions could move a layer by whole tiles.
            layer.offset += {node["x"].number(0) * layer.tile_size.x, node["y"].number(0) * layer.tile_size.y};
            read_cells(node, layer.cells);
            map_.levels[0].layers.push_back(std::move(layer));
        }
    }

    void read_cells(Value layer, std::vector<MapCell>& cells) {
        const Packing packing{layer["encoding"], layer["compression"]};
        if (const Value chunks = layer["chunks"]) {
            const auto start = [](Value at) { return static_cast<int>(at.integer(0, -farthest_cell, farthest_cell)); };
            for (const Value chunk : chunks.list()) {
                read_block(chunk, packing, {start(chunk["x"]), start(chunk["y"])},
                           {side_of(chunk.require("width"), 0), side_of(chunk.require("height"), 0)}, cells);
            }
            return;
        }
        // An empty layer of an infinite map has a size, but neither chunks nor cells.
        const Value data = layer["data"];
        if (infinite_ && (!data || (data.is(NodeKind::Text) && trimmed(data.text()).empty()))) return;
        read_block(layer, packing, {0, 0}, {side_of(layer["width"], size_[0]), side_of(layer["height"], size_[1])},
                   cells);
    }

    void read_block(Value block, const Packing& packing, std::array<int, 2> corner, std::array<int, 2> size,
                    std::vector<MapCell>& cells) {
        const Value data = block.require("data");
        if (!block.take(load_.cells, area_of(size[0], size[1]))) return;
        const std::vector<std::uint32_t> gids = read_gids(data, packing, area_of(size[0], size[1]));
        const auto width = static_cast<std::size_t>(size[0]);
        for (std::size_t i = 0; i < gids.size(); ++i) {
            if (const std::optional<std::uint32_t> tile = tile_for(gids[i], gids_, data)) {
                cells.push_back({corner[0] + static_cast<int>(i % width), corner[1] + static_cast<int>(i / width),
                                 *tile, flips_of(gids[i])});
            }
        }
    }

    Sources& sources_;
    Load& load_;
    Map map_;
    std::vector<Vec2> pivots_;  ///< Of the objects that show each of the map's tiles.
    std::array<int, 2> size_{};
    bool infinite_ = false;
    TiledClasses classes_;
    std::deque<Tileset> tilesets_;
    GidTable gids_;
    std::map<std::string, Tileset*> tileset_files_;
    std::map<std::string, MapObject> templates_;
};

}  // namespace

Map read_tiled(Value root, Sources& sources) { return TiledReader(sources).read(root); }

}  // namespace rigid::inline v1::io::detail
