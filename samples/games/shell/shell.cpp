#include "games/shell/shell.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <ostream>

#include "display/renderer.hpp"
#include "games/shell/hud.hpp"
#include "games/shell/input.hpp"

namespace games {

using namespace rigid;

namespace {

display::Camera camera_on(const Screen& screen, Vec2 window) {
    display::Camera camera(screen.world().gravity().y > 0, screen.world().units_per_meter());
    camera.resize(window);
    camera.fit(screen.view());
    return camera;
}

std::string trace_line(const Screen& screen, Vec2 pointer) {
    const Score& score = screen.score();
    return fmt::format("step={} bodies={} score={} won={:d} lost={:d} pointer={},{} player={},{}\n",
                       screen.world().step_count(), screen.world().stats().bodies, score.points(),
                       score.outcome() == Outcome::Won, score.outcome() == Outcome::Lost, pointer.x, pointer.y,
                       screen.player().x, screen.player().y);
}

}  // namespace

void show(const Title& title, const cli::Showing& showing, int autoplay) {
    std::unique_ptr<Screen> screen = title.start();
    const float step_seconds = 1 / screen->world().hz();
    for (int i = 0; i < autoplay && screen->score().playing(); ++i) screen->autoplay(step_seconds);

    display::Window window(("rigid " + title.name).c_str(), showing.width, showing.height, !showing.frames);
    display::Renderer renderer;
    display::Canvas canvas;
    const Hud hud(window);
    Input input;

    for (long long frame = 1; !window.closing() && (!showing.frames || frame <= *showing.frames); ++frame) {
        const std::vector<display::InputEvent> events = window.begin_frame();
        const ImGuiIO& io = ImGui::GetIO();
        const Vec2 extent{io.DisplaySize.x, io.DisplaySize.y};

        const Controls controls = input.read(events, camera_on(*screen, extent));
        if (input.wants_quit()) return;
        if (input.wants_restart()) screen = title.start();
        screen->play(controls, showing.frames ? step_seconds : io.DeltaTime);

        const display::Camera camera = camera_on(*screen, extent);
        canvas.begin(camera, 1.4f * window.scale());
        screen->draw(Painter(canvas));
        renderer.begin(extent, window.pixel_ratio(), title.background);
        renderer.paint(canvas, {});
        hud.draw(*screen, camera, title.help);
        display::Window::draw_interface();

        if (showing.screenshot && frame == showing.frames) window.save_screenshot(*showing.screenshot);
        display::check_gl(title.name);
        window.present();
        if (showing.trace != nullptr) *showing.trace << trace_line(*screen, controls.pointer) << std::flush;
    }
}

}  // namespace games
