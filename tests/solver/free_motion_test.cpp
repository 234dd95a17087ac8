#include <cmath>

#include "support/counting_resource.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("a thrown body follows a parabola at any rate, to within half a substep") {
    const int hz = GENERATE(30, 60, 240);
    const float scale = GENERATE(1.f, 0.5f, -2.f, 0.f);
    World world{{.gravity = {0, -10}, .hz = real(hz)}};
    const Body ball = world.add({.position = {1, 2}, .velocity = {3, 4}, .gravity_scale = scale}, circle(1));
    run(world, 2 * hz);
    const float substep = 1 / real(hz * world.tuning().substeps);
    CHECK(distance(ball.velocity(), {3, 4 - 20 * scale}) < 2e-3f);
    CHECK(distance(ball.position(), {7, 10 - 20 * scale * (1 + substep / 2)}) < 2e-3f);
}

TEST_CASE("damping decays speed exponentially, and the world's adds to the body's") {
    World world{in_space};
    const Body body = world.add(
        {.velocity = {6, 8}, .angular_velocity = 10, .linear_damping = 0.5f, .angular_damping = 2}, box(1, 1));
    run(world, 60);
    CHECK(length(body.velocity()) == about(10 * std::exp(-0.5), 1e-3));
    CHECK(body.angular_velocity() == about(10 * std::exp(-2), 1e-3));

    Tuning tuning = world.tuning();
    tuning.linear_damping = 0.25f;
    tuning.angular_damping = 0.5f;
    world.set_tuning(tuning);
    body.set_linear_damping(1);
    body.set_angular_damping(0);
    run(world, 60);
    CHECK(length(body.velocity()) == about(10 * std::exp(-1.75), 1e-3));
    CHECK(body.angular_velocity() == about(10 * std::exp(-2.5), 1e-3));
}

TEST_CASE("a damped body falls at its terminal speed, and no damping reverses it") {
    World world{sleepless};
    const Body feather = world.add({.linear_damping = 2});
    const Body stuck = world.add({.velocity = {5, 0}, .linear_damping = 1e6f});
    run(world, 400);
    CHECK(feather.velocity().y == about(-10.0 / 2, 0.03));
    CHECK(stuck.position().x == about(0.5e-6, 0.5e-6));
}

TEST_CASE("forces and torques add up, and act for one step") {
    World world{in_space};
    const Body body = world.add({.position = {5, 5}}, box(2, 3).moved({1, 0}));
    const float mass = 6, inertia = 6.5f;
    body.apply_force({60, 0});
    body.apply_force({0, 120}, {8, 5});
    body.apply_torque(-60);
    for (int i = 0; i < 2; ++i) {
        world.step();
        CHECK(distance(body.velocity(), Vec2{1, 2} / mass) < 1e-5f);
        CHECK(body.angular_velocity() == about((2 * 2 - 1) / inertia, 1e-5));
    }
}

TEST_CASE("forces do not pile up while a game is paused with steps of no length") {
    World world{in_space};
    const Body body = add_crate(world, {});
    for (int frame = 0; frame < 10; ++frame) {
        body.apply_force({60, 0});
        world.step(0);
    }
    body.apply_force({60, 0});
    world.step();
    CHECK(body.velocity().x == about(1, 1e-5));
}

TEST_CASE("any number of forces between two steps add up, and take no more memory than a few") {
    CountingResource memory;
    World world{{.gravity = {}, .memory = &memory}};
    const Body left = add_crate(world, {}), right = add_crate(world, {5, 0});
    const std::size_t before = memory.bytes_in_use();
    for (int i = 0; i < 60000; ++i) {
        left.apply_force({-1 / 1024.f, 0});
        right.apply_force({i % 2 == 0 ? 1000.f : -1000.f, 0});
    }
    CHECK(memory.bytes_in_use() < before + 2000);
    world.step();
    CHECK(left.velocity().x == about(-1000.0 / 1024, 1e-5));
    CHECK(right.velocity() == Vec2{});
}

TEST_CASE("an impulse changes momentum at once") {
    World world{in_space};
    const Body body = world.add({.position = {5, 5}}, box(2, 3));
    body.apply_impulse({3, 0});
    body.apply_impulse({0, 6}, {7, 1});
    body.apply_angular_impulse(2);
    CHECK(distance(body.mass() * body.velocity(), {3, 6}) < 1e-5f);
    CHECK(angular_momentum(body) == about(-5 * 3 + 7 * 6 + 2, 1e-4));
    CHECK(distance(body.velocity_at({6, 5}), body.velocity() + Vec2{0, body.angular_velocity()}) < 1e-5f);
}

TEST_CASE("only dynamic bodies feel gravity, forces and damping") {
    World world{on_earth};
    const Body wall = world.add({.type = BodyType::Static, .velocity = {1, 0}}, box(1, 1));
    const Body lift = world.add(
        {.type = BodyType::Kinematic, .velocity = {1, 0}, .angular_velocity = 2, .linear_damping = 5}, box(1, 1));
    for (const Body body : {wall, lift}) {
        body.apply_force({0, 100});
        body.apply_impulse({0, 100}, {1, 0});
        CHECK(body.mass() == 0);
    }
    run(world, 60);
    CHECK(wall.pose() == Pose{});
    CHECK(wall.velocity() == Vec2{});
    CHECK(distance(lift.position(), {1, 0}) < 1e-5f);
    CHECK(lift.angle() == about(2, 1e-5));
}

