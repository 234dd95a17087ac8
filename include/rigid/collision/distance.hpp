#pragma once

#include <rigid/collision/detail/clip.hpp>
#include <rigid/geometry/shape.hpp>

namespace rigid::inline v1 {

/// In world space, with point_b = point_a + distance * normal.
struct Separation {
    float distance = 0;  ///< If negative, how far b must move along the normal to come free.
    Vec2 normal{};       ///< From a to b.
    Vec2 point_a{}, point_b{};
    friend constexpr bool operator==(const Separation&, const Separation&) = default;
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// The exact signed distance between two surfaces.
[[nodiscard]] inline Separation separation(const Piece& a, const Transform& transform_a, const Piece& b,
                                           const Transform& transform_b) {
    const Transform b_in_a = relative_to(transform_a, transform_b);
    const detail::NearestFeatures nearest = detail::nearest_features(a, b, b_in_a);
    const Vec2 normal = nearest.best.normal;
    const float gap = nearest.best.separation - a.radius - b.radius;
    const Vec2 on_b = detail::witness_on_b(a, b, b_in_a, nearest) - b.radius * normal;
    return {gap, rotate(transform_a.rotation, normal), transform_point(transform_a, on_b - gap * normal),
            transform_point(transform_a, on_b)};
}

/// From a piece to a world point: point_a is the nearest point of the surface, also from inside.
[[nodiscard]] inline Separation separation(const Piece& piece, const Transform& transform, Vec2 point) {
    const Corner corner{};
    return separation(piece, transform, Piece{{&corner, 1}, 0}, Transform{point, {}});
}

/// The point itself, if it is inside.
[[nodiscard]] inline Vec2 nearest_point(const Piece& piece, const Transform& transform, Vec2 point) {
    const Separation found = separation(piece, transform, point);
    return found.distance > 0 ? found.point_a : point;
}

/// Touching counts.
[[nodiscard]] inline bool overlaps(const Piece& a, const Transform& transform_a, const Piece& b,
                                   const Transform& transform_b) {
    return detail::nearest_features(a, b, relative_to(transform_a, transform_b)).best.separation <= a.radius + b.radius;
}

/// The least over all pairs of pieces. Where concave shapes overlap, that depth may be too little to part them.
[[nodiscard]] inline Separation separation(const Shape& a, const Transform& transform_a, const Shape& b,
                                           const Transform& transform_b) {
    Separation least{.distance = unlimited};
    for (const Piece& piece_a : a.pieces()) {
        for (const Piece& piece_b : b.pieces()) {
            const Separation found = separation(piece_a, transform_a, piece_b, transform_b);
            if (found.distance < least.distance) least = found;
        }
    }
    return least;
}

[[nodiscard]] inline Vec2 nearest_point(const Shape& shape, const Transform& transform, Vec2 point) {
    Separation least{.distance = unlimited};
    for (const Piece& piece : shape.pieces()) {
        const Separation found = separation(piece, transform, point);
        if (found.distance < least.distance) least = found;
    }
    return least.distance > 0 ? least.point_a : point;
}

[[nodiscard]] inline bool overlaps(const Shape& a, const Transform& transform_a, const Shape& b,
                                   const Transform& transform_b) {
    for (const Piece& piece_a : a.pieces()) {
        for (const Piece& piece_b : b.pieces()) {
            if (overlaps(piece_a, transform_a, piece_b, transform_b)) return true;
        }
    }
    return false;
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
