#ifndef RIGID_HAS_FINALIZE_KERNEL
#define RIGID_HAS_FINALIZE_KERNEL

#include <rigid/engine/solver/wide_body.hpp>
#include <rigid/limits.hpp>

#include <bit>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
RIGID_INLINE void append_lanes(Array<Index>& slots, Index first, typename Real::Mask mask) {
    for (unsigned found = bits(mask); found != 0; found &= found - 1)
        slots.push_back(first + static_cast<Index>(std::countr_zero(found)));
}

/// NaN if any of it is.
template <class Real>
RIGID_INLINE Real extent_of(const Columns<Real>& motion) {
    return absolute(motion.x) + absolute(motion.y) + absolute(motion.z);
}

/// Caps the motion of the lanes that are dynamic.
template <class Real>
RIGID_INLINE WideMotion<Real> capped(const Columns<Real>& motion, typename Real::Mask dynamic, Real linear,
                                     float angular) {
    const Real length = WideVec<Real>{motion.x, motion.y}.length();
    const Real scale = select(dynamic & (length > linear), linear / length, 1.f);
    const Real spin = select(dynamic, clamp<Real>(motion.z, -angular, angular), motion.z);
    return {{flushed(motion.x * scale), flushed(motion.y * scale)}, flushed(spin)};
}

/// See solver_constants::drift_growth. Warm-starting each contact's correction instead buckles piles, as those pushes
/// have no friction.
template <class Real>
RIGID_INLINE void next_drift(const FinalizeTask& task, Index slot) {
    const Columns<Real> last = Real::gather(&task.bodies.drift[slot]);
    const Columns<Real> after = Real::gather(task.displacement + slot), before = Real::gather(task.uncorrected + slot);
    const WideVec<Real> drift{last.x, last.y}, correction{after.x - before.x, after.y - before.y};

    const WideVec<Real> sum = drift + correction;
    const Real length = sum.length(), most = minimum(drift.length() + solver_constants::drift_growth * task.slop,
                                                     solver_constants::most_drift * task.slop);
    const Real share = select(length > most, most / length, 1.f);
    const auto squeezed = correction.dot(correction) > 0.f;
    Real::scatter(&task.bodies.drift[slot],
                  {select(squeezed, share * sum.x, 0.f), select(squeezed, share * sum.y, 0.f), 0.f, 0.f});
}

/// Drag does not count: it holds nothing up once the body has stopped.
template <class Real>
RIGID_INLINE void update_imbalance(const FinalizeTask& task, Index slot, const WideMotion<Real>& velocity,
                                   typename Real::Mask quiet, typename Real::Mask was_quiet) {
    const Columns<Real> old = Real::gather(&task.bodies.imbalance[slot]),
                        start = Real::gather(task.start_velocity + slot),
                        damping = Real::gather(&task.bodies.damping[slot]);
    const float share = minimum(task.dt / balance_time, 1.f);
    const auto next = [&](Real mean, Real from, Real to, Real drag) {
        const Real kept = select(was_quiet, mean, 0.f),
                   acceleration = (to - from) * (1 / task.dt) + 0.5f * drag * (from + to);
        return select(quiet, flushed(kept + share * (acceleration - kept)), mean);
    };
    Real::scatter(&task.bodies.imbalance[slot], {next(old.x, start.x, velocity.linear.x, damping.x),
                                                 next(old.y, start.y, velocity.linear.y, damping.y),
                                                 next(old.z, start.z, velocity.angular, damping.z), 0.f});
}

/// The range must be a whole number of Real::width.
template <class Real>
bool finalize_bodies(const FinalizeTask& task) {
    BodyArrays& bodies = task.bodies;
    const Real inverse_dt = 1 / task.dt;
    unsigned can_sleep = 0;

    for (Index slot = task.begin; slot < task.end; slot += Real::width) {
        next_drift<Real>(task, slot);
        const auto dynamic = Real::gather(&bodies.mass[slot]).w > 0.f;
        const Columns<Real> solved = Real::gather(&bodies.velocity[slot]),
                            path = Real::gather(task.displacement + slot);
        const Real max_speed = Real::load(&bodies.max_speed[slot]);
        const auto velocity = capped(solved, dynamic, max_speed, max_spin);
        const auto moved = capped(path, dynamic, max_speed * task.dt, max_spin * task.dt);
        Real::scatter(&bodies.velocity[slot], {velocity.linear.x, velocity.linear.y, velocity.angular, 0.f});

        const Columns<Real> old = Real::gather(&bodies.center[slot]), form = Real::gather(&bodies.form[slot]);
        const WideVec<Real> center = WideVec<Real>{old.x, old.y} + moved.linear;
        const Real unwrapped = old.z + moved.angular, turns = rounded(unwrapped * (0.5f / pi));
        const Real angle = (unwrapped - turns * 6.28125f) - turns * 1.93530718e-3f;
        const WideVec<Real> turn = turn_by(angle), origin = center - WideVec<Real>{form.x, form.y}.rotated(turn);
        Real::scatter(&bodies.previous[slot], old);
        Real::scatter(&bodies.center[slot], {center.x, center.y, angle, old.w + turns});
        Real::scatter(&bodies.frame[slot], {origin.x, origin.y, turn.x, turn.y});

        // Measured from the positions, which far from the origin are rounded.
        const Real distance = (center - WideVec<Real>{old.x, old.y}).length(), turned = absolute(moved.angular);
        const auto sound = (extent_of(solved) + extent_of(path) <= 1e18f) & (turned <= 1e6f) &
                           (absolute(origin.x) <= max_coordinate) & (absolute(origin.y) <= max_coordinate);
        append_lanes<Real>(task.out_of_range, slot, ~sound);
        const Real travel = distance + turned * form.z;
        const Real slack = Real::load(&bodies.slack[slot]) - travel;
        slack.store(&bodies.slack[slot]);
        append_lanes<Real>(task.enlarged, slot, slack < 0.f);
        append_lanes<Real>(task.fast, slot, travel > form.w);

        // Quiet by both measures: position correction moves bodies that have no velocity.
        const Columns<Real> rule = Real::gather(&bodies.sleep_rule[slot]);
        const Real pace = distance * inverse_dt;
        const auto quiet = (maximum(velocity.linear.dot(velocity.linear), pace * pace) <= rule.x) &
                           (maximum(absolute(velocity.angular), turned * inverse_dt) <= rule.y);
        const Real old_time = Real::load(&bodies.quiet_time[slot]), quiet_time = select(quiet, old_time + task.dt, 0.f);
        const auto may_sleep = quiet & (rule.z < unlimited);
        if (bits(may_sleep) != 0) update_imbalance(task, slot, velocity, may_sleep, old_time > 0.f);
        quiet_time.store(&bodies.quiet_time[slot]);
        can_sleep |= bits(quiet_time > rule.z);
    }
    return can_sleep != 0;
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
