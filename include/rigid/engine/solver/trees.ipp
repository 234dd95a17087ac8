#include <rigid/engine/solver/trees.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {

class TreeBatches::BatchSolver {
public:
    BatchSolver(TreeBatches& all, const Batch& batch, Part& part, const SolverStep& step, const SolverKernels& kernels)
        : all_(all),
          batch_(batch),
          part_(part),
          step_(step),
          kernels_(kernels),
          links_(std::span{all.links_}.subspan(batch.first_link, batch.links)),
          homes_(std::span{all.homes_}.subspan(batch.first_link, batch.links)) {
        grow_to(part.bodies, 1 + batch.first_slot[batch.lanes] - batch.first_slot[0]);
        grow_to(part.factors, batch.links);
    }

    void solve_velocities() const {
        constexpr int most_rounds = 8;
        solve(false);
        for (int round = 0; round < most_rounds && batch_.ropes && release_pushing_ropes(); ++round) solve(false);

        Floats shares;  // NOLINT(*-member-init)
        for (Index lane = 0; lane < batch_.lanes; ++lane) {
            const float share = shares[lane] = batch_.ropes ? pulling_share(lane) : 1;
            for_each_move(lane, false,
                          [&](Index slot, const Motion& change) { add(step_.velocity[slot], change, share); });
        }
        for (std::size_t row = 0; row < (batch_.locked_angles ? 3U : 2U); ++row) {
            // The longest trees come first.
            for (Index i = 0, lanes = batch_.lanes; i < batch_.links; ++i) {
                while (links_[i].joint[lanes - 1] == 0) --lanes;
                const Floats& impulse = part_.factors[i].impulse[row];
                for (Index lane = 0; lane < lanes; ++lane) *homes_[i][row][lane] += shares[lane] * impulse[lane];
            }
        }
    }

    void correct_positions() const {
        solve(true);
        for (Index lane = 0; lane < batch_.lanes; ++lane) {
            // The rows are tangents, and hold only for small moves.
            float excess = 1;
            for_each_move(lane, true, [&](Index, const Motion& change) {
                const float shift = maximum(absolute(change.linear.x), absolute(change.linear.y));
                if (shift > excess * step_.max_correction) excess = shift / step_.max_correction;
                excess = maximum(excess, absolute(change.angular) * (1 / max_angular_correction));
            });
            for_each_move(lane, true, [&, share = 1 / excess](Index slot, const Motion& change) {
                add(step_.displacement[slot], change, share);
            });
        }
    }

private:
    static void add(Motion& motion, const Motion& change, float share) {
        motion.linear += share * change.linear;
        motion.angular += share * change.angular;
    }

    /// Position correction evens the masses out. With the true ones it would pull a loaded rope's beads into a zigzag.
    [[nodiscard]] RIGID_INLINE InverseMass mass_of(Index slot, bool evened) const {
        const InverseMass& mass = step_.mass[slot];
        return evened ? InverseMass{mass.weight * mass.linear, mass.weight * mass.angular} : mass;
    }
    [[nodiscard]] TreeBody& body_at(Index position) const { return part_.bodies[1 + position - batch_.first_slot[0]]; }

    void solve(bool evened) const {
        part_.bodies[0] = {};
        for (Index at = batch_.first_slot[0]; at < batch_.first_slot[batch_.lanes]; ++at) {
            const InverseMass mass = mass_of(all_.slots_[at], evened);
            body_at(at) = {{.x = mass.linear.x}, {.y = mass.linear.y}, {.angle = mass.angular}};
        }
        kernels_.trees[batch_.locked_angles ? 1 : 0](
            {all_.joints_.data(), part_.bodies.data(), links_, part_.factors.data(), batch_.lanes});
    }

    template <class Visit>
    RIGID_INLINE void for_each_move(Index lane, bool evened, Visit visit) const {
        for (Index at = batch_.first_slot[lane]; at < batch_.first_slot[lane + 1]; ++at) {
            const InverseMass mass = mass_of(all_.slots_[at], evened);
            const Motion& impulse = body_at(at).impulse;
            visit(all_.slots_[at], Motion{{mass.linear.x * impulse.linear.x, mass.linear.y * impulse.linear.y},
                                          mass.angular * impulse.angular});
        }
    }

