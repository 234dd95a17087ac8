// A reader for each format. What it returns means nothing if the load has failed.
#pragma once

#include <rigid/io/map.hpp>
#include <rigid/io/scene_file.hpp>

#include "io/sources.hpp"
#include "io/value.hpp"

namespace rigid::inline v1::io::detail {

inline constexpr int farthest_cell = 10'000'000;
inline constexpr Interval any_tile_size{1e-3f, 1e6f};

/// Saturates, where a size has 32 bits.
[[nodiscard]] constexpr std::size_t area_of(int columns, int rows) {
    const std::uint64_t area = static_cast<std::uint64_t>(columns) * static_cast<std::uint64_t>(rows);
    return static_cast<std::size_t>(minimum(area, std::uint64_t{~std::size_t{0}}));
}

[[nodiscard]] Map read_tiled(Value root, Sources& sources);
[[nodiscard]] Map read_ldtk(Value root, Sources& sources);
[[nodiscard]] SceneFile read_scene(Value root);

}  // namespace rigid::inline v1::io::detail
