#include <fmt/format.h>

#include <array>
#include <vector>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

#include <rigid/interop.hpp>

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
    Series{"total", blue, [](const Sample& sample) { return sample.kinetic_energy + sample.potential_energy; }},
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

void legend(const Session& session, std::span<const Series> all, const Aabb& area) {
    const float along = clamp(inverse_lerp(area.min.x, area.max.x, ImGui::GetMousePos().x), 0.f, 1.f);
    const auto index = static_cast<std::size_t>(along * (Run::history_length - 1));
    const float x = lerp(area.min.x, area.max.x, along);
    ImGui::GetWindowDrawList()->AddLine({x, area.min.y}, {x, area.max.y}, theme::packed(theme::muted));
    ImGui::BeginTooltip();
    for (const Series& series : all)
        ImGui::TextColored(theme::tint(series.color), "%s  %s", series.name, values(session, series, index).c_str());
    ImGui::TextDisabled("Click for a larger one, with peaks");
    ImGui::EndTooltip();
}

struct Chart {
    const char* title;
    std::span<const Series> series;
};

// Lengths are in the world's units, which are metres unless it says otherwise.
constexpr std::array charts{Chart{"Step time, ms", times},         Chart{"Awake bodies", awake},
                            Chart{"Contacts", contacts},           Chart{"Energy, J", energies},
                            Chart{"Deepest overlap, m", overlaps}, Chart{"Joint load, N and N m", loads}};

std::string title_of(const Chart& chart, const World& world) {
    const std::string title = chart.title;
    const bool has_lengths = chart.series.data() != times.data() && title.find(',') != std::string::npos;
    return has_lengths && world.units_per_meter() != 1 ? title.substr(0, title.find(',')) + ", world units" : title;
}

void write(Vec2 at, Color color, const std::string& text) {
    ImGui::GetWindowDrawList()->AddText({at.x, at.y}, theme::packed(color), text.c_str());
}

/// A name and a value for each series, in one line. A large chart has room for the peaks too.
void write_legend(const Session& session, std::span<const Series> all, Vec2 at, bool with_peaks) {
    for (const Series& series : all) {
        std::string text = fmt::format("{} {}", series.name, values(session, series, Run::history_length));
        if (with_peaks) text += fmt::format(" (peak {})", number(extent_of(session, {&series, 1}).upper));
        write(at, series.color, text);
        at.x += ImGui::CalcTextSize(text.c_str()).x + em(0.6f);
    }
}

void draw_axes(const Run& run, const Aabb& area, Extent extent, int divisions) {
    const std::span<const Sample> history = run.history();
    for (int i = 0; i <= divisions; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(divisions),
                    y = lerp(area.max.y, area.min.y, share);
        ImGui::GetWindowDrawList()->AddLine({area.min.x, y}, {area.max.x, y}, theme::packed(theme::border));
        const double value = extent.lower + static_cast<double>(share) * (extent.upper - extent.lower);
        const std::string text = number(absolute(value) < 2e-9 ? 0 : value);
        write({area.min.x - ImGui::CalcTextSize(text.c_str()).x - em(0.3f), y - em(0.55f)}, theme::muted, text);
        const auto index = static_cast<std::size_t>(share * (Run::history_length - 1));
        if (divisions > 1 && index < history.size()) {
            const double seconds = static_cast<double>(history[index].step) / static_cast<double>(run.world().hz());
            write({lerp(area.min.x, area.max.x - em(2.5f), share), area.max.y + em(0.2f)}, theme::muted,
                  fmt::format("{:.1f} s", seconds));
        }
    }
}

/// Returns whether it was clicked.
bool draw_chart(const Session& session, const Chart& chart, ImVec2 box, bool large) {
    const bool clicked = ImGui::InvisibleButton(chart.title, box), hovered = ImGui::IsItemHovered();
    const Aabb whole{to_vec2(ImGui::GetItemRectMin()), to_vec2(ImGui::GetItemRectMax())};
    ImGui::SameLine();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(to<ImVec2>(whole.min), to<ImVec2>(whole.max), true);
    list.AddRectFilled(to<ImVec2>(whole.min), to<ImVec2>(whole.max), theme::packed(theme::well), em(0.3f));
    const Run& run = session.focused();
    write(whole.min + Vec2{em(0.5f), em(0.3f)}, theme::muted,
          title_of(chart, run.world()) + (large ? "    Click to close" : ""));
    const Vec2 second_line = whole.min + Vec2{em(0.5f), em(1.4f)};
    if (chart.series.data() == loads.data() && !run.world().joint(session.watched_joint())) {
        write(second_line, theme::muted, "click a joint");
    } else {
        const Aabb area{whole.min + Vec2{em(4.7f), em(3.1f)}, whole.max - Vec2{em(0.5f), em(large ? 1.5f : 0.7f)}};
        const Extent extent = extent_of(session, chart.series);
        write_legend(session, large || chart.series.size() <= 2 ? chart.series : chart.series.first(1), second_line,
                     large);
        draw_axes(run, area, extent, large ? 4 : 1);
        constexpr Color other_side{140, 149, 168, 150};
        if (session.split()) curve(*session.runs()[1 - session.focus], chart.series[0], other_side, area, extent);
        for (const Series& series : chart.series) curve(run, series, series.color, area, extent);
        if (hovered) legend(session, chart.series, area);
    }
    list.PopClipRect();
    return clicked;
}

}  // namespace

void plots_panel(Workbench& bench) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 box{maximum((room.x - 5 * ImGui::GetStyle().ItemSpacing.x) / 6, 1.f), maximum(room.y, 1.f)};
    for (std::size_t i = 0; i < charts.size(); ++i) {
        if (draw_chart(bench.session, charts.at(i), box, false))
            bench.large_plot = bench.large_plot == i ? std::nullopt : std::optional{i};
    }
}

void large_plot(Workbench& bench) {
    const auto room = to<ImVec2>(maximum(to_vec2(ImGui::GetContentRegionAvail()), Vec2{1, 1}));
    if (draw_chart(bench.session, charts.at(bench.large_plot.value_or(0)), room, true)) bench.large_plot.reset();
}

}  // namespace rigid::testbed
