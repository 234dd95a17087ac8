#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("a dominant body meets another as a moving wall would, whatever their masses") {
    const float density = GENERATE(0.01f, 1.f, 100.f), restitution = GENERATE(0.f, 0.5f);
    const bool made_first = GENERATE(false, true);
    World world{in_space};
    const Body first = world.add({}, circle(0.5f), {.restitution = restitution}), second = world.add({}, circle(0.5f));
    const Body boss = made_first ? first : second, other = made_first ? second : first;
    other.teleport({2, 0});
    other.collider().set_density(density);
    other.set_dominance(-3);
    boss.set_velocity({3, 0});
    run(world, 60);
    CHECK(boss.velocity() == Vec2{3, 0});
    CHECK(boss.position().x == about(3, 1e-4));
    CHECK(other.velocity().x == about(3 * (1 + restitution), 0.01));
}

TEST_CASE("equal dominances share momentum, and a kinematic body pushes any dominance") {
    World world{in_space};
    const Body left = world.add({.velocity = {2, 0}, .dominance = 5}, box(1, 1));
    const Body right = world.add({.position = {2, 0}, .dominance = 5}, box(1, 1));
    run(world, 60);
    CHECK(left.velocity().x == about(1, 0.01));
    CHECK(right.velocity().x == about(1, 0.01));
    world.add({.type = BodyType::Kinematic, .position = {5, 0}, .velocity = {-1, 0}, .dominance = -9}, box(1, 4));
    run(world, 120);
    CHECK(right.velocity().x == about(-1, 0.01));
}

TEST_CASE("an overlap with a dominant body is undone by the other alone") {
    World world{in_space};
    const Body boss = world.add({.dominance = 1}, box(1, 1));
    const Body crate = add_crate(world, {0.6f, 0.1f}, {.density = 50});
    run(world, 60);
    CHECK(boss.pose() == Pose{});
    CHECK(crate.position().x == about(1, 0.02));
}

TEST_CASE("a dominant body bears no load, and the load weighs on it when that is changed") {
    World world{sleepless};
    const Body floor = add_floor(world);
    const Body boss = world.add({.position = {0, 0.5f}, .dominance = 1}, box(1, 1));
    add_crate(world, {0, 1.5f}, {.density = 5});
    run(world, 60);
    CHECK(floor.contacts().at(0).impulse * 60 == about(10, 0.05));
    boss.set_dominance(0);
    run(world, 60);
    CHECK(floor.contacts().at(0).impulse * 60 == about(60, 0.3));
}

TEST_CASE("a load that is solved exactly rides on a dominant body, which moves as if it were empty") {
    const int threads = GENERATE(1, 2);
    World world{{.gravity = {0, -10}, .threads = threads}}, empty{on_earth};
    const auto add_lift = [](World& to) {
        return to.add({.position = {0, -0.5f}, .gravity_scale = 0, .dominance = 1}, box(6, 1), {.density = 0.01f});
    };
    const Body lift = add_lift(world), alone = add_lift(empty);
    add_tower(world, 3);
    const Body load = add_crate(world, {0, 3.5f}, {.density = 1000});
    int exact = 0;
    for (int step = 0; step < 120; ++step) {
        for (const Body body : {lift, alone}) body.accelerate({0.5f, 2});
        world.step();
        empty.step();
        exact += world.stats().exact_islands;
    }
    CHECK(exact > 0);
    CHECK(lift.pose() == alone.pose());
    CHECK(distance(load.position() - lift.position(), {0, 4}) < 0.03f);
    CHECK(distance(load.velocity(), {1, 4}) < 0.03f);
    CHECK(lift.contacts().at(0).impulse * 60 == Approx(1003 * 12).epsilon(0.02));
}

