#include <rigid/collision/distance.hpp>
#include <rigid/engine/queries/cuts.hpp>
#include <rigid/engine/queries/overlaps.hpp>

#include <array>

namespace rigid::inline v1::detail {
namespace {

template <class Test>
void find_near(const Scope& scope, const Aabb& box, Finds finds, Test touches) {
    scope.for_each_piece_near(box, [&](Index index, const PieceRecord& piece) {
        if (finds.wants.take(piece.collider) && touches(index, piece) && scope.admits(piece.collider))
            finds.found.take(piece.collider);
    });
}

/// Rounding can put a point on a cut outside both of its pieces.
bool is_in_a_cut(const Scope& scope, const PieceRecord& record, Vec2 point) {
    if (!has_cuts(scope, record)) return false;
    const Transform& frame = scope.frame(record);
    const Vec2 local = untransform_point(frame, point);
    const Piece piece = record.piece();
    return contains({piece.corners, rounding_at(piece, frame, point)}, local) && scope.shape(record).contains(local);
}

bool holds_point(const Scope& scope, const PieceRecord& piece, Vec2 point) {
    return contains(piece.piece(), untransform_point(scope.frame(piece), point)) || is_in_a_cut(scope, piece, point);
}

bool touches_box(const Scope& scope, const PieceRecord& piece, const Aabb& box) {
    const Aabb tight = bounds(piece.piece(), scope.frame(piece));
    if (!overlaps(box, tight)) return false;
    // A convex piece is all in one part, so it is enough that the box covers it along one axis.
    if ((box.min.x <= tight.min.x && tight.max.x <= box.max.x) ||
        (box.min.y <= tight.min.y && tight.max.y <= box.max.y))
        return true;

    // Only the part about the piece matters, and the corners of a huge box would cost precision.
    const Aabb part = intersection(box, expanded(tight, taxicab_length(size(tight))));
    const Vec2 span = size(part);
    if (span == Vec2{}) return holds_point(scope, piece, part.min);
    const std::array rectangle{Corner{{0, 0}, {0, -1}}, Corner{{span.x, 0}, {1, 0}}, Corner{span, {0, 1}},
                               Corner{{0, span.y}, {-1, 0}}};
    const std::array line{rectangle[span.y == 0 ? 0 : 1], rectangle[span.y == 0 ? 2 : 3]};
    const Piece probe{span.x == 0 || span.y == 0 ? std::span<const Corner>(line) : rectangle};
    return overlaps(probe, {part.min, {}}, piece.piece(), scope.frame(piece));
}

struct Candidate {
    Index collider = no_index, piece = no_index;
    Separation gap{.distance = unlimited};

    [[nodiscard]] float distance() const { return maximum(gap.distance, 0.f); }
    /// Of colliders that are equally near, the lowest; of its pieces, the one that the point is deepest in.
    [[nodiscard]] bool precedes(const Candidate& other) const {
        if (distance() != other.distance()) return distance() < other.distance();
        if (collider != other.collider) return collider < other.collider;
        return gap.distance != other.gap.distance ? gap.distance < other.gap.distance : piece < other.piece;
    }
};

Candidate nearest_within(const Scope& scope, Vec2 point, float radius) {
    const auto with_rounding = [&](float distance) {
        return distance + 16 * relative_rounding * (taxicab_length(point) + distance);
    };
    Candidate best;
    float reach = with_rounding(radius);
    scope.broadphase.query_disk(point, reach, [&](Index index) {
        const Aabb& box = scope.broadphase.box(index);
        if (distance(point, clamp(point, box.min, box.max)) > reach) return;
        const PieceRecord& piece = scope.objects.pieces[index];
        Candidate next{piece.collider, index, separation(piece.piece(), scope.frame(piece), point)};
        if (next.gap.distance > 0 && is_in_a_cut(scope, piece, point)) next.gap.distance = 0;
        if (next.distance() > radius || !next.precedes(best) || !scope.admits(piece.collider)) return;
        best = next;
        reach = with_rounding(best.distance());
    });
    return best;
}

}  // namespace

void find_at_point(const Scope& scope, Vec2 point, Finds finds) {
    find_near(scope, {point, point}, finds,
              [&](Index, const PieceRecord& piece) { return holds_point(scope, piece, point); });
}

void find_in_box(const Scope& scope, const Aabb& box, Finds finds) {
    find_near(scope, box, finds, [&](Index index, const PieceRecord& piece) {
        return contains(box, scope.broadphase.box(index)) || touches_box(scope, piece, box);
    });
}

void find_in_shape(const Scope& scope, const Shape& shape, const Transform& transform, Finds finds) {
    for (const Piece& probe : shape.pieces()) {
        find_near(scope, bounds(probe, transform), finds, [&](Index, const PieceRecord& piece) {
            return overlaps(probe, transform, piece.piece(), scope.frame(piece));
        });
    }
}

NearestSurface nearest_surface(const Scope& scope, Vec2 point, float max_distance) {
    // The search grows, so that its cost follows the distance found and not the one allowed.
    const float farthest = minimum(max_distance, Scope::horizon);
    float radius = minimum(scope.units_per_meter, farthest);
    Candidate best = nearest_within(scope, point, radius);
    while (best.piece == no_index && radius < farthest) {
        radius = minimum(4 * radius, farthest);
        best = nearest_within(scope, point, radius);
    }
    if (best.piece == no_index) return {};
    if (best.gap.distance > 0) return {best.collider, best.gap.point_a, best.gap.normal, best.gap.distance};

    const PieceRecord& piece = scope.objects.pieces[best.piece];
    const bool may_face_a_cut = has_cuts(scope, piece) && (piece.radius == 0 || best.gap.distance < 0);
    return {best.collider, point,
            may_face_a_cut ? outline_normal(scope.shape(piece), scope.frame(piece), point) : best.gap.normal, 0};
}

}  // namespace rigid::inline v1::detail
