#include <rigid/engine/broadphase/fat_boxes.hpp>

namespace rigid::inline v1::detail {

void refresh_boxes(Broadphase& broadphase, const ObjectStore& objects, BodyArrays& bodies, std::span<const Index> slots,
                   float margin) {
    const float room = 0.625f * margin;
    broadphase.move_many(count(slots), 128, [&](Share share, const auto& move) {
        for (const Index slot : slots.subspan(share.begin, share.end - share.begin)) {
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
