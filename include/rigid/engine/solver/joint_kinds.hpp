// The joints other than hinges. Each says which rows it has and what acts along them; joint_kernel.hpp does the rest.
#ifndef RIGID_HAS_JOINT_KINDS
#define RIGID_HAS_JOINT_KINDS

#include <rigid/engine/solver/joint_lanes.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real, std::size_t N>
using PerRow = std::array<Real, N>;

/// A joint's rows, and the coordinate that each measures.
template <class Real, std::size_t N>
struct Placement {
    std::array<AxisRow<Real>, N> rows;
    PerRow<Real, N> position;
};

/// A joint's rows with its bodies' masses.
template <class Real, std::size_t N>
struct RowSystem {
    std::array<AxisRow<Real>, N> rows;
    WideMass<Real> a, b;

    RIGID_INLINE Real response(std::size_t i, std::size_t j) const { return rows[i].response(rows[j], a, b); }
};

/// Distance, pulley and gear joints: a motor, limit and spring on one coordinate.
template <class Real>
struct LineJoint {
    static constexpr std::size_t size = 1;
    using Lanes = JointLanes<Real>;

    RIGID_INLINE static Placement<Real, 1> place(const Lanes& lanes, const JointEnds<Real>& ends,
                                                 const SolverStep& step) {
        if (lanes.run.type == JointType::Pulley) return pulley(lanes, ends);
        if (lanes.run.type == JointType::Gear) return gear(lanes, ends, step);
        const Real length = ends.span.length();
        return {{AxisRow<Real>::along(direction(ends.span, length), ends.arm_a, ends.arm_b)}, {length}};
    }

    RIGID_INLINE static PerRow<Real, 1> prepare(const Lanes& lanes, const Placement<Real, 1>& placed,
                                                const SolverStep& step) {
        if (lanes.run.type == JointType::Distance)
            lanes.note_gap(absolute(lanes.linear().way_back(placed.position[0], far_limit)), step);
        return {lanes.linear().prepare(lanes.joints.average.linear, step)};
    }
    RIGID_INLINE static PerRow<Real, 1> totals(const Lanes& lanes) { return {lanes.linear().total()}; }

    RIGID_INLINE static void begin_substep(const Lanes& lanes, const JointEnds<Real>& ends,
                                           const Placement<Real, 1>& placed, const WideMotion<Real>& a,
                                           const WideMotion<Real>& b, const SolverStep& step) {
        lanes.linear().begin_substep(placed.position[0], step);
        Real bias = 0.f;
        if (lanes.run.type ==
            JointType::Distance) {  // A swinging rod lengthens as a turning arm shortens: see curving.
            const WideVec<Real> along = placed.rows[0].linear_b;
            const Real length = placed.position[0], most = lanes.at(lanes.rows.most_curving);
            const Real swing = along.cross(PointRows<Real>{ends.arm_a, ends.arm_b, 0.f, 0.f, 0.f}.rate(a, b)) *
                               inverse_or_zero(length);
            bias = length * curving(swing, most, step) +
                   along.dot(ends.arm_a * curving(a.angular, most, step) - ends.arm_b * curving(b.angular, most, step));
        }
        lanes.at.put(lanes.rows.bias.x, bias);
    }

    RIGID_INLINE static PerRow<Real, 1> solve(const Lanes& lanes, const RowSystem<Real, 1>& system,
                                              const PerRow<Real, 1>& rate, Real gain) {
        return {
            lanes.linear().solve(rate[0] + lanes.at(lanes.rows.bias.x), inverse_or_zero(system.response(0, 0)), gain)};
    }

    RIGID_INLINE static void note_symptoms(const Lanes& lanes, const RowSystem<Real, 1>& system,
                                           const WideMotion<Real>& a, const WideMotion<Real>& b,
                                           const SolverStep& step) {
        Real swing = 0.f;
        if (lanes.run.type == JointType::Distance) {
            const JointEnds<Real> ends = lanes.ends(step);
            const WideVec<Real> rate = PointRows<Real>{ends.arm_a, ends.arm_b, 0.f, 0.f, 0.f}.rate(a, b);
            swing = select(absolute(lanes.at(lanes.impulses.linear.limit)) > 0.f,
                           ends.span.cross(rate) * inverse_or_zero(ends.span.dot(ends.span)), 0.f);
        }
        lanes.note_symptoms(lanes.linear().residual(system.rows[0].rate(a, b) + lanes.at(lanes.rows.bias.x)), swing,
                            step);
    }

