// The broadphase in a snapshot. Its bands mix statics with moving bodies, so they are not saved. A static piece's box
// follows from the object store; the moving bodies' boxes, and the edits that wait to be filed, are saved and posted
// again.
#pragma once

#include <rigid/engine/snapshot/packing.hpp>
#include <rigid/engine/world/state.hpp>

namespace rigid::inline v1::detail {

/// Visits each piece that has a box of its own, in an order that follows from the slots.
template <class Visit>
void for_each_moving_piece(const State& state, Visit visit) {
    for (Index slot = BodyArrays::first; slot < state.bodies.end(); ++slot) {
        for (Index piece = state.bodies.links[slot].first_piece; piece != no_index;
             piece = state.objects.pieces[piece].next)
            visit(piece);
    }
}

template <class Archive>
void save_proxies(const State& state, Archive& archive) {
    const Broadphase& broadphase = state.broadphase;
    for_each_moving_piece(state, [&](Index piece) { archive.value(broadphase.box(piece)); });
    archive.value(broadphase.pending());
    for (const Index piece : broadphase.pending_proxies())
        archive.value(Broadphase::Edit{piece, broadphase.filed_box(piece)});
}

/// Before the object store is replaced: lists in State::scratch the pieces whose proxies may differ in the other.
void note_edited_pieces(State& state, const ObjectStore& other);
/// After it has been. `refit` if the size of every box has changed.
void restore_proxies(State& state, Unpacker& saved, bool refit);

}  // namespace rigid::inline v1::detail
