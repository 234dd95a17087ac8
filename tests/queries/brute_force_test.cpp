// Every query against a loop over every collider, on seeded scenes that are edited and stepped in between.
#include <rigid/collision.hpp>

#include <algorithm>
#include <vector>

#include "support/reference_collision.hpp"
#include "support/reference_shapes.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

constexpr Aabb query_field{{-25, -25}, {25, 25}};

Shape any_kind_of_shape(Rng& rng) {
    const int kind = rng.integer(0, 9);
    if (kind > 3) return reference::random_convex(rng);
    const int corners = rng.chance(0.2f) ? 40 : 9;
    const std::vector<Vec2> outline = reference::star_outline(rng, corners, 0.8f, 3);
    const float radius = rng.chance(0.3f) ? 0.1f : 0;
    if (kind == 0) return chain(outline).rounded(radius);
    return (kind == 1 ? loop(outline) : polygon(outline)).rounded(radius);
}

class QueryScene {
public:
    explicit QueryScene(std::uint64_t seed) : rng(seed) {
        for (int i = 0; i < 120; ++i) add();
    }

    /// Calls check(filter) many times, before any step, after steps, and right after each kind of edit.
    template <class Check>
    void exercise(Check check) {
        for (int round = 0; round < 7; ++round) {
            for (int i = 0; i < 60; ++i) check(any_filter());
            if (round % 2 == 0) {
                run(world, 5);
            } else {
                edit();
            }
        }
    }

    /// In the order of their indices.
    [[nodiscard]] std::vector<Collider> admitted(const QueryFilter& filter) const {
        std::vector<Collider> all;
        for (const Body body : world.bodies()) {
            if (!body.enabled() || body == filter.ignore) continue;
            for (const Collider collider : body.colliders()) {
                if ((collider.filter().category & filter.mask) != 0 && (filter.sensors || !collider.sensor()) &&
                    (!filter.accept || filter.accept(collider))) {
                    all.push_back(collider);
                }
            }
        }
        std::sort(all.begin(), all.end(), [](Collider a, Collider b) {
            return static_cast<std::uint32_t>(a.id()) < static_cast<std::uint32_t>(b.id());
        });
        return all;
    }

    Rng rng;
    World world{in_space};

private:
    void add() {
        const Body body = world.add({.type = static_cast<BodyType>(rng.integer(0, 2)),
                                     .position = rng.point_in(query_field),
                                     .angle = rng.angle(),
                                     .velocity = 8 * rng.direction(),
                                     .angular_velocity = rng.uniform(-3, 3)});
        do {
            const Shape shape = any_kind_of_shape(rng);
            body.add(shape,
                     {.filter = {.category = std::uint64_t{1} << rng.integer(0, 2)}, .sensor = rng.chance(0.1f)});
        } while (rng.chance(0.2f));
    }

    Body any_body() {
        const std::vector<Body> bodies = world.bodies();
        return bodies[rng.integer(0, static_cast<int>(bodies.size()) - 1)];
    }

    void edit() {
        for (int i = 0; i < 4; ++i) {
            world.remove(any_body());
            add();
            const Pose pose{rng.point_in(query_field), rng.angle()};
            any_body().teleport(pose.position, pose.angle);
        }
        any_body().set_enabled(false);
    }

    QueryFilter any_filter() {
        QueryFilter filter{.sensors = rng.chance(0.5f)};
        if (rng.chance(0.3f)) filter.mask = 5;
        if (rng.chance(0.3f)) filter.ignore = any_body();
        if (rng.chance(0.3f)) filter.accept = [](Collider one) { return static_cast<std::uint32_t>(one.id()) % 3 > 0; };
        return filter;
    }
};

/// In double precision, by other code than the library's.
double gap_to_collider(const Shape& shape, const Transform& transform, Collider collider) {
    if (!overlaps(expanded(collider.bounds(), 12), {transform.position, transform.position})) return 1;
    const Shape other = collider.shape();
    double least = HUGE_VAL;
    for (const Piece& a : shape.pieces()) {
        for (const Piece& b : other.pieces())
            least = std::min(least, reference::signed_distance({a, transform}, {b, collider.body().transform()}));
    }
    return least;
}

/// Those that touch within rounding may go either way.
void require_overlaps(const std::vector<Collider>& found, const std::vector<Collider>& candidates, const Shape& shape,
                      Pose pose) {
    std::vector<Collider> expected;
    for (const Collider collider : candidates) {
        const double gap = gap_to_collider(shape, to_transform(pose), collider);
        const bool listed = std::find(found.begin(), found.end(), collider) != found.end();
        if (gap < (listed ? 1e-4 : -1e-4)) expected.push_back(collider);
    }
    REQUIRE(found == expected);
}

}  // namespace

