#pragma once

#include <rigid/math/vec2.hpp>

#include <vector>

namespace games {

enum class Outcome { Playing, Won, Lost };

struct Award {
    int points = 0;
    rigid::Vec2 at{};
    double time = 0;  ///< World::time().
};

/// How a game stands. Nothing changes it once the game has ended, though the world runs on.
class Score {
public:
    void add(const Award& award) {
        if (!playing()) return;
        points_ += award.points;
        awards_.push_back(award);
    }
    void end(Outcome outcome) {
        if (playing()) outcome_ = outcome;
    }

    [[nodiscard]] int points() const { return points_; }
    [[nodiscard]] const std::vector<Award>& awards() const { return awards_; }
    [[nodiscard]] Outcome outcome() const { return outcome_; }
    [[nodiscard]] bool playing() const { return outcome_ == Outcome::Playing; }

private:
    int points_ = 0;
    std::vector<Award> awards_;
    Outcome outcome_ = Outcome::Playing;
};

}  // namespace games
