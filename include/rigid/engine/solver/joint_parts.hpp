// The constraints that joints are composed of.
#ifndef RIGID_HAS_JOINT_PARTS
#define RIGID_HAS_JOINT_PARTS

#include <rigid/engine/joints/coordinates.hpp>
#include <rigid/engine/solver/wide_body.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

inline constexpr float joint_leak = 0.05f;

// An anchor moves along an arc, and ends the substep (wh)² r / 2 inside its tangent. Holding only the tangents together
// would cost a swinging body that share of its energy each time. This is the speed, per unit of arm, that makes up for
// it.
template <class Real>
RIGID_INLINE Real curving(Real spin, Real most, const SolverStep& step) {
    const Real turn = spin * step.h;
    return minimum(turn * turn, most) * (0.5f * step.inverse_h);
}

/// The spin of an arm, unless it is too short to matter.
template <class Real>
RIGID_INLINE Real spin_of(const WideVec<Real>& arm, Real spin, const SolverStep& step) {
    return select(arm.dot(arm) > step.slop * step.slop, absolute(spin), 0.f);
}

// Any one coordinate of two bodies.
//   Cdot = lb · vb + arm_b wb - la · va - arm_a wa
template <class Real>
struct AxisRow {
    WideVec<Real> linear_a, linear_b;
    Real arm_a, arm_b;

    RIGID_INLINE static AxisRow along(const WideVec<Real>& direction, const WideVec<Real>& ra,
                                      const WideVec<Real>& rb) {
        return {direction, direction, ra.cross(direction), rb.cross(direction)};
    }
    RIGID_INLINE static AxisRow turning() { return {{0.f, 0.f}, {0.f, 0.f}, 1.f, 1.f}; }
    RIGID_INLINE static AxisRow of(Cursor<Real> at, const AxisLanes& lanes) {
        return {at(lanes.linear_a), at(lanes.linear_b), at(lanes.arm_a), at(lanes.arm_b)};
    }
    RIGID_INLINE void put(Cursor<Real> at, AxisLanes& lanes) const {
        at.put(lanes.linear_a, linear_a);
        at.put(lanes.linear_b, linear_b);
        at.put(lanes.arm_a, arm_a);
        at.put(lanes.arm_b, arm_b);
    }

    RIGID_INLINE AxisRow operator-(const AxisRow& other) const {
        return {linear_a - other.linear_a, linear_b - other.linear_b, arm_a - other.arm_a, arm_b - other.arm_b};
    }
    RIGID_INLINE Real rate(const WideMotion<Real>& a, const WideMotion<Real>& b) const {
        return (linear_b.dot(b.linear) + arm_b * b.angular) - (linear_a.dot(a.linear) + arm_a * a.angular);
    }
    RIGID_INLINE void apply(WideMotion<Real>& a, WideMotion<Real>& b, const WideMass<Real>& mass_a,
                            const WideMass<Real>& mass_b, Real impulse) const {
        a.pull(mass_a, linear_a * impulse, arm_a * impulse);
        b.push(mass_b, linear_b * impulse, arm_b * impulse);
    }
    /// The change in this row's rate per unit of impulse on the other.
    RIGID_INLINE Real response(const AxisRow& other, const WideMass<Real>& a, const WideMass<Real>& b) const {
        return rate({{-a.linear.x * other.linear_a.x, -a.linear.y * other.linear_a.y}, -a.angular * other.arm_a},
                    {{b.linear.x * other.linear_b.x, b.linear.y * other.linear_b.y}, b.angular * other.arm_b});
    }
};

/// The K of PointRows, scaled by its trace so that no mass takes it out of the range of floats.
template <class Real>
struct PointResponse {
    Real xx, xy, yy;   ///< xy is negated.
    Real scale;        ///< 1 / trace.
    Real determinant;  ///< Times scale, as a sum without cancellation.

    RIGID_INLINE static PointResponse of(const WideVec<Real>& ra, const WideVec<Real>& rb, const WideMass<Real>& a,
                                         const WideMass<Real>& b) {
        const WideVec<Real> turn_a = ra * a.angular, turn_b = rb * b.angular, linear = a.linear + b.linear;
        const Real kxx = linear.x + turn_a.y * ra.y + turn_b.y * rb.y,
                   kyy = linear.y + turn_a.x * ra.x + turn_b.x * rb.x;
        const Real kxy = turn_a.x * ra.y + turn_b.x * rb.y;
        const Real scale = inverse_or_zero(kxx + kyy), skew = ra.cross(rb);
        return {kxx * scale, kxy * scale, kyy * scale, scale,
                (scale * linear.x) * kyy + (scale * linear.y) * (turn_a.y * ra.y + turn_b.y * rb.y) +
                    (scale * a.angular * skew) * (b.angular * skew)};
    }

