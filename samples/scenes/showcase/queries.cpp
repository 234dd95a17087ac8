#include <array>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_queries(World& world, Parameters& parameters) {
    const float height = parameters.number("hover_height", 3, 2, 6);
    const float speed = parameters.number("speed", 3, 0.5f, 3.5f);
    add_floor(world, 40);
    add_static(world, {-5, -1}, circle(2.2f));
    add_static(world, {1, 0}, hull({{-2.5f, 0}, {2.5f, 0}, {0.5f, 1.5f}}));
    add_static(world, {8, 0.4f}, box(3, 0.8f));
    const Body craft = world.add({.position = {-12, 3}, .velocity = {speed, 0}, .fixed_rotation = true},
                                 capsule({-1, 0}, {1, 0}, 0.3f));

    // Queries pass over sensors, so the markers do not find each other.
    const auto add_marker = [&](const Shape& shape) {
        return world.add({.type = BodyType::Kinematic}, shape, {.sensor = true});
    };
    const std::array feet{add_marker(circle(0.15f)), add_marker(circle(0.15f))};
    const Body shadow = add_marker(box(1, 1)), nearest = add_marker(circle(0.3f));

    const auto look_and_hover = [=, &world](int /*step*/) {
        const QueryFilter others{.ignore = craft};
        const Vec2 at = craft.position(), down{0, -20};
        for (int i = 0; i < 2; ++i) {
            const Vec2 from = at + Vec2{2 * real(i) - 1, 0};
            const auto hit = world.raycast(from, from + down, others);
            if (!hit) continue;
            feet[i].teleport(hit->point, 0);
            craft.accelerate({0, 5 + 10 * (height - hit->distance) - 3 * craft.velocity().y});
        }
        if (const auto hit = world.shape_cast(shadow.collider().shape(), {at, 0}, down, others))
            shadow.teleport(at + hit->fraction * down, 0);
        if (const auto hit = world.nearest_point(at, unlimited, others)) nearest.teleport(hit->point, 0);
        if (absolute(at.x) > 14 && at.x * craft.velocity().x > 0)
            craft.set_velocity({-craft.velocity().x, craft.velocity().y});
    };
    const auto hovering = [=] {
        return absolute(craft.position().y - nearest.position().y - height) < 0.7f && shadow.position().y > 0.45f;
    };
    return {.before_step = look_and_hover, .sound = hovering};
}

}  // namespace

Scene queries() {
    return {
        .name = "queries",
        .description = "A craft hovers on two rays, and markers show a shape cast and a nearest point",
        .world = earth,
        .steps = 420,
        .view = {{-16, -2}, {16, 9}},
        .build = build_queries,
    };
}

}  // namespace rigid::scenes
