#include <algorithm>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_hit_boxes(World& world, Parameters& parameters) {
    constexpr std::uint64_t hits = 2, hurts = 4;
    const Body blade = world.add({.type = BodyType::Kinematic, .angular_velocity = parameters.number("spin", 4, 2, 20)},
                                 capsule({0.5f, 0}, {3, 0}, 0.1f),
                                 {.filter = {.category = hits, .mask = hurts}, .sensor = true, .sees_sensors = true});
    blade.on_contact_begin([](const Contact& contact) { contact.b.kick(5 * normalized(contact.b.position())); });

    std::vector<Body> enemies;
    for (int i = 0; i < 8; ++i) {
        enemies.push_back(
            world.add({.position = 3.6f * unit_vector(pi / 4 * (real(i) + 0.5f)), .linear_damping = 3}, circle(0.3f)));
        enemies.back().add(box(1.4f, 1.4f), {.filter = {.category = hurts, .mask = hits}, .sensor = true});
    }
    return {.sound = [enemies] {
        return std::ranges::all_of(enemies, [](Body enemy) { return absolute(length(enemy.position()) - 5.5f) < 1; });
    }};
}

}  // namespace

Scene hit_boxes() {
    return {
        .name = "hit_boxes",
        .description = "A whirling blade is a sensor that sees the hurt boxes around it, and knocks their bodies back",
        .world = {.gravity = {}},
        .steps = 300,
        .view = {{-9, -7}, {9, 7}},
        .build = build_hit_boxes,
    };
}

}  // namespace rigid::scenes
