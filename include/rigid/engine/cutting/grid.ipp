#include <rigid/detail/bit_cast.hpp>
#include <rigid/engine/cutting/grid.hpp>
#include <rigid/engine/geometry/shape_data.hpp>

#include <algorithm>
#include <string>
#include <utility>

namespace rigid::inline v1::detail::cutting {
namespace {

/// An arc's corners stand out a little, so that its edges cut off as much as they add.
void add_arc(Ring& ring, Vec2 pivot, float radius, Vec2 from, float angle, int circle_corners) {
    const int count = static_cast<int>(angle * static_cast<float>(circle_corners) / (2 * pi) + 0.9f);
    if (count == 0) return;
    const float step = angle / static_cast<float>(count), reach = radius * square_root(step / rotation(step).sin);
    for (int i = 0; i < count; ++i)
        ring.push_back(pivot + reach * rotate(rotation(step * (static_cast<float>(i) + 0.5f)), from));
}

/// About its first corner, which keeps the precision of a small piece that is far out.
Ring ring_of_piece(const Piece& piece, int circle_corners) {
    Ring ring;
    if (piece.corners.size() == 1) {
        add_arc(ring, {}, piece.radius, {1, 0}, 2 * pi, circle_corners);
        return ring;
    }
    Vec2 from = piece.corners.back().normal;
    for (const Corner& corner : piece.corners) {
        const Vec2 pivot = corner.point - piece.corners[0].point;
        const float angle = arc_tangent(absolute(cross(from, corner.normal)), dot(from, corner.normal));
        ring.push_back(pivot + piece.radius * from);
        if (piece.radius > 0) add_arc(ring, pivot, piece.radius, from, angle, circle_corners);
        from = corner.normal;
        if (piece.radius > 0) ring.push_back(pivot + piece.radius * from);
    }
    return ring;
}

void drop_straight_corners(Ring& ring) {
    Ring kept;
    kept.reserve(ring.size());
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (orientation(ring[previous_index(i, ring.size())], ring[i], ring[next_index(i, ring.size())]) != 0)
            kept.push_back(ring[i]);
    }
    ring = std::move(kept);
}

}  // namespace

bool has_area(const Shape& shape) {
    const std::span<const Piece> pieces = shape.pieces();
    return std::any_of(pieces.begin(), pieces.end(),
                       [](const Piece& piece) { return piece.radius > 0 || piece.corners.size() > 2; });
}

std::optional<Aabb> bounds_of_solids(const Call& call, ShapeList shapes) {
    std::optional<Aabb> box;
    for (const Shape& shape : shapes) {
        call.require(has_area(shape), "a shape has no area; make a segment, a chain or a loop rounded() first");
        box = merged(box.value_or(shape.bounds()), shape.bounds());
    }
    if (box) call.position("a shape's farthest point", maximum(absolute(box->min), absolute(box->max)));
    return box;
}

