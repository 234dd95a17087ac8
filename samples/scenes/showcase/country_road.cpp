#include <rigid/presets/car.hpp>

#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_country_road(World& world, Parameters& parameters) {
    const float throttle = parameters.number("throttle", 0.4f, -1, 1);
    const float suspension_hz = parameters.number("suspension_hz", 1.5f, 0.8f, 5);

    const auto height_at = [](float x) {
        return smoothstep(4, 12, x) * (0.9f * rotation(0.35f * x).sin + 0.15f * rotation(1.1f * x).sin);
    };
    std::vector<Vec2> road{{-10, 6}};
    for (int i = -20; i <= 120; ++i) road.push_back({real(i) / 2, height_at(real(i) / 2)});
    road.push_back({60, 6});
    add_static(world, {}, chain(road));

    presets::Car rover = presets::add_car(world, {.suspension_hz = suspension_hz});
    rover.set_throttle(throttle);
    return {.before_step =
                [rover](int) mutable {
                    if (rover.chassis().position().x > 42) rover.set_brake(1);
                },
            .sound =
                [chassis = rover.chassis(), height_at] {
                    const Vec2 at = chassis.position();
                    return at.x > 42 && at.y > height_at(at.x) && absolute(chassis.angle()) < 1;
                }};
}

}  // namespace

Scene country_road() {
    return {
        .name = "country_road",
        .description = "A car with sprung wheels drives over hills and brakes",
        .world = earth,
        .steps = 600,
        .view = {{-4, -4}, {56, 8}},
        .build = build_country_road,
    };
}

}  // namespace rigid::scenes
