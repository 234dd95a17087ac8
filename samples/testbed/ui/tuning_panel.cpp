#include <array>
#include <utility>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

bool control(bool& value, Range /*range*/) { return ImGui::Checkbox("##", &value); }
bool control(Combine& value, Range /*range*/) { return choose(value, combine_names); }

bool control(int& value, Range range) {
    return ImGui::SliderInt("##", &value, static_cast<int>(range.lower), static_cast<int>(range.upper));
}

bool control(float& value, Range range) {
    // The format also rounds, which keeps the copied code short.
    const char* format = range.lower >= 1 ? "%.0f" : "%.3f";
    return ImGui::SliderFloat("##", &value, range.lower, range.upper, format,
                              range.lower > 0 ? ImGuiSliderFlags_Logarithmic : 0);
}

bool control(Vec2& value, Range range) {
    std::array parts{value.x, value.y};
    const bool changed = ImGui::DragFloat2("##", parts.data(), range.upper / 1000, range.lower, range.upper, "%.2f");
    value = {parts[0], parts[1]};
    return changed;
}

void settings_rows(Workbench& bench, Run& run) {
    Settings settings(run.world());
    std::string_view group;
    bool changed = false;
    for (const Field& field : fields()) {
        if (std::exchange(group, field.group) != field.group) heading(group);
        const float unit = field.unit == Field::Unit::Meters ? run.world().units_per_meter() : 1;
        const Range range{unit * field.lower, unit * field.upper};
        const Row row(field.name, field.advice,
                      field.differs(settings, run.initial_settings()) ? theme::warning : theme::text);
        changed |= std::visit([&](auto member) { return control(settings.*member, range); }, field.member);
    }
    if (changed) bench.attempt([&] { settings.apply_to(run.world()); });
}

}  // namespace

void tuning_panel(Workbench& bench) {
    Run& run = bench.session.focused();
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (ImGui::Button("Copy as C++", {half, 0})) bench.copy_as_cpp();
    if (ImGui::IsItemHovered()) tooltip(bench.session.as_cpp());
    ImGui::SameLine();
    if (ImGui::Button("Reset", {half, 0})) run.initial_settings().apply_to(run.world());
    tooltip("Back to the scene's own settings. Changed ones are amber.");
    ImGui::BeginChild("settings");
    settings_rows(bench, run);
    ImGui::EndChild();
}

}  // namespace rigid::testbed
