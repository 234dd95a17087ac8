// Changing a World's tiles while it runs.
#include <rigid/arcade/tile_layer.hpp>

#include "support/counting_resource.hpp"
#include "support/tiles.hpp"

#include <set>

using namespace rigid;
using namespace rigid::arcade;
using namespace testing;

namespace {

/// Two rows, whose top is at y = 0.
TileLayer add_slab(World& world, Tile top = Tile::Solid) {
    TileMap map{32, 2, {1, 1}};
    map.fill(map.cells(), Tile::Solid);
    map.fill({0, 0, 32, 1}, top);
    return add_tile_map(world, map, YAxis::Up);
}

/// Returns the number of begins and ends.
std::size_t step_counting_events(World& world, int steps) {
    std::size_t events = 0;
    for (int step = 0; step < steps; ++step) {
        world.step();
        events += world.events().contact_begin.size() + world.events().contact_end.size();
    }
    return events;
}

TEST_CASE("digging wakes what lay on the tile, and nothing else on the same merged piece") {
    World world{on_earth};
    const TileLayer layer = add_slab(world, GENERATE(Tile::Solid, Tile::OneWay));
    const Body victim = world.add({.position = {8.5f, 0.3f}}, box(0.6f, 0.6f));
    const std::array others{add_crate(world, {3, 0.5f}), add_crate(world, {12, 0.5f}), add_crate(world, {16, 0.5f}),
                            world.add({.position = {5, 0.4f}}, circle(0.4f))};
    step_counting_events(world, 60);
    REQUIRE(world.stats().awake_bodies == 0);

    // Under the others, so that their floor is cut right where they lie.
    for (const int column : {3, 4, 12}) layer.set(column, 1, Tile::Empty);
    layer.set(8, 0, Tile::Empty);
    CHECK(world.stats().awake_bodies == 1);
    CHECK(world.touches().size() == 5);
    world.step();
    REQUIRE(world.events().contact_end.size() == 1);
    CHECK(world.events().contact_end[0].b == victim);
    CHECK(world.events().contact_begin.empty());
    step_counting_events(world, 20);
    CHECK(victim.position().y < 0);
    for (const Body body : others) {
        CHECK_FALSE(body.awake());
        CHECK(body.contacts().size() == 1);
    }

    layer.remove();
    for (const Body body : others) CHECK(body.awake());
    CHECK(step_counting_events(world, 1) == 4);
}

TEST_CASE("a tower does not feel its floor being cut anew in every step") {
    const bool asleep = GENERATE(false, true);
    const auto sway = [&](bool edited) {
        World world{asleep ? on_earth : sleepless};
        const TileLayer layer = add_slab(world);
        const std::vector<Body> tower = add_tower(world, 10, 6);
        step_counting_events(world, 150);
        float fastest = 0;
        for (int step = 0; step < 40; ++step) {
            if (edited) layer.set(5 + step % 3, 1, step % 6 < 3 ? Tile::Empty : Tile::Solid);
            if (asleep && step == 20) {
                REQUIRE(world.stats().awake_bodies == 0);
                tower[0].wake();
            }
            REQUIRE(step_counting_events(world, 1) == 0);
            fastest = maximum(fastest, length(tower.back().velocity()));
        }
        return fastest;
    };
    CHECK(sway(true) < sway(false) + 2e-3f);
}

TEST_CASE("a body in sensor tiles stays in them through an edit") {
    World world{in_space};
    TileMap map{8, 8, {1, 1}};
    map.fill(map.cells(), map.add_kind({.sensor = true}));
    const TileLayer layer = add_tile_map(world, map, YAxis::Down);
    const Body crate = add_crate(world, {4, 4});
    CHECK(step_counting_events(world, 60) == 1);
    layer.set(4, 4, Tile::Empty);
    CHECK(crate.contacts().size() == 1);
    CHECK(step_counting_events(world, 2) == 0);
    layer.fill({2, 2, 4, 4}, Tile::Empty);
    CHECK(step_counting_events(world, 2) == 1);
    CHECK_FALSE(crate.awake());
}

TEST_CASE("a drop through one-way tiles survives an edit") {
    World world{on_earth};
    const TileLayer layer = add_slab(world, Tile::OneWay);
    const Body crate = add_crate(world, {4, 0.5f});
    step_counting_events(world, 10);
    crate.drop_through();
    layer.set(10, 0, Tile::Empty);
    step_counting_events(world, 60);
    CHECK(crate.position().y == about(-0.5, 0.02));
}

TEST_CASE("a tile that is set under a sleeping body lifts it") {
    World world{on_earth};
    const TileLayer layer = add_tile_map(world, TileMap::from_rows({"...", "###"}, {1, 1}), YAxis::Up);
    const Body crate = add_crate(world, {1.5f, -0.5f});
    step_counting_events(world, 60);
    REQUIRE_FALSE(crate.awake());
    layer.fill({0, 0, 3, 1}, layer.add_kind({.left = 0.25f, .right = 0.25f}));
    step_counting_events(world, 60);
    CHECK(crate.position().y == about(-0.25, 0.02));
}

TEST_CASE("an edited layer is what a fresh one would be, and its bodies and events stay sound") {
    Rng rng{GENERATE(1u, 2u, 3u)};
    TileMap map = random_map(rng, 24, 20, 0.25f);
    World world{{.gravity = {0, 10}}};
    const TileLayer layer = add_tile_map(world, map, YAxis::Down);
    for (int i = 0; i < 25; ++i)
        world.add({.position = rng.point_in(map.bounds())}, i % 2 == 0 ? box(0.7f, 0.5f) : circle(0.3f));

    std::set<std::pair<Collider, Collider>> touching;
    world.on_contact_begin([&](const Contact& c) { REQUIRE(touching.emplace(c.collider_a, c.collider_b).second); });
    world.on_contact_end([&](const Contact& c) { REQUIRE(touching.erase({c.collider_a, c.collider_b}) == 1); });
    for (int step = 0; step < 150; ++step) {
        for (int edit = rng.integer(0, 2); edit > 0; --edit) {
            const TileRect area{rng.integer(-1, 23), rng.integer(-1, 19), rng.integer(1, 3), rng.integer(1, 3)};
            const Tile tile = random_tile(rng, map.kind_count(), 0.3f);
            map.fill(area, tile);
            layer.fill(area, tile);
        }
        if (step % 30 == 29) {
            const auto tile = static_cast<Tile>(rng.integer(1, 7));
            const TileKind kind{.left = rng.uniform(), .one_way = rng.chance(0.3f), .friction = rng.uniform()};
            map.set_kind(tile, kind);
            layer.set_kind(tile, kind);
        }
        world.step();
        REQUIRE(touching.size() == world.touches().size());
    }

    World fresh{{.gravity = {0, 10}}};
    const TileLayer twin = add_tile_map(fresh, map, YAxis::Down);
    REQUIRE(layer.map() == map);
    for (int id = 1; id < map.kind_count(); ++id) {
        const Collider ours = layer.collider(static_cast<Tile>(id)), theirs = twin.collider(static_cast<Tile>(id));
        CHECK(ours.shape() == theirs.shape());
        CHECK(ours.bounds() == theirs.bounds());
        CHECK(ours.friction() == theirs.friction());
        CHECK(ours.one_way() == theirs.one_way());
    }
    for (const Body body : world.bodies()) {
        if (body != layer.body()) world.remove(body);
    }
    for (int trial = 0; trial < 100; ++trial) {
        const Vec2 from = rng.point_in(map.bounds()), to = rng.point_in(map.bounds());
        REQUIRE(world.raycast(from, to).value_or(RayHit{}).fraction ==
                fresh.raycast(from, to).value_or(RayHit{}).fraction);
        REQUIRE(world.query_point(from).size() == fresh.query_point(from).size());
    }
    world.step();
    CHECK(touching.empty());
    CHECK(world.stats().pairs == 0);
}

TEST_CASE("no body sleeps in mid-air, wherever the ground is dug") {
    Rng rng{GENERATE(1u, 2u)};
    TileMap map{40, 12, {1, 1}};
    map.fill(map.cells(), Tile::Solid);
    World world{on_earth};
    const TileLayer layer = add_tile_map(world, map, YAxis::Up);
    std::vector<Body> crates;
    crates.reserve(12);
    for (int i = 0; i < 12; ++i)
        crates.push_back(world.add({.position = {2 + 3.1f * real(i), 0.3f}, .fixed_rotation = true}, box(0.6f, 0.6f)));
    for (int round = 0; round < 6; ++round) {
        for (int edit = 0; edit < 30; ++edit) layer.set(rng.integer(0, 39), rng.integer(0, round), Tile::Empty);
        step_counting_events(world, 120);
        for (const Body crate : crates) {
            const Vec2 feet = crate.position() - Vec2{0, 0.35f};
            REQUIRE_FALSE(crate.awake());
            REQUIRE((layer.body().contains(feet - Vec2{0.32f, 0}) || layer.body().contains(feet + Vec2{0.32f, 0})));
        }
    }
}

TEST_CASE("a large map adds no pairs and no allocations to a step") {
    CountingResource memory;
    World world{{.gravity = {0, -10}, .allow_sleep = false, .memory = &memory}};
    TileMap map{300, 300, {1, 1}};
    map.fill(map.cells(), Tile::Solid);
    add_tile_map(world, map, YAxis::Up);
    add_crate(world, {8, 0.5f});
    step_counting_events(world, 10);
    const std::size_t allocations = memory.allocations();
    step_counting_events(world, 10);
    CHECK(world.stats().pairs == 1);
    CHECK(memory.allocations() == allocations);
}

}  // namespace
