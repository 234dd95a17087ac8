// Contacts after the substeps: position correction, which changes only displacements, and then restitution, which
// changes only velocities.
#ifndef RIGID_HAS_CONTACT_FINISH_KERNEL
#define RIGID_HAS_CONTACT_FINISH_KERNEL

#include <rigid/engine/solver/contact_rows.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

/// One pass of nonlinear Gauss-Seidel, with the separation linearised about the start of the step.
template <class Real>
void correct_contacts(const ContactRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) {
        const Cursor<Real> at{i % block_width};
        const RowBlock& rows = run.rows[i / block_width];
        const ContactMassBlock& masses = run.masses[i / block_width];
        auto a = WideMotion<Real>::of(at, step.displacement, masses.slot_a);
        auto b = WideMotion<Real>::of(at, step.displacement, masses.slot_b);
        const auto normal = NormalRows<Real>::of(at, rows);

        PerPoint<Real> error = normal.rate(a, b);
        for (std::size_t p = 0; p < 2; ++p) {
            const Real moved = error[p], overlap = at(rows.separation[p]) + moved + step.slop;
            error[p] = maximum(step.baumgarte * overlap, -step.max_correction);
            // The corrections of a crowd add up, and would press a body through a wall that is held to the same limit.
            if (run.one_sided)
                error[p] =
                    maximum(error[p] + minimum(moved + 0.5f * step.max_correction, 0.f), minimum(overlap, error[p]));
        }
        if (bits(minimum(error[0], error[1]) < 0.f) == 0) continue;

        const auto mass_a = WideMass<Real>::evened(at, step.mass, masses.slot_a);
        const auto mass_b = WideMass<Real>::evened(at, step.mass, masses.slot_b);
        const auto pair = PointPair<Real>::of(normal, mass_a, mass_b, at(masses.normal_mass_1) < 0.f, 1.f);
        normal.apply(a, b, mass_a, mass_b, pair.solve(error, {0.f, 0.f}));
        put_side_a(run, at, a, step.displacement, masses.slot_a, mass_a);
        b.put(at, step.displacement, masses.slot_b);
    }
}

// A pair meets somewhere within the step, but leaves from where the step left it. So that a bounce neither makes nor
// loses energy, the speed is taken at that place: u² = u₀² + 2 p (s₀ - s₁), where p is the acceleration that presses
// the pair together and s its separation. The integrator's velocity lags its position by half a substep: u = v + p h
// / 2.
template <class Real>
void bounce_contacts(const ContactRun& run, const SolverStep& step) {
    for (Index i = 0; i < run.size; i += Real::width) {
        if ((run.traits[i / block_width] & bouncy) == 0) continue;
        const Cursor<Real> at{i % block_width};
        RowBlock& rows = run.rows[i / block_width];
        const DetailBlock& details = run.details[i / block_width];
        const ContactMassBlock& masses = run.masses[i / block_width];
        const Indices &slot_a = masses.slot_a, &slot_b = masses.slot_b;
        const auto normal = NormalRows<Real>::of(at, rows);

        const PerPoint<Real> start = normal.rate(WideMotion<Real>::of(at, step.start_velocity, slot_a),
                                                 WideMotion<Real>::of(at, step.start_velocity, slot_b));
        const Real push_a = normal.normal.dot(WideMotion<Real>::of(at, step.acceleration, slot_a).linear);
        const Real push_b = normal.normal.dot(WideMotion<Real>::of(at, step.acceleration, slot_b).linear);

        // The threshold is there to let pressed pairs settle. A billiard ball must not cling to the cushion.
        const auto pressed = (maximum(absolute(push_a), absolute(push_b)) > 0.1f * step.restitution_threshold) |
                             (at(details.loaded_steps) > 0.f);
        const Real threshold = select(pressed, step.restitution_threshold, 0.01f * step.restitution_threshold);
        const auto struck = (at(rows.total_impulse) > 0.f) & (at(details.restitution) > 0.f);
        const auto bounces = struck & (-minimum(start[0], start[1]) > threshold);
        if (bits(bounces) == 0) continue;

        const PerPoint<Real> moved = normal.rate(WideMotion<Real>::of(at, step.displacement, slot_a),
                                                 WideMotion<Real>::of(at, step.displacement, slot_b));
        auto a = WideMotion<Real>::of(at, step.velocity, slot_a), b = WideMotion<Real>::of(at, step.velocity, slot_b);
        const Real press = push_a - push_b, lag = 0.5f * step.h * press;
        PerPoint<Real> error = normal.rate(a, b);
        for (std::size_t p = 0; p < 2; ++p) {
            const Real gap = at(rows.separation[p]) + moved[p], approach = lag - start[p];
            const Real leaving =
                at(details.restitution) * square_root(maximum(approach * approach - 2.f * press * moved[p], 0.f)) + lag;
            const auto hit = (-start[p] > threshold) & (gap <= step.slop + 0.1f * step.h * approach);
            error[p] = select(bounces, error[p] + select(hit, -leaving, maximum(gap, 0.f) * step.inverse_h), 0.f);
        }

        const auto mass_a = WideMass<Real>::of(at, step.mass, slot_a),
                   mass_b = WideMass<Real>::of(at, step.mass, slot_b);
        const PerPoint<Real> impulse =
            PointPair<Real>::of(normal, mass_a, mass_b, at(details.points) > 1.f, 1.f).solve(error, {0.f, 0.f});
        normal.apply(a, b, mass_a, mass_b, impulse);
        at.put(rows.total_impulse, at(rows.total_impulse) + (impulse[0] + impulse[1]));
        put_side_a(run, at, a, step.velocity, slot_a, mass_a);
        b.put(at, step.velocity, slot_b);
    }
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
