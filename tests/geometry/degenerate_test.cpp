// The smallest cases of what the fuzzer found, and the limits that keep shapes quick to make.
#include <rigid/detail/geometry_bytes.hpp>
#include <rigid/geometry.hpp>

#include <vector>

#include "robustness/careless.hpp"
#include "support/catch.hpp"

using namespace rigid;
using testing::refuses;

namespace {

bool survives_bytes(const Shape& shape) {
    detail::ByteWriter out;
    write_shape(out, shape);
    detail::ByteReader in{out.bytes()};
    return read_shape(in) == shape;
}

std::vector<Vec2> zigzag(std::size_t count) {
    std::vector<Vec2> points(count);
    for (std::size_t i = 0; i < count; ++i) points[i] = {static_cast<float>(i), static_cast<float>(i % 2)};
    return points;
}

}  // namespace

TEST_CASE("the side of a line that a point is on is exact, however far apart the magnitudes") {
    const Vec2 from{-1e7f, -1e7f}, to{1e7f, 1e7f};
    CHECK(detail::orientation(from, to, {0, 1e-20f}) == Approx(2e-13).epsilon(1e-6).scale(0));
    CHECK(detail::orientation(from, to, {1e-20f, 0}) < 0);
    CHECK(detail::orientation(from, to, {1e-20f, 1e-20f}) == 0);
}

TEST_CASE("a shape that comes back from far away has the normals of its points") {
    const Shape back = box(1, 0.5f).moved({1e6f, 1e6f}, 0.3f).centered();
    CHECK(survives_bytes(back));
    const Piece& piece = back.pieces()[0];
    CHECK(absolute(dot(piece.corners[0].normal, piece.corners[1].point - piece.corners[0].point)) < 1e-6f);
    CHECK_THROWS_WITH(box(1, 1e-3f).moved({1e6f, 1e6f}, 0.3f).centered(), StartsWith("Shape::centered: rounding has"));
    CHECK_THROWS_WITH(chain({{0, 0}, {1, 0}}, {.after = Vec2{9e6f, 0}}).moved({2e6f, 0}),
                      StartsWith("Shape::moved: a moved point"));
}

TEST_CASE("no edge and no cut is too short to have a normal") {
    CHECK(survives_bytes(chain({{0, 0}, {2e-12f, 0}, {2e-12f, 1e-19f}, {0, 2e-12f}})));
    // Two corners that all but touch, at the origin where floats are finest.
    const Result<Shape> pinched = try_polygon({{-1, -1}, {1, -1}, {1e-30f, 0}, {1, 1}, {-1, 1}, {-1e-30f, 0}});
    CHECK((!pinched || survives_bytes(*pinched)));
}

TEST_CASE("a sliver whose area is lost in rounding is refused, since it could not be saved") {
    CHECK_FALSE(try_polygon(std::vector<Vec2>{{0, 6.92002011e-13f},
                                              {-131072, 3.62500351e-12f},
                                              {2.44671904e-12f, 2.44671904e-12f},
                                              {2.44671904e-12f, -44076.1719f}}));
}