    RIGID_INLINE static PerRow<Real, 1> correct(const Lanes& lanes, const RowSystem<Real, 1>& system,
                                                const PerRow<Real, 1>& position, const SolverStep& step) {
        return {lanes.linear().way_back(position[0], step.max_correction) * inverse_or_zero(system.response(0, 0))};
    }

private:
    RIGID_INLINE static WideVec<Real> direction(const WideVec<Real>& vector, Real length) {
        return select(length > 1e-15f, vector * (1.f / length), WideVec<Real>{0.f, 1.f});
    }

    // C = |pa - ga| + ratio |pb - gb|
    RIGID_INLINE static Placement<Real, 1> pulley(const Lanes& lanes, const JointEnds<Real>& ends) {
        const WideVec<Real> rope_a = lanes.at(lanes.more().from_pulley_a) + ends.arm_a + ends.moved_a.linear;
        const WideVec<Real> rope_b = lanes.at(lanes.more().from_pulley_b) + ends.arm_b + ends.moved_b.linear;
        const Real length_a = rope_a.length(), length_b = rope_b.length(), ratio = lanes.at(lanes.joints.ratio);
        const WideVec<Real> along_a = -direction(rope_a, length_a), along_b = direction(rope_b, length_b) * ratio;
        return {{AxisRow<Real>{along_a, along_b, ends.arm_a.cross(along_a), ends.arm_b.cross(along_b)}},
                {length_a + ratio * length_b}};
    }

    // Gears: Cdot = (wb - φ') + ratio (wa - φ'), where φ is the angle of the line between the axles.
    // A rack along u: Cdot = u · (velocity of b's axle relative to a) + ratio (wb - wa).
    // Neither has a C that the poses alone would give, so it is summed from step to step.
    RIGID_INLINE static Placement<Real, 1> gear(const Lanes& lanes, const JointEnds<Real>& ends,
                                                const SolverStep& step) {
        const Real ratio = lanes.at(lanes.joints.ratio), apart = ends.span.dot(ends.span);
        const WideVec<Real> axis = lanes.at(lanes.more().start_axis).rotated(ends.turn_a);
        const auto rack = axis.dot(axis) > 0.f;
        const WideVec<Real> orbit = ends.span.perp() * select(apart > 16.f * step.slop * step.slop,
                                                              -(1.f + ratio) * inverse_or_zero(apart), 0.f);
        auto row = AxisRow<Real>::along(select(rack, axis, orbit), select(rack, ends.arm_a + ends.span, ends.arm_a),
                                        ends.arm_b);
        row.arm_a = row.arm_a + select(rack, ratio, -ratio);
        row.arm_b = row.arm_b + select(rack, ratio, 1.f);
        return {{row}, {lanes.at(lanes.joints.slip) + row.rate(ends.moved_a, ends.moved_b)}};
    }
};

/// Prismatic and wheel joints. The rows are across the axis, the angle, and along the axis. Each is solved with the
/// rigid ones before it held, so a motor or spring sees the mass that it really moves.
template <class Real>
struct SliderJoint {
    static constexpr std::size_t size = 3;
    using Lanes = JointLanes<Real>;

    RIGID_INLINE static Placement<Real, 3> place(const Lanes& lanes, const JointEnds<Real>& ends,
                                                 const SolverStep& /*step*/) {
        const WideVec<Real> axis = lanes.at(lanes.more().start_axis).rotated(ends.turn_a),
                            reach_a = ends.arm_a + ends.span;
        return {{AxisRow<Real>::along(axis.perp(), reach_a, ends.arm_b), AxisRow<Real>::turning(),
                 AxisRow<Real>::along(axis, reach_a, ends.arm_b)},
                {axis.cross(ends.span), ends.angle, axis.dot(ends.span)}};
    }

    RIGID_INLINE static PerRow<Real, 3> prepare(const Lanes& lanes, const Placement<Real, 3>& placed,
                                                const SolverStep& step) {
        lanes.note_gap(absolute(placed.position[0]), step);
        return {lanes.carried_point(step).x, lanes.angular().prepare(lanes.joints.average.angular, step),
                lanes.linear().prepare(lanes.joints.average.linear, step)};
    }
    RIGID_INLINE static PerRow<Real, 3> totals(const Lanes& lanes) {
        return {lanes.at(lanes.impulses.point.x), lanes.angular().total(), lanes.linear().total()};
    }

