#include <algorithm>
#include <array>
#include <limits>
#include <thread>
#include <vector>

#include "support/counting_resource.hpp"
#include "support/reference_shapes.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

enum class FloorBuild { Bodies, OneKinematicBody, Chains, Polygon };

/// From x = -0.5 to 11.5, with a seam of some kind in each metre or two.
void add_seamed_floor(World& world, FloorBuild build) {
    const Body platform = world.add({.type = BodyType::Kinematic});
    std::vector<Vec2> comb{{11.5f, 0}, {-0.5f, 0}};
    for (int i = 0; i < 12; ++i) {
        const float x = real(i);
        if (build == FloorBuild::Bodies) add_static(world, {x, -0.5f}, box(1, 1));
        if (build == FloorBuild::OneKinematicBody) platform.add(box(1, 1).moved({x, -0.5f}));
        if (build == FloorBuild::Chains) {
            // On bodies that are not one surface, so that only the ghosts can join them.
            world.add({.type = BodyType::Kinematic, .position = {x, 0}},
                      chain({{-0.5f, 0}, {0.5f, 0}}, {.before = Vec2{-1.5f, 0}, .after = Vec2{1.5f, 0}}));
        }
        comb.insert(comb.end(), {{x - 0.5f, -2}, {x, -0.5f}});
    }
    if (build == FloorBuild::Polygon) add_static(world, {}, polygon(comb));
}

auto every_floor_build() {
    return Catch::Generators::values(
        {FloorBuild::Bodies, FloorBuild::OneKinematicBody, FloorBuild::Chains, FloorBuild::Polygon});
}

Shape cup_outline() { return polygon({{-2, 0}, {2, 0}, {2, 3}, {1, 3}, {1, 1}, {-1, 1}, {-1, 3}, {-2, 3}}); }

/// Along y = 0, added out of order. A third of them have several pieces, which a ray along the row enters twice.
void add_long_row(World& world, int count) {
    const Shape cup = cup_outline().moved({0, -2}), ball = circle(1);
    for (int i = 0; i < count; ++i) add_static(world, {5 * real(i * 7 % count), 0}, i % 3 == 0 ? cup : ball);
}

constexpr Aabb all_of_the_row{{-10, -10}, {1e5f, 10}};

}  // namespace

TEST_CASE("a box cast down at a seamed floor always meets its top") {
    World world;
    add_seamed_floor(world, GENERATE(every_floor_build()));
    for (int i = 0; i <= 200; ++i) {
        const auto hit = world.shape_cast(box(0.8f, 0.8f), {{2 + 0.01f * real(i), 0.9f}}, {0.3f, -1});
        REQUIRE(hit);
        REQUIRE(distance(hit->normal, {0, 1}) < 1e-4f);
        REQUIRE(hit->fraction == about(0.5, 1e-4));
    }
}

TEST_CASE("a shape cast along a seamed floor, grazing or sunk, stops only at the wall") {
    World world;
    add_seamed_floor(world, GENERATE(every_floor_build()));
    const Body wall = add_static(world, {10.5f, 2}, box(1, 4));
    for (const Shape& shape : {box(0.8f, 0.8f), circle(0.4f)}) {
        for (const float gap : {0.f, 1e-7f, 1e-3f, -0.005f}) {
            CAPTURE(gap, shape.kind());
            CHECK(!world.shape_cast(shape, {{9, 0.4f + gap}}, {-8, 0}));
            const auto hit = world.shape_cast(shape, {{1, 0.4f + gap}}, {10, 0});
            REQUIRE(hit);
            CHECK(hit->body == wall);
            CHECK(hit->distance == about(8.6, 1e-4));
            CHECK(distance(hit->normal, {-1, 0}) < 1e-4f);
        }
    }
}

