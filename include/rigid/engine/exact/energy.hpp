// Keeps joints from making or eating energy.
//
// Curvature is taken from the velocities before a substep, so where it changes fast the joints' rows do some work. That
// work is added up in Island::lost_energy, and paid back by giving the rows more curvature, or less: the links that
// turn get back what they lost. What an impact takes is not paid back.
#pragma once

#include <rigid/engine/exact/island.hpp>

namespace rigid::inline v1::detail::exact {

/// For one substep. They follow from the impulses of the last, so an impact does not widen them.
struct EnergyBounds {
    double gain = 0;  ///< What may be paid back.
    double loss = 0;  ///< What curving wrongly can take. Any more is an impact.
};

/// Amends the bias of the rows that curve. The `first` substep begins a step.
[[nodiscard]] EnergyBounds repay_lost_energy(Island& island, const Scene& scene, bool first);
/// What the answer adds, beyond what it may.
[[nodiscard]] double excess_energy(const Island& island, const EnergyBounds& bounds, double h);
/// Once the answer is final.
void book_lost_energy(Island& island, const EnergyBounds& bounds, double h);

}  // namespace rigid::inline v1::detail::exact
