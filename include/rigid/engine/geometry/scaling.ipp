// Stretching and mirroring shapes.
#include <rigid/geometry/hull.hpp>
#include <rigid/geometry/shape_def.hpp>

#include <algorithm>
#include <vector>

#include <rigid/engine/geometry/shape_data.hpp>
#include <rigid/engine/support/call.hpp>
#include <rigid/engine/support/float_mode.hpp>

namespace rigid::inline v1 {
namespace {

/// Makes a convex def into its sum with an ellipse. Most of the ellipse's tightest curve stays a true radius, so that
/// it rolls smoothly; the rest goes into the corners.
void round_by_ellipse(ShapeDef& def, Vec2 radii) {
    constexpr int quarter = 12;
    const float least = minimum(radii.x, radii.y);
    def.kind = ShapeKind::Polygon;
    def.radius = 0.9f * least * (least / maximum(radii.x, radii.y));
    std::vector<Vec2> sums;
    for (int i = 0; i <= quarter; ++i) {
        const Vec2 way = i == quarter ? Vec2{0, 1} : unit_vector(pi / 2 * static_cast<float>(i) / quarter);
        const Vec2 normal = normalized({least / radii.x * way.x, least / radii.y * way.y});
        const Vec2 core = Vec2{radii.x * way.x, radii.y * way.y} - def.radius * normal;
        for (const Vec2 point : def.points) {
            for (const Vec2 offset : {core, Vec2{-core.x, core.y}})
                sums.insert(sums.end(), {point + offset, point - offset});
        }
    }
    def.points = convex_hull(sums);
    // Or a shape that is stretched again and again would gain corners for ever. Those that matter least go.
    while (def.points.size() > max_hull_corners) {
        const std::size_t count = def.points.size();
        const auto loss = [&](std::size_t i) {
            return detail::orientation(def.points[detail::previous_index(i, count)], def.points[i],
                                       def.points[detail::next_index(i, count)]);
        };
        std::size_t flattest = 0;
        for (std::size_t i = 1; i < count; ++i) flattest = loss(i) < loss(flattest) ? i : flattest;
        def.points.erase(def.points.begin() + static_cast<std::ptrdiff_t>(flattest));
    }
}

}  // namespace

void detail::check_factors(const Call& call, Vec2 factors) {
    call.finite("factors", factors);
    call.require(factors.x != 0 && factors.y != 0, "a factor is 0; it must be positive, or negative to mirror");
}

Shape detail::scaled_shape(const Call& call, const Shape& shape, Vec2 factors) {
    const IeeeScope ieee;
    call.require(shape.kind() != ShapeKind::TileGrid, "the shape is a tile grid, which cannot be scaled");
    check_factors(call, factors);
    if (factors == Vec2{1, 1}) return shape;

    // Adding zero turns -0 into 0, so that mirroring twice gives the same bits.
    const auto stretch = [factors](Vec2& point) { point = Vec2{factors.x * point.x, factors.y * point.y} + Vec2{}; };
    const bool is_area = shape.kind() == ShapeKind::Hull || shape.kind() == ShapeKind::Polygon;
    const auto stretch_ring = [&](std::vector<Vec2>& ring) {
        std::for_each(ring.begin(), ring.end(), stretch);
        if (is_area && (factors.x < 0) != (factors.y < 0)) std::reverse(ring.begin(), ring.end());
    };
    ShapeDef def = def_of(shape);
    stretch_ring(def.points);
    std::for_each(def.holes.begin(), def.holes.end(), stretch_ring);
    if (def.ends.before) stretch(*def.ends.before);
    if (def.ends.after) stretch(*def.ends.after);

    const Vec2 radii = def.radius * absolute(factors);
    for (const Vec2 point : def.points) call.position("a scaled point", absolute(point) + radii);
    if (def.radius > 0) call.within("the scaled radius", minimum(radii.x, radii.y), min_shape_size, max_coordinate);
    if (radii.x == radii.y) {
        def.radius = radii.x;
    } else if (shape.pieces().size() + shape.ghosts().size() == 1) {
        round_by_ellipse(def, radii);
    } else {
        def.radius = square_root(radii.x * radii.y);
    }
    const Result<Shape> scaled = try_shape(def);
    call.require(static_cast<bool>(scaled), "rounding has ruined the shape, which is too small or too thin");
    return *scaled;
}

Shape Shape::scaled(Vec2 factors) const { return detail::scaled_shape({"Shape::scaled"}, *this, factors); }

Shape ellipse(float radius_x, float radius_y) {
    const detail::Call call{"ellipse"};
    call.within("radius_x", radius_x, min_ellipse_radius, max_coordinate);
    call.within("radius_y", radius_y, min_ellipse_radius, max_coordinate);
    call.within("the ratio of the radii", maximum(radius_x, radius_y) / minimum(radius_x, radius_y), 1.f,
                max_ellipse_ratio);
    return detail::scaled_shape(call, circle(1), {radius_x, radius_y});
}

}  // namespace rigid::inline v1
