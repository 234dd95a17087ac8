#pragma once

#include <rigid/filter.hpp>
#include <rigid/geometry/shape.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace rigid::inline v1 {

/// What a tile is made of. The default fills its cell.
///
/// Cell coordinates are in world units, from the cell's top left corner, with y running down as the rows do.
struct TileKind {
    /// How much of the cell's left and right edge is filled, from 0 to 1. With both at 0 nothing touches the tile.
    float left = 1, right = 1;
    bool ceiling = false;  ///< The heights hang from the top of the cell instead of standing on its bottom.
    /// If there are any, they replace the heights. In cell coordinates; they may overhang the cell.
    std::vector<Shape> shapes{};
    bool one_way = false;  ///< Solid only from above.

    // As in ColliderDef, so a positive surface_speed on a top carries toward -x where y is down. What is not set comes
    // from the world that takes the map.
    std::optional<float> friction{}, restitution{}, rolling_resistance{}, surface_speed{};
    std::optional<Filter> filter{};
    std::optional<bool> sensor{}, events{};
    std::optional<std::uint64_t> user_data{};

    [[nodiscard]] bool operator==(const TileKind& other) const;
};

/// What follows from a kind and the size of a tile. In cell coordinates.
struct TileGeometry {
    std::vector<Shape> shapes{};  ///< The kind's own, or the one that its heights make.
    std::vector<Piece> pieces{};  ///< Of all those shapes.
    Aabb bounds{};                ///< Of the pieces; zero if there are none.
    bool box = false;             ///< The one piece is exactly its bounds.
    bool full = false;            ///< The one piece is exactly the cell.
};

}  // namespace rigid::inline v1
