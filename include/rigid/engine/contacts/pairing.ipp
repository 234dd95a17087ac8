#include <rigid/engine/contacts/pairing.hpp>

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

bool is_seamed(const ObjectStore& objects, const BodyArrays& bodies, Index index) {
    const PieceRecord& piece = objects.pieces[index];
    const Index slot = bodies.slot_of[piece.body];
    if (slot == 0 || piece.compound) return true;
    return !bodies.links[slot].dynamic &&
           objects.bodies[piece.body].first_piece != objects.bodies[piece.body].last_piece;
}

bool kinds_can_pair(const ObjectStore& objects, const BodyArrays& bodies, Index piece_a, Index piece_b) {
    const PieceRecord &a = objects.pieces[piece_a], &b = objects.pieces[piece_b];
    if (a.body == b.body) return false;
    if (a.sensor && b.sensor && !objects.material(piece_a).sees_sensors && !objects.material(piece_b).sees_sensors)
        return false;
    const Index slot_a = bodies.slot_of[a.body], slot_b = bodies.slot_of[b.body];
    if (a.sensor || b.sensor || a.character || b.character) return slot_a != 0 || slot_b != 0;
    return bodies.links[slot_a].dynamic || bodies.links[slot_b].dynamic;
}

bool can_collide(const ObjectStore& objects, const BodyArrays& bodies, Index piece_a, Index piece_b) {
    if (!kinds_can_pair(objects, bodies, piece_a, piece_b)) return false;
    const PieceRecord &a = objects.pieces[piece_a], &b = objects.pieces[piece_b];
    const Links &links_a = bodies.links[bodies.slot_of[a.body]], &links_b = bodies.links[bodies.slot_of[b.body]];
    if (!can_meet(objects.colliders[a.collider].def.filter, objects.colliders[b.collider].def.filter)) return false;
    // A grappling hook must not let a character fall through the level.
    const bool grapples = (a.character || b.character) && !links_a.dynamic && !links_b.dynamic;
    if ((links_a.jointed || links_b.jointed) && !grapples && objects.kept_apart(a.body, b.body)) return false;
    return !objects.hooks.allows || objects.hooks.allows(a.collider, b.collider);
}

Pair pair_of_pieces(const ObjectStore& objects, const BodyArrays& bodies, Index piece_a, Index piece_b) {
    const PieceRecord &a = objects.pieces[piece_a], &b = objects.pieces[piece_b];
    const ColliderDef &def_a = objects.colliders[a.collider].def, &def_b = objects.colliders[b.collider].def;
    const std::array slots{bodies.slot_of[a.body], bodies.slot_of[b.body]};
    const bool sensor = a.sensor || b.sensor;
    const bool unsolved =
        !sensor && (a.character || b.character) && !bodies.links[slots[0]].dynamic && !bodies.links[slots[1]].dynamic;
    return {.piece = {piece_a, piece_b},
            .slot = slots,
            .route = route_for(std::max(a.count, b.count), std::min(a.count, b.count)),
            .b_leads = b.count > a.count,
            .sensor = sensor || unsolved,
            .unsolved = unsolved,
            .two_sensors = a.sensor && b.sensor,
            .one_way = def_a.one_way != Vec2{} || def_b.one_way != Vec2{} || a.one_sided() || b.one_sided(),
            .seamed_a = is_seamed(objects, bodies, piece_a),
            .seamed_b = b.compound,
            .compound = a.compound || b.compound,
            .events = def_a.events && def_b.events};
}

Index add_pair(Contacts& contacts, const ObjectStore& objects, BodyArrays& bodies, Index piece_a, Index piece_b) {
    if (!can_collide(objects, bodies, piece_a, piece_b)) return no_index;
    const auto slot_of = [&](Index piece) { return bodies.slot_of[objects.pieces[piece].body]; };
    if (belongs_second(bodies, slot_of(piece_a), slot_of(piece_b))) std::swap(piece_a, piece_b);
    return contacts.add(bodies, pair_of_pieces(objects, bodies, piece_a, piece_b));
}

Index ensure_pair(Contacts& contacts, const ObjectStore& objects, BodyArrays& bodies, Index piece_a, Index piece_b) {
    const Index found = contacts.find(objects, bodies, piece_a, piece_b);
    return found != no_index ? found : add_pair(contacts, objects, bodies, piece_a, piece_b);
}

}  // namespace rigid::inline v1::detail
