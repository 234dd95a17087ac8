#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "scenes/registry.hpp"
#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

bool mentions(std::string_view text, std::string_view word) {
    const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return word.empty() || !std::ranges::search(text, word, alike).empty();
}

/// Returns the first that it listed.
const scenes::Scene* list(Workbench& bench, const char* title, std::span<const scenes::Scene> group) {
    const scenes::Scene* first = nullptr;
    for (const scenes::Scene& scene : group) {
        if (!mentions(scene.name, bench.search.data()) && !mentions(scene.description, bench.search.data())) continue;
        if (first == nullptr) {
            heading(title);
            first = &scene;
        }
        const bool open = !bench.session.from_file() && scene.name == bench.session.scene().name;
        if (ImGui::Selectable((" " + std::string(scene.name)).c_str(), open)) bench.document.open(scene);
        tooltip(scene.description);
        if (open && std::exchange(bench.reveal_scene, false) && !ImGui::IsItemVisible()) ImGui::SetScrollHereY();
    }
    return first;
}

void scene_list(Workbench& bench) {
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputTextWithHint("##search", "Search scenes", bench.search.data(), bench.search.size(),
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::BeginChild("scenes", {0, 0.6f * ImGui::GetContentRegionAvail().y});
    const scenes::Scene* first = nullptr;
    for (const scenes::Scene* listed :
         {list(bench, "Yours", bench.own_scenes), list(bench, "Playable", scenes::playable_scenes()),
          list(bench, "Showcase", scenes::showcase_scenes()), list(bench, "Benchmarks", scenes::benchmark_scenes())}) {
        if (first == nullptr) first = listed;
    }
    if (first == nullptr)
        paragraph("No scene matches.", theme::muted);
    else if (entered)
        bench.document.open(*first);
    ImGui::EndChild();
}

// The scene is rebuilt when a slider is let go, as a large one takes too long to follow the drag.
void parameter_slider(Workbench& bench, scenes::Parameter parameter) {
    const bool held = bench.held_parameter && bench.held_parameter->name == parameter.name;
    if (held) parameter = *bench.held_parameter;
    const Row row(parameter.name.c_str());
    const bool wide = parameter.lower > 0 && parameter.upper >= 100 * parameter.lower;
    const ImGuiSliderFlags flags = ImGuiSliderFlags_NoRoundToFormat | (wide ? ImGuiSliderFlags_Logarithmic : 0);
    if (ImGui::SliderFloat("##", &parameter.value, parameter.lower, parameter.upper, parameter.whole ? "%.0f" : "%.4g",
                           flags)) {
        parameter.value =
            clamp(parameter.whole ? std::round(parameter.value) : parameter.value, parameter.lower, parameter.upper);
        bench.held_parameter = parameter;
    } else if (held && !ImGui::IsItemActive()) {
        bench.held_parameter.reset();
        bench.document.set_parameter(parameter.name, parameter.value);
    }
}

void script_controls(const Session& session) {
    const scenes::Script& script = session.focused().script();
    if (!script.sliders.empty() || !script.keys.empty()) heading("While it runs");
    for (std::size_t i = 0; i < script.sliders.size(); ++i) {
        const scenes::Slider& own = script.sliders[i];
        const Row row(own.name.c_str());
        if (float value = own.value; ImGui::SliderFloat("##", &value, own.lower, own.upper, "%.4g"))
            session.focused().slide(i, value);
    }
    for (const scenes::Key& key : script.keys) show(std::string(1, key.letter).c_str(), key.effect);
}

void slider(const char* label, float& value, float lower, float upper, const char* format) {
    const Row row(label);
    ImGui::SliderFloat("##", &value, lower, upper, format, ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

void tool_options(Tool tool, ToolOptions& options) {
    constexpr std::array hints{
        "Drag a body to pull it. Click a body or a joint to inspect it. Shift and drag selects many.",
        "Click to add a body.",
        "Click a body, a joint or a tile to remove it.",
        "Press at the muzzle, drag to aim, and let go.",
        "Click to set off a blast.",
        "Drag out a ray. It stays, and follows what crosses it.",
        "Pauses. Drag to move a body or the selection. With Ctrl, it turns.",
        "Drag from one body to another, or to empty space for the ground.",
        "Hold the button to pour.",
    };
    heading(tool_names.at(static_cast<std::size_t>(tool)));
    paragraph(hints.at(static_cast<std::size_t>(tool)), theme::muted);
    if (tool == Tool::Spawn || tool == Tool::Liquid) slider("size", options.size, 0.05f, 10, "%.2f m");
    if (tool == Tool::Joint || tool == Tool::Liquid) {
        const Row row("kind");
        tool == Tool::Joint ? choose(options.link, link_names) : choose(options.liquid, liquid_names);
    }
    if (tool == Tool::Spawn) {
        const Row row("shape");
        choose(options.shape, spawn_shape_names);
    }
    if (tool == Tool::Spawn || tool == Tool::Bullet) slider("density", options.density, 0.01f, 1000, "%.2f");
    if (tool == Tool::Bullet) slider("speed", options.bullet_speed, 5, 400, "%.0f m/s");
    if (tool == Tool::Explode) {
        slider("radius", options.blast_radius, 0.5f, 50, "%.1f m");
        slider("speed", options.blast_speed, 1, 100, "%.0f m/s");
    }
}

}  // namespace

void scene_panel(Workbench& bench) {
    file_panel(bench);
    scene_list(bench);
    ImGui::BeginChild("options");
    const scenes::Parameters parameters = bench.session.parameters();
    if (!parameters.all().empty()) heading("Parameters");
    for (const scenes::Parameter& parameter : parameters.all()) parameter_slider(bench, parameter);
    script_controls(bench.session);
    ImGui::PushID("tool");
    tool_options(bench.tools.tool, bench.tools.options);
    ImGui::PopID();
    ImGui::EndChild();
}

}  // namespace rigid::testbed
