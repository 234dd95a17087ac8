#include <fmt/format.h>

#include "testbed/model/overlays.hpp"
#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

bool arrow(const char* id, ImGuiDir direction, std::string_view advice) {
    ImGui::PushButtonRepeat(true);
    const bool pressed = ImGui::ArrowButton(id, direction);
    ImGui::PopButtonRepeat();
    tooltip(advice);
    ImGui::SameLine();
    return pressed;
}

/// Over the slider, which is the last item.
void draw_marks(const Run& run, int last) {
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    for (const Run::Mark& mark : run.marks()) {
        if (mark.step > last) break;
        const float x = lerp(low.x + em(0.3f), high.x - em(0.3f),
                             static_cast<float>(mark.step) / static_cast<float>(maximum(last, 1)));
        const float top = mark.is_break ? low.y - em(0.4f) : high.y - em(0.2f);
        ImGui::GetWindowDrawList()->AddRectFilled({x - 1, top}, {x + 1, top + em(0.6f)},
                                                  theme::packed(mark.is_break ? breaking_color : tension_color));
    }
}

}  // namespace

void timeline_panel(Workbench& bench) {
    Session& session = bench.session;
    const Timeline& timeline = session.timeline();
    if (arrow("back", ImGuiDir_Left, "Comma. The moment before.")) session.step_back();
    if (arrow("forward", ImGuiDir_Right, "Slash. The moment after.")) session.step_forward();

    int step = timeline.step_of(timeline.cursor(), session.focus);
    const int last = timeline.step_of(timeline.size() - 1, session.focus);
    ImGui::SetNextItemWidth(-em(4.5f));
    const bool moved = ImGui::SliderInt("##timeline", &step, 0, last, fmt::format("step %d of {}", last).c_str(),
                                        ImGuiSliderFlags_AlwaysClamp);
    draw_marks(session.focused(), last);
    if (ImGui::IsItemActive()) session.paused = true;
    if (moved) session.seek(timeline.nearest(step, session.focus));
    tooltip(
        "Drag to go back. Playing on drops what lay ahead. The tuning stays as it is now. Yellow marks are joints that "
        "broke, and red ones are hard hits.");

    ImGui::SameLine();
    paragraph(fmt::format("{:.1f} MB", static_cast<double>(timeline.bytes()) / (1U << 20U)), theme::muted);
    tooltip(fmt::format("{} moments are kept. Past {} MB or {} moments, the older ones are thinned out.",
                        timeline.size(), timeline.budget.bytes >> 20U, timeline.budget.moments));
}

}  // namespace rigid::testbed
