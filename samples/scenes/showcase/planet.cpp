#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_planet(World& world, Parameters& parameters) {
    const float pull = parameters.number("gravity", 10, 2, 30);
    const int count = parameters.count("crates", 24, 1, 30);
    const float haste = parameters.number("orbit_speed", 1, 0.5f, 1.3f);  // As a share of that for a circle.
    constexpr float radius = 4;
    const Body globe = world.add({.type = BodyType::Static}, circle(radius));
    globe.add(circle(12.5f), {.sensor = true})
        .set_effect(RadialGravity{.acceleration = pull, .surface_radius = radius});

    Rng random(1);
    std::vector<Body> crates(count);
    for (int i = 0; i < count; ++i) {
        crates[i] = world.add({.position = random.uniform(5.5f, 7) * unit_vector(2 * pi * real(i) / real(count)),
                               .angle = random.angle()},
                              box(0.7f, 0.7f));
    }
    std::vector<Body> moons(3);
    const auto orbit_of = [](int moon) { return 8.5f + 1.3f * real(moon); };
    for (int i = 0; i < 3; ++i) {
        const Vec2 outward = unit_vector(2 * real(i));
        const float speed = haste * radius * square_root(pull / orbit_of(i));
        moons[i] = world.add({.position = orbit_of(i) * outward, .velocity = speed * perp(outward)}, circle(0.35f));
    }
    const auto landed = nearly_all(crates, [](Vec2 at) { return length(at) > radius && length(at) < radius + 1.5f; });
    return {.sound = [=] {
        bool circling = true;
        for (int i = 0; i < 3; ++i) circling = circling && absolute(length(moons[i].position()) - orbit_of(i)) < 0.3f;
        return circling && landed();
    }};
}

}  // namespace

Scene planet() {
    return {
        .name = "planet",
        .description = "Crates settle all round a planet while moons circle it",
        .world = {.gravity = {}},
        .steps = 600,
        .view = {{-13, -13}, {13, 13}},
        .build = build_planet,
    };
}

}  // namespace rigid::scenes
