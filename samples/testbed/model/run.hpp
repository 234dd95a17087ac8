#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "files/file_scene.hpp"
#include "testbed/model/controller.hpp"
#include "testbed/model/edits.hpp"
#include "testbed/model/sample.hpp"
#include "testbed/model/settings.hpp"

namespace rigid::testbed {

/// A scene, and what fills its world if it came from a file.
using Source = scenes::FileScene;

/// All that the user has made of a scene's starting state.
struct Setup {
    scenes::Parameters parameters;
    Settings settings;
    Edits::List edits;

    friend bool operator==(const Setup& a, const Setup& b);
};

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
        std::size_t edits = 0;
        int steps = 0;
        bool played_by_hand = false;
        std::string fault{};
    };

    /// Something that happened in a step, for the timeline.
    struct Mark {
        int step = 0;
        bool is_break = false;  ///< Of a joint; else a hard hit.
    };

    explicit Run(const Source& source, scenes::Parameters parameters = {});
    Run(const Source& source, const Setup& setup);
    Run(const Run&) = delete;
    Run(Run&&) = delete;
    Run& operator=(const Run&) = delete;
    Run& operator=(Run&&) = delete;
    ~Run() = default;

    bool advance(float seconds);  ///< Returns whether it stepped.
    void step();
    void record(JointId watched);  ///< Adds a sample, if this step has none.

    /// Gives the history this joint's loads, from moments in order of time.
    void recall(JointId watched, std::span<const Saved* const> moments);
    void press(char letter);  ///< One of the script's own keys.
    void slide(std::size_t slider, float value);
    [[nodiscard]] std::span<const Mark> marks() const { return marks_; }

    void save(Saved& saved) const;
    void restore(const Saved& saved);  ///< The settings and the pointer's grip stay as they are now.

    void draw(DebugDraw& draw) const;

    [[nodiscard]] Setup setup() const { return {parameters_, Settings(world_), edits_.list()}; }
    [[nodiscard]] bool unsaved() const;  ///< Leaving would lose something.
    /// Leaves out settings and parameters, and counts the edits that lie ahead on the timeline.
    [[nodiscard]] bool unsaved_objects() const { return !edits_.are_all_in(stored.edits); }
    [[nodiscard]] World running_state() const;  ///< A copy, without the pointer's grip.

    [[nodiscard]] Edits& edits() { return edits_; }  ///< Edit through Session::edit, which minds the timeline.
    [[nodiscard]] const Edits& edits() const { return edits_; }
    [[nodiscard]] const scenes::Parameters& parameters() const { return parameters_; }
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] arcade::ArcadeBody arcade_body(arcade::ArcadeBodyId id) const {
        return script_.arcade != nullptr ? script_.arcade->body(id) : arcade::ArcadeBody{};
    }
    [[nodiscard]] const scenes::Script& script() const { return script_; }
    [[nodiscard]] const Settings& initial_settings() const { return initial_; }  ///< As the scene left them.
    [[nodiscard]] std::span<const Sample> history() const;  ///< At most history_length, up to the present step.
    /// What the scene's own code threw, if anything.
    [[nodiscard]] const std::string& fault() const { return fault_; }

    Controller controller;
    Setup stored;  ///< As last opened or saved.

private:
    template <class Action>
    void guarded(const Action& action);
    void before_step();
    void mark(bool is_break);
    [[nodiscard]] std::size_t samples_until_now() const;

    scenes::Parameters parameters_;
    World world_;
    scenes::Script script_;
    Settings initial_;
    Edits edits_;
    int steps_ = 0;
    std::vector<Sample> samples_;
    std::vector<Mark> marks_;
    std::string fault_;
};

}  // namespace rigid::testbed
