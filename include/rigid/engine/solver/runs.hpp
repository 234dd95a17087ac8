#pragma once

#include <rigid/engine/solver/solver.hpp>

namespace rigid::inline v1::detail {

/// The awake constraints of a step, colour by colour, and how a pass over them is shared among threads.
class Runs {
public:
    Runs(Solver& solver, Contacts& contacts, Joints& joints);

    [[nodiscard]] bool any_joints() const { return any_joints_; }
    /// Once the contacts have been prepared.
    [[nodiscard]] bool any_contact(Traits trait) const;

    /// From now on a pass takes only what the wavefront gives it, if that is active.
    void plan_wavefront(Index awake_end);

    /// Calls pass(kernels, run) for stretches of each colour in turn.
    template <class Pass>
    void over_contacts(const Pass& pass) const {
        if (solver_.wavefront.active()) [[unlikely]]
            return over_ready_contacts(pass);
        for (Index i = 0; i < color_count_; ++i) {
            const ContactRun& run = colors_[i];
            const SolverKernels& kernels = *kernels_[i];
            // Spare lanes write to slot 0, which one-sided contacts read, so a block that has any waits for the rest.
            const Index whole = run.size / block_width, shared = run.one_sided ? whole : blocks_for(run.size);
            if (run.color == overflow_color || solver_.executor.parts_for(shared, contact_grain) == 1) {
                pass(kernels, run);
                continue;
            }
            solver_.executor.split(shared, contact_grain, [this, pass, &run](Share share) {
                ContactRun part = run.lanes(share.begin * block_width, share.end * block_width);
                part.impacts = &solver_.impacts.of(share.part);
                part.closing = &solver_.bounces.closing.of(share.part);
                pass(solver_.kernels.widest(), part);
            });
            solver_.impacts.join();
            solver_.bounces.closing.join();
            if (shared * block_width < run.size) pass(kernels, run.lanes(shared * block_width, run.size));
        }
    }

    template <class Pass>
    void over_joints(const Pass& pass) const {
        if (!any_joints_) return;
        joints_.for_each_table([&](Index table) {
            const JointRun& run = solver_.joint_runs[table];
            if (run.shares_bodies || solver_.executor.parts_for(blocks_for(run.size), joint_grain) == 1)
                return pass(kernels_for(Joints::color_of(table), run.size), run);
            solver_.executor.split(blocks_for(run.size), joint_grain, [this, pass, &run](Share share) {
                JointRun part = run.blocks(share.begin, share.end);
                part.strained = &solver_.strained.of(share.part);
                part.broken = &solver_.broken.of(share.part);
                pass(solver_.kernels.widest(), part);
            });
        });
    }

private:
    static constexpr Index contact_grain = 12, joint_grain = 8;  ///< In blocks.
    static constexpr Index stretch_grain = 4;

    template <class Pass>
    RIGID_COLD void over_ready_contacts(const Pass& pass) const {
        for (Index i = 0; i < color_count_; ++i) {
            const std::span<const Wavefront::Stretch> ready = solver_.wavefront.take_contacts(i);
            solver_.executor.split(count(ready), stretch_grain, [this, pass, ready, &run = colors_[i]](Share share) {
                for (const Wavefront::Stretch& next : ready.subspan(share.begin, share.end - share.begin))
                    pass(kernels_for(run.color, next.end - next.begin), run.lanes(next.begin, next.end));
            });
        }
    }

    [[nodiscard]] const SolverKernels& kernels_for(Index color, Index lanes) const {
        return color == overflow_color ? solver_.kernels.single() : solver_.kernels.for_lanes(lanes);
    }

    Solver& solver_;
    const Joints& joints_;
    // Not cleared: a step of a small world would notice.
    std::array<ContactRun, color_count> colors_;
    std::array<const SolverKernels*, color_count> kernels_;
    Index color_count_ = 0, contact_blocks_ = 0;
    bool any_joints_ = false;
};

}  // namespace rigid::inline v1::detail
