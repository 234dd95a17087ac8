#include <rigid/collision.hpp>

#include <vector>

#include "support/catch.hpp"
#include "support/reference_collision.hpp"
#include "support/reference_shapes.hpp"

using namespace rigid;
using reference::Solid;
using reference::wide;

namespace {

constexpr float collide_margin = 0.02f;

Manifold collide_shapes(const Shape& a, Pose pose_a, const Shape& b, Pose pose_b) {
    return collide(a.pieces()[0], to_transform(pose_a), b.pieces()[0], to_transform(pose_b), collide_margin);
}

}  // namespace

TEST_CASE("separation and manifolds match brute force for every pair of kinds") {
    Rng rng(20);
    int two_points = 0;
    for (int i = 0; i < 6000; ++i) {
        CAPTURE(i);
        const Shape shape_a = reference::random_convex(rng);
        const Shape shape_b = i % 5 == 0 ? shape_a : reference::random_convex(rng);
        const Piece& a = shape_a.pieces()[0];
        const Piece& b = shape_b.pieces()[0];
        const Transform at_a = reference::random_transform(rng, 1);
        Transform at_b = reference::random_transform(rng, 1);
        const Solid solid_a(a, at_a);

        const Separation found = separation(a, at_a, b, at_b);
        const double truth = reference::signed_distance(solid_a, Solid(b, at_b));
        REQUIRE(wide(found.distance) == Approx(truth).margin(1e-5));
        REQUIRE(reference::gap_along(solid_a, Solid(b, at_b), wide(found.normal)) == Approx(truth).margin(1e-5));
        REQUIRE(std::abs(reference::signed_distance(solid_a, Solid(wide(found.point_a)))) < 1e-5);
        REQUIRE(std::abs(reference::signed_distance(Solid(b, at_b), Solid(wide(found.point_b)))) < 1e-5);
        if (std::abs(truth) > 1e-5) REQUIRE(overlaps(a, at_a, b, at_b) == (truth < 0));

        // Most pairs are brought to about touching, as they are in a simulation.
        if (i % 4 != 0) at_b.position += (rng.uniform(-0.03f, 0.03f) - found.distance) * found.normal;
        const Manifold manifold = collide(a, at_a, b, at_b, collide_margin);
        const auto fault = reference::manifold_fault(manifold, solid_a, Solid(b, at_b), wide(collide_margin), 6e-4);
        INFO(fault);
        REQUIRE(fault.empty());
        two_points += manifold.count == 2 ? 1 : 0;
    }
    CHECK(two_points > 500);
}

TEST_CASE("equal shapes in a jittering stack keep two points and their ids") {
    Rng rng(21);
    for (const Shape& shape : {box(1, 1), box(0.8f, 0.8f).rounded(0.1f), capsule({-1, 0}, {1, 0}, 0.5f)}) {
        const Manifold level = collide_shapes(shape, {}, shape, {{0, 1}, 0});
        for (int i = 0; i < 1000; ++i) {
            const Pose upper{rng.point_in({{-1e-3f, 0.995f}, {1e-3f, 1.005f}}), rng.uniform(-3e-3f, 3e-3f)};
            const Manifold now = collide_shapes(shape, {{}, rng.uniform(-3e-3f, 3e-3f)}, shape, upper);
            REQUIRE(now.count == 2);
            REQUIRE(now.points[0].id == level.points[0].id);
            REQUIRE(now.points[1].id == level.points[1].id);
        }
    }
}

TEST_CASE("a corner keeps its id while a box rolls over it, as a or as b") {
    const Shape slab = box(20, 2);
    const Shape crate = box(1, 1);
    const auto pose_at = [](float angle) { return Pose{Vec2{0, 1} + rotate(rotation(angle), {0.5f, 0.5f}), angle}; };
    for (const float angle : {0.7f, 0.9f, 1.4f}) {
        CHECK(collide_shapes(slab, {}, crate, pose_at(angle)).points[0].id ==
              collide_shapes(slab, {}, crate, pose_at(0)).points[1].id);
        CHECK(collide_shapes(crate, pose_at(angle), slab, {}).points[0].id ==
              collide_shapes(crate, pose_at(0), slab, {}).points[0].id);
    }
}

TEST_CASE("the two points on any face of a large hull have different ids") {
    std::vector<Vec2> rim(255);
    for (std::size_t i = 0; i < rim.size(); ++i) rim[i] = unit_vector(2 * pi * static_cast<float>(i) / 255);
    const Shape wheel = hull(rim);
    const Shape slab = box(20, 2);
    for (const Corner& corner : wheel.pieces()[0].corners) {
        const Manifold found = collide_shapes(slab, {}, wheel, {{0, 2}, angle_between(corner.normal, {0, -1})});
        REQUIRE(found.count == 2);
        REQUIRE(found.points[0].id != found.points[1].id);
        REQUIRE(found.points[0].id < 65535);
    }
}

TEST_CASE("corners that face each other meet along the line between them") {
    const Manifold boxes = collide_shapes(box(1, 1), {}, box(1, 1), {{1.006f, 1.008f}, 0});
    REQUIRE(boxes.count == 1);
    CHECK(distance(boxes.normal, {0.6f, 0.8f}) < 1e-4f);
    CHECK(collide_shapes(box(1, 1), {}, box(1, 1), {{1.015f, 1.015f}, 0}).count == 0);

    // In line, no face tells them apart.
    const Shape rod = capsule({-1, 0}, {1, 0}, 0.25f);
    const Manifold rods = collide_shapes(rod, {}, rod, {{2.25f, 0}, 0});
    REQUIRE(rods.count == 1);
    CHECK(rods.normal == Vec2{1, 0});
    CHECK(rods.points[0].point == Vec2{1.125f, 0});
    CHECK(rods.points[0].separation == -0.25f);

    const Manifold concentric = collide_shapes(circle(1), {}, circle(2), {});
    CHECK(length(concentric.normal) == 1);
    CHECK(concentric.points[0].separation == -3);
}

TEST_CASE("a manifold 100 km out has the separations that it has at the origin") {
    const Vec2 away{1e5f, -1e5f};
    const Manifold here = collide_shapes(box(1, 1), {{}, 0.01f}, box(1, 1), {{0.25f, 1}, 0.02f});
    const Manifold there = collide_shapes(box(1, 1), {away, 0.01f}, box(1, 1), {away + Vec2{0.25f, 1}, 0.02f});
    REQUIRE(there.count == 2);
    CHECK(there.normal == here.normal);
    CHECK(there.points[0].separation == here.points[0].separation);
    CHECK(there.points[1].separation == here.points[1].separation);
}

TEST_CASE("distance queries see the hollow of a concave shape") {
    const Shape corner = polygon({{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}});
    const Transform at{{10, 0}, {}};
    CHECK(separation(corner, at, circle(0.5f), {{13, 2}, {}}).distance == Approx(0.5));
    CHECK_FALSE(overlaps(corner, at, circle(0.5f), {{13, 2}, {}}));
    CHECK(overlaps(corner, at, circle(1), {{13, 2}, {}}));
    CHECK(nearest_point(corner, at, {12, 3}) == Vec2{11, 3});
    CHECK(nearest_point(corner, at, {10.5f, 3}) == Vec2{10.5f, 3});

    const Shape slab = box(4, 2);
    CHECK(nearest_point(slab.pieces()[0], at, {15, 5}) == Vec2{12, 1});
    CHECK(separation(slab.pieces()[0], at, {10, 0.75f}) == Separation{-0.25f, {0, 1}, {10, 1}, {10, 0.75f}});
}
