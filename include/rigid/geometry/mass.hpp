#pragma once

#include <rigid/geometry/detail/precise.hpp>
#include <rigid/geometry/piece.hpp>

namespace rigid::inline v1 {

struct MassData {
    float mass = 0;
    Vec2 center{};
    float inertia = 0;  ///< About `center`.
    friend constexpr bool operator==(const MassData&, const MassData&) = default;
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// Integrates 1, p and |p|^2 over a region by walking its boundary, with the region on the left. The parts of the
/// boundary may come in any order.
class AreaIntegral {
public:
    /// Adds the signed triangle between the origin and the edge.
    constexpr void add_edge(Precise from, Precise to) {
        const double area = cross(from, to) / 2;
        area_ += area;
        first_ = first_ + (area * (1.0 / 3)) * (from + to);
        second_ += area * (1.0 / 6) * (dot(from, from) + dot(from, to) + dot(to, to));
    }

    /// A counter-clockwise arc of at most a half turn, between two unit directions.
    constexpr void add_arc(Precise pivot, double radius, Precise from, Precise to) {
        add_edge(pivot + radius * from, pivot);
        add_edge(pivot, pivot + radius * to);

        // The sector, about its pivot: area = angle r^2 / 2, first = r^3 / 3 ∫ u dθ, second = area r^2 / 2.
        const float angle =
            arc_tangent(absolute(static_cast<float>(cross(from, to))), static_cast<float>(dot(from, to)));
        const double area = static_cast<double>(angle) * radius * radius / 2;
        const Precise first = (radius * radius * radius / 3) * perp(from - to);
        area_ += area;
        first_ = first_ + first + area * pivot;
        second_ += area * (radius * radius / 2 + dot(pivot, pivot)) + 2 * dot(pivot, first);
    }

    /// `origin` is what the boundary was given relative to, and the centre of a region without area.
    [[nodiscard]] constexpr MassData mass(Vec2 origin, float density) const {
        if (area_ <= 0) return {0, origin, 0};
        const Precise middle{first_.x / area_, first_.y / area_};
        const double inertia = maximum(second_ - area_ * dot(middle, middle), 0.0);
        return {static_cast<float>(area_) * density, to_vec2(to_precise(origin) + middle),
                static_cast<float>(inertia) * density};
    }

private:
    double area_ = 0;
    Precise first_{};
    double second_ = 0;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Exact, rounding included. `density` is mass per unit of area, so a segment has none.
[[nodiscard]] constexpr MassData mass_of(const Piece& piece, float density) {
    if (piece.corners.size() == 1) {
        const float mass = pi * piece.radius * piece.radius * density;
        return {mass, piece.corners[0].point, 0.5f * mass * piece.radius * piece.radius};
    }
    Aabb box{piece.corners[0].point, piece.corners[0].point};
    for (const Corner& corner : piece.corners.subspan(1)) box = merged(box, corner.point);
    const Vec2 origin = center(box);
    const auto radius = static_cast<double>(piece.radius);
    Corner previous = piece.corners.back();
    if (radius == 0) {  // The usual case need not wait for the normals, nor keep its sums in memory for the arcs.
        detail::AreaIntegral sharp;
        for (const Corner& corner : piece.corners) {
            sharp.add_edge(detail::precise_offset(origin, previous.point),
                           detail::precise_offset(origin, corner.point));
            previous.point = corner.point;
        }
        return sharp.mass(origin, density);
    }
    detail::AreaIntegral integral;
    for (const Corner& corner : piece.corners) {
        const detail::Precise from = detail::precise_offset(origin, previous.point);
        const detail::Precise to = detail::precise_offset(origin, corner.point);
        const detail::Precise normal = detail::to_precise(previous.normal);
        integral.add_edge(from + radius * normal, to + radius * normal);
        integral.add_arc(to, radius, normal, detail::to_precise(corner.normal));
        previous = corner;
    }
    return integral.mass(origin, density);
}

[[nodiscard]] constexpr float inertia_about(const MassData& data, Vec2 pivot) {
    return data.inertia + data.mass * distance_squared(data.center, pivot);
}

/// Both as one rigid body. One without mass leaves the other's centre as it is.
[[nodiscard]] constexpr MassData combined(const MassData& a, const MassData& b) {
    if (b.mass <= 0) return {a.mass, a.center, a.inertia + b.inertia};
    if (a.mass <= 0) return {b.mass, b.center, a.inertia + b.inertia};
    const float mass = a.mass + b.mass;
    const float share = b.mass / mass;
    const Vec2 offset = b.center - a.center;
    return {mass, a.center + share * offset, a.inertia + b.inertia + a.mass * share * length_squared(offset)};
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
