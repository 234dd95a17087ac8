#pragma once

#include <rigid/engine/simd/by_width.hpp>
#include <rigid/engine/simd/lanes.hpp>
#include <rigid/geometry/piece.hpp>

namespace rigid::inline v1::detail {

/// Up to a block of moving pieces, which may have left their boxes. Spare lanes must name some piece.
struct BoxBatch {
    std::array<const Corner*, block_width> corners{};
    Indices last_corner{}, piece{}, slot{};
    Floats radius{};
    Index size = 0, most_corners = 0;

    const Transform* frames = nullptr;  ///< By slot.
    const Aabb* boxes = nullptr;        ///< By piece.
    float margin = 0, room = 0;         ///< What a box must have around its piece, and what a new one has beyond that.

    std::array<Aabb, block_width> new_box{};
    Floats clearance{};  ///< How far it can move in the box that it is to have.
};

struct BoxKernels {
    unsigned (*check)(BoxBatch&);  ///< Returns a bit for each lane that needs its new box.
};

/// One corner of each piece, or else its last, for a gather.
struct CornersOf {
    const BoxBatch& batch;
    Index first_lane, corner;
    RIGID_INLINE const Corner& operator[](Index lane) const {
        return batch.corners[first_lane + lane][minimum(corner, batch.last_corner[first_lane + lane])];
    }
};

}  // namespace rigid::inline v1::detail
