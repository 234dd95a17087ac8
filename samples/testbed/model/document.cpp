#include "testbed/model/document.hpp"

#include <fmt/format.h>
#include <rigid/io/scene_file.hpp>

#include <system_error>
#include <utility>

namespace rigid::testbed {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

bool is_arcade(const Session& session) { return static_cast<bool>(session.focused().script().dump); }

/// It errs on the side of asking: the marks may also stand in a string.
bool may_have_comments(const fs::path& path) {
    const Result<std::string> text = io::read_file(path);
    return !text || text->find("//") != std::string::npos || text->find("/*") != std::string::npos;
}

/// The testbed has a pause of its own, so a run does not carry the file's.
bool says_paused(const fs::path& path) {
    const Result<io::SceneFile> scene = io::load_scene(path);
    return scene && scene->make_world().paused();
}

}  // namespace

void Document::ask_if(bool risky, std::string text, const char* label, const std::function<void()>& action) {
    if (!risky) return action();
    question_ = {std::move(text), {label, action}};
}

void Document::answer(Answer answer) {
    const std::optional<Question> asked = std::exchange(question_, std::nullopt);
    if (!asked || answer == Answer::Cancel) return;
    if (const auto& action = (answer == Answer::Yes ? asked->yes : asked->no).action) action();
}

void Document::leave(const std::function<void()>& action) {
    if (!session_->unsaved()) return action();
    if (is_arcade(*session_))
        return ask_if(true, "An arcade scene cannot be saved. Discard your edits?", "Discard", action);
    const char* caveat = "";
    if (session_->split()) caveat = " Only the side that the tabs show is saved.";
    if (session_->edits_ahead()) caveat = " Edits that lie ahead on the timeline are not saved.";
    question_ = {fmt::format("Save your edits to \"{}\" first?{}", to_text(save_path()), caveat),
                 {"Save", [this, action] { save(action); }},
                 {"Discard", action}};
}

void Document::open(const scenes::Scene& scene) {
    leave([this, scene] {
        session_->open({scene});
        file_ = {};
        typed_path.clear();  // Or saving would put this scene in that file.
        on_event(Event::Opened);
    });
}

void Document::open_file(const fs::path& path, const std::vector<std::string>& levels) {
    // The field names the file to open by now, and the edits do not belong in that one.
    if (typed_path == to_text(path)) typed_path = to_text(file_.shown_path());
    leave([this, path, levels] {
        typed_path = to_text(path);
        follow(file_.open(*session_, path, levels));
    });
}

void Document::poll() {
    if (question_ || !file_.take_change()) return;
    // A reload keeps the settings. A file that has failed to load so far is another scene, which keeps nothing.
    ask_if(file_.shown() ? session_->unsaved_objects() : session_->unsaved(),
           fmt::format("\"{}\" has changed on disk. Load it, and discard your edits?", to_text(file_.path())), "Load",
           [this] { follow(file_.load(*session_)); });
}

void Document::follow(WatchedFile::Outcome outcome) const {
    if (outcome == WatchedFile::Outcome::Opened) on_event(Event::Opened);
    if (outcome == WatchedFile::Outcome::Reloaded) on_event(Event::Reloaded);
}

void Document::revert() {
    ask_if(session_->unsaved(), "Discard your edits, and restart the scene as it was last opened or saved?", "Discard",
           [this] { session_->revert(); });
}

void Document::set_parameter(const std::string& name, float value) {
    bool edited = session_->edits_ahead();
    for (const auto& run : session_->runs()) edited |= run->edits().applied() > 0;
    ask_if(edited, "A parameter builds the scene anew, without your edits to bodies and joints. Discard them?",
           "Discard", [this, name, value] { session_->set_parameter(name, value); });
}

void Document::toggle_split() {
    bool loses = false;
    if (session_->split()) {
        const Run& other = *session_->runs()[1 - session_->focus];
        loses = other.unsaved() && other.setup() != session_->focused().setup();
    }
    ask_if(loses, fmt::format("Close side {}, and discard its edits?", session_->focus == 0 ? 'B' : 'A'), "Discard",
           [this] {
               session_->set_split(!session_->split());
               on_event(Event::Split);
           });
}

fs::path Document::save_path() const {
    fs::path path = typed_path.empty() ? file_.shown_path() : to_path(typed_path);
    if (path.empty()) return to_path(std::string(session_->scene().name) + ".json");
    if (file_.shows(path) && file_.shows_map()) path.replace_extension(".scene.json");
    return path;
}

fs::path Document::running_state_path() const {
    fs::path path = save_path();
    if (!typed_path.empty() && !file_.shows(to_path(typed_path))) return path;
    return path.replace_extension(fmt::format(".step{}.json", session_->focused().world().step_count()));
}

bool Document::can_write(const fs::path& path) const {
    if (is_arcade(*session_)) {
        on_notice("Not saved: a scene file cannot hold an arcade world");
        return false;
    }
    if (!is_there(path) || io::load_scene(path)) return true;
    on_notice(fmt::format("Not saved: \"{}\" is not a scene file, so it stays; type another path", to_text(path)));
    return false;
}

void Document::save(const std::function<void()>& then) {
    const fs::path path = save_path();
    if (!can_write(path)) return;
    const char* risk = nullptr;
    if (!file_.shows(path))
        risk = "already exists";
    else if (file_.shown_is_stale())
        risk = "has changed on disk since it was loaded";
    else if (const Run& run = session_->focused(); !run.edits().include_all(run.stored.edits))
        risk = "has edits that the scene has lost since, as by going back on the timeline";
    else if (may_have_comments(path))
        risk = "may have comments, which saving does not keep";
    ask_if(risk != nullptr && is_there(path),
           fmt::format("\"{}\" {}. Replace it?", to_text(path), risk != nullptr ? risk : ""), "Replace",
           [this, path, then] { write(path, then); });
}

void Document::write(const fs::path& path, const std::function<void()>& then) {
    const std::unique_ptr<Run> start = session_->starting_state();
    start->world().set_paused(says_paused(file_.shown_path()));
    if (const Result<std::size_t> saved = io::save_scene(start->world(), path); !saved)
        return on_notice(fmt::format("Not saved: {}", saved.error().what()));
    session_->mark_saved();
    file_.adopt(path);
    typed_path = to_text(path);
    on_notice("Saved " + typed_path);
    if (then) then();
}

void Document::save_running_state() {
    const fs::path path = running_state_path();
    if (!can_write(path)) return;
    const auto state = std::make_shared<const World>(session_->focused().running_state());
    ask_if(is_there(path), fmt::format("\"{}\" exists. Replace it with the running state?", to_text(path)), "Replace",
           [this, path, state] {
               const Result<std::size_t> saved = io::save_scene(*state, path);
               if (!saved) return on_notice(fmt::format("Not saved: {}", saved.error().what()));
               on_notice("Saved the running state as " + to_text(path));
               file_.give_up();  // It may be waiting for this very path, after Enter in the field.
               typed_path = to_text(file_.shown_path());
           });
}

}  // namespace rigid::testbed
