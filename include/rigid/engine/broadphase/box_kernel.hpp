#ifndef RIGID_HAS_BOX_KERNEL
#define RIGID_HAS_BOX_KERNEL

#include <rigid/engine/broadphase/box_task.hpp>
#include <rigid/engine/simd/wide_math.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
unsigned check_boxes(BoxBatch& batch) {
    unsigned left = 0;
    for (Cursor<Real> at{0}; at.lane < batch.size; at.lane += Real::width) {
        const Columns<Real> frame = at.gather(batch.frames, batch.slot), old = at.gather(batch.boxes, batch.piece);
        WideVec<Real> low{unlimited, unlimited}, high = -low;
        for (Index k = 0; k < batch.most_corners; ++k) {
            const Columns<Real> corner = Real::gather(CornersOf{batch, at.lane, k});
            const WideVec<Real> point = WideVec<Real>{corner.x, corner.y}.rotated({frame.z, frame.w});
            low = {minimum(low.x, point.x), minimum(low.y, point.y)};
            high = {maximum(high.x, point.x), maximum(high.y, point.y)};
        }
        const WideVec<Real> position{frame.x, frame.y}, radius{at(batch.radius), at(batch.radius)};
        const WideVec<Real> margin{batch.margin, batch.margin};
        low = ((low - radius) + position) - margin;
        high = ((high + radius) + position) + margin;

        const Real clearance = minimum(minimum(low.x - old.x, old.z - high.x), minimum(low.y - old.y, old.w - high.y));
        const Real room = batch.room;
        Real::scatter(&batch.new_box[at.lane], {low.x - room, low.y - room, high.x + room, high.y + room});
        at.put(batch.clearance, select(clearance < 0.f, room, clearance));
        left |= bits(clearance < 0.f) << at.lane;
    }
    return left & ((1U << batch.size) - 1);
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
