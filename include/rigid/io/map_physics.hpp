// From a Map to tile maps and bodies. docs/levels.md lists the properties that are read, and what is solid by default.
#pragma once

#include <rigid/arcade/tile_layer.hpp>
#include <rigid/arcade/tile_map.hpp>
#include <rigid/io/map.hpp>
#include <rigid/io/map_report.hpp>
#include <rigid/world.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rigid::inline v1::io {

/// What a tile is to physics: one of arcade's five, or a kind of the game's own. It follows the flips of each cell. One
/// that fills its cell stands for the tile's own collision shapes, where there are any.
using TileRole = std::variant<arcade::Tile, TileKind>;

/// Applies to the tiles that meet all of its conditions. Names are compared exactly.
struct TileRule {
    std::string layer{};                   ///< A layer's name, path or class.
    std::string class_name{};              ///< A tile's class or tag, or the identifier of an IntGrid value.
    std::string property{};                ///< A property of the tile that is true.
    std::optional<std::uint32_t> value{};  ///< An IntGrid value, or a tile's id in its tileset.
    TileRole role = arcade::Tile::Solid;
};

struct MapDef {
    float pixels_per_unit = 1;
    YAxis y_axis = YAxis::Down;  ///< Of the world. The map looks the same on the screen either way.
    Vec2 origin{};               ///< Where the map's pixel (0, 0) goes.
    /// By "name" or "world/name". Without any, those in the same world and at the same depth as the first.
    std::vector<std::string> levels{};
    ColliderDef collider{};  ///< For what no property sets.

    /// Asked first, once for each tile of a layer. Then the first rule that applies decides, and then the default.
    std::function<std::optional<TileRole>(const MapLayer&, const MapTile&)> tile_role{};
    std::vector<TileRule> rules{};
    /// Whether add_map makes a body of an object. No answer leaves it to the default.
    std::function<std::optional<bool>(const MapLayer&, const MapObject&)> makes_body{};
};

[[nodiscard]] Vec2 to_world(const MapDef& def, Vec2 pixel);
/// Those of a polygon or a polyline, with its position and angle applied.
[[nodiscard]] std::vector<Vec2> world_points(const MapDef& def, const MapObject& object);

// The pointers in all of these lead into the Map. A Result has ErrorCode::InvalidArgument for a mistake in the MapDef.

struct LayerTiles {
    const MapLayer* layer = nullptr;
    arcade::TileMap tiles{0, 0, {1, 1}};
    TileCell first_cell{};  ///< The editor's cell that is (0, 0) here. Only an infinite map has another than (0, 0).
};

/// For PhysicsWorld::add_tile_map, or for arcade::add_tile_map with the same YAxis. A layer without collision gives
/// none, and one with several kinds in a cell gives as many as that takes.
Result<std::vector<LayerTiles>> to_tile_maps(const Map& map, const MapDef& def = {});

struct ObjectCollider {
    Shape shape;
    ColliderDef def{};
};

/// Its origin is the object's position. A point, a text or a rectangle of no size has no colliders.
struct ObjectBody {
    BodyDef def{};
    std::vector<ObjectCollider> colliders{};
};

/// Of any object, for a game that spawns its own. It is static unless a property says otherwise.
Result<ObjectBody> to_body(const Map& map, const MapLayer& layer, const MapObject& object, const MapDef& def = {});
Body add_object(World& world, const ObjectBody& object);

struct AddedTiles {
    const MapLayer* layer = nullptr;
    arcade::TileLayer tiles{};
    TileCell first_cell{};
};

struct AddedObject {
    const MapObject* object = nullptr;
    Body body{};
};

struct AddedMap {
    std::vector<AddedTiles> layers{};
    std::vector<AddedObject> objects{};
    MapReport report{};
};

/// Adds the tile maps, and a body for each object that is to have one. If it fails, the world is as it was.
/// A world that cannot take them all raises an Error, as World::add does.
Result<AddedMap> add_map(World& world, const Map& map, const MapDef& def = {});
/// What add_map would report, without a world.
Result<MapReport> explain(const Map& map, const MapDef& def = {});

// The pointers would dangle.
void explain(const Map&& map, const MapDef& def = {}) = delete;
void to_tile_maps(const Map&& map, const MapDef& def = {}) = delete;
void add_map(World& world, const Map&& map, const MapDef& def = {}) = delete;

}  // namespace rigid::inline v1::io
