#include <rigid/rigid.hpp>

#include <memory>
#include <optional>
#include <stdexcept>

#include "robustness/careless.hpp"
#include "robustness/fail_each.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// A little of everything that a game does.
void play_a_level(World& world) {
    TileGrid grid{8, 2, {1, 1}, {-4, 0}};
    grid.fill(grid.cells(), grid.add_kind({}));
    const TileBody tiles = world.add_tile_grid(grid, YAxis::Up);
    const std::vector<Body> tower = add_tower(world, 2);
    const Body hook = world.add({.position = {2, 1}, .name = "a name that is long enough to allocate"},
                                polygon({{0, 0}, {1, 0}, {1, 1}, {0.5f, 0.2f}, {0, 1}}));
    const Body link = world.add({.position = {2, 3}}, capsule({}, {0, 0.5f}, 0.1f));
    world.add_revolute_joint({.a = world.ground(), .b = link, .anchor = {2, 4}});
    world.add_revolute_joint({.a = link, .b = hook, .anchor = {2, 2.5f}}, {.break_force = 1});
    add_static(world, {-2, 0}, box(2, 2), {.sensor = true}).collider().set_effect(Water{});
    world.add({.position = {-3, 0.6f}, .velocity = {90, 0}, .bullet = true}, circle(0.1f));
    const Body lift = world.add({.type = BodyType::Kinematic, .position = {9, 0}}, box(1, 1));
    world.add({.position = {0, -max_coordinate}, .velocity = {0, -300}}, circle(1));

    const Connection hits = world.scoped(tower[0].on_hit([&](const Contact&) { world.add({.position = {20, 0}}); }));
    const Connection stays = world.scoped(world.on_contact_stay([](const Contact&) {}));
    Snapshot halfway;
    for (int step = 0; step < 6; ++step) {
        lift.move_to({9, real(step)});
        hook.apply_force({1, 0});
        world.update(1.f / 30);
        if (step == 1) world.save(halfway);
        if (step == 2) tiles.set(4, 0, 0);
        if (step == 3) world.restore(Snapshot::from_bytes(halfway.to_bytes()).value());
    }
    tower[1].collider().set_shape(circle(0.5f));
    tower[1].set_type(BodyType::Static);
    hook.sleep();
    world.explode({.radius = 9, .speed = 1});
    world.shift_origin({1, 0});
    world.remove(tower[0]);
    world.step();
    static_cast<void>(world.query_aabb({{-9, -9}, {9, 9}}).size() + world.touches().size() + world.dump().size());
}

TEST_CASE("whichever allocation fails, nothing leaks, and the world is sound or can be restored") {
    World expected{on_earth};
    Snapshot start;
    expected.save(start);
    play_a_level(expected);

    int damaged = 0;
    const std::size_t allocations = fail_each([&](std::size_t successes, bool& sound) {
        std::optional<World> world;
        const bool failed = runs_out_after(successes, [&] { play_a_level(world.emplace(on_earth)); });
        if (!world) return failed;
        damaged += world->damaged() ? 1 : 0;
        sound = world->damaged() || world->validate().empty();
        if (successes % 8 == 7) return failed;  // It is destroyed as it is.
        world->restore(start);
        if (successes % 4 == 0) {
            play_a_level(*world);
            sound = sound && world->hash() == expected.hash();
        }
        sound = sound && world->validate().empty();
        return failed;
    });
    CHECK(allocations > 300);
    CHECK(damaged > 100);
}

TEST_CASE("a restore that runs out of memory can be done again") {
    World source{on_earth};
    play_a_level(source);
    Snapshot saved;
    source.save(saved);
    const std::size_t allocations = fail_each([&](std::size_t successes, bool& sound) {
        World world;
        const bool failed = runs_out_after(successes, [&] { world.restore(saved); });
        world.restore(saved);
        sound = world.hash() == source.hash() && world.validate().empty();
        return failed;
    });
    CHECK(allocations > 10);
}