TEST_CASE("rays through a world find what a cast at each whole shape does") {
    QueryScene scene(GENERATE(1, 2, 3));
    std::size_t total = 0;
    scene.exercise([&](const QueryFilter& filter) {
        const Vec2 from = scene.rng.point_in(query_field), to = scene.rng.point_in(query_field);
        std::vector<RayHit> expected;
        for (const Collider collider : scene.admitted(filter)) {
            if (const auto hit = raycast(collider.shape(), collider.body().transform(), from, to))
                expected.push_back({collider.body(), collider, hit->point, hit->normal, hit->fraction});
        }
        const std::vector<RayHit> all = scene.world.raycast_all(from, to, filter);
        REQUIRE(all.size() == expected.size());
        REQUIRE(std::is_sorted(all.begin(), all.end(), [](auto& a, auto& b) { return a.fraction < b.fraction; }));
        for (const RayHit& wanted : expected) {
            const auto hit =
                std::find_if(all.begin(), all.end(), [&](auto& h) { return h.collider == wanted.collider; });
            REQUIRE(hit != all.end());
            REQUIRE(hit->body == wanted.body);
            REQUIRE(distance(hit->point, wanted.point) < 1e-3f);
            REQUIRE(distance(hit->normal, wanted.normal) < 1e-3f);
            REQUIRE(hit->distance == about(distance(from, wanted.point), 1e-3));
        }

        const auto nearest = scene.world.raycast(from, to, filter);
        REQUIRE(nearest.has_value() == !all.empty());
        REQUIRE(scene.world.raycast_any(from, to, filter) == !all.empty());
        if (nearest) REQUIRE((nearest->collider == all[0].collider && nearest->fraction == all[0].fraction));

        std::size_t visited = 0;
        scene.world.raycast_all(from, to, filter, [&](const RayHit& hit) {
            const RayHit& listed = all.at(visited++);
            REQUIRE((hit.collider == listed.collider && hit.point == listed.point && hit.normal == listed.normal));
        });
        REQUIRE(visited == all.size());
        total += visited;
    });
    CHECK(total > 500);
}

TEST_CASE("point, box and shape queries find what a test of each collider does") {
    QueryScene scene(GENERATE(4, 5));
    std::size_t total = 0;
    scene.exercise([&](const QueryFilter& filter) {
        const World& world = scene.world;
        const std::vector<Collider> candidates = scene.admitted(filter);
        const Pose pose{scene.rng.point_in(query_field), scene.rng.angle()};
        std::vector<Collider> visited, holding;
        const auto visit = [&](Collider collider) { visited.push_back(collider); };

        for (const Collider collider : candidates) {
            if (collider.contains(pose.position)) holding.push_back(collider);
        }
        REQUIRE(world.query_point(pose.position, filter) == holding);
        world.query_point(pose.position, filter, visit);
        REQUIRE(std::exchange(visited, {}) == holding);

        Vec2 half = scene.rng.point_in({{0.1f, 0.1f}, {4, 4}});
        if (scene.rng.chance(0.2f)) (scene.rng.chance(0.5f) ? half.x : half.y) = 0;
        const Aabb area{pose.position - half, pose.position + half};
        const Shape outline = half.x * half.y > 0 ? box(2 * half.x, 2 * half.y) : segment(-half, half);
        world.query_aabb(area, filter, visit);
        require_overlaps(visited, candidates, outline, {pose.position, 0});
        REQUIRE(std::exchange(visited, {}) == world.query_aabb(area, filter));

        const Shape shape = any_kind_of_shape(scene.rng);
        world.query_shape(shape, pose, filter, visit);
        require_overlaps(visited, candidates, shape, pose);
        REQUIRE(visited == world.query_shape(shape, pose, filter));
        total += holding.size();

        REQUIRE(world.query_aabb({{-unlimited, -unlimited}, {unlimited, unlimited}}, filter) == candidates);
    });
    CHECK(total > 20);
}

TEST_CASE("nearest_point finds the least distance to any collider, from near and from far") {
    QueryScene scene(6);
    scene.exercise([&](const QueryFilter& filter) {
        const float scale = scene.rng.chance(0.1f) ? 40 : 1;
        const Vec2 point = scale * scene.rng.point_in(query_field);
        double least = HUGE_VAL;
        for (const Collider collider : scene.admitted(filter)) {
            const Shape shape = collider.shape();
            for (const Piece& piece : shape.pieces()) {
                least = std::min(least, reference::signed_distance({piece, collider.body().transform()},
                                                                   reference::Solid{reference::wide(point)}));
            }
        }
        const auto hit = scene.world.nearest_point(point, unlimited, filter);
        REQUIRE(hit);
        REQUIRE(hit->distance == about(std::max(least, 0.0), 1e-3));
        REQUIRE(length(hit->normal) == about(1, 1e-5));
        REQUIRE(distance(hit->point + hit->distance * hit->normal, point) < 1e-3f);
        REQUIRE(gap_to_collider(circle(2e-3f), {hit->point}, hit->collider) < 0);
        REQUIRE(scene.world.nearest_point(point, hit->distance, filter).value().collider == hit->collider);
        if (hit->distance > 0) REQUIRE(!scene.world.nearest_point(point, 0.99f * hit->distance, filter));
    });
}

TEST_CASE("a shape cast from a free place stops where a cast at each piece first does") {
    QueryScene scene(GENERATE(7, 8, 9));
    int hits = 0;
    scene.exercise([&](const QueryFilter& filter) {
        const Shape shape = any_kind_of_shape(scene.rng);
        const Pose start{1.3f * scene.rng.point_in(query_field), scene.rng.angle()};
        const Vec2 translation = scene.rng.point_in(query_field) - start.position;
        if (!scene.world.query_shape(shape.rounded(0.01f), start, filter).empty()) return;

        std::optional<CastHit> first;
        for (const Collider collider : scene.admitted(filter)) {
            const Shape obstacle = collider.shape();
            for (const Piece& moving : shape.pieces()) {
                for (const Piece& piece : obstacle.pieces()) {
                    const auto hit =
                        shape_cast(moving, to_transform(start), translation, piece, collider.body().transform());
                    if (hit && (!first || hit->fraction < first->fraction)) first = hit;
                }
            }
        }
        const auto hit = scene.world.shape_cast(shape, start, translation, filter);
        REQUIRE(hit.has_value() == first.has_value());
        if (!hit) return;
        ++hits;
        REQUIRE(hit->distance == about(first->fraction * length(translation), 2e-3));
        REQUIRE(dot(hit->normal, translation) < 0);
        REQUIRE(gap_to_collider(circle(4e-3f), {hit->point}, hit->collider) < 0);
    });
    CHECK(hits > 100);
}
