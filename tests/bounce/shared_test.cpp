// Bounces that inelastic contacts and joints share, their energy, and how they end.
#include <cmath>
#include <vector>

#include "bounce/balls.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// One of three shapes, about a metre long.
Shape any_shape(const Rig& rig, int index) {
    if (index % 3 == 0) return circle(0.4f * rig.meter);
    if (index % 3 == 1) return box(0.9f * rig.meter, 0.5f * rig.meter);
    return capsule(rig.at(-0.3f, 0), rig.at(0.3f, 0), 0.2f * rig.meter);
}

/// Sixteen places within 2.3 m of the origin, along each axis.
BodyDef thrown_from_grid(const Rig& rig, Rng& rng, int index) {
    const int row = index / 4;
    return {.position = 1.2f * rig.at(real(index % 4) - 1.5f, real(row) - 1.5f),
            .angle = rng.angle(),
            .velocity = rig.meter * Vec2{rng.uniform(-3, 3), rng.uniform(-3, 3)}};
}

}  // namespace

TEST_CASE("a ball bounces on what lies on the ground as it does on the ground") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{1};
    for (int i = 0; i < 10; ++i) {
        Rig rig{scale};
        add_floor(rig.world);
        const int planks = 1 + i % 5;
        const float mass = std::pow(10.f, rng.uniform(-2, 1)), restitution = rng.uniform(0.4f, 1);
        for (int k = 0; k < planks; ++k) rig.block({.position = rig.at(0, 0.1f + 0.2f * real(k))}, {2, 0.2f}, mass);
        rig.play(0.3f);
        const float rest = 0.2f * real(planks) + 0.5f, drop = rng.uniform(1, 2);
        const Body ball = add_ball(rig, {rng.uniform(-0.6f, 0.6f), rest + drop}, {},
                                   {.density = scale.kilogram / (rig.meter * rig.meter), .restitution = restitution});
        float apex = 0;
        rig.play(1.3f, [&] { apex = maximum(apex, ball.velocity().y > 0 ? rig.position(ball).y - rest : 0); });
        CAPTURE(scale.hz, scale.meter, planks, mass, restitution, drop);
        CHECK(apex == about(restitution * restitution * drop, 0.04 * drop));
    }
}

TEST_CASE("a ball bounces on a pyramid of crates much as it does on the ground") {
    const int rows = GENERATE(5, 6, 7);
    const float mass = GENERATE(0.3f, 1.f), radius = 0.25f;
    World world{sleepless};
    add_floor(world);
    add_pyramid(world, rows);
    run(world, 60);
    const Body ball = world.add({.position = {0, real(rows) + 0.5f}, .velocity = {0, -8}, .gravity_scale = 0},
                                circle(radius), {.density = mass / (pi * radius * radius), .restitution = 0.7f});
    run(world, 6);
    CHECK(ball.velocity().y / 8 == about(0.7, 0.03));
}

TEST_CASE("a ball and a row of inelastic crates part as two bodies would") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{2};
    for (int i = 0; i < 8; ++i) {
        Rig rig{scale, {}};
        const float restitution = rng.uniform(0.3f, 1);
        const Body ball = add_ball(rig, {-rng.uniform(1.1f, 1.5f), 0}, {4, 0}, {.restitution = restitution});
        std::vector<Body> crates;
        float mass = 0;
        for (int k = 0; k <= i; ++k) {
            crates.push_back(add_crate(rig.world, rig.at(real(k), 0), {.density = rng.uniform(0.1f, 2)}));
            mass += crates.back().mass();
        }
        rig.play(0.3f);
        const float shared = 4 * (1 + restitution) * ball.mass() / (ball.mass() + mass);
        CAPTURE(scale.hz, scale.meter, i);
        CHECK(rig.velocity(ball).x == about(shared - 4 * restitution, 0.1));
        for (const Body crate : crates) CHECK(rig.velocity(crate).x == about(shared, 0.1));
    }
}

TEST_CASE("welded bodies bounce as one body of the same shape") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{3};
    for (int i = 0; i < 8; ++i) {
        Rig rig{scale, {}};
        add_floor(rig.world, {.friction = 0});
        const ColliderDef foot{.restitution = rng.uniform(0.5f, 1)}, head{.density = rng.uniform(0.2f, 20)};
        const Vec2 offset = 1.5f * unit_vector(rng.uniform(1.2f, 1.9f));
        const Body low = add_ball(rig, {-9, 0.7f}, {0, -2}, foot);
        const Body high = add_ball(rig, Vec2{-9, 0.7f} + offset, {0, -2}, head);
        rig.world.add_weld_joint({.a = low, .b = high, .anchor = low.position()});
        const Body whole = add_ball(rig, {0, 0.7f}, {}, foot);
        whole.add(circle(0.5f * rig.meter).moved(rig.meter * offset), head);
        whole.set_velocity(rig.at(0, -2));
        rig.play(0.2f);
        CAPTURE(scale.hz, scale.meter, i);
        const Vec2 momentum = low.mass() * rig.velocity(low) + high.mass() * rig.velocity(high);
        CHECK(distance(momentum / whole.mass(), rig.velocity(whole)) < 0.04f);
        CHECK(high.angular_velocity() == about(whole.angular_velocity(), 0.04));
    }
}

