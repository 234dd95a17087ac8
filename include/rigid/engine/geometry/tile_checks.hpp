// The checks of a TileGrid, for calls that make them under another name and for readers of files.
#pragma once

#include <rigid/engine/support/call.hpp>
#include <rigid/geometry/tile_grid.hpp>

namespace rigid::inline v1::detail {

/// Of the constructor's arguments.
void check_grid(const Call& call, int columns, int rows, Vec2 tile_size, Vec2 origin);
void check_cell(const Call& call, const TileGrid& grid, int column, int row);
void check_area(const Call& call, TileRect area);
void check_id(const Call& call, const TileGrid& grid, TileId id);
/// Both of those, and that it is not too many cells.
void check_fill(const Call& call, const TileGrid& grid, TileRect area, TileId id);
/// For the kind that has this number, or gets it: kind_count() for a new one.
void check_kind(const Call& call, const TileGrid& grid, int id, const TileKind& kind);

[[nodiscard]] bool overhangs_too_far(const Shape& shape, Vec2 tile_size);
/// The convex pieces that a world makes of it, if no tiles merge.
[[nodiscard]] std::uint64_t most_pieces_in(const TileGrid& grid);

}  // namespace rigid::inline v1::detail