TEST_CASE("a neighbour buries a face from a cast only if it is solid for that cast") {
    const auto is_stopped = [](BodyType type, const ColliderDef& first_tile) {
        World world;
        world.add({.type = type, .position = {0, -0.5f}}, box(1, 1), first_tile);
        const Body second = add_static(world, {1, -0.5f}, box(1, 1));
        const auto hit = world.shape_cast(box(0.4f, 0.4f), {{0, 0.19f}}, {1, 0}, {.mask = 1, .sensors = true});
        return hit && hit->body == second;
    };
    CHECK(!is_stopped(BodyType::Static, {}));
    CHECK(is_stopped(BodyType::Dynamic, {}));
    CHECK(is_stopped(BodyType::Static, {.filter = {.category = 2}}));
    CHECK(is_stopped(BodyType::Static, {.sensor = true}));
    CHECK(is_stopped(BodyType::Static, {.one_way = {0, 1}}));
}

TEST_CASE("a cast that starts in touch hits only if it moves deeper") {
    World world;
    add_floor(world);
    const Pose resting{{0, 0.495f}};
    CHECK(world.shape_cast(box(1, 1), resting, {1, -1}).value().fraction == 0);
    CHECK(!world.shape_cast(box(1, 1), resting, {1, 1}));
    CHECK(!world.shape_cast(box(1, 1), resting, {}));
}

TEST_CASE("a ray from inside a shape, or without length, does not hit it") {
    const Shape cup = cup_outline().moved({1.5f, -2});
    const Shape ribbon = chain({{0, -2}, {0, 2}, {3, 2}, {3, -2}}).rounded(0.3f);
    for (const Shape& shape : {circle(2), box(2, 2), capsule({-1, 0}, {1, 0}, 1), hull({{-1, -1}, {2, 0}, {-1, 1}}),
                               cup, cup.rounded(0.2f), ribbon}) {
        World world;
        add_static(world, {}, shape);
        const Body behind = add_static(world, {8, 0}, box(1, 1));
        CHECK(world.raycast({}, {10, 0}).value().body == behind);
        CHECK(world.raycast_all({}, {10, 0}).size() == 1);
        CHECK(!world.raycast_any({}, {6, 0}));
        CHECK(!world.raycast({}, {}));
        CHECK(!world.raycast({-5, 0}, {-5, 0}));
        CHECK(world.raycast({-5, 0}, {}));
    }
}

TEST_CASE("the cuts of a concave polygon never show") {
    Rng rng{11};
    for (int trial = 0; trial < 40; ++trial) {
        World world;
        const Shape shape = polygon(reference::star_outline(rng, 14, 1, 4));
        const Body body = world.add({.position = rng.point_in({{-50, -50}, {50, 50}}), .angle = rng.angle()}, shape);
        const Points outline = shape.points();
        const auto is_outer = [&](Vec2 normal) {
            bool found = false;
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const Vec2 edge = outline[i] - outline[(i + 1) % outline.size()];
                found = found || distance(body.world_vector(perp(normalized(edge))), normal) < 1e-4f;
            }
            return found;
        };
        for (const Piece& piece : shape.pieces()) {
            Corner previous = piece.corners.back();
            for (const Corner& corner : piece.corners) {
                const Vec2 vertex = body.world_point(corner.point), heading = rng.direction();
                if (const auto hit = world.raycast(vertex - 10 * heading, vertex + heading))
                    REQUIRE((is_outer(hit->normal) && dot(hit->normal, heading) < 0));

                const Corner start = std::exchange(previous, corner);
                const Vec2 middle = lerp(start.point, corner.point, 0.5f);
                if (!shape.contains(middle + 1e-3f * start.normal)) continue;
                const Vec2 on_cut = body.world_point(middle);
                REQUIRE(!world.raycast(on_cut, on_cut + 10 * heading));
                REQUIRE(world.query_point(on_cut).size() == 1);
                const NearestHit nearest = world.nearest_point(on_cut).value();
                REQUIRE((nearest.distance == 0 && nearest.point == on_cut && is_outer(nearest.normal)));
            }
        }
    }
}

