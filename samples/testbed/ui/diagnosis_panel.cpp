#include <fmt/format.h>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

const char* title(Problem problem) {
    switch (problem) {
        case Problem::MassRatio: return "Mass ratio";
        case Problem::Scale: return "Scale";
        case Problem::DeepOverlap: return "Deep overlap";
        case Problem::Falling: return "Falling for ever";
        case Problem::IdleMotor: return "Idle motor";
        case Problem::KeptAwake: return "Kept awake";
        case Problem::OpenJoint: return "Open joint";
    }
    return "Problem";
}

void go_to(Workbench& bench, Selection subject) {
    const World& world = bench.session.focused().world();
    const Joint joint = world.joint(subject.joint);
    const Body body = joint ? joint.b() : world.body(subject.body);
    if (!body) return;
    bench.session.select(subject);
    bench.area_to_fit = expanded(body.bounds(), 3 * length(size(body.bounds())));
    bench.tab = Tab::Inspect;
}

void counts(const Stats& stats) {
    heading("Counts");
    show("bodies", fmt::format("{} ({} asleep)", stats.bodies, stats.sleeping_bodies));
    show("colliders", std::to_string(stats.colliders));
    show("joints", std::to_string(stats.joints));
    show("contacts", fmt::format("{} of {} pairs", stats.contacts, stats.pairs));
    show("graph colours", std::to_string(stats.colors));
    show("bands", std::to_string(stats.bands));
    show("exact islands", std::to_string(stats.exact_islands));
    show("swept bodies", std::to_string(stats.swept_bodies));
}

}  // namespace

void diagnosis_panel(Workbench& bench) {
    counts(bench.session.focused().world().stats());
    heading("Findings");
    if (bench.findings.empty()) paragraph("World::diagnose() finds nothing amiss.", theme::muted);
    int number = 0;
    for (const Workbench::Finding& finding : bench.findings) {
        ImGui::Dummy({0, em(0.2f)});
        ImGui::TextColored(theme::tint(theme::warning), "%s", title(finding.problem));
        if (finding.subject.body != BodyId{} || finding.subject.joint != JointId{}) {
            ImGui::SameLine();
            if (ImGui::SmallButton(fmt::format("Show##{}", number++).c_str())) go_to(bench, finding.subject);
        }
        paragraph(finding.message);
    }
}

}  // namespace rigid::testbed
