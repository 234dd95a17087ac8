#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "display/camera.hpp"
#include "testbed/model/document.hpp"
#include "testbed/model/session.hpp"
#include "testbed/model/tools.hpp"

namespace rigid::testbed {

enum class Tab { Tuning, Inspect, Draw, Diagnose, Keys };

/// What the panels, the keys and the pointer all work on.
struct Workbench {
    explicit Workbench(const scenes::Scene& scene);
    Workbench(const Workbench&) = delete;
    Workbench(Workbench&&) = delete;
    Workbench& operator=(const Workbench&) = delete;
    Workbench& operator=(Workbench&&) = delete;
    ~Workbench() = default;

    void open_neighbor(int offset);
    void watch_file();  ///< Looks at the disk at most four times a second.
    void ask_to_quit();
    void restart();
    void undo();
    void single_step();
    void fit_bodies();
    void copy_as_cpp();
    void announce(std::string message);
    void refresh_diagnoses();  ///< At most twice a second, as it goes over the whole world.

    /// Shows the library's refusal of a value, instead of ending the program.
    template <class Action>
    void attempt(Action action) {
        try {
            action();
        } catch (const Error& error) {
            announce(error.what());
        }
    }

    /// A Diagnosis without its handles, which a restart would leave dangling.
    struct Finding {
        Problem problem{};
        std::string message{};
        Selection subject{};
    };

    std::span<const scenes::Scene> all_scenes, own_scenes;  ///< The second are the first of those.
    Session session;
    Document document{session};
    Tools tools;
    display::Camera camera;
    std::optional<Aabb> area_to_fit;  ///< Waits for the next frame, when the pane's size is known.
    DrawOptions drawing{.interpolated = true};
    bool grid = true, joint_loads = true, panels = true, quit = false;
    Tab tab = Tab::Tuning;
    std::array<char, 64> search{}, name_to_select{};
    std::optional<std::size_t> large_plot;
    bool reveal_scene = true, focus_path = false;
    double file_due = 0;
    std::optional<scenes::Parameter> held_parameter;  ///< Its slider is being dragged.
    std::vector<Finding> findings;
    double findings_due = 0;
    std::string notice;
    double notice_until = 0;

private:
    void frame_scene();
    void follow(Document::Event event);
};

}  // namespace rigid::testbed
