#pragma once

#include "games/shell/painter.hpp"

namespace games {

inline constexpr rigid::Color sky{150, 205, 240}, earth{134, 96, 67}, grass{106, 184, 82}, wood{205, 155, 95};

/// Clouds and hills, in metres, which lag behind the view as it moves. `up` is 1 if y is up, and -1 if it is down.
void draw_scenery(const Painter& paint, float horizon, float up);

}  // namespace games