TEST_CASE("a ball bounces off a hinged bar by the bar's inertia about its hinge") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{4};
    for (int i = 0; i < 8; ++i) {
        Rig rig{scale, {}};
        const float arm = rng.uniform(1, 3.5f), restitution = rng.uniform(0.5f, 1);
        const Body bar = rig.world.add({.position = rig.at(2, 0)}, box(4 * rig.meter, 0.2f * rig.meter),
                                       {.density = rng.uniform(0.5f, 5), .friction = 0});
        rig.world.add_revolute_joint({.a = rig.world.ground(), .b = bar, .anchor = Vec2{}});
        const Body ball = add_ball(rig, {arm, 0.8f}, {0, -2}, {.restitution = restitution});
        rig.play(0.2f);
        const float felt = (bar.inertia() / (rig.meter * rig.meter) + 4 * bar.mass()) / (arm * arm);
        const float struck = -2 * (1 + restitution) * ball.mass() / (ball.mass() + felt);
        CAPTURE(scale.hz, scale.meter, i);
        CHECK(bar.angular_velocity() * arm == about(struck, 0.03));
        CHECK(rig.velocity(ball).y == about(struck + 2 * restitution, 0.03));
    }
}

TEST_CASE("contacts and joints report the impulse of a bounce that they share") {
    Rig rig{{60, 1, 1}, {}};
    const Body post = add_crate(rig.world, {});
    const WeldJoint weld = rig.world.add_weld_joint({.a = rig.world.ground(), .b = post, .anchor = Vec2{}});
    const Body ball = add_ball(rig, {-1.5f, 0}, {4, 0}, {.restitution = 0.5f});
    std::vector<Contact> hits;
    rig.world.on_hit([&](const Contact& hit) { hits.push_back(hit); });
    float held = 0;
    rig.play(0.5f, [&] { held += length(weld.reaction_force()) / 60; });
    REQUIRE(hits.size() == 1);
    CHECK(hits[0].approach_speed == about(4, 1e-3));
    CHECK(hits[0].impulse == about(6 * ball.mass(), 0.01));
    CHECK(held == about(6 * ball.mass(), 0.01));
}

TEST_CASE("each impact along a row is a hit") {
    Rig rig{{60, 1, 1}, {}};
    for (int i = 0; i < 4; ++i) add_ball(rig, {real(i), 0}, {});
    add_ball(rig, {-1.5f, 0}, {3, 0});
    std::vector<float> speeds;
    rig.world.on_hit([&](const Contact& hit) { speeds.push_back(hit.approach_speed); });
    rig.play(0.5f);
    CHECK(speeds.size() == 4);
    for (const float speed : speeds) CHECK(speed == about(3, 1e-3));
}

TEST_CASE("a kinematic bat gives the far ball of a row twice its speed") {
    Rig rig{GENERATE(any_scale()), {}};
    rig.world.add({.type = BodyType::Kinematic, .position = rig.at(-1.3f, 0), .velocity = rig.at(2, 0)},
                  box(rig.meter, rig.meter));
    add_ball(rig, {}, {});
    const Body far = add_ball(rig, {1, 0}, {});
    rig.play(0.5f);
    CHECK(rig.velocity(far).x == about(4, 0.01));
}

TEST_CASE("no mix of shapes, masses, friction and restitution gains energy") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{5};
    for (int round = 0; round < 6; ++round) {
        Rig rig{scale, {}};
        add_room(rig, 2.5f, {});
        for (int i = 0; i < 16; ++i) {
            const BodyDef def = thrown_from_grid(rig, rng, i);
            rig.world.add(def, any_shape(rig, i),
                          {.density = std::pow(10.f, rng.uniform(-1.5f, 1.5f)),
                           .friction = round % 2 == 0 ? 0 : rng.uniform(0, 2),
                           .restitution = clamp(rng.uniform(-0.5f, 2), 0.f, 1.f)});
        }
        const float start = energy_of(rig.world);
        float lowest = start, gain = 0;
        rig.play(2, [&] {
            lowest = minimum(lowest, energy_of(rig.world));
            gain = maximum(gain, energy_of(rig.world) - lowest);
        });
        CAPTURE(scale.hz, scale.meter, round);
        CHECK(gain / start < 0.002f);
    }
}

TEST_CASE("a crowd of elastic shapes keeps its energy") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{6};
    Rig rig{scale, {}};
    add_room(rig, 3, lossless);
    for (int i = 0; i < 16; ++i) rig.world.add(thrown_from_grid(rig, rng, i), any_shape(rig, i), lossless);
    const float start = energy_of(rig.world);
    rig.play(10);
    CAPTURE(scale.hz, scale.meter);
    CHECK(energy_of(rig.world) / start == about(0.985, 0.016));
}

