#include <rigid/geometry/shape_def.hpp>

#include <fmt/format.h>

#include <rigid/geometry/decompose.hpp>
#include <rigid/geometry/hull.hpp>

#include <array>

#include "shape_data.hpp"

namespace rigid::inline v1 {
namespace {

constexpr float least_length = 1e-12f;

Error def_error(std::string_view problem) {
    return {ErrorCode::InvalidArgument, fmt::format("try_shape: {}", problem)};
}

bool has_no_repeats(Points points, bool closed) {
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
        if (distance(points[detail::previous_index(i, points.size())], points[i]) < least_length) return false;
    }
    return true;
}

Result<Shape> round_shape(const ShapeDef& def) {
    const std::size_t count = def.kind == ShapeKind::Circle ? 1 : 2;
    if (def.points.size() != count)
        return def_error(fmt::format("it has {} points; it needs {}", def.points.size(), count));
    if (count == 2 && has_no_repeats(def.points, false))
        return segment(def.points[0], def.points[1]).rounded(def.radius);
    if (def.radius < least_length) return def_error("it has neither a length nor a radius");
    return capsule(def.points[0], def.points[0], def.radius);
}

/// None unless the outline is simple, counter-clockwise, and turns at every corner.
std::optional<Shape> untouched_area(const ShapeDef& def) {
    const Points outline = def.points;
    const std::size_t count = outline.size();
    if (count > max_polygon_corners || signed_area(outline) < least_length * least_length) return std::nullopt;
    bool convex = count <= max_hull_corners;
    for (std::size_t i = 0; i < count; ++i) {
        const double turn = detail::orientation(outline[i], outline[(i + 1) % count], outline[(i + 2) % count]);
        if (turn == 0) return std::nullopt;
        convex = convex && turn > 0;
    }
    if ((!convex && def.kind == ShapeKind::Hull) || !has_no_repeats(outline, true) || crosses_itself(outline))
        return std::nullopt;
    if (convex) return detail::make_shape(ShapeKind::Hull, def.radius, outline, std::array{outline});
    const std::vector<std::vector<Vec2>> parts = decompose(outline);
    if (parts.empty()) return std::nullopt;
    return detail::make_shape(ShapeKind::Polygon, def.radius, outline, std::vector<Points>(parts.begin(), parts.end()));
}

Result<Shape> area_shape(const ShapeDef& def) {
    if (const std::optional<Shape> untouched = untouched_area(def)) return *untouched;
    const Result<Shape> tidied = def.kind == ShapeKind::Hull ? try_hull(def.points) : try_polygon(def.points);
    return tidied ? tidied->rounded(def.radius) : tidied;
}

Result<Shape> line_shape(const ShapeDef& def) {
    const bool closed = def.kind == ShapeKind::Loop;
    const std::vector<Vec2> line = has_no_repeats(def.points, closed) ? def.points : simplified(def.points, closed);
    if (line.size() < 2 || !has_no_repeats(line, closed)) return def_error("it needs two points that differ");
    if (closed && signed_area(convex_hull(line)) < least_length * least_length) {
        return def_error("it needs three points that are not on one line");
    }

    std::vector<Points> parts;
    for (std::size_t i = 0; i + 1 < line.size(); ++i) parts.push_back(Points(line).subspan(i, 2));
    const std::array closing{line.back(), line.front()};
    if (closed) parts.emplace_back(closing);
    const std::size_t edges = parts.size();
    const std::array lead_in{def.ends.before.value_or(line.front()), line.front()};
    const std::array lead_out{line.back(), def.ends.after.value_or(line.back())};
    if (!closed && has_no_repeats(lead_in, false)) parts.emplace_back(lead_in);
    if (!closed && has_no_repeats(lead_out, false)) parts.emplace_back(lead_out);
    return detail::make_shape(def.kind, def.radius, line, parts, parts.size() - edges);
}

}  // namespace

ShapeDef def_of(const Shape& shape) {
    ShapeDef def{shape.kind(), {shape.points().begin(), shape.points().end()}, shape.radius()};
    for (const Piece& ghost : shape.ghosts()) {
        const bool leads_in = !def.ends.before && ghost.corners[1].point == def.points.front();
        (leads_in ? def.ends.before : def.ends.after) = ghost.corners[leads_in ? 0 : 1].point;
    }
    return def;
}

Result<Shape> try_shape(const ShapeDef& def) {
    const std::array ends{def.ends.before.value_or(Vec2{}), def.ends.after.value_or(Vec2{})};
    for (const Points points : {Points(def.points), Points(ends)}) {
        for (const Vec2 point : points) {
            if (const std::optional<Error> error = detail::point_error("try_shape", "a point", point)) return *error;
        }
    }
    if (!(def.radius >= 0 && def.radius <= max_shape_coordinate)) {
        return def_error(fmt::format("radius is {}; it must be from 0 to {:g}", def.radius, max_shape_coordinate));
    }
    switch (def.kind) {
        case ShapeKind::Circle:
        case ShapeKind::Capsule:
        case ShapeKind::Segment: return round_shape(def);
        case ShapeKind::Hull:
        case ShapeKind::Polygon: return area_shape(def);
        case ShapeKind::Chain:
        case ShapeKind::Loop: return line_shape(def);
        default: return def_error("its kind is not one that points describe");
    }
}

}  // namespace rigid::inline v1
