// Knock out every guard of a castle with a few stones.
#pragma once

#include <rigid/rigid.hpp>

#include <array>
#include <vector>

#include "games/score.hpp"
#include "games/slingshot/castle.hpp"

namespace games::slingshot {

inline constexpr std::array<rigid::Vec2, 4> skyline{{{-200, 0}, {30, 0}, {36, 7}, {200, 7}}};
inline constexpr rigid::Vec2 sling{0, 2.6f};  ///< Where the pouch rests.
inline constexpr float shortest_pull = 0.3f, longest_pull = 1.8f;
inline constexpr float speed_per_pull = 13;
inline constexpr float stone_radius = 0.35f;
inline constexpr int stone_count = 6;
inline constexpr int guard_points = 500, weld_points = 30, spare_stone_points = 1000;

/// A stone or a shard, which lasts for a while.
struct Loose {
    rigid::Body body{};
    Material material = Material::Rock;
    double gone_at = 0;
};

/// How a stone would fly, up to the first thing that it meets.
struct Preview {
    std::vector<rigid::Vec2> path;  ///< Its centre after each step, and last at the impact.
    rigid::Body target;             ///< Null if it meets nothing.
};

class Game {
public:
    Game();
    Game(const Game&) = delete;  // Nor can it move: its listeners point to it.
    Game& operator=(const Game&) = delete;

    // ---- What the player does ----

    void pull(rigid::Vec2 offset);  ///< Draws the pouch this far from its rest. Does nothing unless ready().
    void release();                 ///< Shoots, unless the pull is too short.
    void update(float frame_seconds) { world_.update(frame_seconds); }

    // ---- What the player sees ----

    [[nodiscard]] const rigid::World& world() const { return world_; }
    [[nodiscard]] const Score& score() const { return score_; }
    [[nodiscard]] const Castle& castle() const { return castle_; }
    [[nodiscard]] const std::vector<Loose>& stones() const { return stones_; }
    [[nodiscard]] const std::vector<Loose>& shards() const { return shards_; }
    [[nodiscard]] int stones_left() const { return stones_left_; }
    [[nodiscard]] int guards_left() const;
    [[nodiscard]] bool ready() const { return score_.playing() && stones_left_ > 0 && world_.time() >= ready_at_; }
    [[nodiscard]] rigid::Vec2 pouch() const { return sling + pull_; }
    [[nodiscard]] Preview preview() const;  ///< Empty if release() would not shoot.

private:
    [[nodiscard]] bool is_drawn() const { return ready() && length(pull_) >= shortest_pull; }
    [[nodiscard]] rigid::BodyDef shot() const;
    void damage(rigid::Body body, float energy);
    void break_blocks();
    void scatter_shards(rigid::Body block, Material material);
    void knock_out_guards();
    void clear_away(std::vector<Loose>& things);
    void judge();

    rigid::World world_;
    Castle castle_ = add_castle(world_);
    std::vector<Loose> stones_, shards_;
    Score score_;
    rigid::Rng rng_;
    rigid::Vec2 pull_{};
    int stones_left_ = stone_count;
    double ready_at_ = 0;
};

}  // namespace games::slingshot
