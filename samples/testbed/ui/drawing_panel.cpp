#include "testbed/model/overlays.hpp"
#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

void option(const char* label, bool& value, std::string_view advice = {}) {
    ImGui::Checkbox(label, &value);
    tooltip(advice);
}

void swatch(const char* label, Color color) {
    ImGui::ColorButton(label, theme::tint({color.red, color.green, color.blue}), ImGuiColorEditFlags_NoTooltip,
                       {em(1), em(1)});
    ImGui::SameLine();
    paragraph(label);
}

}  // namespace

void drawing_panel(Workbench& bench) {
    DrawOptions& options = bench.drawing;
    heading("World");
    option("Shapes", options.shapes);
    option("Joints and limits", options.joints);
    option("Joint loads", bench.joint_loads, "The greatest load has the strongest colour.");
    option("Contacts and normals", options.contacts);
    option("Impulses", options.impulses, "At each contact point, as a line that grows with its logarithm.");
    option("Centres of mass", options.centers_of_mass);
    option("Velocities", options.velocities);
    option("Names", options.names);
    heading("Engine");
    option("Bounding boxes", options.bounds, "The broadphase's, with their margins.");
    option("Broadphase bands", options.bands);
    option("Islands", options.islands, "Bodies of one colour fall asleep together.");
    option("Exact islands", options.exact_islands, "Marks what iteration cannot hold, and is solved as one block.");
    option("Graph colours", options.graph_colors, "Awake contacts of one colour are solved as one batch.");
    heading("View");
    option("Interpolate", options.interpolated,
           "Draws bodies between their last two steps. Contacts and boxes stay at the last one.");
    option("Grid", bench.grid);
    heading("Colours");
    swatch("Static", options.palette.static_body);
    swatch("Kinematic", options.palette.kinematic_body);
    swatch("Awake", options.palette.awake_body);
    swatch("Sleeping", options.palette.sleeping_body);
    swatch("Sensor", options.palette.sensor);
    swatch("Joint", options.palette.joint);
    swatch("Joint in tension", tension_color);
    swatch("Joint in compression", compression_color);
    swatch("Over half of what breaks it", breaking_color);
}

}  // namespace rigid::testbed
