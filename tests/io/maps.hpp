// Small maps from memory, and ways to look at what they become.
#pragma once

#include <rigid/io.hpp>
#include <rigid/math/rng.hpp>

#include <map>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace maps {

using Files = std::map<std::string, std::string>;

inline std::string fixture(const std::string& name) { return RIGID_TESTS_DIR "/io/fixtures/" + name; }

inline rigid::io::ReadFile reader_of(const Files& files) {
    return [files](const std::string& path) -> rigid::Result<std::string> {
        if (files.contains(path)) return files.at(path);
        return rigid::Error(rigid::ErrorCode::BadData, "not in the archive");
    };
}

inline rigid::Result<rigid::io::Map> parse(const std::string& text, const Files& files = {},
                                           const rigid::io::Limits& limits = {}) {
    return rigid::io::parse_map(text, "maps/a.tmx", {.read = reader_of(files), .limits = limits});
}

template <class T>
std::string error_of(const rigid::Result<T>& result) {
    return result ? "no error" : result.error().what();
}

inline std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

/// With cells of 16 by 16.
inline std::string tmx(const std::string& content, const std::string& attributes = "") {
    return R"(<map orientation="orthogonal" tilewidth="16" tileheight="16" )" + attributes + ">" + content + "</map>";
}

inline std::string tmj(const std::string& layers, const std::string& tileset = "") {
    return R"({"type": "map", "tilewidth": 16, "tileheight": 16, "layers": [)" + layers +
           R"(], "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16)" + tileset + "}]}";
}

inline std::string tileset(const std::string& tiles = "",
                           const std::string& attributes = R"(tilewidth="16" tileheight="16")") {
    return R"(<tileset firstgid="1" name="set" )" + attributes + ">" + tiles + "</tileset>";
}

/// One row of cells.
inline std::string row(const std::vector<std::uint32_t>& gids, const std::string& name = "row",
                       const std::string& inside = "") {
    std::string csv;
    for (const std::uint32_t gid : gids) csv += (csv.empty() ? "" : ",") + std::to_string(gid);
    return "<layer name=\"" + name + R"(" height="1" width=")" + std::to_string(gids.size()) + "\">" + inside +
           R"(<data encoding="csv">)" + csv + "</data></layer>";
}

inline std::string objects(const std::string& content) {
    return "<objectgroup name=\"things\">" + content + "</objectgroup>";
}

inline std::string shaped_tile(int id, const std::string& shapes) {
    return "<tile id=\"" + std::to_string(id) + "\"><objectgroup>" + shapes + "</objectgroup></tile>";
}

inline std::string property(const std::string& name, const std::string& value) {
    return "<properties><property name=\"" + name + "\" value=\"" + value + "\"/></properties>";
}

inline rigid::World world_of(const std::string& text, const rigid::io::MapDef& def = {}, const Files& files = {}) {
    rigid::World world{{.gravity = {}, .units_per_meter = 16 / def.pixels_per_unit}};
    const rigid::io::Map map = parse(text, files).value();
    rigid::io::add_map(world, map, def).value();
    return world;
}

inline bool solid(const rigid::World& world, rigid::Vec2 point) { return !world.query_point(point).empty(); }

inline rigid::Aabb extent(const rigid::World& world) {
    rigid::Aabb box = world.bodies().at(0).bounds();
    for (const rigid::Body body : world.bodies()) box = merged(box, body.bounds());
    return box;
}

inline bool close(const rigid::Aabb& a, const rigid::Aabb& b) {
    return distance(a.min, b.min) + distance(a.max, b.max) < 1e-3f;
}

/// "column,row:id" for each cell, and then d, h and v for its flips.
inline std::string cells_of(const rigid::io::Map& map, const std::vector<rigid::io::MapCell>& cells) {
    std::string text;
    for (const auto& [column, line, tile, flips] : cells) {
        text += (text.empty() ? "" : " ") + std::to_string(column) + ',' + std::to_string(line) + ':' +
                std::to_string(map.tiles.at(tile).id) + (flips.diagonal ? "d" : "") + (flips.horizontal ? "h" : "") +
                (flips.vertical ? "v" : "");
    }
    return text;
}

inline std::string first_cells(const std::string& text) {
    const rigid::io::Map map = parse(text).value();
    return cells_of(map, map.levels.at(0).layers.at(0).cells);
}

}  // namespace maps
