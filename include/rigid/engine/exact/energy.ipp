#include <rigid/engine/exact/energy.hpp>

namespace rigid::inline v1::detail::exact {
namespace {

/// Of the kinetic energy, per second. On a path whose curve changes, the integrator's energy wavers by less.
constexpr double most_growth = 0.1;

/// The mean of a row's rate before and after the substep, from one of its bodies.
double mean_rate(const Island& island, const Triple& row, Index body) {
    return 0.5 * (inner(row, island.bodies[body].velocity) + inner(row, island.problem.velocity[body]));
}

}  // namespace

EnergyBounds repay_lost_energy(Island& island, const Scene& scene, bool first) {
    constexpr double share = 0.3;    // Of the debt, in one substep. The effect lags by one, so more would overshoot.
    constexpr double widest = 0.25;  // In slops. Curvature that is not true opens the joints.
    // The game's blows fall between steps, so there it takes less to count as one.
    const double most_error = first ? 3 : 10;  // Of the curvature, as a multiple of itself.
    double work = 0, size = 0, sharpest = 0;
    for (const Row& row : island.problem.rows) {
        work -= row.impulse * row.curvature;
        size += absolute(row.impulse * row.curvature);
        sharpest = maximum(sharpest, absolute(row.curvature));
    }
    // Under a tension that a substep cannot follow, it would all go into a shaking of the links.
    if (!(work > 0) || island.problem.rows.back().role == Role::Tension) return {0, most_error * size};
    const double most = minimum(widest * wide(scene.tuning.slop) / (wide(scene.h) * sharpest), 1.0);
    const double more = clamp(share * island.lost_energy / work, -most, most);
    for (Row& row : island.problem.rows) row.bias += more * row.curvature;
    return {clamp(island.lost_energy, 0.0, most * size), most_error * size};
}

// With v₀ before the substep and v after it, the kinetic energy changes by the work of gravity and forces, plus
//   Σ λ J v - ½ (v - free) · M (v - v₀)
// The sum is taken without motors, springs, friction and reeling, and on relative rates, which leaves out the work of
// kinematic bodies. The rest is zero on a steady curve, and otherwise at most ⅛ |free - v₀|².
double excess_energy(const Island& island, const EnergyBounds& bounds, double h) {
    const Problem& problem = island.problem;
    double gain = 0, allowed = bounds.gain;
    for (const Row& row : problem.rows) {
        if (row.role == Role::Drive) continue;
        gain += row.impulse * (row.rate(problem.velocity) - row.speed);
        if (row.role == Role::Rigid) allowed += 2 * problem.tolerance * row.unit * absolute(row.impulse);
    }
    for (Index i = 0; i < island.dynamic_count(); ++i) {
        for (std::size_t k = 0; k < 3; ++k) {
            if (problem.inverse_mass[i][k] == 0) continue;
            const double before = island.bodies[i].velocity[k], after = problem.velocity[i][k];
            const double free = problem.free[i][k], mass = problem.mass[i][k];
            gain -= 0.5 * mass * (after - free) * (after - before);
            allowed += mass * (0.125 * (free - before) * (free - before) + 0.5 * h * most_growth * before * before);
        }
    }
    return gain - allowed;
}

// An impulse does work at the mean of the rates before and after it. This takes that of all impulses, from the bodies,
// and leaves out what is meant: that of rows that do not curve, of reeling, and of what cannot be pushed.
void book_lost_energy(Island& island, const EnergyBounds& bounds, double h) {
    constexpr double forgotten = 0.2;  // Per second.
    const Problem& problem = island.problem;
    double work = 0;
    for (Index i = 0; i < island.dynamic_count(); ++i) {
        Triple impulse{};
        for (std::size_t k = 0; k < 3; ++k) {
            if (problem.inverse_mass[i][k] > 0)
                impulse[k] = problem.mass[i][k] * (problem.velocity[i][k] - problem.free[i][k]);
        }
        work += mean_rate(island, impulse, i);
    }
    for (const Row& row : problem.rows) {
        if (row.role == Role::Tension) continue;
        const double a = mean_rate(island, row.on_a, row.a), b = mean_rate(island, row.on_b, row.b);
        const double pushed = (row.a < island.dynamic_count() ? a : 0) + (row.b < island.dynamic_count() ? b : 0);
        work -= row.impulse * (row.curvature == 0 ? pushed : pushed - (a + b - row.speed));
    }
    if (work > -bounds.loss) island.lost_energy -= work;
    island.lost_energy /= 1 + forgotten * h;
}

}  // namespace rigid::inline v1::detail::exact
