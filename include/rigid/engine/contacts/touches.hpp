// Pairs as the game sees them: by collider, in world space.
#pragma once

#include <rigid/collision/manifold.hpp>
#include <rigid/engine/contacts/contacts.hpp>

namespace rigid::inline v1::detail {

/// Whether the first of two colliders is a in their touch. That is the sensor; of two, the one that sees the other; and
/// otherwise the lower index.
[[nodiscard]] inline bool is_side_a(const ObjectStore& objects, Index collider, Index other) {
    const ColliderDef &own = objects.colliders[collider].def, &others = objects.colliders[other].def;
    if (own.sensor != others.sensor) return own.sensor;
    return own.sensor && own.sees_sensors != others.sees_sensors ? own.sees_sensors : collider < other;
}

/// See is_side_a for the order.
struct TouchRecord {
    std::array<Index, 2> collider{};
    Vec2 normal{}, point{};
    float depth = 0, approach_speed = 0, impulse = 0, friction_impulse = 0;
    bool sensor = false;
    bool compound = false;
    bool began_now = false;
    std::uint64_t step = 0;

    /// Takes in another face of the same two colliders.
    void merge(const TouchRecord& face, float& strongest);
};

struct TouchReader {
    const ObjectStore& objects;
    const BodyArrays& bodies;
    const Contacts& contacts;

    /// Rebuilt from the pair's rows. Its points go with b.
    [[nodiscard]] Manifold manifold(const Pair& pair) const;
    [[nodiscard]] TouchRecord face(const Pair& pair) const;
    [[nodiscard]] TouchRecord whole(const Pair& pair) const;  ///< With all other faces of its two colliders.

    /// Visits the index of each pair by which two colliders touch.
    template <class Visit>
    void for_each_face(std::array<Index, 2> colliders, Visit visit) const {
        const auto slot_of = [&](Index collider) { return bodies.slot_of[objects.colliders[collider].body]; };
        if (belongs_second(bodies, slot_of(colliders[0]), slot_of(colliders[1]))) std::swap(colliders[0], colliders[1]);
        if (slot_of(colliders[1]) == 0) return;
        contacts.for_each_pair_of_collider(objects, bodies, colliders[1], [&](Index index, Index side) {
            const Pair& pair = contacts.pairs[index];
            if (pair.touching() && objects.pieces[pair.piece[1 - side]].collider == colliders[0]) visit(index);
        });
    }
};

}  // namespace rigid::inline v1::detail
