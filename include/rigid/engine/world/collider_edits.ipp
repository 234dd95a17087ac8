#include <rigid/collision/distance.hpp>
#include <rigid/engine/broadphase/fat_boxes.hpp>
#include <rigid/engine/contacts/materials.hpp>
#include <rigid/engine/contacts/pairing.hpp>
#include <rigid/engine/world/edits.hpp>
#include <rigid/engine/world/reporting.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {
namespace {

bool is_simulated(const State& state, Index collider) {
    return state.objects.bodies[state.objects.colliders[collider].body].def.enabled;
}

void make_pieces(State& state, Index collider, Index after) {
    state.objects.add_pieces(collider, after);
    state.contacts.reserve_pieces(state.objects.pieces.end());
    if (!is_simulated(state, collider)) return;
    state.objects.for_each_piece_of_collider(collider, [&](Index piece) { insert_proxy(state, piece); });
}

void destroy_pieces(State& state, Index collider) {
    if (is_simulated(state, collider)) {
        state.contacts.for_each_pair_of_collider(state.objects, state.bodies, collider,
                                                 [&](Index pair, Index) { drop_pair(state, pair); });
        state.objects.for_each_piece_of_collider(collider, [&](Index piece) { state.broadphase.remove(piece); });
    }
    state.objects.remove_pieces(collider);
}

/// A shape that has only grown or moved keeps its pairs, and so its impulses.
void reuse_pieces(State& state, Index collider) {
    const Piece* next = state.objects.colliders[collider].shape->pieces().data();
    state.objects.for_each_piece_of_collider(collider, [&](Index piece) {
        PieceRecord& record = state.objects.pieces.edit(piece);
        record.corners = next->corners.data();
        record.radius = next->radius;
        ++next;
        if (is_simulated(state, collider)) move_proxy(state, piece);
    });
    state.contacts.for_each_pair_of_collider(state.objects, state.bodies, collider, [&](Index pair, Index) {
        wake_pair(state, pair);
        state.contacts.invalidate(state.bodies, pair);
    });
}

/// The pieces of tiles stay, since their meshes know them by index.
void rebuild_tile_pairs(State& state, Index collider) {
    ObjectStore& objects = state.objects;
    state.contacts.for_each_pair_of_collider(objects, state.bodies, collider,
                                             [&](Index pair, Index) { drop_pair(state, pair); });
    const bool sensor = objects.colliders[collider].def.sensor;
    objects.for_each_piece_of_collider(collider, [&](Index piece) {
        if (objects.pieces[piece].sensor == sensor) return;
        objects.pieces.edit(piece).sensor = sensor;
        sensor ? ++objects.sensor_pieces : --objects.sensor_pieces;
    });
    refilter(state, collider);
}

Aabb box_for(const State& state, Index piece) {
    const PieceRecord& record = state.objects.pieces[piece];
    return fat_box(record, state.frame(record.body), state.tuning.contact_margin,
                   state.bodies.slot_of[record.body] == 0);
}

}  // namespace

Index add_collider(State& state, Index body, const Shape& shape, const ColliderDef& def) {
    const Index collider = state.objects.colliders.add({.body = body, .def = def, .shape = shape});
    make_pieces(state, collider, state.objects.bodies[body].last_piece);
    update_mass(state, body, collider);
    flush_if_many(state);
    return collider;
}

void remove_collider(State& state, Index collider) {
    const Index body = state.objects.colliders[collider].body;
    if (state.objects.colliders[collider].character) state.characters.forget(body);
    destroy_pieces(state, collider);
    state.events.freeze(state.objects);
    state.objects.colliders.remove(collider);
    update_mass(state, body);
}

void replace_shape(State& state, Index collider, const Shape& shape) {
    const auto old_pieces = state.objects.colliders[collider].shape->pieces(), new_pieces = shape.pieces();
    const bool alike = state.objects.colliders[collider].shape->ghosts().size() == shape.ghosts().size() &&
                       std::equal(old_pieces.begin(), old_pieces.end(), new_pieces.begin(), new_pieces.end(),
                                  [](const Piece& a, const Piece& b) { return a.corners.size() == b.corners.size(); });
    const Index after = state.objects.pieces[state.objects.colliders[collider].first_piece].previous;
    keep_touches_of_collider(state, collider);
    if (!alike) destroy_pieces(state, collider);
    const bool loses_materials = state.objects.colliders[collider].edge_materials &&
                                 (!has_edges(shape) || old_pieces.size() != new_pieces.size());
    if (loses_materials) state.objects.colliders.edit(collider).edge_materials = nullptr;
    state.objects.colliders.edit(collider).shape = shape;
    alike ? reuse_pieces(state, collider) : make_pieces(state, collider, after);
    if (loses_materials) remix(state, collider);

    const Index body = state.objects.colliders[collider].body;
    update_mass(state, body);
    state.wake(body);
    flush_if_many(state);
}

