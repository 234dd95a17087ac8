#include <fmt/format.h>

#include <array>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

std::string title(Body body) {
    const auto index = static_cast<std::uint32_t>(body.id());
    return body.name().empty() ? fmt::format("Body {}, {}", index, name_of(body.type()))
                               : fmt::format("Body \"{}\"", body.name());
}

std::string title(Joint joint) {
    std::string kind{name_of(joint.kind())};
    kind[0] = static_cast<char>(kind[0] - 'a' + 'A');
    return joint.name().empty() ? fmt::format("{} joint {}", kind, static_cast<std::uint32_t>(joint.id()))
                                : fmt::format("{} joint \"{}\"", kind, joint.name());
}

void body_link(Session& session, const char* label, Body body) {
    if (body == session.focused().world().ground()) return show(label, "the ground");
    const Row row(label, {}, theme::muted);
    if (text_button(label, title(body))) session.select({.body = body.id()});
}

void joint_links(Session& session, Body body) {
    const std::vector<Joint> joints = body.joints();
    if (!joints.empty()) heading("Joints");
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (text_button(std::to_string(i).c_str(), title(joints[i]))) session.select({.joint = joints[i].id()});
    }
}

void selectors(Workbench& bench) {
    Session& session = bench.session;
    const World& world = session.focused().world();
    ImGui::SetNextItemWidth(0.5f * ImGui::GetContentRegionAvail().x);
    if (ImGui::InputTextWithHint("##name", "Select by name", bench.name_to_select.data(), bench.name_to_select.size()))
        session.select_all(all_named(world, bench.name_to_select.data()));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##kind", "Select by kind", ImGuiComboFlags_HeightLarge)) return;
    for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic, BodyType::Static}) {
        if (ImGui::Selectable(fmt::format("{} bodies", name_of(type)).c_str()))
            session.select_all(all_of_type(world, type));
    }
    for (int index = 0; index <= static_cast<int>(JointKind::Pulley); ++index) {
        const auto kind = static_cast<JointKind>(index);
        if (ImGui::Selectable(fmt::format("{} joints", name_of(kind)).c_str()))
            session.select_all(all_joints(world, kind));
    }
    ImGui::EndCombo();
}

}  // namespace

void inspector_panel(Workbench& bench) {
    Session& session = bench.session;
    const World& world = session.focused().world();
    const Joint joint = world.joint(session.selection().joint);
    const Body body = world.body(session.selection().body);
    const arcade::ArcadeBody thing = session.focused().arcade_body(session.selection().arcade_body);
    selectors(bench);
    if (!joint && !body && !thing)
        return paragraph("With the Drag tool, click a body or a joint's anchor.", theme::muted);

    if (ImGui::Button("Remove", {-1, 0})) return remove_selected(session);
    Edits::Object shown = body.id();
    if (joint) shown = joint.id();
    if (thing) shown = thing.id();
    if (!session.focused().edits().in_starting_state(shown))
        paragraph("This was made during the run, so Save and Restart leave it out.", theme::muted);
    if (const std::size_t count = session.selections().size(); count > 1)
        paragraph(fmt::format("{} are selected. An edit goes to all that have that setting.", count), theme::warning);
    ImGui::BeginChild("properties");
    if (thing) {
        heading("Arcade body");
        bench.attempt([&] { arcade_editor(session, thing); });
    } else if (joint) {
        heading(title(joint));
        body_link(session, "a", joint.a());
        body_link(session, "b", joint.b());
        bench.attempt([&] { joint_editor(session, joint); });
    } else {
        heading(title(body));
        bench.attempt([&] { body_editor(session, body); });
        joint_links(session, body);
    }
    ImGui::EndChild();
}

}  // namespace rigid::testbed
