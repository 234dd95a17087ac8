#include <fmt/format.h>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

bool button(const char* label, std::string_view advice, bool on = false, float width = 0) {
    const bool pressed = toggle_button(label, on, width);
    tooltip(advice);
    ImGui::SameLine();
    return pressed;
}

void gap() {
    ImGui::Dummy({em(0.8f), 0});
    ImGui::SameLine();
}

}  // namespace

void toolbar(Workbench& bench) {
    Session& session = bench.session;
    if (button(session.paused ? "Play" : "Pause", "Space", session.paused, em(4))) session.paused = !session.paused;
    if (button("Step", "Period. Takes a new step, which drops what lay ahead on the timeline.")) bench.single_step();
    if (button("Restart", "R. Keeps your edits.")) bench.restart();
    ImGui::SetNextItemWidth(em(8));
    ImGui::SliderFloat("##speed", &session.speed, 0.02f, 2, "speed %.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    tooltip("Slow motion. Steps keep their length, so the result is the same. M switches between 1 and 0.1.");
    ImGui::SameLine();
    gap();
    for (std::size_t i = 0; i < tool_names.size(); ++i) {
        const auto tool = static_cast<Tool>(i);
        if (button(tool_names.at(i), fmt::format("Key {}", i + 1), bench.tools.tool == tool)) bench.tools.tool = tool;
    }
    gap();
    if (button("Fit", "F. Frames all bodies.")) bench.fit_bodies();
    if (button("Home", "Home. The scene's own view.")) bench.area_to_fit = session.home_view();
    if (button("Split", "V. Runs the scene twice, side by side, under two tunings.", session.split()))
        bench.attempt([&] { bench.document.toggle_split(); });
    gap();
    ImGui::TextDisabled("%.0f frames a second", static_cast<double>(ImGui::GetIO().Framerate));
}

}  // namespace rigid::testbed
