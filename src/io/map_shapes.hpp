// From an editor's figures to shapes.
#pragma once

#include <rigid/geometry/shape.hpp>
#include <rigid/geometry/tile_kind.hpp>
#include <rigid/io/map.hpp>

#include <vector>

namespace rigid::inline v1::io::detail {

/// Maps pixels to pixels, so that whole ones stay whole until the one scaling into world units.
struct Affine {
    Vec2 x{1, 0}, y{0, 1}, origin{};

    [[nodiscard]] Vec2 vector(Vec2 v) const { return v.x * x + v.y * y; }
    [[nodiscard]] Vec2 point(Vec2 p) const { return vector(p) + origin; }
    [[nodiscard]] Affine after(const Affine& inner) const {
        return {vector(inner.x), vector(inner.y), point(inner.origin)};
    }
};

/// From an object's own frame to that of its owner. Quarter turns are exact.
[[nodiscard]] Affine frame_of(const MapObject& object);

/// What a kind's heights enclose, in an image of this size.
[[nodiscard]] MapObject outline_of(const TileKind& kind, Vec2 image);

/// From a tile's image, of the size `image`, to where it is drawn in a box of the size `box`.
[[nodiscard]] Affine tile_frame(const MapTile& tile, Vec2 image, Flips flips, Vec2 box, Vec2 bottom_left);

/// Of an object's outline, taken through `frame` and then multiplied by `scale`. A figure without extent has none, and
/// a polygon that crosses itself has several.
Result<std::vector<Shape>> shapes_of(const MapObject& object, const Affine& frame, Vec2 scale);

/// The inside of any closed outline by the even-odd rule, which is how Tiled fills it.
Result<std::vector<Shape>> trapezoids_of(Points outline);

}  // namespace rigid::inline v1::io::detail
