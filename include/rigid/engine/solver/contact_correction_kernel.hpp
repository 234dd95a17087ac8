// Position correction of contacts, after the substeps. It changes only displacements.
#ifndef RIGID_HAS_CONTACT_CORRECTION_KERNEL
#define RIGID_HAS_CONTACT_CORRECTION_KERNEL

#include <rigid/engine/solver/contact_rows.hpp>

namespace rigid::inline v1::detail::RIGID_TARGET {

/// One pass of nonlinear Gauss-Seidel, with the separation linearised about the start of the step.
template <class Real>
void correct_contacts(const ContactRun& run, const SolverStep& step) {
    bool corrected = false;
    for (Index i = run.begin; i < run.end; i += Real::width) {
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
            if (run.one_sided)
                error[p] = maximum(error[p] + minimum(moved + solver_constants::wall_give * step.max_correction, 0.f),
                                   minimum(overlap, error[p]));
        }
        if (bits(minimum(error[0], error[1]) < 0.f) == 0) continue;

        corrected = true;
        const auto [mass_a, mass_b] = felt_masses<true>(at, masses, step);
        const auto pair = PointPair<Real>::of(normal, mass_a, mass_b, at(masses.normal_mass_1) < 0.f);
        normal.apply(a, b, mass_a, mass_b, pair.solve(error, {0.f, 0.f}));
        put_side_a(run, at, a, step.displacement, masses.slot_a, mass_a);
        b.put(at, step.displacement, masses.slot_b);
    }
    if (corrected && !step.corrected->load(std::memory_order_relaxed))
        step.corrected->store(true, std::memory_order_relaxed);
}

}  // namespace rigid::inline v1::detail::RIGID_TARGET

#endif
