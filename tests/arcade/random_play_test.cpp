#include "arcade/playground.hpp"
#include "support/catch.hpp"
#include "support/counting_resource.hpp"

#include <bit>
#include <set>
#include <tuple>

using namespace rigid;
using namespace playground;

namespace {

bool is_solid_body(ArcadeBody body) { return !body.sensor() && !body.one_way(); }

/// In tiles, the deepest that any dynamic body lies in the level.
float deepest_in_level(const Mayhem& game) {
    const TileMap map = game.world.tile_layers()[0].map();
    const std::vector<ArcadeBody> bodies = game.world.bodies();
    float deepest = 0;
    for (const ArcadeBody body : bodies) {
        if (body.type() != BodyType::Dynamic || body.sensor()) continue;
        deepest = std::max(deepest, depth_in_tiles(body, map));
        for (const ArcadeBody other : bodies) {
            if (other.type() == BodyType::Static && is_solid_body(other))
                deepest = std::max(deepest, overlap(body, other));
        }
    }
    return deepest / game.unit;
}

/// The pairs, of a dynamic body and one that moves, that overlap without a crush to excuse it.
std::set<std::pair<ArcadeBody, ArcadeBody>> overlapping_pairs(const Mayhem& game) {
    std::set<std::pair<ArcadeBody, ArcadeBody>> pairs;
    const std::vector<ArcadeBody> bodies = game.world.bodies();
    for (const ArcadeBody a : bodies) {
        if (a.type() != BodyType::Dynamic || !is_solid_body(a)) continue;
        for (const ArcadeBody b : bodies) {
            if (a == b || !is_solid_body(b) || (b.type() == BodyType::Kinematic && a.crushed())) continue;
            if (overlap(a, b) > 2e-3f * game.unit) pairs.emplace(a, b);
        }
    }
    return pairs;
}

TEST_CASE("under random play and edits no arcade body ends inside the level, at any scale or place") {
    const auto [unit, origin, tolerance] =
        GENERATE(std::tuple{32.f, Vec2{}, 1e-3f}, std::tuple{0.01f, Vec2{-1, 1}, 1e-3f},
                 std::tuple{1.f, Vec2{20000, -30000}, 8e-3f});
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Mayhem game{seed, unit, origin};
        Rng rng{seed + 100};
        for (int step = 0; step < 200; ++step) {
            game.play(rng, true);
            CAPTURE(unit, seed, step);
            REQUIRE(deepest_in_level(game) < tolerance);
            REQUIRE(game.world.validate() == std::vector<std::string>{});  // NOLINT(*-size-empty): a failure shows it.
        }
    }
}

TEST_CASE("random play neither takes an arcade body through a wall nor makes two overlap") {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Mayhem game{seed, 32};
        Rng rng{seed + 200};
        game.world.step();
        auto before = overlapping_pairs(game);
        for (int step = 0; step < 200; ++step) {
            game.play(rng, false);
            CAPTURE(seed, step);
            const auto now = overlapping_pairs(game);
            REQUIRE(std::includes(before.begin(), before.end(), now.begin(), now.end()));
            before = now;
            const Aabb room = game.world.tile_layers()[0].map().bounds();
            const std::vector<ArcadeBody> bodies = game.world.bodies();
            REQUIRE(std::all_of(bodies.begin(), bodies.end(), [&](ArcadeBody body) {
                return body.type() != BodyType::Dynamic || body.sensor() || contains(room, body.bounds());
            }));
        }
    }
}

/// All of a step's events, as text.
std::string events_of(const PhysicsWorld& world) {
    const ArcadeEvents events = world.events();
    std::string words;
    for (const auto list : {events.contact_begin, events.contact_end, events.hit, events.crush, world.touches()}) {
        for (const ArcadeContact& contact : list) {
            for (const float value : {contact.point.x, contact.normal.y, contact.approach_speed, contact.depth})
                words += std::to_string(std::bit_cast<std::uint32_t>(value));
            words += std::to_string(contact.user_data_a ^ contact.user_data_b ^ contact.step) + ' ';
        }
        words += '\n';
    }
    for (const auto list : {events.moved, events.out_of_range}) {
        for (const ArcadeBody body : list) words += to_string(body.id());
    }
    return words;
}

TEST_CASE("arcade results and events do not depend on cell_size, nor on what was remembered of the step before") {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Mayhem fine{seed, 32, {}, 0.3f}, coarse{seed, 32, {}, 100}, forgetful{seed, 32};
        Rng first{seed}, second{seed}, third{seed};
        ArcadeSnapshot snapshot;
        for (int step = 0; step < 120; ++step) {
            if (step == 60) coarse.world.set_cell_size(50);
            fine.play(first, true);
            coarse.play(second, true);
            forgetful.world.save(snapshot);
            forgetful.world.restore(snapshot);  // After which every pair is looked at again.
            forgetful.play(third, true);
            CAPTURE(seed, step);
            REQUIRE(events_of(fine.world) == events_of(coarse.world));
            REQUIRE(events_of(fine.world) == events_of(forgetful.world));
        }
        REQUIRE(first_difference(fine.world, coarse.world).value_or(ArcadeDifference{}) == ArcadeDifference{});
        REQUIRE(fine.world.hash() == forgetful.world.hash());
    }
}

