#pragma once

#include <rigid/collision/time_of_impact.hpp>
#include <rigid/engine/model/body_arrays.hpp>
#include <rigid/tuning.hpp>

#include <optional>

namespace rigid::inline v1::detail {

/// A moving body's path over the last step.
[[nodiscard]] inline Sweep sweep_of(const BodyArrays& bodies, Index slot) {
    const Center &from = bodies.previous[slot], &to = bodies.center[slot];
    return {bodies.form[slot].local_center, from.position, from.heading.angle, to.position - from.position,
            (to.heading.angle - from.heading.angle) + (to.heading.turns - from.heading.turns) * (2 * pi)};
}

[[nodiscard]] inline Sweep sweep_of(const BodyRecord& unmoving) {
    return {.center = unmoving.frame.position, .angle = unmoving.def.angle};
}

/// Holds a moving body's piece all along its path. `start` must hold it at the beginning.
[[nodiscard]] Aabb swept_box(const BodyArrays& bodies, Index slot, const Sweep& sweep, const Piece& piece,
                             const Aabb& start);

[[nodiscard]] inline Aabb swept_box(const BodyArrays& bodies, Index slot, const Sweep& sweep, const Piece& piece) {
    return swept_box(bodies, slot, sweep, piece, bounds(piece, transform_at(sweep, 0)));
}

/// Where a moving piece must stop so as not to sink far into an obstacle. The normal leads out of
/// the obstacle. Grazing it, sliding along it and crossing a seam of it are not impacts.
[[nodiscard]] std::optional<CastHit> find_impact(const Piece& obstacle, const Sweep& obstacle_sweep,
                                                 const Piece& moving, const Sweep& sweep, const Tuning& tuning);

}  // namespace rigid::inline v1::detail
