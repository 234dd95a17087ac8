// Manifolds for pieces of up to eight corners, a pair to a lane and without branches.
//
// Lanes with fewer corners than the batch's most read repeats of their first ones. Searches keep the first of equals,
// so a repeat never wins and a pair's manifold does not depend on its batch.
#ifndef RIGID_HAS_COLLIDE_KERNEL
#define RIGID_HAS_COLLIDE_KERNEL

#include <rigid/engine/contacts/tasks.hpp>
#include <rigid/engine/simd/wide_math.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

/// A piece's core, turned to the world's axes and relative to the batch's origin.
template <class Real>
struct WidePiece {
    std::array<WideVec<Real>, 9> point;  ///< The first comes again after the last.
    std::array<WideVec<Real>, 8> normal;
    Index count;

    RIGID_INLINE WidePiece(const PieceLanes& lanes, const CollideBatch& batch, Cursor<Real> at,
                           Index corners)  // NOLINT(*-member-init)
        : count(corners) {
        const Columns<Real> frame = Real::gather(Pointed<Transform>{lanes.frame.data() + at.lane, 0});
        const WideVec<Real> position = WideVec<Real>{frame.x, frame.y} - at(batch.origin), turn{frame.z, frame.w};
        for (Index k = 0; k < count; ++k) {
            const Columns<Real> corner = Real::gather(Pointed<Corner>{lanes.corners.data() + at.lane, k});
            point[k] = WideVec<Real>{corner.x, corner.y}.rotated(turn) + position;
            normal[k] = WideVec<Real>{corner.z, corner.w}.rotated(turn);
        }
        point[count] = point[0];
    }
};

template <class Real>
struct WideFace {
    Real score;
    Real index;
    WideVec<Real> from, to, normal;

    RIGID_INLINE static WideFace of(const WidePiece<Real>& piece, Index k, Real score) {
        return {score, static_cast<float>(k), piece.point[k], piece.point[k + 1], piece.normal[k]};
    }
    RIGID_INLINE static WideFace pick(typename Real::Mask mask, const WideFace& yes, const WideFace& no) {
        return {select(mask, yes.score, no.score), select(mask, yes.index, no.index), select(mask, yes.from, no.from),
                select(mask, yes.to, no.to), select(mask, yes.normal, no.normal)};
    }
    RIGID_INLINE void keep_better(const WideFace& other) { *this = pick(other.score > score, other, *this); }
};

template <class Real>
RIGID_INLINE Real height_above(const WidePiece<Real>& piece, Index face, const WidePiece<Real>& other) {
    Real lowest = piece.normal[face].dot(other.point[0]);
    for (Index k = 1; k < other.count; ++k) lowest = minimum(lowest, piece.normal[face].dot(other.point[k]));
    return lowest - piece.normal[face].dot(piece.point[face]);
}

/// The face of `piece` that `other` is farthest in front of.
template <class Real>
RIGID_INLINE WideFace<Real> separating_face(const WidePiece<Real>& piece, const WidePiece<Real>& other) {
    auto best = WideFace<Real>::of(piece, 0, height_above(piece, 0, other));
    for (Index k = 1; k < piece.count; ++k)
        best.keep_better(WideFace<Real>::of(piece, k, height_above(piece, k, other)));
    return best;
}

/// The face of `piece` that looks most along `direction`.
template <class Real>
RIGID_INLINE WideFace<Real> facing(const WidePiece<Real>& piece, const WideVec<Real>& direction) {
    auto best = WideFace<Real>::of(piece, 0, piece.normal[0].dot(direction));
    for (Index k = 1; k < piece.count; ++k)
        best.keep_better(WideFace<Real>::of(piece, k, piece.normal[k].dot(direction)));
    return best;
}

