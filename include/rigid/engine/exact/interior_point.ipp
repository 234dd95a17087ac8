// A primal-dual interior-point method, with Mehrotra's predictor and corrector.
//
// Each bound has a slack s > 0 and a dual z > 0, a row's error is z_lower - z_upper, and every product s z is led
// toward zero together. Eliminating z leaves each row the weight 1 / (softness + Σ z / s).
// The bounds on friction follow the loads from one iteration to the next, and stand still for the last ones. That
// leaves them too wide on light loads. So at rest they are those of the last answer, which is right after a few steps.
#include <rigid/engine/exact/problem.hpp>

namespace rigid::inline v1::detail::exact {
namespace {

class InteriorPoint {
public:
    explicit InteriorPoint(Problem& problem) : problem_(problem), rows_(problem.rows), bounds_(problem.bounds) {}

    bool run() {
        constexpr int most_iterations = 50, iterations_with_moving_bounds = 12, bold_iterations = 25;
        start();
        for (int i = 0; i < most_iterations && problem_.work < problem_.most_work; ++i) {
            iterate(i < bold_iterations);
            if (!problem_.steady && i < iterations_with_moving_bounds && move_friction_bounds()) continue;
            if (!has_converged()) continue;
            snap_to_bounds();
            return true;
        }
        return false;
    }

private:
    [[nodiscard]] double worst_speed() const {
        double speed = 10 * problem_.tolerance;
        for (const Row& row : rows_) {
            const double error = (row.rate(problem_.velocity) + row.bias) / row.unit;
            if (row.role == Role::Rigid)
                speed = maximum(speed, maximum(row.upper > 0 ? -error : 0, row.lower < 0 ? error : 0));
        }
        return speed;
    }

    /// On the central path, with impulses that would stop the whole island at the worst speed.
    void start() {
        for (Index body = 0; body < problem_.matrix.size(); ++body) problem_.velocity[body] = problem_.free[body];
        const double speed = worst_speed();
        const auto load = problem_.steady ? &Row::guess : &Row::impulse;
        const double product = speed * speed * problem_.total_mass;
        bounds_.clear();
        for (Index i = 0; i < rows_.size(); ++i) {
            Row& row = rows_[i];
            row.impulse = 0;
            if (row.friction > 0) {
                row.upper = problem_.friction_bound(row, load);
                row.lower = -row.upper;
            }
            if (row.lower >= row.upper) continue;
            if (row.lower == 0 || row.upper == 0) {
                const double sign = row.lower == 0 ? 1 : -1;
                const double dual = maximum(sign * row.error(problem_.velocity), speed * row.unit);
                row.impulse = sign * product / dual;
                bounds_.push_back({i, sign, product / dual, dual});
            } else if (row.upper < unbounded) {
                for (const double sign : {1.0, -1.0}) bounds_.push_back({i, sign, row.upper, product / row.upper});
            }
        }
    }

    /// Mehrotra's steps can go round in a cycle. Those that are not `bold` keep near the central path instead.
    void iterate(bool bold) {
        for (Row& row : rows_) row.weight = row.softness;
        for (const Bound& bound : bounds_) rows_[bound.row].weight += bound.dual / bound.slack;
        for (Row& row : rows_) {
            row.weight = row.lower < row.upper ? 1 / row.weight : 0;
            row.target = -row.error(problem_.velocity);
        }
        problem_.factor();

        for (Bound& bound : bounds_) bound.aim = 0;
        const double now = mean_product(0), predicted = mean_product(find_step());
        const double ratio = now > 0 ? predicted / now : 0,
                     aim = maximum(ratio * ratio * ratio, bold ? 1e-4 : 0.1) * now;
        for (Bound& bound : bounds_) {
            Row& row = rows_[bound.row];
            bound.aim = bold ? aim - bound.sign * row.step * bound.dual_step : aim;
            row.target += bound.sign * bound.aim / bound.slack;
        }
        const double share = find_step();
        problem_.take_step(share);
        for (Bound& bound : bounds_) {
            bound.slack += share * bound.sign * rows_[bound.row].step;
            bound.dual += share * bound.dual_step;
        }
        problem_.work += 3 * bounds_.size();
    }

