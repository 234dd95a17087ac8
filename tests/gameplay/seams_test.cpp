#include <algorithm>
#include <cmath>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

enum class Paving { Bodies, Colliders, Overlapping, Triangles, Segments, Chains, Comb, Kinematic, Dynamic, OneWay };

/// From x = -1 to 19 metres, with its top at y = 0, turned about the origin.
void pave(World& world, Paving paving, float angle) {
    const float m = world.units_per_meter();
    const ColliderDef ice{.density = 1e4f, .friction = 0, .one_way = {0, paving == Paving::OneWay ? 1.f : 0.f}};
    BodyDef def{.type = BodyType::Static, .angle = angle, .gravity_scale = 0};
    if (paving == Paving::Kinematic) def.type = BodyType::Kinematic;
    if (paving == Paving::Dynamic) def = {.angle = angle, .fixed_rotation = true, .locks = {true, true}};
    const Body whole = world.add(def);

    std::vector<Vec2> comb{{19 * m, 0}, {-m, 0}};
    for (int i = -1; i < 19; ++i) {
        const Vec2 left{real(i) * m, 0}, right = left + Vec2{m, 0}, down{0, -m}, middle = 0.5f * (left + right + down);
        switch (paving) {
            case Paving::Bodies:
            case Paving::OneWay: world.add(def, box(m, m).moved(middle), ice); break;
            case Paving::Colliders:
            case Paving::Kinematic: whole.add(box(m, m).moved(middle), ice); break;
            case Paving::Overlapping: world.add(def, box(1.3f * m, m).moved(middle), ice); break;
            case Paving::Triangles:
                world.add(def, hull({left, right, left + down}), ice);
                world.add(def, hull({right, right + down, left + down}), ice);
                break;
            case Paving::Segments: world.add(def, segment(left, right), ice); break;
            case Paving::Chains:
                world.add(def, chain({left, right}, {left - Vec2{m, 0}, right + Vec2{m, 0}}), ice);
                break;
            default: comb.insert(comb.end(), {left + down, middle});
        }
    }
    if (comb.size() > 2) whole.add(polygon(comb), ice);
}

/// The most that its velocity ever differs from what it is now.
float worst_jolt(World& world, Body body, int steps) {
    const Vec2 velocity = body.velocity();
    float worst = 0;
    for (int i = 0; i < steps; ++i) {
        world.step();
        worst = std::max(worst, distance(body.velocity(), velocity));
    }
    return worst;
}

/// Sunk into the floor as far as a resting body may be.
Body add_slider(World& world, float x, float speed) {
    return world.add({.position = {x, 0.396f}, .velocity = {speed, 0}, .fixed_rotation = true}, box(0.8f, 0.8f),
                     {.friction = 0});
}

}  // namespace

TEST_CASE("nothing snags on a floor, wall or slope, however it is pieced together") {
    const auto paving = static_cast<Paving>(GENERATE(range(0, 10)));
    const float m = GENERATE(1.f, 50.f);
    for (const float angle : {0.f, 0.4f, pi / 2}) {
        for (const float speed : {0.7f, 4.f, -25.f}) {
            const Rot turn = rotation(angle);
            const std::vector<Shape> shapes{
                box(0.8f * m, 0.5f * m), circle(0.25f * m), capsule({-0.3f * m, 0}, {0.3f * m, 0}, 0.25f * m),
                polygon({{-m / 2, -m / 4}, {m / 2, -m / 4}, {m / 2, m / 4}, {0, 0}, {-m / 2, m / 4}})};
            for (std::size_t kind = 0; kind < shapes.size(); ++kind) {
                World world{{.gravity = rotate(turn, {0, -10 * m}), .units_per_meter = m}};
                pave(world, paving, angle);
                const Body body = world.add({.position = m * rotate(turn, {speed > 0 ? 0.3f : 17.6f, 0.246f}),
                                             .angle = angle,
                                             .velocity = rotate(turn, {speed * m, 0})},
                                            shapes[kind]);
                CAPTURE(paving, m, angle, speed, kind);
                REQUIRE(worst_jolt(world, body, 40) < 0.02f * m);
            }
        }
    }
}

