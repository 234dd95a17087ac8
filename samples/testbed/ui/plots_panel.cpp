#include <fmt/format.h>

#include <array>
#include <vector>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

struct Series {
    const char* name = "";
    Color color{};
    double (*read)(const Sample&) = nullptr;
};

constexpr Color blue = theme::accent, orange{240, 150, 70}, green{110, 205, 140}, violet{190, 140, 240},
                red{240, 110, 120}, yellow{235, 215, 110};

constexpr std::array times{
    Series{"total", theme::text, [](const Sample& sample) { return sample.stats.time.total; }},
    Series{"broadphase", violet, [](const Sample& sample) { return sample.stats.time.broadphase; }},
    Series{"narrowphase", green, [](const Sample& sample) { return sample.stats.time.narrowphase; }},
    Series{"solver", orange, [](const Sample& sample) { return sample.stats.time.solver; }},
    Series{"poses", blue, [](const Sample& sample) { return sample.stats.time.finalize; }},
    Series{"sweeps", red, [](const Sample& sample) { return sample.stats.time.sweeps; }},
    Series{"islands", yellow, [](const Sample& sample) { return sample.stats.time.islands; }},
};
constexpr std::array awake{
    Series{"awake", orange, [](const Sample& sample) -> double { return sample.stats.awake_bodies; }}};
constexpr std::array contacts{
    Series{"contacts", green, [](const Sample& sample) -> double { return sample.stats.contacts; }}};
constexpr std::array energies{
    Series{"kinetic and potential", blue,
           [](const Sample& sample) { return sample.kinetic_energy + sample.potential_energy; }},
    Series{"kinetic", yellow, [](const Sample& sample) { return sample.kinetic_energy; }},
};
constexpr std::array overlaps{
    Series{"depth", red, [](const Sample& sample) -> double { return sample.deepest_overlap; }}};
constexpr std::array loads{
    Series{"force", violet, [](const Sample& sample) -> double { return sample.joint_force; }},
    Series{"torque", green, [](const Sample& sample) -> double { return sample.joint_torque; }},
};

struct Extent {
    double lower = 0, upper = 1e-9;
};

/// Both sides share it, so that their curves can be compared.
Extent extent_of(const Session& session, std::span<const Series> all) {
    Extent extent;
    for (const auto& run : session.runs()) {
        for (const Sample& sample : run->history()) {
            for (const Series& series : all)
                extent = {minimum(extent.lower, series.read(sample)), maximum(extent.upper, series.read(sample))};
        }
    }
    return extent;
}

void curve(const Run& run, const Series& series, Color color, const Aabb& area, Extent extent) {
    std::vector<ImVec2> points;
    const float pitch = size(area).x / (Run::history_length - 1);
    for (const Sample& sample : run.history()) {
        const auto height = static_cast<float>((series.read(sample) - extent.lower) / (extent.upper - extent.lower));
        points.emplace_back(area.min.x + pitch * static_cast<float>(points.size()),
                            lerp(area.max.y, area.min.y, height));
    }
    // Segment by segment, as a polyline's mitres overshoot on noisy data.
    for (std::size_t i = 1; i < points.size(); ++i)
        ImGui::GetWindowDrawList()->AddLine(points[i - 1], points[i], theme::packed(color), em(0.08f));
}

std::string number(double value) {
    return absolute(value) >= 100 && absolute(value) < 1e7 ? fmt::format("{:.0f}", value)
                                                           : fmt::format("{:.3g}", value);
}

std::string values(const Session& session, const Series& series, std::size_t index) {
    std::string text;
    for (const auto& run : session.runs()) {
        if (run->history().empty()) continue;
        text += (text.empty() ? "" : " | ") +
                number(series.read(run->history()[minimum(index, run->history().size() - 1)]));
    }
    return text;
}

void legend(const Session& session, std::span<const Series> all, const Aabb& area, Extent extent) {
    const float along = clamp(inverse_lerp(area.min.x, area.max.x, ImGui::GetMousePos().x), 0.f, 1.f);
    const auto index = static_cast<std::size_t>(along * (Run::history_length - 1));
    const float x = lerp(area.min.x, area.max.x, along);
    ImGui::GetWindowDrawList()->AddLine({x, area.min.y}, {x, area.max.y}, theme::packed(theme::muted));
    ImGui::BeginTooltip();
    for (const Series& series : all)
        ImGui::TextColored(theme::tint(series.color), "%s  %s", series.name, values(session, series, index).c_str());
    ImGui::TextDisabled("scale: %s to %s", number(extent.lower).c_str(), number(extent.upper).c_str());
    ImGui::EndTooltip();
}

void chart(const Session& session, const char* title, std::span<const Series> all, ImVec2 box,
           const char* excuse = nullptr) {
    ImGui::InvisibleButton(title, box);
    const bool hovered = ImGui::IsItemHovered();
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    ImGui::SameLine();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(low, high, true);
    list.AddRectFilled(low, high, theme::packed(theme::well), em(0.3f));
    list.AddText({low.x + em(0.5f), low.y + em(0.3f)}, theme::packed(theme::muted), title);
    const std::string latest = excuse != nullptr ? excuse : values(session, all[0], Run::history_length);
    list.AddText({low.x + em(0.5f), low.y + em(1.4f)}, theme::packed(excuse != nullptr ? theme::muted : all[0].color),
                 latest.c_str());
    if (excuse == nullptr && all.size() == 2 && !session.split()) {
        list.AddText({low.x + em(1.5f) + ImGui::CalcTextSize(latest.c_str()).x, low.y + em(1.4f)},
                     theme::packed(all[1].color), values(session, all[1], Run::history_length).c_str());
    }
    list.PopClipRect();
    if (excuse != nullptr) return;

    const Aabb area{{low.x + em(0.5f), low.y + em(2.9f)}, {high.x - em(0.5f), high.y - em(0.5f)}};
    const Extent extent = extent_of(session, all);
    constexpr Color other_side{140, 149, 168, 150};
    if (session.split()) curve(*session.runs()[1 - session.focus], all[0], other_side, area, extent);
    for (const Series& series : all) curve(session.focused(), series, series.color, area, extent);
    if (hovered) legend(session, all, area, extent);
}

}  // namespace

void plots_panel(const Session& session) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 box{maximum((room.x - 5 * ImGui::GetStyle().ItemSpacing.x) / 6, 1.f), maximum(room.y, 1.f)};
    const bool watching = session.focused().world().joint(session.watched_joint()).valid();
    chart(session, "Step by stage, ms", times, box);
    chart(session, "Awake bodies", awake, box);
    chart(session, "Contacts", contacts, box);
    chart(session, "Energy, kinetic part", energies, box);
    chart(session, "Deepest overlap", overlaps, box);
    chart(session, "Joint force, torque", loads, box, watching ? nullptr : "click a joint");
}

}  // namespace rigid::testbed
