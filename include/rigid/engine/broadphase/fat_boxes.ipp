#include <rigid/engine/broadphase/fat_boxes.hpp>

namespace rigid::inline v1::detail {

void refresh_boxes(Broadphase& broadphase, const ObjectStore& objects, BodyArrays& bodies, std::span<const Index> slots,
                   float margin) {
    const float room = 0.625f * margin;
    broadphase.move_many(count(slots), 128, [&](Share share, const auto& move) {
        const auto piece_ahead = [&](Index i) { return bodies.links[slots[minimum(i, share.end - 1)]].first_piece; };
        for (Index i = share.begin; i < share.end; ++i) {
            if (const Index piece = piece_ahead(i + 12); piece != no_index) {
                prefetch(objects.pieces[piece]);
                prefetch(broadphase.box(piece));
            }
            if (const Index piece = piece_ahead(i + 6); piece != no_index) prefetch(*objects.pieces[piece].corners);
            const Index slot = slots[i];
            float slack = unlimited;
            for (Index piece = bodies.links[slot].first_piece; piece != no_index;) {
                const PieceRecord& record = objects.pieces[piece];
                const Aabb needed = expanded(bounds(record.piece(), bodies.frame[slot]), 0.5f * margin);
                const Vec2 spare =
                    minimum(needed.min - broadphase.box(piece).min, broadphase.box(piece).max - needed.max);
                float clearance = minimum(spare.x, spare.y);
                if (clearance < 0) {
                    move(piece, expanded(needed, room));
                    clearance = room;
                }
                slack = minimum(slack, clearance);
                piece = record.next;
            }
            bodies.slack[slot] = slack;
        }
    });
}

}  // namespace rigid::inline v1::detail
