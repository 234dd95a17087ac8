#include "games/fruit/rules.hpp"

#include <utility>

namespace games::fruit {

using namespace rigid;

namespace {

constexpr int largest_dropped = 4;
constexpr double drop_interval = 0.5;
constexpr float growth_speed = 90;  // Of the radius. Neighbours are eased aside, where a jump in size would bury them.

}  // namespace

Game::Game(std::uint64_t seed, std::span<const PlacedFruit> in_jar) : rng_(seed) {
    // The walls go on far above the line, so that nothing can spill.
    const float top = jar.min.y - 1000;
    world_.add({.type = BodyType::Static}, chain({{jar.min.x, top}, {jar.min.x, jar.max.y}, jar.max, {jar.max.x, top}}),
               {.friction = 0.2f});
    for (const auto& [kind, position] : in_jar) add_fruit({kind, kinds.at(kind).radius}, position, {});

    world_.on_step([this] {
        const float dt = 1 / world_.hz();
        merge_touching();
        grow(dt);
        judge(dt);
    });
}

void Game::aim(float x) { aim_ = clamp(x, jar.min.x, jar.max.x); }

void Game::drop() {
    if (!ready()) return;
    // A nudge too small to see, or fruit dropped from one place would balance in a column.
    add_fruit({held_kind_, kinds.at(held_kind_).radius}, hand(), {rng_.uniform(-1, 1), 0});
    held_kind_ = std::exchange(next_kind_, rng_.integer(0, largest_dropped));
    ready_at_ = world_.time() + drop_interval;
}

Vec2 Game::hand() const { return hand_at(aim_); }

Vec2 Game::hand_at(float x) const {
    const float radius = kinds.at(held_kind_).radius;
    return {clamp(x, jar.min.x + radius, jar.max.x - radius), hand_height};
}

float Game::danger() const {
    float longest = 0;
    for (const auto& [body, fruit] : fruits_) longest = maximum(longest, fruit.seconds_above);
    return minimum(longest / patience, 1);
}

std::optional<RayHit> Game::landing(float x) const {
    return world_.shape_cast(circle(kinds.at(held_kind_).radius), {hand_at(x)}, {0, jar.max.y - hand_height});
}

void Game::add_fruit(const Fruit& fruit, Vec2 position, Vec2 velocity) {
    const Body body = world_.add({.position = position, .velocity = velocity, .angular_damping = 1},
                                 circle(fruit.radius), {.friction = 0.3f, .restitution = 0.1f});
    fruits_[body] = fruit;
}

// The list of touches stays as it is while bodies come and go, so the loop may do both.
void Game::merge_touching() {
    for (const Contact& touch : world_.touches()) {
        const auto a = fruits_.find(touch.a), b = fruits_.find(touch.b);
        if (a == fruits_.end() || b == fruits_.end()) continue;  // The jar, or a fruit that this loop has merged.
        const Fruit old = a->second;
        if (old.kind != b->second.kind || old.kind == watermelon) continue;

        const Vec2 position = (touch.a.position() + touch.b.position()) / 2;
        const Vec2 velocity = (touch.a.velocity() + touch.b.velocity()) / 2;
        for (const Body body : {touch.a, touch.b}) {
            fruits_.erase(body);
            world_.remove(body);
        }
        const int kind = old.kind + 1;
        add_fruit({kind, old.radius}, position, velocity);
        score_.add({kinds.at(kind).points, position, world_.time()});
    }
}

void Game::grow(float dt) {
    for (auto& [body, fruit] : fruits_) {
        const float full = kinds.at(fruit.kind).radius;
        if (fruit.radius == full) continue;
        fruit.radius = minimum(fruit.radius + growth_speed * dt, full);
        body.collider().set_shape(circle(fruit.radius));
    }
}

void Game::judge(float dt) {
    for (auto& [body, fruit] : fruits_) {
        fruit.seconds_above = body.bounds().min.y < jar.min.y ? fruit.seconds_above + dt : 0;
        if (fruit.kind == watermelon) score_.end(Outcome::Won);
    }
    if (danger() >= 1) score_.end(Outcome::Lost);
}

}  // namespace games::fruit
