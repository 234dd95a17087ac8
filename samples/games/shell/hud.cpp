#include "games/shell/hud.hpp"

#include <imgui.h>

namespace games {

using namespace rigid;

namespace {

constexpr float small_size = 20, large_size = 44;

ImVec2 to_imgui(Vec2 v) { return {v.x, v.y}; }

}  // namespace

Hud::Hud(const display::Window& window)
    : small_{window.add_font(small_size), small_size * window.scale()},
      large_{window.add_font(large_size), large_size * window.scale()} {}

void Hud::draw(const Screen& screen, const display::Camera& camera, const std::string& help) const {
    const Score& score = screen.score();
    const Vec2 pane = camera.pane();
    const float em = small_.size;

    for (const Award& award : score.awards()) {
        const auto age = static_cast<float>(screen.world().time() - award.time);
        if (age > 1) continue;
        const display::Spot spot = camera.to_screen(award.at);
        print(small_, {static_cast<float>(spot.x), static_cast<float>(spot.y) - 2.5f * em * age}, {0.5f, 1},
              '+' + std::to_string(award.points), 1 - age * age);
    }

    shade({em * Vec2{0.7f, 0.7f}, em * Vec2{11.5f, 4.9f}}, em / 2);
    print(large_, em * Vec2{1.3f, 1}, {}, std::to_string(score.points()));
    print(small_, em * Vec2{1.3f, 3.3f}, {}, screen.status());

    shade({{0, pane.y - 1.8f * em}, pane}, 0);
    print(small_, {pane.x / 2, pane.y - 0.9f * em}, {0.5f, 0.5f}, help + "     R: restart     Esc: quit");

    if (score.playing()) return;
    const Vec2 middle{pane.x / 2, pane.y / 3};
    shade({middle - em * Vec2{8, 3}, middle + em * Vec2{8, 2.4f}}, em / 2);
    print(large_, middle, {0.5f, 1}, score.outcome() == Outcome::Won ? "You win!" : "Game over");
    print(small_, middle + Vec2{0, em / 2}, {0.5f, 0}, "Press R to play again");
}

void Hud::print(Font font, Vec2 at, Vec2 anchor, const std::string& text, float opacity) {
    const ImVec2 extent = font.face->CalcTextSizeA(font.size, unlimited, 0, text.c_str());
    const Vec2 corner = at - Vec2{anchor.x * extent.x, anchor.y * extent.y};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddText(font.face, font.size, to_imgui(corner + Vec2{1, 1}), ImColor(0.f, 0.f, 0.f, 0.7f * opacity),
                 text.c_str());
    list.AddText(font.face, font.size, to_imgui(corner), ImColor(1.f, 1.f, 1.f, opacity), text.c_str());
}

void Hud::shade(const Aabb& area, float rounding) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(area.min), to_imgui(area.max), IM_COL32(20, 26, 40, 190),
                                                  rounding);
}

}  // namespace games
