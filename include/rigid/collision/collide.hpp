#pragma once

#include <rigid/collision/detail/clip.hpp>
#include <rigid/collision/manifold.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

enum class PointName : std::uint32_t { CornerOfBOnEdgeOfA, CornerOfAOnEdgeOfB, TwoCorners };

/// Two bits of kind and seven of each index. Folding spares 0, so that the two ends of an edge never share an id.
[[nodiscard]] constexpr std::uint32_t point_id(PointName name, std::size_t on_a, std::size_t on_b) {
    const auto fold = [](std::size_t index) {
        return static_cast<std::uint32_t>(index < 128 ? index : 1 + (index - 1) % 127);
    };
    return static_cast<std::uint32_t>(name) << 14U | fold(on_a) << 7U | fold(on_b);
}

/// Names the two ends of a pair of edges, in order along a's, by the corners of the shorter edge. Which edge is the
/// reference and which corner overhangs both flicker in a stack of equal boxes, so neither may matter.
[[nodiscard]] constexpr std::array<std::uint32_t, 2> point_ids(const Piece& a, std::size_t edge_a, const Piece& b,
                                                               std::size_t edge_b) {
    if (a.corners.size() == 1 || b.corners.size() == 1) return {0, 0};
    const std::size_t end_a = next_index(edge_a, a.corners.size());
    const std::size_t end_b = next_index(edge_b, b.corners.size());
    if (distance_squared(a.corners[edge_a].point, a.corners[end_a].point) <
        0.9f * distance_squared(b.corners[edge_b].point, b.corners[end_b].point)) {
        return {point_id(PointName::CornerOfAOnEdgeOfB, edge_a, edge_b),
                point_id(PointName::CornerOfAOnEdgeOfB, end_a, edge_b)};
    }
    return {point_id(PointName::CornerOfBOnEdgeOfA, edge_a, end_b),
            point_id(PointName::CornerOfBOnEdgeOfA, edge_a, edge_b)};
}

/// The points of a clip, in the frame of a and whatever their separation. The edges may miss each other by
/// `overhang`.
[[nodiscard]] constexpr Manifold face_manifold(const Piece& a, const Piece& b, const Transform& b_in_a,
                                               const Axis& face, bool on_a, float overhang = 0) {
    const Clip clip = clip_to_face(a, b, b_in_a, face, on_a);
    if (clip.width < -overhang) return {};

    const std::array ids = point_ids(a, clip.edge_a, b, clip.edge_b);
    const auto end_at = [&](std::size_t index) {
        const auto [point, height] = clip.ends[on_a ? index : 1 - index];
        const float separation = height - a.radius - b.radius;
        const float to_middle = on_a ? -(b.radius + separation / 2) : a.radius + separation / 2;
        return ManifoldPoint{point + to_middle * face.normal, separation, ids[index]};
    };
    const ManifoldPoint low = end_at(0);
    const ManifoldPoint high = end_at(1);
    if (clip.width > 0) return {face.normal, {low, high}, 2};
    return {face.normal, {high.separation < low.separation ? high : low}, 1};
}

[[nodiscard]] constexpr float least_separation(const Manifold& manifold) {
    if (manifold.count == 0) return unlimited;
    return minimum(manifold.points[0].separation, manifold.points[manifold.count > 1 ? 1 : 0].separation);
}

/// Takes a manifold out of the frame of a, without the points that are beyond the margin.
[[nodiscard]] constexpr Manifold to_world(const Manifold& local, const Transform& transform_a, float margin) {
    Manifold result;
    for (std::size_t i = 0; i < static_cast<std::size_t>(local.count); ++i) {
        const auto& [point, separation, id] = local.points[i];
        if (!(separation <= margin)) continue;
        result.points[static_cast<std::size_t>(result.count++)] = {transform_point(transform_a, point), separation, id};
    }
    if (result.count > 0) result.normal = rotate(transform_a.rotation, local.normal);
    return result;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Up to two points at which the surfaces are within `margin` of each other. The least separation is their signed
/// distance, to within a fortieth of the margin.
[[nodiscard]] inline Manifold collide(const Piece& a, const Transform& transform_a, const Piece& b,
                                      const Transform& transform_b, float margin) {
    const Transform b_in_a = relative_to(transform_a, transform_b);
    const detail::NearestFeatures nearest = detail::nearest_features(a, b, b_in_a);
    const detail::Axis& best = nearest.best;
    const float gap = best.separation - a.radius - b.radius;
    if (!(gap <= margin)) return {};

    // A face gives two points and a steady normal, so take one whenever it tells nearly the truth, and a's before b's
    // so that the choice does not flicker.
    const bool has_circle = a.corners.size() == 1 || b.corners.size() == 1;
    const float tolerance = 0.025f * absolute(margin) + 1e-5f * (a.radius + b.radius);
    for (const bool on_a : {true, false}) {
        const detail::Axis& face = on_a ? nearest.face_a : nearest.face_b;
        if (has_circle || face.separation < best.separation - tolerance) continue;
        const Manifold manifold = detail::face_manifold(a, b, b_in_a, face, on_a);
        const bool is_nearest = nearest.touch == (on_a ? detail::Touch::FaceOfA : detail::Touch::FaceOfB);
        if (manifold.count > 0 && (is_nearest || detail::least_separation(manifold) <= gap + tolerance)) {
            return detail::to_world(manifold, transform_a, margin);
        }
    }

    const Vec2 point = detail::witness_on_b(a, b, b_in_a, nearest) - (b.radius + gap / 2) * best.normal;
    const std::uint32_t id =
        has_circle ? 0 : detail::point_id(detail::PointName::TwoCorners, best.corner_a, best.corner_b);
    return detail::to_world({best.normal, {ManifoldPoint{point, gap, id}}, 1}, transform_a, margin);
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
