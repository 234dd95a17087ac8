#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "files/file_scene.hpp"
#include "testbed/model/controller.hpp"
#include "testbed/model/sample.hpp"
#include "testbed/model/settings.hpp"

namespace rigid::testbed {

/// A scene, and what fills its world if it came from a file.
using Source = scenes::FileScene;

/// A scene under way. Unlike scenes::Simulation it follows the clock, can go back, and outlives a user who deletes what
/// its script needs.
class Run {
public:
    static constexpr std::size_t history_length = 300;

    /// All that decides its future, but for the user.
    struct Saved {
        Snapshot world{};
        std::function<void(int)> before_step{};
        std::function<scenes::Pad()> pilot{};
        scenes::Rewind rewind_script{};
        int steps = 0;
        bool played_by_hand = false;
        std::string fault{};
    };

    Run(const Source& source, scenes::Parameters& parameters);
    Run(const Run&) = delete;
    Run(Run&&) = delete;
    Run& operator=(const Run&) = delete;
    Run& operator=(Run&&) = delete;
    ~Run() = default;

    bool advance(float seconds);  ///< Returns whether it stepped.
    void step();
    void record(JointId watched);  ///< Adds a sample, if this step has none.

    void save(Saved& saved) const;
    void restore(const Saved& saved);  ///< The settings and the pointer's grip stay as they are now.

    void draw(DebugDraw& draw) const;

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const scenes::Script& script() const { return script_; }
    [[nodiscard]] const Settings& initial_settings() const { return initial_; }  ///< As the scene left them.
    [[nodiscard]] std::span<const Sample> history() const;  ///< At most history_length, up to the present step.
    /// What the scene's own code threw, if anything.
    [[nodiscard]] const std::string& fault() const { return fault_; }

    Controller controller;

private:
    template <class Action>
    void guarded(Action action);
    void before_step();
    [[nodiscard]] std::size_t samples_until_now() const;

    World world_;
    scenes::Script script_;
    Settings initial_;
    int steps_ = 0;
    std::vector<Sample> samples_;
    std::string fault_;
};

}  // namespace rigid::testbed
