#include "testbed/app/app.hpp"

#include <fmt/format.h>

#include <ostream>
#include <utility>

#include "testbed/ui/layout.hpp"
#include "testbed/ui/theme.hpp"

namespace rigid::testbed {
namespace {

void aim_camera(Workbench& bench, const Aabb& pane) {
    bench.camera.resize(size(pane));
    if (bench.area_to_fit) bench.camera.fit(*std::exchange(bench.area_to_fit, std::nullopt));
}

std::string trace_line(const Workbench& bench, Vec2 pixel) {
    const World& world = bench.session.focused().world();
    const Vec2 pointer = bench.tools.pointer();
    const Body body = world.body(bench.session.selection().body);
    return fmt::format("scene={} step={} bodies={} joints={} pixel={},{} pointer={},{}{}\n", bench.session.scene().name,
                       world.step_count(), world.stats().bodies, world.stats().joints, pixel.x, pixel.y, pointer.x,
                       pointer.y, body ? fmt::format(" selected={},{}", body.position().x, body.position().y) : "");
}

}  // namespace

bool App::run(Workbench& bench, const Showing& showing) {
    // ImGui sizes and scrolls its lists by the frames before, so a screenshot gets two in which nothing moves.
    for (long long frame = showing.screenshot ? -1 : 1; !showing.frames || frame <= *showing.frames; ++frame) {
        if (bench.quit || window_.closing()) return false;
        handle_input(bench);
        if (!showing.frames)
            bench.session.advance(ImGui::GetIO().DeltaTime);
        else if (frame > 0 && !bench.session.paused)
            bench.session.step();
        if (bench.panels) bench.session.record();
        show_panels(bench);
        paint(bench);
        if (showing.screenshot && frame == showing.frames) window_.save_screenshot(*showing.screenshot);
        check_gl(bench.session.scene().name);
        window_.present();
        if (showing.trace != nullptr) *showing.trace << trace_line(bench, input_.pointer()) << std::flush;
    }
    return true;
}

void App::handle_input(Workbench& bench) {
    const std::vector<InputEvent> events = window_.begin_frame();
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
        run.world().draw(canvas_);
        bench.attempt([&] { bench.tools.draw(canvas_, run.world(), bench.session.selection(), input_.over_world()); });
        renderer_.paint(canvas_, areas[side].min);
        show_captions(bench, side, areas[side], canvas_);
    }
    Window::draw_interface();
}

}  // namespace rigid::testbed
