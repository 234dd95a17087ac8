#pragma once

#include "games/platformer/rules.hpp"

namespace games::platformer {

/// Does what a fair player would do before the next step.
void pilot(Game& game);

}  // namespace games::platformer
