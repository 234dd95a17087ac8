#include <rigid/engine/exact/exact_solver.hpp>
#include <rigid/engine/exact/island_step.hpp>

#include <algorithm>

namespace rigid::inline v1::detail::exact {

void ExactSolver::run(const Scene& scene, std::span<const Symptoms> symptoms, Executor& executor) {
    solved = 0;
    const std::span<Selection::Choice> choices = selection.choose(scene, symptoms);
    if (choices.empty()) return;
    islands.reserve(executor);
    executor.split(count(choices), 1, [&](Share share) {
        Island& island = islands[share.part];
        for (Selection::Choice& choice : choices.subspan(share.begin, share.end - share.begin)) {
            choice.solved =
                island.load(scene, selection.members(choice), choice.budget) && advance_island(island, scene);
            if (choice.solved) {
                correct_island(island, scene);
                island.store(scene);
            }
            choice.work = island.problem.work;
        }
    });
    selection.settle(scene);
    solved = static_cast<Index>(
        std::count_if(choices.begin(), choices.end(), [](const Selection::Choice& choice) { return choice.solved; }));
}

}  // namespace rigid::inline v1::detail::exact
