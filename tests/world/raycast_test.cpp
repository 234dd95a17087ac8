#include <rigid/collision/raycast.hpp>

#include <optional>
#include <vector>

#include "support/reference_shapes.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

std::optional<float> nearest_by_brute_force(const World& world, Vec2 from, Vec2 to, const QueryFilter& filter) {
    std::optional<float> nearest;
    for (const Body body : world.bodies()) {
        if (body == filter.ignore || (body.collider().filter().category & filter.mask) == 0) continue;
        const auto hit = raycast(body.collider().shape(), body.transform(), from, to);
        if (hit) nearest = minimum(nearest.value_or(1), hit->fraction);
    }
    return nearest;
}

}  // namespace

TEST_CASE("a ray reports what it hit, where and how far, and wakes nothing") {
    World world;
    const Body body = world.add({.position = {10, 0}, .awake = false}, box(1, 1).moved({9, 0}));
    const Collider disc = body.add(circle(5));
    const auto hit = world.raycast({0, 3}, {24, 3});
    REQUIRE(hit);
    CHECK((hit->body == body && hit->collider == disc));
    CHECK(distance(hit->point, {6, 3}) < 1e-5f);
    CHECK(distance(hit->normal, {-0.8f, 0.6f}) < 1e-5f);
    CHECK(hit->fraction == about(0.25, 1e-6));
    CHECK(hit->distance == about(6, 1e-5));
    CHECK_FALSE(body.awake());
}

TEST_CASE("the nearest hit is that of brute force, also right after adding and teleporting") {
    World world{in_space};
    Rng rng{6};
    const Aabb area{{-20, -20}, {20, 20}};
    int hits = 0, misses = 0;
    for (int round = 0; round < 30; ++round) {
        for (int i = 0; i < 5; ++i) {
            Shape shape = reference::random_convex(rng);
            if (i == 0)
                shape = round % 5 == 0 ? loop(reference::star_outline(rng, 6, 5, 15))
                                       : polygon(reference::star_outline(rng, 8, 0.5f, 3));
            world.add(
                {.type = static_cast<BodyType>(i % 3), .position = rng.point_in(area), .velocity = 3 * rng.direction()},
                shape, {.filter = {.category = 1 + rng.bits() % 3}});
        }
        const std::vector<Body> bodies = world.bodies();
        bodies[rng.bits() % bodies.size()].teleport(rng.point_in(area), 1);
        run(world, round % 3);
        for (int i = 0; i < 40; ++i) {
            const Vec2 from = rng.point_in(area), to = rng.point_in(area);
            const QueryFilter filter{.mask = 1 + rng.bits() % 3, .ignore = bodies[rng.bits() % bodies.size()]};
            const auto expected = nearest_by_brute_force(world, from, to, filter);
            const auto found = world.raycast(from, to, filter);
            CAPTURE(round, i);
            REQUIRE((found ? found->fraction : -1) == about(expected.value_or(-1), 1e-5));
            ++(found ? hits : misses);
        }
    }
    CHECK(minimum(hits, misses) > 100);
}

TEST_CASE("a ray ignores a shape that it starts inside, and one of no length hits nothing") {
    const std::vector<Shape> shapes{circle(2), box(3, 3), capsule({-1, 0}, {1, 0}, 1),
                                    polygon({{-1, -1}, {5, -1}, {5, 4}, {3, 4}, {3, 1}, {1, 1}, {1, 4}, {-1, 4}}),
                                    chain({{0, 0}, {2, 0}, {2, 3}}).rounded(0.5f)};
    for (const Shape& shape : shapes) {
        World world;
        add_static(world, {}, shape);
        int hits = 0;
        for (int i = 0; i < 32; ++i) hits += world.raycast({0, 0.2f}, 9 * unit_vector(real(i) * pi / 16)) ? 1 : 0;
        CAPTURE(shape.kind());
        CHECK(hits == 0);
        CHECK_FALSE(world.raycast({}, {}));
        CHECK_FALSE(world.raycast({9, 9}, {9, 9}));
    }
}
