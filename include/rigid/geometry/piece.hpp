#pragma once

#include <rigid/math/aabb.hpp>
#include <rigid/math/transform.hpp>

#include <cstddef>
#include <span>

namespace rigid::inline v1 {

struct Corner {
    Vec2 point{};
    Vec2 normal{};  ///< The outward unit normal of the edge from this corner to the next.
    friend constexpr bool operator==(const Corner&, const Corner&) = default;
};

/// A convex core, grown by `radius`. It does not own its corners, which run counter-clockwise and are never empty:
/// one is a circle (its normal is zero), two are a segment or a capsule, more are a polygon.
struct Piece {
    std::span<const Corner> corners{};
    float radius = 0;
};

}  // namespace rigid::inline v1

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

[[nodiscard]] constexpr std::size_t next_index(std::size_t index, std::size_t count) {
    return index + 1 == count ? 0 : index + 1;
}

[[nodiscard]] constexpr std::size_t previous_index(std::size_t index, std::size_t count) {
    return (index == 0 ? count : index) - 1;
}

/// The corner farthest along `direction`; the first, of several.
[[nodiscard]] constexpr std::size_t support_index(std::span<const Corner> corners, Vec2 direction) {
    std::size_t best = 0;
    float best_height = dot(corners[0].point, direction);
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const float height = dot(corners[i].point, direction);
        if (height > best_height) {
            best = i;
            best_height = height;
        }
    }
    return best;
}

[[nodiscard]] constexpr Vec2 nearest_on_segment(Vec2 from, Vec2 to, Vec2 point) {
    const Vec2 edge = to - from;
    const float along = dot(point - from, edge);
    if (along <= 0) return from;
    const float squared = length_squared(edge);
    return along >= squared ? to : from + edge * (along / squared);
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// Derives the normals from the points, for a piece that lives in the caller's own storage.
inline void set_normals(std::span<Corner> corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i].normal = perp(normalized(corners[i].point - corners[detail::next_index(i, corners.size())].point));
    }
}

[[nodiscard]] constexpr Aabb bounds(const Piece& piece, const Transform& transform = {}) {
    Vec2 lower = rotate(transform.rotation, piece.corners[0].point);
    Vec2 upper = lower;
    for (const Corner& corner : piece.corners.subspan(1)) {
        const Vec2 point = rotate(transform.rotation, corner.point);
        lower = minimum(lower, point);
        upper = maximum(upper, point);
    }
    return translated(expanded({lower, upper}, piece.radius), transform.position);
}

/// Of the core, without the rounding; mass_of() has the exact centre of mass.
[[nodiscard]] constexpr Vec2 centroid(const Piece& piece) {
    const Vec2 first = piece.corners[0].point;
    Vec2 moment{};
    float weight = 0;
    for (std::size_t i = 2; i < piece.corners.size(); ++i) {
        const Vec2 a = piece.corners[i - 1].point - first;
        const Vec2 b = piece.corners[i].point - first;
        moment += cross(a, b) * (a + b);
        weight += cross(a, b);
    }
    return weight > 0 ? first + moment / (3 * weight) : 0.5f * (first + piece.corners.back().point);
}

/// Of the largest circle about the centroid that fits in the piece.
[[nodiscard]] constexpr float inner_radius(const Piece& piece) {
    if (piece.corners.size() < 3) return piece.radius;
    const Vec2 middle = centroid(piece);
    float nearest = unlimited;
    for (const Corner& corner : piece.corners) nearest = minimum(nearest, dot(corner.normal, corner.point - middle));
    return maximum(nearest, 0.0f) + piece.radius;
}

/// The distance from a local point to the farthest point of the surface.
[[nodiscard]] inline float reach(const Piece& piece, Vec2 from) {
    float squared = 0;
    for (const Corner& corner : piece.corners) squared = maximum(squared, distance_squared(from, corner.point));
    return square_root(squared) + piece.radius;
}

/// The surface counts as inside.
[[nodiscard]] constexpr bool contains(const Piece& piece, Vec2 local) {
    const std::size_t count = piece.corners.size();
    bool in_core = count > 2;
    for (std::size_t i = 0; i < count; ++i) {
        const Corner& corner = piece.corners[i];
        const float height = dot(corner.normal, local - corner.point);
        if (count > 2 && height <= 0) continue;
        if (height > piece.radius) return false;
        in_core = false;
        const Vec2 end = piece.corners[detail::next_index(i, count)].point;
        const Vec2 nearest = detail::nearest_on_segment(corner.point, end, local);
        if (distance_squared(nearest, local) <= piece.radius * piece.radius) return true;
    }
    return in_core;
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
