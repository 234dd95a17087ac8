#include "testbed/ui/theme.hpp"

#include <initializer_list>

namespace rigid::testbed::theme {
namespace {

void set_colors(ImGuiStyle& style) {
    const auto paint = [&](Color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = tint(color);
    };
    paint(text, {ImGuiCol_Text});
    paint(muted, {ImGuiCol_TextDisabled});
    paint(panel, {ImGuiCol_WindowBg});
    paint({34, 39, 51}, {ImGuiCol_PopupBg});
    paint(border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint({0, 0, 0, 0}, {ImGuiCol_ScrollbarBg});
    paint({40, 46, 60}, {ImGuiCol_FrameBg, ImGuiCol_Button});
    paint({54, 62, 81},
          {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive});
    paint({46, 92, 160}, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive});
    paint({70, 130, 220, 70},
          {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});  // Faint, as the number is printed over it.
    paint({0, 0, 0, 140}, {ImGuiCol_ModalWindowDimBg});
    paint(accent, {ImGuiCol_CheckMark});
}

}  // namespace

void install(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    set_colors(style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {6, 4};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 6;
    style.ScaleAllSizes(scale);
}

}  // namespace rigid::testbed::theme
