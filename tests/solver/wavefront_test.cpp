#include <thread>
#include <vector>

#include <rigid/engine/contacts/blocks.hpp>
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// A heap that is landing, with a chain, a paddle and a plank that has more contacts than there are colours.
/// `spaced` adds idle bodies between them, so that the scene lies across several rounds of a large world.
std::vector<Body> add_busy_scene(World& world, bool spaced) {
    std::vector<Body> bodies;
    const auto add_idle = [&](int count) {
        for (int i = 0; spaced && i < count; ++i) world.add(BodyDef{.gravity_scale = 0});
    };
    const auto add = [&](const BodyDef& def, const Shape& shape, const ColliderDef& material = {}) {
        add_idle(15);
        return bodies.emplace_back(world.add(def, shape, material));
    };
    add_floor(world);
    add_idle(3000);
    Rng random{3};
    for (int column = 0; column < 100; ++column) {
        const float x = 0.48f * real(column - 50);
        if (column == 10) add({.position = {x + 1, 2.35f}}, box(14, 0.2f));
        if (column == 60) add({.type = BodyType::Kinematic, .position = {x, 2}, .angular_velocity = 2}, box(2, 0.2f));
        for (int row = 0; row < 4; ++row) {
            add({.position = {x + random.uniform(-0.05f, 0.05f), 0.22f + 0.46f * real(row)}},
                random.uniform(0, 1) < 0.5f ? circle(0.25f) : box(0.44f, 0.44f),
                {.restitution = column % 9 == 0 ? 0.5f : 0, .rolling_resistance = column % 7 == 0 ? 0.1f : 0});
        }
        if (column < 75 || column > 85) continue;
        const Body before = column == 75 ? world.ground() : bodies[bodies.size() - 5];
        world.add_revolute_joint(
            {.a = before, .b = add({.position = {x, 2.2f}}, box(0.48f, 0.1f)), .anchor = {x - 0.24f, 2.2f}});
    }
    add_idle(static_cast<int>(detail::bodies_in_cache) - world.stats().bodies + 100);
    return bodies;
}

}  // namespace

TEST_CASE("a scene moves the same to the bit in a world that is larger than the cache") {
    World small{sleepless}, large{{.gravity = {0, -10}, .threads = GENERATE(1, 2), .allow_sleep = false}};
    const std::vector<Body> expected = add_busy_scene(small, false), found = add_busy_scene(large, true);
    run(small, 30);
    run(large, 30);
    int different = 0;
    for (std::size_t i = 0; i < found.size(); ++i) different += found[i].def() == expected[i].def() ? 0 : 1;
    CHECK(different == 0);
    CHECK(small.stats().contacts > 500);
}
