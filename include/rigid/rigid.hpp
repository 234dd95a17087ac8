// Everything that a game needs to simulate a world. Apart from it are arcade, ballistics, binder, character, collision,
// geometry, io, presets and svg.
#pragma once

#include <rigid/body.hpp>
#include <rigid/collider.hpp>
#include <rigid/debug_draw.hpp>
#include <rigid/error.hpp>
#include <rigid/events.hpp>
#include <rigid/geometry/shape.hpp>
#include <rigid/joint.hpp>
#include <rigid/math.hpp>
#include <rigid/print.hpp>
#include <rigid/scheduler.hpp>
#include <rigid/world.hpp>