TEST_CASE("no ray leaks through a vertex or between tiles") {
    World world;
    add_seamed_floor(world, GENERATE(every_floor_build()));
    Rng rng{12};
    for (int i = 0; i < 500; ++i) {
        const Vec2 seam{real(rng.integer(1, 9)) + 0.5f, 0};
        const Vec2 back{i % 5 == 0 ? 0 : rng.uniform(-3, 3), rng.uniform(0.5f, 3)};
        const auto hit = world.raycast(seam + back, seam - 0.1f * back);
        REQUIRE(hit);
        REQUIRE(distance(hit->point, seam) < 1e-4f);
        REQUIRE(distance(hit->normal, {0, 1}) < 1e-4f);
    }
}

TEST_CASE("a long chain is found once, at its first crossing") {
    std::vector<Vec2> zigzag;
    for (int i = 0; i <= 10000; ++i) zigzag.push_back({real(i), i % 2 == 0 ? -1.f : 1.f});
    World world;
    add_static(world, {}, chain(zigzag));
    const std::vector<RayHit> hits = world.raycast_all({9000, 0}, {100, 0});
    REQUIRE(hits.size() == 1);
    CHECK(hits[0].point.x == about(8999.5, 1e-2));
    int visits = 0;
    world.query_aabb(all_of_the_row, {}, [&](Collider) { ++visits; });
    CHECK(visits == 1);
}

TEST_CASE("of colliders that tie, the first added wins") {
    World world;
    const Body first = add_static(world, {}, box(1, 1));
    for (int i = 0; i < 20; ++i) add_static(world, {}, box(1, 1));
    for (const float side : {-3.f, 3.f}) {
        CHECK(world.raycast({side, 0}, {}).value().body == first);
        CHECK(world.shape_cast(circle(0.2f), {{side, 0}}, {-side, 0}).value().body == first);
        CHECK(world.nearest_point({side, 0}).value().body == first);
        world.step();
    }
}

TEST_CASE("visitors get thousands of results in order, once each, without the world's memory") {
    CountingResource memory;
    World world{{.memory = &memory}};
    add_long_row(world, 5000);
    const std::size_t before = memory.allocations();
    std::vector<Collider> colliders;
    std::vector<float> distances;
    world.query_aabb(all_of_the_row, {}, [&](Collider collider) { colliders.push_back(collider); });
    world.raycast_all({-5, 0}, {25000, 0}, {}, [&](const RayHit& hit) { distances.push_back(hit.distance); });
    CHECK(memory.allocations() == before);

    CHECK(colliders.size() == 5000);
    CHECK(colliders == world.query_aabb(all_of_the_row));
    REQUIRE(distances.size() == 5000);
    for (int i = 0; i < 5000; ++i) REQUIRE(distances[i] == about(5 * i + 3.5, 0.6));

    int visits = 0;
    world.query_aabb(all_of_the_row, {}, [&](Collider) { return ++visits < 3000; });
    CHECK(visits == 3000);
}

TEST_CASE("a visitor may remove and add bodies") {
    World world;
    add_long_row(world, 5000);
    const std::vector<Body> bodies = world.bodies();
    std::size_t visits = 0;
    SECTION("what it removes is not visited") {
        world.query_aabb(all_of_the_row, {}, [&](Collider collider) {
            REQUIRE(collider.body() == bodies.at(2 * visits));
            world.remove(bodies[2 * visits]);
            world.remove(bodies[2 * visits + 1]);
            ++visits;
        });
        CHECK(visits == 2500);
        CHECK(world.bodies().empty());
    }
    SECTION("along a ray too") {
        world.raycast_all({-5, 0}, {25000, 0}, {}, [&](const RayHit& hit) {
            world.remove(world.raycast(hit.body.position() + Vec2{2.5f, 0}, {25000, 0}).value().body);
            ++visits;
        });
        CHECK(visits == 2500);
    }
    SECTION("nor what takes its place elsewhere") {
        world.query_aabb(all_of_the_row, {}, [&](Collider collider) {
            REQUIRE(collider.body() == bodies.at(visits));
            world.remove(bodies[bodies.size() - ++visits]);
            add_static(world, {0, 500}, circle(1));
        });
        CHECK(visits == 2500);
    }
    SECTION("adding does not keep the query going") {
        world.query_aabb(all_of_the_row, {}, [&](Collider collider) {
            add_static(world, collider.body().position(), circle(1));
            ++visits;
        });
        CHECK(visits == 5000);
    }
}