    /// Axis locks can leave K with one direction only.
    RIGID_INLINE typename Real::Mask regular() const { return determinant * scale > 1e-9f; }
};

// Keeps two anchors together.
//   C    = (xb + rb) - (xa + ra)
//   Cdot = vb + wb × rb - va - wa × ra
template <class Real>
struct PointRows {
    WideVec<Real> arm_a, arm_b;
    Real xx, xy, yy;  ///< K⁻¹; where there is none, the pseudo-inverse K / trace².

    RIGID_INLINE static PointRows of(const WideVec<Real>& ra, const WideVec<Real>& rb, const WideMass<Real>& a,
                                     const WideMass<Real>& b) {
        const auto k = PointResponse<Real>::of(ra, rb, a, b);
        const auto regular = k.regular();
        const Real factor = select(regular, inverse_or_zero(k.determinant), k.scale);
        return {ra, rb, factor * select(regular, k.yy, k.xx), factor * select(regular, k.xy, -k.xy),
                factor * select(regular, k.xx, k.yy)};
    }

    RIGID_INLINE WideVec<Real> rate(const WideMotion<Real>& a, const WideMotion<Real>& b) const {
        return (b.linear + arm_b.perp() * b.angular) - (a.linear + arm_a.perp() * a.angular);
    }
    /// The impulse that adds `change` to the rate.
    RIGID_INLINE WideVec<Real> impulse_for(const WideVec<Real>& change) const {
        return {xx * change.x + xy * change.y, xy * change.x + yy * change.y};
    }
    RIGID_INLINE void apply(WideMotion<Real>& a, WideMotion<Real>& b, const WideMass<Real>& mass_a,
                            const WideMass<Real>& mass_b, const WideVec<Real>& impulse, Real torque) const {
        a.pull(mass_a, impulse, arm_a.cross(impulse) + torque);
        b.push(mass_b, impulse, arm_b.cross(impulse) + torque);
    }
};

// The relative angle of two bodies whose anchors a PointRows holds: Cdot = wb - wa. A torque comes with the point
// impulse that keeps the anchors together, so `mass` is the inertia about the pivot, not about the centres. A limit on
// a long arm is therefore rigid, and a spring has the frequency that it was given.
template <class Real>
struct PivotRow {
    WideVec<Real> coupling;  ///< The point impulse per unit of torque; also the spin per unit of point rate removed.
    Real mass;

    // The coupling is -K⁻¹ lever, and the response wa + wb + coupling · lever. On an arm that is long for its body
    // those sums cancel to noise, so they are multiplied out. With L the inverse masses, i the inverse inertias, d = rb
    // - ra:
    //   det K × coupling = -(Ly lever.x, Lx lever.y) - ia ib (ra × rb) d
    //   det K × response = Lx Ly (ia + ib) + ia ib (Lx d.x² + Ly d.y²)
    RIGID_INLINE static PivotRow of(const PointRows<Real>& point, const WideMass<Real>& a, const WideMass<Real>& b) {
        const auto k = PointResponse<Real>::of(point.arm_a, point.arm_b, a, b);
        const WideVec<Real> lever = (point.arm_a * a.angular + point.arm_b * b.angular).perp();
        const WideVec<Real> linear = a.linear + b.linear, d = point.arm_b - point.arm_a;
        const Real free = a.angular + b.angular, inverse = inverse_or_zero(k.determinant);
        const WideVec<Real> share = linear * inverse;
        const Real both = (k.scale * a.angular) * b.angular;
        WideVec<Real> coupling = -(WideVec<Real>{share.y * lever.x, share.x * lever.y} * k.scale +
                                   d * (both * inverse * point.arm_a.cross(point.arm_b)));
        Real response = (k.scale * linear.x) * share.y * free + both * (share.x * d.x * d.x + share.y * d.y * d.y);
        if (const auto singular = ~k.regular(); bits(singular) != 0) {
            coupling = select(singular, -point.impulse_for(lever), coupling);
            response = select(singular, maximum(free + coupling.dot(lever), 1e-5f * free), response);
        }
        return {coupling, inverse_or_zero(maximum(response, 1e-6f * free))};
    }
};

