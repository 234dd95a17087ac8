#include <memory>
#include <vector>

#include "scenes/parts/checks.hpp"
#include "scenes/parts/layout.hpp"
#include "scenes/showcase/showcase.hpp"

namespace rigid::scenes {
namespace {

Script build_plinko(World& world, Parameters& parameters) {
    const int count = parameters.count("balls", 120, 1, 200);
    const float restitution = parameters.number("restitution", 0.4f, 0, 0.9f);

    const Body board = world.add({.type = BodyType::Static}, loop({{0, 0}, {640, 0}, {640, 720}, {0, 720}}));
    for (int row = 0; row < 9; ++row) {
        for (int x = row % 2 == 0 ? 40 : 60; x <= 600; x += 40) board.add(circle(5).moved(cell(x, 110 + 40 * row)));
    }
    for (int x = 40; x <= 600; x += 40) board.add(capsule(cell(x, 500), cell(x, 718), 2));

    const auto balls = std::make_shared<std::vector<Body>>();
    const auto drop_a_ball = [&world, balls, count, restitution, random = Rng(1)](int step) mutable {
        if (step % 4 != 0 || step / 4 >= count) return;
        const Vec2 at{random.uniform(280, 360), 30};
        // Any larger, and two abreast could jam between the pegs.
        balls->push_back(world.add({.position = at}, circle(7), {.friction = 0.1f, .restitution = restitution}));
    };
    const auto all_in_slots = [balls] {
        return nearly_all(*balls, [](Vec2 at) { return contains(Aabb{{0, 440}, {640, 720}}, at); })();
    };
    return {.before_step = drop_a_ball, .sound = all_in_slots, .save = saving(balls)};
}

}  // namespace

Scene plinko() {
    return {
        .name = "plinko",
        .description = "Balls rattle through pegs, in pixels with y down",
        .world = {.gravity = {0, 1600}, .units_per_meter = 50},
        .steps = 900,
        .view = {{-20, -20}, {660, 740}},
        .build = build_plinko,
    };
}

}  // namespace rigid::scenes
