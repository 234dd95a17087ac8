// The energy of a substep: an answer may add none, and what its joints take is given back. See joints/energy.hpp.
#pragma once

#include <rigid/engine/exact/island.hpp>

namespace rigid::inline v1::detail::exact {

/// What the answer adds, beyond what it may.
[[nodiscard]] double excess_energy(const Island& island, double h);
/// The size of the work that curvature does, under the impulses that the rows have now.
[[nodiscard]] double turning_work(const Problem& problem);
/// Begins Island::linkage, with nothing lost.
void find_linkage(Island& island, const Scene& scene);
/// Once the answer is final. `earlier_work` is the turning work under the impulses of the last substep.
void book_lost_energy(Island& island, const Scene& scene, double earlier_work, bool first);

}  // namespace rigid::inline v1::detail::exact
