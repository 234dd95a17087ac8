// Checks what a game passes in, and turns it into convex parts.
#include <fmt/format.h>

#include <rigid/geometry/decompose.hpp>
#include <rigid/geometry/hull.hpp>
#include <rigid/geometry/shape.hpp>

#include <algorithm>
#include <array>
#include <vector>

#include "shape_data.hpp"

namespace rigid::inline v1 {
namespace {

/// Below this, squares of lengths come near to underflow.
constexpr float min_shape_size = 1e-12f;

void require_shape_size(std::string_view call, std::string_view field, float value) {
    if (!is_finite(value) || value <= 0) {
        detail::raise({ErrorCode::InvalidArgument,
                       fmt::format("{}: {} is {}; it must be finite and positive", call, field, value)});
    }
    if (value < min_shape_size || value > max_shape_coordinate) {
        detail::raise({ErrorCode::InvalidArgument, fmt::format("{}: {} is {}; it must be between {:g} and {:g}", call,
                                                               field, value, min_shape_size, max_shape_coordinate)});
    }
}

void require_shape_point(std::string_view call, std::string_view field, Vec2 point) {
    if (const auto error = detail::point_error(call, field, point)) detail::raise(*error);
}

std::optional<Error> points_error(std::string_view call, Points points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (detail::point_error(call, "", points[i])) {
            return detail::point_error(call, fmt::format("point {}", i), points[i]);
        }
    }
    return std::nullopt;
}

Error no_area_error(std::string_view call, Points points) {
    return {
        ErrorCode::InvalidArgument,
        fmt::format("{}: the {} points enclose no area; it needs three that are not on one line", call, points.size())};
}

Error corner_limit_error(std::string_view call, std::size_t count, std::size_t limit) {
    return {ErrorCode::LimitExceeded, fmt::format("{}: it has {} corners; at most {} are allowed", call, count, limit)};
}

bool are_apart(Vec2 a, Vec2 b) { return distance(a, b) >= min_shape_size; }

bool encloses_area(Points outline) { return absolute(signed_area(outline)) >= min_shape_size * min_shape_size; }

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

/// The first `count` edges along the points.
std::vector<Points> edges_along(Points points, std::size_t count) {
    std::vector<Points> edges;
    edges.reserve(count + 2);
    for (std::size_t i = 0; i < count; ++i) edges.push_back(points.subspan(i, 2));
    return edges;
}

}  // namespace

Shape circle(float radius) {
    require_shape_size("circle", "radius", radius);
    return make_convex(ShapeKind::Circle, std::array{Vec2{}}, radius);
}

Shape box(float width, float height) {
    require_shape_size("box", "width", width);
    require_shape_size("box", "height", height);
    const float x = width / 2;
    const float y = height / 2;
    return make_convex(ShapeKind::Hull, std::array{Vec2{-x, -y}, Vec2{x, -y}, Vec2{x, y}, Vec2{-x, y}}, 0);
}

Shape capsule(Vec2 a, Vec2 b, float radius) {
    require_shape_point("capsule", "a", a);
    require_shape_point("capsule", "b", b);
    require_shape_size("capsule", "radius", radius);
    if (!are_apart(a, b)) return make_convex(ShapeKind::Circle, std::array{a}, radius);
    return make_convex(ShapeKind::Capsule, std::array{a, b}, radius);
}

Shape segment(Vec2 a, Vec2 b) {
    require_shape_point("segment", "a", a);
    require_shape_point("segment", "b", b);
    if (!are_apart(a, b)) {
        detail::raise({ErrorCode::InvalidArgument,
                       fmt::format("segment: a and b are both ({}, {}); they must differ", a.x, a.y)});
    }
    return make_convex(ShapeKind::Segment, std::array{a, b}, 0);
}

Result<Shape> try_hull(Points points) {
    if (auto error = points_error("hull", points)) return *error;
    const std::vector<Vec2> corners = convex_hull(points);
    if (!encloses_area(corners)) return no_area_error("hull", points);
    if (corners.size() > max_hull_corners) return corner_limit_error("hull", corners.size(), max_hull_corners);
    return make_convex(ShapeKind::Hull, corners, 0);
}

Result<Shape> try_polygon(Points points) {
    if (auto error = points_error("polygon", points)) return *error;
    std::vector<Vec2> outline = simplified(points, true);
    if (outline.size() > max_polygon_corners) return corner_limit_error("polygon", outline.size(), max_polygon_corners);

    const auto crossing_error = [] {
        return Error(ErrorCode::InvalidArgument,
                     "polygon: the outline crosses or touches itself; list the points in order around the shape");
    };
    if (crosses_itself(outline)) return crossing_error();
    if (!encloses_area(outline)) return no_area_error("polygon", points);
    if (signed_area(outline) < 0) std::reverse(outline.begin(), outline.end());
    if (outline.size() <= max_hull_corners && turns_only_left(outline)) return make_convex(ShapeKind::Hull, outline, 0);

    const std::vector<std::vector<Vec2>> parts = decompose(outline);
    if (parts.empty()) return crossing_error();
    return detail::make_shape(ShapeKind::Polygon, 0, outline, std::vector<Points>(parts.begin(), parts.end()));
}

Shape hull(Points points) { return try_hull(points).value(); }

Shape polygon(Points points) { return try_polygon(points).value(); }

Shape chain(Points points, const ChainEnds& ends) {
    if (const auto error = points_error("chain", points)) detail::raise(*error);
    if (ends.before) require_shape_point("chain", "before", *ends.before);
    if (ends.after) require_shape_point("chain", "after", *ends.after);
    const std::vector<Vec2> line = simplified(points, false);
    if (line.size() < 2 || !are_apart(line[0], line[1])) {
        detail::raise({ErrorCode::InvalidArgument,
                       fmt::format("chain: the {} points have no length; it needs two that differ", points.size())});
    }

    const std::size_t edge_count = line.size() - 1;
    std::vector<Points> parts = edges_along(line, edge_count);
    const std::array lead_in{ends.before.value_or(line.front()), line.front()};
    const std::array lead_out{line.back(), ends.after.value_or(line.back())};
    if (are_apart(lead_in[0], lead_in[1])) parts.emplace_back(lead_in);
    if (are_apart(lead_out[0], lead_out[1])) parts.emplace_back(lead_out);
    return detail::make_shape(ShapeKind::Chain, 0, line, parts, parts.size() - edge_count);
}

Shape loop(Points points) {
    if (const auto error = points_error("loop", points)) detail::raise(*error);
    const std::vector<Vec2> line = simplified(points, true);
    if (!encloses_area(convex_hull(line))) detail::raise(no_area_error("loop", points));

    std::vector<Points> parts = edges_along(line, line.size() - 1);
    const std::array closing{line.back(), line.front()};
    parts.emplace_back(closing);
    return detail::make_shape(ShapeKind::Loop, 0, line, parts);
}

}  // namespace rigid::inline v1
