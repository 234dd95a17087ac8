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

}  // namespace

bool is_seamed(const Catalog& catalog, const Movers& movers, Index index) {
    const PieceRecord& piece = catalog.pieces[index];
    const Index slot = movers.slot_of[piece.body];
    if (slot == 0 || piece.compound) return true;
    return !movers.links[slot].dynamic &&
           catalog.bodies[piece.body].first_piece != catalog.bodies[piece.body].last_piece;
}

bool can_collide(const Catalog& catalog, const Movers& movers, Index piece_a, Index piece_b) {
    const PieceRecord &a = catalog.pieces[piece_a], &b = catalog.pieces[piece_b];
    if (a.body == b.body || (a.sensor && b.sensor)) return false;
    const Index slot_a = movers.slot_of[a.body], slot_b = movers.slot_of[b.body];
    const Links &links_a = movers.links[slot_a], &links_b = movers.links[slot_b];
    if (a.sensor || b.sensor ? slot_a == 0 && slot_b == 0 : !links_a.dynamic && !links_b.dynamic) return false;
    if (!can_meet(catalog.colliders[a.collider].def.filter, catalog.colliders[b.collider].def.filter)) return false;
    if ((links_a.jointed || links_b.jointed) && catalog.kept_apart(a.body, b.body)) return false;
    return !catalog.hooks.allows || catalog.hooks.allows(a.collider, b.collider);
}

Pair pair_of_pieces(const Catalog& catalog, const Movers& movers, Index piece_a, Index piece_b) {
    const PieceRecord &a = catalog.pieces[piece_a], &b = catalog.pieces[piece_b];
    const ColliderDef &def_a = catalog.colliders[a.collider].def, &def_b = catalog.colliders[b.collider].def;
    return {.piece = {piece_a, piece_b},
            .slot = {movers.slot_of[a.body], movers.slot_of[b.body]},
            .route = route_for(std::max(a.count, b.count), std::min(a.count, b.count)),
            .b_leads = b.count > a.count,
            .sensor = a.sensor || b.sensor,
            .one_way = def_a.one_way != Vec2{} || def_b.one_way != Vec2{},
            .seamed_a = is_seamed(catalog, movers, piece_a),
            .seamed_b = b.compound,
            .compound = a.compound || b.compound,
            .events = def_a.events && def_b.events};
}

Index add_pair(Contacts& contacts, const Catalog& catalog, Movers& movers, Index piece_a, Index piece_b) {
    if (!can_collide(catalog, movers, piece_a, piece_b)) return no_index;
    const auto slot_of = [&](Index piece) { return movers.slot_of[catalog.pieces[piece].body]; };
    if (belongs_second(movers, slot_of(piece_a), slot_of(piece_b))) std::swap(piece_a, piece_b);
    return contacts.add(movers, pair_of_pieces(catalog, movers, piece_a, piece_b));
}

Index ensure_pair(Contacts& contacts, const Catalog& catalog, Movers& movers, Index piece_a, Index piece_b) {
    const Index found = contacts.find(catalog, movers, piece_a, piece_b);
    return found != no_index ? found : add_pair(contacts, catalog, movers, piece_a, piece_b);
}

}  // namespace rigid::inline v1::detail
