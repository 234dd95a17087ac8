#pragma once

#include <optional>
#include <utility>

#include "scenes/script.hpp"

namespace rigid::testbed {

using Button = bool scenes::Pad::*;

/// Turns key events, which come by frames, into a pad for each step.
class Controller {
public:
    void press(Button button) { held_.*button = next_.*button = in_use = true; }
    void release(Button button) { held_.*button = false; }

    void point(std::optional<Vec2> at) {
        held_.pointer = at;
        if (at) next_.pointer = at;
        in_use |= at.has_value();
    }

    /// Nothing until a button has been pressed. A tap between two steps lasts for one.
    [[nodiscard]] std::optional<scenes::Pad> take() {
        scenes::Pad pad = std::exchange(next_, {});
        for (const Button button : {&Pad::left, &Pad::right, &Pad::up, &Pad::down, &Pad::use}) {
            pad.*button |= held_.*button;
            in_use |= pad.*button;
        }
        if (!pad.pointer) pad.pointer = held_.pointer;
        return in_use ? std::optional(pad) : std::nullopt;
    }

    bool in_use = false;

private:
    using Pad = scenes::Pad;

    Pad held_{}, next_{};
};

}  // namespace rigid::testbed
