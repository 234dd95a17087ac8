#pragma once

#include <cstddef>
#include <deque>
#include <string>

#include "scenes/scene.hpp"
#include "testbed/model/sample.hpp"
#include "testbed/model/settings.hpp"

namespace rigid::testbed {

/// A scene under way. Unlike scenes::Simulation it follows the clock, and outlives a user who deletes what its script
/// needs.
class Run {
public:
    static constexpr std::size_t history_length = 300;

    Run(const scenes::Scene& scene, scenes::Parameters& parameters);
    Run(const Run&) = delete;
    Run(Run&&) = delete;
    Run& operator=(const Run&) = delete;
    Run& operator=(Run&&) = delete;
    ~Run() = default;

    void advance(float seconds);
    void step();
    void record(JointId watched);  ///< Adds a sample, if there was a step since the last one.

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Settings& initial_settings() const { return initial_; }  ///< As the scene left them.
    [[nodiscard]] const std::deque<Sample>& history() const { return history_; }
    [[nodiscard]] const std::string& fault() const {
        return fault_;
    }  ///< What the scene's own code threw, if anything.

private:
    template <class Action>
    void guarded(Action action);

    World world_;
    scenes::Script script_;
    Settings initial_;
    int steps_ = 0, recorded_steps_ = 0;
    std::deque<Sample> history_;
    std::string fault_;
};

}  // namespace rigid::testbed