TEST_CASE("a tumbling elastic plank neither climbs nor sinks") {
    const Scale scale = GENERATE(any_scale());
    Rng rng{7};
    for (int i = 0; i < 4; ++i) {
        Rig rig{scale};
        add_floor(rig.world);
        rig.block({.position = rig.at(0, 3), .angle = rng.angle(), .angular_velocity = rng.uniform(-3, 3)}, {2, 0.3f},
                  1, lossless);
        const float start = energy_of(rig.world);
        float most = 0;
        rig.play(10, [&] { most = maximum(most, energy_of(rig.world)); });
        CAPTURE(scale.hz, scale.meter, i);
        CHECK(most / start < 1.03f);
        CHECK(energy_of(rig.world) / start > 0.85f);
    }
}

TEST_CASE("a heavy ball comes back from a wall with a light one in between") {
    const Scale scale = GENERATE(any_scale());
    const float ratio = GENERATE(30.f, 1e3f, 1e5f);
    Rig rig{scale, {}};
    add_static(rig.world, rig.at(1, 0), box(rig.meter, 4 * rig.meter));
    add_ball(rig, {}, {});
    const Body heavy = add_ball(rig, {-1.3f, 0}, {2, 0}, {.density = ratio, .friction = 0, .restitution = 1});
    const float start = energy_of(rig.world);
    rig.play(0.5f);
    CAPTURE(scale.hz, scale.meter, ratio);
    CHECK(rig.velocity(heavy).x == about(-2, 0.1));
    CHECK(energy_of(rig.world) / start < 1.001f);
}

TEST_CASE("a bouncy pile falls asleep") {
    const Scale scale = GENERATE(any_scale());
    const float restitution = GENERATE(0.3f, 0.9f);
    World world{{.gravity = {0, -10 * scale.meter}, .units_per_meter = scale.meter, .hz = scale.hz}};
    add_floor(world);
    for (const float side : {-3.f, 3.f})
        add_static(world, scale.meter * Vec2{side, 20}, box(scale.meter, 40 * scale.meter));
    Rng rng{8};
    for (int i = 0; i < 40; ++i) {
        const int row = i / 4;
        const Vec2 place{1.1f * real(i % 4) + rng.uniform(-1.7f, -1.6f), 1 + 1.1f * real(row)};
        world.add({.position = scale.meter * place}, circle(scale.meter * rng.uniform(0.3f, 0.5f)),
                  {.restitution = restitution, .rolling_resistance = 0.05f});
    }
    CAPTURE(scale.hz, scale.meter, restitution);
    CHECK(steps_to_sleep(world, static_cast<int>(15 * scale.hz)));
}

TEST_CASE("a bumper sends a ball off faster than it came") {
    Rig rig{GENERATE(any_scale()), {}};
    add_static(rig.world, {}, circle(rig.meter), {.restitution = 1.5f});
    const Body ball = add_ball(rig, {-1.8f, 0}, {3, 0});
    rig.play(0.3f);
    CHECK(rig.velocity(ball).x == about(-4.5, 0.01));
}

TEST_CASE("fifty balls that land on planks at once bounce as one does") {
    Rig rig{{60, 1, 1}};
    add_floor(rig.world);
    std::vector<Body> balls;
    for (int i = 0; i < 50; ++i) {
        rig.block({.position = {3 * real(i) - 75, 0.05f}}, {2, 0.1f}, 0.05f);
        balls.push_back(add_ball(rig, {3 * real(i) - 75, 0.7f}, {0, -10}, {.restitution = 0.8f}));
    }
    rig.play(0.1f);
    const double landing = std::sqrt(102.0), time = (landing - 10) / 10;
    for (const Body ball : balls) CHECK(ball.velocity().y == about(0.8 * landing - 10 * (0.1 - time), 0.15));
}

TEST_CASE("a churning heap takes nothing from the bounces beside it") {
    Rig rig{{60, 1, 1}, {}};
    Rng rng{9};
    for (int i = 0; i < 900; ++i) {
        const int row = i / 30;
        add_ball(rig, {real(i % 30), 5 + real(row)}, {rng.uniform(-5, 5), rng.uniform(-5, 5)}, {.restitution = 0.2f});
    }
    Body last = add_ball(rig, {-1, 0}, {3, 0});
    for (int i = 0; i < 100; ++i) last = add_ball(rig, {real(i), 0}, {});
    const Body dull = add_ball(rig, {0, -3}, {3, 0}, {.restitution = 0.2f});
    add_static(rig.world, {1, -3}, box(1, 1));
    rig.world.step();
    CHECK(last.velocity().x == about(3, 1e-3));
    CHECK(dull.velocity().x == about(-0.6, 1e-3));
}
