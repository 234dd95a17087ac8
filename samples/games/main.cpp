#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <random>
#include <stdexcept>
#include <vector>

#include "cli/options.hpp"
#include "games/titles.hpp"

namespace games {
namespace {

using rigid::cli::whole_number;

cxxopts::Options game_options() {
    cxxopts::Options options("rigid-games", "Plays one of the sample games in a window.");
    options.custom_help("NAME [OPTION...]");
    options.set_width(100);
    const auto text = [] { return cxxopts::value<std::string>(); };
    auto add = options.add_options();
    add("seed", "Decides the order of the fruit (default: any)", text(), "N");
    add("map", "A Tiled map for the platformer, in place of its own", text(), "FILE");
    add("autoplay", "Let a script play this many steps before the first frame", text(), "N");
    rigid::cli::add_window_options(options, 1280, 720);
    add("h,help", "Show this help");
    return options;
}

std::vector<Title> all_titles(const cxxopts::ParseResult& given) {
    const std::optional<int> seed = whole_number(given, "seed", 0);
    return {fruit_title(seed ? *seed : std::random_device{}()), slingshot_title(),
            platformer_title(given.count("map") > 0 ? given["map"].as<std::string>() : "")};
}

const Title& choose_title(const std::vector<Title>& titles, const cxxopts::ParseResult& given) {
    const std::vector<std::string>& names = given.unmatched();
    const auto found = names.size() == 1 ? std::ranges::find(titles, names[0], &Title::name) : titles.end();
    if (found == titles.end()) throw std::invalid_argument("name one game: fruit, slingshot or platformer");
    if (given.count("seed") > 0 && found->name != "fruit") throw std::invalid_argument("--seed is for fruit only");
    if (given.count("map") > 0 && found->name != "platformer")
        throw std::invalid_argument("--map is for platformer only");
    return *found;
}

void run(rigid::cli::Arguments arguments, std::ostream& out) {
    cxxopts::Options options = game_options();
    const cxxopts::ParseResult given = rigid::cli::parse(options, arguments);
    const std::vector<Title> titles = all_titles(given);
    if (given["help"].as<bool>()) {
        out << options.help() << '\n';
        for (const Title& title : titles) out << fmt::format("  {:12}{}\n", title.name, title.description);
        return;
    }
    show(choose_title(titles, given), rigid::cli::showing_of(given, out),
         whole_number(given, "autoplay", 0).value_or(0));
}

}  // namespace
}  // namespace games

int main(int argc, char** argv) {
    const rigid::cli::Console console = rigid::cli::standard_console();
    return rigid::cli::run_and_report("rigid-games", console, [&] {
        games::run({argv, argv + argc}, *console.out);
        return 0;
    });
}
