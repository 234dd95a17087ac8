#include "testbed/model/files.hpp"

#include <rigid/io/scene_file.hpp>

#include <system_error>
#include <utility>

namespace rigid::testbed {

WatchedFile::Stamp WatchedFile::stamp_of(const std::filesystem::path& path) {
    std::error_code missing;  // It gives a stamp like any other.
    return {std::filesystem::last_write_time(path, missing), std::filesystem::file_size(path, missing)};
}

WatchedFile::Outcome WatchedFile::open(Session& session, std::filesystem::path path, std::vector<std::string> levels) {
    Stamps stamps{{path, {}}};
    pending_ = File{std::move(path), std::move(levels), std::move(stamps)};
    return load(session);
}

bool WatchedFile::take_change() {
    bool changed = false;
    for (auto& [path, stamp] : watched().stamps) {
        const Stamp now = stamp_of(path);
        changed |= std::exchange(stamp, now) != now;
    }
    return changed;
}

WatchedFile::Outcome WatchedFile::load(Session& session) {
    File& file = watched();
    // Stamped before they are read, so that a write during the load is the cue for another.
    Stamps before = std::exchange(file.stamps, {});
    for (auto& [path, stamp] : before) stamp = stamp_of(path);
    std::vector<std::filesystem::path> files;
    const Result<Source> source = scenes::open_file_scene(file.path, files, file.levels);
    files.push_back(file.path);
    for (const auto& path : files) file.stamps[path] = before.contains(path) ? before[path] : stamp_of(path);

    try {
        pending_ ? session.open(source.value()) : session.reload(source.value());
    } catch (const Error& error) {
        error_ = error.what();
        return Outcome::Failed;
    }
    error_.clear();
    shown_stamp_ = file.stamps[file.path];
    shows_map_ = !io::load_scene(file.path);
    if (!pending_) return Outcome::Reloaded;
    shown_ = *std::exchange(pending_, std::nullopt);
    return Outcome::Opened;
}

void WatchedFile::adopt(const std::filesystem::path& path) {
    *this = {};
    shown_stamp_ = stamp_of(path);
    shown_ = {.path = path, .stamps = {{path, shown_stamp_}}};
}

void WatchedFile::give_up() {
    if (pending_) error_.clear();
    pending_.reset();
}

bool WatchedFile::shows(const std::filesystem::path& path) const {
    std::error_code ignored;
    return path == shown_.path || std::filesystem::equivalent(path, shown_.path, ignored);
}

}  // namespace rigid::testbed
