// Surfaces that are not simply solid: one-way colliders, one-sided edges, and faces that a neighbour buries.
#pragma once

#include <rigid/collision/manifold.hpp>
#include <rigid/collision/placed.hpp>
#include <rigid/engine/broadphase/broadphase.hpp>
#include <rigid/engine/contacts/contacts.hpp>

namespace rigid::inline v1::detail {

/// Whether a piece is solid to what presses on it against this world normal.
[[nodiscard]] inline bool is_solid_along(const ColliderDef& def, const Transform& frame, Vec2 outward) {
    return def.one_way == Vec2{} || dot(rotate(frame.rotation, def.one_way), outward) > 0.5f * length(def.one_way);
}

[[nodiscard]] inline Manifold reversed(Manifold manifold) {
    manifold.normal = -manifold.normal;
    if (manifold.count == 2) std::swap(manifold.points[0], manifold.points[1]);
    return manifold;
}

/// Whether a piece hides the faces of a surface that it covers, from this visitor.
[[nodiscard]] bool can_bury(const ObjectStore& objects, const BodyArrays& bodies, Index neighbor, Index surface,
                            Index visitor);

/// How fast a manifold's fastest point closes, or zero. Its points are relative to b's centre of mass, and that is
/// `offset` from a's.
[[nodiscard]] float approach_speed(const BodyArrays& bodies, const Pair& pair, const Manifold& manifold, Vec2 offset);

/// Amends the manifolds of the pairs that need it. Their points are relative to b's centre of mass.
struct Surfaces {
    const ObjectStore& objects;
    const BodyArrays& bodies;
    const Broadphase& broadphase;
    float margin;
    float last_dt;
    Array<Index>& found;  ///< Scratch space, as is `neighbors`.
    Array<Placed>& neighbors;

    [[nodiscard]] Placed placed(const Pair& pair, Index piece) const;
    [[nodiscard]] Manifold without_seams(const Pair& pair, Manifold manifold) const;
    /// Whether a one-way or one-sided pair is solid now.
    [[nodiscard]] bool holds(const Pair& pair, const Manifold& manifold) const;
    /// The same for a character, which keeps a skin's distance from what holds it.
    [[nodiscard]] bool rests_on_solid_side(const Pair& pair, const Manifold& manifold) const;
    [[nodiscard]] bool meets_solid_sides(const Pair& pair, Vec2 normal) const;
    /// Whether a fast pair that has come within the margin will go by without touching.
    [[nodiscard]] bool passes_by(const Pair& pair, const Manifold& manifold) const;
    [[nodiscard]] float approach_speed(const Pair& pair, const Manifold& manifold) const {
        return detail::approach_speed(bodies, pair, manifold,
                                      bodies.center[pair.slot[1]].position - bodies.center[pair.slot[0]].position);
    }

private:
    [[nodiscard]] Manifold exposed(const Pair& pair, Index side, const Manifold& manifold) const;
    [[nodiscard]] bool is_sunk_in_front(const Pair& pair, Index side, Vec2 outward) const;
};

}  // namespace rigid::inline v1::detail
