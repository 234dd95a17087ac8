#include "testbed/ui/keys.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

struct Binding {
    int key = 0;
    const char* name = "";
    const char* effect = "";
    void (*action)(Workbench&) = nullptr;
    bool repeats = false;
};

void zoom(Workbench& bench, float factor) { bench.camera.zoom_at(bench.camera.pane() / 2, factor); }

struct GameKey {
    int key = 0, other_key = 0;
    Button button = nullptr;
};

constexpr std::array game_keys{
    GameKey{GLFW_KEY_LEFT, GLFW_KEY_A, &scenes::Pad::left}, GameKey{GLFW_KEY_RIGHT, GLFW_KEY_D, &scenes::Pad::right},
    GameKey{GLFW_KEY_UP, GLFW_KEY_W, &scenes::Pad::up},     GameKey{GLFW_KEY_DOWN, GLFW_KEY_S, &scenes::Pad::down},
    GameKey{GLFW_KEY_E, GLFW_KEY_E, &scenes::Pad::use},
};

constexpr Button button_of(int key) {
    for (const GameKey& each : game_keys) {
        if (key == each.key || key == each.other_key) return each.button;
    }
    return nullptr;
}

constexpr std::array bindings{
    Binding{GLFW_KEY_SPACE, "Space", "Pause or play",
            [](Workbench& bench) { bench.session.paused = !bench.session.paused; }},
    Binding{GLFW_KEY_PERIOD, "Period", "One new step", [](Workbench& bench) { bench.single_step(); }, true},
    Binding{GLFW_KEY_COMMA, "Comma", "Back on the timeline", [](Workbench& bench) { bench.session.step_back(); }, true},
    Binding{GLFW_KEY_SLASH, "Slash", "Forward on it", [](Workbench& bench) { bench.session.step_forward(); }, true},
    Binding{GLFW_KEY_M, "M", "Slow motion",
            [](Workbench& bench) { bench.session.speed = bench.session.speed == 1 ? 0.1f : 1; }},
    Binding{GLFW_KEY_R, "R", "Restart", [](Workbench& bench) { bench.restart(); }},
    Binding{GLFW_KEY_PAGE_UP, "Page Up", "Previous scene", [](Workbench& bench) { bench.open_neighbor(-1); }},
    Binding{GLFW_KEY_PAGE_DOWN, "Page Down", "Next scene", [](Workbench& bench) { bench.open_neighbor(1); }},
    Binding{GLFW_KEY_F, "F", "Fit all bodies", [](Workbench& bench) { bench.fit_bodies(); }},
    Binding{GLFW_KEY_HOME, "Home", "The scene's own view",
            [](Workbench& bench) { bench.area_to_fit = bench.session.home_view(); }},
    Binding{GLFW_KEY_X, "X", "Zoom in", [](Workbench& bench) { zoom(bench, 1.25f); }, true},
    Binding{GLFW_KEY_Z, "Z", "Zoom out", [](Workbench& bench) { zoom(bench, 0.8f); }, true},
    Binding{GLFW_KEY_V, "V", "Split view", [](Workbench& bench) { bench.document.toggle_split(); }},
    Binding{GLFW_KEY_C, "C", "Copy as C++", [](Workbench& bench) { bench.copy_as_cpp(); }},
    Binding{GLFW_KEY_J, "J", "Select all joints",
            [](Workbench& bench) {
                bench.session.select_all(all_joints(bench.session.focused().world()));
                bench.tab = Tab::Inspect;
            }},
    Binding{GLFW_KEY_DELETE, "Delete", "Remove the selection",
            [](Workbench& bench) { remove_selected(bench.session); }},
    Binding{GLFW_KEY_ESCAPE, "Escape", "Deselect, clear the ray",
            [](Workbench& bench) {
                bench.tools.cancel(bench.session);
                bench.session.select({});
            }},
    Binding{GLFW_KEY_H, "H", "Hide or show panels", [](Workbench& bench) { bench.panels = !bench.panels; }},
    Binding{GLFW_KEY_F1, "F1", "This list",
            [](Workbench& bench) {
                bench.panels = true;
                bench.tab = Tab::Keys;
            }},
};

static_assert(std::ranges::none_of(bindings, [](const Binding& each) { return button_of(each.key) != nullptr; }),
              "a key cannot be both the testbed's and the games'");

}  // namespace

void press_key(Workbench& bench, int key, bool repeated) {
    const std::vector<scenes::Key>& own = bench.session.focused().script().keys;
    if (std::ranges::any_of(own, [&](const scenes::Key& each) { return each.letter == key; })) {
        for (const auto& run : bench.session.runs()) run->press(static_cast<char>(key));
        return;
    }
    if (const Button button = button_of(key); button != nullptr && !repeated) bench.session.press(button);
    if (key >= GLFW_KEY_1 && key < GLFW_KEY_1 + std::ssize(tool_names))
        bench.tools.tool = static_cast<Tool>(key - GLFW_KEY_1);
    for (const Binding& binding : bindings) {
        if (binding.key == key && (binding.repeats || !repeated)) binding.action(bench);
    }
}

void release_key(Workbench& bench, int key) {
    if (const Button button = button_of(key); button != nullptr) bench.session.release(button);
}

void press_with_control(Workbench& bench, int key, bool shift) {
    if (key == GLFW_KEY_O) bench.focus_path = bench.panels = true;
    if (key == GLFW_KEY_S) shift ? bench.document.save_running_state() : bench.document.save();
    if (key == GLFW_KEY_R) bench.document.revert();
    if (key == GLFW_KEY_Z && !ImGui::GetIO().WantTextInput) bench.undo();
    if (key == GLFW_KEY_Q) bench.ask_to_quit();
}

void answer_with_key(Workbench& bench, int key) {
    // By the letter, as keys are named by their place and Y moves about between layouts.
    const char* name = glfwGetKeyName(key, 0);
    const std::string_view letter = name != nullptr ? name : "";
    if (letter == "y") bench.document.answer(Answer::Yes);
    if (letter == "n") bench.document.answer(Answer::No);
    if (key == GLFW_KEY_ESCAPE) bench.document.answer(Answer::Cancel);
}

void keys_panel() {
    heading("Pointer");
    show("Left button", "Use the tool");
    show("Right or middle button", "Pan");
    show("Shift and drag", "Select many");
    show("Wheel", "Zoom at the cursor");
    show("Ctrl and click a number", "Type it");
    heading("Keys");
    show("1 to 9", "Choose a tool");
    for (const Binding& binding : bindings) show(binding.name, binding.effect);
    show("Ctrl+O", "Type a file to open");
    show("Ctrl+S", "Save the edits");
    show("Ctrl+Shift+S", "Save the running state");
    show("Ctrl+R", "Discard the edits");
    show("Ctrl+Z", "Undo an edit");
    show("Ctrl+Q", "Quit");
    heading("Playable scenes");
    show("Arrows, or W, A, S, D", "Move");
    show("E", "Dig");
}

}  // namespace rigid::testbed
