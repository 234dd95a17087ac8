#include <rigid/collision.hpp>

#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "support/catch.hpp"
#include "support/reference_collision.hpp"
#include "support/reference_shapes.hpp"

using namespace rigid;
using reference::Solid;
using reference::wide;

namespace {

double gap_after(const Solid& obstacle, Solid moving, reference::Point shift) {
    for (reference::Point& point : moving.points) point += shift;
    return reference::signed_distance(obstacle, moving);
}

/// By ternary search: the gap is convex along a straight path.
double least_gap_on_path(const Solid& obstacle, const Solid& moving, reference::Point path) {
    double low = 0;
    double high = 1;
    for (int i = 0; i < 32; ++i) {
        const double third = (high - low) / 3;
        if (gap_after(obstacle, moving, (low + third) * path) < gap_after(obstacle, moving, (high - third) * path)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return gap_after(obstacle, moving, low * path);
}

/// For a cast that starts clear.
void check_cast(const std::optional<CastHit>& hit, const Solid& obstacle, Solid moving, Vec2 path) {
    if (!hit) {
        REQUIRE(least_gap_on_path(obstacle, moving, wide(path)) > -2e-5);
        // Lines have no inside to show that they were crossed.
        const Solid swept_corner({std::array{Corner{}, Corner{path, {}}}, 0}, moving.points[0], 1);
        REQUIRE(reference::signed_distance(obstacle, swept_corner) > -2e-5);
        return;
    }
    for (reference::Point& point : moving.points) point += wide(hit->fraction) * wide(path);
    REQUIRE(hit->fraction <= 1);
    REQUIRE(dot(hit->normal, path) <= 0);
    REQUIRE(std::abs(reference::gap_along(obstacle, moving, wide(hit->normal))) < 3e-5);
    REQUIRE(std::abs(reference::signed_distance(obstacle, Solid(wide(hit->point)))) < 3e-5);
    REQUIRE(std::abs(reference::signed_distance(moving, Solid(wide(hit->point)))) < 3e-5);
}

Solid swept_solid(const Piece& piece, const Sweep& sweep, double t) {
    const reference::Point turn = std::polar(1.0, wide(sweep.angle) + t * wide(sweep.turn));
    return {piece, wide(sweep.center) + t * wide(sweep.translation) - turn * wide(sweep.local_center), turn};
}

Sweep random_sweep(Rng& rng, float range) {
    Sweep sweep{rng.point_in({{-0.3f, -0.3f}, {0.3f, 0.3f}}), rng.point_in({{-range, -range}, {range, range}}),
                rng.angle()};
    if (rng.chance(0.8f)) sweep.translation = rng.point_in({{-2, -2}, {2, 2}}) - 1.5f * sweep.center;
    if (rng.chance(0.6f)) sweep.turn = rng.uniform(-6, 6);
    return sweep;
}

constexpr float allowed_depth = -0.005f;
constexpr float impact_tolerance = 0.001f;

std::optional<CastHit> impact_on_fixed(const Shape& wall, const Shape& shape, const Sweep& sweep) {
    return time_of_impact(wall.pieces()[0], {}, shape.pieces()[0], sweep, allowed_depth, impact_tolerance);
}

}  // namespace

TEST_CASE("rays and shape casts stop where brute force says that they touch") {
    Rng rng(30);
    int ray_hits = 0;
    int cast_hits = 0;
    for (int i = 0; i < 1000; ++i) {
        CAPTURE(i);
        const Shape obstacle = reference::random_convex(rng);
        const Shape moving = reference::random_convex(rng);
        const Transform at = reference::random_transform(rng, 1);
        const Transform start = reference::random_transform(rng, 3);
        const Vec2 path = 1.5f * (reference::random_transform(rng, 1).position - start.position);
        if (path == Vec2{}) continue;
        const Solid solid(obstacle.pieces()[0], at);

        const auto ray = raycast(obstacle, at, start.position, start.position + path);
        const double ray_gap = reference::signed_distance(solid, Solid(wide(start.position)));
        if (ray_gap < -1e-5) REQUIRE_FALSE(ray);
        if (ray_gap > 1e-5) check_cast(ray, solid, Solid(wide(start.position)), path);
        ray_hits += ray ? 1 : 0;

        if (reference::signed_distance(solid, Solid(moving.pieces()[0], start)) < 1e-5) continue;
        const auto cast = shape_cast(moving.pieces()[0], start, path, obstacle.pieces()[0], at);
        check_cast(cast, solid, Solid(moving.pieces()[0], start), path);
        if (!cast) continue;
        ++cast_hits;
        REQUIRE(shape_cast(moving.pieces()[0], start, path, obstacle.pieces()[0], at, cast->fraction) == cast);
        REQUIRE_FALSE(shape_cast(moving.pieces()[0], start, path, obstacle.pieces()[0], at, 0.99f * cast->fraction));
    }
    CHECK(ray_hits > 200);
    CHECK(cast_hits > 300);
}

TEST_CASE("rays from inside, and rays of no length, hit nothing on any shape") {
    const Shape arch = polygon({{-1, -1}, {5, -1}, {5, 3}, {4, 3}, {4, 0}, {1, 0}, {1, 3}, {-1, 3}});
    for (const Shape& shape : {circle(2), box(4, 4), box(1, 1).rounded(2), capsule({-1, 1}, {1, 1}, 1), arch,
                               arch.rounded(0.2f), chain(arch.points()).rounded(1.2f)}) {
        for (int i = 0; i < 16; ++i)
            CHECK_FALSE(raycast(shape, {}, {0, 1}, 9 * unit_vector(static_cast<float>(i) * pi / 8)));
        CHECK_FALSE(raycast(shape, {}, {0, 1}, {0, 1}));
        CHECK_FALSE(raycast(shape.pieces()[0], {}, {9, 9}, {9, 9}));
        CHECK(raycast(shape, {}, {-9, 1}, {0, 1}));
        CHECK_FALSE(raycast(shape, {}, {-9, 1}, {0, 1}, 0.5f));
    }
    CHECK(raycast(box(2, 2), {}, {0, 1}, {0, 0}) == CastHit{{0, 1}, {0, 1}, 0});
    CHECK(raycast(circle(1), {}, {0, 1}, {0, 0}) == CastHit{{0, 1}, {0, 1}, 0});
    CHECK_FALSE(raycast(circle(1), {}, {0, 1}, {0, 2}));
}

TEST_CASE("no ray leaks through a vertex, and a polygon's cuts never supply the normal") {
    Rng rng(31);
    for (int i = 0; i < 100; ++i) {
        CAPTURE(i);
        const std::vector<Vec2> outline = reference::star_outline(rng, 12, 1, 4);
        const Transform at = reference::random_transform(rng, 500);
        const Shape ring = loop(outline);
        const Shape solid = polygon(outline);
        for (std::size_t k = 0; k < outline.size(); ++k) {
            const Vec2 beyond = transform_point(at, 2 * outline[k]);
            REQUIRE(raycast(ring, at, at.position, beyond).value().fraction == Approx(0.5).margin(1e-3));

            const CastHit hit = raycast(solid, at, beyond, at.position).value();
            const auto is_normal_of = [&](std::size_t edge) {
                return distance(hit.normal, rotate(at.rotation, ring.pieces()[edge % 12].corners[0].normal)) < 1e-5f;
            };
            REQUIRE(hit.fraction == Approx(0.5).margin(1e-3));
            REQUIRE((is_normal_of(k) || is_normal_of(k + 11)));
        }
    }
}

TEST_CASE("a ray into the seam between two tiles hits their top") {
    Rng rng(32);
    const Shape tile = box(0.1f, 0.1f);
    for (int i = 0; i < 3000; ++i) {
        CAPTURE(i);
        const Transform ground = reference::random_transform(rng, 20);
        const auto index = static_cast<float>(rng.integer(-100, 100));
        const Vec2 seam{0.1f * index + 0.05f, 0.05f};
        const Vec2 slant{static_cast<float>(i % 3 - 1), 1};
        CastHit nearest{.fraction = 2};
        for (const float x : {0.1f * index, 0.1f * (index + 1)}) {
            const auto hit = raycast(tile.pieces()[0], compose(ground, {{x, 0}, {}}),
                                     transform_point(ground, seam + slant), transform_point(ground, seam - slant));
            if (hit && hit->fraction < nearest.fraction) nearest = *hit;
        }
        REQUIRE(nearest.fraction == Approx(0.5).margin(1e-4));
        REQUIRE(distance(nearest.normal, rotate(ground.rotation, {0, 1})) < 1e-5f);
    }
}

TEST_CASE("a cast that starts in touch hits only if it moves deeper, and one that grazes does not hit") {
    const Shape tile = box(1, 1);
    for (const Shape& shape : {box(0.8f, 0.8f), circle(0.4f), capsule({-0.2f, 0}, {0.2f, 0}, 0.4f)}) {
        const auto cast = [&](Vec2 from, Vec2 path) {
            return shape_cast(shape.pieces()[0], {from, {}}, path, tile.pieces()[0], {{0, -0.5f}, {}});
        };
        for (const float y : {0.4f, 0.39f}) {
            CHECK(cast({0, y}, {1, -0.1f}).value().fraction == Approx(0).margin(1e-6));
            CHECK_FALSE(cast({0, y}, {1, 0}));
            CHECK_FALSE(cast({0, y}, {1, 0.1f}));
            CHECK_FALSE(cast({0, y}, {}));
        }
        for (const float gap : {0.0f, 1e-7f, 1e-3f}) CHECK_FALSE(cast({-3, 0.4f + gap}, {6, 0}));
        CHECK(cast({-3, 0.399f}, {6, 0}));
    }
}

TEST_CASE("time of impact agrees with dense sampling while both pieces move and turn") {
    Rng rng(33);
    int hits = 0;
    for (int i = 0; i < 400; ++i) {
        CAPTURE(i);
        const Shape shape_a = reference::random_convex(rng);
        const Shape shape_b = reference::random_convex(rng);
        const Piece& a = shape_a.pieces()[0];
        const Piece& b = shape_b.pieces()[0];
        const Sweep sweep_a = random_sweep(rng, 1);
        const Sweep sweep_b = random_sweep(rng, 4);
        const float target = rng.chance(0.5f) && inner_radius(a) + inner_radius(b) > 0.01f ? allowed_depth : 0.01f;
        const auto gap_at = [&](double t) {
            return reference::signed_distance(swept_solid(a, sweep_a, t), swept_solid(b, sweep_b, t));
        };

        const auto hit = time_of_impact(a, sweep_a, b, sweep_b, target, impact_tolerance);
        if (gap_at(0) < wide(target)) {
            REQUIRE(hit.value().fraction == 0);
            continue;
        }
        const double end = hit ? wide(hit->fraction) : 1;
        double least = HUGE_VAL;
        for (int k = 0; k <= 100; ++k) least = minimum(least, gap_at(end * k / 100));
        REQUIRE(least > wide(target) - 2e-5);
        if (!hit) continue;
        ++hits;
        const double gap =
            reference::gap_along(swept_solid(a, sweep_a, end), swept_solid(b, sweep_b, end), wide(hit->normal));
        REQUIRE(gap_at(end) < wide(target + impact_tolerance) + 2e-5);
        REQUIRE(gap == Approx(gap_at(end)).margin(2e-5));
        const Solid placed_a(a, transform_at(sweep_a, hit->fraction));
        REQUIRE(std::abs(reference::signed_distance(placed_a, Solid(wide(hit->point)))) < 0.006);
    }
    CHECK(hits > 150);
}

TEST_CASE("nothing passes through a wall of no thickness, however thin and fast it is") {
    Rng rng(34);
    const Shape wall = segment({0, -50}, {0, 50});
    for (const Shape& shape :
         {circle(0.001f), circle(0.1f), box(0.002f, 1), box(0.3f, 0.3f), segment({0, -0.5f}, {0, 0.5f})}) {
        for (int i = 0; i < 300; ++i) {
            CAPTURE(shape.bounds().max.x, i);
            Sweep sweep{.center = {-rng.uniform(0.6f, 3), 0}, .translation = rng.point_in({{4, -9}, {40, 9}})};
            if (i % 2 == 0) sweep.turn = rng.uniform(-6, 6);
            if (i % 3 == 0) sweep.angle = rng.angle();
            const CastHit hit = impact_on_fixed(wall, shape, sweep).value();
            const Transform there = transform_at(sweep, hit.fraction);
            REQUIRE(bounds(shape.pieces()[0], there).max.x == Approx(0.002).margin(0.0031));
            REQUIRE(there.position.x < 0);
            REQUIRE(distance(hit.normal, {-1, 0}) < 1e-3f);
        }
    }
    CHECK_FALSE(impact_on_fixed(wall, circle(0.001f), {.center = {-1, 50.003f}, .translation = {2, 0}}));
}

TEST_CASE("sliding and rolling above the target is no impact") {
    const Shape ground = segment({-1000, 0}, {1000, 0});
    std::vector<Vec2> rim(32);
    for (std::size_t i = 0; i < rim.size(); ++i) rim[i] = unit_vector(static_cast<float>(i) * pi / 16) / 2;

    CHECK_FALSE(impact_on_fixed(ground, box(1, 1), {.center = {0, 0.4955f}, .translation = {50, 0}}));
    CHECK_FALSE(impact_on_fixed(ground, circle(0.5f), {.center = {0, 0.4955f}, .translation = {50, 0}, .turn = -100}));
    CHECK_FALSE(impact_on_fixed(ground, hull(rim), {.center = {0, 0.497f}, .translation = {5, 0}, .turn = -10}));
    CHECK_FALSE(impact_on_fixed(ground, segment({-1, 0}, {1, 0}), {.translation = {5, 0}}));

    // A bar that only spins dips to the target when 1 - 2 sin(angle) does.
    const auto hit = impact_on_fixed(ground, segment({-2, 0}, {2, 0}), {.center = {0, 1}, .turn = pi});
    CHECK(hit.value().fraction == Approx(std::asin(1.005f / 2) / pi).margin(3e-4));
}
