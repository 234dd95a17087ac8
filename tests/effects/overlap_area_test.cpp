#include <rigid/collision/overlap_area.hpp>

#include <algorithm>
#include <vector>

#include "support/reference_collision.hpp"
#include "support/reference_shapes.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// The heights that a solid covers on the vertical line at x.
std::pair<double, double> slice_at(const reference::Solid& solid, double x) {
    double low = HUGE_VAL, high = -HUGE_VAL;
    const auto include = [&](double y) {
        low = std::min(low, y);
        high = std::max(high, y);
    };
    for (std::size_t i = 0; i < solid.faces(); ++i) {
        const reference::Point from = solid.at(i) + solid.radius * solid.normal(i),
                               to = solid.at(i + 1) + solid.radius * solid.normal(i);
        if ((from.real() < x) != (to.real() < x))
            include(from.imag() + (to - from).imag() * (x - from.real()) / (to - from).real());
    }
    for (const reference::Point pivot : solid.points) {
        const double squared = solid.radius * solid.radius - (x - pivot.real()) * (x - pivot.real());
        if (squared <= 0) continue;
        include(pivot.imag() - std::sqrt(squared));
        include(pivot.imag() + std::sqrt(squared));
    }
    return {low, high};
}

struct SlicedArea {
    double area = 0;
    reference::Point first_moment;
};

SlicedArea area_by_slices(const reference::Solid& a, const reference::Solid& b) {
    constexpr int slices = 1000;
    const double left = -std::min(a.height(-1), b.height(-1)), right = std::min(a.height(1), b.height(1));
    const double width = (right - left) / slices;
    SlicedArea sum;
    for (int i = 0; i < slices && width > 0; ++i) {
        const double x = left + (i + 0.5) * width;
        const auto in_a = slice_at(a, x), in_b = slice_at(b, x);
        const double low = std::max(in_a.first, in_b.first), high = std::min(in_a.second, in_b.second);
        if (high <= low) continue;
        sum.area += width * (high - low);
        sum.first_moment += width * (high - low) * reference::Point{x, (low + high) / 2};
    }
    return sum;
}

}  // namespace

TEST_CASE("the overlap of two pieces has the area and centroid that thin slices add up to") {
    Rng rng{21};
    int overlapping = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        CAPTURE(trial);
        const Shape first = reference::random_convex(rng);
        const Shape second = rng.chance(0.1f) ? first : reference::random_convex(rng);
        const Transform here = reference::random_transform(rng, 0.6f);
        const Transform there = rng.chance(0.1f) ? here : reference::random_transform(rng, 0.6f);
        const Piece a = first.pieces()[0], b = second.pieces()[0];

        const OverlapArea found = overlap_area(a, here, b, there);
        const SlicedArea expected = area_by_slices({a, here}, {b, there});
        const double smaller = std::min(first.mass(1).mass, second.mass(1).mass);
        const double tolerance = (b.radius > 0 ? 0.005 : 0.0005) * smaller + 1e-6;
        REQUIRE(found.area == about(expected.area, tolerance));
        REQUIRE(std::abs(reference::wide(found.area * found.centroid) - expected.first_moment) < 2 * tolerance);
        overlapping += found.area > 0 ? 1 : 0;
    }
    CHECK(overlapping > 600);
}

TEST_CASE("a pebble at the rim of a huge disc is half in it") {
    const Shape pebble = circle(0.1f), ocean = circle(100);
    for (int degrees = 0; degrees < 360; degrees += 7) {
        const Transform rim{100 * unit_vector(real(degrees) * pi / 180)};
        REQUIRE(overlap_area(pebble.pieces()[0], rim, ocean.pieces()[0], {}).area == Approx(0.005 * pi).epsilon(0.002));
    }
}

TEST_CASE("the largest rounded hull shares all of its area and moment with a turned copy") {
    std::vector<Vec2> points;
    points.reserve(max_hull_corners);
    for (std::size_t i = 0; i < max_hull_corners; ++i)
        points.push_back(10 * unit_vector(2 * pi * static_cast<float>(i) / max_hull_corners));
    const Shape wheel = hull(points).rounded(1);
    const OverlapArea shared = overlap_area(wheel.pieces()[0], {}, wheel.pieces()[0], {{}, rotation(pi / 256)});
    CHECK(shared.area == Approx(wheel.mass(1).mass).epsilon(1e-3));
    CHECK(shared.moment == Approx(wheel.mass(1).inertia).epsilon(1e-3));
}
