#pragma once

#include <imgui.h>
#include <rigid/debug_draw.hpp>

namespace rigid::testbed::theme {

inline constexpr Color backdrop{17, 20, 27}, grid{150, 170, 220, 22}, panel{26, 30, 39}, well{19, 22, 30},
    border{47, 53, 68};
inline constexpr Color text{222, 226, 235}, muted{140, 149, 168}, accent{92, 160, 255}, warning{250, 190, 90};

[[nodiscard]] inline ImU32 packed(Color color) { return IM_COL32(color.red, color.green, color.blue, color.alpha); }
[[nodiscard]] inline ImVec4 tint(Color color) { return ImGui::ColorConvertU32ToFloat4(packed(color)); }

void install(float scale);

}  // namespace rigid::testbed::theme
