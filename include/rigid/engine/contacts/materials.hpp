#pragma once

#include <rigid/engine/contacts/contacts.hpp>
#include <rigid/tuning.hpp>

namespace rigid::inline v1::detail {

inline float combine(Combine rule, float a, float b) {
    switch (rule) {
        case Combine::GeometricMean: return a == b ? a : square_root(a * b);
        case Combine::Average: return 0.5f * (a + b);
        case Combine::Min: return minimum(a, b);
        case Combine::Max: return maximum(a, b);
        case Combine::Multiply: break;
    }
    return a * b;
}

RIGID_INLINE Blend blend_of(const Tuning& tuning, const ColliderDef& a, const ColliderDef& b) {
    return {combine(tuning.friction_combine, a.friction, b.friction),
            combine(tuning.restitution_combine, a.restitution, b.restitution), a.surface_speed + b.surface_speed,
            maximum(a.rolling_resistance, b.rolling_resistance)};
}

RIGID_INLINE Blend blend_of(const ObjectStore& objects, const Tuning& tuning, Index piece_a, Index piece_b) {
    const Index collider_a = objects.pieces[piece_a].collider, collider_b = objects.pieces[piece_b].collider;
    const ColliderRecord &a = objects.colliders[collider_a], &b = objects.colliders[collider_b];
    Blend blend = a.edge_materials || b.edge_materials
                      ? blend_of(tuning, objects.edge_material(piece_a), objects.edge_material(piece_b))
                      : blend_of(tuning, a.def, b.def);
    const Hooks& hooks = objects.hooks;
    if (hooks.friction) blend.friction = hooks.friction(collider_a, collider_b).value_or(blend.friction);
    if (hooks.restitution) blend.restitution = hooks.restitution(collider_a, collider_b).value_or(blend.restitution);
    return blend;
}

/// Gives a pair that has a manifold the blend of its two materials.
inline void mix_materials(Contacts& contacts, const ObjectStore& objects, const Tuning& tuning, Index index) {
    const Pair& pair = contacts.pairs[index];
    const PieceRecord &a = objects.pieces[pair.piece[0]], &b = objects.pieces[pair.piece[1]];
    const Blend blend = blend_of(objects, tuning, pair.piece[0], pair.piece[1]);
    DetailBlock& details = contacts.tables[pair.table].details.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    contacts.tables[pair.table].rows.block_of(pair.lane).friction[at] = blend.friction;
    details.restitution[at] = blend.restitution;
    details.surface_speed[at] = blend.surface_speed;
    details.rolling_arm[at] = blend.rolling_resistance * maximum(a.radius, b.radius);
    if (details.rolling_arm[at] == 0) details.rolling_impulse[at] = 0;
}

}  // namespace rigid::inline v1::detail
