#include <fmt/format.h>

#include <array>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

std::string title(Body body) { return body.name().empty() ? "Body" : fmt::format("Body \"{}\"", body.name()); }

std::string title(Joint joint) {
    std::string kind{name_of(joint.kind())};
    kind[0] = static_cast<char>(kind[0] - 'a' + 'A');
    return joint.name().empty() ? fmt::format("{} joint", kind) : fmt::format("{} joint \"{}\"", kind, joint.name());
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

}  // namespace

void inspector_panel(Workbench& bench) {
    Session& session = bench.session;
    const World& world = session.focused().world();
    const Joint joint = world.joint(session.selection().joint);
    const Body body = world.body(session.selection().body);
    if (!joint && !body) return paragraph("With the Drag tool, click a body or a joint's anchor.", theme::muted);

    if (ImGui::Button("Remove", {-1, 0})) return remove_selected(session);
    if (!session.focused().edits().in_starting_state(joint ? Edits::Object(joint.id()) : Edits::Object(body.id())))
        paragraph("This was made during the run, so Save and Restart leave it out.", theme::muted);
    ImGui::BeginChild("properties");
    if (joint) {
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
