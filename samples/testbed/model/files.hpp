// Loading a file, and watching it for changes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "testbed/model/session.hpp"

namespace rigid::testbed {

/// The window and its fields speak UTF-8.
[[nodiscard]] inline std::filesystem::path to_path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

[[nodiscard]] inline std::string to_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// The file that was last asked for, and all that it refers to. A load that fails leaves the session as it was.
class WatchedFile {
public:
    enum class Outcome { Failed, Opened, Reloaded };

    /// `levels` are as in io::MapDef.
    Outcome open(Session& session, std::filesystem::path path, std::vector<std::string> levels = {});
    Outcome load(Session& session);                 ///< The same file again.
    void adopt(const std::filesystem::path& path);  ///< The session has just been saved there.
    void give_up();  ///< On a file that has never loaded, and watches the shown one again.
    /// Whether any of the files has changed, come or gone since the last call or load.
    [[nodiscard]] bool take_change();

    [[nodiscard]] const std::filesystem::path& path() const { return watched().path; }
    [[nodiscard]] const std::string& error() const { return error_; }  ///< Of the last load; empty if it worked.

    [[nodiscard]] bool shown() const { return !pending_; }  ///< The session has some version of path().
    /// Where the session's scene was last loaded from or saved to, if anywhere.
    [[nodiscard]] const std::filesystem::path& shown_path() const { return shown_.path; }
    [[nodiscard]] bool shows(const std::filesystem::path& path) const;
    [[nodiscard]] bool shows_map() const { return shows_map_; }  ///< Rather than a scene file.
    [[nodiscard]] bool shown_is_stale() const { return stamp_of(shown_.path) != shown_stamp_; }

private:
    struct Stamp {
        std::filesystem::file_time_type time{};
        std::uintmax_t size = 0;

        friend bool operator==(const Stamp&, const Stamp&) = default;
    };
    using Stamps = std::map<std::filesystem::path, Stamp>;

    struct File {
        std::filesystem::path path{};
        std::vector<std::string> levels{};
        Stamps stamps{};
    };

    [[nodiscard]] static Stamp stamp_of(const std::filesystem::path& path);
    [[nodiscard]] const File& watched() const { return pending_ ? *pending_ : shown_; }
    [[nodiscard]] File& watched() { return pending_ ? *pending_ : shown_; }

    File shown_;
    std::optional<File> pending_;  ///< Asked for, but no load of it has worked yet.
    Stamp shown_stamp_;            ///< Of the version that the session has.
    bool shows_map_ = false;
    std::string error_;
};

}  // namespace rigid::testbed
