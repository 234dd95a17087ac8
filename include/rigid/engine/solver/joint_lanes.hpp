// What the kernels of all joint types share.
#ifndef RIGID_HAS_JOINT_LANES
#define RIGID_HAS_JOINT_LANES

#include <rigid/engine/solver/joint_parts.hpp>

#include <bit>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
struct WideTension {
    Real sideways, longest_arm, turning, stiffening;

    RIGID_INLINE static WideTension of(Cursor<Real> at, const SolverStep& step, const Indices& slots) {
        const Columns<Real> tension = at.gather(step.tension, slots);
        return {tension.x, tension.y, tension.z, tension.w};
    }
    RIGID_INLINE void put(Cursor<Real> at, const SolverStep& step, const Indices& slots) const {
        at.scatter(step.tension, slots, {sideways, longest_arm, turning, stiffening});
    }
};

/// Where a joint's two ends are, partway through a step.
template <class Real>
struct JointEnds {
    WideVec<Real> arm_a, arm_b;
    WideVec<Real> span;    ///< From anchor to anchor.
    WideVec<Real> turn_a;  ///< Since the step began, as (cos, sin).
    Real angle;
    WideMotion<Real> moved_a, moved_b;
};

/// Real::width joints of a run.
template <class Real>
struct JointLanes {
    Cursor<Real> at;
    const JointRun& run;
    Index block;
    JointBlock& joints;
    JointImpulseBlock& impulses;
    JointRowBlock& rows;

    RIGID_INLINE static JointLanes of(const JointRun& run, Index lane) {
        const Index block = lane / block_width;
        return {{lane % block_width}, run, block, run.joints[block], run.impulses[block], run.rows[block]};
    }

    RIGID_INLINE JacobianBlock& more() const { return run.jacobians[block]; }
    RIGID_INLINE MotorLimitSpring<Real> angular() const { return {at, joints.angular, rows.angular, impulses.angular}; }
    RIGID_INLINE MotorLimitSpring<Real> linear() const { return {at, joints.linear, more().linear, impulses.linear}; }
    RIGID_INLINE WideMass<Real> mass_a() const { return {at(rows.mass_a), at(rows.inertia_a)}; }
    RIGID_INLINE WideMass<Real> mass_b() const { return {at(rows.mass_b), at(rows.inertia_b)}; }
    RIGID_INLINE WideMotion<Real> get_a(const Motion* motions) const {
        return WideMotion<Real>::of(at, motions, rows.slot_a);
    }
    RIGID_INLINE WideMotion<Real> get_b(const Motion* motions) const {
        return WideMotion<Real>::of(at, motions, rows.slot_b);
    }
    RIGID_INLINE void put(Motion* motions, const WideMotion<Real>& a, const WideMotion<Real>& b) const {
        if (run.shares_bodies) {
            a.put_if_pushed(at, motions, rows.slot_a, mass_a());
            b.put_if_pushed(at, motions, rows.slot_b, mass_b());
        } else {
            a.put(at, motions, rows.slot_a);
            b.put(at, motions, rows.slot_b);
        }
    }

    /// Notes where the bodies stand as the step begins, and what they weigh.
    template <Layout Kind>
    RIGID_INLINE JointEnds<Real> begin_step(const SolverStep& step) const {
        const Columns<Real> center_a = at.gather(step.center, joints.slot_a),
                            center_b = at.gather(step.center, joints.slot_b);
        const Columns<Real> frame_a = at.gather(step.frame, joints.slot_a),
                            frame_b = at.gather(step.frame, joints.slot_b);
        const WideVec<Real> arm_a = at(joints.anchor_a).rotated({frame_a.z, frame_a.w});
        const WideVec<Real> arm_b = at(joints.anchor_b).rotated({frame_b.z, frame_b.w});
        const WideVec<Real> offset{center_b.x - center_a.x, center_b.y - center_a.y};
        const Real angle = (center_b.z - center_a.z - at(joints.reference_angle)) +
                           (center_b.w - center_a.w - at(joints.reference_turns)) * (2 * pi);
        at.put(rows.start_arm_a, arm_a);
        at.put(rows.start_arm_b, arm_b);
        at.put(rows.offset, offset);
        at.put(rows.angle, angle);
        if constexpr (Kind != Layout::Point) {
            at.put(more().start_turn_a, at(joints.static_turn_a).rotated({frame_a.z, frame_a.w}));
            at.put(more().start_center_a, {center_a.x, center_a.y});
            at.put(more().start_center_b, {center_b.x, center_b.y});
        }

        const auto [a, b] = felt_masses(at, rows, step);
        at.put(rows.mass_a, a.linear);
        at.put(rows.mass_b, b.linear);
        at.put(rows.inertia_a, a.angular);
        at.put(rows.inertia_b, b.angular);
        // The loss that curving makes up for is also what calms a chain. Without it, links that whip about or whose
        // inertia is raised gain energy. So a lone pendulum gets it all, two free bodies some, and a loaded link none.
        const auto free = (a.linear.x + a.linear.y > 0.f) & (b.linear.x + b.linear.y > 0.f);
        const auto stiffened = maximum(WideTension<Real>::of(at, step, rows.slot_a).stiffening,
                                       WideTension<Real>::of(at, step, rows.slot_b).stiffening) > 1.f;
        at.put(rows.most_curving, select(stiffened, 0.f, select(free, Real{0.0005f}, 0.04f)));
        at.put(joints.force, {0.f, 0.f});
        at.put(joints.torque, 0.f);
        const WideMotion<Real> still{{0.f, 0.f}, 0.f};
        return {arm_a, arm_b, offset + (arm_b - arm_a), {1.f, 0.f}, angle, still, still};
    }

