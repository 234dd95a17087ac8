#include <rigid/math.hpp>

#include <array>
#include <cmath>
#include <limits>

#include "support/catch.hpp"
#include "support/reference_collision.hpp"

using namespace rigid;
using reference::wide;

TEST_CASE("rotation agrees with the double-precision sine and cosine, at any size of angle") {
    STATIC_REQUIRE(rotation(0) == Rot{1, 0});
    Rng rng(1);
    double error = 0;
    for (const float range : {1e-3f, 4.0f, 1e3f, 1e7f}) {
        for (int i = 0; i < 5000; ++i) {
            const float angle = rng.uniform(-range, range);
            const Rot r = rotation(angle);
            error =
                maximum(error, std::hypot(wide(r.cos) - std::cos(wide(angle)), wide(r.sin) - std::sin(wide(angle))));
        }
    }
    CHECK(error < 6e-8);
    CHECK(length(unit_vector(unlimited)) == Approx(1));
    CHECK_FALSE(is_finite(rotation(std::numeric_limits<float>::infinity()).cos));
}

TEST_CASE("arc_tangent agrees with atan2 in every octant") {
    Rng rng(2);
    double error = 0;
    for (int i = 0; i < 20000; ++i) {
        Vec2 v = rng.point_in({{-5, -5}, {5, 5}});
        if (i % 3 == 0) v.y *= 1e-6f;
        error = maximum(error, std::abs(wide(arc_tangent(v.y, v.x)) / std::atan2(wide(v.y), wide(v.x)) - 1));
    }
    CHECK(error < 1e-7);
    CHECK(arc_tangent(0, 0) == 0);
    CHECK(arc_tangent(0, -1) == pi);
    CHECK(angle_of(rotation(-2)) == Approx(-2));
    CHECK(angle_between({0, 3}, {-2, 0}) == Approx(pi / 2));
}

TEST_CASE("angles wrap, and blend the short way round") {
    CHECK(radians(180) == pi);
    CHECK(degrees(pi / 4) == Approx(45));
    CHECK(wrap_angle(1) == 1);
    CHECK(wide(wrap_angle(-12345.5f)) == Approx(std::remainder(-12345.5, 2 * std::acos(-1.0))));
    CHECK(angle_difference(radians(170), radians(-170)) == Approx(radians(20)));
    CHECK(lerp_angle(radians(350), radians(30), 0.5f) == Approx(radians(370)));
}

TEST_CASE("scalar helpers") {
    STATIC_REQUIRE(clamp(5, 0, 3) == 3);
    STATIC_REQUIRE(clamp(-0.5f, 0.0f, 1.0f) == 0);
    STATIC_REQUIRE(absolute(-2.5f) + minimum(1.0f, 2.0f) + maximum(1.0f, 2.0f) == 5.5f);
    CHECK(rigid::lerp(0.1f, 1e8f, 0) == 0.1f);
    CHECK(rigid::lerp(1e8f, 0.1f, 1) == 0.1f);
    CHECK(remap(100, 0, 50, 32, 122) == 212);
    CHECK(remap(1, 2, 2, 7, 9) == 7);
    CHECK(smoothstep(2, 6, 3) == 5.0f / 32);
    CHECK(smoothstep(2, 6, 9) == 1);
    CHECK(smoothstep(2, 2, 1) == 0);
    CHECK(is_finite(unlimited));
    CHECK_FALSE(is_finite(Vec2{0, std::numeric_limits<float>::quiet_NaN()}));
}

TEST_CASE("vector arithmetic") {
    Vec2 v{3, 4};
    CHECK(length(v) == 5);
    CHECK(cross(v, perp(v)) == 25);
    CHECK(normalized(v) == Vec2{0.6f, 0.8f});
    CHECK(normalized(Vec2{}) == Vec2{});
    CHECK(clamp_length(v, 2.5f) == v / 2);
    CHECK(clamp_length(v, 6) == v);
    CHECK(project(v, {0, -2}) == Vec2{0, 4});
    CHECK(project(v, {}) == Vec2{});
    CHECK(reflect(v, {0, -2}) == Vec2{3, -4});
    CHECK(lerp(v, -v, 0.25f) == Vec2{1.5f, 2});
    CHECK(clamp(v, {0, 5}, {1, 9}) == Vec2{1, 5});
    v += {1, 2};
    v *= 3;
    v -= {2, 2};
    v /= 2;
    CHECK(v == Vec2{5, 8});
}

TEST_CASE("transforms compose, invert and relate as their effects on points do") {
    CHECK(distance(transform_point(to_transform({{1, 2}, pi / 2}), {1, 0}), {1, 3}) < 1e-6f);
    CHECK(to_pose(to_transform({{1, 2}, 0.5f})).angle == Approx(0.5));
    CHECK(normalized(Rot{0, 3}) == Rot{0, 1});
    CHECK(normalized(Rot{0, 0}) == Rot{});

    Rng rng(3);
    const Aabb area{{-5, -5}, {5, 5}};
    for (int i = 0; i < 100; ++i) {
        const Transform a = to_transform({rng.point_in(area), rng.angle()});
        const Transform b = to_transform({rng.point_in(area), rng.angle()});
        const Vec2 p = rng.point_in(area);
        REQUIRE(distance(transform_point(compose(a, b), p), transform_point(a, transform_point(b, p))) < 1e-5f);
        REQUIRE(distance(transform_point(invert(a), transform_point(a, p)), p) < 1e-5f);
        REQUIRE(distance(transform_point(relative_to(a, b), p), untransform_point(a, transform_point(b, p))) < 1e-5f);
    }
}

TEST_CASE("boxes include their boundary") {
    constexpr Aabb unit{{0, 0}, {1, 1}};
    CHECK(overlaps(unit, translated(unit, {1, 1})));
    CHECK_FALSE(overlaps(unit, translated(unit, {0, -1.01f})));
    CHECK(contains(unit, unit));
    CHECK(contains(unit, Vec2{1, 0}));
    CHECK_FALSE(contains(unit, expanded(unit, 0.1f)));
    CHECK(merged(unit, Vec2{-1, 3}) == Aabb{{-1, 0}, {1, 3}});
    CHECK(center(unit) == Vec2{0.5f, 0.5f});
    CHECK(size(expanded(unit, 1)) == Vec2{3, 3});
}

TEST_CASE("the generator is SplitMix64, and its ranges are even") {
    CHECK(Rng(0).bits() == 0xe220'a839'7b1d'cdafU);

    Rng rng(4);
    std::array<int, 6> faces{};
    double sum = 0;
    for (int i = 0; i < 60000; ++i) {
        ++faces.at(static_cast<std::size_t>(rng.integer(0, 5)));
        sum += wide(rng.uniform(2, 4));
    }
    for (const int count : faces) CHECK(count == Approx(10000).margin(400));
    CHECK(sum / 60000 == Approx(3).margin(0.01));
    CHECK(rng.integer(5, 4) == 5);
    CHECK(rng.integer(-9, -8) <= -8);

    Rng resumed(rng.state());
    constexpr int most = std::numeric_limits<int>::max();
    CHECK(resumed.integer(-most - 1, most) == rng.integer(-most - 1, most));
}
