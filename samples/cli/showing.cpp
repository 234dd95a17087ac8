#include "cli/showing.hpp"

#include "cli/options.hpp"

namespace rigid::cli {

void add_window_options(cxxopts::Options& options, int width, int height) {
    const auto text = [] { return cxxopts::value<std::string>(); };
    auto add = options.add_options();
    add("frames", "Render this many frames, of one step each, and exit", text(), "N");
    add("screenshot", "Save the last frame; the first, without --frames", text(), "FILE.png");
    add("width", "Of the window", text()->default_value(std::to_string(width)), "N");
    add("height", "Of the window", text()->default_value(std::to_string(height)), "N");
    add("trace", "Print a line of counts and positions in each frame");
}

Showing showing_of(const cxxopts::ParseResult& given, std::ostream& out) {
    const auto side = [&](const std::string& name, int least) {
        const std::optional<int> chosen = whole_number(given, name, least);
        return chosen ? *chosen : std::stoi(given[name].as<std::string>());
    };
    Showing showing{.width = side("width", 320),
                    .height = side("height", 240),
                    .frames = whole_number(given, "frames", 1),
                    .trace = given["trace"].as<bool>() ? &out : nullptr};
    if (given.count("screenshot") > 0) {
        showing.screenshot = given["screenshot"].as<std::string>();
        showing.frames = showing.frames.value_or(1);
    }
    return showing;
}

}  // namespace rigid::cli
