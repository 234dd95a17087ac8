// Keeps joints from making or eating energy and angular momentum.
//
// A joint's rows are tangents, so they do some work on links that turn fast, and so does the inertia that tension adds.
// Both solvers add up that work, and the step ends by scaling the bodies' motion until it is undone: a projection, as
// in Hairer, Lubich and Wanner, "Geometric Numerical Integration", IV.4. What an impact takes is not given back.
#pragma once

#include <rigid/engine/model/body_arrays.hpp>

#include <span>

namespace rigid::inline v1::detail {

/// Dynamic bodies that are joined to each other, and what a step's substeps took from them.
struct Linkage {
    std::span<const Index> slots{};
    /// The slot of what they hang from, which takes up any momentum. Without one, they keep theirs.
    Index support = no_index;
    float first_loss = 0;    ///< The energy that the first substep's rows took. They also take up the game's blows.
    float lost_energy = 0;   ///< All the rest. Negative if some was added.
    float lost_spin = 0;     ///< Angular momentum.
    float turning_work = 0;  ///< The work of the rows that turn, whatever its sign.
};

/// A step whose positions have been corrected. The arrays are by awake slot; see Solver.
struct SolvedStep {
    BodyArrays& bodies;
    const Motion *start_velocity, *displacement, *uncorrected;
    float meter;
};

void return_energy(const SolvedStep& step, const Linkage& linkage);

}  // namespace rigid::inline v1::detail
