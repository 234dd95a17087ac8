#pragma once

#include <rigid/geometry/decompose.hpp>
#include <rigid/geometry/hull.hpp>
#include <rigid/geometry/mass.hpp>
#include <rigid/geometry/outline.hpp>
#include <rigid/geometry/piece.hpp>
#include <rigid/geometry/shape.hpp>
#include <rigid/geometry/shape_def.hpp>
#include <rigid/geometry/tile_grid.hpp>
