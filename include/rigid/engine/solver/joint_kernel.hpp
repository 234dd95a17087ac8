// Solves any joint but a Point, from the coordinates of its Rows. They are refreshed in every substep.
#ifndef RIGID_HAS_JOINT_KERNEL
#define RIGID_HAS_JOINT_KERNEL

#include <rigid/engine/joints/rows.hpp>
#include <rigid/engine/solver/joint_layouts.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Rows, class Real>
RIGID_INLINE auto place(const JointLanes<Real>& lanes, const JointEnds<Real>& ends, const WideMotion<Real>& a,
                        const WideMotion<Real>& b, const SolverStep& step) {
    constexpr std::size_t size = LayoutSolver<Real, Rows::layout>::size;
    const Coordinates<Real, size> all = coordinates(Rows{}, lanes.frame(ends, a, b, step));
    Placement<Real, size> placed{
        {}, {}, {}, maximum(spin_of(ends.arm_a, a.angular, step), spin_of(ends.arm_b, b.angular, step))};
    for (std::size_t i = 0; i < size; ++i) {
        placed.rows[i] = {all[i].linear_a, all[i].linear_b, all[i].arm_a, all[i].arm_b};
        placed.position[i] = all[i].position;
        placed.bias[i] = all[i].curvature - all[i].speed;
        placed.spin = maximum(placed.spin, all[i].spin);
    }
    if constexpr (Rows::layout == Layout::Line) placed.position[0] = placed.position[0] - lanes.at(lanes.more().lag);
    return placed;
}

/// Its rows and positions alone.
template <class Rows, class Real>
RIGID_INLINE auto place(const JointLanes<Real>& lanes, const JointEnds<Real>& ends, const SolverStep& step) {
    const WideMotion<Real> still{{0.f, 0.f}, 0.f};
    return place<Rows>(lanes, ends, still, still, step);
}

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

template <class Real, std::size_t N>
RIGID_INLINE PerRow<Real, N> biased_rates(const JointLanes<Real>& lanes, const RowSystem<Real, N>& system,
                                          const WideMotion<Real>& a, const WideMotion<Real>& b) {
    PerRow<Real, N> rate{};
    for (std::size_t i = 0; i < N; ++i) rate[i] = system.rows[i].rate(a, b) + lanes.at(lanes.more().rows[i].bias);
    return rate;
}

template <class Real, class Rows>
void prepare_joints(const JointRun& run, const SolverStep& step) {
    using Kind = LayoutSolver<Real, Rows::layout>;
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        const JointEnds<Real> ends = lanes.template begin_step<Rows::layout>(step);
        if constexpr (Rows::layout == Layout::Line) reel_limits(lanes, step);
        const auto placed = place<Rows>(lanes, ends, step);
        store_rows(lanes, ends, placed);
        WideMotion<Real> a = lanes.get_a(step.velocity), b = lanes.get_b(step.velocity);
        apply_rows<Real, Kind::size>({placed.rows, lanes.mass_a(), lanes.mass_b()}, Kind::prepare(lanes, placed, step),
                                     a, b);
        lanes.put(step.velocity, a, b);
    }
}

template <class Real, class Rows>
void iterate_joints(const JointRun& run, const SolverStep& step, Iteration iteration) {
    using Kind = LayoutSolver<Real, Rows::layout>;
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        WideMotion<Real> a = lanes.get_a(step.velocity), b = lanes.get_b(step.velocity);
        auto system = stored_rows<Real, Kind::size>(lanes);
        if (iteration.first) {
            const JointEnds<Real> ends = lanes.ends(step);
            const auto placed = place<Rows>(lanes, ends, a, b, step);
            // The warm start still acts along the old rows. Extrapolation will multiply this by the gain.
            const auto totals = Kind::totals(lanes);
            for (std::size_t row = 0; row < Kind::size; ++row) {
                (placed.rows[row] - system.rows[row])
                    .apply(a, b, system.a, system.b, totals[row] * iteration.inverse_gain());
            }
            system.rows = placed.rows;
            store_rows(lanes, ends, placed);
            for (std::size_t row = 0; row < Kind::size; ++row)
                lanes.at.put(lanes.more().rows[row].bias, placed.bias[row]);
            lanes.at.put(lanes.more().spin, placed.spin);
            Kind::begin_substep(lanes, placed, step);
        }
        apply_rows(system, Kind::solve(lanes, system, biased_rates(lanes, system, a, b), iteration.gain()), a, b);
        lanes.put(step.velocity, a, b);
    }
}

template <class Real, class Rows>
void correct_joints(const JointRun& run, const SolverStep& step) {
    using Kind = LayoutSolver<Real, Rows::layout>;
    if constexpr (requires { &Kind::correct; }) {
        for (Index i = 0; i < run.size; i += Real::width) {
            const auto lanes = JointLanes<Real>::of(run, i);
            JointEnds<Real> ends = lanes.ends(step);
            const auto placed = place<Rows>(lanes, ends, step);
            const auto [mass_a, mass_b] = felt_masses<true>(lanes.at, lanes.rows, step);
            const RowSystem<Real, Kind::size> system{placed.rows, mass_a, mass_b};
            apply_rows(system, Kind::correct(lanes, system, placed.position, step), ends.moved_a, ends.moved_b);
            lanes.put(step.displacement, ends.moved_a, ends.moved_b);
        }
    }
}

template <class Real, Layout Sort>
void tally_joints(const JointRun& run, const SolverStep& step, bool last) {
    using Kind = LayoutSolver<Real, Sort>;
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
        if constexpr (Sort == Layout::Line) lanes.at.put(lanes.joints.load, lanes.at(lanes.joints.load) + totals[0]);
        if constexpr (requires { &Kind::note_symptoms; }) {
            if (!last) continue;
            Kind::note_symptoms(
                lanes, biased_rates(lanes, system, lanes.get_a(step.velocity), lanes.get_b(step.velocity)), step);
        }
    }
}

template <class Real, class Rows>
void finish_joints(const JointRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        lanes.template finish<Rows::layout>(step);
        if constexpr (Slipping<Rows>)
            lanes.at.put(lanes.joints.slip, flushed(place<Rows>(lanes, lanes.ends(step), step).position[0]));
    }
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
