#include <rigid/engine/broadphase/fat_boxes.hpp>
#include <rigid/engine/snapshot/proxies.hpp>

namespace rigid::inline v1::detail {
namespace {

void restore_unless_moving(State& state, Index index) {
    const ObjectStore& objects = state.objects;
    if (!objects.pieces.has(index)) return state.broadphase.discard(index);
    const PieceRecord& piece = objects.pieces[index];
    const BodyRecord& body = objects.bodies[piece.body];
    if (!body.def.enabled) return state.broadphase.discard(index);
    if (body.def.type == BodyType::Static)
        state.broadphase.put(index, fat_box(piece, body.frame, state.tuning.contact_margin, true), true);
}

}  // namespace

void note_edited_pieces(State& state, const ObjectStore& other) {
    const ObjectStore& own = state.objects;
    Array<Index>& pieces = state.scratch;
    pieces.clear();
    own.pieces.for_each_unshared(other.pieces, [&](Index piece) { pieces.push_back(piece); });
    own.bodies.for_each_unshared(other.bodies, [&](Index index) {
        if (index >= own.bodies.end() || !other.bodies.has(index)) return;
        const BodyRecord &now = own.bodies[index], &then = other.bodies[index];
        if (now.def.type != then.def.type || now.def.enabled != then.def.enabled || now.pose() != then.pose())
            other.for_each_piece_of_body(index, [&](Index piece) { pieces.push_back(piece); });
    });
}

void restore_proxies(State& state, Unpacker& saved, bool refit) {
    Broadphase& broadphase = state.broadphase;
    if (refit) state.objects.pieces.for_each([&](Index piece) { state.scratch.push_back(piece); });
    for (const Index piece : state.scratch) restore_unless_moving(state, piece);
    for_each_moving_piece(state, [&](Index piece) { broadphase.put(piece, saved.next<Aabb>(), false); });

    Array<Broadphase::Edit>& edits = state.saved_edits;
    saved.array(edits);
    broadphase.file_all_but(edits, state.kernels->sweep_and_prune);
}

}  // namespace rigid::inline v1::detail
