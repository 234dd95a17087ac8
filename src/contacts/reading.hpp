#pragma once

#include <rigid/collision/manifold.hpp>

#include "contacts/contacts.hpp"

namespace rigid::inline v1::detail {

/// A pair's manifold in the world, rebuilt from its rows: r = (r · n) n - (r × n) perp(n). Its points go with b.
[[nodiscard]] inline Manifold manifold_of(const Contacts& contacts, const Movers& movers, const Pair& pair) {
    const RowBlock& rows = contacts.tables[pair.table].rows.block_of(pair.lane);
    const DetailBlock& details = contacts.tables[pair.table].details.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    Manifold manifold{.normal = {rows.normal.x[at], rows.normal.y[at]}, .count = static_cast<int>(details.points[at])};
    for (std::size_t p = 0; p < 2; ++p) {
        const Vec2 arm = rows.tangent_arm_b[at] * manifold.normal - rows.arm_b[p][at] * perp(manifold.normal);
        manifold.points[p] = {movers.center[pair.slot[1]].position + arm, rows.separation[p][at],
                              details.ids[at] >> 16 * p & no_point_id};
    }
    return manifold;
}

}  // namespace rigid::inline v1::detail
