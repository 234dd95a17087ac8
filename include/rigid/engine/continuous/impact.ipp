#include <rigid/collision/distance.hpp>
#include <rigid/engine/contacts/surfaces.hpp>
#include <rigid/engine/continuous/impact.hpp>
#include <rigid/engine/model/one_sided.hpp>

namespace rigid::inline v1::detail {
namespace {

/// Whether a piece is solid where a visitor meets it. The hit's normal leads out of it.
bool meets_solid_side(const ObjectStore& objects, const SweptSide& surface, const SweptSide& visitor,
                      const CastHit& hit, float margin) {
    const PieceRecord& record = objects.pieces[surface.piece];
    const ColliderDef& def = objects.material(surface.piece);
    if (def.one_way == Vec2{} && !record.one_sided()) return true;

    const Transform start = transform_at(surface.sweep, 0);
    const Placed visitor_start{objects.pieces[visitor.piece].piece(), transform_at(visitor.sweep, 0)};
    const bool was_outside =
        separation(record.piece(), start, visitor_start.piece, visitor_start.transform).distance >= -margin;
    if (def.one_way != Vec2{} && !(was_outside && is_solid_along(def, start, hit.normal))) return false;
    if (!record.one_sided()) return true;

    const Transform there = transform_at(surface.sweep, hit.fraction);
    const Vec2 surface_motion = Leg{surface.sweep}.motion_of(hit.point, hit.fraction);
    const bool runs_in = runs_into_front(record, there, visitor.sweep.translation - surface_motion);
    const bool turns_in =
        runs_into_front(record, there, Leg{visitor.sweep}.motion_of(hit.point, hit.fraction) - surface_motion);
    // What began in front and heads through is stopped, however its spin has turned the normal.
    if (runs_in && is_in_front(record, start, visitor_start)) return true;
    return points_to_front(record, there, hit.normal) && turns_in &&
           (was_outside || is_in_front(record, start, visitor_start));
}

}  // namespace

bool is_solid_hit(const ObjectStore& objects, const BodyArrays& bodies, const Contacts& contacts,
                  const SweptSide& obstacle, const SweptSide& moving, const CastHit& hit, float margin) {
    if (objects.material(obstacle.piece).one_way != Vec2{} || objects.material(moving.piece).one_way != Vec2{}) {
        const Index pair = contacts.find(objects, bodies, moving.piece, obstacle.piece);
        if (pair != no_index && contacts.pairs[pair].dropping > 0) return false;
    }
    return meets_solid_side(objects, obstacle, moving, hit, margin) &&
           meets_solid_side(objects, moving, obstacle, {hit.point, -hit.normal, hit.fraction}, margin);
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
