#pragma once

#include <rigid/engine/exact/island.hpp>

namespace rigid::inline v1::detail::exact {

/// Takes all substeps of a loaded island. False unless each converged, crushed nothing and added no energy.
[[nodiscard]] bool advance_island(Island& island, const Scene& scene);

/// Closes its joints and undoes its overlaps, as far as that goes well.
void correct_island(Island& island, const Scene& scene);

}  // namespace rigid::inline v1::detail::exact
