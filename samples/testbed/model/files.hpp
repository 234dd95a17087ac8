// Opening, watching and saving files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "testbed/model/session.hpp"

namespace rigid::testbed {

/// The window and its fields speak UTF-8.
[[nodiscard]] inline std::filesystem::path to_path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// The file that was last asked for, and all that it refers to. A load that fails leaves the session as it was.
class WatchedFile {
public:
    enum class Outcome { Unchanged, Failed, Opened, Reloaded };

    /// `levels` are as in io::MapDef.
    Outcome open(Session& session, std::filesystem::path path, std::vector<std::string> levels = {});
    Outcome poll(Session& session);  ///< Loads it again if any of the files has changed, come or gone.

    [[nodiscard]] const std::string& error() const { return error_; }  ///< Of the last load; empty if it worked.

private:
    struct Stamp {
        std::filesystem::file_time_type time{};
        std::uintmax_t size = 0;

        friend bool operator==(const Stamp&, const Stamp&) = default;
    };
    using Stamps = std::map<std::filesystem::path, Stamp>;

    [[nodiscard]] static Stamp stamp_of(const std::filesystem::path& path);
    Outcome load(Session& session);

    std::filesystem::path path_;
    std::vector<std::string> levels_;
    Stamps stamps_;
    bool shown_ = false;  ///< The session has some version of it.
    std::string error_;
};

/// Writes the focused side as a scene file, and gives its size. It replaces no file but a scene file.
Result<std::size_t> save_world(const Session& session, const std::filesystem::path& path);

}  // namespace rigid::testbed
