// The names of <rigid/tile_map.hpp> in the arcade world.
#pragma once

#include <rigid/tile_map.hpp>

namespace rigid::inline v1::arcade {
using rigid::Tile, rigid::TileCell, rigid::TileGeometry, rigid::TileKind, rigid::TileRect, rigid::YAxis;
using rigid::TileFilter, rigid::TileHit, rigid::TileMap, rigid::TileRef, rigid::TileSymbol;
}  // namespace rigid::inline v1::arcade
