// The revolute joint: a point, and a drive on the angle about it. Its arms are refreshed in every substep.
#pragma once

#include "solver/joint_parts.hpp"

namespace rigid::inline v1::detail {

template <class Real>
void add_joint_tension(const JointRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const Cursor<Real> at{i % block_width};
        const JointBlock& joints = run.joints[i / block_width];
        JointRowBlock& rows = run.rows[i / block_width];
        if (at.lane == 0) {
            rows.slot_a = step.solver_slots(joints.slot_a);
            rows.slot_b = step.solver_slots(joints.slot_b);
        }
        const Real impulse = at(run.impulses[i / block_width].point).length() * step.warm_start;
        auto a = WideMotion<Real>::of(at, step.tension, rows.slot_a),
             b = WideMotion<Real>::of(at, step.tension, rows.slot_b);
        a.angular = a.angular + impulse * at(joints.anchor_a).length();
        b.angular = b.angular + impulse * at(joints.anchor_b).length();
        a.put(at, step.tension, rows.slot_a);
        b.put(at, step.tension, rows.slot_b);
    }
}

template <class Real>
struct Hinges {
    Cursor<Real> at;
    JointBlock& joints;
    JointImpulseBlock& impulses;
    JointRowBlock& rows;
    Traits& driven;

    RIGID_INLINE static Hinges from(const JointRun& run, Index lane) {
        const Index block = lane / block_width;
        return {{lane % block_width}, run.joints[block], run.impulses[block], run.rows[block], run.driven[block]};
    }

    RIGID_INLINE DrivePart<Real> drive() const { return {at, joints.angular, rows.angular, impulses.angular}; }

    RIGID_INLINE void prepare(const SolverStep& step) const {
        const Columns<Real> center_a = at.gather(step.center, joints.slot_a),
                            center_b = at.gather(step.center, joints.slot_b);
        const Columns<Real> frame_a = at.gather(step.frame, joints.slot_a),
                            frame_b = at.gather(step.frame, joints.slot_b);
        const WideVec<Real> arm_a = at(joints.anchor_a).rotated({frame_a.z, frame_a.w});
        const WideVec<Real> arm_b = at(joints.anchor_b).rotated({frame_b.z, frame_b.w});
        at.put(rows.arm_a, arm_a);
        at.put(rows.arm_b, arm_b);
        at.put(rows.start_arm_a, arm_a);
        at.put(rows.start_arm_b, arm_b);
        at.put(rows.offset, {center_b.x - center_a.x, center_b.y - center_a.y});

        const auto mass_a = WideMass<Real>::of(at, step.mass, rows.slot_a),
                   mass_b = WideMass<Real>::of(at, step.mass, rows.slot_b);
        at.put(rows.mass_a, mass_a.linear);
        at.put(rows.mass_b, mass_b.linear);
        at.put(rows.inertia_a, mass_a.angular);
        at.put(rows.inertia_b, mass_b.angular);

        const Real angle = (center_b.z - center_a.z - at(joints.reference_angle)) +
                           (center_b.w - center_a.w - at(joints.reference_turns)) * (2 * pi);
        const Real torque = drive().prepare(angle, joints.average.angular, step);
        const WideVec<Real> impulse{
            carried<Real>(at, impulses.point.x, joints.average.point.x, step.warm_start, joint_leak),
            carried<Real>(at, impulses.point.y, joints.average.point.y, step.warm_start, joint_leak)};
        if (at.lane == 0) driven = 0;
        if (bits(drive().active() & (mass_a.angular + mass_b.angular > 0.f)) != 0) driven = 1;

        auto a = WideMotion<Real>::of(at, step.velocity, rows.slot_a),
             b = WideMotion<Real>::of(at, step.velocity, rows.slot_b);
        PointRows<Real>{arm_a, arm_b, 0.f, 0.f, 0.f}.apply(a, b, mass_a, mass_b, impulse, torque);
        a.put(at, step.velocity, rows.slot_a);
        b.put(at, step.velocity, rows.slot_b);
    }

    RIGID_INLINE void iterate(const SolverStep& step, Iteration iteration) const {
        const WideMass<Real> mass_a{at(rows.mass_a), at(rows.inertia_a)}, mass_b{at(rows.mass_b), at(rows.inertia_b)};
        auto a = WideMotion<Real>::of(at, step.velocity, rows.slot_a),
             b = WideMotion<Real>::of(at, step.velocity, rows.slot_b);
        if (iteration.first) begin_substep(step, iteration, mass_a, mass_b, a, b);

        const PointRows<Real> point{at(rows.arm_a), at(rows.arm_b), at(rows.point_xx), at(rows.point_xy),
                                    at(rows.point_yy)};
        const WideVec<Real> error = point.rate(a, b) + at(rows.bias);
        WideVec<Real> impulse = -point.impulse_for(error);
        Real torque = 0.f;
        if (driven != 0) {
            const WideVec<Real> coupling = at(rows.coupling);
            torque = drive().solve(b.angular - a.angular + coupling.dot(error), at(rows.axial_mass), iteration.gain);
            impulse = impulse + coupling * torque;
        }
        at.put(impulses.point, at(impulses.point) + impulse * iteration.gain);
        point.apply(a, b, mass_a, mass_b, impulse, torque);
        a.put(at, step.velocity, rows.slot_a);
        b.put(at, step.velocity, rows.slot_b);
    }

