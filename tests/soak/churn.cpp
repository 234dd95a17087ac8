#include "soak/churn.hpp"

#include "soak/reference.hpp"
#include "support/reference_shapes.hpp"

namespace soak {

using namespace rigid;
using namespace rigid::arcade;

constexpr std::size_t population = 60;

Churn::Churn() {
    TileMap map{40, 3, {1, 1}, {-20, 0}};
    map.fill(map.cells(), Tile::Solid);
    ground_ = add_tile_map(world_, map, YAxis::Up);
    arcade_ground_ = arcade_.add_tile_map(map);
    world_.add({.type = BodyType::Static}, box(8, 2), {.sensor = true}).collider().set_effect(Water{});
}

void Churn::renew_rigid() {
    // Some miss the ground, and each flies off to a place of its own.
    const bool stray = rng_.chance(0.1f);
    const Body body = world_.add(
        {.position = stray ? rng_.point_in({{-9e3f, -9e3f}, {9e3f, 9e3f}}) : Vec2{rng_.uniform(-15, 15), 5},
         .velocity = (stray ? 300.f : 5.f) * rng_.direction(),
         .name = "body with the number " + std::to_string(world_.step_count())},
        rng_.chance(0.2f) ? polygon(reference::star_outline(rng_, 7, 0.3f, 1)) : reference::random_convex(rng_));
    body.on_hit([](const Contact& hit) { hit.a.angular_kick(0.1f); });
    if (!stray && !bodies_.empty() && rng_.chance(0.3f))
        world_.add_distance_joint({.a = body, .b = bodies_.back(), .limits = {0, 3e4f}}, {.break_force = 200});
    bodies_.push_back(body);
    if (bodies_.size() > population) {
        world_.remove(bodies_.front());
        bodies_.pop_front();
    }
    ground_.set(rng_.integer(0, 39), 0, static_cast<Tile>(rng_.integer(0, 4)));
}

void Churn::renew_arcade() {
    const bool stray = rng_.chance(0.1f);
    const ArcadeBody actor = arcade_.add({.position = {stray ? rng_.uniform(-9e3f, 9e3f) : rng_.uniform(-15, 15), -5},
                                          .size = {0.8f, 0.8f},
                                          .velocity = 3 * rng_.direction()});
    actor.on_hit([](const ArcadeContact& hit) { hit.a.kick({0.1f, 0}); });
    actors_.push_back(actor);
    if (actors_.size() > population) {
        arcade_.remove(actors_.front());
        actors_.pop_front();
    }
    arcade_ground_.set(rng_.integer(0, 39), 0, static_cast<Tile>(rng_.integer(0, 4)));
}

void Churn::play(int steps) {
    for (; steps > 0; --steps) {
        if (world_.step_count() % 4 == 0) {
            renew_rigid();
            renew_arcade();
        }
        if (world_.step_count() % 60 == 0) {
            world_.save(saved_);
            arcade_.save(arcade_saved_);
            world_.step();
            arcade_.step();
            world_.restore(saved_);
            arcade_.restore(arcade_saved_);
        }
        world_.step();
        arcade_.step();
    }
    for (const std::string& fault : world_.validate()) expect(false, fault);
    for (const std::string& fault : arcade_.validate()) expect(false, fault);
}

}  // namespace soak
