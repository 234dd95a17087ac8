#pragma once

#include <functional>
#include <memory>
#include <string>

#include "cli/showing.hpp"
#include "games/shell/screen.hpp"

namespace games {

struct Title {
    std::string name{}, description{}, help{};
    rigid::Color background{};
    std::function<std::unique_ptr<Screen>()> start{};  ///< Also for each restart.
};

/// Plays a game in a window, until the player quits or the frames are over. The pilot first plays `autoplay` steps,
/// unless the game ends sooner.
void show(const Title& title, const rigid::cli::Showing& showing, int autoplay);

}  // namespace games
