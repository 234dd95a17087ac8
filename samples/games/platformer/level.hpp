// From a Tiled map to bodies. A tile is a metre, and y is down, as in the editor.
#pragma once

#include <rigid/io.hpp>
#include <rigid/rigid.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace games::platformer {

inline constexpr float pixels_per_meter = 32;

/// The user data of sensors.
enum Role : std::uint64_t { Nothing, Spikes, Coin, Checkpoint, Goal };

/// Goes to and fro, and waits a little at each end.
struct Platform {
    rigid::Body body{};
    rigid::Vec2 from{}, to{};
    float period = 0;

    [[nodiscard]] rigid::Vec2 position_at(double time) const;
};

struct Level {
    rigid::Vec2 size{}, start{};
    std::vector<Platform> platforms{};
    std::vector<rigid::Body> crates{}, coins{}, flags{};  ///< The flags are the checkpoints and the goal.
};

/// The text of meadow.tmx, which the build puts into the program.
[[nodiscard]] std::string_view meadow_tmx();

/// Throws std::runtime_error, with the reason, if the map is no level of this game.
[[nodiscard]] Level add_level(rigid::World& world, const rigid::io::Map& map);

}  // namespace games::platformer