/// A manifold of one point, between the nearest points of two cores `distance` apart.
template <class Real>
RIGID_INLINE void put_single(CollideBatch& batch, Cursor<Real> at, const WideVec<Real>& trailing_point,
                             const WideVec<Real>& normal, Real distance) {
    const Real trailing_radius = at(batch.trailing.radius);
    const Real separation = distance - (at(batch.leading.radius) + trailing_radius);
    at.put(batch.normal, normal);
    at.put(batch.point[0], trailing_point - normal * (trailing_radius + 0.5f * separation));
    at.put(batch.separation[0], separation);
    at.put(batch.separation[1], unlimited);
    at.put(batch.id[0], 0.f);
    at.put(batch.gap, separation);
}

template <class Real>
void collide_circles(CollideBatch& batch) {
    for (Cursor<Real> at{0}; at.lane < batch.size; at.lane += Real::width) {
        const WidePiece<Real> a{batch.leading, batch, at, 1}, b{batch.trailing, batch, at, 1};
        const WideVec<Real> between = b.point[0] - a.point[0];
        const Real distance = between.length();
        const WideVec<Real> normal =
            select(distance > 1e-4f * batch.margin, between * (1.f / distance), WideVec<Real>{0.f, 1.f});
        put_single(batch, at, b.point[0], normal, distance);
    }
}

template <class Real>
void collide_polygon_circle(CollideBatch& batch) {
    for (Cursor<Real> at{0}; at.lane < batch.size; at.lane += Real::width) {
        const WidePiece<Real> polygon{batch.leading, batch, at, batch.leading.most_corners};
        const WidePiece<Real> circle{batch.trailing, batch, at, 1};
        const WideVec<Real> center = circle.point[0];
        const WideFace<Real> face = separating_face(polygon, circle);

        // Past an end of that face, the corner there is nearest. The slack admits a centre in line with a segment.
        const WideVec<Real> along = face.normal.perp();
        const auto before = along.dot(center - face.from) < 0.f, after = along.dot(center - face.to) > 0.f;
        const WideVec<Real> outward = center - select(before, face.from, face.to);
        const Real distance = outward.length();
        const auto at_corner = (before | after) & (face.score > -0.01f * distance) & (distance > 1e-4f * batch.margin);
        put_single(batch, at, center, select(at_corner, outward * (1.f / distance), face.normal),
                   select(at_corner, distance, face.score));
    }
}

/// An incident face cut to the width of a reference face. Its ends are in order along perp(reference.normal).
template <class Real>
struct WideClip {
    std::array<WideVec<Real>, 2> point;
    std::array<Real, 2> height;
    typename Real::Mask overlapping;

    RIGID_INLINE static WideClip of(const WideFace<Real>& reference, const WideFace<Real>& incident) {
        const WideVec<Real> along = reference.normal.perp(), edge = incident.from - incident.to;
        const Real width = along.dot(reference.to - reference.from);
        const Real low = along.dot(incident.to - reference.from), high = along.dot(incident.from - reference.from);
        const Real scale = inverse_or_zero(high - low);
        const WideVec<Real> first = incident.to + edge * (maximum(-low, 0.f) * scale);
        const WideVec<Real> second = incident.from - edge * (maximum(high - width, 0.f) * scale);
        return {{first, second},
                {reference.normal.dot(first - reference.from), reference.normal.dot(second - reference.from)},
                (high >= 0.f) & (low <= width)};
    }
};

/// Where the cores are apart and nearest corner to corner, the normal of rounded pieces runs between those corners.
template <class Real>
struct WideCorners {
    WideVec<Real> point;  ///< On the incident face.
    WideVec<Real> normal;
    Real distance;
    typename Real::Mask second_end;
    typename Real::Mask nearest;

