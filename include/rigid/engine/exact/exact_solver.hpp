// Takes the step again for each island that iteration could not hold, with its joints and contacts as one block.
// Where that fails, the iterated step stands.
#pragma once

#include <rigid/engine/exact/selection.hpp>
#include <rigid/engine/parallel/per_part.hpp>

namespace rigid::inline v1::detail::exact {

/// Scratch space. What lasts from step to step is each body's Account.
struct ExactSolver {
    Memory* memory;
    Selection selection{memory};
    PerPart<Island> islands{memory};
    Index solved = 0;  ///< Islands, in the last step.

    void run(const Scene& scene, std::span<Symptoms> symptoms, Executor& executor);
};

}  // namespace rigid::inline v1::detail::exact
