#pragma once

#include "games/fruit/rules.hpp"

namespace games::fruit {

/// Does what a fair player would do before the next step.
void pilot(Game& game);

}  // namespace games::fruit
