#include <rigid/engine/exact/problem.hpp>
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("both exact methods meet the conditions of a random problem") {
    namespace exact = detail::exact;
    using detail::Index;
    Rng rng{static_cast<std::uint64_t>(GENERATE(range(1, 25)))};
    const auto any = [&] { return static_cast<double>(rng.uniform(-1.f, 1.f)); };
    constexpr Index size = 70;  // The next body cannot be pushed.
    const auto any_body = [&] { return static_cast<Index>(rng.uniform(0.f, size + 0.99f)); };

    exact::Problem problem{std::pmr::new_delete_resource()};
    problem.tolerance = 1e-5;
    problem.most_work = 1'000'000'000;
    problem.matrix.begin(size);
    for (Index body = 0; body <= size; ++body) {
        const double mass = body % 5 == 0 ? 1000 : 1, moves = body < size ? 1 : 0;
        problem.mass.push_back({mass, mass, mass});
        problem.inverse_mass.push_back({moves / mass, moves / mass, moves / mass});
        problem.free.push_back({moves * any(), moves * any(), moves * any()});
        problem.total_mass += mass;
    }
    problem.velocity = problem.free;
    while (problem.rows.size() < 200) {
        exact::Row row{{any_body(), any_body(), detail::no_index, {any(), any(), any()}, {any(), any(), any()}}};
        if (row.a == row.b) continue;
        row.softness = 1e-6 / problem.total_mass;
        row.response = problem.response(row, row);
        const std::size_t kind = problem.rows.size() % 4;
        if (kind > 0) row.lower = kind == 1 ? -0.5 : 0;
        if (kind == 1) row.upper = 0.5;
        problem.matrix.connect(row.a, row.b);
        problem.rows.push_back(row);
    }
    CHECK_FALSE(exact::BodyMatrix{problem.matrix}.order(100));
    REQUIRE(problem.matrix.order(problem.most_work));
    for (exact::Row& row : problem.rows) row.block = problem.matrix.block_of(row.a, row.b);

    for (const auto method : {exact::solve_by_interior_point, exact::solve_by_active_set}) {
        REQUIRE(method(problem));
        std::vector<exact::Triple> pushes(size + 1);
        for (const exact::Row& row : problem.rows) {
            const double error = row.rate(problem.velocity);
            REQUIRE((row.lower <= row.impulse && row.impulse <= row.upper));
            REQUIRE((error < 1e-4 || row.impulse < row.lower + 1e-2));
            REQUIRE((error > -1e-4 || row.impulse > row.upper - 1e-2));
            exact::add_scaled(pushes[row.a], row.on_a, row.impulse);
            exact::add_scaled(pushes[row.b], row.on_b, row.impulse);
        }
        for (Index body = 0; body < size; ++body) {
            for (std::size_t k = 0; k < 3; ++k) {
                REQUIRE(problem.velocity[body][k] - problem.free[body][k] ==
                        about(pushes[body][k] / problem.mass[body][k], 1e-4));
            }
        }
    }
}
