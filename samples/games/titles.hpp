#pragma once

#include <cstdint>
#include <filesystem>

#include "games/shell/shell.hpp"

namespace games {

[[nodiscard]] Title fruit_title(std::uint64_t seed);  ///< Each restart takes the next seed.
[[nodiscard]] Title slingshot_title();
[[nodiscard]] Title platformer_title(const std::filesystem::path& map);  ///< Empty is its own. Each restart reloads it.

}  // namespace games
