#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "cli/console.hpp"
#include "scenes/scene.hpp"
#include "timing.hpp"

namespace rigid::bench {

struct Measurement {
    double step = 0;              ///< Mean milliseconds, with whatever the scene does between steps.
    StageTimes stages{};          ///< Means too, for rigid only.
    std::vector<double> steps{};  ///< Each one.
    std::optional<bool> sound{};  ///< Empty if the run did not have the scene's own length.
};

inline void accumulate(StageTimes& mean, const StageTimes& step, double weight) {
    for (const auto stage : {&StageTimes::broadphase, &StageTimes::narrowphase, &StageTimes::solver,
                             &StageTimes::finalize, &StageTimes::sweeps, &StageTimes::islands, &StageTimes::total}) {
        mean.*stage += weight * step.*stage;
    }
}

/// Keeps the faster run, and of each step its faster time, so that a hiccup of the machine is not the worst step.
inline void keep_best(Measurement& best, Measurement run) {
    if (!best.steps.empty()) {
        for (std::size_t i = 0; i < run.steps.size(); ++i)
            run.steps[i] = best.steps[i] = std::min(best.steps[i], run.steps[i]);
        if (best.step < run.step) return;
    }
    best = std::move(run);
}

/// Leaves out the first step, in which an engine sorts all that was just added.
template <class Engine>
Measurement measure(const scenes::BasicScene<Engine>& scene, bool judged, const cli::Console& console,
                    std::string label) {
    cli::Progress progress(console, std::move(label), scene.steps);
    scenes::Parameters defaults;
    scenes::BasicSimulation<Engine> simulation(scene, defaults);
    simulation.step();

    Measurement result;
    const double weight = 1.0 / (scene.steps - 1);
    while (simulation.steps() < scene.steps) {
        result.steps.push_back(milliseconds([&] { simulation.step(); }));
        result.step += weight * result.steps.back();
        if constexpr (std::is_same_v<Engine, World>) accumulate(result.stages, simulation.world().stats().time, weight);
        progress.show(simulation.steps());
    }
    if (judged) result.sound = simulation.sound();
    return result;
}

}  // namespace rigid::bench
