#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <rigid/engine/kernels/kernels.hpp>
#include "support/reference_collision.hpp"
#include "support/reference_shapes.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;
using reference::Solid;

namespace {

constexpr float margin = 0.02f;

struct Posed {
    Shape shape;
    Transform frame{};

    [[nodiscard]] const Piece& piece() const { return shape.pieces()[0]; }
    [[nodiscard]] std::size_t corners() const { return piece().corners.size(); }
    [[nodiscard]] Solid solid() const { return {piece(), frame}; }
};

struct Couple {
    Posed leading, trailing;
};

/// They must share a route.
detail::CollideBatch collide_together(Simd simd, std::span<const Couple> couples) {
    detail::CollideBatch batch{.size = detail::count(couples), .margin = margin};
    for (std::size_t lane = 0; lane < detail::block_width; ++lane) {
        const auto load = [&](detail::PieceLanes& lanes, const Posed& posed) {
            lanes.corners[lane] = posed.piece().corners.data();
            lanes.frame[lane] = &posed.frame;
            lanes.radius[lane] = posed.piece().radius;
            lanes.most_corners = std::max(lanes.most_corners, detail::count(posed.piece().corners));
        };
        const Couple& couple = couples[lane < couples.size() ? lane : 0];
        load(batch.leading, couple.leading);
        load(batch.trailing, couple.trailing);
    }
    detail::kernels_for(simd).widest().narrow.collide(batch);
    return batch;
}

/// With the points that do not count left blank.
Manifold manifold_in(const detail::CollideBatch& batch, std::size_t lane) {
    Manifold manifold = batch.manifold(static_cast<detail::Index>(lane), false);
    std::fill(manifold.points.begin() + manifold.count, manifold.points.end(), ManifoldPoint{});
    return manifold;
}

Manifold collide_alone(const Couple& couple) { return manifold_in(collide_together(Simd::Scalar, {&couple, 1}), 0); }

Posed random_posed(Rng& rng) {
    for (;;) {
        Posed posed{reference::random_convex(rng), reference::random_transform(rng, 1)};
        if (posed.corners() <= 8) return posed;
    }
}

/// Half of them are moved to where they barely touch, as in a simulation.
Couple random_couple(Rng& rng) {
    Couple couple{random_posed(rng), random_posed(rng)};
    if (couple.leading.corners() < couple.trailing.corners()) std::swap(couple.leading, couple.trailing);
    if (rng.chance(0.5f)) return couple;
    const Vec2 away = rng.direction();
    const double wanted = rng.uniform(-margin, 1.5f * margin);
    couple.trailing.frame.position = couple.leading.frame.position + 4 * away;
    for (int i = 0; i < 8; ++i) {
        const double gap = signed_distance(couple.leading.solid(), couple.trailing.solid());
        couple.trailing.frame.position -= static_cast<float>(gap - wanted) * away;
    }
    return couple;
}

bool are_sharp_corners_apart(const Solid& a, const Solid& b) {
    const double gap = signed_distance(a, b);
    const auto is_nearest = [&](reference::Point p) {
        return std::any_of(b.points.begin(), b.points.end(),
                           [&](reference::Point q) { return std::abs(p - q) < gap + 1e-9; });
    };
    return a.radius + b.radius == 0 && gap > 0 && std::any_of(a.points.begin(), a.points.end(), is_nearest);
}

/// Sharp pieces touch along a face, never by a normal from corner to corner. Where their nearest points are corners,
/// the manifold is therefore that of the best face, which must never make them seem nearer than they are.
std::string facing_corners_fault(const Manifold& found, const Solid& a, const Solid& b, double slack) {
    const double truth = signed_distance(a, b);
    const reference::FaceContact face = reference::face_contact(a, b);
    if (found.count == 0) {
        const bool near = std::any_of(face.points.begin(), face.points.end(),
                                      [&](const auto& point) { return point.separation < margin - slack; });
        return near && face.lead > 2 * slack ? "the face's contact is missing" : "";
    }
    const reference::Point normal = reference::wide(found.normal);
    if (gap_along(a, b, normal) < face.gap - slack) return "another face separates them better";
    for (int i = 0; i < found.count; ++i) {
        const reference::Point point = reference::wide(found.points.at(i).point);
        const double gap = found.points.at(i).separation;
        if (!(truth - slack <= gap && gap <= margin)) return "a separation is below the distance, or beyond the margin";
        if (!(signed_distance(a, Solid(point - normal * gap / 2.0)) <= slack)) return "a point is off a";
        if (!(signed_distance(b, Solid(point + normal * gap / 2.0)) <= slack)) return "a point is off b";
    }
    return "";
}

/// With either piece as the first.
void check_manifolds(const detail::CollideBatch& batch, const Solid& a, const Solid& b) {
    const auto fault = [corners = are_sharp_corners_apart(a, b)](const Manifold& found, const Solid& p,
                                                                 const Solid& q) {
        return corners ? facing_corners_fault(found, p, q, 6e-4) : manifold_fault(found, p, q, margin, 6e-4);
    };
    CHECK(batch.gap[0] <= signed_distance(a, b) + 1e-5);
    CHECK_THAT(fault(batch.manifold(0, false), a, b), Catch::Matchers::Equals(""));
    CHECK_THAT(fault(batch.manifold(0, true), b, a), Catch::Matchers::Equals(""));
}

std::size_t route_of(const Couple& couple) {
    const auto size_class = [](const Posed& posed) {
        return (posed.corners() > 1 ? 1U : 0U) + (posed.corners() > 4 ? 1U : 0U);
    };
    return 3 * size_class(couple.leading) + size_class(couple.trailing);
}

}  // namespace

