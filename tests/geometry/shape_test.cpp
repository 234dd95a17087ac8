#include <rigid/geometry.hpp>

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "support/catch.hpp"
#include "support/reference_collision.hpp"
#include "support/reference_shapes.hpp"

using namespace rigid;
using reference::wide;

namespace {

std::vector<Vec2> cup_outline() {
    return {{-2, 0}, {2, 0}, {2, 3}, {1.5f, 3}, {1.5f, 0.5f}, {-1.5f, 0.5f}, {-1.5f, 3}, {-2, 3}};
}

std::vector<Vec2> regular_outline(int count, float radius) {
    std::vector<Vec2> points;
    points.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        points.push_back(radius * unit_vector(2 * pi * static_cast<float>(i) / static_cast<float>(count)));
    }
    return points;
}

/// Columns of whole heights above and below a spine: full of collinear and cocircular points.
std::vector<Vec2> skyline_outline(Rng& rng, int columns) {
    std::vector<Vec2> points;
    for (const float side : {-1.0f, 1.0f}) {
        for (int i = 0; i < columns; ++i) {
            const float y = side * static_cast<float>(rng.integer(1, 4));
            const float x = side * (static_cast<float>(columns) / 2 - static_cast<float>(i));
            points.push_back({x, y});
            points.push_back({x - side, y});
        }
    }
    return points;
}

/// Sums a grid of small cells, turned so that no row of them lines up with an edge.
MassData mass_by_sampling(const Shape& shape) {
    constexpr int cells = 200;
    const float cell = 1.01f * length(size(shape.bounds())) / cells;
    const Transform grid = to_transform({center(shape.bounds()), 0.4321f});
    double count = 0;
    double second = 0;
    reference::Point first;
    for (int row = -cells / 2; row < cells / 2; ++row) {
        for (int column = -cells / 2; column < cells / 2; ++column) {
            const Vec2 point = transform_point(grid, cell * Vec2{static_cast<float>(column), static_cast<float>(row)});
            if (!shape.contains(point)) continue;
            count += 1;
            first += wide(point);
            second += std::norm(wide(point));
        }
    }
    first /= count;
    return {static_cast<float>(count) * cell * cell,
            {static_cast<float>(first.real()), static_cast<float>(first.imag())},
            static_cast<float>(second - count * std::norm(first)) * cell * cell};
}

void check_mass_by_sampling(const Shape& shape) {
    const MassData sampled = mass_by_sampling(shape);
    const MassData exact = shape.mass(1);
    CHECK(exact.mass == Approx(sampled.mass).epsilon(0.01));
    CHECK(exact.inertia == Approx(sampled.inertia).epsilon(0.02));
    CHECK(distance(exact.center, sampled.center) < 0.005f * length(size(shape.bounds())));
}

bool is_convex_with_outward_normals(const Piece& piece) {
    return std::all_of(piece.corners.begin(), piece.corners.end(), [&](const Corner& edge) {
        return absolute(length(edge.normal) - 1) < 1e-6f &&
               std::all_of(
                   piece.corners.begin(), piece.corners.end(),
                   [&](const Corner& other) { return dot(edge.normal, other.point - edge.point) < 1e-5f; });
    });
}

}  // namespace

TEST_CASE("masses match the textbook") {
    const MassData disc = circle(2).moved({1, 1}).mass(3);
    CHECK(disc.mass == Approx(12 * pi));
    CHECK(disc.inertia == Approx(disc.mass * 2));
    CHECK(inertia_about(disc, {1, 3}) == Approx(disc.mass * 6));

    // So far out the corners are rounded, and the mass is that of the shape that they make.
    const MassData plank = box(4, 2).moved({5000, 0}, pi / 2).mass(0.5f);
    CHECK(plank.mass == Approx(4));
    CHECK(plank.inertia == Approx(4.0 * 20 / 12));
    CHECK(distance(plank.center, {5000, 0}) < 1e-6f);
    const Shape turned = box(4, 2).moved({5000, 0}, 1);
    CHECK(turned.mass(1).mass == Approx(signed_area(turned.points())));

    CHECK(box(4, 2).rounded(1).mass(1).mass == Approx(8 + 12 + pi));
    CHECK(capsule({0, 0}, {3, 4}, 1).mass(1).mass == Approx(10 + pi));
    CHECK(distance(hull({{0, 0}, {3, 0}, {0, 6}}).mass(1).center, {1, 2}) < 1e-6f);
    CHECK(segment({0, 0}, {2, 4}).mass(1) == MassData{0, {1, 2}, 0});
    CHECK(chain({{0, 0}, {2, 0}, {2, 2}}).mass(1) == MassData{0, {1.5f, 0.5f}, 0});
    CHECK(loop(cup_outline()).mass(1).mass == 0);

    const MassData halves = combined(box(1, 2).moved({-1.5f, 0}).mass(1), box(3, 2).moved({0.5f, 0}).mass(1));
    CHECK(halves.center == Vec2{});
    CHECK(halves.inertia == Approx(box(4, 2).mass(1).inertia));
    CHECK(combined({}, disc) == disc);
}

