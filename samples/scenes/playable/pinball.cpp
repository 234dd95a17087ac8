// A table ten times the real size, with default tuning.
#include <array>
#include <memory>
#include <string>
#include <vector>

#include "scenes/parts/layout.hpp"
#include "scenes/playable/playable.hpp"

namespace rigid::scenes {
namespace {

constexpr Vec2 plunger_place{2.75f, 0.7f};
constexpr float flipper_length = 0.85f, flipper_slope = 0.5f, flipper_speed = 25;

struct PinballScore {
    int points = 0, flips = 0, lost = 0;
    bool escaped = false;
};

/// `side` is -1 for the left one.
RevoluteJoint add_flipper(World& world, float side) {
    const Vec2 pivot{side * 1.05f, 1.2f};
    const Body flipper =
        world.add({.position = pivot, .angle = side * flipper_slope}, capsule({}, {-side * flipper_length, 0}, 0.09f),
                  {.density = 5, .restitution = 0.2f});
    return world.add_revolute_joint({.a = world.ground(),
                                     .b = flipper,
                                     .anchor = pivot,
                                     .limits = side < 0 ? Range{0, 2 * flipper_slope} : Range{-2 * flipper_slope, 0}});
}

void add_pinball_walls(World& world) {
    std::vector<Vec2> outline{{-2.5f, -1}, {3, -1}};
    for (int i = 0; i <= 32; ++i) {
        const Rot turn = rotation(pi * real(i) / 32);
        outline.push_back(Vec2{0.25f, 8} + 2.75f * Vec2{turn.cos, turn.sin});
    }
    const ColliderDef steel{.friction = 0.05f, .restitution = 0.2f};
    add_static(world, {}, loop(outline), steel);
    add_static(world, {}, chain({{3, 0.5f}, {2.5f, 0.5f}, {2.5f, 7.5f}}), steel);
    add_static(world, {}, chain({{-2.5f, 7}, {-1.9f, 6.2f}, {-2.5f, 5.6f}}), steel);
    add_static(world, {}, segment({2.5f, 7.5f}, {3, 7.9f}), {.one_way = {-0.6f, 0.8f}});
    for (const float side : {-1.f, 1.f})
        add_static(world, {}, segment({side * 2.5f, 2.2f}, {side * 1.1f, 1.31f}), steel);
}

Script build_pinball(World& world, Parameters& parameters) {
    const float launch = parameters.number("launch_speed", 25, 15, 120);
    const auto score = std::make_shared<PinballScore>();
    add_pinball_walls(world);
    for (const Vec2 place : {Vec2{-0.9f, 7.6f}, Vec2{1.1f, 7.9f}, Vec2{0.2f, 6.3f}})
        add_static(world, place, circle(0.4f), {.restitution = 1.1f, .user_data = 100});
    const std::array flippers{add_flipper(world, -1), add_flipper(world, 1)};
    const Body ball = world.add({.position = plunger_place, .bullet = true}, circle(0.14f), {.friction = 0.1f});
    world.on_hit(
        [score](const Contact& hit) { score->points += static_cast<int>(hit.collider_data_a + hit.collider_data_b); });

    const auto on_plunger = [ball] { return distance(ball.position(), plunger_place) < 0.2f; };
    const auto play = [=](Pad pad) {
        flippers[0].set_motor({pad.left ? flipper_speed : -flipper_speed, 400});
        flippers[1].set_motor({pad.right ? -flipper_speed : flipper_speed, 400});
        score->flips += pad.left || pad.right ? 1 : 0;
        score->escaped = score->escaped || !contains({{-2.5f, -1}, {3, 10.75f}}, ball.position());
        if (pad.up && on_plunger()) ball.set_velocity({0, launch});
        if (ball.position().y > 0) return;
        ++score->lost;
        ball.teleport(plunger_place, 0);
        ball.set_velocity({});
    };
    const auto pilot = [=] {
        const Vec2 soon = ball.position() + 0.03f * ball.velocity();
        const bool in_reach = soon.y < 1.3f && absolute(soon.x) < 0.75f;
        return Pad{.left = in_reach && soon.x < 0.1f, .right = in_reach && soon.x > -0.1f, .up = on_plunger()};
    };
    return {.sound = [=] { return !score->escaped && score->flips > 0; },
            .save = saving(score),
            .game = Game{.keys = "Left and right flip, up launches", .play = play, .pilot = pilot, .score = [score] {
                             return std::to_string(score->points) + " points, " + std::to_string(score->lost) + " lost";
                         }}};
}  // NOLINT(*NewDeleteLeaks): the analyzer loses track of a std::function that a call returns into an aggregate.

}  // namespace

Scene pinball() {
    return {
        .name = "pinball",
        .description = "Motor flippers, bumpers and a round lane, at any speed",
        .world = {.gravity = {0, -8}},
        .steps = 1200,
        .view = {{-9, -1.5f}, {9.5f, 11.3f}},
        .build = build_pinball,
    };
}

}  // namespace rigid::scenes
