// The velocities nearest to the free ones, in the mass norm, at which every row holds:
//   M (v - free) = Jᵀλ,    lower ≤ λ ≤ upper,    e = J v + bias + softness (λ - reference)
// where e = 0, or else e > 0 with λ at its lower bound, or e < 0 with λ at its upper.
// Position correction is the same problem, with displacements for velocities.
#pragma once

#include <rigid/engine/exact/body_matrix.hpp>

namespace rigid::inline v1::detail::exact {

inline constexpr double unbounded = 1e100;

enum class Role : std::uint8_t {
    Rigid,    ///< A contact, a limit or what a joint holds. It does no work, and must not give way.
    Drive,    ///< A motor, a spring or friction.
    Tension,  ///< See add_tension_rows.
};

struct Row : Jacobian {
    Role role = Role::Rigid;
    double bias = 0, softness = 0, reference = 0;
    double lower = -unbounded, upper = unbounded;
    double impulse = 0;    ///< A guess, and then the answer.
    double guess = 0;      ///< The first of those.
    double response = 0;   ///< J M⁻¹ Jᵀ
    double unit = 1;       ///< Its rate for a speed of one: less than 1 for an angle.
    double speed = 0;      ///< Of a limit that is reeled. It is in the bias too.
    double curvature = 0;  ///< Of a joint's rigid row, in any pass.

    /// If not zero, the bounds are ± this times the impulses of the rows [first_load, end_load).
    double friction = 0;
    Index first_load = 0, end_load = 0;

    /// Where the impulse is kept: in home[0] and home[1], by these shares.
    double* home = nullptr;
    Vector share{1, 0};

    // Of the solver: a Newton step changes the impulse by `step` = weight (target - J Δv).
    double weight = 0, target = 0, step = 0;

    [[nodiscard]] double give() const { return softness * (impulse - reference); }
    [[nodiscard]] double error(std::span<const Triple> velocities) const { return rate(velocities) + bias + give(); }
};

/// One bound of a row, in the interior-point method.
struct Bound {
    Index row = 0;
    double sign = 0;   ///< 1 for the lower, -1 for the upper.
    double slack = 0;  ///< From the impulse to the bound.
    double dual = 0;   ///< The error that the bound excuses.
    double aim = 0;    ///< For slack × dual.
    double dual_step = 0;
};

struct Problem {
    Memory* memory;
    BodyMatrix matrix{memory};
    Array<Row> rows{memory};

    // By body. Those that cannot be pushed come last, and keep their velocity.
    Array<Triple> mass{memory}, inverse_mass{memory};
    Array<Triple> free{memory};
    Array<Triple> velocity{memory};  ///< A guess, and then the answer.

    double total_mass = 0;
    double tolerance = 0;  ///< A speed.
    bool steady = false;   ///< Nothing moves, so the loads are likely those of the guess.
    Work work = 0, most_work = 0;

    // Scratch space.
    Array<Triple> change{memory};
    Array<double> factored{memory};  ///< The weights that the matrix holds. Clear it when J or M changes.
    Array<Bound> bounds{memory};

    /// False if it did not converge within most_work.
    [[nodiscard]] bool solve();

    /// How much an impulse on one row changes the rate of another between the same bodies.
    [[nodiscard]] double response(const Jacobian& row, const Jacobian& other) const {
        double sum = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            sum += row.on_a[k] * inverse_mass[row.a][k] * other.on_a[k] +
                   row.on_b[k] * inverse_mass[row.b][k] * other.on_b[k];
        }
        return sum;
    }

    // For the two methods.
    void factor();
    /// Finds `change` and each row's step, from their weights and targets.
    void find_step();
    void take_step(double share);
    [[nodiscard]] double friction_bound(const Row& row, double Row::* load = &Row::impulse) const;
    /// Whether two bounds on friction differ by too little to matter.
    [[nodiscard]] bool is_near(const Row& row, double bound, double other) const {
        const double difference = absolute(bound - other);
        return difference <= 0.005 * bound || difference * row.response <= tolerance * row.unit;
    }
};

/// Guesses which rows are at their bounds, and amends the guess a few times. One solve, if nothing has changed.
[[nodiscard]] bool solve_by_active_set(Problem& problem);
/// Needs no guess, but up to a few dozen factorisations.
[[nodiscard]] bool solve_by_interior_point(Problem& problem);

}  // namespace rigid::inline v1::detail::exact