TEST_CASE("wide manifolds agree with brute force in double precision") {
    Rng rng{11};
    std::array<int, 3> by_count{};
    for (int i = 0; i < 6000; ++i) {
        const Couple couple = random_couple(rng);
        const detail::CollideBatch batch = collide_together(Simd::Auto, {&couple, 1});
        const Solid a = couple.leading.solid(), b = couple.trailing.solid();
        const double truth = signed_distance(a, b);
        CAPTURE(i, couple.leading.corners(), couple.trailing.corners(), a.radius, b.radius, truth, batch.gap[0]);
        check_manifolds(batch, a, b);
        ++by_count[static_cast<std::size_t>(batch.manifold(0, false).count)];
    }
    CHECK(*std::min_element(by_count.begin(), by_count.end()) > 500);
}

TEST_CASE("sharp corners that close in on each other are never too near, and touch once they overlap") {
    Rng rng{13};
    const Shape square = box(1, 1);
    int facing = 0;
    for (int i = 0; i < 500; ++i) {
        // Both corners lie on the x axis, and look along it to within 40 degrees.
        const auto with_corner_at = [&](float x, float angle) {
            return Posed{square, {Vec2{x, 0} - std::sqrt(0.5f) * unit_vector(angle + pi / 4), rotation(angle)}};
        };
        const float left = rng.uniform(-0.7f, 0.7f) - pi / 4, right = rng.uniform(-0.7f, 0.7f) + 3 * pi / 4;
        for (const float gap : {1.5f * margin, 0.9f * margin, 0.5f * margin, 0.1f * margin, -0.1f * margin}) {
            CAPTURE(i, gap);
            const Couple couple{with_corner_at(0, left), with_corner_at(gap, right)};
            const detail::CollideBatch batch = collide_together(Simd::Auto, {&couple, 1});
            check_manifolds(batch, couple.leading.solid(), couple.trailing.solid());
            if (gap < 0) CHECK(batch.manifold(0, false).count > 0);
            facing += are_sharp_corners_apart(couple.leading.solid(), couple.trailing.solid()) ? 1 : 0;
        }
    }
    CHECK(facing == 4 * 500);
}

TEST_CASE("a manifold depends on neither its batch nor the instruction set") {
    Rng rng{12};
    std::array<std::vector<Couple>, 9> routes;
    for (int i = 0; i < 1500; ++i) {
        const Couple couple = random_couple(rng);
        std::vector<Couple>& waiting = routes[route_of(couple)];
        waiting.push_back(couple);
        if (waiting.size() < detail::block_width && rng.chance(0.9f)) continue;
        for (const Simd simd : supported_simd()) {
            const detail::CollideBatch batch = collide_together(simd, waiting);
            for (std::size_t lane = 0; lane < waiting.size(); ++lane) {
                CAPTURE(i, to_string(simd), lane);
                REQUIRE(manifold_in(batch, lane) == collide_alone(waiting[lane]));
            }
        }
        waiting.clear();
    }
}

TEST_CASE("a wide manifold is as precise far from the origin") {
    const Couple here{{box(2, 1)}, {box(1, 1), {{0.25f, 1}, rotation(0.01f)}}};
    const Vec2 offset{65536, -65536};
    Couple there = here;
    there.leading.frame.position += offset;
    there.trailing.frame.position += offset;

    detail::CollideBatch batch = collide_together(Simd::Auto, {&there, 1});
    batch.origin.x[0] = offset.x;
    batch.origin.y[0] = offset.y;
    detail::kernels_for(Simd::Auto).widest().narrow.collide(batch);
    CHECK(manifold_in(batch, 0).count == 2);
    CHECK(manifold_in(batch, 0) == collide_alone(here));
}

TEST_CASE("point ids persist while a box slides and rocks, whichever face is the reference") {
    const float radius = GENERATE(0.f, 0.1f);
    const Shape shape = box(1, 1).rounded(radius);
    const auto at = [&](float x, float angle) {
        return collide_alone({{shape}, {shape, {{x, 0.995f + 2 * radius}, rotation(angle)}}});
    };
    const Manifold first = at(0, 0);
    int upright = 0, tilted = 0;
    for (int i = -8; i <= 8; ++i) {
        for (const float angle : {-0.01f, 0.f, 0.01f}) {
            CAPTURE(i, angle);
            const Manifold manifold = at(0.1f * real(i), angle);
            REQUIRE(manifold.count == 2);
            CHECK(manifold.points[0].id == first.points[0].id);
            CHECK(manifold.points[1].id == first.points[1].id);
            if (angle != 0) ++(manifold.normal.x == 0 ? upright : tilted);
        }
    }
    CHECK(upright > 0);
    CHECK(tilted > 0);
    CHECK(at(0, pi / 2).points[0].id != first.points[0].id);
}
