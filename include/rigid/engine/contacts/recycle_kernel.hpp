#ifndef RIGID_HAS_RECYCLE_KERNEL
#define RIGID_HAS_RECYCLE_KERNEL

#include <rigid/engine/contacts/tasks.hpp>
#include <rigid/engine/simd/wide_math.hpp>

#include <bit>

namespace rigid::inline v1::detail::RIGID_TARGET {

/// (cos - 1, sin) of a small angle.
template <class Real>
RIGID_INLINE WideVec<Real> slight_turn(Real angle) {
    const Real square = angle * angle;
    return {square * (square * (1.f / 24) - 0.5f), angle + angle * square * (square * (1.f / 120) - 1.f / 6)};
}

RIGID_INLINE void prefetch_recycling(const RecycleTask& task, Index block) {
    prefetch_block(task.recycle[block]);
    if (task.rows == nullptr) return;
    const RowBlock& rows = task.rows[block];
    prefetch_block(rows.normal);
    prefetch_block(rows.arm_a);
    prefetch_block(rows.arm_b);
    prefetch(rows.tangent_arm_a);
    prefetch(rows.tangent_arm_b);
    prefetch_block(rows.separation);
    prefetch_block(task.details[block].found_separation);
}

template <class Real>
void recycle_pairs(const RecycleTask& task) {
    // A kept normal does not turn with its bodies, so a box on a tilting plank would feel the slope this much late.
    const Real most_turn = task.rows != nullptr ? 0.05f : 0.2f;
    constexpr Index ahead = 6;

    for (Index i = task.begin - task.begin % Real::width; i < task.end; i += Real::width) {
        const Cursor<Real> at{i % block_width};
        if (should_prefetch(i, task.end, ahead)) prefetch_recycling(task, i / block_width + ahead);
        const RecycleBlock& recycle = task.recycle[i / block_width];
        const Columns<Real> a = at.gather(task.centers, recycle.slot_a), b = at.gather(task.centers, recycle.slot_b);
        const Real turn_a = a.z - at(recycle.angle_a), turn_b = b.z - at(recycle.angle_b);
        const WideVec<Real> offset{b.x - a.x, b.y - a.y}, moved = offset - at(recycle.offset);
        const WideVec<Real> change_a = slight_turn(turn_a);

        // The most that a point of b has moved, seen from a.
        const Real drift = (moved + offset.rotated({change_a.x, -change_a.y})).length() +
                           absolute(turn_b - turn_a) * at(recycle.reach);
        auto kept = (drift < at(recycle.allowance)) & (maximum(absolute(turn_a), absolute(turn_b)) < most_turn);

        const Columns<Real> box_a = at.gather(task.boxes, recycle.piece_a),
                            box_b = at.gather(task.boxes, recycle.piece_b);
        const unsigned lost =
            bits((box_a.x > box_b.z) | (box_b.x > box_a.z) | (box_a.y > box_b.w) | (box_b.y > box_a.w));

        if (task.rows != nullptr) {
            // The anchors move with their bodies: s = s₀ + n · (moved + (Rb - 1) rb - (Ra - 1) ra).
            RowBlock& rows = task.rows[i / block_width];
            const DetailBlock& details = task.details[i / block_width];
            const WideVec<Real> change_b = slight_turn(turn_b);
            const Real common =
                at(rows.normal).dot(moved) + change_b.x * at(rows.tangent_arm_b) - change_a.x * at(rows.tangent_arm_a);
            for (std::size_t p = 0; p < 2; ++p) {
                at.put(rows.separation[p], at(details.found_separation[p]) + common +
                                               (change_b.y * at(rows.arm_b[p]) - change_a.y * at(rows.arm_a[p])));
            }
            kept = kept & (minimum(at(rows.separation[0]), at(rows.separation[1])) <= task.margin);
        }

        for (unsigned found = bits(~kept) | lost; found != 0; found &= found - 1) {
            const auto lane = static_cast<Index>(std::countr_zero(found));
            if (i + lane < task.begin || i + lane >= task.end) continue;
            ((lost >> lane & 1) != 0 ? task.lost : task.stale).push_back(recycle.pair[at.lane + lane]);
        }
    }
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