TEST_CASE("a body spins about its centre of mass, and its angle counts turns") {
    const float spin = GENERATE(-7.f, 300.f);
    World world{in_space};
    const Body wheel = world.add({.angle = 20, .angular_velocity = spin}, circle(0.5f).moved({2, 0}));
    const Vec2 center = 2 * unit_vector(20);
    run(world, 600);
    CHECK(wheel.angular_velocity() == spin);
    CHECK_THAT(wheel.angle(), WithinRel(20 + 10 * spin, 1e-5f));
    CHECK(distance(wheel.center_of_mass(), center) < 1e-5f);
    CHECK(distance(wheel.world_point({2, 0}), center) < 1e-5f);
    CHECK(distance(wheel.local_point(center), {2, 0}) < 1e-5f);
    CHECK(distance(wheel.world_vector({1, 0}), unit_vector(wheel.angle())) < 1e-3f);
    CHECK(distance(wheel.local_vector(unit_vector(wheel.angle())), {1, 0}) < 1e-3f);
}

TEST_CASE("max_speed caps how fast a body goes") {
    World world{on_earth};
    const Body ball = world.add({.velocity = {3000, -4000}, .gravity_scale = 0}, circle(1));
    world.step();
    CHECK(distance(ball.velocity(), {240, -320}) < 1e-3f);
    CHECK(distance(ball.position(), Vec2{240, -320} / 60) < 1e-3f);

    Tuning tuning = world.tuning();
    tuning.max_speed = 5;
    world.set_tuning(tuning);
    world.step();
    CHECK(distance(ball.velocity(), {3, -4}) < 1e-4f);
}

TEST_CASE("a locked axis or angle does not move, whatever pushes it") {
    World world{{.gravity = {3, -10}}};
    const Body bead = world.add({.velocity = {1, 1}, .locks = {.y = true}}, circle(0.5f));
    const Body piston = world.add({.position = {9, 0}, .velocity = {1, 1}, .locks = {.x = true}}, circle(0.5f));
    const Body upright = world.add({.position = {-9, 0}, .angular_velocity = 3, .fixed_rotation = true}, box(1, 2));
    bead.apply_impulse({0, 5});
    piston.apply_force({50, 0});
    upright.apply_torque(50);
    upright.set_angular_velocity(1);
    run(world, 60);
    CHECK(bead.position().y == 0);
    CHECK(bead.velocity().x == about(4, 1e-3));
    CHECK(piston.position().x == 9);
    CHECK(piston.velocity().y == about(-9, 1e-3));
    CHECK(upright.angle() == 0);
    CHECK(upright.inertia() == 0);

    bead.set_locks({.x = true});
    upright.set_fixed_rotation(false);
    upright.apply_angular_impulse(1);
    run(world, 6);
    CHECK(distance(bead.velocity(), {0, -1}) < 1e-4f);
    CHECK(upright.angular_velocity() == about(12.0 / (2 * 5), 1e-5));
}

TEST_CASE("mass follows the colliders, by the parallel axis theorem") {
    World world{in_space};
    const Body body = world.add({}, box(2, 1), {.density = 3});
    const Collider disc = body.add(circle(1).moved({4, 0}), {.density = 2 / pi});
    CHECK(body.mass() == about(8, 1e-5));
    CHECK(distance(body.center_of_mass(), {1, 0}) < 1e-5f);
    CHECK(body.inertia() == about(2.5 + 6 * 1 + 1 + 2 * 9, 1e-4));

    disc.set_density(6 / pi);
    CHECK(distance(body.center_of_mass(), {2, 0}) < 1e-5f);
    disc.set_shape(box(pi, 2));
    CHECK(body.mass() == about(18, 1e-4));
    world.remove(disc);
    CHECK(body.inertia() == about(2.5, 1e-5));
    CHECK(body.position() == Vec2{});

    CHECK(world.add({}).mass() == 1);
    CHECK(world.add({}, segment({}, {1, 0})).mass() == 1);
    CHECK(world.add({}, box(3, 3), {.density = 0}).mass() == 1);
}

TEST_CASE("mass set by hand holds until it is reset") {
    World world{in_space};
    const Body body = add_crate(world, {});
    const MassData mass{10, {0, 1}, 4};
    body.set_mass(mass);
    body.add(box(1, 1));
    body.set_type(BodyType::Static);
    body.set_type(BodyType::Dynamic);
    CHECK(body.mass_data() == mass);
    body.apply_impulse({20, 0}, {});
    CHECK(body.velocity().x == about(2, 1e-6));
    CHECK(body.angular_velocity() == about(5, 1e-6));

    body.set_mass({10, {}, 0});
    body.apply_angular_impulse(1);
    CHECK(body.angular_velocity() == 0);
    body.reset_mass();
    CHECK(body.mass() == about(2, 1e-6));
}

TEST_CASE("when the centre of mass moves, the points of a spinning body keep their velocities") {
    World world{in_space};
    const Body body = world.add({.velocity = {1, 0}, .angular_velocity = 2}, box(1, 1).moved({0, 1}));
    CHECK(body.velocity() == Vec2{1, 0});
    run(world, 10);
    const Vec2 before = body.velocity_at({3, 3});
    body.add(circle(1).moved({3, 0}));
    CHECK(distance(body.velocity_at({3, 3}), before) < 1e-5f);
}