TEST_CASE("a query's predicate may read the world but not change it") {
    World world;
    const Body floor = add_floor(world);
    CHECK(world.raycast_any({0, 1}, {0, -1}, {.accept = [&](Collider) { return !world.query_point({}).empty(); }}));
    const QueryFilter removing{.accept = [&](Collider collider) {
        world.remove(collider);
        return true;
    }};
    CHECK_THROWS_WITH(world.query_point({}, removing), ContainsSubstring("cannot be changed"));
    world.remove(floor);
    CHECK(!world.nearest_point({}));
}

TEST_CASE("queries refuse bad arguments by name") {
    const World world;
    World other;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK_THROWS_WITH(world.raycast_any({}, {nan, 0}), StartsWith("World::raycast_any: to"));
    CHECK_THROWS_WITH(world.raycast_all({1e8f, 0}, {}), StartsWith("World::raycast_all: from"));
    CHECK_THROWS_WITH(world.shape_cast(circle(1), {}, {0, nan}), StartsWith("World::shape_cast: translation"));
    CHECK_THROWS_WITH(world.query_shape(circle(1), {{}, nan}), StartsWith("World::query_shape: angle"));
    CHECK_THROWS_WITH(world.query_point({nan, 0}), StartsWith("World::query_point: the point"));
    CHECK_THROWS_WITH(world.query_aabb({{1, 0}, {0, 1}}), ContainsSubstring("min must not exceed"));
    CHECK_THROWS_WITH(world.query_aabb({{nan, 0}, {0, 1}}), ContainsSubstring("finite"));
    CHECK_THROWS_WITH(world.nearest_point({}, -1), StartsWith("World::nearest_point: max_distance"));
    CHECK_THROWS_WITH(world.raycast({}, {1, 0}, {.ignore = add_floor(other)}), ContainsSubstring("another world"));
}

TEST_CASE("threads that query at once get the answers of one thread, and change nothing") {
    World world{on_earth};
    add_seamed_floor(world, FloorBuild::Bodies);
    add_tower(world, 5, 4);
    REQUIRE(steps_to_sleep(world));
    add_static(world, {8, 2}, cup_outline());
    const std::uint64_t hash = world.hash();

    const auto survey = [&world] {
        Rng rng{13};
        const QueryFilter filter{.accept = [](Collider collider) { return collider.friction() > 0; }};
        std::vector<float> answers;
        for (int i = 0; i < 500; ++i) {
            const Vec2 from = rng.point_in({{0, 0}, {12, 6}}), path = 5 * rng.direction();
            answers.push_back(world.raycast(from, from + path, filter).value_or(RayHit{}).distance);
            answers.push_back(world.shape_cast(box(1, 1), {from}, path, filter).value_or(RayHit{}).distance);
            answers.push_back(world.nearest_point(from, unlimited, filter).value().distance);
            world.query_shape(circle(1), {from}, filter, [&](Collider one) { answers.push_back(one.bounds().min.x); });
        }
        return answers;
    };
    std::array<std::vector<float>, 4> answers;
    std::array<std::thread, 4> threads;
    for (std::size_t i = 0; i < threads.size(); ++i) threads[i] = std::thread([&, i] { answers[i] = survey(); });
    for (std::thread& thread : threads) thread.join();
    for (const std::vector<float>& one : answers) CHECK(one == survey());
    CHECK(world.hash() == hash);
}
