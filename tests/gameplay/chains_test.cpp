#include <rigid/debug_draw.hpp>

#include <algorithm>
#include <cmath>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

constexpr ColliderDef solid_on_top{.solid_side = SolidSide::Left};

/// Along y = 0, toward +x.
Shape level_line(int edges, float length) {
    std::vector<Vec2> points;
    for (int i = 0; i <= edges; ++i) points.push_back({length * (real(i) / real(edges) - 0.5f), 0});
    return exact_chain(points);
}

}  // namespace

TEST_CASE("a puck slides over each edge of a chain with that edge's friction") {
    const bool hooked = GENERATE(false, true);
    World world{on_earth};
    if (hooked) world.set_pre_solve([](PreSolve&) {});
    const Collider road =
        add_static(world, {}, exact_chain({{-1, 0}, {4, 0}, {8, 0}, {40, 0}}), {.friction = 0.1f}).collider();
    road.set_edge_materials({{.friction = 0}, {}, {.friction = 0.4f, .user_data = 7}});
    const Body puck = world.add({.position = {0, 0.05f}, .velocity = {6, 0}, .fixed_rotation = true}, circle(0.05f),
                                {.friction = 0.4f});
    REQUIRE(steps_to_sleep(world));
    // v² / 2 = Σ μ g s, with μ = 0, 0.2 and 0.4.
    CHECK(puck.position().x == about(8 + (18.0 - 8) / 4, 0.1));
    CHECK(road.edge_material(road.edge_at(puck.contacts().at(0).point)).user_data == 7);

    road.set_edge_materials({{}, {}, {.surface_speed = 2}});
    run(world, 120);
    CHECK(puck.velocity().x == about(2, 0.01));
    road.set_shape(exact_chain({{-1, 0}, {40, 0}}));
    CHECK((road.edge_materials().empty() && steps_to_sleep(world) && world.validate().empty()));
}

TEST_CASE("a ball bounces by the edge of a loop that it strikes") {
    World world{in_space};
    const Shape room = exact_loop({{-2, -2}, {2, -2}, {2, 2}, {-2, 2}}).moved({}, 2 * pi);
    add_static(world, {}, room).collider().set_edge_materials({{}, {.restitution = 0.8f}, {}, {.restitution = 0.5f}});
    const Body ball = world.add({.velocity = {10, 0}}, circle(0.2f));
    run(world, 20);
    CHECK(ball.velocity().x == about(-8, 0.01));
    run(world, 40);
    CHECK(ball.velocity().x == about(4, 0.01));
}

TEST_CASE("the edge at a point is the nearest, on the line or far from it") {
    World world;
    const Collider line = add_static(world, {0, 3}, level_line(100, 100)).collider();
    for (const float height : {0.f, 0.3f, -40.f}) {
        for (int edge = 0; edge < 100; edge += 9) CHECK(line.edge_at({real(edge) - 49.9f, 3 + height}) == edge);
    }
}

TEST_CASE("a body passes a one-sided chain from behind unslowed, and lands on its front") {
    const Shape shape = GENERATE(circle(0.3f), box(0.6f, 0.6f));
    const Vec2 launch = GENERATE(Vec2{0, 9}, Vec2{5, 8}, Vec2{-70, 40}, Vec2{0, 45});
    const bool reversed = GENERATE(false, true);
    World world{on_earth};
    const Shape line = level_line(1000, 1400);
    add_static(world, {}, reversed ? line.moved({}, pi) : line,
               {.friction = 0, .solid_side = reversed ? SolidSide::Right : SolidSide::Left});
    const Body body = world.add({.position = {0, -2}, .velocity = launch, .fixed_rotation = true}, shape);
    const int rising = static_cast<int>(6 * launch.y);
    run(world, rising);
    const float time = real(rising) / 60;
    CHECK(distance(body.position(), Vec2{0, -2 - 5 * time * time} + time * launch) < 0.12f);
    run(world, rising + 30);
    CHECK(body.position().y == about(0.3, 0.02));
    CHECK(body.velocity().x == about(launch.x, 0.05));
}

