#pragma once

#include <rigid/debug_draw.hpp>
#include <rigid/engine/model/object_store.hpp>

namespace rigid::inline v1::detail {

struct DrawnEnd {
    Transform frame;
    Vec2 local_center;  ///< Where the link from its anchor goes.
};

/// Its anchors, links and limits. `mark` is the size of a limit's arc.
void draw_joint(DebugDraw& draw, const JointRecord& joint, const DrawnEnd& a, const DrawnEnd& b, float mark);

}  // namespace rigid::inline v1::detail
