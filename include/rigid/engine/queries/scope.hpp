#pragma once

#include <rigid/engine/broadphase/broadphase.hpp>
#include <rigid/engine/model/body_arrays.hpp>
#include <rigid/query.hpp>

namespace rigid::inline v1::detail {

/// What a query looks through, and which colliders it may find. Queries keep their scratch space on the stack, so any
/// number of them may run at once.
struct Scope {
    const ObjectStore& objects;
    const BodyArrays& bodies;
    const Broadphase& broadphase;
    float units_per_meter = 1;

    std::uint64_t mask = ~std::uint64_t{0};
    bool sensors = false;
    Index ignored_body = no_index;
    Sink<Index>* predicate = nullptr;  ///< Takes a collider. Null accepts all.

    /// Colliders' records are large and cold, so ask this after the geometry has said yes.
    [[nodiscard]] bool admits(Index collider) const {
        const ColliderRecord& record = objects.colliders[collider];
        return (record.def.filter.category & mask) != 0 && (sensors || !record.def.sensor) &&
               record.body != ignored_body && (predicate == nullptr || predicate->take(collider));
    }

    [[nodiscard]] const Transform& frame(const PieceRecord& piece) const {
        return frame_of(objects, bodies, piece.body);
    }
    [[nodiscard]] const Shape& shape(const PieceRecord& piece) const {
        return *objects.colliders[piece.collider].shape;
    }

    /// Visits each piece that may overlap a box of any size, in no order that a result may depend on.
    template <class Visit>
    void for_each_piece_near(const Aabb& box, Visit visit) const {
        const Vec2 corner{horizon, horizon};
        broadphase.query({clamp(box.min, -corner, corner), clamp(box.max, -corner, corner)}, [&](Index piece) {
            visit(piece, objects.pieces[piece]);
            return true;
        });
    }

    /// Far beyond any body, yet small enough for the broadphase's keys.
    static constexpr float horizon = 1e9f;
};

/// Where a ray, or a shape on its way, meets a piece.
struct PieceHit {
    Index collider = no_index, piece = no_index;
    Vec2 point{}, normal{};
    float fraction = 1;

    [[nodiscard]] bool found() const { return piece != no_index; }
    /// Ties go to the lower index.
    [[nodiscard]] bool precedes(const PieceHit& other) const {
        if (fraction != other.fraction) return fraction < other.fraction;
        return collider != other.collider ? collider < other.collider : piece < other.piece;
    }
};

[[nodiscard]] inline Aabb intersection(const Aabb& a, const Aabb& b) {
    return {maximum(a.min, b.min), minimum(a.max, b.max)};
}

}  // namespace rigid::inline v1::detail
