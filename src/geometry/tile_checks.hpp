#pragma once

#include <rigid/geometry/tile_grid.hpp>

#include "support/call.hpp"

namespace rigid::inline v1::detail {

// The checks of TileGrid's edits, for calls that make them under another name.
void check_cell(const Call& call, const TileGrid& grid, int column, int row);
void check_area(const Call& call, TileRect area);
void check_id(const Call& call, const TileGrid& grid, TileId id);
/// For the kind that has this number, or gets it: kind_count() for a new one.
void check_kind(const Call& call, const TileGrid& grid, int id, const TileKind& kind);

}  // namespace rigid::inline v1::detail
