// A primal-dual active-set method. A row is either held, with the weight 1 / softness, or at a bound, with none.
// It need not settle, so it gives up early.
#include <rigid/engine/exact/problem.hpp>

namespace rigid::inline v1::detail::exact {
namespace {

void hold(Row& row, double error) {
    row.weight = 1 / row.softness;
    row.target = -error;
}

void pin(Row& row, bool at_upper) {
    row.weight = row.target = 0;
    row.impulse = at_upper ? row.upper : row.lower;
}

void guess_active_set(Problem& problem) {
    for (Row& row : problem.rows) {
        const double error = row.error(problem.velocity), tolerance = problem.tolerance * row.unit;
        if (row.friction > 0) {
            // The bound has moved since, so a contact that slips may be just inside it.
            row.upper = problem.friction_bound(row);
            row.lower = -row.upper;
            if (absolute(error) > tolerance && absolute(row.impulse) > 0.98 * row.upper && error * row.impulse <= 0)
                row.impulse = error < 0 ? row.upper : row.lower;
        }
        const bool at_lower = row.impulse <= row.lower && error >= -tolerance;
        const bool at_upper = row.impulse >= row.upper && error <= tolerance;
        if (at_lower || at_upper || row.lower >= row.upper) {
            pin(row, at_upper);
        } else {
            hold(row, error);
        }
    }
}

struct Amendments {
    Index switched = 0;  ///< Rows that were held and now are not, or the reverse.
    bool settled = true;
};

void amend_row(const Problem& problem, Row& row, Amendments& amendments) {
    const double error = row.error(problem.velocity), tolerance = problem.tolerance * row.unit;
    const bool held = row.weight > 0;
    if (row.friction > 0) {
        const double bound = problem.friction_bound(row);
        if (held || !problem.is_near(row, bound, row.upper)) {
            row.upper = bound;
            row.lower = -bound;
            if (!held) {
                pin(row, row.impulse == 0 ? error < 0 : row.impulse > 0);
                amendments.settled = false;
            }
        }
    }
    if (held) {
        row.target = -error;
        if (maximum(row.lower - row.impulse, row.impulse - row.upper) * row.response > tolerance) {
            pin(row, row.impulse > row.upper);
            ++amendments.switched;
        }
    } else if ((error < -tolerance && row.impulse < row.upper) || (error > tolerance && row.impulse > row.lower)) {
        hold(row, error);
        ++amendments.switched;
    }
    // Not a number, or the factor was too coarse.
    if (!(absolute(error) <= (held ? tolerance : unbounded))) amendments.settled = false;
}

}  // namespace

bool solve_by_active_set(Problem& problem) {
    constexpr int most_rounds = 8;
    guess_active_set(problem);
    Index last_switched = no_index;
    for (int round = 0; round < most_rounds && problem.work < problem.most_work; ++round) {
        problem.factor();
        problem.find_step();
        problem.take_step(1);
        Amendments amendments;
        for (Row& row : problem.rows) amend_row(problem, row, amendments);
        if (amendments.settled && amendments.switched == 0) {
            for (Row& row : problem.rows) row.impulse = clamp(row.impulse, row.lower, row.upper);
            return true;
        }
        if (amendments.switched > 4 && amendments.switched >= last_switched) return false;
        last_switched = amendments.switched;
    }
    return false;
}

}  // namespace rigid::inline v1::detail::exact
