// Layout::Point: two anchors together, and a motor, limit and spring on the angle about them. Their arms are refreshed
// in every substep. They are most of the joints in most games, so this kernel has their rows multiplied out.
#ifndef RIGID_HAS_HINGE_KERNEL
#define RIGID_HAS_HINGE_KERNEL

#include <rigid/engine/solver/joint_lanes.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
void prepare_hinges(const JointRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        const JointEnds<Real> ends = lanes.template begin_step<Layout::Point>(step);
        const WideMass<Real> mass_a = lanes.mass_a(), mass_b = lanes.mass_b();
        lanes.at.put(lanes.rows.arm_a, ends.arm_a);
        lanes.at.put(lanes.rows.arm_b, ends.arm_b);
        lanes.note_gap(ends.span.length(), step);
        if (lanes.at.lane == 0) run.driven[lanes.block] = 0;
        if (bits(lanes.angular().active() & (mass_a.angular + mass_b.angular > 0.f)) != 0) run.driven[lanes.block] = 1;

        WideMotion<Real> a = lanes.get_a(step.velocity), b = lanes.get_b(step.velocity);
        const Real torque = lanes.angular().prepare(lanes.joints.average.angular, step);
        PointRows<Real>{ends.arm_a, ends.arm_b, 0.f, 0.f, 0.f}.apply(a, b, mass_a, mass_b, lanes.carried_point(step),
                                                                     torque);
        lanes.put(step.velocity, a, b);
    }
}

template <class Real>
RIGID_INLINE void refresh_hinges(const JointLanes<Real>& lanes, const SolverStep& step, Iteration iteration,
                                 WideMotion<Real>& a, WideMotion<Real>& b) {
    const Cursor<Real> at = lanes.at;
    JointRowBlock& rows = lanes.rows;
    const WideMass<Real> mass_a = lanes.mass_a(), mass_b = lanes.mass_b();
    const JointEnds<Real> ends = lanes.ends(step);
    const auto point = PointRows<Real>::of(ends.arm_a, ends.arm_b, mass_a, mass_b);

    // The warm start still acts on the old arms. Extrapolation will multiply this by the gain.
    const WideVec<Real> impulse = at(lanes.impulses.point) * iteration.inverse_gain();
    a.angular = a.angular - mass_a.angular * (point.arm_a - at(rows.arm_a)).cross(impulse);
    b.angular = b.angular + mass_b.angular * (point.arm_b - at(rows.arm_b)).cross(impulse);

    at.put(rows.arm_a, point.arm_a);
    at.put(rows.arm_b, point.arm_b);
    at.put(rows.point_xx, point.xx);
    at.put(rows.point_xy, point.xy);
    at.put(rows.point_yy, point.yy);
    const Real most = at(rows.most_curving);
    at.put(rows.bias, point.arm_a * curving(a.angular, most, step) - point.arm_b * curving(b.angular, most, step));
    if (lanes.run.driven[lanes.block] == 0) return;
    const auto pivot = PivotRow<Real>::of(point, mass_a, mass_b);
    at.put(rows.coupling, pivot.coupling);
    at.put(rows.axial_mass, pivot.mass);
    lanes.angular().begin_substep(ends.angle, step);
}

template <class Real>
void iterate_hinges(const JointRun& run, const SolverStep& step, Iteration iteration) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        const Cursor<Real> at = lanes.at;
        const JointRowBlock& rows = lanes.rows;
        WideMotion<Real> a = lanes.get_a(step.velocity), b = lanes.get_b(step.velocity);
        if (iteration.first) refresh_hinges(lanes, step, iteration, a, b);

        const PointRows<Real> point{at(rows.arm_a), at(rows.arm_b), at(rows.point_xx), at(rows.point_xy),
                                    at(rows.point_yy)};
        const WideVec<Real> error = point.rate(a, b) + at(rows.bias);
        WideVec<Real> impulse = -point.impulse_for(error);
        Real torque = 0.f;
        if (run.driven[lanes.block] != 0) {
            const WideVec<Real> coupling = at(rows.coupling);
            torque = lanes.angular().solve(b.angular - a.angular + coupling.dot(error), at(rows.axial_mass),
                                           iteration.gain());
            impulse = impulse + coupling * torque;
        }
        at.put(lanes.impulses.point, at(lanes.impulses.point) + impulse * iteration.gain());
        point.apply(a, b, lanes.mass_a(), lanes.mass_b(), impulse, torque);
        lanes.put(step.velocity, a, b);
    }
}

template <class Real>
void correct_hinges(const JointRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        JointEnds<Real> ends = lanes.ends(step);
        const auto [mass_a, mass_b] = felt_masses<true>(lanes.at, lanes.rows, step);
        const auto point = PointRows<Real>::of(ends.arm_a, ends.arm_b, mass_a, mass_b);

        const Real gap = ends.span.length();
        lanes.note_opening(gap, step);
        const WideVec<Real> error = ends.span * (step.max_correction / maximum(gap, step.max_correction));
        WideVec<Real> push = -point.impulse_for(error);
        Real twist = 0.f;
        if (run.driven[lanes.block] != 0) {
            const auto pivot = PivotRow<Real>::of(point, mass_a, mass_b);
            twist =
                pivot.mass * lanes.angular().way_back(ends.angle + pivot.coupling.dot(error), max_angular_correction);
            push = push + pivot.coupling * twist;
        }
        point.apply(ends.moved_a, ends.moved_b, mass_a, mass_b, push, twist);
        lanes.put(step.displacement, ends.moved_a, ends.moved_b);
    }
}

template <class Real>
void tally_hinges(const JointRun& run, const SolverStep& step, bool last) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const auto lanes = JointLanes<Real>::of(run, i);
        const Cursor<Real> at = lanes.at;
        lanes.tally(at(lanes.impulses.point), lanes.angular().total());
        if (!last) continue;
        const WideMotion<Real> a = lanes.get_a(step.velocity), b = lanes.get_b(step.velocity);
        const PointRows<Real> point{at(lanes.rows.arm_a), at(lanes.rows.arm_b), 0.f, 0.f, 0.f};
        Real residual = (point.rate(a, b) + at(lanes.rows.bias)).length();
        if (run.driven[lanes.block] != 0) {
            const Real arm = square_root(maximum(point.arm_a.dot(point.arm_a), point.arm_b.dot(point.arm_b)));
            residual = residual + arm * lanes.angular().residual(b.angular - a.angular);
        }
        lanes.template note_symptoms<Layout::Point>(
            residual, maximum(spin_of(point.arm_a, a.angular, step), spin_of(point.arm_b, b.angular, step)), step);
    }
}

template <class Real>
void finish_hinges(const JointRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) JointLanes<Real>::of(run, i).template finish<Layout::Point>(step);
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
