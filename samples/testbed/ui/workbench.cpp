#include "testbed/ui/workbench.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

#include "scenes/registry.hpp"

namespace rigid::testbed {

Workbench::Workbench(const scenes::Scene& scene)
    : session(scene), camera(scene.y_down(), scene.world.units_per_meter), area_to_fit(scene.view) {}

void Workbench::open(const scenes::Scene& scene) {
    session.open({scene});
    file = {};
    path = {};  // Or saving would put this scene in that file.
    frame_scene();
}

void Workbench::frame_scene() {
    const scenes::Scene& scene = session.scene();
    tools.cancel(session);
    camera = {scene.y_down(), scene.world.units_per_meter};
    area_to_fit = scene.view;
    held_parameter.reset();
    findings_due = 0;
}

void Workbench::open_neighbor(int offset) {
    const std::span<const scenes::Scene> all = scenes::all_scenes();
    const auto current = std::ranges::find(all, session.scene().name, &scenes::Scene::name) - all.begin();
    open(session.from_file() ? all.front() : all[(current + offset + std::ssize(all)) % std::ssize(all)]);
    reveal_scene = true;
}

void Workbench::open_file(const std::string& name, std::vector<std::string> levels) {
    path = {};
    name.copy(path.data(), path.size() - 1);
    follow(file.open(session, to_path(name), std::move(levels)));
}

void Workbench::watch_file() {
    if (ImGui::GetTime() < file_due) return;
    file_due = ImGui::GetTime() + 0.25;
    follow(file.poll(session));
}

void Workbench::follow(WatchedFile::Outcome outcome) {
    if (outcome == WatchedFile::Outcome::Opened) frame_scene();
    if (outcome != WatchedFile::Outcome::Reloaded) return;
    if (session.scene().y_down() != (camera.y_sign() > 0)) frame_scene();
    announce("Reloaded");
}

void Workbench::save_file() {
    const std::string name = path[0] != 0 ? path.data() : std::string(session.scene().name) + ".json";
    const Result<std::size_t> saved = save_world(session, to_path(name));
    announce(saved ? "Saved " + name : saved.error().what());
}

void Workbench::restart() {
    session.restart();
    findings_due = 0;
}

void Workbench::toggle_split() {
    session.set_split(!session.split());
    area_to_fit = session.scene().view;
    tab = Tab::Tuning;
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
