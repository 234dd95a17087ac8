// Checks what a game passes in, and turns it into convex parts.
#include <fmt/format.h>

#include <rigid/geometry/decompose.hpp>
#include <rigid/geometry/hull.hpp>
#include <rigid/geometry/shape.hpp>
#include <rigid/geometry/shape_def.hpp>

#include <algorithm>
#include <array>
#include <vector>

#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/support/call.hpp>

namespace rigid::inline v1 {
namespace {

using detail::are_apart;
using detail::make_area;

void check_shape_size(const detail::Call& call, std::string_view field, float value) {
    if (!(value > 0 && is_finite(value))) call.positive(field, value);
    call.within(field, value, min_shape_size, max_coordinate);
}

std::optional<Error> points_error(std::string_view call_name, Points points, const ChainEnds& ends = {}) {
    if (points.size() > max_shape_points) {
        return Error{ErrorCode::LimitExceeded, fmt::format("{}: it has {} points; at most {} are allowed", call_name,
                                                           points.size(), max_shape_points)};
    }
    std::string problem;
    const detail::Call call{call_name, &problem};
    const auto stray = std::find_if(points.begin(), points.end(),
                                    [](Vec2 point) { return !contains(expanded({}, max_coordinate), point); });
    if (stray != points.end()) call.position(fmt::format("point {}", stray - points.begin()), *stray);
    call.position("before", ends.before.value_or(Vec2{}));
    call.position("after", ends.after.value_or(Vec2{}));
    return problem.empty() ? std::nullopt : std::optional{Error{ErrorCode::InvalidArgument, problem}};
}

Error no_area_error(std::string_view call, Points points) {
    return {
        ErrorCode::InvalidArgument,
        fmt::format("{}: the {} points enclose no area; it needs three that are not on one line", call, points.size())};
}

Error corner_limit_error(std::string_view call, std::size_t count, std::size_t limit) {
    return {ErrorCode::LimitExceeded, fmt::format("{}: it has {} corners; at most {} are allowed", call, count, limit)};
}

Error crossing_error(std::string_view call) {
    return {ErrorCode::InvalidArgument,
            fmt::format("{}: the outline crosses or touches itself; list the points in order around the shape", call)};
}

bool encloses_area(Points outline) { return absolute(signed_area(outline)) >= min_shape_size * min_shape_size; }

bool has_no_repeats(Points points, bool closed) {
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
        if (!are_apart(points[detail::previous_index(i, points.size())], points[i])) return false;
    }
    return true;
}

bool turns_only_left(Points outline) {
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (detail::orientation(outline[i], outline[(i + 1) % count], outline[(i + 2) % count]) <= 0) return false;
    }
    return true;
}

Shape make_convex(ShapeKind kind, Points corners, float radius) {
    return detail::make_shape(kind, radius, corners, std::array{corners});
}

std::optional<Error> holes_error(std::string_view call_name, Points outline, Holes holes) {
    const std::size_t count = detail::corner_count(outline, holes);
    if (count > max_shape_points) return corner_limit_error(call_name, count, max_shape_points);
    for (std::size_t i = 0; i < holes.size(); ++i) {
        if (points_error(call_name, holes[i])) return points_error(fmt::format("{}: hole {}", call_name, i), holes[i]);
    }
    return std::nullopt;
}

/// Winds a ring the right way, if it is simple and has an area.
std::optional<Error> wind(std::string_view name, std::vector<Vec2>& ring, Points drawn, bool clockwise) {
    if (crosses_itself(ring)) return crossing_error(name);
    if ((signed_area(ring) < 0) != clockwise) std::reverse(ring.begin(), ring.end());
    // As it now runs, and as try_shape will see it: the area of a sliver is mostly rounding.
    if (!encloses_area(ring) || (signed_area(ring) < 0) != clockwise) return no_area_error(name, drawn);
    return std::nullopt;
}

/// A chain or a loop.
Shape make_line(ShapeKind kind, Points line, const ChainEnds& ends) {
    std::vector<Points> parts;
    parts.reserve(line.size() + 1);
    for (std::size_t i = 0; i + 1 < line.size(); ++i) parts.push_back(line.subspan(i, 2));
    const std::array closing{line.back(), line.front()};
    if (kind == ShapeKind::Loop) parts.emplace_back(closing);

    const std::size_t edge_count = parts.size();
    const std::array lead_in{ends.before.value_or(line.front()), line.front()};
    const std::array lead_out{line.back(), ends.after.value_or(line.back())};
    if (are_apart(lead_in[0], lead_in[1])) parts.emplace_back(lead_in);
    if (are_apart(lead_out[0], lead_out[1])) parts.emplace_back(lead_out);
    return detail::make_shape(kind, 0, line, parts, parts.size() - edge_count);
}