    /// Returns the share of it that keeps every slack and dual positive.
    double find_step() {
        problem_.find_step();
        constexpr double margin = 0.995;
        double share = 1 / margin;
        for (Bound& bound : bounds_) {
            const double slack_step = bound.sign * rows_[bound.row].step;
            bound.dual_step = (bound.aim - bound.dual * slack_step) / bound.slack - bound.dual;
            if (bound.slack + share * slack_step < 0) share = -bound.slack / slack_step;
            if (bound.dual + share * bound.dual_step < 0) share = -bound.dual / bound.dual_step;
        }
        return margin * share;
    }

    [[nodiscard]] double mean_product(double share) const {
        double sum = 0;
        for (const Bound& bound : bounds_)
            sum += (bound.slack + share * bound.sign * rows_[bound.row].step) * (bound.dual + share * bound.dual_step);
        return bounds_.empty() ? 0 : sum / static_cast<double>(bounds_.size());
    }

    /// Each impulse keeps its place between its bounds. Returns whether any has moved.
    bool move_friction_bounds() {
        bool moved = false;
        for (std::size_t i = 0; i < bounds_.size(); ++i) {
            Row& row = rows_[bounds_[i].row];
            if (row.friction == 0 || bounds_[i].sign < 0) continue;
            const double bound = problem_.friction_bound(row), scale = bound / row.upper;
            if (problem_.is_near(row, bound, row.upper) || !(scale > 0)) continue;
            row.upper = bound;
            row.lower = -bound;
            row.impulse *= scale;
            for (Bound* side : {&bounds_[i], &bounds_[i + 1]}) {
                side->slack *= scale;
                side->dual /= scale;
            }
            moved = true;
        }
        return moved;
    }

    /// Whether no row, solved by itself, would change a speed by more than the tolerance, and momentum is in balance.
    bool has_converged() {
        Array<Triple>& impulses = problem_.change;
        for (Triple& impulse : impulses) impulse = {};
        for (const Row& row : rows_) {
            const double error = row.error(problem_.velocity);
            const double left =
                clamp(error, (row.impulse - row.upper) * row.response, (row.impulse - row.lower) * row.response);
            if (!(absolute(left) <= problem_.tolerance * row.unit && absolute(error) < unbounded)) return false;
            add_scaled(impulses[row.a], row.on_a, row.impulse);
            add_scaled(impulses[row.b], row.on_b, row.impulse);
        }
        for (Index body = 0; body < problem_.matrix.size(); ++body) {
            const Triple& mass = problem_.mass[body];
            double energy = 0;
            for (std::size_t k = 0; k < 3; ++k) {
                const double off = mass[k] * (problem_.velocity[body][k] - problem_.free[body][k]) - impulses[body][k];
                energy += off * off * problem_.inverse_mass[body][k];
            }
            if (!(energy <= minimum(mass[0], mass[1]) * problem_.tolerance * problem_.tolerance)) return false;
        }
        return true;
    }

    /// So that what is apart bears nothing, and the next guess is right.
    void snap_to_bounds() {
        for (const Bound& bound : bounds_) {
            Row& row = rows_[bound.row];
            if (bound.slack * row.response < bound.sign * row.error(problem_.velocity))
                row.impulse = bound.sign > 0 ? row.lower : row.upper;
        }
    }

    Problem& problem_;
    Array<Row>& rows_;
    Array<Bound>& bounds_;
};

}  // namespace

bool solve_by_interior_point(Problem& problem) { return InteriorPoint{problem}.run(); }

}  // namespace rigid::inline v1::detail::exact
