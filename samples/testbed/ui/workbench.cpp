#include "testbed/ui/workbench.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace rigid::testbed {

Workbench::Workbench(const scenes::Scene& scene)
    : session(scene), camera(scene.y_down(), scene.world.units_per_meter), area_to_fit(session.home_view()) {
    document.on_event = [this](Document::Event event) { follow(event); };
    document.on_notice = [this](const std::string& text) { announce(text); };
}

void Workbench::frame_scene() {
    const scenes::Scene& scene = session.scene();
    tools.cancel(session);
    camera = {scene.y_down(), scene.world.units_per_meter};
    area_to_fit = session.home_view();
    held_parameter.reset();
    reveal_scene = true;
    findings_due = 0;
}

void Workbench::open_neighbor(int offset) {
    const std::span<const scenes::Scene> all = all_scenes;
    const auto current = std::ranges::find(all, session.scene().name, &scenes::Scene::name) - all.begin();
    document.open(session.from_file() ? all.front() : all[(current + offset + std::ssize(all)) % std::ssize(all)]);
}

void Workbench::watch_file() {
    if (ImGui::GetTime() < file_due) return;
    file_due = ImGui::GetTime() + 0.25;
    document.poll();
}

void Workbench::follow(Document::Event event) {
    switch (event) {
        case Document::Event::Opened: return frame_scene();
        case Document::Event::Reloaded:
            if (session.scene().y_down() != (camera.y_sign() > 0)) frame_scene();
            return announce("Reloaded");
        case Document::Event::Split: tab = Tab::Tuning; return;
    }
}

void Workbench::ask_to_quit() {
    document.leave([this] { quit = true; });
}

void Workbench::restart() {
    attempt([&] { session.restart(); });
    findings_due = 0;
}

void Workbench::undo() {
    attempt([&] { announce(session.undo() ? "Undid the last edit" : "There is no edit to undo"); });
}

void Workbench::single_step() {
    session.paused = true;
    session.step();
}

void Workbench::fit_bodies() {
    const Aabb bounds = session.bounds();
    area_to_fit = expanded(bounds, 0.03f * length(size(bounds)));
}

void Workbench::copy_as_cpp() {
    ImGui::SetClipboardText(session.as_cpp().c_str());
    announce("Copied the changed settings as C++");
}

void Workbench::announce(std::string message) {
    notice = std::move(message);
    notice_until = ImGui::GetTime() + 4;
}

void Workbench::refresh_diagnoses() {
    if (ImGui::GetTime() < findings_due) return;
    findings_due = ImGui::GetTime() + 0.5;
    findings.clear();
    for (const Diagnosis& found : session.focused().world().diagnose())
        findings.push_back({found.problem, found.message, {found.body.id(), found.joint.id()}});
}

}  // namespace rigid::testbed
