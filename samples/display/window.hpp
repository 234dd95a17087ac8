#pragma once

#include <rigid/math/vec2.hpp>

#include <memory>
#include <string>
#include <vector>

struct GLFWwindow;
struct ImFont;

namespace rigid::display {

/// Queued rather than polled, so that a click within one slow frame still lands where it was made.
struct InputEvent {
    enum class Kind { Move, Press, Release, Scroll, Key, KeyRepeat, KeyRelease, Drop };

    Kind kind{};
    int code = 0;  ///< GLFW's button or key.
    bool control = false, shift = false;
    Vec2 amount{};       ///< The position of a move, or the turn of the wheel.
    std::string path{};  ///< Of a drop.
};

/// A window with an OpenGL 3.3 context and Dear ImGui. The constructor throws std::runtime_error, with the reason.
class Window {
public:
    Window(const char* title, int width, int height, bool vertical_sync);
    Window(const Window&) = delete;
    Window(Window&&) = delete;
    Window& operator=(const Window&) = delete;
    Window& operator=(Window&&) = delete;
    ~Window();

    /// Before the first frame. `size` is in screen units, before scale(). The first font is ImGui's default.
    ImFont* add_font(float size) const;  // NOLINT(*-nodiscard)

    [[nodiscard]] std::vector<InputEvent> begin_frame();
    static void draw_interface();
    void save_screenshot(const std::string& path) const;  ///< A PNG of the frame, before present().
    void present() const;

    [[nodiscard]] bool closing() const;
    /// As closing(), but once for each request, for a program that may stay open. It shows a minimised window again.
    [[nodiscard]] bool take_close_request() const;
    [[nodiscard]] float pixel_ratio() const;              ///< Pixels for each screen unit.
    [[nodiscard]] float scale() const { return scale_; }  ///< What the desktop's scaling adds to that.

private:
    struct Closer {
        void operator()(GLFWwindow* window) const;
    };

    static void queue(GLFWwindow* window, InputEvent event);
    void listen();

    std::unique_ptr<GLFWwindow, Closer> window_;
    std::vector<InputEvent> events_;
    float scale_ = 1;
};

}  // namespace rigid::display
