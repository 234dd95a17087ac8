#include "games/slingshot/pilot.hpp"

namespace games::slingshot {

using namespace rigid;

namespace {

/// How near the preview ends to a guard who is still up.
float miss(const Game& game) {
    const Vec2 impact = game.preview().path.back();
    float nearest = unlimited;
    for (const Guard& guard : game.castle().guards) {
        if (!guard.down) nearest = minimum(nearest, distance(impact, guard.doll.center_of_mass()));
    }
    return nearest;
}

}  // namespace

// Waits for the last stone to do its work, and then tries the preview at full strength from flat to steep.
void pilot(Game& game) {
    if (!game.ready() || !game.stones().empty()) return;
    Vec2 best{};
    float least = unlimited;
    for (int angle = 0; angle < 85; ++angle) {
        const Vec2 offset = -longest_pull * unit_vector(radians(static_cast<float>(angle)));
        game.pull(offset);
        if (const float value = miss(game); value < least) {
            least = value;
            best = offset;
        }
    }
    game.pull(best);
    game.release();
}

}  // namespace games::slingshot