    RIGID_INLINE JointEnds<Real> ends(const SolverStep& step) const {
        const WideMotion<Real> a = get_a(step.displacement), b = get_b(step.displacement);
        const WideVec<Real> turn_a = turn_by_little(a.angular);
        const WideVec<Real> arm_a = at(rows.start_arm_a).rotated(turn_a),
                            arm_b = at(rows.start_arm_b).rotated(turn_by_little(b.angular));
        return {arm_a,
                arm_b,
                (at(rows.offset) + (arm_b - arm_a)) + (b.linear - a.linear),
                turn_a,
                at(rows.angle) + (b.angular - a.angular),
                a,
                b};
    }

    /// Not for a Point. Curvature needs the velocities; nothing else does.
    RIGID_INLINE JointFrame<Real> frame(const JointEnds<Real>& now, const WideMotion<Real>& a,
                                        const WideMotion<Real>& b, const SolverStep& step) const {
        const Real most = at(rows.most_curving);
        return {at,
                joints,
                {now.arm_a,
                 at(more().start_center_a),
                 now.moved_a.linear,
                 now.moved_a.angular,
                 a.linear,
                 a.angular,
                 {-curving(a.angular, most, step), 0.f}},
                {now.arm_b,
                 at(more().start_center_b),
                 now.moved_b.linear,
                 now.moved_b.angular,
                 b.linear,
                 b.angular,
                 {-curving(b.angular, most, step), 0.f}},
                now.span,
                at(more().start_turn_a),
                now.turn_a,
                now.angle,
                step.h,
                step.inverse_h,
                step.slop,
                square_root(most) * step.inverse_h,
                1.f};
    }

    RIGID_INLINE WideVec<Real> carried_point(const SolverStep& step) const {
        return {carried<Real>(at, impulses.point.x, joints.average.point.x, step.warm_start, joint_leak),
                carried<Real>(at, impulses.point.y, joints.average.point.y, step.warm_start, joint_leak)};
    }

    /// A joint counts as strained after 20 steps with a gap, and then for 120 more: see Forest.
    RIGID_INLINE void note_gap(Real gap, const SolverStep& step) const {
        const Real old = at(joints.strain);
        const auto strained = old > 20.f;
        const Real strain = select(gap > step.slop, select(strained, 140.f, old + 1.f), maximum(old - 1.f, 0.f));
        at.put(joints.strain, strain);
        list(*run.strained, strained);
    }

    /// In position correction, which has already measured the gap.
    RIGID_INLINE void note_opening(Real gap, const SolverStep& step) const {
        note(gap > widest_gap * step.slop, giving_way, step);
    }

    /// Adds a substep's impulse.
    RIGID_INLINE void tally(const WideVec<Real>& impulse, Real angular_impulse) const {
        at.put(joints.force, at(joints.force) + impulse);
        at.put(joints.torque, at(joints.torque) + angular_impulse);
    }

    /// Makes forces of the step's impulses, and lists the joints that break.
    template <Layout Kind>
    RIGID_INLINE void finish(const SolverStep& step) const {
        const WideVec<Real> force = at(joints.force) * step.inverse_dt;
        const Real torque = at(joints.torque) * step.inverse_dt;
        at.put(joints.force, force);
        at.put(joints.torque, torque);
        if constexpr (Kind == Layout::Line) at.put(joints.load, at(joints.load) * step.inverse_dt);
        list(*run.broken, would_break<Kind>(1));
    }

    /// `spin` is the fastest that one of its arms, or its rod, turns.
    template <Layout Kind>
    RIGID_INLINE void note_symptoms(Real residual, Real spin, const SolverStep& step) const {
        constexpr float most_loss = 1e-3f;  // Of its energy, per second.
        // What curving leaves out: all beyond its cap, and the next term of the series.
        const Real turn = (spin * step.h) * (spin * step.h), most = at(rows.most_curving);
        const auto lossy = maximum(turn - most, 0.f) + turn * turn > most_loss * step.h;
        note(residual > step.residual, unconverged, step);
        note(lossy, approximated, step);
        note(would_break<Kind>(2 * step.inverse_dt), near_breaking, step);
    }

private:
    /// Under this multiple of its loads.
    template <Layout Kind>
    RIGID_INLINE typename Real::Mask would_break(float scale) const {
        const auto broken = (at(joints.force).length() * scale > at(joints.break_force)) |
                            (absolute(at(joints.torque)) * scale > at(joints.break_torque));
        if constexpr (Kind != Layout::Line) return broken;
        const Real load = at(joints.load) * scale;
        return broken | (load < at(joints.least_load)) | (load > at(joints.most_load));
    }

    /// Never on slot 0, which stands for every static body and for spare lanes, on whatever thread.
    RIGID_INLINE void note(typename Real::Mask mask, Symptoms found, const SolverStep& step) const {
        Symptoms* const symptoms = step.symptoms;
        for (unsigned left = bits(mask); left != 0; left &= left - 1) {
            const auto i = static_cast<Index>(std::countr_zero(left));
            const Index a = rows.slot_a[at.lane + i], b = rows.slot_b[at.lane + i];
            if (a != 0) symptoms[a] |= found;
            if (b != 0) symptoms[b] |= found;
        }
    }

    RIGID_INLINE void list(Array<Index>& found, typename Real::Mask mask) const {
        for (unsigned left = bits(mask); left != 0; left &= left - 1) {
            const Index lane = at.lane + static_cast<Index>(std::countr_zero(left));
            if (block * block_width + lane < run.size) found.push_back(joints.joint[lane]);
        }
    }
};

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
