#include "testbed/app/input.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

#include "testbed/ui/keys.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

using display::InputEvent;

void key(Workbench& bench, const InputEvent& event) {
    const bool fresh = event.kind == InputEvent::Kind::Key;
    if (bench.document.question()) {
        if (fresh) answer_with_key(bench, event.code);
        return;
    }
    if (event.control && fresh) press_with_control(bench, event.code, event.shift);
    if (!event.control && !ImGui::GetIO().WantTextInput) press_key(bench, event.code, !fresh);
}

}  // namespace

void Input::handle(Workbench& bench, std::span<const InputEvent> events, std::span<const Aabb> panes) {
    for (const InputEvent& event : events) {
        switch (event.kind) {
            case InputEvent::Kind::Move:
                if (pan_button_) bench.camera.pan(event.amount - pointer_);
                pointer_ = event.amount;
                break;
            case InputEvent::Kind::Scroll:
                if (over_world_) bench.camera.zoom_at(in_pane_, std::pow(1.15f, event.amount.y));
                break;
            case InputEvent::Kind::Press: press(bench, event); break;
            case InputEvent::Kind::Release: release(bench, event.code); break;
            case InputEvent::Kind::Key:
            case InputEvent::Kind::KeyRepeat: key(bench, event); break;
            case InputEvent::Kind::KeyRelease: release_key(bench, event.code); break;
            case InputEvent::Kind::Drop:
                if (!bench.document.question()) bench.document.open_file(to_path(event.path));
                break;
        }
        locate(bench, panes);
    }
    locate(bench, panes);
    if (!using_tool_ && !ImGui::IsAnyItemActive()) bench.session.end_gesture();
}

void Input::locate(Workbench& bench, std::span<const Aabb> panes) {
    if (!using_tool_ && !pan_button_) side_ = pointer_.x >= panes.back().min.x ? 1 : 0;
    side_ = minimum(side_, minimum(panes.size(), bench.session.runs().size()) - 1);
    over_world_ = contains(panes[side_], pointer_) && !bench.document.question() &&
                  !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    in_pane_ = pointer_ - panes[side_].min;
    bench.tools.move(bench.session, bench.camera.to_world(in_pane_));
}

void Input::press(Workbench& bench, const InputEvent& event) {
    if (!over_world_) return;
    const int button = event.code;
    if (button == GLFW_MOUSE_BUTTON_LEFT) {
        bench.session.focus = side_;
        using_tool_ = bench.tools.press(bench.session, bench.camera.to_world(in_pane_), em(0.4f) / bench.camera.zoom(),
                                        {event.shift, event.control});
        if (event.shift) bench.tab = Tab::Inspect;
        const Selection selection = bench.session.selection();
        const bool selected = selection != Selection{};
        if (bench.tools.tool == Tool::Drag && selected) pressed_at_ = pointer_;
        if (using_tool_) return;
    }
    pan_button_ = button;
}

void Input::release(Workbench& bench, int button) {
    if (pan_button_ == button) pan_button_.reset();
    if (button != GLFW_MOUSE_BUTTON_LEFT) return;
    // Only a click opens the inspector, so that the tuning stays in view while bodies are dragged about.
    if (pressed_at_ && distance(*pressed_at_, pointer_) < em(0.3f)) bench.tab = Tab::Inspect;
    pressed_at_.reset();
    using_tool_ = false;
    bench.tools.release(bench.session);
}

}  // namespace rigid::testbed
