// Which faces and corners of a piece are really on the outside, given the solid pieces around it.
#pragma once

#include <rigid/collision/detail/difference.hpp>
#include <rigid/collision/placed.hpp>

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

struct Extent {
    float low = unlimited, high = -unlimited;
};

/// The least and greatest height of a piece above `base`, along a unit direction.
[[nodiscard]] constexpr Extent extent_along(const Placed& placed, Vec2 base, Vec2 direction) {
    const Vec2 local = unrotate(placed.transform.rotation, direction);
    Extent core;
    for (const Corner& corner : placed.piece.corners) {
        core = {minimum(core.low, dot(local, corner.point)), maximum(core.high, dot(local, corner.point))};
    }
    const float shift = dot(direction, placed.transform.position - base);
    return {core.low + shift - placed.piece.radius, core.high + shift + placed.piece.radius};
}

/// A flat part of a surface, rounding included. Positions along it run from 0 to `span`, along perp(normal).
struct Face {
    Vec2 start{}, normal{};
    float span = 0;
};

[[nodiscard]] constexpr std::size_t face_count(const Piece& piece) {
    return piece.corners.size() > 1 ? piece.corners.size() : 0;
}

[[nodiscard]] constexpr Face face_of(const Placed& placed, std::size_t index) {
    const Corner& corner = placed.piece.corners[index];
    const Vec2 end = placed.piece.corners[next_index(index, placed.piece.corners.size())].point;
    return {transform_point(placed.transform, corner.point + placed.piece.radius * corner.normal),
            rotate(placed.transform.rotation, corner.normal), cross(corner.normal, end - corner.point)};
}

/// The stretch of a face that a neighbour covers, and the neighbour's normals at its ends.
struct Cover {
    Extent along{};
    Vec2 low_normal{}, high_normal{};

    constexpr void include(float position, Vec2 normal) {
        // A segment's two sides cross at one place, and each bounds the end that it faces.
        const float facing = -normal.x;
        if (facing >= 0 && position < along.low) {
            along.low = position;
            low_normal = normal;
        }
        if (facing <= 0 && position > along.high) {
            along.high = position;
            high_normal = normal;
        }
    }
};

/// In the frame of a face, x runs along it and y is the height above it.
[[nodiscard]] constexpr Vec2 in_frame_of(const Face& face, Vec2 v) {
    return {cross(face.normal, v), dot(face.normal, v)};
}

/// Where a neighbour stands on a face, in the frame of the face. It must come within the tolerance of the face's plane
/// and rise above that, so one that is merely level with the face covers nothing.
[[nodiscard]] inline std::optional<Cover> cover_of(const Face& face, const Placed& neighbor, float tolerance) {
    const Extent height = extent_along(neighbor, face.start, face.normal);
    if (height.high <= tolerance || height.low > tolerance) return std::nullopt;

    // Slice it just above where it starts, which is exact for a slope, and at the tolerance, which bridges a crack.
    Cover cover;
    const float radius = neighbor.piece.radius;
    const auto point_of = [&](const Corner& corner) {
        return in_frame_of(face, transform_point(neighbor.transform, corner.point) - face.start);
    };
    for (const float level : {maximum(height.low, 0.0f) + 0.05f * tolerance, 1.05f * tolerance}) {
        Corner previous = neighbor.piece.corners.back();
        for (const Corner& corner : neighbor.piece.corners) {
            const Vec2 normal = in_frame_of(face, rotate(neighbor.transform.rotation, previous.normal));
            const Vec2 pivot = point_of(corner) - Vec2{0, level};
            const Vec2 from = point_of(previous) - Vec2{0, level} + radius * normal;
            const Vec2 to = pivot + radius * normal;
            if ((from.y > 0) != (to.y > 0)) cover.include(lerp(from.x, to.x, from.y / (from.y - to.y)), normal);
            if (absolute(pivot.y) < radius) {
                const float half_chord = square_root((radius - pivot.y) * (radius + pivot.y));
                cover.include(pivot.x - half_chord, Vec2{-half_chord, -pivot.y} / radius);
                cover.include(pivot.x + half_chord, Vec2{half_chord, -pivot.y} / radius);
            }
            previous = corner;
        }
    }
    if (cover.along.low == unlimited || cover.along.high == -unlimited) return std::nullopt;
    return cover;
}

/// What meets the terrain, and how much farther it will move.
struct Visitor {
    Placed placed{};
    Vec2 path{};

    [[nodiscard]] constexpr Vec2 middle() const { return transform_point(placed.transform, centroid(placed.piece)); }
    [[nodiscard]] constexpr float height_above(const Face& face) const {
        return extent_along(placed, face.start, face.normal).low;
    }
    /// Its projection on a face, over a share of its path.
    [[nodiscard]] constexpr Extent shadow_on(const Face& face, float share = 1) const {
        const Extent now = extent_along(placed, face.start, perp(face.normal));
        const float shift = share * cross(face.normal, path);
        return {now.low + minimum(shift, 0.0f), now.high + maximum(shift, 0.0f)};
    }
};

/// A surface (piece 0) and its neighbours. Positions are relative to the surface's, so as to be precise anywhere.
class Terrain {
public:
    constexpr Terrain(const Placed& surface, std::span<const Placed> neighbors, float tolerance)
        : origin_(surface.transform.position),
          surface_(localized(surface)),
          neighbors_(neighbors),
          tolerance_(tolerance) {}

    [[nodiscard]] constexpr Placed localized(const Placed& placed) const {
        return {placed.piece, {placed.transform.position - origin_, placed.transform.rotation}};
    }
    [[nodiscard]] constexpr const Placed& surface() const { return surface_; }

