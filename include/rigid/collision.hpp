#pragma once

#include <rigid/collision/collide.hpp>
#include <rigid/collision/distance.hpp>
#include <rigid/collision/manifold.hpp>
#include <rigid/collision/overlap_area.hpp>
#include <rigid/collision/raycast.hpp>
#include <rigid/collision/seams.hpp>
#include <rigid/collision/shape_cast.hpp>
#include <rigid/collision/time_of_impact.hpp>
