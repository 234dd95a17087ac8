#pragma once

#include <rigid/collision/detail/difference.hpp>

#include <array>
#include <cstddef>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// A point on the core of one piece, and its height above a face of the other's.
struct ClippedPoint {
    Vec2 point{};
    float height = 0;
};

/// The stretch over which a face (the reference) and the edge most opposed to it (the incident) are side by side.
struct Clip {
    std::array<ClippedPoint, 2> ends{};  ///< On the incident edge, in the direction of the reference face.
    float width = 0;                     ///< Negative if there is no such stretch; the ends are then the nearest point.
    std::size_t edge_a = 0, edge_b = 0;
};

/// Of the two edges at a corner, the one whose normal is nearer to `direction`.
[[nodiscard]] constexpr std::size_t edge_toward(const Piece& piece, std::size_t corner, Vec2 direction) {
    const std::size_t previous = previous_index(corner, piece.corners.size());
    const bool turn_back =
        dot(piece.corners[previous].normal, direction) > dot(piece.corners[corner].normal, direction);
    return turn_back ? previous : corner;
}

/// `face` is a face of a or of b, with the other's deepest corner. All is in the frame of a.
[[nodiscard]] constexpr Clip clip_to_face(const Piece& a, const Piece& b, const Transform& b_in_a, const Axis& face,
                                          bool on_a) {
    Clip clip;
    clip.edge_a = on_a ? face.corner_a : edge_toward(a, face.corner_a, face.normal);
    clip.edge_b = on_a ? edge_toward(b, face.corner_b, -unrotate(b_in_a.rotation, face.normal)) : face.corner_b;
    const std::array of_a{a.corners[clip.edge_a].point, a.corners[next_index(clip.edge_a, a.corners.size())].point};
    const std::array of_b{transform_point(b_in_a, b.corners[clip.edge_b].point),
                          transform_point(b_in_a, b.corners[next_index(clip.edge_b, b.corners.size())].point)};
    const Vec2 start = on_a ? of_a[0] : of_b[0];
    const Vec2 end = on_a ? of_a[1] : of_b[1];
    const auto [high, low] = on_a ? of_b : of_a;  // The incident edge runs against the face.
    const Vec2 normal = on_a ? face.normal : -face.normal;

    const float span = cross(normal, high - low);
    const float cut_low = maximum(cross(normal, start - low), 0.0f);
    const float cut_high = maximum(cross(normal, high - end), 0.0f);
    const auto trim = [&](Vec2 from, Vec2 to, float cut) {
        Vec2 point = from;
        if (cut > 0) point = cut < span ? from + (to - from) * (cut / span) : to;
        return ClippedPoint{point, dot(normal, point - start)};
    };
    clip.ends = {trim(low, high, cut_low), trim(high, low, cut_high)};
    clip.width = maximum(span, 0.0f) - cut_low - cut_high;
    return clip;
}

/// The point of b's core that is nearest to a's, or deepest in it. a's is best.separation back along the normal.
[[nodiscard]] constexpr Vec2 witness_on_b(const Piece& a, const Piece& b, const Transform& b_in_a,
                                          const NearestFeatures& nearest) {
    const Axis& axis = nearest.best;
    if (nearest.touch == Touch::Corners || b.corners.size() == 1) {
        return transform_point(b_in_a, b.corners[axis.corner_b].point);
    }
    // Between parallel faces the deepest corner may overhang the face.
    const bool on_a = nearest.touch == Touch::FaceOfA;
    const Clip clip = clip_to_face(a, b, b_in_a, axis, on_a);
    const Vec2 point = clip.ends[clip.ends[1].height < clip.ends[0].height ? 1 : 0].point;
    return on_a ? point : point + axis.separation * axis.normal;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
