#include <rigid/engine/broadphase/fat_boxes.hpp>

#include <bit>

namespace rigid::inline v1::detail {

void refresh_boxes(Broadphase& broadphase, const ByWidth<BoxKernels>& kernels, const ObjectStore& objects,
                   BodyArrays& bodies, std::span<const Index> slots, float margin) {
    if (slots.empty()) return;
    broadphase.move_many(count(slots), 128, [&](Share share, const auto& move) {
        static constexpr Corner nothing{};
        BoxBatch batch{.frames = bodies.frame.data(),
                       .boxes = broadphase.boxes(),
                       .margin = 0.5f * margin,
                       .room = 0.625f * margin};
        batch.corners.fill(&nothing);
        const auto flush = [&] {
            for (unsigned left = kernels.for_lanes(batch.size).check(batch); left != 0; left &= left - 1) {
                const auto lane = static_cast<Index>(std::countr_zero(left));
                move(batch.piece[lane], batch.new_box[lane]);
            }
            for (Index lane = 0; lane < batch.size; ++lane)
                bodies.slack[batch.slot[lane]] = minimum(bodies.slack[batch.slot[lane]], batch.clearance[lane]);
            batch.size = batch.most_corners = 0;
        };

        for (Index i = share.begin; i < share.end; ++i) {
            if (const Index ahead = bodies.links[slots[minimum(i + 12, share.end - 1)]].first_piece;
                ahead != no_index) {
                prefetch(objects.pieces[ahead]);
                prefetch(broadphase.box(ahead));
            }
            const Index slot = slots[i];
            bodies.slack[slot] = unlimited;
            for (Index piece = bodies.links[slot].first_piece; piece != no_index;) {
                const PieceRecord& record = objects.pieces[piece];
                const Index lane = batch.size++;
                // A spare lane must not read a box that another thread writes.
                if (lane == 0) batch.piece.fill(piece);
                prefetch(*record.corners);
                batch.corners[lane] = record.corners;
                batch.last_corner[lane] = record.count - 1U;
                batch.piece[lane] = std::exchange(piece, record.next);
                batch.slot[lane] = slot;
                batch.radius[lane] = record.radius;
                batch.most_corners = maximum<Index>(batch.most_corners, record.count);
                if (batch.size == block_width) flush();
            }
        }
        flush();
    });
}

}  // namespace rigid::inline v1::detail
