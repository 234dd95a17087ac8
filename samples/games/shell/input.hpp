#pragma once

#include <set>
#include <span>

#include "display/camera.hpp"
#include "display/window.hpp"
#include "games/shell/screen.hpp"

namespace games {

/// Turns a window's events into Controls.
class Input {
public:
    [[nodiscard]] Controls read(std::span<const rigid::display::InputEvent> events,
                                const rigid::display::Camera& camera);
    [[nodiscard]] bool wants_restart() const;  ///< In the last read(); likewise the next.
    [[nodiscard]] bool wants_quit() const;

private:
    std::set<int> held_, pressed_;
    rigid::Vec2 pixel_{};
    bool button_ = false;
};

}  // namespace games
