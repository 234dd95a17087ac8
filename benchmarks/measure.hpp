#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "cli/console.hpp"
#include "scenes/scene.hpp"

namespace rigid::bench {

struct Measurement {
    double step = 0;              ///< Mean milliseconds, with whatever the scene does between steps.
    StageTimes stages{};          ///< Means too, for rigid only.
    std::optional<bool> sound{};  ///< Empty if the run did not have the scene's own length.
};

inline void accumulate(StageTimes& mean, const StageTimes& step, double weight) {
    for (const auto stage : {&StageTimes::broadphase, &StageTimes::narrowphase, &StageTimes::solver,
                             &StageTimes::finalize, &StageTimes::sweeps, &StageTimes::islands, &StageTimes::total}) {
        mean.*stage += weight * step.*stage;
    }
}

/// Leaves out the first step, in which an engine sorts all that was just added.
template <class Engine>
Measurement measure(const scenes::BasicScene<Engine>& scene, bool judged, const cli::Console& console,
                    std::string label) {
    using Clock = std::chrono::steady_clock;
    cli::Progress progress(console, std::move(label), scene.steps);
    scenes::Parameters defaults;
    scenes::BasicSimulation<Engine> simulation(scene, defaults);
    simulation.step();

    Measurement result;
    const double weight = 1.0 / (scene.steps - 1);
    while (simulation.steps() < scene.steps) {
        const auto start = Clock::now();
        simulation.step();
        result.step += weight * std::chrono::duration<double, std::milli>(Clock::now() - start).count();
        if constexpr (std::is_same_v<Engine, World>) accumulate(result.stages, simulation.world().stats().time, weight);
        progress.show(simulation.steps());
    }
    if (judged) result.sound = simulation.sound();
    return result;
}

}  // namespace rigid::bench
