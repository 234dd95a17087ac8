// Substepped sequential impulses, then nonlinear Gauss-Seidel on the positions.
//
// Each substep adds gravity, iterates once, extrapolates (v ← 2v - v₀ and λ ← 2λ - λ₀, where ₀ is before that
// iteration), and iterates again. Contact Jacobians are fixed, so what the constraints added to a body's velocity in
// one substep is exactly the warm start of the next: only the first needs a pass over the constraints for it.
#pragma once

#include <rigid/engine/bounce/bounces.hpp>
#include <rigid/engine/contacts/contacts.hpp>
#include <rigid/engine/exact/exact_solver.hpp>
#include <rigid/engine/parallel/per_part.hpp>
#include <rigid/engine/solver/tasks.hpp>
#include <rigid/engine/solver/trees.hpp>
#include <rigid/engine/solver/wavefront.hpp>
#include <rigid/tuning.hpp>

namespace rigid::inline v1::detail {

/// The solver's scratch space and results. Nothing here lasts from one step to the next.
struct Solver {
    Memory* memory;
    Executor& executor;
    ByWidth<SolverKernels> kernels{};

    // By slot.
    Array<Motion> displacement{memory};
    Array<Motion> start_velocity{memory};
    Array<Motion> free_velocity{memory};  ///< Of the substep, before any constraint.
    Array<Motion> uncorrected{memory};    ///< The displacement before position correction.
    Array<Tension> tension{memory};
    Array<Symptoms> symptoms{memory};
    Array<Motion> uncalmed{memory};  ///< While joints are awake, the velocity before calm_rope.

    // Used instead of the moving bodies' while joints are awake.
    Array<InverseMass> mass{memory};
    Array<Motion> acceleration{memory};

    Array<ContactMassBlock> contact_masses{memory};
    Array<JointRowBlock> joint_rows{memory};
    Array<JacobianBlock> jacobians{memory};
    Array<JointRun> joint_runs{memory};  ///< By table.
    JoinedList<Index> strained{memory};
    TreeBatches trees{memory};
    Array<Traits> traits{memory};
    Wavefront wavefront{memory};
    exact::ExactSolver exact{memory};
    bounce::Bounces bounces{memory};

    JoinedList<Impact> impacts{memory};
    JoinedList<Index> broken{memory};  ///< Joints that were loaded beyond their strength.

    // Of finalize; see FinalizeTask.
    JoinedList<Index> enlarged{memory}, fast{memory}, out_of_range{memory};
    bool any_can_sleep = false;
};

/// What the solver works on.
struct SolverInputs {
    const ObjectStore& objects;
    BodyArrays& bodies;
    Contacts& contacts;
    Joints& joints;
    Forest& forest;
    const Broadphase& broadphase;
    const Tuning& tuning;
    float units_per_meter;
};

/// Gives the awake moving bodies their new velocities, and the solver their displacements.
void solve(Solver& solver, const SolverInputs& inputs, float dt);

/// Moves them. The bodies out of range stay where they were, and stop.
void finalize(Solver& solver, BodyArrays& bodies, const Tuning& tuning, float dt);

}  // namespace rigid::inline v1::detail
