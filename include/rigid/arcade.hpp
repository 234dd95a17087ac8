// Tile maps, and a world of boxes and circles that never rotate. y points down. See docs/arcade.md.
#pragma once

#include <rigid/arcade/physics_world.hpp>
#include <rigid/arcade/tile_layer.hpp>
#include <rigid/arcade/tile_map.hpp>
#include <rigid/rigid.hpp>

// The definitions of what those declare.
#include <rigid/arcade/detail/body_calls.hpp>
#include <rigid/arcade/detail/comparing.hpp>
#include <rigid/arcade/detail/drawing.hpp>
#include <rigid/arcade/detail/event_calls.hpp>
#include <rigid/arcade/detail/inspection_calls.hpp>
#include <rigid/arcade/detail/query_calls.hpp>
#include <rigid/arcade/detail/snapshot_calls.hpp>
#include <rigid/arcade/detail/world_calls.hpp>