TEST_CASE("a long rounded line that all but retraces a stretch has the mass of one that does not come back") {
    const std::vector<Vec2> out{{10'000, 0}, {0, 0}, {22.25f, -117.7f}};
    const float expected = chain(out).rounded(0.25f).mass(1).mass;
    for (int i = 1; i <= 200; ++i) {
        std::vector<Vec2> back = out;
        back.push_back({0, -1e-10f * static_cast<float>(i)});
        REQUIRE(exact_chain(back).rounded(0.25f).mass(1).mass == Approx(expected).epsilon(1e-5));
    }
}

TEST_CASE("a rounded line that runs over itself counts that stretch once") {
    const float band = capsule({0, 0}, {2, 0}, 1).mass(1).mass;
    CHECK(chain({{0, 0}, {2, 0}, {1, 0}}).rounded(1).mass(1).mass == Approx(band));
    CHECK(chain({{0, 0}, {2, 0}, {0, 0}, {2, 0}, {0.5f, 0}}).rounded(1).mass(1).mass == Approx(band));
    const std::vector<Vec2> twice{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {4, 0}, {4, 4}, {0, 4}};
    CHECK(loop(twice).rounded(1).mass(1).mass == Approx(16 + 16 + pi - 4));
}

TEST_CASE("a line far thinner or far thicker than it is long has the mass of a wire or of a disc") {
    const MassData wire = chain({{0, 0}, {2e6f, 0}, {2e6f, 2e6f}}).rounded(1e-9f).mass(1);
    CHECK(wire.mass == Approx(8e-3));
    CHECK(distance(wire.center, {1.5e6f, 0.5e6f}) < 1);
    CHECK(wire.inertia == Approx(8e-3 * 4e12 * 5 / 24));
    CHECK(chain({{0, -1e-5f}, {1e-8f, 0}, {0, 0}}).rounded(1e6f).mass(1).mass == Approx(pi * 1e12f));
}

TEST_CASE("too many points or cells are refused") {
    const std::vector<Vec2> many(max_shape_points + 1);
    CHECK(try_hull(many).error().code() == ErrorCode::LimitExceeded);
    CHECK(refuses(ErrorCode::LimitExceeded, [&] { static_cast<void>(chain(many)); }));

    const Shape terrain = chain(zigzag(max_polygon_corners + 1));
    CHECK(refuses(ErrorCode::LimitExceeded, [&] { static_cast<void>(terrain.rounded(0.1f)); }));
    CHECK(try_shape({ShapeKind::Chain, zigzag(max_polygon_corners + 1), 0.1f}).error().code() ==
          ErrorCode::LimitExceeded);

    TileGrid grid{max_grid_side, max_grid_side, {1, 1}};
    const TileId solid = grid.add_kind({});
    CHECK(refuses(ErrorCode::LimitExceeded, [&] { grid.fill(grid.cells(), solid); }));
    World world;
    const TileBody tiles = world.add_tile_grid(grid, YAxis::Down);
    CHECK(refuses(ErrorCode::LimitExceeded, [&] { tiles.fill(grid.cells(), solid); }));
    const TileId intricate = tiles.add_kind({.shapes = {chain(zigzag(60))}});
    CHECK(refuses(ErrorCode::LimitExceeded, [&] { tiles.fill({0, 0, 2000, 2000}, intricate); }));
    CHECK((!world.damaged() && tiles.at(0, 0) == 0));
}

TEST_CASE("the functions on outlines refuse points that are not finite") {
    for (const float bad : testing::bad_coordinates()) {
        const std::vector<Vec2> points{{0, 0}, {1, 0}, {bad, 1}, {0, 1}};
        CHECK_THROWS_WITH(convex_hull(points), StartsWith("convex_hull: point 2 is"));
        CHECK_THROWS_WITH(decompose(points), StartsWith("decompose: point 2 is"));
        CHECK_THROWS_WITH(simplified(points, true), StartsWith("simplified: point 2 is"));
        CHECK_THROWS_WITH(crosses_itself(points), StartsWith("crosses_itself: point 2 is"));
        CHECK_THROWS_WITH(signed_area(points), StartsWith("signed_area: point 2 is"));
    }
    CHECK(decompose({}).empty());
    CHECK(convex_hull({}).empty());
}

TEST_CASE("a loop that is tiny beside its rounding has the mass of a disc") {
    Rng rng(1);
    const float size = GENERATE(1e-2f, 1e-6f, 1e-7f);
    for (int round = 0; round < 3000; ++round) {
        std::vector<Vec2> points(static_cast<std::size_t>(3 + round % 6));
        for (Vec2& point : points) {
            const Vec2 direction = rng.direction();
            point = size * rng.uniform() * direction;
        }
        const Result<Shape> line = try_shape({ShapeKind::Loop, points, 1e6f});
        if (line) REQUIRE(std::abs(line->mass(1).mass / (pi * 1e12f) - 1) < 1e-4f);
    }
}
