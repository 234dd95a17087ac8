// The core's checks, for TileMap and TileLayer, so that their errors carry their own names.
#pragma once

#include <rigid/geometry/tile_grid.hpp>

#include <string_view>

namespace rigid::inline v1::detail {

void check_tile_cell(std::string_view call, const TileGrid& grid, int column, int row);
void check_tile_id(std::string_view call, const TileGrid& grid, TileId id);
void check_tile_fill(std::string_view call, const TileGrid& grid, TileRect area, TileId id);
/// For the kind that has this number, or gets it: kind_count() for a new one.
void check_tile_kind(std::string_view call, const TileGrid& grid, int id, const TileKind& kind);
void check_tile_vector(std::string_view call, std::string_view field, Vec2 value);
void check_tile_query(std::string_view call, const Aabb& area);
void check_tile_query(std::string_view call, Vec2 center, float radius);

}  // namespace rigid::inline v1::detail
