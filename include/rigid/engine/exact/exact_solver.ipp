#include <rigid/engine/exact/exact_solver.hpp>
#include <rigid/engine/exact/island_step.hpp>

#include <algorithm>
#include <tuple>

namespace rigid::inline v1::detail::exact {
namespace {

/// An island that a dominant body pushes reads that body's answer, so it must wait for it. Returns how many need not.
Index put_dominated_last(std::span<Selection::Choice> choices) {
    const auto key = [](const Selection::Choice& choice) {
        return std::tuple{choice.dominance.has_value(), -choice.dominance.value_or(0), choice.first_slot};
    };
    std::sort(choices.begin(), choices.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
    return static_cast<Index>(std::count_if(choices.begin(), choices.end(),
                                            [](const Selection::Choice& choice) { return !choice.dominance; }));
}

}  // namespace

void ExactSolver::run(const Scene& scene, std::span<Symptoms> symptoms, Executor& executor) {
    solved = 0;
    const std::span<Selection::Choice> choices = selection.choose(scene, symptoms);
    if (choices.empty()) return;
    islands.reserve(executor);
    const auto solve_each = [&](Island& island, std::span<Selection::Choice> some) {
        for (Selection::Choice& choice : some) {
            choice.solved =
                island.load(scene, selection.members(choice), choice.budget) && advance_island(island, scene);
            if (choice.solved) {
                correct_island(island, scene);
                island.store(scene);
                return_energy(scene.solved(), island.linkage);
                for (const Index slot : island.jointed) symptoms[slot] |= solved_exactly;
                choice.at_rest = island.at_rest;
            }
            choice.work = island.problem.work;
        }
    };
    const Index independent = scene.bodies.any_dominance ? put_dominated_last(choices) : count(choices);
    executor.split(independent, 1, [&](Share share) {
        solve_each(islands[share.part], choices.subspan(share.begin, share.end - share.begin));
    });
    solve_each(islands[0], choices.subspan(independent));
    selection.settle(scene);
    solved = static_cast<Index>(
        std::count_if(choices.begin(), choices.end(), [](const Selection::Choice& choice) { return choice.solved; }));
}

}  // namespace rigid::inline v1::detail::exact
