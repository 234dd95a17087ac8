#include "io/map_shapes.hpp"

#include <rigid/geometry/hull.hpp>
#include <rigid/geometry/outline.hpp>
#include <rigid/geometry/shape_def.hpp>

#include <algorithm>

#include "io/numbers.hpp"

namespace rigid::inline v1::io::detail {
namespace {

using Shapes = std::vector<Shape>;

constexpr int round_corners = 32;  // Of an ellipse, which then lies within 0.5% of its radius.
constexpr float least_extent = 1e-9f;

bool has_area(Points points) { return absolute(signed_area(convex_hull(points))) > least_extent * least_extent; }

Shapes line_along(Points points) {
    const std::vector<Vec2> line = simplified(points, false);
    const bool closed = line.size() > 2 && line.front() == line.back() && has_area(line);
    const ShapeKind open = line.size() == 2 ? ShapeKind::Segment : ShapeKind::Chain;
    const Result<Shape> shape = try_shape({closed ? ShapeKind::Loop : open, line});
    return shape ? Shapes{*shape} : Shapes{};
}

Result<Shapes> area_within(Points outline) {
    Result<Shape> simple = try_polygon(outline);
    if (simple) return Shapes{*simple};
    if (simple.error().code() == ErrorCode::LimitExceeded) return simple.error();
    return has_area(outline) ? trapezoids_of(outline) : line_along(outline);
}

/// Two half ellipses, whose middles are `reach` either side of the centre.
std::vector<Vec2> oval_outline(Vec2 center, Vec2 reach, Vec2 radii) {
    std::vector<Vec2> outline;
    for (int i = 0; i < round_corners; ++i) {
        const Vec2 way = unit_vector(2 * pi * static_cast<float>(i) / round_corners);
        const Vec2 rim = center + Vec2{way.x * radii.x, way.y * radii.y};
        outline.insert(outline.end(), {rim - reach, rim + reach});
    }
    return outline;
}

bool is_similarity(const Affine& frame) {
    const float squared = length_squared(frame.x), tolerance = 1e-5f * squared;
    return absolute(length_squared(frame.y) - squared) <= tolerance && absolute(dot(frame.x, frame.y)) <= tolerance;
}

}  // namespace

Affine frame_of(const MapObject& object) {
    Vec2 way = unit_vector(object.angle);
    if (absolute(way.x * way.y) < 1e-6f) {
        way = normalized(absolute(way.x) > absolute(way.y) ? Vec2{way.x, 0} : Vec2{0, way.y});
    }
    return {way, perp(way), object.position};
}

MapObject outline_of(const TileKind& kind, Vec2 image) {
    const float base = kind.ceiling ? 0 : image.y;
    const auto level_of = [&](float height) { return (kind.ceiling ? height : 1 - height) * image.y; };
    return {.kind = ObjectKind::Polygon,
            .points = {{0, base}, {image.x, base}, {image.x, level_of(kind.right)}, {0, level_of(kind.left)}}};
}

Affine tile_frame(const MapTile& tile, Vec2 image, Flips flips, Vec2 box, Vec2 bottom_left) {
    Vec2 stretch{box.x / image.x, box.y / image.y};
    if (tile.keeps_aspect) stretch.x = stretch.y = minimum(stretch.x, stretch.y);
    const auto flipped = [&](Vec2 v) {
        if (flips.diagonal) v = {v.y, v.x};
        return Vec2{flips.horizontal ? -v.x : v.x, flips.vertical ? -v.y : v.y};
    };
    // It is flipped about its centre. Swapping its sides leaves the bottom left corner where it is.
    const Vec2 half = 0.5f * absolute(flipped(box));
    const Vec2 middle = bottom_left + Vec2{half.x + tile.offset.x * stretch.x, tile.offset.y * stretch.y - half.y};
    Affine frame{flipped({stretch.x, 0}), flipped({0, stretch.y})};
    frame.origin = middle - frame.vector(0.5f * image);
    return frame;
}

Result<Shapes> shapes_of(const MapObject& object, const Affine& frame, Vec2 scale) {
    const Vec2 low{-object.pivot.x * object.size.x, -object.pivot.y * object.size.y}, high = low + object.size;
    const Vec2 middle = 0.5f * (low + high), half = 0.5f * absolute(object.size);
    const bool is_capsule = object.kind == ObjectKind::Capsule, oval = is_capsule || object.kind == ObjectKind::Ellipse;
    const float thickness = minimum(half.x, half.y);
    const Vec2 radii = is_capsule ? Vec2{thickness, thickness} : half;

    if (object.kind == ObjectKind::Point || object.kind == ObjectKind::Text) return Shapes{};
    if (object.points.size() > max_shape_points)
        return Error(ErrorCode::LimitExceeded, "it has more than " + std::to_string(max_shape_points) + " points");
    std::vector<Vec2> points = object.points;
    if (object.kind == ObjectKind::Rectangle || object.kind == ObjectKind::Tile) {
        points = {low, {high.x, low.y}, high, {low.x, high.y}};
    }
    if (oval) points = oval_outline(middle, half - radii, radii);
    const auto place = [&](Vec2 point) {
        const Vec2 pixel = frame.point(point);
        return Vec2{pixel.x * scale.x + 0.0f, pixel.y * scale.y + 0.0f};  // Adding zero turns -0 into 0.
    };
    for (Vec2& point : points) {
        point = place(point);
        if (!any_coordinate.holds(point))
            return Error(ErrorCode::LimitExceeded, "it is not finite, or reaches beyond 1e+07 units");
    }

    const float radius = thickness * length(frame.x) * scale.x;
    if (oval && radii.x == radii.y && is_similarity(frame) && radius > least_extent && any_size.holds(radius)) {
        const Result<Shape> round =
            try_shape({ShapeKind::Capsule, {place(middle - (half - radii)), place(middle + (half - radii))}, radius});
        if (round) return Shapes{*round};
    }
    if (object.kind == ObjectKind::Polyline) return line_along(points);
    if (object.kind != ObjectKind::Polygon && (oval || !has_area(points))) points = convex_hull(points);
    return area_within(points);
}

}  // namespace rigid::inline v1::io::detail
