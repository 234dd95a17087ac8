// What a one-sided edge stops. Contacts, sweeps, rays and casts share these rules.
#pragma once

#include <rigid/collision/placed.hpp>
#include <rigid/engine/model/object_store.hpp>

namespace rigid::inline v1::detail {

/// Whether a unit vector points to an edge's solid side. Round a vertex, a normal may be nearly along the edge.
[[nodiscard]] inline bool points_to_front(const PieceRecord& edge, const Transform& frame, Vec2 direction) {
    return dot(rotate(frame.rotation, edge.front()), direction) > 0.01f;
}

/// Whether a motion runs from an edge's solid side toward its other side.
[[nodiscard]] inline bool runs_into_front(const PieceRecord& edge, const Transform& frame, Vec2 motion) {
    return dot(rotate(frame.rotation, edge.front()), motion) < 0;
}

/// Whether the middle of a piece is on an edge's solid side.
[[nodiscard]] inline bool is_in_front(const PieceRecord& edge, const Transform& frame, const Placed& visitor) {
    const Vec2 middle = transform_point(relative_to(frame, visitor.transform), centroid(visitor.piece));
    return dot(middle - edge.corners[0].point, edge.front()) > 0;
}

}  // namespace rigid::inline v1::detail