    RIGID_INLINE void correct(const SolverStep& step) const {
        constexpr float max_turn = 0.1f;
        auto a = WideMotion<Real>::of(at, step.displacement, rows.slot_a),
             b = WideMotion<Real>::of(at, step.displacement, rows.slot_b);
        const auto mass_a = WideMass<Real>::evened(at, step.mass, rows.slot_a),
                   mass_b = WideMass<Real>::evened(at, step.mass, rows.slot_b);
        const auto point = turned_point(a.angular, b.angular, mass_a, mass_b);

        WideVec<Real> error = (at(rows.offset) + (point.arm_b - point.arm_a)) + (b.linear - a.linear);
        error = error * (step.max_correction / greater(error.length(), step.max_correction));
        WideVec<Real> push = -point.impulse_for(error);
        Real twist = 0.f;
        if (driven != 0) {
            const auto pivot = PivotRow<Real>::of(point, mass_a, mass_b);
            twist = pivot.mass * bounded<Real>(drive().overshoot(b.angular - a.angular + pivot.coupling.dot(error)),
                                               -max_turn, max_turn);
            push = push + pivot.coupling * twist;
        }
        point.apply(a, b, mass_a, mass_b, push, twist);
        a.put(at, step.displacement, rows.slot_a);
        b.put(at, step.displacement, rows.slot_b);
    }

private:
    RIGID_INLINE PointRows<Real> turned_point(Real turn_a, Real turn_b, const WideMass<Real>& a,
                                              const WideMass<Real>& b) const {
        return PointRows<Real>::of(at(rows.start_arm_a).rotated(turn_by(turn_a)),
                                   at(rows.start_arm_b).rotated(turn_by(turn_b)), a, b);
    }

    RIGID_INLINE void begin_substep(const SolverStep& step, Iteration iteration, const WideMass<Real>& mass_a,
                                    const WideMass<Real>& mass_b, WideMotion<Real>& a, WideMotion<Real>& b) const {
        const Real turn_a = WideMotion<Real>::of(at, step.displacement, rows.slot_a).angular;
        const Real turn_b = WideMotion<Real>::of(at, step.displacement, rows.slot_b).angular;
        const auto point = turned_point(turn_a, turn_b, mass_a, mass_b);

        // The warm start still acts on the old arms. Extrapolation will multiply this by the gain.
        const WideVec<Real> impulse = at(impulses.point) * (1.f / iteration.gain);
        a.angular = a.angular - mass_a.angular * (point.arm_a - at(rows.arm_a)).cross(impulse);
        b.angular = b.angular + mass_b.angular * (point.arm_b - at(rows.arm_b)).cross(impulse);

        at.put(rows.arm_a, point.arm_a);
        at.put(rows.arm_b, point.arm_b);
        at.put(rows.point_xx, point.xx);
        at.put(rows.point_xy, point.xy);
        at.put(rows.point_yy, point.yy);
        at.put(rows.bias, point.arm_a * curving(a.angular, step) - point.arm_b * curving(b.angular, step));
        if (driven == 0) return;
        const auto pivot = PivotRow<Real>::of(point, mass_a, mass_b);
        at.put(rows.coupling, pivot.coupling);
        at.put(rows.axial_mass, pivot.mass);
        drive().begin_substep(turn_b - turn_a, step);
    }

    // An anchor moves along an arc, and ends the substep (wh)² r / 2 inside its tangent. Holding only the tangents
    // together would cost a swinging body that share of its energy each time.
    RIGID_INLINE static Real curving(Real spin, const SolverStep& step) {
        const Real turn = spin * step.h;
        return lesser(turn * turn, 0.04f) * (0.5f * step.inverse_h);
    }
};

template <class Real>
void prepare_hinges(const JointRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) Hinges<Real>::from(run, i).prepare(step);
}

template <class Real>
void iterate_hinges(const JointRun& run, const SolverStep& step, Iteration iteration) {
    for (Index i = 0; i < run.size; i += Real::width) Hinges<Real>::from(run, i).iterate(step, iteration);
}

template <class Real>
void correct_hinges(const JointRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) Hinges<Real>::from(run, i).correct(step);
}

}  // namespace rigid::inline v1::detail
