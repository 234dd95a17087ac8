// The constraints that joints are composed of.
#pragma once

#include "solver/wide_body.hpp"

namespace rigid::inline v1::detail {

inline constexpr float joint_leak = 0.05f;

// Keeps two anchors together.
//   C    = (xb + rb) - (xa + ra)
//   Cdot = vb + wb × rb - va - wa × ra
template <class Real>
struct PointRows {
    WideVec<Real> arm_a, arm_b;
    Real xx, xy, yy;  ///< K⁻¹.

    RIGID_INLINE static PointRows of(const WideVec<Real>& ra, const WideVec<Real>& rb, const WideMass<Real>& a,
                                     const WideMass<Real>& b) {
        const WideVec<Real> turn_a = ra * a.angular, turn_b = rb * b.angular, linear = a.linear + b.linear;
        const Real kxx = linear.x + turn_a.y * ra.y + turn_b.y * rb.y,
                   kyy = linear.y + turn_a.x * ra.x + turn_b.x * rb.x;
        const Real kxy = turn_a.x * ra.y + turn_b.x * rb.y;  // Negated.
        // det K / trace, as a sum without cancellation, and scaled so that no mass takes it out of the range of floats.
        const Real scale = inverse_or_zero(kxx + kyy), skew = ra.cross(rb);
        const Real determinant = (scale * linear.x) * kyy + (scale * linear.y) * (turn_a.y * ra.y + turn_b.y * rb.y) +
                                 (scale * a.angular * skew) * (b.angular * skew);
        // Axis locks can leave K with one direction only; its pseudo-inverse is then K / trace².
        const auto regular = determinant * scale > 1e-9f;
        const Real factor = select(regular, inverse_or_zero(determinant), scale);
        const Real sxx = kxx * scale, sxy = kxy * scale, syy = kyy * scale;
        return {ra, rb, factor * select(regular, syy, sxx), factor * select(regular, sxy, -sxy),
                factor * select(regular, sxx, syy)};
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

    RIGID_INLINE static PivotRow of(const PointRows<Real>& point, const WideMass<Real>& a, const WideMass<Real>& b) {
        const WideVec<Real> lever = (point.arm_a * a.angular + point.arm_b * b.angular).perp();
        const WideVec<Real> coupling = -point.impulse_for(lever);
        const Real free = a.angular + b.angular;
        return {coupling, inverse_or_zero(greater(free + coupling.dot(lever), 1e-5f * free))};
    }
};

// A spring, a motor and limits on one coordinate, solved in that order.
template <class Real>
struct DrivePart {
    Cursor<Real> at;
    const DriveSettings& settings;
    DriveRows& rows;
    DriveImpulses& impulses;

    RIGID_INLINE typename Real::Mask active() const {
        return (at(settings.hz) + at(settings.max_force) > 0.f) | (at(settings.lower) > -far_limit) |
               (at(settings.upper) < far_limit);
    }

    // The spring is λ = -m (a C / h + b Cdot), with a = (ωh)² and b = θa + 2ζωh. θ = 1 is implicit, and always stable,
    // but damps by itself; so θ = ωh, which leaves slow springs their energy.
    /// Returns the warm-start impulse.
    RIGID_INLINE Real prepare(Real position, DriveImpulses& averages, const SolverStep& step) const {
        const Real phase = lesser(at(settings.hz) * (2 * pi * step.h), 1e6f);
        const Real drag = phase * (lesser(phase, 1.f) * phase + 2.f * at(settings.damping_ratio));
        at.put(rows.position, position);
        at.put(rows.stiffness, phase * phase * step.inverse_h);
        at.put(rows.drag, drag);
        at.put(rows.softness, 1.f / (1.f + drag));
        at.put(rows.max_impulse, lesser(at(settings.max_force), 1e30f) * step.h);

        const Real scale = select(active(), step.warm_start, 0.f);
        return carried(at, impulses.spring, averages.spring, scale, joint_leak) +
               carried(at, impulses.motor, averages.motor, scale, joint_leak) +
               carried(at, impulses.limit, averages.limit, scale, joint_leak);
    }

    /// A limit may be reached within the substep. Beyond it nothing pushes back: position correction does that.
    RIGID_INLINE void begin_substep(Real moved, const SolverStep& step) const {
        const Real position = at(rows.position) + moved;
        at.put(rows.spring_bias, at(rows.stiffness) * (position - at(settings.target)));
        at.put(rows.slowest, lesser(at(settings.lower) - position, 0.f) * step.inverse_h);
        at.put(rows.fastest, greater(at(settings.upper) - position, 0.f) * step.inverse_h);
    }

    /// Returns the impulse to add.
    RIGID_INLINE Real solve(Real rate, Real mass, Real gain) const {
        const Real response = inverse_or_zero(mass);
        const Real old_spring = at(impulses.spring), old_motor = at(impulses.motor), old_limit = at(impulses.limit);

        const Real spring = -(old_spring + mass * (at(rows.spring_bias) + at(rows.drag) * rate)) * at(rows.softness);
        rate = rate + spring * response;
        const Real bound = at(rows.max_impulse);
        const Real motor = bounded(old_motor + mass * (at(settings.speed) - rate), -bound, bound) - old_motor;
        rate = rate + (motor - old_limit) * response;
        const Real limit = mass * (bounded(rate, at(rows.slowest), at(rows.fastest)) - rate) - old_limit;

        at.put(impulses.spring, old_spring + gain * spring);
        at.put(impulses.motor, old_motor + gain * motor);
        at.put(impulses.limit, old_limit + gain * limit);
        return spring + motor + limit;
    }

    /// The way back to within the limits.
    RIGID_INLINE Real overshoot(Real moved) const {
        const Real position = at(rows.position) + moved;
        return bounded(position, at(settings.lower), at(settings.upper)) - position;
    }
};

}  // namespace rigid::inline v1::detail
