// Each fills the current ImGui window.
#pragma once

#include "testbed/ui/workbench.hpp"

namespace rigid::testbed {

void toolbar(Workbench& bench);
void scene_panel(Workbench& bench);
void file_panel(Workbench& bench);
void timeline_panel(Workbench& bench);
void tuning_panel(Workbench& bench);
void inspector_panel(Workbench& bench);
void drawing_panel(Workbench& bench);
void diagnosis_panel(Workbench& bench);
void keys_panel();
void plots_panel(Workbench& bench);
void large_plot(Workbench& bench);
void question_dialog(Workbench& bench);  ///< A window of its own, while the document has a question.

void body_editor(Session& session, Body body);
void arcade_editor(Session& session, arcade::ArcadeBody body);
void joint_editor(Session& session, Joint joint);

}  // namespace rigid::testbed
