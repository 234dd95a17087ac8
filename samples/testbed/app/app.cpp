#include "testbed/app/app.hpp"

#include <fmt/format.h>

#include <ostream>
#include <utility>

#include "testbed/model/overlays.hpp"
#include "testbed/ui/layout.hpp"
#include "testbed/ui/panels.hpp"
#include "testbed/ui/theme.hpp"

namespace rigid::testbed {
namespace {

void aim_camera(Workbench& bench, const Aabb& pane) {
    bench.camera.resize(size(pane));
    if (bench.area_to_fit) bench.camera.fit(*std::exchange(bench.area_to_fit, std::nullopt));
}

std::string trace_line(Workbench& bench, Vec2 pixel) {
    const Run& run = bench.session.focused();
    const World& world = run.world();
    std::string line = fmt::format(
        "step={} bodies={} joints={} threads={} moments={} paused={:d} typing={:d} failed={:d} unsaved={:d} "
        "asking={:d}",
        world.step_count(), world.stats().bodies, world.stats().joints, world.threads(),
        bench.session.timeline().size(), bench.session.paused, ImGui::GetIO().WantTextInput,
        !bench.document.load_error().empty(), bench.session.unsaved(), bench.document.question().has_value());
    const auto add = [&](const char* name, Vec2 at) { line += fmt::format(" {}={},{}", name, at.x, at.y); };
    line += fmt::format(" selections={}", bench.session.selections().size());
    add("pixel", pixel);
    add("pointer", bench.tools.pointer());
    if (const Body body = world.body(bench.session.selection().body)) add("selected", body.position());
    if (const auto& game = run.script().game; game && game->hero) bench.attempt([&] { add("hero", game->hero()); });
    return line + '\n';
}

}  // namespace

App::App(const cli::Showing& showing) : window_("rigid testbed", showing.width, showing.height, !showing.frames) {
    window_.add_font(15);
    theme::install(window_.scale());
}

bool App::run(Workbench& bench, const cli::Showing& showing) {
    // ImGui sizes and scrolls its lists by the frames before, so a screenshot gets two in which nothing moves.
    for (long long frame = showing.screenshot ? -1 : 1; !showing.frames || frame <= *showing.frames; ++frame) {
        if (window_.take_close_request()) bench.ask_to_quit();
        if (bench.quit) return false;
        handle_input(bench);
        bench.watch_file();
        const bool held = bench.document.question().has_value();
        if (!showing.frames && !held)
            bench.session.advance(ImGui::GetIO().DeltaTime);
        else if (frame > 0 && !held && !bench.session.paused)
            bench.session.step();
        if (bench.panels) bench.session.record();
        show_panels(bench);
        question_dialog(bench);
        paint(bench);
        if (showing.screenshot && frame == showing.frames) window_.save_screenshot(*showing.screenshot);
        display::check_gl(bench.session.scene().name);
        window_.present();
        if (showing.trace != nullptr) *showing.trace << trace_line(bench, input_.pointer()) << std::flush;
    }
    return true;
}

void App::handle_input(Workbench& bench) {
    const std::vector<display::InputEvent> events = window_.begin_frame();
    const std::vector<Aabb> areas = panes(bench);
    aim_camera(bench, areas[0]);
    bench.attempt([&] { input_.handle(bench, events, areas); });
}

void App::paint(Workbench& bench) {
    const std::vector<Aabb> areas = panes(bench);
    aim_camera(bench, areas[0]);
    renderer_.begin({ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y}, window_.pixel_ratio(),
                    theme::backdrop);
    for (std::size_t side = 0; side < areas.size(); ++side) {
        const Run& run = *bench.session.runs()[side];
        canvas_.options = bench.drawing;
        canvas_.begin(bench.camera, window_.scale());
        if (bench.grid) canvas_.grid(theme::grid);
        run.draw(canvas_);
        if (bench.joint_loads && bench.drawing.joints) draw_joint_loads(canvas_, run.world());
        if (bench.session.comparing()) draw_differences(canvas_, run.world(), bench.session.runs()[1 - side]->world());
        for (const Selection selection : bench.session.selections()) draw_selection(canvas_, run, selection);
        bench.attempt([&] { bench.tools.draw(canvas_, run.world(), input_.over_world()); });
        renderer_.paint(canvas_, areas[side].min);
        show_captions(bench, side, areas[side], canvas_);
    }
    display::Window::draw_interface();
}

}  // namespace rigid::testbed
