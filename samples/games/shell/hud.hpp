#pragma once

#include <string>

#include "display/camera.hpp"
#include "display/window.hpp"
#include "games/shell/screen.hpp"

namespace games {

/// The text over a game: its score and its controls, the points as they are won, and how it ended.
class Hud {
public:
    explicit Hud(const rigid::display::Window& window);

    void draw(const Screen& screen, const rigid::display::Camera& camera, const std::string& help) const;

private:
    struct Font {
        ImFont* face = nullptr;
        float size = 0;
    };

    /// The point of the text that `anchor` names, from {0, 0} for its top left to {1, 1}, goes at `at`.
    static void print(Font font, rigid::Vec2 at, rigid::Vec2 anchor, const std::string& text, float opacity = 1);
    static void shade(const rigid::Aabb& area, float rounding);

    Font small_, large_;
};

}  // namespace games
