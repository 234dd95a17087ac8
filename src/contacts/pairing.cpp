#include "contacts/pairing.hpp"

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

Route route_for(Index most_corners, Index fewest_corners) {
    if (most_corners > 8) return Route::General;
    if (most_corners == 1) return Route::Circles;
    if (fewest_corners == 1) return most_corners <= 4 ? Route::QuadCircle : Route::OctagonCircle;
    if (most_corners <= 4) return Route::Quads;
    return fewest_corners <= 4 ? Route::OctagonQuad : Route::Octagons;
}

/// The watch measures b's motion as seen from a, which is tightest with the smaller body as b.
bool belongs_second(const Movers& movers, Index slot, Index other_slot) {
    const Links &links = movers.links[slot], &other = movers.links[other_slot];
    if (slot == 0 || other_slot == 0) return other_slot == 0;
    return links.dynamic != other.dynamic ? links.dynamic : links.reach < 0.5f * other.reach;
}

}  // namespace

bool can_collide(const Catalog& catalog, const Movers& movers, Index piece_a, Index piece_b) {
    const PieceRecord &a = catalog.pieces[piece_a], &b = catalog.pieces[piece_b];
    if (a.body == b.body) return false;
    const Links &links_a = movers.links[movers.slot_of[a.body]], &links_b = movers.links[movers.slot_of[b.body]];
    if (!links_a.dynamic && !links_b.dynamic) return false;
    if (!can_meet(catalog.colliders[a.collider].def.filter, catalog.colliders[b.collider].def.filter)) return false;
    return !(links_a.jointed || links_b.jointed) || !catalog.kept_apart(a.body, b.body);
}

void add_pair(Contacts& contacts, const Catalog& catalog, Movers& movers, Index piece_a, Index piece_b) {
    if (!can_collide(catalog, movers, piece_a, piece_b)) return;
    const auto slot_of = [&](Index piece) { return movers.slot_of[catalog.pieces[piece].body]; };
    if (belongs_second(movers, slot_of(piece_a), slot_of(piece_b))) std::swap(piece_a, piece_b);
    const Index corners_a = catalog.pieces[piece_a].count, corners_b = catalog.pieces[piece_b].count;
    contacts.add(movers, {.piece = {piece_a, piece_b},
                          .slot = {slot_of(piece_a), slot_of(piece_b)},
                          .route = route_for(std::max(corners_a, corners_b), std::min(corners_a, corners_b)),
                          .b_leads = corners_b > corners_a});
}

void ensure_pair(Contacts& contacts, const Catalog& catalog, Movers& movers, Index piece_a, Index piece_b) {
    const auto slot_of = [&](Index piece) { return movers.slot_of[catalog.pieces[piece].body]; };
    // The smaller body's list is likely the shorter.
    const bool search_a = belongs_second(movers, slot_of(piece_a), slot_of(piece_b));
    const Index piece = search_a ? piece_a : piece_b, other = search_a ? piece_b : piece_a;
    if (contacts.find(movers, slot_of(piece), piece, other) == no_index)
        add_pair(contacts, catalog, movers, piece_a, piece_b);
}

}  // namespace rigid::inline v1::detail
