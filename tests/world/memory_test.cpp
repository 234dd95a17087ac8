#include <vector>

#include "support/counting_resource.hpp"
#include "support/failing_heap.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Counts what a world takes from its own resource, from the default one and from the heap.
class Metered {
public:
    Metered() = default;
    Metered(const Metered&) = delete;
    Metered& operator=(const Metered&) = delete;
    ~Metered() { std::pmr::set_default_resource(previous_); }

    template <class Work>
    std::size_t allocations_in(Work work) {
        const std::size_t before = total();
        work();
        return total() - before;
    }

    CountingResource own, fallback;

private:
    [[nodiscard]] std::size_t total() const { return own.allocations() + fallback.allocations() + heap_allocations(); }

    std::pmr::memory_resource* previous_ = std::pmr::set_default_resource(&fallback);
};

void add_tumbler(World& world) {
    const Body drum = world.add({.type = BodyType::Kinematic, .angular_velocity = 1});
    for (int side = 0; side < 4; ++side) drum.add(box(7, 1).moved({0, 3}).moved({}, real(side) * pi / 2));
    for (int row = -3; row <= 3; ++row) {
        for (int i = -3; i <= 3; ++i)
            world.add({.position = 0.6f * Vec2{real(i), real(row)}}, i % 2 == 0 ? box(0.5f, 0.5f) : circle(0.25f));
    }
}

void add_crank(World& world) {
    Body link = world.ground();
    for (int i = 0; i < 12; ++i) {
        const Body next = world.add({.position = {real(i) + 0.5f, 0}}, box(1, 0.2f), {.filter = {.group = -1}});
        world.add_revolute_joint({.a = link, .b = next, .anchor = {real(i), 0}, .motor = {2, i == 0 ? 1e3f : 0}});
        link = next;
    }
}

}  // namespace

TEST_CASE("a steady step allocates nothing") {
    Metered meter;
    World world{{.allow_sleep = false, .memory = &meter.own}};
    // An array grows at each new peak of its own, and in a chaotic scene those only get rarer.
    int tries = 8;
    SECTION("in a resting stack") {
        tries = 1;
        add_floor(world);
        add_pyramid(world, 8);
    }
    SECTION("in a tumbling pile") { add_tumbler(world); }
    SECTION("in a swinging chain") { add_crank(world); }

    const std::vector<Body> bodies = world.bodies();
    const auto play = [&](int steps) {
        for (int i = 0; i < steps; ++i) {
            bodies[1].apply_force({0, -1});
            world.step();
        }
    };
    CAPTURE(bodies.size());
    CHECK(meter.allocations_in([&] { play(30); }) > 0);
    std::size_t allocations = 1;
    for (; tries > 0 && allocations > 0; --tries) allocations = meter.allocations_in([&] { play(500); });
    CHECK(allocations == 0);
    CHECK(meter.fallback.allocations() == 0);
}

TEST_CASE("sleeping and waking again allocates nothing, and neither does looking") {
    Metered meter;
    World world{{.memory = &meter.own}};
    add_floor(world);
    const Body top = add_tower(world, 5).back();
    int naps = 0;
    const auto nap = [&] {
        top.wake();
        naps += steps_to_sleep(world) && world.raycast({0, 9}, {0, 0}) && world.hash() != 0 ? 1 : 0;
    };
    nap();
    nap();
    CHECK(meter.allocations_in(nap) == 0);
    CHECK(naps == 3);
    CHECK(meter.allocations_in([&] { naps = static_cast<int>(world.dump().size()); }) > 0);  // The heap is watched.
}

TEST_CASE("a world reuses the memory of what is removed, and returns it all") {
    Metered meter;
    const bool own = GENERATE(true, false);
    const CountingResource& used = own ? meter.own : meter.fallback;
    {
        World world{{.memory = own ? &meter.own : nullptr}};
        const auto play_level = [&] {
            add_floor(world);
            add_pyramid(world, 6);
            add_crank(world);
            run(world, 10);
            world.clear();
        };
        for (int i = 0; i < 10; ++i) play_level();
        const std::size_t settled = used.bytes_in_use();
        CHECK(settled > 0);
        for (int i = 0; i < 30; ++i) play_level();
        CHECK(used.bytes_in_use() <= settled + settled / 20);  // Bands trade places, and each keeps its capacity.
        add_tumbler(world);
        world.step();
    }
    CHECK(used.bytes_in_use() == 0);
}

TEST_CASE("a query with a visitor allocates nothing, however much it finds") {
    Metered meter;
    World world{{.memory = &meter.own}};
    for (int i = 0; i < 3000; ++i) add_static(world, {real(i), 0}, circle(0.4f));
    const Shape bar = box(7000, 1);
    int visits = 0;
    const auto count = [&](const auto&) { ++visits; };
    CHECK(meter.allocations_in([&] {
        world.raycast_all({-1, 0}, {3000, 0}, {}, count);
        world.query_aabb({{-1, -1}, {3000, 1}}, {}, count);
        world.query_shape(bar, {}, {}, count);
        world.query_point({}, {}, count);
    }) == 0);
    CHECK(visits == 9001);
}