TEST_CASE("a ball rolls from one static body onto the next without a hop") {
    World world{on_earth};
    for (const float x : {-5.f, 5.f}) add_static(world, {x, -0.5f}, box(10, 1));
    const Body ball = world.add({.position = {-2, 0.246f}, .velocity = {4, 0}, .angular_velocity = -16}, circle(0.25f));
    float worst = 0;
    for (int i = 0; i < 60; ++i) {
        world.step();
        worst = std::max(worst, std::abs(ball.velocity().y));
    }
    CHECK(worst < 0.01f);
    CHECK(ball.position().x == about(2, 0.03));
}

TEST_CASE("a body pressed against a wall of tiles falls freely") {
    World world{on_earth};
    for (int i = 0; i < 12; ++i) add_static(world, {0.9f, -real(i)}, box(1, 1), {.friction = 0});
    const Body actor = world.add({.position = {0.004f, 0}, .fixed_rotation = true}, box(0.8f, 1.6f));
    for (int i = 0; i < 80; ++i) {
        actor.set_velocity({3, actor.velocity().y});
        world.step();
    }
    CHECK(actor.velocity().y == about(-80.0 / 6, 0.01));
}

TEST_CASE("a ghost end smooths the way onto a chain whose neighbour is not solid for it") {
    const bool ghost = GENERATE(true, false);
    World world{in_space};
    add_static(world, {}, chain({{0, 0}, {5, 0}}, ghost ? ChainEnds{.before = Vec2{-5, 0}} : ChainEnds{}));
    const float jolt = worst_jolt(world, add_slider(world, -0.5f, 0.1f), 120);
    CHECK(jolt == about(ghost ? 0 : 0.1, 1e-3));
}

TEST_CASE("a neighbour buries a face only while it is there and solid for the body") {
    World world{in_space};
    const Body cover = add_static(world, {-1, 0}, box(2, 2), {.friction = 0});
    add_static(world, {1, 0}, box(2, 2), {.friction = 0});
    // It overlaps the top of the cover a little, so with the cover solid it slides on over the seam.
    const Body slider = add_slider(world, -0.41f, 0);
    slider.teleport({-0.41f, 1.396f}, 0);
    run(world, 2);
    float expected = -0.4f;
    SECTION("solid") { expected = -0.21f; }
    SECTION("removed") { world.remove(cover); }
    SECTION("disabled") { cover.set_enabled(false); }
    SECTION("a sensor") { cover.collider().set_sensor(true); }
    SECTION("one-way") { cover.collider().set_one_way({0, -1}); }
    SECTION("filtered out") { cover.collider().set_filter({.mask = 0}); }
    SECTION("refused by the pair filter") {
        world.set_pair_filter([&](Collider a, Collider b) { return a.body() != cover && b.body() != cover; });
    }
    slider.set_velocity({0.1f, 0});
    run(world, 120);
    CHECK(slider.position().x == about(expected, 0.006));
}

TEST_CASE("a collider added to a kinematic body buries the face of one that was already near") {
    World world{in_space};
    const Body platform = world.add({.type = BodyType::Kinematic}, box(2, 1).moved({1, -0.5f}));
    const Body slider = add_slider(world, -0.41f, 0);
    run(world, 2);
    platform.add(box(2, 1).moved({-1, -0.5f}));
    slider.set_velocity({0.1f, 0});
    CHECK(worst_jolt(world, slider, 60) < 1e-3f);
}

TEST_CASE("an inner corner holds what is driven into it") {
    const int kind = GENERATE(0, 1, 2);
    const float speed = GENERATE(2.f, 60.f);
    const bool round = GENERATE(false, true);
    World world{on_earth};
    if (kind == 0) add_static(world, {}, chain({{-4, 0}, {2, 0}, {2, 4}}));
    if (kind == 1) add_static(world, {}, polygon({{-4, 0}, {2, 0}, {2, 4}, {3, 4}, {3, -1}, {-4, -1}}));
    for (int i = 0; i < 5 && kind == 2; ++i) {
        add_static(world, {2.5f - real(i), -0.5f}, box(1, 1));
        add_static(world, {2.5f, 0.5f + real(i)}, box(1, 1));
    }
    const Body body = world.add({.position = {0, 0.4f}}, round ? circle(0.4f) : box(0.8f, 0.8f), {.friction = 0});
    for (int i = 0; i < 90; ++i) {
        body.set_velocity({speed, -0.5f * speed});
        world.step();
    }
    CAPTURE(kind, speed, round);
    CHECK(distance(body.position(), {1.6f, 0.4f}) < 0.015f);
}
