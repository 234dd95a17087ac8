// Tiled's worlds, maps, tilesets and templates. The form of a file tells how to read it, so its version is never asked.
#include <fmt/format.h>
#include <rigid/math/angle.hpp>

#include <algorithm>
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

struct Tileset {
    MapTile plain{};  ///< What a tile without an entry is like.
    Vec2 pivot{};
    std::map<std::uint32_t, std::uint32_t> tiles{};  ///< From ids to Map::tiles.
};

/// What an object takes from the tile that it shows.
struct TileSource {
    const Tileset* tileset = nullptr;
    Properties stated{};  ///< Without those of its class and its tileset, which rank below the object's class.
};

using GidTable = std::map<std::uint32_t, Tileset*>;  ///< By first GID.

class TiledReader {
public:
    explicit TiledReader(Sources& sources) : sources_(sources), load_(sources.load()), properties_(sources) {}

    Map read(Value root) {
        if (const std::filesystem::path& project = sources_.options().tiled_project; !project.empty())
            sources_.visit_file(path_text(project), FileKind::TiledProject,
                                [&](Value file) { properties_.read_project(file); });
        if (kind_of_file(root) == FileKind::TiledWorld) {
            read_world(root);
        } else {
            read_level(root, {.name = path_text(text_path(root.document().name).stem())});
        }
        map_.files = sources_.files();
        return std::move(map_);
    }

private:
    static int side_of(Value side, int fallback) { return static_cast<int>(side.integer(fallback, 0, farthest_cell)); }

    void read_world(Value world) {
        if (world["patterns"].list().size() > 0)
            world["patterns"].fail(R"( would need a search of the folder; list each map under "maps" instead)");
        for (const Value entry : world["maps"].list()) {
            const Value file = entry.require("fileName");
            const Vec2 origin{entry["x"].number(0), entry["y"].number(0)};
            sources_.visit_reference(file, FileKind::TiledMap, [&](Value root) {
                const std::string name = path_text(text_path(file.text()).lexically_normal().replace_extension());
                properties_.set_id_prefix(prefix_ = name + '/');
                read_level(root, {.name = name, .origin = origin, .file = sources_.files().size() - 1});
            });
        }
    }

    void read_level(Value root, MapLevel level) {
        if (const Value orientation = root["orientation"]; orientation.text("orthogonal") != "orthogonal")
            orientation.refuse("\"orthogonal\", the only kind of map that can be loaded");
        const Vec2 tile_size{root.require("tilewidth").number(1, any_tile_size),
                             root.require("tileheight").number(1, any_tile_size)};
        infinite_ = root["infinite"].flag(false);
        size_ = {side_of(root["width"], 0), side_of(root["height"], 0)};
        gids_.clear();
        for (const Value tileset : root["tilesets"].list()) enter_tileset(tileset, gids_);

        level.class_name = root["class"].text();
        level.properties = properties_of(root, "map");
        level.size = {static_cast<float>(size_[0]) * tile_size.x, static_cast<float>(size_[1]) * tile_size.y};
        for (const Value layer : root["layers"].list())
            read_layer(layer, {.path = prefix_, .tile_size = tile_size}, level);
        map_.levels.push_back(std::move(level));
    }

