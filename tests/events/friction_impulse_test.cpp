#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("a contact's friction impulse is the momentum that it takes along the surface, in every step") {
    const float hz = GENERATE(30.f, 120.f), height = GENERATE(0.5f, 0.8f);
    World world{{.gravity = {0, -10}, .hz = hz}};
    add_floor(world, {.friction = 0.4f});
    const Body crate = world.add({.position = {0, height}, .velocity = {-4, 0}, .fixed_rotation = true}, box(1, 1),
                                 {.density = 3, .friction = 0.4f});
    float sum = 0;
    for (int step = 0; step < static_cast<int>(1.5f * hz); ++step) {
        const float before = crate.velocity().x;
        world.step();
        const float impulse = world.touches().empty() ? 0 : world.touches()[0].friction_impulse;
        REQUIRE(impulse == about(3 * absolute(crate.velocity().x - before), 1e-3));
        sum += impulse;
    }
    CHECK(sum == about(12, 0.02));
    crate.teleport({0, 9});
    world.step();
    CHECK(world.events().contact_end[0].friction_impulse == 0);
}

TEST_CASE("friction holds a load on a slope with its weight along it, also when it is solved exactly") {
    const float density = GENERATE(1.f, 1000.f);
    World world{{.gravity = {1, -10}, .allow_sleep = false}};
    const Body floor = add_floor(world);
    add_crate(world, {0, 0.5f});
    add_crate(world, {0, 1.5f}, {.density = density});
    run(world, density > 1 ? 2 : 60);
    CHECK((world.stats().exact_islands == 1) == (density > 1));
    CHECK(floor.contacts().at(0).friction_impulse * 60 == Approx(1 + density).epsilon(0.01));
}
