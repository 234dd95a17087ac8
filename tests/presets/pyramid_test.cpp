#include <rigid/presets/pyramid.hpp>

#include "presets/stage.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("a preset pyramid has a triangular number of boxes, and rests where it is built") {
    Stage stage(GENERATE(false, true));
    stage.lay_floor();
    const presets::Pyramid stack = presets::add_pyramid(
        stage.world,
        {.position = stage.at(2, 0), .rows = 8, .box_size = stage.meter * Vec2{1, 0.5f}, .gap = 0.2f * stage.meter});
    REQUIRE(stack.bodies().size() == 8 * 9 / 2);
    CHECK(distance(stack.bodies().front().position(), stage.at(2 - 3.5f * 1.2f, 0.25f)) < 1e-4f * stage.meter);
    CHECK(steps_to_sleep(stage.world, 120));
    CHECK(distance(stack.bodies().back().position(), stage.at(2, 3.75f)) < 0.04f * stage.meter);

    stack.remove(stage.world);
    stack.remove(stage.world);
    CHECK_THROWS_WITH(presets::add_pyramid(stage.world, {.rows = 0}), StartsWith("add_pyramid: rows is 0"));
    CHECK(stage.world.bodies().size() == 1);
}
