// Solves any joint of joint_kinds.hpp. Its rows are refreshed in every substep.
#ifndef RIGID_HAS_JOINT_KERNEL
#define RIGID_HAS_JOINT_KERNEL

#include <rigid/engine/solver/joint_kinds.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real, std::size_t N>
RIGID_INLINE RowSystem<Real, N> stored_rows(const JointLanes<Real>& lanes) {
    RowSystem<Real, N> system{{}, lanes.mass_a(), lanes.mass_b()};
    for (std::size_t i = 0; i < N; ++i) system.rows[i] = AxisRow<Real>::of(lanes.at, lanes.more().rows[i]);
    return system;
}

template <class Real, std::size_t N>
RIGID_INLINE void store_rows(const JointLanes<Real>& lanes, const JointEnds<Real>& ends,
                             const Placement<Real, N>& placed) {
    for (std::size_t i = 0; i < N; ++i) placed.rows[i].put(lanes.at, lanes.more().rows[i]);
    lanes.at.put(lanes.rows.arm_b, ends.arm_b);
}

template <class Real, std::size_t N>
RIGID_INLINE void apply_rows(const RowSystem<Real, N>& system, const PerRow<Real, N>& impulse, WideMotion<Real>& a,
                             WideMotion<Real>& b) {
    for (std::size_t i = 0; i < N; ++i) system.rows[i].apply(a, b, system.a, system.b, impulse[i]);
}

template <class Real, class Kind>
void prepare_joints(const JointRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        const JointEnds<Real> ends = lanes.begin_step(step);
        const auto placed = Kind::place(lanes, ends, step);
        store_rows(lanes, ends, placed);
        WideMotion<Real> a = lanes.get_a(step.velocity), b = lanes.get_b(step.velocity);
        apply_rows<Real, Kind::size>({placed.rows, lanes.mass_a(), lanes.mass_b()}, Kind::prepare(lanes, placed, step),
                                     a, b);
        lanes.put(step.velocity, a, b);
    }
}

template <class Real, class Kind>
void iterate_joints(const JointRun& run, const SolverStep& step, Iteration iteration) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        WideMotion<Real> a = lanes.get_a(step.velocity), b = lanes.get_b(step.velocity);
        auto system = stored_rows<Real, Kind::size>(lanes);
        if (iteration.first) {
            const JointEnds<Real> ends = lanes.ends(step);
            const auto placed = Kind::place(lanes, ends, step);
            // The warm start still acts along the old rows. Extrapolation will multiply this by the gain.
            const auto totals = Kind::totals(lanes);
            for (std::size_t row = 0; row < Kind::size; ++row) {
                (placed.rows[row] - system.rows[row])
                    .apply(a, b, system.a, system.b, totals[row] * (1.f / iteration.gain));
            }
            system.rows = placed.rows;
            store_rows(lanes, ends, placed);
            Kind::begin_substep(lanes, ends, placed, a, b, step);
        }
        PerRow<Real, Kind::size> rate{};
        for (std::size_t row = 0; row < Kind::size; ++row) rate[row] = system.rows[row].rate(a, b);
        apply_rows(system, Kind::solve(lanes, system, rate, iteration.gain), a, b);
        lanes.put(step.velocity, a, b);
    }
}

template <class Real, class Kind>
void correct_joints(const JointRun& run, const SolverStep& step) {
    if constexpr (requires { &Kind::correct; }) {
        for (Index i = 0; i < run.size; i += Real::width) {
            const auto lanes = JointLanes<Real>::of(run, i);
            JointEnds<Real> ends = lanes.ends(step);
            const auto placed = Kind::place(lanes, ends, step);
            const RowSystem<Real, Kind::size> system{placed.rows,
                                                     WideMass<Real>::evened(lanes.at, step.mass, lanes.rows.slot_a),
                                                     WideMass<Real>::evened(lanes.at, step.mass, lanes.rows.slot_b)};
            apply_rows(system, Kind::correct(lanes, system, placed.position, step), ends.moved_a, ends.moved_b);
            lanes.put(step.displacement, ends.moved_a, ends.moved_b);
        }
    }
}

template <class Real, class Kind>
void tally_joints(const JointRun& run, const SolverStep& step, bool last) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        const auto system = stored_rows<Real, Kind::size>(lanes);
        const auto totals = Kind::totals(lanes);
        WideVec<Real> impulse{0.f, 0.f};
        Real about_center = 0.f;
        for (std::size_t row = 0; row < Kind::size; ++row) {
            impulse = impulse + system.rows[row].linear_b * totals[row];
            about_center = about_center + system.rows[row].arm_b * totals[row];
        }
        lanes.tally(impulse, about_center - lanes.at(lanes.rows.arm_b).cross(impulse));
        if constexpr (requires { &Kind::note_symptoms; }) {
            if (last) Kind::note_symptoms(lanes, system, lanes.get_a(step.velocity), lanes.get_b(step.velocity), step);
        }
    }
}

template <class Real, class Kind>
void finish_joints(const JointRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        lanes.finish(step);
        if (run.type == JointType::Gear) {
            lanes.at.put(lanes.joints.slip, flushed(Kind::place(lanes, lanes.ends(step), step).position[0]));
        }
    }
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
