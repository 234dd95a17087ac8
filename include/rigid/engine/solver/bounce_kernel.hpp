// Finds the contacts with which the bounces of a step begin; see engine/bounce.
#ifndef RIGID_HAS_BOUNCE_KERNEL
#define RIGID_HAS_BOUNCE_KERNEL

#include <rigid/engine/solver/contact_rows.hpp>

#include <bit>

namespace rigid::inline v1::detail::RIGID_TARGET {

/// Gravity, forces or a load may press a pair together; see solver_constants::firm_press.
template <class Real>
RIGID_INLINE Real least_bounce_speed(Cursor<Real> at, const ContactRun& run, Index block, const SolverStep& step) {
    const RowBlock& rows = run.rows[block];
    const ContactMassBlock& masses = run.masses[block];
    const auto push = [&](const Indices& slots) {
        return absolute(at(rows.normal).dot(WideMotion<Real>::of(at, step.acceleration, slots).linear));
    };
    const Real load =
        select(at(run.details[block].loaded) > 0.f, at(rows.normal_impulse[0]) + at(rows.normal_impulse[1]), 0.f);
    const Real pressing = maximum(maximum(push(masses.slot_a), push(masses.slot_b)),
                                  load * step.inverse_h * inverse_or_zero(-at(masses.normal_mass_0)));
    return step.restitution_threshold * clamp<Real>(pressing * (1 / (solver_constants::firm_press * step.meter)),
                                                    solver_constants::least_threshold, 1.f);
}

template <class Real>
void find_closing(const ContactRun& run, const SolverStep& step) {
    for (Index i = run.begin; i < run.end; i += Real::width) {
        const Cursor<Real> at{i % block_width};
        const Index block = i / block_width;
        const DetailBlock& details = run.details[block];
        const ContactMassBlock& masses = run.masses[block];
        const auto bounces = at(details.restitution) > 0.f;
        const auto may_strike = bounces | (at(details.loaded) <= 0.f);
        if (bits(may_strike) == 0) continue;

        Real least_speed = step.restitution_threshold;
        if (bits(bounces) != 0) least_speed = select(bounces, least_bounce_speed(at, run, block, step), least_speed);
        at.put(run.least_speeds[block], least_speed);
        const PerPoint<Real> rate = NormalRows<Real>::of(at, run.rows[block])
                                        .rate(WideMotion<Real>::of(at, step.start_velocity, masses.slot_a),
                                              WideMotion<Real>::of(at, step.start_velocity, masses.slot_b));
        for (unsigned found = bits(may_strike & (-minimum(rate[0], rate[1]) > least_speed)); found != 0;
             found &= found - 1)
            run.closing->push_back(run.recycle[block].pair[at.lane + static_cast<Index>(std::countr_zero(found))]);
    }
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