TEST_CASE("among resting arcade bodies, the touches after any edit are those that a whole search finds") {
    const auto make = [] {
        PhysicsWorld world{side_view};
        world.add_tile_map(TileMap::from_rows({"#......#", "#..--..#", "########"}, {32, 32}));
        for (int i = 0; i < 36; ++i) {
            const float column = static_cast<float>(i % 12), row = static_cast<float>(i - i % 12) / 12;
            world.add({.position = {40 + 16 * column, 58 - 20 * row}, .size = {16, 8 + column}, .drag = {900, 0}});
        }
        world.add({.type = BodyType::Static, .position = {60, 50}, .radius = 20, .sensor = true});
        return world;
    };
    const auto edit = [](PhysicsWorld& world, Rng rng) {
        const std::vector<ArcadeBody> bodies = world.bodies();
        const ArcadeBody body = bodies[static_cast<std::size_t>(rng.integer(0, static_cast<int>(bodies.size()) - 1))];
        const BodyType other_type = body.type() == BodyType::Static ? BodyType::Dynamic : BodyType::Static;
        switch (rng.integer(0, 60)) {
            case 0: return body.set_user_data(rng.bits());
            case 1: return body.set_events(!body.events());
            case 2: return body.set_enabled(!body.enabled());
            case 3: return body.set_type(other_type);
            case 4: return body.set_one_way(!body.one_way());
            case 5: return body.kick({0, -100});
            case 6: return body.teleport(body.position() - Vec2{0, 1});
            case 7: return world.remove(body), void(world.add({.position = {120, -40}, .radius = 6}));
            case 8: return world.tile_layers()[0].set_kind(Tile::Solid, {.user_data = rng.bits()});
            case 9:
                return world.set_bounds(rng.chance(0.5f) ? std::optional(Aabb{{32, -99}, {224, 64}}) : std::nullopt);
            default: return;
        }
    };
    PhysicsWorld remembering = make(), forgetful = make();
    ArcadeSnapshot snapshot;
    for (std::uint64_t step = 0; step < 600; ++step) {
        for (PhysicsWorld* world : {&remembering, &forgetful}) edit(*world, Rng{step});
        forgetful.save(snapshot);
        forgetful.restore(snapshot);
        for (PhysicsWorld* world : {&remembering, &forgetful}) world->step();
        CAPTURE(step);
        REQUIRE(events_of(remembering) == events_of(forgetful));
    }
    CHECK(remembering.touches().size() > 20);
}

TEST_CASE("under random play each arcade contact that begins ends exactly once") {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Mayhem game{seed, 32};
        std::set<std::tuple<ArcadeBody, ArcadeBody, int, int, bool>> open;
        int faults = 0, begun = 0;
        const auto key = [](const ArcadeContact& of) { return std::tuple{of.a, of.b, of.column, of.row, of.sensor}; };
        game.world.on_contact_begin(
            [&](const ArcadeContact& of) { ++begun, faults += open.insert(key(of)).second ? 0 : 1; });
        game.world.on_contact_stay([&](const ArcadeContact& of) { faults += open.contains(key(of)) ? 0 : 1; });
        game.world.on_contact_end([&](const ArcadeContact& of) { faults += open.erase(key(of)) == 1 ? 0 : 1; });
        Rng rng{seed};
        for (int step = 0; step < 150; ++step) game.play(rng, true);
        for (const ArcadeBody body : game.world.bodies()) game.world.remove(body);
        game.world.step();
        CHECK(begun > 100);
        CHECK(faults == 0);
        CHECK(open.empty());
    }
}

TEST_CASE("a restored arcade world goes on exactly as if it had never left, also by way of bytes") {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Mayhem game{seed, 32}, peer{99, 32, {}, 1};
        Rng rng{seed};
        ArcadeSnapshot snapshot;
        for (int round = 0; round < 4; ++round) {
            CAPTURE(seed, round);
            game.world.save(snapshot);
            const auto replay = [](Mayhem& in, Rng inputs) {
                std::string story = events_of(in.world);
                for (int step = 0; step < 25; ++step) {
                    in.play(inputs, true);
                    story += events_of(in.world);
                }
                return story + std::to_string(in.world.hash());
            };
            const Rng inputs{rng.bits()};
            const std::string story = replay(game, inputs);
            game.world.restore(snapshot);
            REQUIRE(replay(game, inputs) == story);
            peer.world.restore(ArcadeSnapshot::from_bytes(snapshot.to_bytes()).value());
            REQUIRE(replay(peer, inputs) == story);
        }
    }
}

