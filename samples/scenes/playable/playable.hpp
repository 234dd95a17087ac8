// Each is a file of this folder, and is listed in registry.cpp.
#pragma once

#include "scenes/scene.hpp"

namespace rigid::scenes {

Scene arcade_level();
Scene billiards();
Scene caves();
Scene dungeon();
Scene pinball();
Scene platformer();
Scene acrobat();
Scene slicing();
Scene shattering();
Scene digging();

}  // namespace rigid::scenes