    [[nodiscard]] bool release_pushing_ropes() const {
        bool any = false;
        for (Index i = 0; i < batch_.links; ++i) {
            for (Index lane = 0; lane < batch_.lanes; ++lane) {
                TreeJoint& joint = all_.joints_[links_[i].joint[lane]];
                if (joint.error.sign == 0) continue;
                const float held = *homes_[i][0][lane];
                if (joint.error.sign * (held + part_.factors[i].impulse[0][lane]) >= 0) continue;
                joint.error = {};
                joint.give = {.forced = -held};
                any = true;
            }
        }
        return any;
    }

    /// Should some rope still push, a tree goes only so far toward the answer as keeps them all pulling.
    [[nodiscard]] float pulling_share(Index lane) const {
        float share = 1;
        for (Index i = 0; i < batch_.links; ++i) {
            const float sign = all_.joints_[links_[i].joint[lane]].error.sign;
            if (sign == 0) continue;
            const float held = *homes_[i][0][lane], change = part_.factors[i].impulse[0][lane];
            if (sign * (held + share * change) < 0) share = -held / change;
        }
        return share;
    }

    TreeBatches& all_;
    const Batch& batch_;
    Part& part_;
    const SolverStep& step_;
    const SolverKernels& kernels_;
    std::span<const TreeLinkBlock> links_;
    std::span<const Homes> homes_;
};

void TreeBatches::arrange(const Forest& forest, std::span<const Index> trees, const Joints& joints,
                          const BodyArrays& bodies, std::span<const JointRun> runs,
                          std::span<const JointRowBlock> blocks) {
    batches_.clear();
    if (trees.empty()) return;
    links_.clear();
    slots_.clear();
    first_block_ = blocks.data();
    any_free_ = false;
    in_tree_.assign(blocks.size(), 0);
    grow_to(joints_, 1 + blocks.size() * block_width);
    grow_to(work_, blocks.size());
    order_.assign(trees.begin(), trees.end());
    std::sort(order_.begin(), order_.end(), [&](Index a, Index b) {
        return std::pair{forest.branches(b).size(), a} < std::pair{forest.branches(a).size(), b};
    });

    for (const Index tree : order_) {
        const std::span<const Branch> branches = forest.branches(tree);
        if (batches_.empty() || batches_.back().lanes == block_width) {
            batches_.push_back({.first_link = count(links_), .links = count(branches), .first_slot = {count(slots_)}});
            links_.resize(links_.size() + branches.size());
            grow_to(homes_, links_.size());
        }
        Batch& batch = batches_.back();
        const Index lane = batch.lanes++, first_body = 1 + count(slots_) - batch.first_slot[0];
        for (const Index body : forest.bodies(tree)) slots_.push_back(bodies.slot_of[body]);
        batch.first_slot[lane + 1] = count(slots_);
        batch.support[lane] = forest.support_slot(tree, bodies);
        any_free_ = any_free_ || batch.support[lane] == no_index;

        Index next = batch.first_link;
        for (const Branch& branch : branches) {
            const Joints::Place place = joints.place(branch.joint);
            const JointRun& run = runs[place.table];
            const Index block = place.lane / block_width, at = place.lane % block_width;
            const Index of_all = static_cast<Index>(run.rows - first_block_) + block;
            in_tree_[of_all] = 1;

            TreeLinkBlock& link = links_[next];
            link.joint[lane] = 1 + of_all * block_width + at;
            link.parent[lane] = first_body + branch.parent;
            link.child[lane] = branch.child == no_index ? 0 : first_body + branch.child;
            const bool follows = next > batch.first_link && link.child[lane] == links_[next - 1].parent[lane];
            link.in_line = follows && (lane == 0 || link.in_line);
            link.side[lane] = branch.parent_is_b ? 1 : -1;

            JointImpulseBlock& impulses = run.impulses[block];
            const AxisSettingLanes& angle = run.joints[block].angular;
            const bool line = run.type == joint_type<DistanceRows>;
            Homes& homes = homes_[next++];
            homes[0][lane] = line ? &impulses.linear.limit[at] : &impulses.point.x[at];
            homes[1][lane] = &impulses.point.y[at];
            homes[2][lane] = &impulses.angular.limit[at];
            batch.ropes = batch.ropes || line;
            batch.locked_angles = batch.locked_angles || (!line && angle.lower[at] >= angle.upper[at]);
        }
    }
}

