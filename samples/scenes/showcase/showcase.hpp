// Each is a file of this folder, and is listed in registry.cpp.
#pragma once

#include "scenes/scene.hpp"

namespace rigid::scenes {

Scene arch();
Scene artillery();
Scene blobs();
Scene bounce();
Scene breaking();
Scene bridge();
Scene bullets();
Scene cantilevers();
Scene card_house();
Scene conveyors();
Scene country_road();
Scene crane();
Scene dominance();
Scene dominoes();
Scene drifting();
Scene friction();
Scene gears();
Scene grabbing();
Scene gravity_rooms();
Scene hills();
Scene hinges();
Scene hit_boxes();
Scene mass_ratios();
Scene one_way();
Scene planet();
Scene plinko();
Scene pool();
Scene pulleys();
Scene pyramid();
Scene queries();
Scene ragdolls();
Scene rope_bridge();
Scene scissor_lift();
Scene sensors();
Scene skittles();
Scene sliders();
Scene surfaces();
Scene suspension();
Scene tethers();
Scene top_down();
Scene tower();
Scene tracked_vehicle();
Scene truss_bridge();
Scene walker();

// liquids.cpp
Scene water();
Scene sand();
Scene goo();
Scene jelly();
Scene wind();
Scene wrecking_ball();

}  // namespace rigid::scenes
