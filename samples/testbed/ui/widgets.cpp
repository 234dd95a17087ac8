#include "testbed/ui/widgets.hpp"

#include <fmt/format.h>

#include <array>

namespace rigid::testbed {
namespace {

/// Its pace follows the value, so one widget suits a friction and a force alike.
bool drag(const char* id, float& value, float lower) {
    const float pace = absolute(value) < unlimited ? maximum(0.01f, absolute(value) / 100) : 0;
    if (!ImGui::DragFloat(id, &value, pace, 0, 0, "%.4g", ImGuiSliderFlags_NoRoundToFormat)) return false;
    value = maximum(value, lower);
    return true;
}

bool edit_part(const char* label, const char* part, float& value, float lower = -unlimited) {
    return edit(fmt::format("{} {}", label, part).c_str(), value, lower);
}

}  // namespace

void paragraph(std::string_view text, Color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, theme::tint(color));
    ImGui::TextWrapped("%.*s", static_cast<int>(text.size()), text.data());
    ImGui::PopStyleColor();
}

void heading(std::string_view text) {
    ImGui::Dummy({0, em(0.2f)});
    paragraph(text, theme::accent);
    ImGui::Separator();
}

void tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    // Clear of its neighbours: beside a column of items, and above or below a row of them.
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax(), screen = ImGui::GetIO().DisplaySize;
    const float left = ImGui::GetWindowPos().x, width = ImGui::GetWindowWidth();
    const bool in_a_row = width > 4 * ImGui::GetWindowHeight(), on_the_right = left > screen.x / 2,
               is_low = low.y > screen.y / 2;
    const ImVec2 place = in_a_row ? ImVec2{low.x, is_low ? low.y - em(0.6f) : high.y + em(0.6f)}
                                  : ImVec2{on_the_right ? left - em(1) : left + width + em(1), is_low ? high.y : low.y};
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, {on_the_right && !in_a_row ? 1.f : 0.f, is_low ? 1.f : 0.f});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(22));
    paragraph(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool toggle_button(const char* label, bool on, float width) {
    const ImGuiStyle& style = ImGui::GetStyle();
    ImGui::PushStyleColor(ImGuiCol_Button, style.Colors[on ? ImGuiCol_ButtonActive : ImGuiCol_Button]);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, style.Colors[on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered]);
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(2);
    return pressed;
}

bool text_button(const char* id, const std::string& text) {
    const IdScope scope(id);
    const bool pressed = ImGui::Button("##", {-1, 0});
    const ImVec2 low = ImGui::GetItemRectMin(), padding = ImGui::GetStyle().FramePadding;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(low, ImGui::GetItemRectMax(), true);
    list.AddText({low.x + padding.x, low.y + padding.y}, theme::packed(theme::text), text.c_str());
    list.PopClipRect();
    return pressed;
}

Row::Row(const char* label, std::string_view advice, Color color) : scope_(label), advice_(advice) {
    const float column = maximum(0.48f * ImGui::GetContentRegionAvail().x, ImGui::CalcTextSize(label).x + em(0.4f));
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(theme::tint(color), "%s", label);
    ImGui::SameLine(column);
    ImGui::PushItemWidth(-1);
}

Row::~Row() {
    ImGui::PopItemWidth();
    ImGui::EndGroup();
    tooltip(advice_);
}

void show(const char* label, std::string_view value) {
    const Row row(label, {}, theme::muted);
    paragraph(value);
}

void show(const char* label, float value) { show(label, fmt::format("{:.4g}", value)); }
void show(const char* label, Vec2 value) { show(label, fmt::format("{:.4g}, {:.4g}", value.x, value.y)); }

bool choose(int& index, std::span<const char* const> names) {
    return ImGui::Combo("##", &index, names.data(), static_cast<int>(names.size()));
}

bool edit(const char* label, bool& value) {
    const Row row(label);
    return ImGui::Checkbox("##", &value);
}

bool edit(const char* label, float& value, float lower) {
    const Row row(label);
    return drag("##", value, lower);
}

bool edit(const char* label, Vec2& value) {
    const Row row(label);
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    ImGui::SetNextItemWidth((ImGui::CalcItemWidth() - gap) / 2);
    const bool changed = drag("##x", value.x, -unlimited);
    ImGui::SameLine(0, gap);
    return drag("##y", value.y, -unlimited) || changed;
}

bool edit(const char* label, Pose& pose) {
    const bool moved = edit(label, pose.position);
    return edit_part(label, "angle", pose.angle) || moved;
}

bool edit(const char* label, Spring& spring) {
    const bool changed = edit_part(label, "hz", spring.hz, 0);
    return edit_part(label, "damping", spring.damping_ratio, 0) || changed;
}

bool edit(const char* label, Motor& motor) {
    const bool changed = edit_part(label, "speed", motor.speed);
    return edit_part(label, "max force", motor.max_force, 0) || changed;
}

bool edit(const char* label, Range& range) {
    const bool lower = edit_limit(fmt::format("lower {}", label).c_str(), range.lower, -unlimited, 0);
    const bool upper =
        edit_limit(fmt::format("upper {}", label).c_str(), range.upper, unlimited, maximum(range.lower, 0.f) + 1);
    if (lower) range.lower = minimum(range.lower, range.upper);
    if (upper) range.upper = maximum(range.lower, range.upper);
    return lower || upper;
}

bool edit_limit(const char* label, float& value, float off, float initial) {
    const Row row(label);
    bool on = absolute(value) < unlimited;
    const bool switched = ImGui::Checkbox("##on", &on);
    if (switched) value = on ? initial : off;
    if (!on) return switched;
    ImGui::SameLine();
    return drag("##", value, -unlimited) || switched;
}

}  // namespace rigid::testbed