double power_of_two_below(double value) {
    return detail::bit_cast<double>(detail::bit_cast<std::uint64_t>(value) & 0x7ff0'0000'0000'0000U);
}

void clip(Path& path, Precise on_line, Precise inward) {
    const auto depth = [&](Precise point) { return dot(inward, point - on_line); };
    if (std::all_of(path.begin(), path.end(), [&](Precise point) { return depth(point) >= 0; })) return;
    Path kept;
    for (Precise from = path.back(); const Precise to : path) {
        const double before = depth(from), after = depth(to);
        if ((before < 0) != (after < 0)) kept.push_back(from + (before / (before - after)) * (to - from));
        if (after >= 0) kept.push_back(to);
        from = to;
    }
    path = std::move(kept);
}

Grid Grid::around(const Aabb& box) {
    const Vec2 farthest = maximum(absolute(box.min), absolute(box.max));
    const float finest =
        maximum(maximum(size(box).x, size(box).y) * 0x1p-20f, maximum(farthest.x, farthest.y) * 0x1p-23f);
    Grid grid{2 * power_of_two_below(static_cast<double>(maximum(finest, min_shape_size)))};
    const Precise middle = grid.to_units(to_precise(center(box)));
    grid.origin =
        grid.unit * Precise{static_cast<double>(rounded_down(middle.x)), static_cast<double>(rounded_down(middle.y))};
    // With room for the corners of arcs.
    const float room = maximum(size(box).x, size(box).y) / 2 + 16 * static_cast<float>(grid.unit);
    const Aabb wide = expanded(box, room), allowed = expanded({}, max_coordinate);
    grid.window = {to_vec2(grid.to_units(to_precise(maximum(wide.min, allowed.min)))),
                   to_vec2(grid.to_units(to_precise(minimum(wide.max, allowed.max))))};
    return grid;
}

Precise Grid::to_units(Precise point) const {
    const Precise offset = point - to_precise(frame.position),
                  axis = to_precise({frame.rotation.cos, frame.rotation.sin});
    return (1 / unit) * (Precise{dot(axis, offset), cross(axis, offset)} - origin);
}

Vec2 Grid::from_units(Vec2 point) const { return to_vec2(origin + unit * to_precise(point)); }

void Grid::add_units(Rings& rings, Path path) const {
    clip(path, to_precise(window.min), {1, 0});
    clip(path, to_precise(window.min), {0, 1});
    clip(path, to_precise(window.max), {-1, 0});
    clip(path, to_precise(window.max), {0, -1});
    if (path.size() < 3) return;
    Ring& ring = rings.emplace_back();
    ring.reserve(path.size());
    const auto nearest = [](double value, float lowest, float highest) {
        return static_cast<float>(
            rounded_down(clamp(value, static_cast<double>(lowest), static_cast<double>(highest)) + 0.5));
    };
    for (const Precise point : path)
        ring.push_back({nearest(point.x, window.min.x, window.max.x), nearest(point.y, window.min.y, window.max.y)});
}

void Grid::add(Rings& rings, Points ring) const {
    Path path;
    path.reserve(ring.size());
    for (const Vec2 point : ring) path.push_back(to_units(to_precise(point)));
    add_units(rings, std::move(path));
}

Rings Grid::rings_of(const Call& call, ShapeList shapes, int circle_corners) const {
    Rings rings;
    std::size_t corners = 0;
    const auto note = [&](std::size_t more) {
        corners += more;
        if (corners > max_cut_corners)
            call.fail(ErrorCode::LimitExceeded,
                      "the shapes have more than " + std::to_string(max_cut_corners) + " corners");
    };
    for (const Shape& shape : shapes) {
        if (shape.radius() == 0 && shape.kind() != ShapeKind::TileGrid) {
            note(corner_count(shape.points(), shape.holes()));
            add(rings, shape.points());
            for (const Ring& hole : shape.holes()) add(rings, hole);
            continue;
        }
        for (const Piece& piece : shape.pieces()) {
            Path path;
            for (const Vec2 offset : ring_of_piece(piece, circle_corners))
                path.push_back(to_units(to_precise(piece.corners[0].point) + to_precise(offset)));
            note(path.size());
            add_units(rings, std::move(path));
        }
    }
    return rings;
}

Shape Grid::shape_of(const Call& call, Polygon polygon) const {
    if (polygon.holes.empty()) drop_straight_corners(polygon.outline);
    const std::size_t corners = corner_count(polygon.outline, polygon.holes);
    if (corners > max_polygon_corners) {
        call.fail(ErrorCode::LimitExceeded, "a part has " + std::to_string(corners) + " corners; a shape may have " +
                                                std::to_string(max_polygon_corners) +
                                                ", so use a Terrain or less detail");
    }
    for (Vec2& point : polygon.outline) point = from_units(point);
    for (Ring& hole : polygon.holes) {
        for (Vec2& point : hole) point = from_units(point);
    }
    const std::optional<Shape> shape = make_area(polygon.outline, polygon.holes);
    if (!shape) call.fail(ErrorCode::BadData, "a part is no polygon, which is a bug in rigid");
    return *shape;
}

}  // namespace rigid::inline v1::detail::cutting
