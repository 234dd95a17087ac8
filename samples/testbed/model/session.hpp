#pragma once

#include <memory>
#include <vector>

#include "testbed/model/timeline.hpp"

namespace rigid::testbed {

/// Ids rather than handles: they mean the same in both sides of a split view, and after a restart.
struct Selection {
    BodyId body{};
    JointId joint{};  ///< The inspector prefers it.
};

/// The open scene, run once or, in a split view, twice.
class Session {
public:
    explicit Session(const scenes::Scene& scene, TimelineBudget budget = {});

    // If a scene throws while it is built, the old one stays.
    void open(const Source& source);    ///< With its own parameters and settings.
    void reload(const Source& source);  ///< Restarts, with a new version of the scene.
    void restart();                     ///< Keeps the parameters, and the settings that were changed.
    void set_parameter(std::string_view name, float value);  ///< Restarts.
    void set_split(bool split);                              ///< Restarts, so that both sides begin alike.

    void advance(float frame_seconds);  ///< Follows `paused` and `speed`.
    void step();
    void seek(std::size_t moment);  ///< Of the timeline. Pauses; the next step drops the moments after it.
    void step_back();
    void step_forward();  ///< Along the timeline, and at its end by a new step.
    void record();
    void press(Button button);
    void release(Button button);
    void select(Selection selection);  ///< A joint also becomes the watched one.

    [[nodiscard]] const scenes::Scene& scene() const { return source_.scene; }
    [[nodiscard]] bool from_file() const { return static_cast<bool>(source_.populate); }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] const scenes::Parameters& parameters() const { return parameters_; }
    [[nodiscard]] Runs runs() const { return runs_; }
    [[nodiscard]] bool split() const { return runs_.size() == 2; }
    [[nodiscard]] Run& focused() const { return *runs_.at(focus); }
    [[nodiscard]] Selection selection() const { return selection_; }
    [[nodiscard]] JointId watched_joint() const { return watched_joint_; }
    [[nodiscard]] Aabb bounds() const;         ///< Of all bodies now.
    [[nodiscard]] std::string as_cpp() const;  ///< The focused side's settings.

    bool paused = false;
    float speed = 1;
    std::size_t focus = 0;  ///< The side that the panels show and edit.

private:
    enum class Changes { Keep, Forget };
    void rebuild(const Source& source, std::size_t sides, Changes changes);

    Source source_;
    scenes::Parameters parameters_;
    std::vector<std::unique_ptr<Run>> runs_;
    Timeline timeline_;
    Selection selection_;
    JointId watched_joint_{};
};

}  // namespace rigid::testbed
