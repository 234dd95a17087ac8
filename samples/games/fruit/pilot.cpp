#include "games/fruit/pilot.hpp"

namespace games::fruit {

using namespace rigid;

namespace {

/// It is best to land on the same kind, and worst to bury a smaller one. Large fruit go to the left.
float merit(const Game& game, float x) {
    const std::optional<RayHit> landing = game.landing(x);
    if (!landing) return -unlimited;
    const int held = game.held_kind();
    const Vec2 at{x, hand_height + landing->distance};
    float sum = 0.1f * at.y - 0.04f * static_cast<float>(held - 2) * x;
    for (const auto& [body, fruit] : game.fruits()) {
        const float gap = distance(at, body.position()) - (fruit.radius + kinds.at(held).radius);
        if (gap > 3) continue;
        if (fruit.kind == held && gap < 1) sum += 200;  // A near miss does not merge.
        if (fruit.kind == held + 1) sum += 30;
        if (fruit.kind < held) sum -= 30;
    }
    return sum;
}

bool is_calm(const Game& game) {
    float fastest = 0;
    for (const auto& [body, fruit] : game.fruits()) fastest = maximum(fastest, length(body.velocity()));
    return fastest < 60;
}

}  // namespace

void pilot(Game& game) {
    if (!game.ready() || !is_calm(game)) return;
    float best = -unlimited;
    for (int i = 0; i <= 40; ++i) {
        const float x = lerp(jar.min.x, jar.max.x, static_cast<float>(i) / 40);
        if (const float value = merit(game, x); value > best) {
            best = value;
            game.aim(x);
        }
    }
    game.drop();
}

}  // namespace games::fruit