    RIGID_INLINE static WideCorners of(const WideFace<Real>& reference, const WideFace<Real>& incident, float tiny) {
        const WideVec<Real> edge = reference.to - reference.from, incident_edge = incident.to - incident.from;
        const Real from_from = squared(incident.from - reference.from), from_to = squared(incident.to - reference.from);
        const Real to_from = squared(incident.from - reference.to), to_to = squared(incident.to - reference.to);
        const auto at_to = minimum(to_from, to_to) < minimum(from_from, from_to);
        const auto incident_to = select(at_to, to_to, from_to) < select(at_to, to_from, from_from);

        const WideVec<Real> point = select(incident_to, incident.to, incident.from);
        const WideVec<Real> between = point - select(at_to, reference.to, reference.from);
        const Real distance = between.length();
        const auto beyond_both = (between.dot(select(at_to, edge, -edge)) >= 0.f) &
                                 (between.dot(select(incident_to, incident_edge, -incident_edge)) <= 0.f);
        return {point, between * inverse_or_zero(distance), distance, at_to,
                beyond_both & (distance > tiny) & (reference.score > -0.01f * distance)};
    }

private:
    RIGID_INLINE static Real squared(const WideVec<Real>& v) { return v.dot(v); }
};

template <class Real>
void collide_polygons(CollideBatch& batch) {
    using Face = WideFace<Real>;
    for (Cursor<Real> at{0}; at.lane < batch.size; at.lane += Real::width) {
        const WidePiece<Real> a{batch.leading, batch, at, batch.leading.most_corners};
        const WidePiece<Real> b{batch.trailing, batch, at, batch.trailing.most_corners};
        const Face face_a = separating_face(a, b), face_b = separating_face(b, a);
        const Real radius_a = at(batch.leading.radius), radius_b = at(batch.trailing.radius),
                   radii = radius_a + radius_b;

        // The bias keeps the reference face from flickering between two that lie flat on each other.
        const auto flip = face_b.score > face_a.score + 0.02f * batch.margin;
        const Face reference = Face::pick(flip, face_b, face_a);
        const Face incident = Face::pick(flip, facing(a, -face_b.normal), facing(b, -face_a.normal));
        WideClip<Real> clip = WideClip<Real>::of(reference, incident);
        WideVec<Real> normal = reference.normal;
        Real gap = maximum(face_a.score, face_b.score);
        for (Real& height : clip.height) height = select(clip.overlapping, height, unlimited);

        if (bits(radii > 0.f) != 0) {
            const auto corners = WideCorners<Real>::of(reference, incident, 1e-4f * batch.margin);
            // Faces that lie along each other keep their two points, unless the clip cut off the nearest corner.
            const auto cut_off = minimum(clip.height[0], clip.height[1]) > corners.distance + 0.02f * batch.margin;
            const auto use = corners.nearest & (radii > 0.f) & (cut_off | (corners.normal.dot(normal) < 0.999f));
            normal = select(use, corners.normal, normal);
            gap = select(use, corners.distance, gap);
            for (std::size_t p = 0; p < 2; ++p) {
                const auto this_end = p == 0 ? ~corners.second_end : corners.second_end;
                clip.point[p] = select(use, corners.point, clip.point[p]);
                clip.height[p] = select(use, select(this_end, corners.distance, unlimited), clip.height[p]);
            }
        }

        // An id names the two faces and the end, so it holds whichever of them is the reference.
        const Real faces =
            16.f * select(flip, incident.index, reference.index) + 2.f * select(flip, reference.index, incident.index);
        const Real incident_radius = select(flip, radius_a, radius_b);
        for (std::size_t p = 0; p < 2; ++p) {
            const Real separation = select(flip, clip.height[1 - p], clip.height[p]) - radii;
            const WideVec<Real> core = select(flip, clip.point[1 - p], clip.point[p]);
            at.put(batch.point[p], core - normal * (incident_radius + 0.5f * separation));
            at.put(batch.separation[p], separation);
            at.put(batch.id[p], faces + static_cast<float>(p));
        }
        at.put(batch.normal, select(flip, -normal, normal));
        at.put(batch.gap, gap - radii);
    }
}

template <class Real>
void collide_batch(CollideBatch& batch) {
    if (batch.leading.most_corners == 1) return collide_circles<Real>(batch);
    if (batch.trailing.most_corners == 1) return collide_polygon_circle<Real>(batch);
    collide_polygons<Real>(batch);
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
