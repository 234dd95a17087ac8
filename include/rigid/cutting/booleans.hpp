// Each function takes any shapes that have an area, and returns the connected parts of the result, as hulls and
// polygons with holes. Edges may touch or coincide. Corners are rounded to about a millionth of the size of what is
// cut.
#pragma once

#include <rigid/geometry/shape.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace rigid::inline v1 {

inline constexpr std::size_t max_cut_corners = 1 << 18;    ///< Of the shapes on one side of a cut, or of a traced mask.
inline constexpr std::size_t max_cut_crossings = 1 << 16;  ///< Of edges, in one cut.
inline constexpr std::size_t max_fracture_seeds = 1024;

/// One shape, or several that count as their union. It is for arguments, and does not own them.
class ShapeList {
public:
    ShapeList(const Shape& shape) : shapes_(&shape, 1) {}
    ShapeList(const std::vector<Shape>& shapes) : shapes_(shapes) {}
    ShapeList(std::span<const Shape> shapes) : shapes_(shapes) {}

    [[nodiscard]] auto begin() const { return shapes_.begin(); }
    [[nodiscard]] auto end() const { return shapes_.end(); }

private:
    std::span<const Shape> shapes_;
};

struct CutDef {
    /// A circle becomes a polygon of the same area with this many corners, and a rounded corner gets its share of them.
    /// From 4 to 1024.
    int circle_corners = 32;
    /// A part that is thinner than this is dropped, and such a hole is filled. Thickness is 2 × area / perimeter.
    /// Default: a hundred-thousandth of the size of what is cut.
    std::optional<float> sliver{};

    friend bool operator==(const CutDef&, const CutDef&) = default;
};

[[nodiscard]] std::vector<Shape> unite(ShapeList a, ShapeList b, const CutDef& def = {});
[[nodiscard]] std::vector<Shape> subtract(ShapeList a, ShapeList b, const CutDef& def = {});  ///< a, less b.
[[nodiscard]] std::vector<Shape> intersect(ShapeList a, ShapeList b, const CutDef& def = {});

/// Cuts along the whole line through two points. The parts on its left come first.
[[nodiscard]] std::vector<Shape> slice(ShapeList shapes, Vec2 from, Vec2 to, const CutDef& def = {});

/// Voronoi fracture: each seed gets what is nearer to it than to any other. The parts come in the order of their seeds.
/// A seed may lie outside, and may get no part or several.
[[nodiscard]] std::vector<Shape> fracture(ShapeList shapes, Points seeds, const CutDef& def = {});

}  // namespace rigid::inline v1
