#pragma once

#include "games/slingshot/rules.hpp"

namespace games::slingshot {

/// Does what a fair player would do before the next step.
void pilot(Game& game);

}  // namespace games::slingshot
