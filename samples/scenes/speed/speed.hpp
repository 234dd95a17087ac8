// The benchmark's scenes. The first ten have the sizes and motions of Box2D's benchmark set; the rest are game-sized.
#pragma once

#include <array>

#include "scenes/speed/compounds.hpp"
#include "scenes/speed/fruit_jar.hpp"
#include "scenes/speed/joint_grid.hpp"
#include "scenes/speed/junkyard.hpp"
#include "scenes/speed/large_pyramid.hpp"
#include "scenes/speed/many_pyramids.hpp"
#include "scenes/speed/open_world.hpp"
#include "scenes/speed/rain.hpp"
#include "scenes/speed/rays.hpp"
#include "scenes/speed/small_game.hpp"
#include "scenes/speed/smash.hpp"
#include "scenes/speed/spinner.hpp"
#include "scenes/speed/tumbler.hpp"
#include "scenes/speed/washer.hpp"

namespace rigid::scenes {

template <class Engine>
inline constexpr std::array speed_scenes{
    large_pyramid<Engine>, many_pyramids<Engine>, joint_grid<Engine>, smash<Engine>,     tumbler<Engine>,
    washer<Engine>,        spinner<Engine>,       junkyard<Engine>,   compounds<Engine>, rain<Engine>,
    fruit_jar<Engine>,     small_game<Engine>,    open_world<Engine>, rays<Engine>,
};

}  // namespace rigid::scenes
