#include <utility>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {

void file_panel(Workbench& bench) {
    if (std::exchange(bench.focus_path, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    bool open = ImGui::InputTextWithHint("##path", "Path of a map or scene file", bench.path.data(), bench.path.size(),
                                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    open |= ImGui::Button("Open", {half, 0});
    tooltip("A Tiled map, an LDtk project or a scene file; or drop one on the window. It reloads when it changes.");
    ImGui::SameLine();
    if (ImGui::Button("Save", {half, 0})) bench.save_file();
    tooltip("Ctrl+S. Writes the world as a scene file, to this path or else under the scene's name.");
    ImGui::Spacing();

    if (open && bench.path[0] == 0) bench.focus_path = true;
    if (open && bench.path[0] != 0) bench.open_file(bench.path.data());
}

}  // namespace rigid::testbed
