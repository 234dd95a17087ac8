// From shapes to whole numbers, and back.
#pragma once

#include <rigid/cutting/booleans.hpp>
#include <rigid/cutting/trace.hpp>
#include <rigid/engine/cutting/region.hpp>

#include <optional>
#include <vector>

namespace rigid::inline v1::detail::cutting {

using Path = std::vector<Precise>;

// ---- grid.ipp ----

[[nodiscard]] bool has_area(const Shape& shape);
/// Checks that each has an area. None if there are no shapes.
[[nodiscard]] std::optional<Aabb> bounds_of_solids(const Call& call, ShapeList shapes);
[[nodiscard]] double power_of_two_below(double value);  ///< Or equal to it.
/// Keeps what is on the side of a line that `inward` points to. Where a path comes apart, edges along the line join it.
void clip(Path& path, Precise on_line, Precise inward);

struct Grid {
    double unit = 1;  ///< A power of two.
    Precise origin{};
    Aabb window{{-grid_reach, -grid_reach}, {grid_reach, grid_reach}};  ///< In units. What is beyond it is cut off.
    Transform frame{};                                                  ///< Of the grid, in the space of what is added.

    /// About a million units across, or coarser if floats are there.
    [[nodiscard]] static Grid around(const Aabb& box);

    [[nodiscard]] Precise to_units(Precise point) const;
    [[nodiscard]] Vec2 from_units(Vec2 point) const;  ///< In the grid's own frame. Exact.

    void add_units(Rings& rings, Path path) const;  ///< Of a path that is in units already.
    void add(Rings& rings, Points ring) const;
    [[nodiscard]] Rings rings_of(const Call& call, ShapeList shapes, int circle_corners) const;

    /// Raises if it has too many corners.
    [[nodiscard]] Shape shape_of(const Call& call, Polygon polygon) const;
};

// ---- trace.ipp ----

void check(const Call& call, const Mask& mask, const TraceDef& def);
[[nodiscard]] Aabb bounds_of_mask(const Mask& mask, const TraceDef& def);
[[nodiscard]] Rings traced(const Call& call, const Mask& mask, const TraceDef& def, const Grid& grid);

}  // namespace rigid::inline v1::detail::cutting
