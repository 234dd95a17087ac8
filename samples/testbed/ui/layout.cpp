#include "testbed/ui/layout.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

Vec2 window_size() { return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y}; }
ImVec2 to_imgui(Vec2 point) { return {point.x, point.y}; }

float bar_height() { return std::round(ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y); }

/// What the panels leave free.
Aabb stage() {
    const Vec2 corner{std::round(em(16.5f)), bar_height()};
    return {corner, maximum(corner + Vec2{4, 4},
                            window_size() - Vec2{std::round(em(22)), std::round(em(8.5f)) + bar_height()})};
}

template <class Content>
void panel(const char* name, const Aabb& area, Content content) {
    ImGui::SetNextWindowPos(to_imgui(area.min));
    ImGui::SetNextWindowSize(to_imgui(size(area)));
    if (ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) content();
    ImGui::End();
}

void tab_buttons(Workbench& bench) {
    constexpr std::array names{"Tuning", "Inspect", "Draw", "Diagnose", "Keys"};
    float spare = ImGui::GetContentRegionAvail().x - 4 * ImGui::GetStyle().ItemSpacing.x;
    for (const char* name : names) spare -= ImGui::CalcTextSize(name).x;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto tab = static_cast<Tab>(i);
        if (i > 0) ImGui::SameLine();
        const bool alert = tab == Tab::Diagnose && !bench.findings.empty();
        ImGui::PushStyleColor(ImGuiCol_Text, theme::tint(alert ? theme::warning : theme::text));
        if (toggle_button(names.at(i), bench.tab == tab, ImGui::CalcTextSize(names.at(i)).x + spare / 5))
            bench.tab = tab;
        ImGui::PopStyleColor();
    }
}

void side_buttons(Session& session) {
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (toggle_button("A, left", session.focus == 0, half)) session.focus = 0;
    ImGui::SameLine();
    if (toggle_button("B, right", session.focus == 1, half)) session.focus = 1;
}

void tabs(Workbench& bench) {
    tab_buttons(bench);
    if (bench.session.split()) side_buttons(bench.session);
    ImGui::Spacing();
    ImGui::BeginChild(std::to_string(static_cast<int>(bench.tab)).c_str());
    switch (bench.tab) {
        case Tab::Tuning: tuning_panel(bench); break;
        case Tab::Inspect: inspector_panel(bench); break;
        case Tab::Draw: drawing_panel(bench); break;
        case Tab::Diagnose: diagnosis_panel(bench); break;
        case Tab::Keys: keys_panel(); break;
    }
    ImGui::EndChild();
}

/// On a plate that keeps it legible over bodies. `up` puts it above the corner. Returns the plate's height.
float caption(Vec2 corner, float width, const std::string& text, Color color, bool up = false) {
    const Vec2 padding{em(0.4f), em(0.15f)};
    const ImVec2 extent = ImGui::CalcTextSize(text.c_str(), nullptr, false, width - 2 * padding.x);
    const Vec2 plate = Vec2{extent.x, extent.y} + 2 * padding;
    if (up) corner.y -= plate.y;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Color shade{theme::backdrop.red, theme::backdrop.green, theme::backdrop.blue, 200};
    list.AddRectFilled(to_imgui(corner), to_imgui(corner + plate), theme::packed(shade), em(0.25f));
    list.AddText(nullptr, 0, to_imgui(corner + padding), theme::packed(color), text.c_str(), nullptr,
                 width - 2 * padding.x);
    return plate.y;
}

std::string differences(const Session& session, std::size_t side) {
    if (session.comparing()) {
        const std::optional<Difference> first =
            first_difference(session.runs()[0]->world(), session.runs()[1]->world());
        return fmt::format("{}: {}", side == 0 ? 'A' : 'B', first ? first->message : "the two are the same");
    }
    const Settings own(session.runs()[side]->world()), other(session.runs()[1 - side]->world());
    std::string text;
    for (const Field& field : fields()) {
        if (field.differs(own, other))
            text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", field.name, field.literal(own));
    }
    return fmt::format("{}: {}", side == 0 ? 'A' : 'B', text.empty() ? "the same settings as the other side" : text);
}

}  // namespace

