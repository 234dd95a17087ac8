// What the core accepts. A loader checks first, because a build without exceptions cannot recover from the core's
// error.
#pragma once

#include <rigid/geometry/shape.hpp>
#include <rigid/geometry/tile_grid.hpp>

namespace rigid::inline v1::io::detail {

struct Interval {
    float lowest = 0, highest = 0;

    [[nodiscard]] constexpr bool holds(float value) const { return value >= lowest && value <= highest; }
    [[nodiscard]] constexpr bool holds(Vec2 value) const { return holds(value.x) && holds(value.y); }
};

inline constexpr Interval any_coordinate{-max_coordinate, max_coordinate};
inline constexpr Interval any_size{0, max_coordinate};
inline constexpr Interval any_extent{1e-12f, max_coordinate};  ///< Of a box or a circle.
inline constexpr Interval any_cell_size{1e-4f, max_coordinate};
inline constexpr Interval any_number{-1e15f, 1e15f};
inline constexpr Interval any_amount{0, 1e15f};
inline constexpr Interval any_positive{1 / 1e15f, 1e15f};
inline constexpr Interval any_bound{0, unlimited};

[[nodiscard]] inline bool is_too_heavy(const Shape& shape, float density) {
    const MassData mass = shape.mass(density);
    return !(mass.mass <= 1e20f && mass.inertia <= 1e30f);
}

[[nodiscard]] inline bool grid_fits(int columns, int rows, Vec2 cell, Vec2 origin, YAxis y_axis) {
    const Vec2 span{static_cast<float>(columns) * cell.x, static_cast<float>(rows) * cell.y};
    // A unit to spare, for however the mirroring rounds.
    const bool mirror_fits = y_axis == YAxis::Down || any_coordinate.holds(origin.y - span.y - 1);
    return any_coordinate.holds(origin) && any_coordinate.holds(origin + span) && mirror_fits;
}

/// About the memory that filling this cell adds to a grid, which keeps blocks of 16 by 16 cells in pages of 256 by 256.
[[nodiscard]] inline std::size_t bytes_to_fill(const TileGrid& grid, int column, int row) {
    if (rigid::detail::chunks_of(grid).find(column / 16, row / 16) != nullptr) return 0;
    const bool new_page =
        grid.for_each({column / 256 * 256, row / 256 * 256, 256, 256}, [](int, int, TileId) { return false; });
    return new_page ? 4608 : 512;
}

[[nodiscard]] inline bool overhangs_too_far(const Shape& shape, Vec2 cell) {
    const Vec2 room = static_cast<float>(max_tile_overhang) * cell;
    return !contains(Aabb{-room, cell + room}, shape.bounds());
}

}  // namespace rigid::inline v1::io::detail
