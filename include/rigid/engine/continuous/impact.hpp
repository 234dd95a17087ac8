#pragma once

#include <rigid/engine/contacts/contacts.hpp>
#include <rigid/engine/continuous/paths.hpp>
#include <rigid/tuning.hpp>

#include <optional>

namespace rigid::inline v1::detail {

/// Where a moving piece must stop so as not to sink far into an obstacle. The normal leads out of
/// the obstacle. Grazing it, sliding along it and crossing a seam of it are not impacts.
[[nodiscard]] std::optional<CastHit> find_impact(const Piece& obstacle, const Sweep& obstacle_sweep,
                                                 const Piece& moving, const Sweep& sweep, const Tuning& tuning);

struct SweptSide {
    Index piece = no_index;
    Sweep sweep{};
};

/// Whether one-way colliders and one-sided edges let a hit count.
[[nodiscard]] bool is_solid_hit(const ObjectStore& objects, const BodyArrays& bodies, const Contacts& contacts,
                                const SweptSide& obstacle, const SweptSide& moving, const CastHit& hit, float margin);

}  // namespace rigid::inline v1::detail