// ---- From a ShapeDef, whose points are in range. The last two leave the rounding to the caller. ----

Error def_error(std::string_view problem) {
    return {ErrorCode::InvalidArgument, fmt::format("try_shape: {}", problem)};
}

/// Where there are holes, a straight corner may be one that two rings share.
bool is_tidy_area(Points outline, Holes holes) {
    const auto is_tidy_ring = [](Points ring, float sign) {
        return sign * signed_area(ring) > 0 && encloses_area(ring) && has_no_repeats(ring, true) &&
               !crosses_itself(ring);
    };
    const std::size_t count = outline.size();
    if (detail::corner_count(outline, holes) > max_polygon_corners || !is_tidy_ring(outline, 1)) return false;
    for (std::size_t i = 0; holes.empty() && i < count; ++i) {
        if (detail::orientation(outline[i], outline[(i + 1) % count], outline[(i + 2) % count]) == 0) return false;
    }
    return std::all_of(holes.begin(), holes.end(), [&](Points hole) { return is_tidy_ring(hole, -1); });
}

Result<Shape> round_shape_of(const ShapeDef& def) {
    const std::size_t count = def.kind == ShapeKind::Circle ? 1 : 2;
    if (def.points.size() != count)
        return def_error(fmt::format("it has {} points; it needs {}", def.points.size(), count));
    if (are_apart(def.points.front(), def.points.back()))
        return segment(def.points[0], def.points[1]).rounded(def.radius);
    if (def.radius < min_shape_size) return def_error("it has neither a length nor a radius");
    return capsule(def.points[0], def.points[0], def.radius);
}

Result<Shape> area_shape_of(const ShapeDef& def) {
    const std::optional<Shape> untouched =
        is_tidy_area(def.points, def.holes) ? make_area(def.points, def.holes) : std::nullopt;
    if (untouched && (def.kind == ShapeKind::Polygon || untouched->kind() == ShapeKind::Hull)) return *untouched;
    return def.kind == ShapeKind::Hull ? try_hull(def.points) : try_polygon(def.points, def.holes);
}

Result<Shape> line_shape_of(const ShapeDef& def) {
    const bool closed = def.kind == ShapeKind::Loop;
    const std::vector<Vec2> line = has_no_repeats(def.points, closed) ? def.points : simplified(def.points, closed);
    if (line.size() < 2) return def_error("it needs two points that differ");
    if (closed && !encloses_area(convex_hull(line))) return no_area_error("loop", def.points);
    return make_line(def.kind, line, closed ? ChainEnds{} : def.ends);
}

}  // namespace

std::optional<Shape> detail::make_area(Points outline, Holes holes) {
    if (holes.empty() && outline.size() <= max_hull_corners && turns_only_left(outline))
        return make_convex(ShapeKind::Hull, outline, 0);
    const std::vector<std::vector<Vec2>> parts = decompose(outline, 8, holes);
    const auto has_normals = [](Points part) { return has_no_repeats(part, true); };
    if (parts.empty() || !std::all_of(parts.begin(), parts.end(), has_normals)) return std::nullopt;
    return make_shape(ShapeKind::Polygon, 0, outline, std::vector<Points>(parts.begin(), parts.end()), 0, holes);
}

Shape circle(float radius) {
    check_shape_size({"circle"}, "radius", radius);
    return make_convex(ShapeKind::Circle, std::array{Vec2{}}, radius);
}

Shape box(float width, float height) {
    check_shape_size({"box"}, "width", width);
    check_shape_size({"box"}, "height", height);
    const float x = width / 2;
    const float y = height / 2;
    return make_convex(ShapeKind::Hull, std::array{Vec2{-x, -y}, Vec2{x, -y}, Vec2{x, y}, Vec2{-x, y}}, 0);
}

Shape capsule(Vec2 a, Vec2 b, float radius) {
    const detail::Call call{"capsule"};
    call.position("a", a);
    call.position("b", b);
    check_shape_size(call, "radius", radius);
    if (!are_apart(a, b)) return make_convex(ShapeKind::Circle, std::array{a}, radius);
    return make_convex(ShapeKind::Capsule, std::array{a, b}, radius);
}

Shape segment(Vec2 a, Vec2 b) {
    const detail::Call call{"segment"};
    call.position("a", a);
    call.position("b", b);
    if (!are_apart(a, b)) call.complain(fmt::format("a and b are both ({}, {}); they must differ", a.x, a.y));
    return make_convex(ShapeKind::Segment, std::array{a, b}, 0);
}

Result<Shape> try_hull(Points points) {
    if (auto error = points_error("hull", points)) return *error;
    const std::vector<Vec2> corners = convex_hull(points);
    if (!encloses_area(corners)) return no_area_error("hull", points);
    if (corners.size() > max_hull_corners) return corner_limit_error("hull", corners.size(), max_hull_corners);
    return make_convex(ShapeKind::Hull, corners, 0);
}

