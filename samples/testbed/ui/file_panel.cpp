#include <fmt/format.h>

#include <array>
#include <utility>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

/// Returns whether Enter was pressed in it.
bool path_field(std::string& path) {
    std::array<char, 4096> text{};
    path.copy(text.data(), text.size() - 1);
    ImGui::SetNextItemWidth(-1);
    const bool entered =
        ImGui::InputTextWithHint("##path", "Path of a map or scene file", text.data(), text.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    path = text.data();
    return entered;
}

}  // namespace

void file_panel(Workbench& bench) {
    Document& document = bench.document;
    if (std::exchange(bench.focus_path, false)) ImGui::SetKeyboardFocusHere();
    bool open = path_field(document.typed_path);
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    open |= ImGui::Button("Open", {half, 0});
    tooltip("A Tiled map, an LDtk project or a scene file; or drop one on the window. It reloads when it changes.");
    ImGui::SameLine();
    if (toggle_button("Save", bench.session.unsaved(), half)) bench.attempt([&] { document.save(); });
    if (ImGui::IsItemHovered())
        tooltip(
            fmt::format("Ctrl+S. Writes the starting state, with your edits, to {}", to_text(document.save_path())));
    if (ImGui::Button("Revert", {half, 0})) document.revert();
    tooltip("Ctrl+R. Discards your edits, and restarts the scene as it was last opened or saved.");
    ImGui::SameLine();
    if (ImGui::Button("Save state", {half, 0})) document.save_running_state();
    if (ImGui::IsItemHovered())
        tooltip(
            fmt::format("Ctrl+Shift+S. Writes the world as it is now to {}", to_text(document.running_state_path())));
    ImGui::Spacing();

    if (open && document.typed_path.empty()) bench.focus_path = true;
    if (open && !document.typed_path.empty()) document.open_file(to_path(document.typed_path));
}

}  // namespace rigid::testbed