std::vector<Aabb> panes(const Workbench& bench) {
    Aabb area = bench.panels ? stage() : Aabb{{}, window_size()};
    if (bench.panels && bench.large_plot) area.max.y = lerp(area.min.y, area.max.y, 0.5f);
    if (!bench.session.split()) return {area};
    const float width = std::floor(size(area).x / 2);
    return {{area.min, {area.min.x + width, area.max.y}}, {{area.max.x - width, area.min.y}, area.max}};
}

void show_panels(Workbench& bench) {
    if (!bench.panels) return;
    const Aabb free = stage();
    const Vec2 window = window_size();
    const float plots_top = free.max.y + bar_height();
    bench.refresh_diagnoses();
    panel("Toolbar", {{}, {window.x, free.min.y}}, [&] { toolbar(bench); });
    panel("Scenes", {{0, free.min.y}, {free.min.x, plots_top}}, [&] { scene_panel(bench); });
    panel("Tabs", {{free.max.x, free.min.y}, window}, [&] { tabs(bench); });
    panel("Timeline", {{free.min.x, free.max.y}, {free.max.x, plots_top}}, [&] { timeline_panel(bench); });
    panel("Plots", {{0, plots_top}, {free.max.x, window.y}}, [&] { plots_panel(bench); });
    if (bench.large_plot)
        panel("Plot", {{free.min.x, lerp(free.min.y, free.max.y, 0.5f)}, free.max}, [&] { large_plot(bench); });
}

void show_captions(const Workbench& bench, std::size_t side, const Aabb& pane, const display::Canvas& canvas) {
    const Session& session = bench.session;
    const Run& run = *session.runs()[side];
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(to_imgui(pane.min), to_imgui(pane.max));
    for (const display::Label& label : canvas.labels())
        caption(pane.min + label.at + Vec2{em(0.2f), em(0.2f)}, em(30), label.text, label.color);

    const Aabb inner = expanded(pane, -em(0.5f));
    const float width = size(inner).x;
    Vec2 top = inner.min, bottom{inner.min.x, inner.max.y};
    if (session.split()) {
        top.y += caption(top, width, differences(session, side), side == session.focus ? theme::accent : theme::text);
        if (side == 1)
            list.AddLine(to_imgui(pane.min), {pane.min.x, pane.max.y}, theme::packed(theme::border), em(0.2f));
    } else {
        top.y += caption(top, width, std::string(session.scene().name), theme::text);
        top.y += caption(top, width, std::string(session.scene().description), theme::muted);
    }
    if (const auto& game = run.script().game) {
        top.y += caption(top, width, std::string(game->keys), theme::accent);
        const char* who = run.controller.in_use ? "" : "    A script plays until you press an arrow, or W, A, S or D";
        caption(top, width, game->score() + who, theme::text);
    }
    const std::string status =
        fmt::format("step {}    {:.1f} s    grid {:g}{}{}{}", run.world().step_count(), run.world().time(),
                    bench.camera.grid_spacing(), session.paused ? "    paused" : "",
                    session.unsaved() ? "    edited" : "", bench.panels ? "" : "    H shows the panels");
    bottom.y -= caption(bottom, width, status, theme::muted, true);
    if (run.edits().undone() > 0)
        bottom.y -= caption(bottom, width, "Edits lie ahead on the timeline. Going on from here undoes them.",
                            theme::warning, true);
    if (!run.fault().empty())
        bottom.y -= caption(
            bottom, width, "The scene's script failed; R restarts, and Ctrl+R also discards your edits. " + run.fault(),
            theme::warning, true);
    if (side == session.focus && !bench.document.load_error().empty())
        bottom.y -= caption(bottom, width, "Not loaded. " + bench.document.load_error(), theme::warning, true);
    if (side == session.focus && ImGui::GetTime() < bench.notice_until)
        caption(bottom, width, bench.notice, theme::warning, true);
    list.PopClipRect();
}

}  // namespace rigid::testbed
