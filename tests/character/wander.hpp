// Random play, watched by an overlap test that shares no code with the library.
#pragma once

#include <vector>

#include "character/stage.hpp"
#include "support/reference_collision.hpp"

namespace stage {

/// Keeps each choice for a while, as a player does.
class Player {
public:
    Player(std::uint64_t seed, float meter) : rng_(seed), meter_(meter) {}

    void play(Character& hero) {
        if (rng_.chance(0.06f)) input_.velocity = meter_ * (rng_.chance(0.2f) ? 0.3f : 9.0f) * rng_.direction();
        if (rng_.chance(0.08f)) input_.jump = !input_.jump;
        input_.drop = rng_.chance(0.02f);
        if (rng_.chance(0.01f)) hero.set_velocity(meter_ * (rng_.chance(0.2f) ? 150.0f : 15.0f) * rng_.direction());
        if (rng_.chance(0.02f)) hero.resize(meter_ * Vec2{0.8f, rng_.chance(0.5f) ? 0.9f : 1.6f});
        hero.move(input_);
    }

private:
    Rng rng_;
    float meter_;
    CharacterInput input_;
};

/// How deep the character's full shape is in the worst of these.
inline double depth_in(const std::vector<reference::Solid>& solids, const Character& hero) {
    const reference::Point at = reference::wide(hero.position());
    const double x = reference::wide(hero.size().x) / 2, y = reference::wide(hero.size().y) / 2;
    reference::Solid self{at};
    if (hero.shape() == CharacterShape::Box) {
        self.points = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    } else {
        self.points = {{0, x - y}, {0, y - x}};
        self.radius = x;
    }
    for (reference::Point& point : self.points) point += at;

    double depth = 0;
    for (const reference::Solid& solid : solids) {
        bool apart = false;
        for (const reference::Point axis : {reference::Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
            apart = apart || reference::gap_along(solid, self, axis) > 0;
        if (!apart) depth = std::max(depth, -reference::signed_distance(solid, self));
    }
    return depth;
}

/// In metres. A box's corner may be √2 - 3/4 of a centimetre into a slope.
inline constexpr double allowed_depth = 0.007;

}  // namespace stage
