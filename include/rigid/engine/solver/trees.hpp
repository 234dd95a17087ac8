// Takes out exactly what the iterations have left in the rigid rows of a tree of joints. Limits, springs, motors and
// contacts stay with the iterations, and the impulses go into the same lanes, so each sees the other's work.
#pragma once

#include <rigid/engine/joints/forest.hpp>
#include <rigid/engine/solver/tasks.hpp>
#include <rigid/engine/solver/tree_system.hpp>

namespace rigid::inline v1::detail {

/// Scratch space.
struct TreeScratch {
    /// Where a link's impulses are kept.
    struct Home {
        std::array<float*, 3> impulse{};
        float sign = 0;  ///< That its impulse must have, if any: a rope may not push, nor a strut pull.
        bool released = false;
    };

    Memory* memory;
    Array<TreeBody> bodies{memory};
    Array<TreeLink> links{memory};
    Array<Home> homes{memory};
};

struct TreeSolver {
    TreeScratch& scratch;
    const Forest& forest;
    const Joints& joints;
    const BodyArrays& bodies;
    std::span<const JointRun> runs;  ///< By table.
    const SolverStep& step;

    void solve_velocities(Index tree) const;
    void correct_positions(Index tree) const;

private:
    /// False if positions were right already.
    template <bool Positions>
    bool solve(Index tree) const;  // NOLINT(*-nodiscard)
    [[nodiscard]] bool release_pushing_ropes(Index tree) const;
    [[nodiscard]] double farthest_turn(Index tree) const;
    void weigh_tension(Index tree) const;
    void move_bodies(Index tree, Motion* motions, double share) const;
};

}  // namespace rigid::inline v1::detail