TEST_CASE("a visitor or a predicate that throws leaves the world as it was") {
    World world{on_earth};
    add_floor(world);
    add_tower(world, 3);
    world.step();
    const std::uint64_t before = world.hash();
    const auto throws = [](const auto& /*found*/) -> bool { throw std::runtime_error{"enough"}; };
    CHECK_THROWS_WITH(world.query_point({0, 0.5f}, {}, throws), "enough");
    CHECK_THROWS_WITH(world.query_aabb({{-9, -9}, {9, 9}}, {}, throws), "enough");
    CHECK_THROWS_WITH(world.query_shape(circle(1), {}, {}, throws), "enough");
    CHECK_THROWS_WITH(world.raycast_all({0, 9}, {0, -9}, {}, throws), "enough");
    CHECK_THROWS_WITH(world.raycast({0, 9}, {0, -9}, {.accept = throws}), "enough");
    CHECK_THROWS_WITH(world.shape_cast(circle(1), {{0, 9}}, {0, -18}, {.accept = throws}), "enough");
    CHECK_THROWS_WITH(world.nearest_point({}, 1, {.accept = throws}), "enough");

    CHECK((!world.damaged() && world.hash() == before && world.validate().empty()));
    CHECK(add_crate(world, {5, 1}).valid());  // No lock is left on.
}

TEST_CASE("a listener may destroy or replace its world") {
    auto world = std::make_unique<World>(on_earth);
    add_floor(*world);
    add_tower(*world, 3);
    const bool replace = GENERATE(false, true);
    int calls = 0;
    world->on_contact_begin([&](const Contact&) {
        ++calls;
        if (replace) {
            *world = World{};
        } else {
            world.reset();
        }
    });
    world->update(0.1f);
    CHECK(calls == 1);
    CHECK((replace ? world->step_count() == 0 && world->bodies().empty() : world == nullptr));
}

TEST_CASE("a body that leaves the range is disabled and reported, and can come back") {
    World world{on_earth};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f});
    const BodyType type = GENERATE(BodyType::Dynamic, BodyType::Kinematic);
    const Body runaway =
        world.add({.type = type, .position = {max_coordinate - 8, 0}, .velocity = {360, 0}}, circle(1));
    std::vector<Body> heard;
    world.on_out_of_range([&](Body body) { heard.push_back(body); });
    runaway.on_out_of_range([&](Body body) { heard.push_back(body); });

    world.step();
    CHECK(heard.empty());
    world.step();
    CHECK(heard == std::vector{runaway, runaway});
    CHECK(world.events().out_of_range.size() == 1);
    CHECK((!runaway.enabled() && runaway.velocity() == Vec2{} && runaway.position().x == max_coordinate - 2));

    runaway.teleport({5, 1});
    runaway.set_enabled(true);
    run(world, 30);
    CHECK(heard.size() == 2);
    CHECK(runaway.position().y == about(1, 0.01));
    CHECK(crate.position().y == about(0.5, 0.01));
}

TEST_CASE("a body whose motion overflows does not spoil the ground or bodies apart from it") {
    World world{on_earth};
    const Body floor = add_floor(world), crate = add_crate(world, {0, 0.5f}), speck = add_crate(world, {9, 0.5f});
    speck.set_mass({1e-15f, {}, 1e-30f});
    for (int i = 0; i < 10; ++i) {
        speck.apply_force({max_magnitude, -max_magnitude}, {max_coordinate, 0});
        world.step();
        REQUIRE(world.validate().empty());
    }
    CHECK(is_finite(speck.position()));
    CHECK((floor.position() == Vec2{0, -0.5f} && floor.velocity() == Vec2{}));
    CHECK(distance(crate.position(), {0, 0.5f}) < 0.01f);
}

TEST_CASE("what passes a limit is refused before any work is done") {
    const auto circle_of = [](std::size_t count) {
        std::vector<Vec2> points(count);
        for (std::size_t i = 0; i < count; ++i)
            points[i] = 100 * unit_vector(2 * pi * static_cast<float>(i) / static_cast<float>(count));
        return points;
    };
    CHECK(hull(circle_of(max_hull_corners)).points().size() == max_hull_corners);
    CHECK(try_hull(circle_of(max_hull_corners + 1)).error().code() == ErrorCode::LimitExceeded);
    CHECK(try_polygon(circle_of(max_polygon_corners + 1)).error().code() == ErrorCode::LimitExceeded);
    CHECK(refuses(ErrorCode::LimitExceeded, [] { static_cast<void>(chain(std::vector<Vec2>(max_shape_points + 1))); }));
    CHECK(error_from([] { const TileGrid grid{max_grid_side + 1, 1, {1, 1}}; }));

    World world;
    const TileBody tiles = world.add_tile_grid({max_grid_side, max_grid_side, {1, 1}}, YAxis::Down);
    const TileId solid = tiles.add_kind({});
    const std::size_t allocations = heap_allocations();
    CHECK(refuses(ErrorCode::LimitExceeded, [&] { tiles.fill(tiles.grid().cells(), solid); }));
    CHECK(heap_allocations() - allocations < 50);
    CHECK((!world.damaged() && tiles.at(0, 0) == 0));
}

}  // namespace
