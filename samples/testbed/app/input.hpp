#pragma once

#include <optional>
#include <span>

#include "display/window.hpp"
#include "testbed/ui/workbench.hpp"

namespace rigid::testbed {

/// Gives the events that are not the panels' to the camera, the tools and the keys.
class Input {
public:
    void handle(Workbench& bench, std::span<const display::InputEvent> events, std::span<const Aabb> panes);

    [[nodiscard]] Vec2 pointer() const { return pointer_; }
    [[nodiscard]] bool over_world() const { return over_world_; }

private:
    void locate(Workbench& bench, std::span<const Aabb> panes);
    void press(Workbench& bench, const display::InputEvent& event);
    void release(Workbench& bench, int button);

    Vec2 pointer_{-1, -1};
    Vec2 in_pane_{};
    std::size_t side_ = 0;  ///< A drag stays with the pane that it began in.
    bool over_world_ = false, using_tool_ = false;
    std::optional<int> pan_button_;
    std::optional<Vec2> pressed_at_;  ///< Of a press that selected something.
};

}  // namespace rigid::testbed
