#include <rigid/cutting.hpp>

#include <memory>

#include "scenes/parts/layout.hpp"
#include "scenes/playable/playable.hpp"

namespace rigid::scenes {
namespace {

struct Knife {
    std::optional<Vec2> from{};
    Vec2 to{};
    int cuts = 0;
};

/// Only what the stroke goes all the way through.
int cut_along(World& world, Vec2 from, Vec2 to) {
    if (distance(from, to) < 0.05f) return 0;
    int cuts = 0;
    for (const RayHit& hit : world.raycast_all(from, to)) {
        const Body body = hit.body;
        if (!body || body.type() != BodyType::Dynamic || body.contains(to)) continue;
        const std::vector<Shape> parts = slice(solid_shapes(body), body.local_point(from), body.local_point(to));
        cuts += parts.size() > 1 && split(body, parts).size() > 1 ? 1 : 0;
    }
    return cuts;
}

float moving_mass(const World& world) {
    float mass = 0;
    for (const Body body : world.bodies()) mass += body.mass();
    return mass;
}

Script build_slicing(World& world, Parameters& parameters) {
    const float size = parameters.number("size", 1.5f, 1, 2);
    add_static(world, {0, -0.5f}, box(40, 1));
    world.add({.position = {-5, size}}, box(2 * size, 2 * size));
    world.add({.position = {0, size}}, subtract(box(2 * size, 2 * size), circle(0.6f * size)).front());
    const Body melon = world.add({.position = {5, 3}}, ellipse(size, 0.7f * size));
    world.add_distance_joint(
        {.a = world.ground(), .b = melon, .anchor_a = Vec2{5, 7}, .anchor_b = Vec2{5, 3 + 0.6f * size}});

    const auto knife = std::make_shared<Knife>();
    const auto play = [&world, knife](Pad pad) {
        if (pad.pointer) {
            knife->from = knife->from.value_or(*pad.pointer);
            knife->to = *pad.pointer;
        } else if (knife->from) {
            knife->cuts += cut_along(world, *std::exchange(knife->from, std::nullopt), knife->to);
        }
    };
    const auto pilot = [&world] {
        const auto stroke = static_cast<int>(world.step_count() / 60),
                   moment = static_cast<int>(world.step_count() % 60);
        if (moment < 30 || moment > 50 || stroke > 3) return Pad{};
        const float slant = stroke % 2 == 0 ? 1.2f : -0.9f, along = real(moment - 40) / 10;
        return Pad{.pointer = Vec2{9 * along, 2.2f - 0.4f * real(stroke) + slant * along}};
    };
    return {.sound =
                [&world, knife, mass = moving_mass(world)] {
                    return knife->cuts >= 6 && absolute(moving_mass(world) - mass) < 0.001f * mass;
                },
            .save = saving(knife),
            .game = Game{.keys = "Drag across a body to slice it",
                         .play = play,
                         .pilot = pilot,
                         .score = [knife] { return std::to_string(knife->cuts) + " cuts"; },
                         .uses_pointer = true},
            .draw =
                [knife](DebugDraw& out) {
                    if (knife->from) out.line(*knife->from, knife->to, out.options.palette.contact);
                }};
}  // NOLINT(*NewDeleteLeaks): the analyzer loses track of a std::function that a call returns into an aggregate.

}  // namespace

Scene slicing() {
    return {.name = "slicing",
            .description = "Slice a block, a frame and a hanging melon with the pointer",
            .world = earth,
            .steps = 360,
            .view = {{-10, -1}, {10, 8}},
            .build = build_slicing};
}

}  // namespace rigid::scenes
