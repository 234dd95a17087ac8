// The testbed, for a game's own scenes. Link rigid::testbed. See docs/testbed.md.
#pragma once

#include <vector>

#include "scenes/scene.hpp"

namespace rigid::testbed {

using scenes::Parameters;
using scenes::Scene;
using scenes::Script;

/// All of main(). It opens the first of these scenes, unless the command line names another or a file.
int run(int argc, char** argv, const std::vector<Scene>& own_scenes = {});

}  // namespace rigid::testbed