TEST_CASE("a rounded concave outline counts each overlap once") {
    const Shape cup = polygon(cup_outline());
    CHECK(cup.mass(1).mass == Approx(4.5));
    // A band along the 19 of the outline, six quarter discs, less the two squares that inner corners count twice.
    CHECK(cup.rounded(0.25f).mass(1).mass == Approx(4.5f + 19 * 0.25f + (1.5f * pi - 2) / 16));
    // At this radius the walls meet exactly, which leaves a rounded box with a notch between two quarter discs.
    CHECK(cup.rounded(1.5f).mass(1).mass == Approx(12 + 11 * 1.5f + 1.5f * pi * 2.25f));
    CHECK(loop({{0, 0}, {4, 0}, {4, 4}, {0, 4}}).rounded(1).mass(1).mass == Approx(16 + 16 + pi - 4));
    CHECK(chain({{0, 0}, {4, 0}, {4, 4}}).rounded(1).mass(1).mass == Approx(16 + 1.25f * pi - 1));
}

TEST_CASE("the mass of any shape matches numerical integration") {
    Rng rng(10);
    for (int i = 0; i < 8; ++i) {
        CAPTURE(i);
        const Shape convex = reference::random_convex(rng);
        check_mass_by_sampling(convex.rounded(convex.kind() == ShapeKind::Segment ? 0.1f : 0));
        const std::vector<Vec2> outline =
            i % 2 == 0 ? reference::star_outline(rng, 9, 0.5f, 3) : skyline_outline(rng, 3);
        const float radius = i % 4 == 1 ? 0.5f : rng.uniform(0.2f, 1.5f);
        check_mass_by_sampling(polygon(outline).rounded(radius));
        check_mass_by_sampling((i < 4 ? chain(outline) : loop(outline)).rounded(radius));
    }
}