    [[nodiscard]] Properties properties_of(Value owner, std::string_view use) const {
        return properties_.completed(properties_.of(owner), owner["class"].text(), use, owner);
    }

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
            sources_.visit_reference(source, FileKind::Tileset,
                                     [&](Value root) { tileset_files_.emplace(path, read_tileset(root)); });
        }
        if (!load_.failed()) table[first] = tileset_files_[path];
    }

    Tileset* read_tileset(Value node) {
        node.take(load_.expanded_bytes, sizeof(Tileset));
        Tileset& tileset = tilesets_.emplace_back();
        MapTile& plain = tileset.plain;
        plain.tileset = node["name"].text();
        plain.properties = properties_of(node, "tileset");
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
            state_properties(tile_in(tileset, id, entry), properties_.read(entry, old_types[id]), entry);
        }
        const Value tiles = node["tiles"].is(NodeKind::Object) ? node["tiles"] : node["tiles"].list();
        for (const Value entry : tiles) {
            const bool keyed = tiles.is(NodeKind::Object);
            read_tile(entry,
                      tile_in(tileset, keyed ? id_in_key(entry) : entry.require("id").integer(0, 0, gid_mask), entry));
        }
        return &tileset;
    }

    void state_properties(std::uint32_t index, Properties own, Value place) {
        Properties& stated = tile_sources_[index].stated;
        inherit(own, stated, place);
        stated = own;
        MapTile& tile = map_.tiles[index];
        tile.properties = properties_.completed(std::move(own), tile.class_name, "tile", place);
        inherit(tile.properties, tile_sources_[index].tileset->plain.properties, place);
    }

    void read_tile(Value node, std::uint32_t index) {
        // Before 1.1 the group of shapes could have properties. Tiled now moves them to the tile.
        const Value group = node["objectgroup"];
        const Properties shared = properties_.of(group);
        std::vector<MapObject> shapes = read_objects(group, offset_of(group), {});
        for (MapObject& shape : shapes) inherit(shape.properties, shared, group);
        Properties own = properties_.of(node);
        inherit(own, shared, group);

        MapTile& tile = map_.tiles[index];  // Only now: a template may have brought more tiles.
        tile.shapes = std::move(shapes);
        tile.class_name = class_of(node);
        state_properties(index, std::move(own), node);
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
            tile_sources_.push_back({&tileset});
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
            sources_.visit_reference(reference, FileKind::Template, [&](Value root) {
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
        object.id = node["id"] ? prefix_ + std::string(node["id"].text()) : "";
        if (node["name"]) object.name = node["name"].text();
        if (!class_of(node).empty()) object.class_name = class_of(node);
        Properties own = properties_.of(node);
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
        inherit(object.properties, tile_sources_[*object.tile].stated, place);
        object.pivot = tile_sources_[*object.tile].tileset->pivot;
        if (object.size.x == 0) object.size.x = tile.size.x;
        if (object.size.y == 0) object.size.y = tile.size.y;
    }

    std::vector<MapObject> read_objects(Value group, Vec2 offset, const GidTable& table) {
        std::vector<MapObject> objects;
        for (const Value node : group["objects"].list()) {
            node.take(load_.expanded_bytes, sizeof(MapObject) + prefix_.size());
            MapObject object = stated_object(node, table);
            object.position += offset;
            if (object.tile) inherit_from_tile(object, node);
            object.properties = properties_.completed(std::move(object.properties), object.class_name, "object", node);
            if (object.tile) inherit(object.properties, tile_sources_[*object.tile].tileset->plain.properties, node);
            objects.push_back(std::move(object));
        }
        return objects;
    }

    // ---- Layers ----

    void read_layer(Value node, const MapLayer& group, MapLevel& level) {
        MapLayer layer{.name = std::string(node["name"].text()),
                       .class_name = std::string(node["class"].text()),
                       .properties = properties_of(node, "layer"),
                       .visible = node["visible"].flag(true) && group.visible,
                       .tile_size = group.tile_size,
                       .offset = group.offset + offset_of(node),
                       .parallax = {group.parallax.x * node["parallaxx"].number(1),
                                    group.parallax.y * node["parallaxy"].number(1)}};
        const std::size_t inherited = 2 * group.path.size() + group.groups.size() * sizeof(std::string);
        if (!node.take(load_.expanded_bytes, sizeof(MapLayer) + inherited)) return;
        layer.path = group.path + layer.name;
        layer.groups = group.groups;
        inherit(layer.properties, group.properties, node);

        const std::string_view type = node.require("type").text();
        if (type == "group") {
            layer.path += '/';
            layer.groups.push_back(layer.name);
            for (const Value child : node["layers"].list()) read_layer(child, layer, level);
        } else if (type == "objectgroup") {
            layer.kind = LayerKind::Objects;
            layer.objects = read_objects(node, level.origin + layer.offset, gids_);
            level.layers.push_back(std::move(layer));
        } else if (type == "tilelayer") {
            // Early versions could move a layer by whole tiles.
            layer.offset += {node["x"].number(0) * layer.tile_size.x, node["y"].number(0) * layer.tile_size.y};
            read_cells(node, layer.cells);
            level.layers.push_back(std::move(layer));
        } else {
            map_.passed_over.push_back(fmt::format("layer {} is of the type {}", excerpt(layer.path), excerpt(type)));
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
        if (cells.empty())
            cells.reserve(gids.size() - static_cast<std::size_t>(std::count(gids.begin(), gids.end(), 0U)));
        std::optional<std::uint32_t> tile;
        for (std::size_t i = 0; i < gids.size(); ++i) {
            if (i == 0 || gids[i] != gids[i - 1]) tile = tile_for(gids[i], gids_, data);
            if (tile) {
                cells.push_back({corner[0] + static_cast<int>(i % width), corner[1] + static_cast<int>(i / width),
                                 *tile, flips_of(gids[i])});
            }
        }
    }

    Sources& sources_;
    Load& load_;
    TiledProperties properties_;
    Map map_;
    std::vector<TileSource> tile_sources_;  ///< Beside Map::tiles.
    std::string prefix_;  ///< Of the layers' paths and the objects' ids: the name of the level, in a world.
    std::array<int, 2> size_{};
    bool infinite_ = false;
    std::deque<Tileset> tilesets_;
    GidTable gids_;
    std::map<std::string, Tileset*> tileset_files_;
    std::map<std::string, MapObject> templates_;
};

}  // namespace

Map read_tiled(Value root, Sources& sources) { return TiledReader(sources).read(root); }

}  // namespace rigid::inline v1::io::detail
