// Substepped sequential impulses, then nonlinear Gauss-Seidel on the positions.
//
// Each substep adds gravity, iterates once, extrapolates (v ← 2v - v₀ and λ ← 2λ - λ₀, where ₀ is before that
// iteration), and iterates again. Contact Jacobians are fixed, so what the constraints added to a body's velocity in
// one substep is exactly the warm start of the next: only the first needs a pass over the constraints for it.
#pragma once

#include <rigid/tuning.hpp>

#include "contacts/contacts.hpp"
#include "parallel/per_part.hpp"
#include "solver/tasks.hpp"
#include "solver/trees.hpp"

namespace rigid::inline v1::detail {

/// The solver's scratch space and results. Nothing here lasts from one step to the next.
struct Solver {
    Memory* memory;
    Crew& crew;
    const SolverKernels* wide = nullptr;
    const SolverKernels* single = nullptr;  ///< For lanes that may share a body, and for odd ends.

    // By slot.
    Array<Motion> displacement{memory};
    Array<Motion> start_velocity{memory};
    Array<Motion> free_velocity{memory};  ///< Of the substep, before any constraint.
    Array<Motion> guess{memory};          ///< Before a substep's first iteration; at last the uncorrected displacement.

    // Used instead of the movers' while joints are awake.
    Array<InverseMass> mass{memory};
    Array<Motion> acceleration{memory};

    Array<ContactMassBlock> contact_masses{memory};
    Array<JointRowBlock> joint_rows{memory};
    Array<JacobianBlock> jacobians{memory};
    Array<JointRun> joint_runs{memory};  ///< By table.
    JoinedList<Index> strained{memory};
    PerPart<TreeScratch> trees{memory};
    Array<Traits> traits{memory};

    JoinedList<Impact> impacts{memory};
    JoinedList<Index> broken{memory};  ///< Joints that were loaded beyond their strength.

    // Of finalize; see FinalizeTask.
    JoinedList<Index> strayed{memory}, fast{memory}, runaways{memory};
    bool any_drowsy = false;
};

/// Gives the awake movers their new velocities, and the solver their displacements.
void solve(Solver& solver, Movers& movers, Contacts& contacts, Joints& joints, Forest& forest, const Tuning& tuning,
           float dt);

/// Moves them. The runaways stay where they were, and stop.
void finalize(Solver& solver, Movers& movers, const Tuning& tuning, float dt);

}  // namespace rigid::inline v1::detail