TEST_CASE("a square with its edge midpoints moved by a millionth has four corners") {
    Rng rng(11);
    for (int i = 0; i < 300; ++i) {
        std::vector<Vec2> points{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
        for (const Vec2 middle : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
            points.push_back(middle * (rng.chance(0.5f) ? 1 + 1e-6f : 1 - 1e-6f));
        }
        for (int k = 7; k > 0; --k) {
            std::swap(points[static_cast<std::size_t>(k)], points[static_cast<std::size_t>(rng.integer(0, k))]);
        }
        const Shape square = hull(points);
        REQUIRE(square.points().size() == 4);
        REQUIRE(square.mass(1).mass == Approx(4).margin(1e-4));
    }
    CHECK_FALSE(try_hull({{0, 0}, {1, 1}, {2, 2}, {3, 3}}));
    CHECK_FALSE(try_hull({{0, 0}, {1, 0}, {1, 0}}));
}

TEST_CASE("a hull is convex and holds all of its points, in any units") {
    Rng rng(12);
    for (const float scale : {1e-4f, 1.0f, 1e5f}) {
        std::vector<Vec2> cloud(200);
        for (Vec2& point : cloud) point = scale * rng.point_in({{-1, -1}, {1, 1}});
        const Shape shape = hull(cloud);
        const Shape grown = shape.rounded(1e-5f * scale);
        CHECK(std::all_of(cloud.begin(), cloud.end(), [&](Vec2 point) { return grown.contains(point); }));
        CHECK(signed_area(shape.points()) > 0);
        if (scale <= 1) CHECK(is_convex_with_outward_normals(shape.pieces()[0]));
        CHECK(hull(regular_outline(256, scale)).points().size() == 256);
    }
    CHECK(try_hull(regular_outline(257, 1)).error().code() == ErrorCode::LimitExceeded);
}

TEST_CASE("a concave outline is cut into convex pieces that tile it") {
    CHECK(polygon(cup_outline()).pieces().size() == 3);
    CHECK(polygon(regular_outline(20, 1)).kind() == ShapeKind::Hull);
    CHECK(polygon(regular_outline(600, 1)).mass(1).mass == Approx(pi).epsilon(1e-4));
    CHECK(try_polygon(regular_outline(4097, 1)).error().code() == ErrorCode::LimitExceeded);

    Rng rng(13);
    for (int i = 0; i < 200; ++i) {
        CAPTURE(i);
        const int count = rng.integer(5, 40);
        std::vector<Vec2> outline =
            i % 2 == 0 ? reference::star_outline(rng, count, 0.3f, 3) : skyline_outline(rng, count / 3);
        const Rot turn = rotation(i % 4 == 1 ? rng.angle() : 0);
        for (Vec2& point : outline) point = rotate(turn, point);
        if (rng.chance(0.5f)) std::reverse(outline.begin(), outline.end());

        const Shape shape = polygon(outline);
        MassData sum;
        for (const Piece& piece : shape.pieces()) {
            REQUIRE(is_convex_with_outward_normals(piece));
            if (shape.kind() == ShapeKind::Polygon) REQUIRE(piece.corners.size() <= 8);
            if (i % 2 == 1) REQUIRE(inner_radius(piece) > 0.02f);
            sum = combined(sum, mass_of(piece, 1));
        }
        REQUIRE(sum.mass == Approx(absolute(signed_area(outline))));
        REQUIRE(sum.inertia == Approx(shape.mass(1).inertia));
        REQUIRE(distance(sum.center, shape.mass(1).center) < 1e-5f);
    }
}

TEST_CASE("repeated and collinear points are dropped, and curves are kept") {
    CHECK(polygon({{0, -1}, {1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}}).points().size() == 4);
    CHECK(chain({{0, 0}, {1, 1}, {1, 1}, {2, 2}, {3, 0}}) == chain({{0, 0}, {2, 2}, {3, 0}}));
    CHECK(chain({{0, 0}, {2, 0}, {1, 0}}).pieces().size() == 2);

    // Each point of this arc is straight against its neighbours, but together they sag by 1.25.
    std::vector<Vec2> arc;
    for (int i = -5000; i <= 5000; ++i) arc.push_back({static_cast<float>(i) / 5, 5e-8f * static_cast<float>(i * i)});
    const Shape near_arc = chain(arc).rounded(1e-3f);
    for (std::size_t i = 0; i < arc.size(); i += 97) REQUIRE(near_arc.contains(arc[i]));
}

TEST_CASE("chains and loops are their edges in order, and ghosts lie beyond the ends") {
    const Shape line = chain({{0, 0}, {1, 1}, {2, 0}}, {.before = Vec2{-1, 0}, .after = Vec2{9, 0}}).moved({0, 1});
    REQUIRE(line.pieces().size() == 2);
    REQUIRE(line.ghosts().size() == 2);
    CHECK(line.pieces()[1].corners[0].point == Vec2{1, 2});
    CHECK(line.ghosts()[0].corners[0].point == Vec2{-1, 1});
    CHECK(line.ghosts()[1].corners[1].point == Vec2{9, 1});
    CHECK(line.bounds() == Aabb{{0, 1}, {2, 2}});
    CHECK(line != chain(line.points()));

    const Shape ring = loop(cup_outline());
    CHECK(ring.pieces().size() == 8);
    CHECK(ring.pieces().back().corners[1].point == ring.points().front());
    CHECK_FALSE(ring.contains({0, 0.25f}));
}

TEST_CASE("the corners of a piece are padded cyclically for wide loads") {
    for (int count = 2; count <= 8; ++count) {
        const std::vector<Vec2> outline = regular_outline(count, 1);
        const Shape shape = (count == 2 ? chain(outline) : hull(outline)).moved({1, 2}, 3).rounded(0.1f);
        const std::span<const Corner> corners = shape.pieces()[0].corners;
        const std::span<const Corner> storage(corners.data(), count <= 4 ? 4 : 8);
        REQUIRE(corners.size() == outline.size());
        for (std::size_t k = 0; k < storage.size(); ++k) CHECK(storage[k] == corners[k % corners.size()]);
    }
}

TEST_CASE("a piece knows its bounds, centroid, thickness and reach") {
    const Shape shape = box(4, 2).moved({1, 0}).rounded(0.5f);
    const Piece& piece = shape.pieces()[0];
    CHECK(bounds(piece, {{10, 0}, {0, 1}}) == Aabb{{8.5f, -1.5f}, {11.5f, 3.5f}});
    CHECK(centroid(piece) == Vec2{1, 0});
    CHECK(inner_radius(piece) == 1.5f);
    CHECK(reach(piece, {-1, -2}) == 5.5f);
    CHECK(contains(piece, {3.3f, 1.3f}));
    CHECK_FALSE(contains(piece, {3.4f, 1.4f}));
}

TEST_CASE("shapes are values") {
    Shape first = polygon(cup_outline());
    const Shape second = std::move(first);
    CHECK(first == second);  // NOLINT(bugprone-use-after-move,clang-analyzer-cplusplus.Move): that is the promise.
    CHECK(length(second.centered().mass(1).center) < 1e-6f);  // The rounding of the moved points.
    CHECK(second != second.rounded(1));
    CHECK(segment({0, 0}, {1, 0}).rounded(1) == capsule({0, 0}, {1, 0}, 1));
    CHECK(capsule({1, 1}, {1, 1}, 2) == circle(2).moved({1, 1}));
}

TEST_CASE("bad shapes are refused with a message that says what to change") {
    const float not_a_number = std::numeric_limits<float>::quiet_NaN();
    CHECK_THROWS_WITH(box(-1, 1), "box: width is -1; it must be finite and positive");
    CHECK_THROWS_WITH(box(1, 1e8f), StartsWith("box: height is"));
    CHECK_THROWS_WITH(circle(0), StartsWith("circle: radius is 0"));
    CHECK_THROWS_WITH(capsule({}, {1, 0}, not_a_number), StartsWith("capsule: radius is nan"));
    CHECK_THROWS_WITH(segment({1, 2}, {1, 2}), ContainsSubstring("must differ"));
    CHECK_THROWS_WITH(hull({{0, 0}, {1, 0}, {0, not_a_number}}), StartsWith("hull: point 2 is"));
    CHECK_THROWS_WITH(hull(Points{}), ContainsSubstring("no area"));
    CHECK_THROWS_WITH(polygon(Points{}), ContainsSubstring("no area"));
    CHECK_THROWS_WITH(polygon({{0, 0}, {1, 1}, {2, 2}}), ContainsSubstring("no area"));
    CHECK_THROWS_WITH(polygon({{0, 0}, {2, 2}, {2, 0}, {0, 2}}), ContainsSubstring("crosses"));
    CHECK_THROWS_WITH(polygon({{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}}), ContainsSubstring("touches"));
    CHECK_THROWS_WITH(chain({{1, 1}, {1, 1}}), ContainsSubstring("no length"));
    CHECK_THROWS_WITH(chain({{0, 0}, {1, 0}}, {.after = Vec2{2e7f, 0}}), StartsWith("chain: after is"));
    CHECK_THROWS_WITH(loop({{0, 0}, {1, 0}}), ContainsSubstring("no area"));
    CHECK_THROWS_WITH(box(1, 1).moved({}, not_a_number), StartsWith("Shape::moved: angle"));
    CHECK_THROWS_WITH(box(4, 4).moved({1e7f, 0}), StartsWith("Shape::moved: a moved point"));
    CHECK_THROWS_WITH(box(1, 1).rounded(-1), StartsWith("Shape::rounded: radius is -1"));
    CHECK_THROWS_AS(box(1, 1).mass(-1), Error);
}
