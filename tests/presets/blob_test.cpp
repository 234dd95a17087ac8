#include <rigid/presets/blob.hpp>

#include <cmath>

#include "presets/stage.hpp"

using namespace rigid;
using namespace rigid::presets;
using namespace testing;

namespace {

struct Squash {
    float area = 1, height = 1;  ///< The least, as shares of those at the start.
};

Squash watch_blob(World& world, const Blob& blob, int steps) {
    const auto height = [&] {
        Range extent{unlimited, -unlimited};
        for (const Vec2 corner : blob.outline())
            extent = {minimum(extent.lower, corner.y), maximum(extent.upper, corner.y)};
        return extent.upper - extent.lower;
    };
    const Squash start{blob.area(), height()};
    Squash least;
    for (int i = 0; i < steps; ++i) {
        world.step();
        least = {minimum(least.area, blob.area() / start.area), minimum(least.height, height() / start.height)};
    }
    return least;
}

}  // namespace

TEST_CASE("a blob starts as a regular polygon, with the size and the mass of its disc") {
    World world;
    const int segments = GENERATE(12, 16, 24);
    const Blob blob =
        add_blob(world, {.position = {3, 4}, .radius = 2, .segments = segments, .material = {.density = 3}});
    const float ring = 2 - blob.skin_radius();
    CHECK(blob.area() == about(real(segments) / 2 * ring * ring * std::sin(2 * pi / real(segments)), 1e-3));
    CHECK(blob.mass() == about(12 * pi, 1e-3));
    CHECK(distance(blob.center_of_mass(), {3, 4}) < 1e-4f);
    blob.kick({1, 2});
    CHECK(distance(blob.velocity(), {1, 2}) < 1e-4f);
}

TEST_CASE("a dropped blob squashes, keeps its area within a tenth and falls asleep") {
    Stage stage(GENERATE(false, true));
    const int segments = GENERATE(12, 16, 24);
    CAPTURE(stage.meter, segments);
    stage.lay_floor();
    const float speed = real(GENERATE(4, 5, 6));
    const float fall = speed * speed / (2 * stage.gravity);
    const Blob blob = add_blob(stage.world, {.position = stage.at(0, 0.5f + fall), .segments = segments});
    const Squash least = watch_blob(stage.world, blob, 120);
    CHECK(least.height < 0.92f);
    CHECK(least.area > 0.9f);
    CHECK(steps_to_sleep(stage.world));
}

TEST_CASE("a blob that lands at half of its radius a step has its area back within five steps") {
    Stage stage(GENERATE(false, true));
    stage.lay_floor();
    const Blob blob = add_blob(stage.world, {.position = stage.at(0, 0.53f), .velocity = stage.at(0, -15)});
    const float area = blob.area();
    run(stage.world, 5);
    const float recovered = blob.area() / area;
    CHECK(recovered > 0.9f);
    CHECK(recovered * watch_blob(stage.world, blob, 60).area > 0.9f);
}

TEST_CASE("a blob keeps its area within a tenth under ten times its weight, and springs back") {
    Stage stage(GENERATE(false, true));
    stage.lay_floor();
    const Blob blob = add_blob(stage.world, {.position = stage.at(0, 0.5f)});
    const float area = blob.area();
    const Body press = stage.world.add({.position = stage.at(0, 1.5f), .fixed_rotation = true, .locks = {.x = true}},
                                       box(4 * stage.meter, stage.meter), {.density = 10 * pi / 16});
    const Squash least = watch_blob(stage.world, blob, 180);
    CHECK(least.height < 0.85f);
    CHECK(least.area > 0.9f);

    stage.world.remove(press);
    CHECK(steps_to_sleep(stage.world));
    CHECK(blob.area() / area > 0.97f);
}

TEST_CASE("a torn blob can still be used and removed, and a bad one is refused") {
    World world;
    CHECK_THROWS_WITH(add_blob(world, {.segments = 3}), "add_blob: segments is 3; it must be from 12 to 24");
    CHECK_THROWS_WITH(add_blob(world, {.material = {.sensor = true}}), ContainsSubstring("material.sensor is true"));
    CHECK(world.bodies().empty());

    const Blob blob = add_blob(world, {.name = "slime"});
    world.remove(world.find("slime.3"));
    CHECK(blob.outline().size() == 15);
    blob.remove(world);
    blob.remove(world);
    blob.kick({1, 0});
    CHECK(blob.area() == 0);
    CHECK(world.bodies().empty());
}
