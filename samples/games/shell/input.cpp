#include "games/shell/input.hpp"

#include <GLFW/glfw3.h>

namespace games {

using rigid::display::InputEvent;

Controls Input::read(std::span<const InputEvent> events, const rigid::display::Camera& camera) {
    Controls controls;
    pressed_.clear();
    for (const InputEvent& event : events) {
        switch (event.kind) {
            case InputEvent::Kind::Move:
                pixel_ = event.amount;
                controls.pointer_moved = true;
                break;
            case InputEvent::Kind::Press:
            case InputEvent::Kind::Release:
                if (event.code != GLFW_MOUSE_BUTTON_LEFT) break;
                button_ = event.kind == InputEvent::Kind::Press;
                if (button_) controls.click = camera.to_world(pixel_);
                break;
            case InputEvent::Kind::Key:
                held_.insert(event.code);
                pressed_.insert(event.code);
                break;
            case InputEvent::Kind::KeyRelease: held_.erase(event.code); break;
            default: break;
        }
    }
    const auto is_down = [this](int key) { return held_.contains(key) || pressed_.contains(key); };
    controls.pointer = camera.to_world(pixel_);
    controls.button = button_;
    controls.left = is_down(GLFW_KEY_LEFT) || is_down(GLFW_KEY_A);
    controls.right = is_down(GLFW_KEY_RIGHT) || is_down(GLFW_KEY_D);
    controls.up = is_down(GLFW_KEY_UP) || is_down(GLFW_KEY_W);
    controls.down = is_down(GLFW_KEY_DOWN) || is_down(GLFW_KEY_S);
    controls.space = is_down(GLFW_KEY_SPACE);
    return controls;
}

bool Input::wants_restart() const { return pressed_.contains(GLFW_KEY_R); }

bool Input::wants_quit() const { return pressed_.contains(GLFW_KEY_ESCAPE); }

}  // namespace games
