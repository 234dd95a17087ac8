// Polygons whose corners are whole numbers of at most 2^24. A float holds those exactly, and a double their cross
// products, so every test on them is exact and the same on every platform.
#pragma once

#include <rigid/engine/support/call.hpp>
#include <rigid/geometry/detail/edge_sweep.hpp>
#include <rigid/geometry/shape.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace rigid::inline v1::detail::cutting {

inline constexpr float grid_reach = 0x1p24f;

using Ring = std::vector<Vec2>;
/// Inside is where they wind counter-clockwise more often than clockwise. They may cross and overlap.
using Rings = std::vector<Ring>;

/// Connected. Its rings are simple, and meet only at corners that they share.
struct Polygon {
    Ring outline{};
    Rings holes{};
};
using Polygons = std::vector<Polygon>;

// ---- region.ipp ----

[[nodiscard]] std::int64_t rounded_down(double value);
[[nodiscard]] Aabb bounds_of_ring(Points ring);
[[nodiscard]] Ring ring_around(const Aabb& box);
[[nodiscard]] double area_of(Points ring);  ///< Negative for a hole.
[[nodiscard]] double area_of(const Polygons& polygons);
[[nodiscard]] Rings rings_of(Polygons polygons);
/// Rings with the same inside within the box, and the same edges there, but with few corners far from it.
[[nodiscard]] Rings trimmed(const Rings& rings, const Aabb& box);
/// Drops the parts and fills the holes whose thickness, 2 × area / perimeter, is less.
void remove_slivers(Polygons& polygons, double thickness);
/// From edges that have the inside on their left, meet only at their ends, and are numbered in order.
[[nodiscard]] Polygons polygons_within(std::vector<SweptEdge> boundary);

/// Finds the points in a box. They are sorted into bands, and by x within each.
class PointIndex {
public:
    explicit PointIndex(std::vector<Vec2> points);
    /// Replaces what `found` holds. A point that was given twice is found once.
    void find(const Aabb& box, std::vector<Vec2>& found) const;

private:
    [[nodiscard]] std::size_t band_of(float y) const;

    std::vector<Vec2> points_;
    std::vector<std::size_t> starts_;
    Aabb bounds_{};
    double bands_per_unit_ = 0;
};

// ---- simplify.ipp ----

/// Removes corners while the rings stay within `tolerance` of where they were, and nothing comes to cross.
void simplify(Polygons& polygons, double tolerance);

}  // namespace rigid::inline v1::detail::cutting
