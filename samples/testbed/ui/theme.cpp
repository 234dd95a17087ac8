#include "testbed/ui/theme.hpp"

#include <array>
#include <cmath>
#include <fstream>

namespace rigid::testbed::theme {
namespace {

void load_font(float scale, float pixel_ratio) {
    constexpr std::array candidates{
        RIGID_IMGUI_FONT,
        "/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf",
        "/usr/share/fonts/TTF/Roboto-Regular.ttf",
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/System/Library/Fonts/Supplemental/Arial.ttf",
        "C:/Windows/Fonts/segoeui.ttf",
    };
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig config;
#if IMGUI_VERSION_NUM < 19200  // Later ones rasterise for the pixel ratio by themselves.
    config.SizePixels = std::round(15 * scale * pixel_ratio);
    io.FontGlobalScale = 1 / pixel_ratio;
#else
    config.SizePixels = std::round(15 * scale * pixel_ratio) / pixel_ratio;
#endif
    for (const char* path : candidates) {
        if (std::ifstream(path) && io.Fonts->AddFontFromFileTTF(path, config.SizePixels) != nullptr) return;
    }
    io.Fonts->AddFontDefault(&config);
}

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
    paint({54, 98, 164}, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});  // Dim, as the number is printed over it.
    paint(accent, {ImGuiCol_CheckMark});
}

}  // namespace

void install(float scale, float pixel_ratio) {
    ImGuiStyle& style = ImGui::GetStyle();
    set_colors(style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {6, 4};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 10;
    style.ScaleAllSizes(scale);
    load_font(scale, pixel_ratio);
}

}  // namespace rigid::testbed::theme
