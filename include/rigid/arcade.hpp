// Tile maps, and a world of boxes and circles that never rotate. y points down. See docs/arcade.md.
#pragma once

#include <rigid/arcade/physics_world.hpp>
#include <rigid/rigid.hpp>
