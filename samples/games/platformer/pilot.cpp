#include "games/platformer/pilot.hpp"

namespace games::platformer {

using namespace rigid;

namespace {

bool is_static(Collider collider) { return collider.body().type() == BodyType::Static; }

/// A moving platform counts only while it is level with the feet.
bool has_ground_ahead(const Game& game, Vec2 feet) {
    const Vec2 ahead = feet + Vec2{0.9f, -0.3f};
    if (!game.world().query_point(ahead, {.accept = is_static}).empty()) return true;
    const auto hit = game.world().raycast(ahead, ahead + Vec2{0, 4});
    return hit && (hit->body.type() != BodyType::Kinematic || absolute(hit->point.y - feet.y) < 0.1f);
}

bool has_spikes_ahead(const Game& game, Vec2 feet) {
    const QueryFilter spikes{.sensors = true, .accept = [](Collider each) { return each.user_data() == Spikes; }};
    return game.world().raycast_any(feet - Vec2{0, 0.2f}, feet + Vec2{1.2f, -0.2f}, spikes);
}

/// By the level itself, or by a crate that has been pushed up to it.
bool is_blocked(const Game& game, Vec2 feet) {
    const Vec2 knee = feet - Vec2{0, 0.5f};
    return game.hero().wall() && game.world().raycast_any(knee, knee + Vec2{1.5f, 0}, {.accept = is_static});
}

}  // namespace

// Runs to the right, waits at gaps, and jumps at spikes and at whatever will not be pushed.
void pilot(Game& game) {
    const Character& hero = game.hero();
    if (!hero.grounded()) return game.press({.right = true, .jump = hero.velocity().y < 0});
    const Vec2 feet = hero.position() + Vec2{0, hero.size().y / 2};
    // A crate takes a few steps to stop a fall, and a jump in that time is lower.
    const bool climbs = is_blocked(game, feet) && hero.velocity().y < 0.5f;
    game.press({.right = has_ground_ahead(game, feet), .jump = climbs || has_spikes_ahead(game, feet)});
}

}  // namespace games::platformer
