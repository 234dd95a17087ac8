#pragma once

#include <rigid/rigid.hpp>

#include <optional>
#include <string>

#include "games/score.hpp"
#include "games/shell/painter.hpp"

namespace games {

/// The mouse and the keys in one frame. A key that was only tapped in it counts as down. Places are in the world.
struct Controls {
    rigid::Vec2 pointer{};
    bool pointer_moved = false;
    std::optional<rigid::Vec2> click{};  ///< Where the left button went down.
    bool button = false;                 ///< Whether it is down now.
    bool left = false, right = false, up = false, down = false, space = false;
};

/// All that a game needs beside its rules to be in a window: what the controls mean, and what it looks like.
class Screen {
public:
    Screen() = default;
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    virtual ~Screen() = default;

    virtual void play(const Controls& controls, float frame_seconds) = 0;
    virtual void autoplay(float frame_seconds) = 0;  ///< With the game's pilot at the controls.

    [[nodiscard]] virtual rigid::Aabb view() const = 0;  ///< What must fit in the window.
    virtual void draw(const Painter& paint) const = 0;
    [[nodiscard]] virtual std::string status() const = 0;  ///< A line to show under the score.

    [[nodiscard]] virtual const rigid::World& world() const = 0;
    [[nodiscard]] virtual const Score& score() const = 0;
    [[nodiscard]] virtual rigid::Vec2 player() const = 0;  ///< Of what the controls move.
};

}  // namespace games
