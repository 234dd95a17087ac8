// A loader makes the core's own checks first, because a build without exceptions cannot recover from the core's error.
#pragma once

#include <string>

#include <rigid/engine/geometry/tile_checks.hpp>
#include <rigid/engine/world/checks.hpp>

namespace rigid::inline v1::io::detail {

using rigid::detail::Call;

/// The first complaint of checks(call), as in "friction is -1; it must be...", or nothing.
template <class Checks>
[[nodiscard]] std::string problem_in(const Checks& checks) {
    std::string problem;
    checks(Call{{}, &problem});
    return problem.empty() ? problem : problem.substr(problem.find(' ') + 1);
}

/// About the memory that this tile adds to a grid and a world. A grid keeps blocks of 16 by 16 cells in pages of 256 by
/// 256. Limits::cells bounds the tiles of one piece, most of which merge.
[[nodiscard]] inline std::size_t bytes_to_fill(const TileGrid& grid, int column, int row, TileId id) {
    const std::size_t pieces = grid.geometry(id).pieces.size(), in_world = pieces > 1 ? 128 * pieces : 0;
    if (rigid::detail::chunks_of(grid).find(column / 16, row / 16) != nullptr) return in_world;
    const bool new_page =
        grid.for_each({column / 256 * 256, row / 256 * 256, 256, 256}, [](int, int, TileId) { return false; });
    return in_world + (new_page ? 4608 : 512);
}

}  // namespace rigid::inline v1::io::detail
