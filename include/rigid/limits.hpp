// What the library accepts. A later release may raise these, but will not lower them. See docs/limits.md.
#pragma once

#include <cstddef>

namespace rigid::inline v1 {

/// Of positions, sizes and radii, in world units. Floats are a unit apart out there.
inline constexpr float max_coordinate = 1e7f;
/// Of speeds, forces, masses and most other numbers, so that their products stay finite.
inline constexpr float max_magnitude = 1e15f;

inline constexpr float min_shape_size = 1e-12f;           ///< Below this, squares of lengths come near to underflow.
inline constexpr std::size_t max_shape_points = 1 << 20;  ///< That may be given for one shape.
inline constexpr std::size_t max_hull_corners = 256;
inline constexpr std::size_t max_polygon_corners = 4096;  ///< Also the points of a chain or a loop that is rounded.
inline constexpr float min_ellipse_radius = 1e-6f;
inline constexpr float max_ellipse_ratio = 1e4f;  ///< Of its two radii.

inline constexpr int max_grid_side = 1 << 20;   ///< Columns, and rows.
inline constexpr int max_fill_cells = 1 << 26;  ///< That one fill() may set to a tile.
inline constexpr int max_tile_kinds = 1 << 16;
inline constexpr int max_tile_overhang = 64;  ///< How many cells a kind's shapes may reach beyond their own.

// In one world.
inline constexpr std::size_t max_bodies = 1 << 24;
inline constexpr std::size_t max_joints = 1 << 24;
inline constexpr std::size_t max_pieces = 1 << 26;  ///< The convex parts of all colliders; a chain has one an edge.

}  // namespace rigid::inline v1
