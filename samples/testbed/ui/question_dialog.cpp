#include <fmt/format.h>

#include <optional>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

std::optional<Answer> answer_buttons(const Question& question) {
    std::optional<Answer> answer;
    const auto button = [&](const char* label, const char* key, Answer meaning) {
        if (label == nullptr) return;
        if (ImGui::Button(fmt::format("{} ({})", label, key).c_str(), {em(8), 0})) answer = meaning;
        ImGui::SameLine();
    };
    button(question.yes.label, "Y", Answer::Yes);
    button(question.no.label, "N", Answer::No);
    button("Cancel", "Esc", Answer::Cancel);
    return answer;
}

}  // namespace

void question_dialog(Workbench& bench) {
    constexpr const char* id = "question";
    const std::optional<Question>& question = bench.document.question();
    if (question && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    if (!ImGui::BeginPopupModal(
            id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize))
        return;
    std::optional<Answer> answer;
    if (question) {
        ImGui::PushTextWrapPos(em(26));
        ImGui::TextUnformatted(question->text.c_str());
        ImGui::PopTextWrapPos();
        ImGui::Dummy({0, em(0.4f)});
        answer = answer_buttons(*question);
    } else {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (answer) bench.attempt([&] { bench.document.answer(*answer); });
}

}  // namespace rigid::testbed