    /// Whether the face or corner of the surface that has this normal is on the outside, where the visitor meets it.
    [[nodiscard]] bool allows(Vec2 normal, const Visitor& visitor) const {
        const std::span<const Corner> corners = surface_.piece.corners;
        const Vec2 local = unrotate(surface_.transform.rotation, normal);
        for (std::size_t i = 0; i < face_count(surface_.piece); ++i) {
            if (absolute(cross(corners[i].normal, local)) < 1e-5f && dot(corners[i].normal, local) > 0) {
                const Face face = face_of(surface_, i);
                return is_exposed(0, face, visitor.shadow_on(face), visitor);
            }
        }
        const Vec2 corner = transform_point(surface_.transform, corners[support_index(corners, local)].point);
        bool buried = false;
        for (const Placed& neighbor : neighbors_) buried = buried || buries_corner(localized(neighbor), corner, normal);
        return !buried;
    }

    /// Whether a face of the surface is a way out for the visitor: exposed beside it, and not clearly worse than
    /// another exposed face, of any piece, that has the whole surface behind it. Over a crest, that leaves the side
    /// that the visitor is on; in a hollow, both sides.
    [[nodiscard]] bool is_way_out(const Face& face, const Visitor& visitor) const {
        if (!faces_visitor(0, face, visitor)) return false;
        const float to_beat = visitor.height_above(face) + tolerance_;
        for (std::size_t owner = 0; owner <= neighbors_.size(); ++owner) {
            const Placed placed = piece(owner);
            for (std::size_t i = 0; i < face_count(placed.piece); ++i) {
                const Face rival = face_of(placed, i);
                if (visitor.height_above(rival) > to_beat &&
                    extent_along(surface_, rival.start, rival.normal).high <= tolerance_ &&
                    faces_visitor(owner, rival, visitor)) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    [[nodiscard]] constexpr Placed piece(std::size_t index) const {
        return index == 0 ? surface_ : localized(neighbors_[index - 1]);
    }

    [[nodiscard]] bool faces_visitor(std::size_t owner, const Face& face, const Visitor& visitor) const {
        const Extent shadow = visitor.shadow_on(face);
        if (shadow.high < -tolerance_ || shadow.low > face.span + tolerance_) return false;
        // A line has no inside, so the visitor belongs on the side where its middle is.
        const Piece owning = piece(owner).piece;
        if (owning.corners.size() == 2 && dot(face.normal, visitor.middle() - face.start) < -owning.radius)
            return false;
        return is_exposed(owner, face, shadow, visitor);
    }

    /// Whether any of a face within the visitor's shadow is uncovered. The whole shadow counts, not just the points of
    /// contact, so that a tip pushed into a hollow keeps both of its sides.
    [[nodiscard]] bool is_exposed(std::size_t owner, const Face& face, Extent shadow, const Visitor& visitor) const {
        // Covers grow by the tolerance, so a shadow must be wider than that to see either side of a hollow.
        const float middle = (shadow.low + shadow.high) / 2;
        const float low = clamp(minimum(shadow.low, middle - 2 * tolerance_), 0.0f, face.span);
        const float high = clamp(maximum(shadow.high, middle + 2 * tolerance_), 0.0f, face.span);

        float covered_to = low;
        for (bool advanced = true; advanced;) {
            advanced = false;
            for (std::size_t index = 0; index <= neighbors_.size(); ++index) {
                const std::optional<Cover> cover =
                    index == owner ? std::nullopt : cover_of(face, piece(index), tolerance_);
                if (!cover) continue;
                const Extent hidden = hidden_by(*cover, face, visitor);
                if (hidden.low > covered_to || hidden.high <= covered_to) continue;
                if (hidden.high > high) return false;
                covered_to = hidden.high;
                advanced = true;
            }
        }
        return true;
    }

    /// A visitor that has sunk a little through a thin neighbour cannot reach the face on the far side of it either.
    [[nodiscard]] constexpr Extent hidden_by(const Cover& cover, const Face& face, const Visitor& visitor) const {
        const Extent shadow = visitor.shadow_on(face, 0);
        const Vec2 middle = in_frame_of(face, visitor.middle() - face.start);
        const float shallow = 10 * tolerance_;
        const auto [low, high] = cover.along;
        const bool hides_low = low - shadow.low <= shallow && dot(cover.low_normal, middle - Vec2{low, 0}) < 0;
        const bool hides_high = shadow.high - high <= shallow && dot(cover.high_normal, middle - Vec2{high, 0}) < 0;
        return {hides_low ? -unlimited : low - tolerance_, hides_high ? unlimited : high + tolerance_};
    }

    /// A neighbour buries a corner's normal if it touches the surface there and goes on along that normal.
    [[nodiscard]] bool buries_corner(const Placed& neighbor, Vec2 corner, Vec2 normal) const {
        const Vec2 tip = corner + surface_.piece.radius * normal;
        const float beyond = extent_along(neighbor, tip, normal).high;
        if (beyond <= 0) return false;
        const Piece grown{neighbor.piece.corners, neighbor.piece.radius + tolerance_};
        if (!contains(grown, untransform_point(neighbor.transform, tip))) return false;
        if (beyond > tolerance_) return true;

        // It does not go on if what sticks out is only its own version of this corner.
        const Vec2 local = unrotate(neighbor.transform.rotation, normal);
        const Vec2 farthest = neighbor.piece.corners[support_index(neighbor.piece.corners, local)].point;
        return distance_squared(transform_point(neighbor.transform, farthest), corner) > tolerance_ * tolerance_;
    }

    Vec2 origin_;
    Placed surface_;
    std::span<const Placed> neighbors_;
    float tolerance_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
