// How to do rollback. Read duel.hpp, the game, and then peer.hpp.
#include <exception>
#include <iostream>
#include <string_view>
#include <vector>

#include "peers/match.hpp"

int main(int argc, char** argv) try {
    const std::vector<std::string_view> arguments(argv, argv + argc);
    const bool garble = arguments.size() == 2 && arguments[1] == "--garble";
    if (arguments.size() > 1 && !garble) {
        std::cerr
            << "Usage: rigid-peers [--garble]\nPlays a game on two peers that roll back. --garble spoils one input.\n";
        return 2;
    }
    return rigid::peers::play_match({.garble = garble}, std::cout) ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "rigid-peers: " << error.what() << '\n';
    return 1;
}
