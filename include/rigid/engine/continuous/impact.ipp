#include <rigid/collision/distance.hpp>
#include <rigid/engine/continuous/impact.hpp>

namespace rigid::inline v1::detail {

Aabb swept_box(const BodyArrays& bodies, Index slot, const Sweep& sweep, const Piece& piece, const Aabb& start) {
    // An arc of angle θ strays from its chord by at most r θ² / 8, and never by more than 2 r.
    const float bulge = bodies.form[slot].core_reach * minimum(0.125f * sweep.turn * sweep.turn, 2.f);
    return expanded(merged(start, bounds(piece, bodies.frame[slot])), bulge);
}

std::optional<CastHit> find_impact(const Piece& obstacle, const Sweep& obstacle_sweep, const Piece& moving,
                                   const Sweep& sweep, const Tuning& tuning) {
    const float tolerance = 0.1f * tuning.contact_margin;
    const auto reaching = [&](const Piece& piece, float gap, float before = 1) {
        return time_of_impact(obstacle, obstacle_sweep, piece, sweep, gap, tolerance, before);
    };

    // Contacts undo an overlap on the right side for as long as the piece's middle stays out.
    const float thickness = inner_radius(moving);
    const float allowed =
        maximum(0.25f * thickness, minimum(2 * tuning.slop, 0.5f * tuning.contact_margin) + tolerance);
    const std::optional<CastHit> deep = reaching(moving, -allowed);
    if (!deep) return std::nullopt;

    const float gap = separation(obstacle, transform_at(obstacle_sweep, 0), moving, transform_at(sweep, 0)).distance;
    if (gap > 3 * tolerance) {
        const std::optional<CastHit> touch = reaching(moving, 0, deep->fraction);
        return touch ? touch : deep;
    }
    if (gap >= 0) return deep;

    // It began inside. It may go as much deeper again, until its middle would enter.
    const float deepest = maximum(0.9f * thickness, 2 * allowed);
    if (allowed - gap <= deepest) return reaching(moving, gap - allowed);
    const Corner middle{centroid(moving)};
    const float clearance =
        separation(obstacle, transform_at(obstacle_sweep, 0), transform_point(transform_at(sweep, 0), middle.point))
            .distance;
    if (clearance <= 0) return std::nullopt;
    return reaching({{&middle, 1}, 0}, 0.5f * minimum(clearance, tolerance));
}

}  // namespace rigid::inline v1::detail
