#include <thread>
#include <utility>

#include "support/counting_resource.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Side by side: loads that land on towers at different times, and braced frames that swing.
void add_yard(World& world, int plots) {
    add_static(world, {0, -0.5f}, box(2000, 1));
    for (int plot = 0; plot < plots; ++plot) {
        const float x = 12 * real(plot);
        add_tower(world, 4, x);
        add_crate(world, {x + 0.1f, 4.6f + 0.2f * real(plot % 7)}, {.density = 400});
        std::vector<Body> knots;
        for (int i = 0; i < 6; ++i) {
            const Body knot = world.add({.position = {x + 6 + 0.5f * real(i), 8 + real(i % 2)}}, circle(0.1f));
            for (int back = 1; back <= minimum(i, 2); ++back)
                world.add_distance_joint({.a = knots[static_cast<std::size_t>(i - back)], .b = knot});
            knots.push_back(knot);
        }
        world.add_revolute_joint({.a = world.ground(), .b = knots[0], .anchor = knots[0].position()});
    }
}

}  // namespace

TEST_CASE("exact islands go on to the bit from a snapshot, and from its bytes") {
    World world{on_earth};
    add_yard(world, 7);
    run(world, GENERATE(1, 12, 20, 27, 70));
    Snapshot saved;
    world.save(saved);
    run(world, 40);
    const std::uint64_t expected = world.hash();

    world.restore(saved);
    run(world, 40);
    CHECK(world.hash() == expected);

    World other;
    other.restore(Snapshot::from_bytes(saved.to_bytes()).value());
    run(other, 40);
    CHECK(other.hash() == expected);
}

TEST_CASE("exact islands are counted, and give the same bits on any threads and instruction set") {
    constexpr int plots = 90;
    const auto play = [&](int threads, Simd simd) {
        World world{{.gravity = {0, -10}, .threads = threads, .simd = simd}};
        add_yard(world, plots);
        run(world, 2);
        CHECK(world.stats().exact_islands >= plots);
        run(world, 35);
        return world.hash();
    };
    const std::uint64_t expected = play(1, Simd::Scalar);
    for (const Simd simd : supported_simd()) CHECK(play(3, simd) == expected);
}

TEST_CASE("a steady exact step allocates nothing") {
    CountingResource memory;
    World world{{.gravity = {0, -10}, .allow_sleep = false, .memory = &memory}};
    add_yard(world, 3);
    run(world, 600);
    const std::size_t before = memory.allocations();
    run(world, 300);
    CHECK(world.stats().exact_islands >= 3);
    CHECK(memory.allocations() == before);
}

TEST_CASE("a girder that was too long to solve exactly is, once it has been cut") {
    World world{sleepless};
    std::vector<Body> knots;
    for (int i = 0; i < 600; ++i) {
        const Body knot =
            world.add({.type = i < 2 ? BodyType::Static : BodyType::Dynamic, .position = {0.5f * real(i), real(i % 2)}},
                      circle(0.1f));
        for (int back = 1; back <= 2 && i >= 2; ++back)
            world.add_distance_joint({.a = knots[static_cast<std::size_t>(i - back)], .b = knot});
        knots.push_back(knot);
    }
    run(world, 10);
    CHECK(world.stats().exact_islands == 0);
    for (std::size_t i = 30; i < knots.size(); ++i) world.remove(knots[i]);
    int solved = 0;
    for (int step = 0; step < 70; ++step) {
        world.step();
        solved += world.stats().exact_islands;
    }
    CHECK(solved > 0);
}

TEST_CASE("a wall with heavy bricks all through it is left to the iterations") {
    World world{sleepless};
    add_floor(world);
    for (int row = 0; row < 6; ++row) {
        for (int i = 0; i < 12 - row; ++i)
            add_crate(world, {real(i) + 0.5f * real(row), real(row) + 0.5f},
                      {.density = (i + row) % 4 == 0 ? 20.f : 1.f});
    }
    for (int step = 0; step < 120; ++step) {
        world.step();
        REQUIRE(world.stats().exact_islands == 0);
    }
}

TEST_CASE("a churning heap of mixed masses is left to the iterations") {
    World world{sleepless};
    const Body drum = world.add({.type = BodyType::Kinematic, .angular_velocity = 1});
    for (int side = 0; side < 4; ++side) drum.add(box(9, 1).moved({0, 4}).moved({}, real(side) * pi / 2));
    for (int i = 0; i < 100; ++i) {
        const int row = i / 10;
        world.add({.position = 0.6f * Vec2{real(i % 10) - 4.5f, real(row) - 4.5f}}, box(0.5f, 0.5f),
                  {.density = i % 7 == 0 ? 100.f : 1.f});
    }
    run(world, 120);
    int solved = 0;
    for (int step = 0; step < 300; ++step) {
        world.step();
        solved += world.stats().exact_islands;
    }
    CHECK(solved < 100);  // The few that fly off together.
}

TEST_CASE("a great tangle of weighted ropes is left to the iterations, and its joints hold") {
    World world{sleepless};
    std::vector<Joint> hinges;
    for (int rope = 0; rope < 6; ++rope) {
        Body last = world.ground();
        for (int i = 0; i < 40; ++i) {
            const Vec2 from{12 * real(rope) + 0.5f * real(i), 0};
            const Body link = world.add({.position = from + Vec2{0.25f, 0}}, capsule({-0.2f, 0}, {0.2f, 0}, 0.08f),
                                        {.density = i == 39 ? 20.f : 1.f});
            hinges.push_back(world.add_revolute_joint({.a = std::exchange(last, link), .b = link, .anchor = from}));
        }
    }
    int solved = 0;
    float widest = 0;
    for (int step = 0; step < 200; ++step) {
        world.step();
        solved += world.stats().exact_islands;
        for (const Joint hinge : hinges) widest = maximum(widest, distance(hinge.anchor_a(), hinge.anchor_b()));
    }
    CHECK(solved < 20);
    CHECK(widest < 0.08f);  // The radius of a link.
}
