// A piece's box in the broadphase is larger than the piece: by half the contact margin, so that pieces have a pair
// before they touch, and for a moving body by some room to move in.
#pragma once

#include <rigid/engine/broadphase/box_task.hpp>
#include <rigid/engine/broadphase/broadphase.hpp>
#include <rigid/engine/model/body_arrays.hpp>

#include <span>

namespace rigid::inline v1::detail {

[[nodiscard]] inline Aabb fat_box(const PieceRecord& piece, const Transform& frame, float margin, bool is_static) {
    return expanded(bounds(piece.piece(), frame), (is_static ? 0.5f : 1.125f) * margin);
}

/// Gives new boxes to the pieces of these slots that have left theirs.
void refresh_boxes(Broadphase& broadphase, const ByWidth<BoxKernels>& kernels, const ObjectStore& objects,
                   BodyArrays& bodies, std::span<const Index> slots, float margin);

}  // namespace rigid::inline v1::detail
