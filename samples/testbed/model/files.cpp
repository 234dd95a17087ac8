#include "testbed/model/files.hpp"

#include <rigid/io/scene_file.hpp>

#include <algorithm>
#include <system_error>
#include <utility>

#include "testbed/model/grip.hpp"

namespace rigid::testbed {

WatchedFile::Stamp WatchedFile::stamp_of(const std::filesystem::path& path) {
    std::error_code missing;  // It gives a stamp like any other.
    return {std::filesystem::last_write_time(path, missing), std::filesystem::file_size(path, missing)};
}

WatchedFile::Outcome WatchedFile::open(Session& session, std::filesystem::path path, std::vector<std::string> levels) {
    path_ = std::move(path);
    levels_ = std::move(levels);
    stamps_ = {{path_, {}}};
    shown_ = false;
    return load(session);
}

WatchedFile::Outcome WatchedFile::poll(Session& session) {
    const auto changed = [](const auto& known) { return stamp_of(known.first) != known.second; };
    return std::ranges::any_of(stamps_, changed) ? load(session) : Outcome::Unchanged;
}

WatchedFile::Outcome WatchedFile::load(Session& session) {
    // Stamped before they are read, so that a write during the load is the cue for another.
    Stamps before = std::exchange(stamps_, {});
    for (auto& [path, stamp] : before) stamp = stamp_of(path);
    std::vector<std::filesystem::path> files;
    const Result<Source> source = scenes::open_file_scene(path_, files, levels_);
    files.push_back(path_);
    for (const auto& path : files) stamps_[path] = before.contains(path) ? before[path] : stamp_of(path);

    try {
        shown_ ? session.reload(source.value()) : session.open(source.value());
    } catch (const Error& error) {
        error_ = error.what();
        return Outcome::Failed;
    }
    error_.clear();
    return std::exchange(shown_, true) ? Outcome::Reloaded : Outcome::Opened;
}

Result<std::size_t> save_world(const Session& session, const std::filesystem::path& path) {
    const Run& run = session.focused();
    if (run.script().dump) return Error(ErrorCode::InvalidArgument, "a scene file cannot hold an arcade world");
    if (std::error_code ignored; std::filesystem::exists(path, ignored) && !io::load_scene(path)) {
        const std::u8string name = path.u8string();
        return Error(ErrorCode::InvalidArgument, "\"" + std::string(name.begin(), name.end()) +
                                                     "\" is not a scene file, so it stays; save under another name");
    }
    // A copy, to leave out the pointer's grip.
    Snapshot snapshot;
    run.world().save(snapshot);
    World copy({.units_per_meter = run.world().units_per_meter()});
    copy.restore(snapshot);
    set_grip(copy, std::nullopt);
    return io::save_scene(copy, path);
}

}  // namespace rigid::testbed