TEST_CASE("a dominant body that is itself solved exactly holds a heavy load, and feels none of it") {
    World world{sleepless};
    const Body floor = add_floor(world);
    const Body base = add_crate(world, {0, 0.5f}), deck = add_crate(world, {0, 1.5f}, {.density = 1000});
    for (const Body body : {base, deck}) body.set_dominance(1);
    add_crate(world, {0, 2.5f});
    const Body top = add_crate(world, {0, 3.5f}, {.density = 5000});
    int most = 0;
    for (int step = 0; step < 90; ++step) {
        world.step();
        most = maximum(most, world.stats().exact_islands);
    }
    CHECK(most == 2);
    CHECK(top.position().y == about(3.5, 0.03));
    CHECK(floor.contacts().at(0).impulse * 60 == Approx(10010).epsilon(0.01));
}

TEST_CASE("no sweep stops a dominant body, and nothing that it meets is left behind") {
    const bool boss_is_bullet = GENERATE(false, true), asleep = GENERATE(false, true);
    const float other_speed = boss_is_bullet && asleep ? 0 : -50;
    World world{in_space};
    const Body boss = world.add({.velocity = {120, 0}, .bullet = boss_is_bullet, .dominance = 1}, circle(0.1f));
    const Body other = world.add(
        {.position = {7.1f, 0}, .velocity = {other_speed, 0}, .bullet = !boss_is_bullet, .awake = other_speed != 0},
        circle(0.1f), {.density = 100});
    for (int step = 1; step <= 10; ++step) {
        world.step();
        REQUIRE(boss.position().x == about(2 * step, 1e-3));
        REQUIRE(other.position().x > boss.position().x + 0.1f);
        REQUIRE(world.validate().empty());
    }
    CHECK(other.velocity().x == about(120, 0.1));
}

TEST_CASE("what a dominant body crushes stays on its side of the wall, and is not thrown") {
    World world{on_earth};
    add_floor(world);
    add_static(world, {3.5f, 2}, box(1, 4));
    const Body boss = world.add({.position = {0, 1}, .fixed_rotation = true, .dominance = 1}, box(2, 2));
    const Body crate = add_crate(world, {2.5f, 0.5f});
    float fastest = 0;
    for (int step = 0; step < 240; ++step) {
        boss.set_velocity({step < 90 ? 1.f : -1.f, 0});
        world.step();
        fastest = maximum(fastest, length(crate.velocity()));
    }
    CHECK(crate.position().x < 2.52f);
    CHECK(fastest < 2);
}

TEST_CASE("a chain with any load hangs from a dominant body, which moves as if it were alone") {
    const int links = GENERATE(1, 3, 30);
    const float density = GENERATE(1.f, 300.f);
    const bool rods = GENERATE(false, true), boss_is_a = GENERATE(false, true);
    CAPTURE(links, density, rods, boss_is_a);
    World world{on_earth}, empty{on_earth};
    const BodyDef flying{.angular_velocity = 0.2f, .gravity_scale = 0, .dominance = 1};
    const Body boss = world.add(flying, box(1, 1), {.density = 0.01f});
    const Body alone = empty.add(flying, box(1, 1), {.density = 0.01f});
    std::vector<Joint> joints;
    Body last = boss;
    for (int i = 1; i <= links; ++i) {
        const Body link = world.add({.position = {0, -real(i)}}, circle(0.3f), {.density = i == links ? density : 1});
        const Body a = boss_is_a ? last : link, b = boss_is_a ? link : last;
        joints.push_back(rods ? Joint{world.add_distance_joint({.a = a, .b = b})}
                              : Joint{world.add_revolute_joint({.a = a, .b = b, .anchor = {0, 0.5f - real(i)}})});
        last = link;
    }
    for (int step = 0; step < 90; ++step) {
        for (const Body body : {boss, alone}) body.accelerate({0.5f, 1});
        world.step();
        empty.step();
    }
    CHECK(boss.pose() == alone.pose());
    const float hook = rods ? 0 : 0.5f;
    CHECK(distance(last.position(), boss.world_point({0, -hook})) == Approx(real(links) - hook).epsilon(0.01));
    CHECK(length(joints[0].reaction_force()) ==
          Approx(11 * 0.09 * pi * double{real(links - 1) + density}).epsilon(0.1));

    boss.set_dominance(0);
    run(world, 10);
    CHECK(boss.velocity().y < 0.5f);
    CHECK(world.validate().empty());
}
