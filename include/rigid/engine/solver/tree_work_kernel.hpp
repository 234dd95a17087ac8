// Adds up the work that the rigid rows of trees do in each substep; see joints/energy.hpp.
#ifndef RIGID_HAS_TREE_WORK_KERNEL
#define RIGID_HAS_TREE_WORK_KERNEL

#include <rigid/engine/solver/joint_lanes.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
RIGID_INLINE Real rough_length(const WideVec<Real>& v) {
    return absolute(v.x) + absolute(v.y);
}

/// A body's velocity in a substep.
template <class Real>
struct SubstepMotion {
    WideMotion<Real> before, mean;

    template <bool First>
    RIGID_INLINE static SubstepMotion next(Cursor<Real> at, const SolverStep& step, const Indices& slots,
                                           TreeWorkBlock::End& kept) {
        const WideMotion<Real> before = First ? WideMotion<Real>::of(at, step.start_velocity, slots)
                                              : WideMotion<Real>{at(kept.velocity), at(kept.spin)};
        const auto after = WideMotion<Real>::of(at, step.velocity, slots);
        at.put(kept.velocity, after.linear);
        at.put(kept.spin, after.angular);
        return {before, {(before.linear + after.linear) * 0.5f, (before.angular + after.angular) * 0.5f}};
    }
};

/// An impulse does work at the mean of its row's rates before and after it. Turning accounts for a rate of about the
/// angle turned times the speeds. One far beyond that is from a jerk of the support, or a rope that snaps taut, and is
/// left out.
template <class Real, class Rows, bool First>
void add_tree_work(const JointRun& run, const SolverStep& step, const TreeRowsTask& task) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        const auto block = static_cast<std::size_t>(&lanes.rows - task.first_block);
        if (task.in_tree[block] == 0) continue;
        const Cursor<Real> at = lanes.at;
        TreeWorkBlock& kept = task.work[block];
        const auto a = SubstepMotion<Real>::template next<First>(at, step, lanes.rows.slot_a, kept.a),
                   b = SubstepMotion<Real>::template next<First>(at, step, lanes.rows.slot_b, kept.b);

        const Real spin_a = absolute(a.before.angular), spin_b = absolute(b.before.angular);
        Real spin = maximum(spin_a, spin_b), work = 0.f, torque = 0.f, error = 0.f;
        if constexpr (Rows::layout == Layout::Point) {
            const PointRows<Real> point{at(lanes.rows.arm_a), at(lanes.rows.arm_b), 0.f, 0.f, 0.f};
            const WideVec<Real> rate = point.rate(a.mean, b.mean), impulse = at(lanes.impulses.point);
            work = impulse.dot(rate);
            if (task.any_free) torque = lanes.ends(step).span.cross(impulse);
            error = rough_length(rate);
        } else {
            constexpr bool line = Rows::layout == Layout::Line;
            const Real reeled = line ? at(lanes.joints.reel.speed) : 0.f;
            const Real rate = AxisRow<Real>::of(at, lanes.more().rows[0]).rate(a.mean, b.mean) - reeled;
            work = at(line ? lanes.impulses.linear.limit : lanes.impulses.point.x) * rate;
            error = absolute(rate);
            spin = at(lanes.more().spin);
        }
        const Real speeds = rough_length(b.before.linear - a.before.linear) +
                            spin_a * rough_length(at(lanes.rows.start_arm_a)) +
                            spin_b * rough_length(at(lanes.rows.start_arm_b));
        work = select(error < 3 * step.h * spin * speeds, work, 0.f);
        if constexpr (First) at.put(kept.first_work, work);
        at.put(kept.later_work, First ? 0.f : at(kept.later_work) + work);
        at.put(kept.torque, First ? torque : at(kept.torque) + torque);
    }
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
