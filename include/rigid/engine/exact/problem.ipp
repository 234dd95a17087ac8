#include <rigid/engine/exact/problem.hpp>

#include <algorithm>

namespace rigid::inline v1::detail::exact {

bool Problem::solve() { return solve_by_active_set(*this) || solve_by_interior_point(*this); }

void Problem::factor() {
    const auto has_weight = [](double weight, const Row& row) { return weight == row.weight; };
    if (std::equal(factored.begin(), factored.end(), rows.begin(), rows.end(), has_weight) && !rows.empty()) return;
    factored.clear();
    matrix.reset(mass);
    for (const Row& row : rows) {
        factored.push_back(row.weight);
        if (row.weight > 0) matrix.add(row, row.weight);
    }
    matrix.factor(mass);
    work += matrix.factor_work() + rows.size();
}

// (M + JᵀWJ) Δv = M (free - v) + Jᵀ (λ + W target)
void Problem::find_step() {
    change.resize(velocity.size());
    for (Index body = 0; body < matrix.size(); ++body) {
        for (std::size_t k = 0; k < 3; ++k) change[body][k] = mass[body][k] * (free[body][k] - velocity[body][k]);
    }
    for (const Row& row : rows) {
        const double impulse = row.impulse + row.weight * row.target;
        add_scaled(change[row.a], row.on_a, impulse);
        add_scaled(change[row.b], row.on_b, impulse);
    }
    std::fill(change.begin() + matrix.size(), change.end(), Triple{});
    matrix.solve(change);
    for (Row& row : rows) row.step = row.weight * (row.target - row.rate(change));
    work += matrix.solve_work() + 2 * rows.size();
}

void Problem::take_step(double share) {
    for (Index body = 0; body < matrix.size(); ++body) add_scaled(velocity[body], change[body], share);
    for (Row& row : rows) row.impulse += share * row.step;
}

double Problem::friction_bound(const Row& row, double Row::* load) const {
    double sum = 0;
    for (Index i = row.first_load; i < row.end_load; ++i) sum += maximum(rows[i].*load, 0.0);
    return row.friction * sum;
}

}  // namespace rigid::inline v1::detail::exact