void rebuild(State& state, Index collider) {
    if (state.objects.colliders[collider].tile != 0) return rebuild_tile_pairs(state, collider);
    const Index after = state.objects.pieces[state.objects.colliders[collider].first_piece].previous;
    destroy_pieces(state, collider);
    make_pieces(state, collider, after);
    update_mass(state, state.objects.colliders[collider].body);
    flush_if_many(state);
}

void remix(State& state, Index collider) {
    state.contacts.for_each_pair_of_collider(state.objects, state.bodies, collider, [&](Index pair, Index) {
        wake_pair(state, pair);
        if (state.contacts.pairs[pair].has_manifold()) mix_materials(state.contacts, state.objects, state.tuning, pair);
    });
}

void refilter(State& state, Index collider) {
    if (!is_simulated(state, collider)) return;
    state.contacts.for_each_pair_of_collider(state.objects, state.bodies, collider, [&](Index index, Index) {
        const Pair& pair = state.contacts.pairs[index];
        if (!can_collide(state.objects, state.bodies, pair.piece[0], pair.piece[1])) drop_pair(state, index);
    });
    flush_edits(state);  // Or a box that is put back where it was filed would not make its pairs anew.
    state.objects.for_each_piece_of_collider(collider, [&](Index piece) {
        state.scratch.clear();
        state.broadphase.query(state.broadphase.box(piece), [&](Index other) {
            state.scratch.push_back(other);
            return true;
        });
        std::sort(state.scratch.begin(), state.scratch.end());
        for (const Index other : state.scratch) ensure_pair(state.contacts, state.objects, state.bodies, other, piece);
    });
}

void insert_proxy(State& state, Index piece) {
    state.broadphase.insert(piece, box_for(state, piece), state.bodies.slot_of[state.objects.pieces[piece].body] == 0);
}

void move_proxy(State& state, Index piece) { state.broadphase.move(piece, box_for(state, piece)); }

void wake_pair(State& state, Index pair) {
    const auto has_effect = [&](Index piece) {
        const ColliderId collider{state.objects.colliders.id(state.objects.pieces[piece].collider)};
        return state.areas.effect_of(collider).has_value();
    };
    // Water carries a body as a floor does.
    const Pair& both = state.contacts.pairs[pair];
    if (!both.has_manifold() && !(both.exposes() && (has_effect(both.piece[0]) || has_effect(both.piece[1])))) return;
    for (Index side = 0; side < 2; ++side) {
        const Links& links = state.bodies.links[state.contacts.pairs[pair].slot[side]];
        if (links.dynamic) state.wake(links.body);
    }
}

void end_touch(State& state, Index index) {
    note_parting(state, index);
    if (state.contacts.pairs[index].has_manifold()) state.contacts.stop_touching(state.bodies, index);
}

void drop_pair(State& state, Index pair) {
    wake_pair(state, pair);
    note_parting(state, pair);
    state.contacts.remove(state.bodies, pair);
}

void review_touches(State& state, Index body) {
    state.contacts.for_each_pair_of_body(state.objects, state.bodies, body, [&](Index index, Index) {
        const Pair& pair = state.contacts.pairs[index];
        if (pair.sensor) state.contacts.invalidate(state.bodies, index);
        if (!pair.has_manifold()) return;
        const PieceRecord &a = state.objects.pieces[pair.piece[0]], &b = state.objects.pieces[pair.piece[1]];
        const float gap = separation(a.piece(), state.frame(a.body), b.piece(), state.frame(b.body)).distance;
        if (gap > state.tuning.contact_margin) end_touch(state, index);
    });
}

void flush_edits(State& state) {
    finish_reshaping(state);
    // All are looked up before any is added, while the lists of new bodies are still empty.
    const auto found = state.broadphase.update(state.kernels->sweep_and_prune);
    state.scratch.clear();
    for (const ProxyPair pair : found) {
        const auto a = static_cast<Index>(pair), b = static_cast<Index>(pair >> 32);
        if (state.contacts.find(state.objects, state.bodies, a, b) == no_index)
            state.scratch.insert(state.scratch.end(), {a, b});
    }
    for (Index i = 0; i < state.scratch.size(); i += 2)
        add_pair(state.contacts, state.objects, state.bodies, state.scratch[i], state.scratch[i + 1]);
}

}  // namespace rigid::inline v1::detail
