#include "display/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glad/gl.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <stb_image_write.h>

#include <array>
#include <cmath>
#include <fstream>
#include <stdexcept>
#include <utility>

namespace rigid::display {
namespace {

[[noreturn]] void give_up(std::string_view what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string message = fmt::format("{} ({}). rigid-sim runs scenes without a window.", what,
                                            reason != nullptr ? reason : "no reason given");
    glfwTerminate();
    throw std::runtime_error(message);
}

GLFWwindow* open_window(const char* title, int width, int height) {
    if (glfwInit() == GLFW_FALSE) give_up("cannot reach a display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    GLFWwindow* window = glfwCreateWindow(width, height, title, nullptr, nullptr);
    if (window == nullptr) give_up("cannot open a window with OpenGL 3.3");
    glfwMakeContextCurrent(window);
    if (gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3)) give_up("the driver lacks OpenGL 3.3");
    return window;
}

Vec2 narrowed(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

}  // namespace

void Window::Closer::operator()(GLFWwindow* window) const {
    glfwDestroyWindow(window);
    glfwTerminate();
}

Window::Window(const char* title, int width, int height, bool vertical_sync)
    : window_(open_window(title, width, height)) {
    glfwSwapInterval(vertical_sync ? 1 : 0);
    glfwGetWindowContentScale(window_.get(), &scale_, nullptr);
    scale_ /= pixel_ratio();
    listen();  // First, so that ImGui's callbacks pass events on to ours.

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window_.get(), true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Window::queue(GLFWwindow* window, InputEvent event) {
    static_cast<Window*>(glfwGetWindowUserPointer(window))->events_.push_back(std::move(event));
}

void Window::listen() {
    using Kind = InputEvent::Kind;
    glfwSetWindowUserPointer(window_.get(), this);
    glfwSetCursorPosCallback(window_.get(), [](GLFWwindow* window, double x, double y) {
        queue(window, {.kind = Kind::Move, .amount = narrowed(x, y)});
    });
    glfwSetScrollCallback(window_.get(), [](GLFWwindow* window, double x, double y) {
        queue(window, {.kind = Kind::Scroll, .amount = narrowed(x, y)});
    });
    glfwSetMouseButtonCallback(window_.get(), [](GLFWwindow* window, int button, int action, int modifiers) {
        queue(window, {.kind = action == GLFW_PRESS ? Kind::Press : Kind::Release,
                       .code = button,
                       .control = (modifiers & GLFW_MOD_CONTROL) != 0,
                       .shift = (modifiers & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetKeyCallback(window_.get(), [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
        if (action == GLFW_RELEASE) return queue(window, {.kind = Kind::KeyRelease, .code = key});
        queue(window, {.kind = action == GLFW_PRESS ? Kind::Key : Kind::KeyRepeat,
                       .code = key,
                       .control = (modifiers & GLFW_MOD_CONTROL) != 0,
                       .shift = (modifiers & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetDropCallback(window_.get(), [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) queue(window, {.kind = Kind::Drop, .path = *paths});
    });
}

ImFont* Window::add_font(float size) const {
    constexpr std::array candidates{
        RIGID_IMGUI_FONT,
        "/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf",
        "/usr/share/fonts/TTF/Roboto-Regular.ttf",
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/System/Library/Fonts/Supplemental/Arial.ttf",
        "C:/Windows/Fonts/segoeui.ttf",
    };
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig config;
    config.SizePixels = std::round(size * scale_ * pixel_ratio());
#if IMGUI_VERSION_NUM < 19200  // Later ones rasterise for the pixel ratio by themselves.
    io.FontGlobalScale = 1 / pixel_ratio();
#else
    config.SizePixels /= pixel_ratio();
#endif
    for (const char* path : candidates) {
        if (!std::ifstream(path)) continue;
        if (ImFont* font = io.Fonts->AddFontFromFileTTF(path, config.SizePixels)) return font;
    }
    return io.Fonts->AddFontDefault(&config);
}

std::vector<InputEvent> Window::begin_frame() {
    glfwPollEvents();
    while (glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_TRUE && !closing()) glfwWaitEvents();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    return std::exchange(events_, {});
}

void Window::draw_interface() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::save_screenshot(const std::string& path) const {
    int width = 0, height = 0;
    glfwGetFramebufferSize(window_.get(), &width, &height);
    std::vector<unsigned char> pixels(static_cast<std::size_t>(width) * height * 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    stbi_flip_vertically_on_write(1);
    if (stbi_write_png(path.c_str(), width, height, 3, pixels.data(), 3 * width) == 0)
        throw std::runtime_error(fmt::format("cannot write \"{}\"", path));
}

void Window::present() const { glfwSwapBuffers(window_.get()); }

bool Window::closing() const { return glfwWindowShouldClose(window_.get()) != GLFW_FALSE; }

bool Window::take_close_request() const {
    if (!closing()) return false;
    glfwSetWindowShouldClose(window_.get(), GLFW_FALSE);
    if (glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_TRUE) glfwRestoreWindow(window_.get());
    return true;
}

float Window::pixel_ratio() const {
    int pixels = 0, units = 0;
    glfwGetFramebufferSize(window_.get(), &pixels, nullptr);
    glfwGetWindowSize(window_.get(), &units, nullptr);
    return pixels > 0 && units > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

}  // namespace rigid::display
