// Every query on two pieces is one on the Minkowski difference of their cores, {a - b}: a convex polygon whose edges
// are those of a and those of b reversed, in order of direction. The cores overlap if it holds the origin, and the
// origin's height above one of its edges is their separation along that face's normal. One walk round it therefore
// tests all separating axes, in time linear in the corners and without storage. Everything here is in the frame of a.
#pragma once

#include <rigid/geometry/piece.hpp>

#include <cstddef>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// A corner of each piece, which is a corner of their difference.
struct CornerPair {
    std::size_t a = 0, b = 0;
    Vec2 offset{};  ///< From a's to b's.
};

/// A face of one piece against the corner of the other that is deepest behind it.
struct DifferenceEdge {
    CornerPair from{}, to{};  ///< The face's index is that of its owner's corner in `from`.
    Vec2 normal{};            ///< From a to b.
    bool on_a = true;
};

/// Visits each edge, counter-clockwise. Two circles have none.
template <class Visit>
constexpr void walk_difference(const Piece& a, const Piece& b, const Transform& b_in_a, Visit visit) {
    std::size_t left_a = a.corners.size() > 1 ? a.corners.size() : 0;
    std::size_t left_b = b.corners.size() > 1 ? b.corners.size() : 0;
    Vec2 heading = a.corners[0].normal;
    std::size_t i = 0;
    std::size_t j = left_a > 0 ? support_index(b.corners, -unrotate(b_in_a.rotation, heading)) : 0;
    Vec2 point_b = transform_point(b_in_a, b.corners[j].point);
    Vec2 normal_b = -rotate(b_in_a.rotation, b.corners[j].normal);
    CornerPair from{i, j, point_b - a.corners[i].point};

    while (left_a + left_b > 0) {
        // Both normals are at most a half turn ahead. Their cross product cannot order them if they are opposite.
        const Vec2 normal_a = a.corners[i].normal;
        const float lead = dot(normal_a, normal_b) > 0 ? cross(normal_a, normal_b) : dot(heading, normal_a - normal_b);
        const bool on_a = left_b == 0 || (left_a > 0 && lead >= 0);
        heading = on_a ? normal_a : normal_b;
        if (on_a) {
            --left_a;
            i = next_index(i, a.corners.size());
        } else {
            --left_b;
            j = next_index(j, b.corners.size());
            point_b = transform_point(b_in_a, b.corners[j].point);
            normal_b = -rotate(b_in_a.rotation, b.corners[j].normal);
        }
        const CornerPair to{i, j, point_b - a.corners[i].point};
        visit(DifferenceEdge{from, to, heading, on_a});
        from = to;
    }
}

/// Whether a direction lies strictly between the normals of the two edges that meet at a convex corner.
[[nodiscard]] constexpr bool is_between(Vec2 normal_in, Vec2 normal_out, Vec2 direction) {
    return cross(normal_in, direction) > 0 && cross(direction, normal_out) > 0 &&
           (dot(normal_in, direction) > 0 || dot(normal_in, normal_out) < 0.5f);
}

/// A direction from a to b, and the two corners that bound the cores' separation along it.
struct Axis {
    float separation = -unlimited;
    Vec2 normal{};
    std::size_t corner_a = 0, corner_b = 0;
};

enum class Touch { FaceOfA, FaceOfB, Corners };

struct NearestFeatures {
    Touch touch = Touch::Corners;
    Axis best{};              ///< Its separation is the signed distance between the cores.
    Axis face_a{}, face_b{};  ///< The best face of each; a circle has none.
};

[[nodiscard]] inline NearestFeatures nearest_features(const Piece& a, const Piece& b, const Transform& b_in_a) {
    NearestFeatures result;
    if (a.corners.size() == 1 && b.corners.size() == 1) {
        const Vec2 offset = transform_point(b_in_a, b.corners[0].point) - a.corners[0].point;
        const float apart = length(offset);
        result.best = {apart, apart > 1e-18f ? offset / apart : Vec2{0, 1}, 0, 0};
        return result;
    }

    CornerPair facing;
    const auto test_corner = [&facing](Vec2 normal_in, Vec2 normal_out, const CornerPair& corner) {
        if (is_between(normal_in, normal_out, corner.offset)) facing = corner;
    };
    DifferenceEdge first;
    Vec2 last_normal{};
    bool started = false;
    walk_difference(a, b, b_in_a, [&](const DifferenceEdge& edge) {
        Axis& face = edge.on_a ? result.face_a : result.face_b;
        const float height = dot(edge.normal, edge.from.offset);
        if (height > face.separation) face = {height, edge.normal, edge.from.a, edge.from.b};
        if (started) {
            test_corner(last_normal, edge.normal, edge.from);
        } else {
            first = edge;
        }
        started = true;
        last_normal = edge.normal;
    });
    test_corner(last_normal, first.normal, first.from);

    if (length_squared(facing.offset) > 1e-36f) {
        const float apart = length(facing.offset);
        result.best = {apart, facing.offset / apart, facing.a, facing.b};
    } else {
        result.touch = result.face_a.separation >= result.face_b.separation ? Touch::FaceOfA : Touch::FaceOfB;
        result.best = result.touch == Touch::FaceOfA ? result.face_a : result.face_b;
    }
    return result;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
