#pragma once

#include <rigid/tuning.hpp>

#include "contacts/contacts.hpp"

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

/// Gives a pair that has a manifold the blend of its two materials.
inline void mix_materials(Contacts& contacts, const Catalog& catalog, const Tuning& tuning, Index index) {
    const Pair& pair = contacts.pairs[index];
    const PieceRecord &piece_a = catalog.pieces[pair.piece[0]], &piece_b = catalog.pieces[pair.piece[1]];
    const ColliderDef &a = catalog.colliders[piece_a.collider].def, &b = catalog.colliders[piece_b.collider].def;
    DetailBlock& details = contacts.tables[pair.table].details.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    contacts.tables[pair.table].rows.block_of(pair.lane).friction[at] =
        combine(tuning.friction_combine, a.friction, b.friction);
    details.restitution[at] = combine(tuning.restitution_combine, a.restitution, b.restitution);
    details.surface_speed[at] = a.surface_speed + b.surface_speed;
    details.rolling_arm[at] =
        maximum(a.rolling_resistance, b.rolling_resistance) * maximum(piece_a.radius, piece_b.radius);
    if (details.rolling_arm[at] == 0) details.rolling_impulse[at] = 0;
}

}  // namespace rigid::inline v1::detail
