// The names of <rigid/tile_layer.hpp> in the arcade world.
#pragma once

#include <rigid/arcade/tile_map.hpp>
#include <rigid/tile_layer.hpp>

namespace rigid::inline v1::arcade {
using rigid::add_tile_map, rigid::tile_layers, rigid::TileLayer, rigid::TileLayerId;
}  // namespace rigid::inline v1::arcade
