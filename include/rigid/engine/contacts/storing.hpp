// Writing what the narrowphase found into a pair's lanes.
#pragma once

#include <rigid/collision/manifold.hpp>
#include <rigid/engine/contacts/contacts.hpp>

namespace rigid::inline v1::detail {

/// Notes where the pair stands, and how far it may move from there. Returns the offset between its centres.
RIGID_INLINE Vec2 store_recycling(Contacts& contacts, const BodyArrays& bodies, const Pair& pair, float allowance,
                                  float reach) {
    RecycleBlock& recycle = contacts.tables[pair.table].recycle.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    const Center &a = bodies.center[pair.slot[0]], &b = bodies.center[pair.slot[1]];
    const Vec2 offset = b.position - a.position;
    recycle.offset.x[at] = offset.x;
    recycle.offset.y[at] = offset.y;
    recycle.angle_a[at] = a.heading.angle;
    recycle.angle_b[at] = b.heading.angle;
    recycle.reach[at] = reach;
    recycle.allowance[at] = allowance;
    return offset;
}

/// A point that persists keeps its impulse, wherever it now stands in the manifold.
inline void carry_impulses(RowBlock& rows, DetailBlock& details, Index at, Index ids) {
    const Index old_ids = std::exchange(details.ids[at], ids);
    const std::array impulses{rows.normal_impulse[0][at], rows.normal_impulse[1][at], 0.f};
    const std::array averages{details.normal_average[0][at], details.normal_average[1][at], 0.f};
    for (std::size_t p = 0; p < 2; ++p) {
        const Index id = ids >> 16 * p & no_point_id;
        std::size_t old = id == old_ids >> 16 ? 1 : 2;
        if (id == (old_ids & no_point_id)) old = 0;
        if (id != no_point_id && (old_ids & no_point_id) == foreseen_point_id) old = p;
        rows.normal_impulse[p][at] = impulses[old];
        details.normal_average[p][at] = averages[old];
    }
}

/// The manifold's points are relative to b's centre of mass.
RIGID_INLINE void store_manifold(Contacts& contacts, const Pair& pair, const Manifold& manifold, Vec2 offset) {
    RowBlock& rows = contacts.tables[pair.table].rows.block_of(pair.lane);
    DetailBlock& details = contacts.tables[pair.table].details.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    const Vec2 normal = manifold.normal;
    const std::array points{&manifold.points.front(), &manifold.points[manifold.count == 2 ? 1 : 0]};

    rows.normal.x[at] = normal.x;
    rows.normal.y[at] = normal.y;
    for (std::size_t p = 0; p < 2; ++p) {
        rows.arm_a[p][at] = cross(points[p]->point + offset, normal);
        rows.arm_b[p][at] = cross(points[p]->point, normal);
        rows.separation[p][at] = details.found_separation[p][at] = points[p]->separation;
    }
    const Vec2 middle = 0.5f * (points[0]->point + points[1]->point);
    rows.tangent_arm_a[at] = dot(middle + offset, normal);
    rows.tangent_arm_b[at] = dot(middle, normal);

    const Index ids = points[0]->id | (manifold.count == 2 ? points[1]->id : no_point_id) << 16;
    if (ids != details.ids[at]) carry_impulses(rows, details, at, ids);
    details.points[at] = static_cast<float>(manifold.count);
}

inline void store_contact(Contacts& contacts, const BodyArrays& bodies, const Pair& pair, const Manifold& manifold,
                          float margin) {
    const float reach = bodies.links[pair.slot[1]].reach;
    store_manifold(contacts, pair, manifold,
                   store_recycling(contacts, bodies, pair, minimum(margin, 0.25f * reach), reach));
}

/// How far a pair that is this far from changing may move. Corners that pass close by each other would otherwise be
/// collided in every step.
[[nodiscard]] inline float clearance(float distance, float margin) { return maximum(distance, 0.25f * margin); }

}  // namespace rigid::inline v1::detail
