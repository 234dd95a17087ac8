// Reach the flag with a life to spare, and pick up coins on the way.
#pragma once

#include <rigid/character.hpp>

#include "games/platformer/level.hpp"
#include "games/score.hpp"

namespace games::platformer {

inline constexpr int life_count = 3;
inline constexpr int coin_points = 10, spare_life_points = 100;
inline constexpr float run_speed = 7, jump_height = 2.4f;

/// The buttons that are down.
struct Pad {
    bool left = false, right = false, jump = false, drop = false;
};

class Game {
public:
    explicit Game(const rigid::io::Map& map);
    Game(const Game&) = delete;  // Nor can it move: its listeners and its hero point into it.
    Game& operator=(const Game&) = delete;

    // ---- What the player does ----

    void press(Pad pad) { pad_ = pad; }
    void update(float frame_seconds) { world_.update(frame_seconds); }

    // ---- What the player sees ----

    [[nodiscard]] const rigid::World& world() const { return world_; }
    [[nodiscard]] const Score& score() const { return score_; }
    [[nodiscard]] const Level& level() const { return level_; }  ///< A coin that has been taken is not valid().
    [[nodiscard]] const rigid::Character& hero() const { return hero_; }
    [[nodiscard]] rigid::Vec2 checkpoint() const { return checkpoint_; }
    [[nodiscard]] int lives() const { return lives_; }
    [[nodiscard]] bool stunned() const { return world_.time() < stunned_until_; }  ///< After losing a life.

private:
    void move(float dt);
    void touch(rigid::Collider sensor);
    void lose_life();

    rigid::World world_{{.gravity = {0, 36}}};
    Level level_;
    rigid::Character hero_;
    Score score_;
    Pad pad_;
    rigid::Vec2 checkpoint_ = level_.start;
    int lives_ = life_count;
    double stunned_until_ = 0;
};

}  // namespace games::platformer
