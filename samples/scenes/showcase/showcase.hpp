// Each is a file of this folder, and is listed in registry.cpp.
#pragma once

#include "scenes/scene.hpp"

namespace rigid::scenes {

Scene bridge();
Scene dominoes();
Scene hills();
Scene plinko();
Scene pyramid();
Scene ragdolls();
Scene tower();

}  // namespace rigid::scenes
