// Contacts in the velocity iterations. Their Jacobians stay fixed for the step.
#ifndef RIGID_HAS_CONTACT_KERNEL
#define RIGID_HAS_CONTACT_KERNEL

#include <rigid/engine/solver/contact_rows.hpp>

#include <bit>

namespace rigid::inline v1::detail::RIGID_TARGET {

template <class Real>
RIGID_INLINE void find_impacts(Cursor<Real> at, const ContactRun& run, Index block, const SolverStep& step) {
    const RowBlock& rows = run.rows[block];
    const auto free_0 = at(rows.normal_impulse[0]) <= 0.f;
    const auto free_1 = (at(rows.normal_impulse[1]) <= 0.f) & (at(run.details[block].points) > 1.f);
    if (bits(free_0 | free_1) == 0) return;
    const PerPoint<Real> rate =
        NormalRows<Real>::of(at, rows).rate(WideMotion<Real>::of(at, step.start_velocity, run.masses[block].slot_a),
                                            WideMotion<Real>::of(at, step.start_velocity, run.masses[block].slot_b));
    const Real speed = -minimum(select(free_0, rate[0], 0.f), select(free_1, rate[1], 0.f));
    Floats speeds;  // NOLINT(*-member-init)
    at.put(speeds, speed);
    for (unsigned found = bits(speed > step.hit_threshold); found != 0; found &= found - 1) {
        const Index lane = at.lane + static_cast<Index>(std::countr_zero(found));
        run.impacts->push_back({run.recycle[block].pair[lane], speeds[lane]});
    }
}

template <class Real>
void prepare_contacts(const ContactRun& run, const SolverStep& step) {
    constexpr Index ahead = 3;
    for (Index i = run.begin; i < run.end; i += Real::width) {
        if (should_prefetch(i, run.size, ahead)) {
            const Index soon = i / block_width + ahead;
            prefetch(run.recycle[soon].slot_a);
            prefetch(run.recycle[soon].slot_b);
            prefetch_block(run.rows[soon]);
            prefetch_block(run.details[soon]);
            prefetch_block(run.masses[soon]);
        }
        const Cursor<Real> at{i % block_width};
        RowBlock& rows = run.rows[i / block_width];
        DetailBlock& details = run.details[i / block_width];
        ContactMassBlock& masses = run.masses[i / block_width];
        Traits& traits = run.traits[i / block_width];
        if (at.lane == 0) {
            masses.slot_a = step.solver_slots(run.recycle[i / block_width].slot_a);
            masses.slot_b = run.recycle[i / block_width].slot_b;
            traits = 0;
        }
        const auto [mass_a, mass_b] = felt_masses(at, masses, step);
        at.put(masses.mass_a, mass_a.linear.x);
        at.put(masses.mass_b, mass_b.linear.x);
        at.put(masses.mass_a_y, mass_a.linear.y);
        at.put(masses.mass_b_y, mass_b.linear.y);
        at.put(masses.inertia_a, mass_a.angular);
        at.put(masses.inertia_b, mass_b.angular);

        find_impacts(at, run, i / block_width, step);
        // An impact at the very end of a step is no load to start the next one from: it would throw the bodies apart.
        const Real last = at(rows.normal_impulse[0]) + at(rows.normal_impulse[1]), total = at(rows.total_impulse);
        const auto just_struck = (at(details.loaded) <= 0.f) & (total > 0.f) & (2.f * last > total);
        at.put(details.loaded, select(last > 0.f, Real{1.f}, 0.f));

        const auto normal = NormalRows<Real>::of(at, rows);
        const auto both = at(details.points) > 1.f;
        const auto pair = PointPair<Real>::of(normal, mass_a, mass_b, both);
        at.put(masses.normal_mass_0, pair.normal_mass_0);
        at.put(masses.normal_mass_1, pair.normal_mass_1);
        at.put(masses.block_mass_0, pair.block_mass_0);
        at.put(masses.block_mass_1, pair.block_mass_1);
        at.put(masses.coupling_0, pair.coupling_0);
        at.put(masses.coupling_1, pair.coupling_1);

        const WideVec<Real> tangent = normal.normal.perp();
        const Real arm_a = at(rows.tangent_arm_a), arm_b = at(rows.tangent_arm_b);
        at.put(masses.tangent_mass, inverse_or_zero(linear_response(tangent, mass_a, mass_b) +
                                                    mass_a.angular * arm_a * arm_a + mass_b.angular * arm_b * arm_b));

        const Real oddity = at(details.rolling_arm) + absolute(at(details.surface_speed)) +
                            absolute(mass_a.linear.x - mass_a.linear.y) + absolute(mass_b.linear.x - mass_b.linear.y);
        if (bits(both) != 0) traits |= two_points;
        if (bits(at(details.restitution) > 0.f) != 0) traits |= bouncy;
        if (bits(oddity > 0.f) != 0) traits |= uncommon;

        const Real scale = select(just_struck, 0.f, Real{step.warm_start});
        const Real friction =
            carried(at, rows.tangent_impulse, details.tangent_average, scale, step.leak, step.averaging);
        const Real rolling = at(details.rolling_impulse) * scale;
        at.put(details.rolling_impulse, rolling);
        at.put(rows.total_impulse, 0.f);
        at.put(rows.total_friction, 0.f);
        const PerPoint<Real> load{
            carried(at, rows.normal_impulse[0], details.normal_average[0], scale, step.leak, step.averaging),
            carried(at, rows.normal_impulse[1], details.normal_average[1], scale, step.leak, step.averaging)};

        auto a = WideMotion<Real>::of(at, step.velocity, masses.slot_a),
             b = WideMotion<Real>::of(at, step.velocity, masses.slot_b);
        normal.apply(a, b, mass_a, mass_b, load);
        a.pull(mass_a, tangent * friction, arm_a * friction + rolling);
        b.push(mass_b, tangent * friction, arm_b * friction + rolling);
        put_side_a(run, at, a, step.velocity, masses.slot_a, mass_a);
        b.put(at, step.velocity, masses.slot_b);
    }
}

/// A gap may close within the substep. Overlap adds nothing here: position correction deals with it.
template <class Real>
RIGID_INLINE void update_biases(Cursor<Real> at, const RowBlock& rows, ContactMassBlock& masses, const SolverStep& step,
                                std::size_t points) {
    PerPoint<Real> moved{0.f, 0.f};
    if (step.displaced) {
        moved = NormalRows<Real>::of(at, rows).rate(WideMotion<Real>::of(at, step.displacement, masses.slot_a),
                                                    WideMotion<Real>::of(at, step.displacement, masses.slot_b));
    }
    for (std::size_t p = 0; p < points; ++p)
        at.put(masses.bias[p], maximum(at(rows.separation[p]) + moved[p], 0.f) * step.inverse_h);
}

/// `change` is what the last iteration still did to the normal impulses.
template <class Real>
RIGID_INLINE void note_residual(Cursor<Real> at, const ContactMassBlock& masses, Real change, const SolverStep& step) {
    // Between like masses a small error soon dies down.
    const Real a = at(masses.mass_a) + at(masses.mass_a_y), b = at(masses.mass_b) + at(masses.mass_b_y);
    const auto unlike = (a > 0.f) & (maximum(a, b) > 2.f * minimum(a, b));
    const Real most = select(unlike, Real{-step.residual}, -20.f * step.residual) * at(masses.normal_mass_0);
    const auto note = [&](const Indices& slots, unsigned lanes) {
        for (; lanes != 0; lanes &= lanes - 1)
            step.symptoms[slots[at.lane + static_cast<Index>(std::countr_zero(lanes))]] |= unconverged;
    };
    const unsigned found = bits(change > most);
    if (found == 0) return;
    note(masses.slot_b, found);
    note(masses.slot_a, found & bits(unlike));  // It may be a load that has just landed on a heap that is passed over.
}

/// Changes an impulse of friction, and returns by how much before extrapolation.
template <class Real>
RIGID_INLINE Real change_friction(Cursor<Real> at, Floats& impulse, Real wanted, Real bound, Real gain,
                                  Real inverse_gain) {
    const Real old = at(impulse), next = clamp(old + gain * wanted, -bound, bound);
    at.put(impulse, next);
    return (next - old) * inverse_gain;
}

// Extrapolation doubles what an iteration changes, so the bounds are put on the doubled impulses. Otherwise a normal
// impulse goes below zero, or friction outlasts its load. Other rows answer that, and throw the body.
template <class Real, Traits Kind, bool EndsStep>
RIGID_INLINE void iterate_contact_lanes(Cursor<Real> at, const ContactRun& run, Index block, const SolverStep& step,
                                        Iteration iteration) {
    RowBlock& rows = run.rows[block];
    ContactMassBlock& masses = run.masses[block];
    if (iteration.first) update_biases(at, rows, masses, step, Kind == 0 ? 1 : 2);

    auto a = WideMotion<Real>::of(at, step.velocity, masses.slot_a),
         b = WideMotion<Real>::of(at, step.velocity, masses.slot_b);
    const WideMass<Real> mass_a{{at(masses.mass_a), at(Kind == uncommon ? masses.mass_a_y : masses.mass_a)},
                                at(masses.inertia_a)};
    const WideMass<Real> mass_b{{at(masses.mass_b), at(Kind == uncommon ? masses.mass_b_y : masses.mass_b)},
                                at(masses.inertia_b)};
    const auto normal = NormalRows<Real>::of(at, rows);
    const PerPoint<Real> rate = normal.rate(a, b);
    const Real gain = iteration.gain(), inverse_gain = iteration.inverse_gain(), impulse_clamp = 0.f - inverse_gain;

    Real load = at(rows.normal_impulse[0]);
    PerPoint<Real> changes{0.f, 0.f};
    if constexpr (Kind == 0) {
        const Real change = maximum(at(masses.normal_mass_0) * (rate[0] + at(masses.bias[0])), impulse_clamp * load);
        a.pull(mass_a, normal.normal * change, normal.arm_a[0] * change);
        b.push(mass_b, normal.normal * change, normal.arm_b[0] * change);
        load = load + gain * change;
        at.put(rows.normal_impulse[0], load);
        changes[0] = change;
    } else {
        const PerPoint<Real> old{load, at(rows.normal_impulse[1])};
        const PointPair<Real> pair{at(masses.normal_mass_0), at(masses.normal_mass_1), at(masses.block_mass_0),
                                   at(masses.block_mass_1),  at(masses.coupling_0),    at(masses.coupling_1)};
        const PerPoint<Real> change = pair.solve({rate[0] + at(masses.bias[0]), rate[1] + at(masses.bias[1])},
                                                 {impulse_clamp * old[0], impulse_clamp * old[1]});
        normal.apply(a, b, mass_a, mass_b, change);
        at.put(rows.normal_impulse[0], old[0] + gain * change[0]);
        at.put(rows.normal_impulse[1], old[1] + gain * change[1]);
        load = (old[0] + gain * change[0]) + (old[1] + gain * change[1]);
        changes = change;
    }

    if constexpr (Kind == uncommon) {
        DetailBlock& details = run.details[block];
        const Real torque = change_friction(at, details.rolling_impulse,
                                            (a.angular - b.angular) * inverse_or_zero(mass_a.angular + mass_b.angular),
                                            at(details.rolling_arm) * load, gain, inverse_gain);
        a.angular = a.angular - mass_a.angular * torque;
        b.angular = b.angular + mass_b.angular * torque;
    }

    // Coulomb friction: Cdot = t · (vb - va) + wb (rb × t) - wa (ra × t), within μ (λ₀ + λ₁).
    const WideVec<Real> tangent = normal.normal.perp();
    const Real arm_a = at(rows.tangent_arm_a), arm_b = at(rows.tangent_arm_b);
    Real slip = tangent.dot(a.linear - b.linear) + (a.angular * arm_a - b.angular * arm_b);
    if constexpr (Kind == uncommon) slip = slip - at(run.details[block].surface_speed);
    const Real friction = change_friction(at, rows.tangent_impulse, slip * at(masses.tangent_mass),
                                          at(rows.friction) * load, gain, inverse_gain);
    a.pull(mass_a, tangent * friction, arm_a * friction);
    b.push(mass_b, tangent * friction, arm_b * friction);
    if (iteration.last) {
        at.put(rows.total_impulse, at(rows.total_impulse) + load);
        at.put(rows.total_friction, at(rows.total_friction) + at(rows.tangent_impulse));
    }

    put_side_a(run, at, a, step.velocity, masses.slot_a, mass_a);
    b.put(at, step.velocity, masses.slot_b);
    if constexpr (EndsStep) note_residual(at, masses, absolute(changes[0]) + absolute(changes[1]), step);
}

template <class Real, bool EndsStep>
void iterate_contact_blocks(const ContactRun& shared_run, const SolverStep& shared_step, Iteration iteration) {
    // Copies, which the compiler knows that no store changes.
    const ContactRun run = shared_run;
    const SolverStep step = shared_step;
    constexpr Index ahead = 6;
    for (Index i = run.begin; i < run.end; i += Real::width) {
        const Cursor<Real> at{i % block_width};
        const Index block = i / block_width;
        if (should_prefetch(i, run.size, ahead)) {
            prefetch_block(run.rows[block + ahead]);
            prefetch_block(run.masses[block + ahead]);
        }
        if ((run.traits[block] & uncommon) != 0) {
            iterate_contact_lanes<Real, uncommon, EndsStep>(at, run, block, step, iteration);
        } else if ((run.traits[block] & two_points) != 0) {
            iterate_contact_lanes<Real, two_points, EndsStep>(at, run, block, step, iteration);
        } else {
            iterate_contact_lanes<Real, 0, EndsStep>(at, run, block, step, iteration);
        }
    }
}

template <class Real>
void iterate_contacts(const ContactRun& run, const SolverStep& step, Iteration iteration) {
    iteration.ends_step ? iterate_contact_blocks<Real, true>(run, step, iteration)
                        : iterate_contact_blocks<Real, false>(run, step, iteration);
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
