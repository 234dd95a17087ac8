// Position correction by Newton's method, on joints and contacts together.
#include <rigid/engine/exact/island_step.hpp>
#include <rigid/engine/exact/rows.hpp>

#include <algorithm>

namespace rigid::inline v1::detail::exact {
namespace {

constexpr double most_turn = 0.1;  // The rows are tangents, and hold only for small turns.

struct Violation {
    double worst = 0;
    double squares = 0;  ///< Weighed as the solve weighs them.
    double opening = 0;  ///< The worst of the rows that hold both ways.
};

Violation violation_of(const Problem& problem) {
    Violation violation;
    for (const Row& row : problem.rows) {
        const double error = maximum(row.upper > 0 ? -row.bias : 0, row.lower < 0 ? row.bias : 0) / row.unit;
        violation.worst = maximum(violation.worst, error);
        if (row.lower < 0 && row.upper > 0) violation.opening = maximum(violation.opening, error);
        if (error > 0) violation.squares += (error * row.unit) * (error * row.unit) / row.softness;
    }
    return violation;
}

/// The farthest that the answer moves and turns a body.
std::array<double, 2> extent_of_move(const Problem& problem) {
    double shift = 0, turn = 0;
    for (const Triple& move : problem.velocity) {
        shift = maximum(shift, move[0] * move[0] + move[1] * move[1]);
        turn = maximum(turn, absolute(move[2]));
    }
    return {std::sqrt(shift), turn};
}

void shift_bodies(Island& island, double share) {
    for (Index i = 0; i < island.dynamic_count(); ++i) {
        IslandBody& body = island.bodies[i];
        add_scaled(body.moved, island.problem.velocity[i], share);
        body.turn = chord_of(body.moved[2]) + Vector{1, 0};
    }
}

/// Otherwise one small body that would turn far shortens the move of all. Returns whether there was any.
bool stiffen_fast_turners(Problem& problem) {
    if (extent_of_move(problem)[1] <= most_turn) return false;
    for (Index i = 0; i < problem.matrix.size(); ++i) {
        const double excess = 4 * absolute(problem.velocity[i][2]) / most_turn;
        if (excess <= 1) continue;
        problem.mass[i][2] *= excess * excess;
        problem.inverse_mass[i][2] /= excess * excess;
    }
    problem.factored.clear();
    return true;
}

bool find_move(const RowWriter& writer) {
    Problem& problem = writer.island.problem;
    std::fill(problem.velocity.begin(), problem.velocity.end(), Triple{});
    if (!problem.solve()) return false;
    // Without the second derivatives that tension gives, a taut chain is corrected into a zigzag.
    const std::size_t rows = problem.rows.size();
    writer.add_tension_rows();
    if (problem.rows.size() > rows && !problem.solve()) return false;
    for (int round = 0; round < 3 && stiffen_fast_turners(problem); ++round) {
        if (!problem.solve()) return false;
    }
    return true;
}

/// Shortens the move until it helps, and leaves the rows written for the new place.
bool move_if_better(const RowWriter& writer, Violation& violation) {
    const auto [shift, turn] = extent_of_move(writer.island.problem);
    const double most_shift = wide(writer.scene.tuning.max_correction);
    double share = minimum(shift > most_shift ? most_shift / shift : 1, most_turn / maximum(turn, most_turn));
    for (int attempt = 0; attempt < 4; ++attempt, share *= 0.5) {
        shift_bodies(writer.island, share);
        writer.write();
        if (const Violation now = violation_of(writer.island.problem); now.squares < violation.squares) {
            violation = now;
            return true;
        }
        shift_bodies(writer.island, -share);
    }
    return false;
}

}  // namespace

void correct_island(Island& island, const Scene& scene) {
    Problem& problem = island.problem;
    const RowWriter writer{island, scene, Pass::Positions};
    island.load_masses(scene, true);
    std::fill(problem.free.begin(), problem.free.end(), Triple{});
    problem.most_work = 2 * island.budget;  // An overlap that is left would be tried again in every step.
    problem.tolerance = 2e-5 * wide(scene.meter);
    for (Index i = island.dynamic_count(); i < island.bodies.size(); ++i) {
        if (island.is_dominant(scene, i)) island.bodies[i].moved = widened(scene.displacement[island.bodies[i].slot]);
    }

    writer.write();
    Violation violation = violation_of(problem);
    // A link that a jerk has spun round takes many small turns to bring back, so a joint that is open gets more passes.
    const int passes = scene.tuning.position_iterations;
    for (int pass = 0; pass < 8 * passes && violation.worst > 3 * problem.tolerance; ++pass) {
        if (pass >= passes) {
            if (violation.opening <= wide(scene.tuning.slop)) return;
            island.load_masses(scene, true);  // Without what stiffen_fast_turners has added.
            writer.write();
        }
        if (!find_move(writer) || !move_if_better(writer, violation)) return;
    }
}

}  // namespace rigid::inline v1::detail::exact