TEST_CASE("an arcade world that goes through bytes between any edit and the next step stays equal to its original") {
    const auto change_a_setting = [](PhysicsWorld& world, Rng rng) {
        const std::vector<ArcadeBody> bodies = world.bodies();
        const ArcadeBody body = bodies[static_cast<std::size_t>(rng.integer(0, static_cast<int>(bodies.size()) - 1))];
        const bool flag = rng.chance(0.7f);
        const float amount = rng.uniform(0.1f, 1);
        switch (rng.integer(0, 9)) {
            case 0: return body.set_type(static_cast<BodyType>(rng.integer(0, 2)));
            case 1: return body.set_size({30 * amount, 20});
            case 2: return body.set_max_slope(amount);
            case 3: return body.set_enabled(flag);
            case 4: return body.set_sensor(!flag);
            case 5: return body.set_events(flag);
            case 6: return body.set_gravity_scale(flag ? amount : -amount);
            case 7: return body.set_user_data(rng.bits());
            case 8: return world.set_bounds(Aabb{{40 * amount, 0}, {700, 500}});
            default: return world.tile_layers()[0].set_kind(Tile{6}, {.shapes = {box(20, 9).moved({16, 16}, amount)}});
        }
    };
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        Mayhem game{seed, 32}, twin{seed, 32};
        Rng rng{seed};
        ArcadeSnapshot snapshot;
        for (int step = 0; step < 80; ++step) {
            CAPTURE(seed, step);
            Rng inputs{rng.bits()}, same_inputs = inputs;
            for (Mayhem* each : {&game, &twin}) change_a_setting(each->world, inputs);
            twin.world.save(snapshot);
            twin.world = PhysicsWorld{};
            twin.world.restore(ArcadeSnapshot::from_bytes(snapshot.to_bytes()).value());
            REQUIRE(twin.world.validate().empty());
            game.play(inputs, true);
            twin.play(same_inputs, true);
            REQUIRE(first_difference(game.world, twin.world).value_or(ArcadeDifference{}).message.empty());
            REQUIRE(events_of(twin.world) == events_of(game.world));
        }
    }
}

TEST_CASE("steady arcade steps, saves and restores allocate nothing") {
    testing::CountingResource memory, fallback;
    Mayhem game{1, 32, {}, 1, &memory};
    game.world.on_contact_stay([](const ArcadeContact&) {});
    std::pmr::memory_resource* const usual = std::pmr::set_default_resource(&fallback);
    ArcadeSnapshot start;
    game.world.step();
    game.world.save(start);
    ArcadeSnapshot latest = start;
    std::pmr::set_default_resource(usual);

    // The second time round, no list passes its earlier peak.
    std::array<std::size_t, 2> counts{};
    for (std::size_t& count : counts) {
        game.world.restore(start);
        Rng rng{5};
        for (int step = 0; step < 200; ++step) {
            game.play(rng, false);
            game.world.save(latest);
        }
        count = memory.allocations() + fallback.allocations();
    }
    CHECK(fallback.allocations() > 0);
    CHECK(counts[1] == counts[0]);
}

TEST_CASE("arcade bodies that roam into new cells allocate nothing") {
    testing::CountingResource memory;
    {
        PhysicsWorld world{{.cell_size = 32, .memory = &memory}};
        for (int i = 0; i < 50; ++i)
            world.add({.position = {0, 40.f * static_cast<float>(i)}, .size = {8, 8}, .velocity = {500, 300}});
        steps(world, 20);
        const std::size_t warm = memory.allocations();
        steps(world, 500);
        CHECK(memory.allocations() == warm);
    }
    CHECK(memory.bytes_in_use() == 0);
}

TEST_CASE("a pile of arcade bodies comes to rest, without overlap, and falls when its floor goes") {
    const float circles = GENERATE(0.f, 0.5f, 1.f);
    PhysicsWorld world{side_view};
    TileMap map{10, 30, {32, 32}};
    map.fill(map.cells(), Tile::Solid);
    map.fill({1, 0, 8, 29}, Tile::Empty);
    map.fill({1, 12, 8, 1}, Tile::Solid);
    const TileLayer layer = world.add_tile_map(map);
    Rng rng{3};
    for (int i = 0; i < 96; ++i) {
        ArcadeBodyDef def{
            .position = map.cell_center(1 + i % 8, i / 8), .velocity = {rng.uniform(-90, 90), 0}, .drag = {50, 0}};
        def.mass = rng.chance(0.3f) ? 1000 : 1;
        def.size = rng.point_in({{16, 16}, {30, 30}});
        if (rng.chance(circles)) def.radius = std::exchange(def.size, {}).x / 2;
        world.add(def);
    }
    const std::vector<ArcadeBody> bodies = world.bodies();
    for (const float highest : {0.f, 17 * 32.f}) {
        steps(world, 400);
        world.update(5 * tick);
        CAPTURE(circles, highest);
        CHECK(world.events().moved.empty());
        float deepest = 0, top = unlimited, speed = 0;
        for (const ArcadeBody body : bodies) {
            for (const ArcadeBody other : bodies) deepest = std::max(deepest, other != body ? overlap(body, other) : 0);
            top = std::min(top, body.bounds().min.y);
            speed = std::max(speed, length(body.velocity()));
        }
        CHECK(deepest < 0.01f);
        CHECK(top > highest);
        CHECK(speed == 0);
        layer.fill({1, 12, 8, 1}, Tile::Empty);
    }
}

}  // namespace