// A spring, a motor and limits on one coordinate, solved in that order.
template <class Real>
struct MotorLimitSpring {
    Cursor<Real> at;
    const AxisSettingLanes& settings;
    AxisTerms& rows;
    AxisImpulses& impulses;

    RIGID_INLINE typename Real::Mask active() const {
        return (at(settings.hz) + at(settings.max_force) > 0.f) | (at(settings.lower) > -far_limit) |
               (at(settings.upper) < far_limit);
    }

    RIGID_INLINE typename Real::Mask locked() const { return at(settings.lower) >= at(settings.upper); }
    RIGID_INLINE Real total() const { return at(impulses.spring) + at(impulses.motor) + at(impulses.limit); }

    /// Returns the warm-start impulse.
    RIGID_INLINE Real prepare(AxisImpulses& averages, const SolverStep& step) const {
        const auto spring = SpringTerms<Real>::of(at, settings, step.h);
        at.put(rows.stiffness, spring.stiffness * step.inverse_h);
        at.put(rows.drag, spring.drag);
        at.put(rows.softness, 1.f / (1.f + spring.drag));
        at.put(rows.max_impulse, minimum(at(settings.max_force), 1e30f) * step.h);

        const Real scale = select(active(), step.warm_start, 0.f);
        return carried(at, impulses.spring, averages.spring, scale, joint_leak) +
               carried(at, impulses.motor, averages.motor, scale, joint_leak) +
               carried(at, impulses.limit, averages.limit, scale, joint_leak);
    }

    /// A limit may be reached within the substep. Beyond it nothing pushes back: position correction does that.
    RIGID_INLINE void begin_substep(Real position, const SolverStep& step) const {
        const Real room = select(locked(), 0.f, step.inverse_h);
        at.put(rows.spring_bias, at(rows.stiffness) * (position - at(settings.target)));
        at.put(rows.slowest, minimum(at(settings.lower) - position, 0.f) * room);
        at.put(rows.fastest, maximum(at(settings.upper) - position, 0.f) * room);
    }

    /// For after begin_substep, where the limits are `lag` beyond their setting, the position was measured from there,
    /// and they move.
    RIGID_INLINE void move_limits(Real lag, Real speed) const {
        at.put(rows.spring_bias, at(rows.spring_bias) + at(rows.stiffness) * lag);
        at.put(rows.slowest, at(rows.slowest) + speed);
        at.put(rows.fastest, at(rows.fastest) + speed);
    }

    /// Returns the impulse to add.
    RIGID_INLINE Real solve(Real rate, Real mass, Real gain) const {
        const Real response = inverse_or_zero(mass);
        const Real old_spring = at(impulses.spring), old_motor = at(impulses.motor), old_limit = at(impulses.limit);

        const Real spring = -(old_spring + mass * (at(rows.spring_bias) + at(rows.drag) * rate)) * at(rows.softness);
        rate = rate + spring * response;
        const Real bound = at(rows.max_impulse);
        const Real motor = clamp(old_motor + mass * (at(settings.speed) - rate), -bound, bound) - old_motor;
        rate = rate + (motor - old_limit) * response;
        const Real limit = mass * (clamp(rate, at(rows.slowest), at(rows.fastest)) - rate) - old_limit;

        at.put(impulses.spring, old_spring + gain * spring);
        at.put(impulses.motor, old_motor + gain * motor);
        at.put(impulses.limit, old_limit + gain * limit);
        return spring + motor + limit;
    }

    /// How far a rate is from what the limits ask for, or a motor that has force to spare.
    RIGID_INLINE Real residual(Real rate) const {
        const Real limit = at(impulses.limit), slowest = at(rows.slowest), fastest = at(rows.fastest);
        const Real driven = select(absolute(at(impulses.motor)) < at(rows.max_impulse), at(settings.speed), rate);
        return absolute(rate -
                        select(limit > 0.f, slowest, select(limit < 0.f, fastest, clamp(driven, slowest, fastest))));
    }

    /// To within the limits, but no more than `most`.
    RIGID_INLINE Real way_back(Real position, float most) const {
        return clamp<Real>(clamp(position, at(settings.lower), at(settings.upper)) - position, -most, most);
    }
};

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