    RIGID_INLINE static void begin_substep(const Lanes& lanes, const JointEnds<Real>& /*ends*/,
                                           const Placement<Real, 3>& placed, const WideMotion<Real>& /*a*/,
                                           const WideMotion<Real>& /*b*/, const SolverStep& step) {
        lanes.angular().begin_substep(placed.position[1], step);
        lanes.linear().begin_substep(placed.position[2], step);
    }

    RIGID_INLINE static PerRow<Real, 3> solve(const Lanes& lanes, const RowSystem<Real, 3>& system,
                                              const PerRow<Real, 3>& rate, Real gain) {
        const Factors k = Factors::of(lanes, system);
        const Real turn = lanes.angular().solve(rate[1] + k.side_per_turn * rate[0], k.turn_mass, gain);
        const Real slide =
            lanes.linear().solve(rate[2] + k.side_per_slide * rate[0] + k.slide_from_turn * turn, k.slide_mass, gain);
        const PerRow<Real, 3> change = k.complete(rate[0], turn, slide);
        const Cursor<Real> at = lanes.at;
        at.put(lanes.impulses.point.x, at(lanes.impulses.point.x) + gain * change[0]);
        at.put(lanes.impulses.angular.limit, at(lanes.impulses.angular.limit) + gain * k.turn_per_slide * slide);
        return change;
    }

    RIGID_INLINE static void note_symptoms(const Lanes& lanes, const RowSystem<Real, 3>& system,
                                           const WideMotion<Real>& a, const WideMotion<Real>& b,
                                           const SolverStep& step) {
        lanes.note_symptoms(absolute(system.rows[0].rate(a, b)) + lanes.linear().residual(system.rows[2].rate(a, b)),
                            0.f, step);
    }

    RIGID_INLINE static PerRow<Real, 3> correct(const Lanes& lanes, const RowSystem<Real, 3>& system,
                                                const PerRow<Real, 3>& position, const SolverStep& step) {
        const Factors k = Factors::of(lanes, system);
        const Real aside = clamp<Real>(position[0], -step.max_correction, step.max_correction);
        const Real turn =
            k.turn_mass * lanes.angular().way_back(position[1] + k.side_per_turn * aside, max_angular_correction);
        const Real along = position[2] + k.side_per_slide * aside + k.slide_from_turn * turn;
        return k.complete(aside, turn, k.slide_mass * lanes.linear().way_back(along, step.max_correction));
    }

private:
    /// K = L D Lᵀ, but that a free angle is not held while sliding.
    struct Factors {
        Real side_mass, turn_mass, slide_mass;
        Real side_per_turn, side_per_slide, turn_per_slide;
        Real slide_from_turn;

        RIGID_INLINE static Factors of(const Lanes& lanes, const RowSystem<Real, 3>& system) {
            const Real k01 = system.response(0, 1), k02 = system.response(0, 2), k11 = system.response(1, 1),
                       k22 = system.response(2, 2);
            const Real side_mass = inverse_or_zero(system.response(0, 0));
            const Real side_per_turn = -k01 * side_mass, side_per_slide = -k02 * side_mass;
            const Real turn_mass = inverse_or_zero(maximum(k11 + side_per_turn * k01, 1e-5f * k11));
            const Real slide_from_turn = system.response(1, 2) + side_per_turn * k02;
            const Real turn_per_slide = select(lanes.angular().locked(), -slide_from_turn * turn_mass, 0.f);
            const Real slide = k22 + side_per_slide * k02 + turn_per_slide * slide_from_turn;
            return {side_mass,      turn_mass,      inverse_or_zero(maximum(slide, 1e-5f * k22)),
                    side_per_turn,  side_per_slide, turn_per_slide,
                    slide_from_turn};
        }

        RIGID_INLINE PerRow<Real, 3> complete(Real side_error, Real turn, Real slide) const {
            const Real whole_turn = turn + turn_per_slide * slide;
            return {side_per_turn * whole_turn + side_per_slide * slide - side_mass * side_error, whole_turn, slide};
        }
    };
};