template <class Pass>
void TreeBatches::for_each_batch(const SolverStep& step, const ByWidth<SolverKernels>& kernels, Executor& executor,
                                 Pass pass) {
    parts_.reserve(executor);
    executor.split(count(batches_), 1, [&](Share share) {
        for (const Batch& batch : std::span{batches_}.subspan(share.begin, share.end - share.begin))
            (BatchSolver{*this, batch, parts_[share.part], step, kernels.for_lanes(batch.lanes)}.*pass)();
    });
}

void TreeBatches::solve_velocities(const SolverStep& step, const ByWidth<SolverKernels>& kernels, Executor& executor) {
    for_each_batch(step, kernels, executor, &BatchSolver::solve_velocities);
}

void TreeBatches::correct_positions(const SolverStep& step, const ByWidth<SolverKernels>& kernels, Executor& executor) {
    for_each_batch(step, kernels, executor, &BatchSolver::correct_positions);
}

Linkage TreeBatches::linkage_of(const Batch& batch, Index lane) const {
    const Index first = batch.first_slot[lane];
    Linkage linkage{std::span{slots_}.subspan(first, batch.first_slot[lane + 1] - first), batch.support[lane]};
    for (const TreeLinkBlock& link : std::span{links_}.subspan(batch.first_link, batch.links)) {
        if (link.joint[lane] == 0) break;
        const Index joint = link.joint[lane] - 1;
        const TreeWorkBlock& block = work_[joint / block_width];
        const float early = block.first_work[joint % block_width], later = block.later_work[joint % block_width];
        linkage.first_loss -= early;
        linkage.lost_energy -= later;
        linkage.lost_spin -= block.torque[joint % block_width];
        linkage.turning_work += absolute(early) + absolute(later);
    }
    return linkage;
}

void TreeBatches::return_energy(const SolvedStep& solved, const SolverStep& step, Executor& executor) const {
    // What went into mass and inertia that a body does not have, and what calming took.
    const auto add_losses = [&](Linkage& linkage, Index slot, bool ropes) {
        const InverseMass &mass = solved.bodies.mass[slot], &raised = step.mass[slot];
        const Motion &before = step.start_velocity[slot], &after = solved.bodies.velocity[slot];
        if (raised.angular < mass.angular) {
            const float taken = (raised.inertia() - mass.inertia()) * (after.angular - before.angular);
            linkage.lost_spin += taken;
            linkage.lost_energy += 0.5f * taken * (after.angular + before.angular);
        }
        if (!ropes) return;
        const float mobility = raised.linear.x + raised.linear.y, start = length_squared(before.linear);
        const float added = mobility > 0 ? (mass.linear.x + mass.linear.y) / mobility - 1 : 0;
        linkage.lost_energy += 0.5f * mass.mass() *
                               (added * (length_squared(after.linear) - start) +
                                (length_squared(solved.start_velocity[slot].linear) - start));
    };
    executor.split(count(batches_), 1, [&](Share share) {
        for (const Batch& batch : std::span{batches_}.subspan(share.begin, share.end - share.begin)) {
            for (Index lane = 0; lane < batch.lanes; ++lane) {
                if ((step.symptoms[slots_[batch.first_slot[lane]]] & solved_exactly) != 0) continue;
                Linkage linkage = linkage_of(batch, lane);
                for (const Index slot : linkage.slots) add_losses(linkage, slot, batch.ropes);
                detail::return_energy(solved, linkage);
            }
        }
    });
}

}  // namespace rigid::inline v1::detail