TEST_CASE("a one-sided chain pushes out what is placed less than halfway into it, and cannot be dropped through") {
    World world{on_earth};
    add_static(world, {}, level_line(20, 20), solid_on_top);
    add_static(world, {0, -0.1f}, box(1, 0.2f), {.one_way = {0, 1}});
    const Body shallow = add_crate(world, {5, 0.2f}), deep = add_crate(world, {-5, -0.2f}),
               hero = add_crate(world, {0.7f, 0.5f});
    run(world, 10);
    hero.drop_through();
    run(world, 50);
    CHECK(shallow.position().y == about(0.5, 0.01));
    CHECK(hero.position().y == about(0.5, 0.01));
    CHECK(deep.position().y < -4);
}

TEST_CASE("a jagged loop that is solid inside lets bodies in at any speed, and none out") {
    World world{in_space};
    Rng random(3);
    std::vector<Vec2> star;
    star.reserve(14);
    for (int i = 0; i < 14; ++i) star.push_back((i % 2 == 0 ? 7.f : 4.f) * unit_vector(2 * pi * real(i) / 14));
    add_static(world, {}, loop(star), {.friction = 0, .restitution = 1, .solid_side = SolidSide::Left});
    std::vector<Body> bodies;
    for (int i = 0; i < 60; ++i) {
        const Vec2 outward = unit_vector(random.angle());
        bodies.push_back(world.add({.position = 9 * outward, .velocity = -random.uniform(5, 150) * outward},
                                   i % 2 == 0 ? circle(0.15f) : box(0.3f, 0.2f), {.filter = {.group = -1}}));
    }
    run(world, 240);
    const Shape inside = polygon(star);
    CHECK(std::ranges::count_if(bodies, [&](Body body) { return !inside.contains(body.position()); }) == 0);
}

TEST_CASE("a box slides without a snag from a one-sided chain onto a solid floor") {
    World world{on_earth};
    add_static(world, {-5, 0}, level_line(10, 10), {.friction = 0, .solid_side = SolidSide::Left});
    add_static(world, {10, -0.5f}, box(20, 1), {.friction = 0});
    const Body crate = world.add({.position = {-4, 0.495f}, .velocity = {4, 0}}, box(1, 1));
    run(world, 120);
    CHECK(crate.velocity().x == about(4, 1e-3));
}

TEST_CASE("rays and casts meet a one-sided chain only from its front") {
    World world;
    const Collider line = add_static(world, {}, level_line(20, 20), solid_on_top).collider();
    const Shape ball = circle(0.5f);
    for (const float slant : {0.f, 1.f, 5.f}) {
        const Vec2 above{-slant, 2}, below{slant, -2};
        CHECK(world.raycast(above, below).value().fraction == about(0.5, 1e-5));
        CHECK(world.shape_cast(ball, {above}, below - above).value().fraction == about(0.375, 1e-3));
        CHECK((!world.raycast(below, above) && !world.raycast_any(below, above) &&
               world.raycast_all(below, above).empty()));
        CHECK(!world.shape_cast(ball, {below}, above - below));
    }
    CHECK(world.shape_cast(ball, {{0.5f, 0.3f}}, {0, -1}));
    CHECK(!world.shape_cast(ball, {{0.5f, -0.3f}}, {0, -1}));
    line.set_solid_side(SolidSide::Right);
    CHECK((world.raycast({0, -1}, {0, 1}) && !world.raycast({0, 1}, {0, -1})));
}

TEST_CASE("each edge of a one-sided chain is drawn with a mark on its solid side") {
    struct Marks : DebugDraw {
        std::vector<Vec2> tips;
        void circle(const Transform& /*at*/, float /*radius*/, Color /*color*/) override {}
        void polygon(const Transform& /*at*/, std::span<const Vec2> /*corners*/, float /*radius*/, bool /*filled*/,
                     Color /*color*/) override {}
        void point(Vec2 /*at*/, Color /*color*/) override {}
        void text(Vec2 /*at*/, std::string_view /*text*/, Color /*color*/) override {}
        void line(Vec2 from, Vec2 to, Color /*color*/) override {
            if (from.x == to.x) tips.push_back(to);
        }
    } marks;
    World world;
    add_static(world, {}, level_line(2, 4), solid_on_top);
    world.draw(marks);
    CHECK(marks.tips == std::vector<Vec2>{{-1, 0.2f}, {1, 0.2f}});
}
