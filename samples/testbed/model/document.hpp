// Opening, saving and leaving a scene, with a question before anything is lost.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "testbed/model/files.hpp"

namespace rigid::testbed {

enum class Answer { Yes, No, Cancel };

struct Question {
    struct Choice {
        const char* label = nullptr;
        std::function<void()> action{};
    };

    std::string text{};
    Choice yes{}, no{};  ///< Without a label, `no` is the same as cancelling.
};

/// The commands that could lose the user's edits or replace a file. Each acts at once if nothing is at risk, and
/// otherwise leaves a question() for answer().
class Document {
public:
    explicit Document(Session& session) : session_(&session) {}

    void open(const scenes::Scene& scene);
    void open_file(const std::filesystem::path& path, const std::vector<std::string>& levels = {});
    void poll();  ///< Loads the file again if it has changed.
    void revert();
    void set_parameter(const std::string& name, float value);
    void toggle_split();
    void leave(const std::function<void()>& action);  ///< For quitting.

    /// Writes the starting state with the edits to save_path(), which becomes the open file. The run goes on.
    void save(const std::function<void()>& then = {});
    void save_running_state();  ///< To running_state_path(). The open file stays the same.
    [[nodiscard]] std::filesystem::path save_path() const;
    [[nodiscard]] std::filesystem::path running_state_path() const;

    [[nodiscard]] const std::optional<Question>& question() const { return question_; }
    void answer(Answer answer);

    [[nodiscard]] const std::string& load_error() const { return file_.error(); }

    enum class Event { Opened, Reloaded, Split };
    std::function<void(Event)> on_event = [](Event /*event*/) {};
    std::function<void(const std::string&)> on_notice = [](const std::string& /*text*/) {};
    std::string typed_path;  ///< What the path field holds, as UTF-8.

private:
    void ask_if(bool risky, std::string text, const char* label, const std::function<void()>& action);
    void follow(WatchedFile::Outcome outcome) const;
    void write(const std::filesystem::path& path, const std::function<void()>& then);
    [[nodiscard]] bool can_write(const std::filesystem::path& path) const;

    Session* session_;
    WatchedFile file_;
    std::optional<Question> question_;
};

}  // namespace rigid::testbed
