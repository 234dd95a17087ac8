// Drop fruit into a jar. Two of a kind that touch become one of the next. All is in pixels, with y down.
#pragma once

#include <rigid/rigid.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "games/score.hpp"

namespace games::fruit {

struct Kind {
    float radius = 0;
    int points = 0;  ///< For making one.
};

/// From the cherry to the watermelon, which wins the game.
inline constexpr std::array<Kind, 10> kinds{
    {{15, 0}, {21, 1}, {28, 3}, {35, 6}, {44, 10}, {55, 15}, {67, 21}, {81, 28}, {97, 36}, {116, 45}}};
inline constexpr int watermelon = kinds.size() - 1;

inline constexpr rigid::Aabb jar{{0, 0}, {440, 520}};  ///< Its inside, from the lose line down.
inline constexpr float hand_height = -60;
inline constexpr float patience = 2;  ///< The seconds for which a fruit may reach above the line.

struct Fruit {
    int kind = 0;
    float radius = 0;  ///< It grows to that of its kind.
    float seconds_above = 0;
};

struct PlacedFruit {
    int kind = 0;
    rigid::Vec2 position{};
};

class Game {
public:
    explicit Game(std::uint64_t seed, std::span<const PlacedFruit> in_jar = {});
    Game(const Game&) = delete;  // Nor can it move: its listener points to it.
    Game& operator=(const Game&) = delete;

    // ---- What the player does ----

    void aim(float x);
    void drop();  ///< Does nothing unless ready().
    void update(float frame_seconds) { world_.update(frame_seconds); }

    // ---- What the player sees ----

    [[nodiscard]] const rigid::World& world() const { return world_; }
    [[nodiscard]] const Score& score() const { return score_; }
    [[nodiscard]] const std::map<rigid::Body, Fruit>& fruits() const { return fruits_; }
    [[nodiscard]] bool ready() const { return score_.playing() && world_.time() >= ready_at_; }
    [[nodiscard]] rigid::Vec2 hand() const;
    [[nodiscard]] int held_kind() const { return held_kind_; }
    [[nodiscard]] int next_kind() const { return next_kind_; }
    [[nodiscard]] float danger() const;  ///< From 0 to 1, at which the game is lost.
    /// What a fruit in the hand would first meet if it were dropped at x.
    [[nodiscard]] std::optional<rigid::RayHit> landing(float x) const;

private:
    void add_fruit(const Fruit& fruit, rigid::Vec2 position, rigid::Vec2 velocity);
    void merge_touching();
    void grow(float dt);
    void judge(float dt);
    [[nodiscard]] rigid::Vec2 hand_at(float x) const;

    rigid::World world_{{.gravity = {0, 1600}, .units_per_meter = 100}};
    std::map<rigid::Body, Fruit> fruits_;
    Score score_;
    rigid::Rng rng_;
    int held_kind_ = 0, next_kind_ = 1;
    float aim_ = center(jar).x;
    double ready_at_ = 0;
};

}  // namespace games::fruit
