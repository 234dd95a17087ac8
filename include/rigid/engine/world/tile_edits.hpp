// Changes to bodies of tiles. Their arguments have been checked.
#pragma once

#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

Index add_tile_body(State& state, const TileGrid& grid, YAxis y_axis, const ColliderDef& defaults);
void fill_tiles(State& state, Index body, TileRect area, TileId id);
TileId add_tile_kind(State& state, Index body, const TileKind& kind);
void set_tile_kind(State& state, Index body, TileId id, const TileKind& kind);

}  // namespace rigid::inline v1::detail
