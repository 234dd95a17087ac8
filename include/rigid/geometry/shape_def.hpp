// A shape as plain data, for files and editors.
#pragma once

#include <rigid/geometry/shape.hpp>

#include <vector>

namespace rigid::inline v1 {

struct ShapeDef {
    ShapeKind kind = ShapeKind::Circle;
    std::vector<Vec2> points{};  ///< One for a circle, and two for a capsule or a segment.
    float radius = 0;
    ChainEnds ends{};
    std::vector<std::vector<Vec2>> holes{};  ///< Of a polygon.

    friend bool operator==(const ShapeDef&, const ShapeDef&) = default;
};

[[nodiscard]] ShapeDef def_of(const Shape& shape);

/// Any kind but a tile grid. Points that already are such a shape are kept as they are, so that
/// try_shape(def_of(shape)) equals the shape. Others are tidied, as by hull(), polygon(), chain() and loop().
Result<Shape> try_shape(const ShapeDef& def);

}  // namespace rigid::inline v1
