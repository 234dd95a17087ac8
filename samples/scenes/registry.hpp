#pragma once

#include <span>
#include <string_view>

#include "scenes/scene.hpp"

namespace rigid::scenes {

[[nodiscard]] std::span<const Scene> showcase_scenes();   ///< Small enough for the tests to run to the end.
[[nodiscard]] std::span<const Scene> playable_scenes();   ///< Likewise, and each has a Game.
[[nodiscard]] std::span<const Scene> benchmark_scenes();  ///< Those of speed/.
[[nodiscard]] std::span<const Scene> all_scenes();
[[nodiscard]] const Scene* find_scene(std::string_view name);  ///< Null if there is none.

}  // namespace rigid::scenes
