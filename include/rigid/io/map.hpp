// What a Tiled or an LDtk file holds, in one form. All is in pixels with y down, as in the editor.
#pragma once

#include <rigid/io/files.hpp>
#include <rigid/io/properties.hpp>
#include <rigid/math/vec2.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigid::inline v1::io {

/// Applied in this order. `diagonal` swaps x and y.
struct Flips {
    bool diagonal = false, horizontal = false, vertical = false;

    friend constexpr bool operator==(Flips, Flips) = default;
};

enum class ObjectKind { Rectangle, Ellipse, Capsule, Polygon, Polyline, Point, Tile, Text };

/// A Tiled object, with all that it inherits from its template and its tile, or an LDtk entity.
struct MapObject {
    std::string id{};  ///< Tiled's number, as "level/7" in a world; or LDtk's iid.
    std::string name{};
    std::string class_name{};
    std::vector<std::string> tags{};
    Properties properties{};
    bool visible = true;

    ObjectKind kind = ObjectKind::Rectangle;
    Vec2 position{};  ///< In the map: the layer's offset and the level's origin are included.
    float angle = 0;  ///< Radians about `position`, clockwise on the screen.
    Vec2 size{};
    Vec2 pivot{};                         ///< Where `position` lies in its box: {0, 1} is the bottom left.
    std::vector<Vec2> points{};           ///< Of a polygon or a polyline, from `position`.
    std::optional<std::uint32_t> tile{};  ///< Of a tile object: an index into Map::tiles.
    Flips flips{};
};

/// A tile of a tileset, or a value of an IntGrid layer. An LDtk tile has one for each offset at which it is placed.
struct MapTile {
    std::string tileset{};            ///< For an IntGrid value, its layer.
    std::uint32_t id = 0;             ///< In the tileset, or the value.
    std::string class_name{};         ///< For an IntGrid value, its identifier.
    std::vector<std::string> tags{};  ///< LDtk's enum tags, or the group of an IntGrid value.
    Properties properties{};          ///< Its tileset's too. LDtk's custom data is the text "custom_data".
    std::vector<MapObject> shapes{};  ///< From Tiled's collision editor, measured from the top left of its image.

    Vec2 size{};                ///< Of its image.
    Vec2 offset{};              ///< By which it is drawn shifted.
    bool fits_grid = false;     ///< It is scaled to the cell, instead of standing on the cell's bottom left corner.
    bool keeps_aspect = false;  ///< When it is scaled.
};

struct MapCell {
    int column = 0, row = 0;
    std::uint32_t tile = 0;  ///< An index into Map::tiles.
    Flips flips{};
};

enum class LayerKind { Tiles, AutoTiles, IntGrid, Objects };

struct MapLayer {
    LayerKind kind = LayerKind::Tiles;
    std::string name{};
    std::string
        path{};  ///< "group/name", after "level/" in a Tiled world or LDtk, and "world/". It need not be unique.
    std::vector<std::string> groups{};  ///< That hold it, the outermost first.
    std::string class_name{};
    Properties properties{};  ///< Its groups' too.
    bool visible = true;      ///< False in a hidden group too. It has no bearing on collision.
    Vec2 tile_size{};
    Vec2 offset{};        ///< From the level's origin, summed over its groups.
    Vec2 parallax{1, 1};  ///< How fast it scrolls, with its groups. At 0 it stays on the screen.

    std::vector<MapCell> cells{};       ///< The occupied ones. LDtk may put several tiles in one.
    std::vector<MapCell> auto_tiles{};  ///< What an IntGrid layer is painted with. They never collide.
    std::vector<MapObject> objects{};
};

struct MapLevel {
    std::string name{};
    std::string world{};  ///< Empty unless an LDtk project lists worlds.
    std::string class_name{};
    Properties properties{};
    Vec2 origin{};
    Vec2 size{};  ///< An infinite map may reach beyond it.
    int depth = 0;
    std::vector<MapLayer> layers{};  ///< The bottom one first. Groups are flattened, and image layers left out.
    std::size_t file = 0;            ///< The Tiled map or the LDtk project that has it: an index into Map::files.
};

struct Map {
    std::vector<MapLevel> levels{};  ///< A Tiled map has one, and a Tiled world one for each map.
    std::vector<MapTile> tiles{};
    std::vector<std::filesystem::path> files{};  ///< All that were read for it, its own first.
    std::vector<std::string> passed_over{};      ///< A line for each layer that was left out, such as an image layer.
};

/// Reads a Tiled map or world or an LDtk project, whatever its extension. An error names the file, place and cause.
Result<Map> load_map(const std::filesystem::path& path, const LoadOptions& options = {});
/// The same from memory. `name` stands in errors, and references are taken from its folder.
Result<Map> parse_map(std::string_view bytes, const std::filesystem::path& name = "map",
                      const LoadOptions& options = {});

/// What a reference among the properties leads to. Null if there is none.
[[nodiscard]] const MapObject* find_object(const Map& map, std::string_view id);
/// Of all levels and layers, in their order.
[[nodiscard]] std::vector<const MapObject*> objects_of_class(const Map& map, std::string_view class_name);

// The pointers would dangle.
void find_object(const Map&& map, std::string_view id) = delete;
void objects_of_class(const Map&& map, std::string_view class_name) = delete;

}  // namespace rigid::inline v1::io
