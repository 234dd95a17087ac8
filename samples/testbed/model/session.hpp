#pragma once

#include <memory>
#include <vector>

#include "testbed/model/timeline.hpp"

#include <rigid/arcade/physics_world.hpp>

namespace rigid::testbed {

/// Ids rather than handles: they mean the same in both sides of a split view, and after a restart.
struct Selection {
    BodyId body{};
    JointId joint{};  ///< The inspector prefers it.
    arcade::ArcadeBodyId arcade_body{};

    friend bool operator==(Selection, Selection) = default;
};

/// The open scene, run once or, in a split view, twice.
class Session {
public:
    explicit Session(const scenes::Scene& scene, TimelineBudget budget = {});

    // If a scene throws while it is built, the old one stays.
    void open(const Source& source);    ///< With its own parameters and settings.
    void reload(const Source& source);  ///< A new version of the scene. Keeps the settings that were changed.
    void restart();                     ///< From the starting state, with all edits.
    void revert();                      ///< Restarts as the scene was last opened or saved.
    void set_parameter(std::string_view name, float value);  ///< Restarts with the settings, but no other edits.
    void set_split(bool split);                              ///< Restarts, so that both sides begin alike.

    void compare_with(const Source& rival);  ///< Splits the view, with that on the right side, and pauses.
    [[nodiscard]] bool comparing() const { return rival_.has_value(); }

    /// For changing the bodies and joints of one side. Like a step, it drops what lay ahead on the timeline.
    [[nodiscard]] Edits& edit(Run& run);
    [[nodiscard]] Edits& edit() { return edit(focused()); }
    /// Sets a property of this object, and of each other selected one that has it.
    template <class Handle, class Get, class Value>
    void set(Handle handle, Get get, void (Handle::*put)(Value) const, std::type_identity_t<Value> value) {
        const Value before = std::invoke(get, handle);
        edit().set(handle, get, put, value);
        for (const Selection other : also_selected_) {
            for (const Handle each : parts_of<Handle>(other))
                edit().set(each, get, put, with_change<Value>(std::invoke(get, each), before, value));
        }
    }
    void end_gesture() { in_gesture_ = false; }  ///< The edits between two calls are undone together.
    /// Goes back to when the last of them was made, or to the start if that was before a restart. False if there is
    /// none.
    bool undo();
    /// The focused side as a restart would leave it.
    [[nodiscard]] std::unique_ptr<Run> starting_state() const;
    void mark_unedited();  ///< What has been set up so far is not the user's to lose.
    void mark_saved();     ///< The starting state is now what the scene's file holds.
    [[nodiscard]] bool unsaved() const;
    [[nodiscard]] bool unsaved_objects() const;  ///< Leaves out settings and parameters.
    [[nodiscard]] bool edits_ahead() const;      ///< Going back on the timeline has undone some.

    void advance(float frame_seconds);  ///< Follows `paused` and `speed`.
    void step();
    void seek(std::size_t moment);  ///< Of the timeline. Pauses; the next step drops the moments after it.
    void step_back();
    void step_forward();  ///< Along the timeline, and at its end by a new step.
    void record();
    void press(Button button);
    void release(Button button);
    void select(Selection selection);                        ///< A joint also becomes the watched one.
    void select_all(std::span<const Selection> selections);  ///< The inspector shows the first.
    [[nodiscard]] std::vector<Selection> selections() const;

    [[nodiscard]] const scenes::Scene& scene() const { return source_.scene; }
    [[nodiscard]] bool from_file() const { return static_cast<bool>(source_.populate); }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] const scenes::Parameters& parameters() const { return focused().parameters(); }
    [[nodiscard]] Runs runs() const { return runs_; }
    [[nodiscard]] bool split() const { return runs_.size() == 2; }
    [[nodiscard]] Run& focused() const { return *runs_.at(focus); }
    [[nodiscard]] Selection selection() const { return selection_; }
    [[nodiscard]] JointId watched_joint() const { return watched_joint_; }
    [[nodiscard]] Aabb home_view() const;
    [[nodiscard]] Aabb bounds() const;         ///< Of all bodies now.
    [[nodiscard]] std::string as_cpp() const;  ///< The focused side's settings.

    bool paused = false;
    float speed = 1;
    std::size_t focus = 0;  ///< The side that the panels show and edit.

private:
    template <class Handle>
    [[nodiscard]] std::vector<Handle> parts_of(Selection selection) const {
        const Joint joint = focused().world().joint(selection.joint);
        const Body body = joint ? Body{} : focused().world().body(selection.body);
        if constexpr (std::same_as<Handle, Body>) {
            if (body) return {body};
        } else if constexpr (std::same_as<Handle, Collider>) {
            if (body) return body.colliders();
        } else if constexpr (std::same_as<Handle, arcade::ArcadeBody>) {
            if (const arcade::ArcadeBody thing = focused().arcade_body(selection.arcade_body)) return {thing};
        } else if constexpr (std::same_as<Handle, Joint>) {
            if (joint) return {joint};
        } else if (joint && joint.kind() == Handle::joint_kind) {
            return {joint.as<Handle>()};
        }
        return {};
    }
    [[nodiscard]] std::unique_ptr<Run> rerun(const Run& old, const Setup& setup) const;
    void start(std::vector<std::unique_ptr<Run>> runs);

    Source source_;
    Settings file_settings_{WorldDef{}};  ///< As last loaded or saved. A reload keeps those that differ.
    std::vector<std::unique_ptr<Run>> runs_;
    Timeline timeline_;
    std::optional<Source> rival_;
    std::vector<std::array<std::size_t, 2>> gestures_;  ///< How many edits each side had as each began.
    bool in_gesture_ = false;
    Selection selection_;
    std::vector<Selection> also_selected_;
    JointId watched_joint_{};
};

}  // namespace rigid::testbed
