// A box that rests slightly sunk in one tile meets the side of the next, and stops dead on flat ground. These forms of
// collide() and shape_cast() take the pieces around a surface into account, so that faces and corners which those bury
// never supply a normal. `tolerance` is how well pieces must meet to count as joined: about 2 mm. Neighbours may be any
// solid pieces near the visitor, in any order, and may include the surface itself. Nothing here allocates.
#pragma once

#include <rigid/collision/collide.hpp>
#include <rigid/collision/detail/terrain.hpp>
#include <rigid/collision/placed.hpp>
#include <rigid/collision/shape_cast.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// One face of a piece, as a segment or capsule of its own.
[[nodiscard]] constexpr std::array<Corner, 2> lone_edge(const Piece& piece, std::size_t index) {
    const Corner& corner = piece.corners[index];
    return {corner, Corner{piece.corners[next_index(index, piece.corners.size())].point, -corner.normal}};
}

[[nodiscard]] inline float gap_between(const Piece& a, const Piece& b, const Transform& b_in_a) {
    return nearest_features(a, b, b_in_a).best.separation - a.radius - b.radius;
}

/// Whether the middle of b is inside a.
[[nodiscard]] constexpr bool is_embedded(const Piece& a, const Piece& b, const Transform& b_in_a, float tolerance) {
    return contains(Piece{a.corners, a.radius + tolerance}, transform_point(b_in_a, centroid(b)));
}

/// The first exposed face of the obstacle that the moving piece touches and closes on, from `earliest` on.
[[nodiscard]] inline std::optional<CastHit> cast_at_exposed_faces(const Terrain& terrain, const Placed& moving,
                                                                  Vec2 translation, float earliest, float max_fraction,
                                                                  float tolerance) {
    const Placed& obstacle = terrain.surface();
    const auto visitor_at = [&](float fraction) {
        return Visitor{{moving.piece, {moving.transform.position + fraction * translation, moving.transform.rotation}},
                       (1 - fraction) * translation};
    };
    const Transform relative = relative_to(obstacle.transform, visitor_at(earliest).placed.transform);
    const bool embedded = is_embedded(obstacle.piece, moving.piece, relative, tolerance);
    std::optional<CastHit> first;
    for (std::size_t i = 0; i < face_count(obstacle.piece); ++i) {
        const Face face = face_of(obstacle, i);
        if (-dot(face.normal, translation) <= grazing_angle * length(translation)) continue;

        const std::array corners = lone_edge(obstacle.piece, i);
        const Piece edge{corners, obstacle.piece.radius};
        const NearestFeatures nearest = nearest_features(edge, moving.piece, relative);
        std::optional<CastHit> hit;
        if (embedded || nearest.best.separation <= edge.radius + moving.piece.radius + tolerance) {
            const Vec2 on_moving = witness_on_b(edge, moving.piece, relative, nearest);
            const Vec2 on_core = nearest_on_segment(corners[0].point, corners[1].point, on_moving);
            hit = CastHit{transform_point(obstacle.transform, on_core) + edge.radius * face.normal, {}, earliest};
        } else {
            hit = shape_cast(moving.piece, moving.transform, translation, edge, obstacle.transform, max_fraction);
        }
        if (hit && (!first || hit->fraction < first->fraction) && terrain.is_way_out(face, visitor_at(hit->fraction))) {
            first = CastHit{hit->point, face.normal, hit->fraction};
        }
    }
    return first;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR

namespace rigid::inline v1::inline RIGID_FLAVOR {

/// `found` is collide(surface, other). Returns it unchanged unless its normal comes from a buried face or corner of the
/// surface; then the manifold of the exposed face that `other` should leave by, or none if that is a neighbour's.
[[nodiscard]] inline Manifold without_ghosts(const Manifold& found, const Placed& surface,
                                             std::span<const Placed> neighbors, const Placed& other, float margin,
                                             float tolerance) {
    if (found.count == 0 || neighbors.empty()) return found;
    const detail::Terrain terrain(surface, neighbors, tolerance);
    const detail::Visitor visitor{terrain.localized(other), {}};
    if (terrain.allows(found.normal, visitor)) return found;

    // A face that it does not touch may only push it out from inside; any other would pull it through the piece.
    const Piece& piece = surface.piece;
    const Transform relative = relative_to(surface.transform, other.transform);
    const bool embedded = detail::is_embedded(piece, other.piece, relative, tolerance);
    detail::Axis best;
    for (std::size_t i = 0; i < detail::face_count(piece); ++i) {
        const detail::Face face = detail::face_of(terrain.surface(), i);
        const float height = visitor.height_above(face) + piece.radius + other.piece.radius;
        if (height <= best.separation) continue;
        const std::array edge = detail::lone_edge(piece, i);
        if (!embedded && detail::gap_between({edge, piece.radius}, other.piece, relative) > margin) continue;
        if (!terrain.is_way_out(face, visitor)) continue;
        const Vec2 normal = piece.corners[i].normal;
        best = {height, normal, i, detail::support_index(other.piece.corners, -unrotate(relative.rotation, normal))};
    }
    if (best.separation == -unlimited) return {};
    const Manifold local = detail::face_manifold(piece, other.piece, relative, best, true, tolerance);
    return detail::to_world(local, surface.transform, margin);
}

/// A cast that buried faces and corners do not stop, also when it starts sunk in a floor and slides along it. Cast at
/// each piece in turn and keep the earliest hit.
[[nodiscard]] inline std::optional<CastHit> shape_cast(const Piece& moving, const Transform& transform,
                                                       Vec2 translation, const Placed& obstacle,
                                                       std::span<const Placed> neighbors, float tolerance,
                                                       float max_fraction = 1) {
    const std::optional<CastHit> plain =
        shape_cast(moving, transform, translation, obstacle.piece, obstacle.transform, max_fraction);
    if (neighbors.empty() || !is_finite(translation)) return plain;

    // A miss may be wrong too: a piece that starts in overlap is judged by its normal there, which may be buried.
    CastHit meeting = plain.value_or(CastHit{});
    if (!plain) {
        const detail::Axis start =
            detail::nearest_features(obstacle.piece, moving, relative_to(obstacle.transform, transform)).best;
        if (start.separation > obstacle.piece.radius + moving.radius) return std::nullopt;
        meeting.normal = rotate(obstacle.transform.rotation, start.normal);
    }

    const detail::Terrain terrain(obstacle, neighbors, tolerance);
    const Placed mover = terrain.localized({moving, transform});
    const Transform there{mover.transform.position + meeting.fraction * translation, transform.rotation};
    if (terrain.allows(meeting.normal, {{moving, there}, {}})) return plain;

    std::optional<CastHit> hit =
        detail::cast_at_exposed_faces(terrain, mover, translation, meeting.fraction, max_fraction, tolerance);
    if (hit) hit->point += obstacle.transform.position;
    return hit;
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
