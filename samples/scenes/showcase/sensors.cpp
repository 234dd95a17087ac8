#include <algorithm>
#include <memory>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_sensors(World& world, Parameters& parameters) {
    const int count = parameters.count("balls", 12, 1, 24);
    const float growth = parameters.number("growth", 1.8f, 0.5f, 2.5f);
    constexpr float radius = 0.25f;
    add_bin(world, 14, 15);
    add_static(world, {-2.5f, 7.5f}, capsule({-4.5f, 1.5f}, {4.5f, -1.5f}, 0.15f));
    add_static(world, {2.5f, 3.2f}, capsule({-4.5f, -1.2f}, {4.5f, 1.2f}, 0.15f));
    const Body grower = world.add({.type = BodyType::Static, .position = {0, 11}}, box(13.8f, 1), {.sensor = true});
    const Body drain = world.add({.type = BodyType::Static, .position = {0, 0.5f}}, box(13.8f, 0.8f), {.sensor = true});

    // Each ball's user data counts its laps.
    const auto random = std::make_shared<Rng>(1);
    world.on_contact_begin([=](const Contact& contact) {
        if (contact.involves(grower)) contact.seen_from(grower).collider_b.set_shape(circle(growth * radius));
        if (!contact.involves(drain)) return;
        const Body ball = contact.other(drain);
        contact.seen_from(drain).collider_b.set_shape(circle(radius));
        ball.teleport({random->uniform(-6, 6), 14}, 0);
        ball.set_velocity({});
        ball.set_user_data(ball.user_data() + 1);
    });

    std::vector<Body> balls(count);
    for (int i = 0; i < count; ++i)
        balls[i] = world.add({.position = {12 * (real(i) + 0.5f) / real(count) - 6, 13}}, circle(radius));
    const auto all_lapped = [balls] {
        return std::ranges::all_of(
            balls, [](Body ball) { return ball.user_data() > 0 && contains(Aabb{{-7, 0}, {7, 15}}, ball.position()); });
    };
    return {.sound = all_lapped, .save = saving(random)};
}

}  // namespace

Scene sensors() {
    return {
        .name = "sensors",
        .description = "One sensor makes balls grow, and another sends them back to the top",
        .world = earth,
        .steps = 600,
        .view = {{-10, -2}, {10, 16}},
        .build = build_sensors,
    };
}

}  // namespace rigid::scenes
