// Takes out exactly what the iterations have left in the rigid rows of trees of joints. Limits, springs, motors and
// contacts stay with the iterations, and the impulses go into the same lanes, so each sees the other's work.
#pragma once

#include <rigid/engine/joints/energy.hpp>
#include <rigid/engine/joints/forest.hpp>
#include <rigid/engine/parallel/per_part.hpp>
#include <rigid/engine/solver/tasks.hpp>

namespace rigid::inline v1::detail {

/// Scratch space: the trees of a step, in batches that are alike in size.
class TreeBatches {
public:
    explicit TreeBatches(Memory* memory) : memory_(memory) {}

    /// `runs` are by table, and their rows start at `first_block`.
    void arrange(const Forest& forest, std::span<const Index> trees, const Joints& joints, const BodyArrays& bodies,
                 std::span<const JointRun> runs, std::span<const JointRowBlock> blocks);
    void clear() { batches_.clear(); }
    [[nodiscard]] bool empty() const { return batches_.empty(); }

    /// For the joints' kernels, which must run before each of the next three.
    [[nodiscard]] TreeRowsTask rows_task() {
        return {first_block_, in_tree_.data(), joints_.data() + 1, work_.data(), any_free_};
    }
    void solve_velocities(const SolverStep& step, const ByWidth<SolverKernels>& kernels, Executor& executor);
    void correct_positions(const SolverStep& step, const ByWidth<SolverKernels>& kernels, Executor& executor);
    /// After the exact solve. `solved` has the velocities before calm_rope, and `step` those after it.
    void return_energy(const SolvedStep& solved, const SolverStep& step, Executor& executor) const;

private:
    struct Batch {
        Index lanes = 0;
        Index first_link = 0, links = 0;
        std::array<Index, block_width + 1> first_slot{};  ///< Of each lane, and the end.
        std::array<Index, block_width> support{};         ///< See Linkage.
        bool ropes = false, locked_angles = false;
    };
    /// Where a link's impulses are kept, by row and lane.
    using Homes = std::array<std::array<float*, block_width>, 3>;
    struct Part {
        Memory* memory;
        Array<TreeBody> bodies{memory};
        Array<TreeFactorBlock> factors{memory};
    };
    class BatchSolver;

    [[nodiscard]] Linkage linkage_of(const Batch& batch, Index lane) const;
    template <class Pass>
    void for_each_batch(const SolverStep& step, const ByWidth<SolverKernels>& kernels, Executor& executor, Pass pass);

    Memory* memory_;
    Array<Index> order_{memory_};
    Array<Batch> batches_{memory_};
    Array<TreeLinkBlock> links_{memory_};
    Array<Homes> homes_{memory_};
    Array<Index> slots_{memory_};
    const JointRowBlock* first_block_ = nullptr;
    Array<std::uint8_t> in_tree_{memory_};  ///< By block.
    Array<TreeJoint> joints_{memory_};      ///< One without rows, and then by lane.
    Array<TreeWorkBlock> work_{memory_};    ///< By block.
    bool any_free_ = false;
    PerPart<Part> parts_{memory_};
};

}  // namespace rigid::inline v1::detail
