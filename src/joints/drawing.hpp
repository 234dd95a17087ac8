#pragma once

#include <rigid/debug_draw.hpp>

#include "model/movers.hpp"

namespace rigid::inline v1::detail {

/// Its anchors, links and limits. `mark` is the size of a limit's arc.
void draw_joint(DebugDraw& draw, const Catalog& catalog, const Movers& movers, const JointRecord& joint, float mark);

}  // namespace rigid::inline v1::detail
