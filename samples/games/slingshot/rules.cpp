#include "games/slingshot/rules.hpp"

#include <rigid/ballistics.hpp>

#include <algorithm>
#include <cstdint>

namespace games::slingshot {

using namespace rigid;

namespace {

constexpr double reload_time = 1, stone_life = 7, shard_life = 1.5;

// Shards are for show: they meet the ground and nothing else.
constexpr std::uint64_t ground_category = 2, shard_category = 4;
constexpr Filter shard_filter{.category = shard_category, .mask = ground_category};

/// What the two would lose if they stuck together: ½ μ v², where μ is their reduced mass. The ground's mass() is zero.
float energy_of(const Contact& hit) {
    const float a = hit.a.mass(), b = hit.b.mass();
    const float reduced = a > 0 && b > 0 ? a * b / (a + b) : a + b;
    return 0.5f * reduced * hit.approach_speed * hit.approach_speed;
}

}  // namespace

Game::Game() {
    world_.add({.type = BodyType::Static}, chain(skyline), {.friction = 0.9f, .filter = {.category = ground_category}});

    world_.on_hit([this](const Contact& hit) {
        damage(hit.a, energy_of(hit));
        damage(hit.b, energy_of(hit));
    });
    world_.on_joint_break([this](const JointBreak& weld) { score_.add({weld_points, weld.point, world_.time()}); });
    world_.on_step([this] {
        break_blocks();
        knock_out_guards();
        clear_away(stones_);
        clear_away(shards_);
        judge();
    });
}

void Game::pull(Vec2 offset) {
    if (ready()) pull_ = clamp_length(offset, longest_pull);
}

void Game::release() {
    if (is_drawn()) {
        const Body stone = world_.add(shot(), circle(stone_radius), {.density = 8, .rolling_resistance = 0.2f});
        stones_.push_back({stone, Material::Rock, world_.time() + stone_life});
        --stones_left_;
        ready_at_ = world_.time() + reload_time;
    }
    pull_ = {};
}

// A stone flies farther in a step than a post is thick, so it has to be a bullet.
BodyDef Game::shot() const { return {.position = pouch(), .velocity = -speed_per_pull * pull_, .bullet = true}; }

Preview Game::preview() const {
    if (!is_drawn()) return {};
    const BodyDef stone = shot();
    const Shape shape = circle(stone_radius);
    std::vector<Vec2> path = Ballistics{world_, stone}.path(stone.position, stone.velocity, 6);
    for (std::size_t i = 1; i < path.size(); ++i) {
        const auto hit = world_.shape_cast(shape, {path[i - 1]}, path[i] - path[i - 1], {.mask = ~shard_category});
        if (!hit) continue;
        path[i] = lerp(path[i - 1], path[i], hit->fraction);
        path.resize(i + 1);
        return {path, hit->body};
    }
    return {path, {}};
}

int Game::guards_left() const { return static_cast<int>(std::ranges::count(castle_.guards, false, &Guard::down)); }

void Game::damage(Body body, float energy) {
    if (const auto block = castle_.blocks.find(body); block != castle_.blocks.end()) block->second.health -= energy;
    for (Guard& guard : castle_.guards) {
        if (guard.doll.part_of(body)) guard.health -= energy;
    }
}

void Game::break_blocks() {
    for (const auto& [body, block] : castle_.blocks) {
        if (block.health > 0) continue;
        score_.add({substance_of(block.material).points, body.position(), world_.time()});
        scatter_shards(body, block.material);
        world_.remove(body);
    }
    std::erase_if(castle_.blocks, [](const auto& entry) { return !entry.first.valid(); });
}

void Game::scatter_shards(Body block, Material material) {
    const Shape splinter = hull({{-0.25f, -0.1f}, {0.25f, -0.05f}, {0, 0.15f}});
    for (int i = 0; i < 8; ++i) {
        const Vec2 at = block.world_point(rng_.point_in(block.collider().shape().bounds()));
        const Body shard = world_.add({.position = at,
                                       .angle = rng_.angle(),
                                       .velocity = 0.4f * block.velocity_at(at) + 2 * rng_.direction(),
                                       .angular_velocity = rng_.uniform(-10, 10)},
                                      splinter, {.filter = shard_filter, .events = false});
        shards_.push_back({shard, material, world_.time() + shard_life});
    }
}

void Game::knock_out_guards() {
    for (Guard& guard : castle_.guards) {
        if (guard.down || guard.health > 0) continue;
        guard.down = true;
        guard.doll.set_stiffness(0);
        score_.add({guard_points, guard.doll.center_of_mass(), world_.time()});
    }
}

void Game::clear_away(std::vector<Loose>& things) {
    for (const Loose& thing : things) {
        if (world_.time() >= thing.gone_at) world_.remove(thing.body);
    }
    std::erase_if(things, [](const Loose& thing) { return !thing.body.valid(); });
}

void Game::judge() {
    if (guards_left() == 0) {
        if (stones_left_ > 0) score_.add({stones_left_ * spare_stone_points, sling, world_.time()});
        score_.end(Outcome::Won);
    } else if (stones_left_ == 0 && stones_.empty()) {
        score_.end(Outcome::Lost);
    }
}

}  // namespace games::slingshot
