#pragma once

#include <iosfwd>
#include <optional>
#include <string>

namespace cxxopts {
class Options;
class ParseResult;
}  // namespace cxxopts

namespace rigid::cli {

/// What a command line asks of a program with a window.
struct Showing {
    int width = 0, height = 0;
    std::optional<int> frames{};              ///< Each is then one step, whatever the clock says.
    std::optional<std::string> screenshot{};  ///< Of the last of those.
    std::ostream* trace = nullptr;
};

/// Adds --frames, --screenshot, --trace, and --width and --height with these defaults.
void add_window_options(cxxopts::Options& options, int width, int height);
[[nodiscard]] Showing showing_of(const cxxopts::ParseResult& given, std::ostream& out);

}  // namespace rigid::cli
