// One piece's outline, arcs and all, is clipped by the half-planes that bound another. Nothing here allocates.
#pragma once

#include <rigid/geometry/mass.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// The points whose height along the normal is at most `offset`.
struct HalfPlane {
    Vec2 normal{};
    float offset = 0;
};

/// What is left of a piece after some cuts, in its own frame.
template <std::size_t Capacity>
class ClippedOutline {
public:
    explicit ClippedOutline(const Piece& piece) : piece_(piece) {
        const float radius = piece.radius;
        if (piece.corners.size() == 1) {
            for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
                add(piece.corners[0].point + radius * side, 0);
            return;
        }
        Vec2 normal_in = piece.corners.back().normal;
        std::int32_t index = 0;
        for (const Corner& corner : piece.corners) {
            if (radius > 0) add(corner.point + radius * normal_in, index);
            add(corner.point + radius * corner.normal, own_edge);
            normal_in = corner.normal;
            ++index;
        }
    }

    [[nodiscard]] bool overflowed() const { return overflowed_; }

    void clip(const HalfPlane& plane) {
        const std::span<const Node> old(nodes_[current_].data(), size_);
        current_ = 1 - current_;
        size_ = 0;
        for (std::size_t i = 0; i < old.size(); ++i) {
            const Vec2 from = old[i].point(), to = old[next_index(i, old.size())].point();
            const float from_height = dot(plane.normal, from) - plane.offset;
            const float to_height = dot(plane.normal, to) - plane.offset;
            if (from_height <= 0) add(from, old[i].side);
            if (old[i].side >= 0) {
                add_arc_crossings(plane, from, to, from_height <= 0, to_height <= 0, old[i].side);
            } else if ((from_height <= 0) != (to_height <= 0)) {
                add(from + (to - from) * (from_height / (from_height - to_height)),
                    from_height <= 0 ? cut_edge : old[i].side);
            }
        }
    }

    /// At density 1. Calls on_cut(from, to) for each stretch of the outline that a cut made, counter-clockwise.
    template <class OnCut>
    [[nodiscard]] MassData measure(OnCut& on_cut) const {
        const std::span<const Node> nodes(nodes_[current_].data(), size_);
        if (nodes.empty()) return {};
        const Vec2 origin = nodes[0].point();
        const auto radius = static_cast<double>(piece_.radius);
        AreaIntegral integral;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const Vec2 from = nodes[i].point(), to = nodes[next_index(i, nodes.size())].point();
            if (nodes[i].side == cut_edge) on_cut(from, to);
            if (nodes[i].side < 0) {
                integral.add_edge(precise_offset(origin, from), precise_offset(origin, to));
            } else {
                const Vec2 pivot = pivot_of(nodes[i].side);
                integral.add_arc(precise_offset(origin, pivot), radius, (1 / radius) * precise_offset(pivot, from),
                                 (1 / radius) * precise_offset(pivot, to));
            }
        }
        return integral.mass(origin, 1);
    }

private:
    static constexpr std::int32_t own_edge = -1, cut_edge = -2;

    /// Plain floats, so that unused ones need no clearing.
    struct Node {
        float x, y;
        std::int32_t side;  ///< What leads on to the next node: an edge, or the arc round the corner of this index.

        [[nodiscard]] Vec2 point() const { return {x, y}; }
    };

    [[nodiscard]] Vec2 pivot_of(std::int32_t side) const {
        return piece_.corners[static_cast<std::size_t>(side)].point;
    }

    void add(Vec2 point, std::int32_t side) {
        overflowed_ = overflowed_ || size_ == Capacity;
        if (size_ < Capacity) nodes_[current_][size_++] = {point.x, point.y, side};
    }

    /// Between two ends on one side of the plane, an arc may still bulge over to the other.
    void add_arc_crossings(const HalfPlane& plane, Vec2 from, Vec2 to, bool from_inside, bool to_inside,
                           std::int32_t side) {
        const Vec2 pivot = pivot_of(side);
        const float radius = piece_.radius, level = plane.offset - dot(plane.normal, pivot);
        if (from_inside == to_inside) {
            const Vec2 across = from_inside ? plane.normal : -plane.normal;
            const bool bulges = absolute(level) < radius && cross(from - pivot, across) > 0 &&
                                cross(across, to - pivot) > 0 && dot(across, from + to - 2 * pivot) > -radius;
            if (!bulges) return;
        }
        const Vec2 middle = pivot + clamp(level, -radius, radius) * plane.normal;
        const Vec2 half_chord = square_root(maximum((radius - level) * (radius + level), 0.0f)) * perp(plane.normal);
        if (from_inside) add(middle - half_chord, cut_edge);
        if (to_inside || !from_inside) add(middle + half_chord, side);
        if (!from_inside && !to_inside) add(middle - half_chord, cut_edge);
    }

    Piece piece_;
    std::size_t current_ = 0, size_ = 0;
    bool overflowed_ = false;
    std::array<std::array<Node, Capacity>, 2> nodes_;
};

