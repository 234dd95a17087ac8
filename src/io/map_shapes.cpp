#include "io/map_shapes.hpp"

#include <rigid/geometry/hull.hpp>
#include <rigid/geometry/outline.hpp>
#include <rigid/geometry/shape_def.hpp>

#include <algorithm>

#include "io/ranges.hpp"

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

/// Of a trapezoid's side.
struct SlabEdge {
    Vec2 top, bottom;

    [[nodiscard]] double x_at(double y) const {
        const double share = (y - double{top.y}) / (double{bottom.y} - double{top.y});
        return double{top.x} + share * (double{bottom.x} - double{top.x});
    }
    [[nodiscard]] Vec2 point_at(float y) const { return {static_cast<float>(x_at(double{y})), y}; }
};

/// The heights of all corners and crossings, in order. It gives up when there are too many.
std::vector<float> slab_levels(const std::vector<SlabEdge>& edges) {
    std::vector<float> levels;
    for (std::size_t i = 0; i < edges.size() && levels.size() <= 2 * edges.size() + max_polygon_corners; ++i) {
        const SlabEdge& one = edges[i];
        levels.insert(levels.end(), {one.top.y, one.bottom.y});
        for (const SlabEdge& other : std::span(edges).first(i)) {
            const double top{maximum(one.top.y, other.top.y)}, bottom{minimum(one.bottom.y, other.bottom.y)};
            if (top >= bottom) continue;
            const double above = one.x_at(top) - other.x_at(top), below = one.x_at(bottom) - other.x_at(bottom);
            if (above * below < 0) levels.push_back(static_cast<float>(top + (bottom - top) * above / (above - below)));
        }
    }
    std::sort(levels.begin(), levels.end());
    return levels;
}

constexpr std::size_t unpaired = ~std::size_t{0};

/// For each edge at which the inside begins, the one at which it ends.
std::vector<std::size_t> pairs_in_slab(const std::vector<SlabEdge>& edges, float top, float bottom) {
    std::vector<std::pair<double, std::size_t>> crossing;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (edges[i].top.y > top || edges[i].bottom.y <= top) continue;
        crossing.emplace_back(edges[i].x_at((double{top} + double{bottom}) / 2), i);
    }
    std::sort(crossing.begin(), crossing.end());
    std::vector<std::size_t> right_of(edges.size(), unpaired);
    for (std::size_t i = 0; i + 1 < crossing.size(); i += 2) right_of[crossing[i].second] = crossing[i + 1].second;
    return right_of;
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

    std::vector<Vec2> points = object.points;
    if (object.kind == ObjectKind::Point || object.kind == ObjectKind::Text) return Shapes{};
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
        if (!any_coordinate.holds(point)) return Error(ErrorCode::LimitExceeded, "it reaches beyond 1e+07 units");
    }

    const float radius = thickness * length(frame.x) * scale.x;
    if (oval && radii.x == radii.y && is_similarity(frame) && radius > least_extent && any_size.holds(radius)) {
        return Shapes{capsule(place(middle - (half - radii)), place(middle + (half - radii)), radius)};
    }
    if (object.kind == ObjectKind::Polyline) return line_along(points);
    if (object.kind != ObjectKind::Polygon && (oval || !has_area(points))) points = convex_hull(points);
    return area_within(points);
}

// Cuts the plane at every corner and crossing. Within such a slab the edges keep their order, and the inside lies
// between the first and the second, the third and the fourth. A trapezoid grows for as long as its two edges stay a
// pair.
Result<Shapes> trapezoids_of(Points outline) {
    const Error tangled{ErrorCode::LimitExceeded, "its outline crosses itself in thousands of places"};
    std::vector<SlabEdge> edges;
    const std::vector<Vec2> corners = simplified(outline, true);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 from = corners[i], to = corners[(i + 1) % corners.size()];
        if (from.y != to.y) edges.push_back(from.y < to.y ? SlabEdge{from, to} : SlabEdge{to, from});
    }
    std::vector<float> levels = slab_levels(edges);
    if (levels.size() > 2 * edges.size() + max_polygon_corners) return tangled;
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

    std::vector<std::size_t> right_of(edges.size(), unpaired);
    std::vector<float> since(edges.size());
    Shapes shapes;
    for (std::size_t slab = 0; slab < levels.size(); ++slab) {
        const float top = levels[slab];
        const std::vector<std::size_t> now = pairs_in_slab(edges, top, levels[minimum(slab + 1, levels.size() - 1)]);
        for (std::size_t left = 0; left < edges.size(); ++left) {
            const std::size_t right = std::exchange(right_of[left], now[left]);
            if (right == now[left]) continue;
            const float start = std::exchange(since[left], top);
            if (right == unpaired) continue;
            const Result<Shape> part = try_hull({edges[left].point_at(start), edges[right].point_at(start),
                                                 edges[right].point_at(top), edges[left].point_at(top)});
            if (part) shapes.push_back(*part);
        }
    }
    return shapes;
}

Result<Shapes> mapped(const Shapes& shapes, const Affine& frame) {
    Shapes result;
    for (const Shape& shape : shapes) {
        ShapeDef def = def_of(shape);
        for (Vec2& point : def.points) point = frame.point(point);
        for (std::optional<Vec2>* end : {&def.ends.before, &def.ends.after}) {
            if (*end) *end = frame.point(**end);
        }
        const Result<Shape> made = try_shape(def);
        if (!made) return made.error();
        result.push_back(*made);
    }
    return result;
}

}  // namespace rigid::inline v1::io::detail
