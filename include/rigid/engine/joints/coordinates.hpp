// The parts that a kind of joint makes its coordinates of. Real is lanes of floats when iterating, and one double in
// the exact solve.
#ifndef RIGID_HAS_JOINT_COORDINATES
#define RIGID_HAS_JOINT_COORDINATES

#include <rigid/engine/joints/blocks.hpp>
#include <rigid/engine/simd/wide_math.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

// A function C of the poses of two bodies.
//   Cdot = linear_b · vb + arm_b wb - linear_a · va - arm_a wa
template <class Real>
struct Coordinate {
    WideVec<Real> linear_a, linear_b;
    Real arm_a, arm_b;
    Real position;
    Real curvature;  ///< What its mean rate over the substep has beyond Cdot. Without it, a joint that turns loses
                     ///< energy.
    Real spin;       ///< How fast its direction turns.
    Real speed;      ///< The rate that a Drive holds.
    Real unit;       ///< Its rate for a speed of one: less than 1 for an angle.
};

template <class Real, std::size_t N>
using Coordinates = std::array<Coordinate<Real>, N>;

/// A straight line to an anchor.
template <class Real>
struct Segment {
    WideVec<Real> direction;
    Real length, curvature, spin;
};

template <class Real>
struct JointEnd {
    WideVec<Real> arm;
    WideVec<Real> start_center;  ///< As the step began.
    WideVec<Real> moved;         ///< Since then, like `turned`.
    Real turned;
    WideVec<Real> velocity;
    Real spin;
    WideVec<Real> arc;  ///< An arm times this is what its tip's mean velocity over the substep has beyond ω × r.

    RIGID_INLINE WideVec<Real> bend() const { return arm.rotated(arc); }
    RIGID_INLINE WideVec<Real> tip_velocity() const { return velocity + arm.perp() * spin + bend(); }
};

/// A joint as a substep begins.
template <class Real>
struct JointFrame {
    Cursor<Real> at;
    const JointBlock& joints;
    JointEnd<Real> a, b;
    WideVec<Real> span;                  ///< From anchor to anchor.
    WideVec<Real> start_turn_a, turn_a;  ///< As (cos, sin): before the step, and in it.
    Real angle;
    Real h, inverse_h, slop;
    Real most_spin;  ///< Curvature follows no faster turn.
    Real radian;     ///< The unit of an angle.

    /// A member of the kind's Rows.
    template <class Rows>
    RIGID_INLINE Real operator()(float Rows::* member) const {
        return at(joints.parameters[column_of(member)]);
    }
    template <class Rows>
    RIGID_INLINE WideVec<Real> operator()(Vec2 Rows::* member) const {
        return {at(joints.parameters[column_of(member)]), at(joints.parameters[column_of(member) + 1])};
    }

    RIGID_INLINE WideVec<Real> from_a(const WideVec<Real>& local) const {
        return local.rotated(start_turn_a).rotated(turn_a);
    }

    /// From a fixed point of the world.
    RIGID_INLINE Segment<Real> segment_to(const JointEnd<Real>& end, const WideVec<Real>& point) const {
        return segment((end.start_center - point) + end.arm + end.moved, end.tip_velocity(), end.bend());
    }

    // ---- Coordinates ----

    /// Cdot = along_b · (velocity of b's anchor) - along_a · (velocity of a's)
    RIGID_INLINE Coordinate<Real> between(const WideVec<Real>& along_a, const WideVec<Real>& along_b, Real position,
                                          Real curvature, Real spin) const {
        return {along_a, along_b, a.arm.cross(along_a), b.arm.cross(along_b), position, curvature, spin, 0.f, 1.f};
    }

    /// The span along a fixed direction.
    RIGID_INLINE Coordinate<Real> along(const WideVec<Real>& direction) const {
        return between(direction, direction, direction.dot(span), direction.dot(bend()), 0.f);
    }

    /// The span along a direction that turns with a.
    RIGID_INLINE Coordinate<Real> along_axis_of_a(const WideVec<Real>& direction) const {
        const WideVec<Real> curl = direction.rotated(a.arc);
        const WideVec<Real> sweep = direction.perp() * clamp(a.spin, -most_spin, most_spin) + curl;
        Coordinate<Real> slide =
            between(direction, direction, direction.dot(span),
                    direction.dot(bend()) + curl.dot(span) + h * sweep.dot(span_velocity()), absolute(a.spin));
        slide.arm_a = (a.arm + span).cross(direction);
        return slide;
    }

    /// The length of the span.
    RIGID_INLINE Coordinate<Real> distance() const {
        const Segment<Real> rod = segment(span, span_velocity(), bend());
        return between(rod.direction, rod.direction, rod.length, rod.curvature, rod.spin);
    }

    /// The angle of b less that of a.
    RIGID_INLINE Coordinate<Real> turn() const {
        return {{0.f, 0.f}, {0.f, 0.f}, 1.f, 1.f, angle, 0.f, 0.f, 0.f, radian};
    }

    /// One that the poses alone do not give, so it is summed from step to step. Its Rows must set `slips`.
    RIGID_INLINE Coordinate<Real> summed(const WideVec<Real>& linear, Real arm_a, Real arm_b) const {
        const Real moved = (linear.dot(b.moved) + arm_b * b.turned) - (linear.dot(a.moved) + arm_a * a.turned);
        return {linear, linear, arm_a, arm_b, at(joints.slip) + moved, 0.f, 0.f, 0.f, 1.f};
    }

private:
    RIGID_INLINE WideVec<Real> bend() const { return b.bend() - a.bend(); }
    RIGID_INLINE WideVec<Real> span_velocity() const { return b.tip_velocity() - a.tip_velocity(); }

    /// To keep its length L while its end moves d across it, a line must shorten by L - √(L² - d²).
    RIGID_INLINE Segment<Real> segment(const WideVec<Real>& line, const WideVec<Real>& velocity,
                                       const WideVec<Real>& bent) const {
        const Real length = line.length();
        const auto has_direction = length > 1e-15f;
        const Real inverse = select(has_direction, 1.f / length, 0.f);
        const WideVec<Real> direction = select(has_direction, line * inverse, WideVec<Real>{0.f, 1.f});
        const Real spin = absolute(direction.cross(velocity)) * inverse;
        const Real sine = minimum(minimum(spin, most_spin) * h, 0.7f), square = sine * sine;
        return {direction, length,
                direction.dot(bent) + length * inverse_h * square / (1.f + square_root(1.f - square)), spin};
    }
};

// A spring is λ = -m (stiffness C / h + drag Cdot), with stiffness = (ωh)² and drag = θ (ωh)² + 2ζωh.
// θ = 1 is implicit: always stable, but it damps by itself. So a spring that a substep can follow has next to none of
// it, and keeps its energy. Even so, a body can hang on a hundred springs.
template <class Real>
struct SpringTerms {
    Real stiffness, drag;

    RIGID_INLINE static SpringTerms of(Cursor<Real> at, const AxisSettingLanes& axis, Real h) {
        const Real phase = minimum(at(axis.hz) * (2 * pi * h), 1e6f);
        const Real theta = minimum(clamp(3.f * phase - 0.5f, phase * (1.f / 64), phase), 1.f);
        return {phase * phase, phase * (theta * phase + 2.f * at(axis.damping_ratio))};
    }
};

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