/// Visits half-planes that together stand for a piece, within a circle. Its arcs become tangents. These are spent only
/// on the angle that the circle takes up, so that a pebble in a round ocean is as well measured as a ship.
template <class Visit>
void for_each_bounding_plane(const Piece& piece, Vec2 middle, float extent, Visit visit) {
    constexpr int fewest_tangents = 16, most_tangents = 64;
    const float radius = piece.radius;
    Vec2 normal_in = piece.corners.back().normal;
    for (const Corner& corner : piece.corners) {
        const Vec2 first_normal = normal_in;
        normal_in = corner.normal;
        if (piece.corners.size() > 1) visit(corner.normal, corner.point, radius);
        const float away = distance(corner.point, middle);
        if (radius == 0 || away + extent <= radius) continue;

        const float half_angle =
            away > extent ? arc_tangent(extent, square_root((away - extent) * (away + extent))) : pi;
        const int tangents = static_cast<int>(maximum(most_tangents * half_angle / pi, float{fewest_tangents}));
        const float step = 2 * half_angle / static_cast<float>(tangents);
        const Vec2 toward = away > 1e-15f ? (middle - corner.point) / away : Vec2{1, 0};
        for (int i = 0; i < tangents; ++i) {
            const Vec2 normal = rotate(rotation((static_cast<float>(i) + 0.5f) * step - half_angle), toward);
            // Drawn in so far that it cuts off as much as it adds.
            if (cross(first_normal, normal) >= 0 && cross(normal, corner.normal) >= 0 &&
                dot(normal, first_normal + corner.normal) > -1) {
                visit(normal, corner.point, radius * (1 - step * step / 24));
            }
        }
    }
}

/// Nothing if the outline needs more room.
template <std::size_t Capacity, class OnCut>
[[nodiscard]] std::optional<MassData> try_overlap(const Piece& a, const Piece& b, const Transform& a_in_b,
                                                  OnCut& on_cut) {
    const Vec2 middle = centroid(a);
    const float extent = reach(a, middle);
    ClippedOutline<Capacity> outline(a);
    for_each_bounding_plane(b, transform_point(a_in_b, middle), extent, [&](Vec2 normal, Vec2 base, float height) {
        const HalfPlane plane{unrotate(a_in_b.rotation, normal), dot(normal, base - a_in_b.position) + height};
        if (dot(plane.normal, middle) + extent > plane.offset) outline.clip(plane);
    });
    if (outline.overflowed()) return std::nullopt;
    return outline.measure(on_cut);
}

/// The part of a that is in b, at density 1 and in the frame of a. Calls on_cut(from, to) for the stretches of its
/// outline that are b's.
template <class OnCut>
[[nodiscard]] MassData overlap_in_frame(const Piece& a, const Piece& b, const Transform& a_in_b, OnCut on_cut) {
    const auto is_line = [](const Piece& piece) { return piece.corners.size() < 3 && piece.radius == 0; };
    if (is_line(a) || is_line(b)) return {};
    if (const std::optional<MassData> usual = try_overlap<96>(a, b, a_in_b, on_cut)) return *usual;
    return try_overlap<1536>(a, b, a_in_b, on_cut).value_or(MassData{});  // Room for two of the largest rounded hulls.
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1 {

struct OverlapArea {
    float area = 0;
    Vec2 centroid{};   ///< In world space. It means nothing without an area.
    float moment = 0;  ///< The polar second moment about the centroid.
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// What two pieces of up to max_hull_corners share. It is exact unless an arc of b bounds it; then the error is under
/// 0.5% of the smaller piece's area.
[[nodiscard]] inline OverlapArea overlap_area(const Piece& a, const Transform& transform_a, const Piece& b,
                                              const Transform& transform_b) {
    const MassData local = detail::overlap_in_frame(a, b, relative_to(transform_b, transform_a), [](Vec2, Vec2) {});
    return {local.mass, transform_point(transform_a, local.center), local.inertia};
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