/// Motor and mouse joints. The rows are x, y and the angle, each soft or holding a velocity, within a force and a
/// torque.
template <class Real>
struct MotorRows {
    static constexpr std::size_t size = 3;
    using Lanes = JointLanes<Real>;

    RIGID_INLINE static Placement<Real, 3> place(const Lanes& /*lanes*/, const JointEnds<Real>& ends,
                                                 const SolverStep& /*step*/) {
        const WideVec<Real> reach_a = ends.arm_a + ends.span;
        return {{AxisRow<Real>::along({1.f, 0.f}, reach_a, ends.arm_b),
                 AxisRow<Real>::along({0.f, 1.f}, reach_a, ends.arm_b), AxisRow<Real>::turning()},
                {ends.span.x, ends.span.y, ends.angle}};
    }

    RIGID_INLINE static PerRow<Real, 3> prepare(const Lanes& lanes, const Placement<Real, 3>& /*placed*/,
                                                const SolverStep& step) {
        const WideVec<Real> point = lanes.carried_point(step);
        lanes.linear().prepare(lanes.joints.average.linear, step);
        return {point.x, point.y, lanes.angular().prepare(lanes.joints.average.angular, step)};
    }
    RIGID_INLINE static PerRow<Real, 3> totals(const Lanes& lanes) {
        return {lanes.at(lanes.impulses.point.x), lanes.at(lanes.impulses.point.y), lanes.angular().total()};
    }

    RIGID_INLINE static void begin_substep(const Lanes& lanes, const JointEnds<Real>& ends,
                                           const Placement<Real, 3>& /*placed*/, const WideMotion<Real>& /*a*/,
                                           const WideMotion<Real>& /*b*/, const SolverStep& step) {
        lanes.angular().begin_substep(ends.angle, step);
        lanes.at.put(lanes.rows.bias, ends.span * lanes.at(lanes.more().linear.stiffness));
        lanes.at.put(lanes.more().velocity, lanes.at(lanes.more().start_velocity).rotated(ends.turn_a));
    }

    RIGID_INLINE static PerRow<Real, 3> solve(const Lanes& lanes, const RowSystem<Real, 3>& system,
                                              const PerRow<Real, 3>& rate, Real gain) {
        const Cursor<Real> at = lanes.at;
        const Pull spin = Pull::of(at, lanes.joints.angular, lanes.rows.angular);
        const Real wanted_spin =
            spin.to_change(at(lanes.rows.angular.spring_bias), rate[2] - at(lanes.joints.angular.speed));
        const Real turn = change_within(
            at, lanes.impulses.angular.motor,
            wanted_spin * inverse_or_zero(system.response(2, 2)) - spin.give * at(lanes.impulses.angular.motor),
            at(lanes.rows.angular.max_impulse), gain);

        const Pull pull = Pull::of(at, lanes.joints.linear, lanes.more().linear);
        const WideVec<Real> bias = at(lanes.rows.bias), velocity = at(lanes.more().velocity),
                            old = at(lanes.impulses.point);
        const WideVec<Real> wanted{pull.to_change(bias.x, rate[0] + system.response(0, 2) * turn - velocity.x),
                                   pull.to_change(bias.y, rate[1] + system.response(1, 2) * turn - velocity.y)};
        const auto point = PointRows<Real>::of({system.rows[1].arm_a, -system.rows[0].arm_a},
                                               {system.rows[1].arm_b, -system.rows[0].arm_b}, system.a, system.b);
        const WideVec<Real> total = old * (1.f - pull.give) + point.impulse_for(wanted);
        const Real length = total.length(), most = at(lanes.more().linear.max_impulse);
        const WideVec<Real> change = total * select(length > most, most / length, 1.f) - old;
        at.put(lanes.impulses.point, old + change * gain);
        return {change.x, change.y, turn};
    }

private:
    /// MotorLimitSpring's spring where there is one, and otherwise its limit for great damping, which holds the
    /// velocity.
    struct Pull {
        Real give, grip;

        RIGID_INLINE static Pull of(Cursor<Real> at, const AxisSettingLanes& settings, const AxisTerms& rows) {
            const auto soft = at(settings.hz) > 0.f;
            return {select(soft, at(rows.softness), 0.f), select(soft, at(rows.drag) * at(rows.softness), 1.f)};
        }
        RIGID_INLINE Real to_change(Real bias, Real rate) const { return -(give * bias + grip * rate); }
    };
};

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