Result<Shape> try_polygon(Points points, Holes holes) {
    if (auto error = points_error("polygon", points)) return *error;
    if (auto error = holes_error("polygon", points, holes)) return *error;
    std::vector<Vec2> outline = simplified(points, true);
    std::vector<std::vector<Vec2>> inner;
    for (const Points hole : holes) inner.push_back(simplified(hole, true));
    const std::size_t count = detail::corner_count(outline, inner);
    if (count > max_polygon_corners) return corner_limit_error("polygon", count, max_polygon_corners);

    if (auto error = wind("polygon", outline, points, false)) return *error;
    for (std::size_t i = 0; i < inner.size(); ++i) {
        if (auto error = wind(fmt::format("polygon: hole {}", i), inner[i], holes[i], true)) return *error;
    }
    if (const std::optional<Shape> area = make_area(outline, inner)) return *area;
    if (holes.empty()) return crossing_error("polygon");
    return Error(ErrorCode::InvalidArgument,
                 "polygon: each hole must lie inside the outline and outside the other holes, and may meet them only "
                 "at a corner of both");
}

Result<Shape> try_polygon(Points points) { return try_polygon(points, {}); }

Shape hull(Points points) { return try_hull(points).value(); }

Shape polygon(Points points) { return try_polygon(points).value(); }

Shape polygon(Points points, Holes holes) { return try_polygon(points, holes).value(); }

Shape chain(Points points, const ChainEnds& ends) {
    if (const auto error = points_error("chain", points, ends)) detail::raise(*error);
    const std::vector<Vec2> line = simplified(points, false);
    if (line.size() < 2)
        detail::Call{"chain"}.complain(
            fmt::format("the {} points have no length; it needs two that differ", points.size()));
    return make_line(ShapeKind::Chain, line, ends);
}

Shape loop(Points points) {
    detail::check_points("loop", points);
    const std::vector<Vec2> line = simplified(points, true);
    if (!encloses_area(convex_hull(line))) detail::raise(no_area_error("loop", points));
    return make_line(ShapeKind::Loop, line, {});
}

Shape exact_chain(Points points, const ChainEnds& ends) {
    if (const auto error = points_error("exact_chain", points, ends)) detail::raise(*error);
    detail::Call{"exact_chain"}.require(points.size() >= 2 && has_no_repeats(points, false),
                                        "it needs two or more points, each apart from the one before it");
    return make_line(ShapeKind::Chain, points, ends);
}

Shape exact_loop(Points points) {
    detail::check_points("exact_loop", points);
    if (!encloses_area(convex_hull(points))) detail::raise(no_area_error("exact_loop", points));
    detail::Call{"exact_loop"}.require(
        has_no_repeats(points, true),
        "a point is repeated; each must be apart from the next, and the last from the first");
    return make_line(ShapeKind::Loop, points, {});
}

void detail::check_points(std::string_view call_name, Points points) {
    if (const auto error = points_error(call_name, points)) raise(*error);
}

ShapeDef def_of(const Shape& shape) {
    ShapeDef def{shape.kind(), {shape.points().begin(), shape.points().end()}, shape.radius()};
    def.holes.assign(shape.holes().begin(), shape.holes().end());
    for (const Piece& ghost : shape.ghosts()) {
        const bool leads_in = !def.ends.before && ghost.corners[1].point == def.points.front();
        (leads_in ? def.ends.before : def.ends.after) = ghost.corners[leads_in ? 0 : 1].point;
    }
    return def;
}

Result<Shape> try_shape(const ShapeDef& def) {
    if (auto error = points_error("try_shape", def.points, def.ends)) return *error;
    if (auto error = holes_error("try_shape", def.points, def.holes)) return *error;
    if (!def.holes.empty() && def.kind != ShapeKind::Polygon) return def_error("only a polygon can have holes");
    if (!(def.radius >= 0 && def.radius <= max_coordinate)) {
        return def_error(fmt::format("radius is {}; it must be from 0 to {:g}", def.radius, max_coordinate));
    }
    const auto rounded = [&](const Result<Shape>& shape) -> Result<Shape> {
        if (!shape || def.radius == 0) return shape;
        if (auto error = detail::rounding_error("try_shape", shape->points())) return *error;
        return shape->rounded(def.radius);
    };
    switch (def.kind) {
        case ShapeKind::Circle:
        case ShapeKind::Capsule:
        case ShapeKind::Segment: return round_shape_of(def);
        case ShapeKind::Hull:
        case ShapeKind::Polygon: return rounded(area_shape_of(def));
        case ShapeKind::Chain:
        case ShapeKind::Loop: return rounded(line_shape_of(def));
        default: return def_error("its kind is not one that points describe");
    }
}

}  // namespace rigid::inline v1
