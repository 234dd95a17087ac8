// What a game may still hold when an arcade world is gone or rolled back. The sanitizers watch the memory.
#include "arcade/playground.hpp"
#include "robustness/careless.hpp"
#include "support/catch.hpp"

#include <memory>

using namespace rigid;
using namespace playground;
using testing::refuses;

namespace {

TEST_CASE("arcade handles and views are stale once their world is destroyed or replaced, whatever takes its place") {
    const auto fill = [](PhysicsWorld& level) {
        level.add_tile_map(TileMap::from_rows({".", "#"}, {32, 32}));
        level.add({.position = {16, 28}, .radius = 4, .velocity = {1, 0}});
        level.step();
    };
    auto world = std::make_unique<PhysicsWorld>(side_view);
    fill(*world);
    const ArcadeBody body = world->bodies()[0];
    const TileLayer layer = world->tile_layers()[0];
    const ArcadeEvents events = world->events();
    const View<ArcadeContact> touches = world->touches();
    const Connection listening = world->scoped(body.on_moved([](ArcadeBody) {}));
    REQUIRE((touches[0].layer == layer && events.moved[0] == body));

    const bool replaces = GENERATE(true, false);
    for (int level = 0; level < 3; ++level) {
        if (replaces) {
            *world = PhysicsWorld{side_view};
        } else {
            world.reset();
            world = std::make_unique<PhysicsWorld>(side_view);
        }
        fill(*world);
        CHECK((world->bodies()[0].id() == body.id() && world->tile_layers()[0].id() == layer.id()));
        CHECK((!body && !layer && !listening.connected()));
        CHECK(refuses(ErrorCode::StaleHandle, [&] { (void)body.position(); }));
        CHECK(refuses(ErrorCode::StaleHandle, [&] { body.kick({1, 0}); }));
        CHECK(refuses(ErrorCode::StaleHandle, [&] { layer.set(0, 0, Tile::Solid); }));
        CHECK(refuses(ErrorCode::StaleHandle, [&] { (void)touches[0]; }));
        CHECK(refuses(ErrorCode::StaleHandle, [&] { (void)events.moved[0]; }));

        const std::uint64_t hash = world->hash();
        world->remove(body), world->remove(layer), layer.remove();
        CHECK(world->hash() == hash);
        CHECK(world->query_point({16, 28}, {.ignore = body}).size() == 1);
    }
}

TEST_CASE("a World's tile layer is stale once that world is gone") {
    World world;
    const TileLayer layer = add_tile_map(world, {1, 1, {1, 1}}, YAxis::Up);
    world = World{};
    CHECK(add_tile_map(world, {1, 1, {1, 1}}, YAxis::Up).id() == layer.id());
    CHECK_FALSE(layer.valid());
    CHECK(refuses(ErrorCode::StaleHandle, [&] { (void)layer.at(0, 0); }));
}

TEST_CASE("an arcade body's listeners come back when its removal is rolled back, once each") {
    PhysicsWorld world;
    const ArcadeBody body = world.add({.radius = 1, .velocity = {1, 0}});
    int moves = 0;
    body.on_moved([&](ArcadeBody) { ++moves; });
    ArcadeSnapshot snapshot;
    world.save(snapshot);
    const int steps_without = GENERATE(0, 3);
    for (int round = 1; round <= 4; ++round) {
        world.remove(body);
        steps(world, steps_without);
        world.restore(snapshot);
        world.step();
        CHECK(moves == round);
    }
}

TEST_CASE("the listeners of removed arcade bodies are kept only while a snapshot holds the body") {
    PhysicsWorld world;
    const auto token = std::make_shared<int>();
    std::array<ArcadeSnapshot, 4> ring;
    for (std::size_t frame = 0; frame < 100; ++frame) {
        const ArcadeBody bullet = world.add({.radius = 1});
        bullet.on_hit([token](const ArcadeContact&) {});
        world.save(ring[frame % ring.size()]);
        world.remove(bullet);
        world.step();
        REQUIRE(token.use_count() == 1 + static_cast<long>(std::min(frame + 1, ring.size())));
    }
    ring = {};
    world.step();
    CHECK(token.use_count() == 1);
}

TEST_CASE("an arcade body that takes the id of one that was rolled back does not take its listeners") {
    PhysicsWorld world;
    ArcadeSnapshot snapshot;
    world.save(snapshot);
    const ArcadeBody first = world.add({.radius = 1, .velocity = {1, 0}});
    int moves = 0;
    first.on_moved([&](ArcadeBody) { ++moves; });
    world.restore(snapshot);
    REQUIRE(world.add({.radius = 1, .velocity = {1, 0}}).id() == first.id());
    world.step();
    CHECK(moves == 0);
}

}  // namespace
