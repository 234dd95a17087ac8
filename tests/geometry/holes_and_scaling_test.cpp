#include <rigid/collision.hpp>
#include <rigid/geometry.hpp>
#include <rigid/rigid.hpp>
#include <rigid/svg.hpp>

#include <cmath>
#include <vector>

#include "support/catch.hpp"

using namespace rigid;

namespace {

using Ring = std::vector<Vec2>;

Ring square(Vec2 middle, float half) {
    return {middle + Vec2{-half, -half}, middle + Vec2{half, -half}, middle + Vec2{half, half},
            middle + Vec2{-half, half}};
}

Shape frame() { return polygon(square({}, 3), std::vector<Ring>{square({}, 2)}); }

/// Its corners lie on whole numbers, so that many are in line.
Ring lattice_star(Rng& rng, Vec2 middle, int least, int most) {
    Ring ring;
    for (const Vec2 way : Ring{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}})
        ring.push_back(middle + static_cast<float>(rng.integer(least, most)) * way);
    return ring;
}

bool surrounds(Points ring, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i] - point, b = ring[(i + 1) % ring.size()] - point;
        if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) inside = !inside;
    }
    return inside;
}

struct AreaDrawn final : DebugDraw {
    float area = 0;
    void circle(const Transform& /*at*/, float /*radius*/, Color /*color*/) override {}
    void polygon(const Transform& /*at*/, Points points, float /*radius*/, bool /*convex*/, Color /*color*/) override {
        area += signed_area(points);
    }
    void line(Vec2 /*from*/, Vec2 /*to*/, Color /*color*/) override {}
    void point(Vec2 /*at*/, Color /*color*/) override {}
    void text(Vec2 /*at*/, std::string_view /*text*/, Color /*color*/) override {}
};

}  // namespace

TEST_CASE("a polygon with a hole has the mass of the one less the other, rounded too") {
    const MassData mass = polygon(square({}, 3), std::vector<Ring>{square({1, 0}, 1)}).mass(2);
    CHECK(mass.mass == Approx(64));
    CHECK(mass.center.x == Approx(-4.0 / 32));
    CHECK(inertia_about(mass, {}) == Approx(2 * (36 * 6.0 - 4 * (4 / 6.0 + 1))));
    CHECK(frame().rounded(0.5f).mass(1).mass == Approx(36 + 12 + pi / 4 - 9));
    CHECK(frame().rounded(2.5f).mass(1).mass == Approx(36 + 60 + pi * 6.25));
}

TEST_CASE("the pieces of a polygon cover what its rings enclose, once") {
    Rng rng{3};
    for (int round = 0; round < 100; ++round) {
        const Ring outline = lattice_star(rng, {}, 9, 12);
        std::vector<Ring> holes;
        for (const Vec2 middle : square({}, 4)) holes.push_back(lattice_star(rng, middle, 1, 3));
        const Shape shape = polygon(outline, holes);
        float area = signed_area(outline), pieces = 0;
        for (const Ring& hole : holes) area -= signed_area(hole);
        for (const Piece& piece : shape.pieces()) pieces += mass_of(piece, 1).mass;
        REQUIRE(pieces == Approx(area));
        REQUIRE(shape.mass(1).mass == Approx(area));
        int wrong = 0;
        for (int i = 0; i < 30; ++i) {
            const Vec2 point{rng.uniform(-12, 12), rng.uniform(-12, 12)};
            const auto in_hole = [&](const Ring& hole) { return surrounds(hole, point); };
            const bool inside = surrounds(outline, point) && std::none_of(holes.begin(), holes.end(), in_hole);
            int covering = 0;
            for (const Piece& piece : shape.pieces()) covering += static_cast<int>(contains(piece, point));
            wrong += static_cast<int>(shape.contains(point) != inside || covering != static_cast<int>(inside));
        }
        REQUIRE(wrong == 0);
    }
}

TEST_CASE("holes may share a corner, but not cross, nest or lie outside") {
    const auto with = [](const std::vector<Ring>& holes) { return try_polygon(square({}, 4), holes); };
    CHECK(with({square({-1, -1}, 1), square({1, 1}, 1), {{4, -4}, {3, -1}, {1, -3}}})->mass(1).mass == Approx(52));
    CHECK_FALSE(with({square({}, 1), square({1, 1}, 1)}));
    CHECK_FALSE(with({square({}, 1), square({}, 2)}));
    CHECK_FALSE(with({square({}, 1), square({2, 0}, 1)}));
    CHECK_FALSE(with({square({9, 0}, 1)}));
    CHECK_FALSE(with({square({}, 4)}));
    CHECK_FALSE(with({square({}, 5)}));
    CHECK_THROWS_WITH(with({square({}, 1), {}}).value(), StartsWith("polygon: hole 1: the 0 points enclose no area"));
    CHECK_THROWS_WITH(with({square({2e7f, 0}, 4)}).value(), StartsWith("polygon: hole 0: point 0 is"));
    CHECK(with(std::vector(1024, square({}, 1))).error().code() == ErrorCode::LimitExceeded);
    CHECK_FALSE(try_shape({.kind = ShapeKind::Hull, .points = square({}, 4), .holes = {square({}, 1)}}));
}

TEST_CASE("a hole holds a ball, stops rays, is drawn, and comes back from bytes") {
    World world{{.gravity = {0, -10}}}, copy, other{{.gravity = {0, -10}}};
    const Shape shape = frame().moved({0, 3});
    const Body wall = world.add({.type = BodyType::Static}, shape);
    other.add({.type = BodyType::Static}, polygon(square({0, 3}, 3), std::vector<Ring>{square({0, 3}, 1)}));
    CHECK(world.hash() != other.hash());
    CHECK(shape != other.bodies()[0].collider().shape());
    CHECK(world.raycast({0, 3}, {9, 3})->point.x == Approx(2));
    CHECK(raycast(shape, {}, {0, 3}, {0, -9})->normal == Vec2{0, 1});

    AreaDrawn drawn;
    world.draw(drawn);
    CHECK(drawn.area == Approx(20));
    SvgDraw picture;
    picture.shape(shape, {}, {});
    CHECK_THAT(picture.document(), ContainsSubstring("Z M"));

    const Body ball = world.add({.position = {0, 3}}, circle(0.5f));
    for (int step = 0; step < 90; ++step) world.step();
    CHECK(distance(ball.position(), {0, 1.5f}) < 0.01f);
    Snapshot saved;
    world.save(saved);
    copy.restore(Snapshot::from_bytes(saved.to_bytes()).value());
    CHECK(copy.body(wall.id()).collider().shape() == shape);
    CHECK(try_shape(def_of(shape)).value() == shape);
}

TEST_CASE("a scaled shape holds the scaled points, and two mirrors cancel") {
    const Shape bracket = polygon({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 3}, {0, 3}});
    const std::vector solids{circle(1).moved({1, 2}),     capsule({0, 0}, {2, 1}, 0.5f),
                             box(2, 1).rounded(0.5f),     bracket,
                             frame().moved({1, 0}, 0.3f), ellipse(2, 1)};
    Rng rng{4};
    for (const Shape& shape : solids) {
        CHECK(shape.scaled({-1, 1}).scaled({-1, 1}) == shape);
        for (const Vec2 by : {Vec2{-2, 2}, Vec2{3, 1}, Vec2{-0.5f, -4}, Vec2{100, -30}}) {
            const Shape scaled = shape.scaled(by);
            CHECK(scaled.mass(1).mass == Approx(absolute(by.x * by.y) * shape.mass(1).mass).epsilon(0.003));
            int wrong = 0;
            for (int i = 0; i < 100; ++i) {
                const Vec2 point{rng.uniform(-3, 4), rng.uniform(-3, 4)};
                wrong += shape.contains(point) != scaled.contains({by.x * point.x, by.y * point.y}) ? 1 : 0;
            }
            CHECK(wrong <= 1);
        }
    }
    CHECK(chain({{0, 0}, {1, 1}, {2, 0}}, {.before = Vec2{-1, 1}}).rounded(1).scaled({-4, 1}) ==
          chain({{0, 0}, {-4, 1}, {-8, 0}}, {.before = Vec2{4, 1}}).rounded(2));
    CHECK(segment({1, 1}, {2, 3}).scaled({2, -1}) == segment({2, -1}, {4, -3}));
    CHECK(loop({{0, 0}, {1, 0}, {0, 1}}).scaled({-1, 2}) == loop({{0, 0}, {-1, 0}, {0, 2}}));
    CHECK_THROWS_WITH(bracket.scaled({0, 1}), StartsWith("Shape::scaled: a factor is 0"));
    CHECK_THROWS_WITH(bracket.scaled({1e7f, 1}), StartsWith("Shape::scaled: a scaled point is"));
}

TEST_CASE("an ellipse has the size, area and inertia of the formulas") {
    for (const Vec2 radii : {Vec2{3, 1}, Vec2{1, 1.001f}, Vec2{1e-6f, 9e-3f}, Vec2{1e7f, 1001}, Vec2{1e-6f, 2e-6f}}) {
        const Shape shape = ellipse(radii.x, radii.y);
        const MassData mass = shape.mass(1);
        CHECK(shape.kind() == ShapeKind::Hull);
        CHECK(shape.bounds().max.x / radii.x == Approx(1).epsilon(0.0022));
        CHECK(shape.bounds().min.y / radii.y == Approx(-1).epsilon(0.0022));
        CHECK(mass.mass / (pi * radii.x * radii.y) == Approx(1).epsilon(0.0044));
        CHECK(mass.inertia / (mass.mass * length_squared(radii) / 4) == Approx(1).epsilon(0.0044));
    }
    CHECK(ellipse(2, 2) == circle(2));
    Shape kneaded = circle(1);
    for (int i = 0; i < 12; ++i) kneaded = kneaded.moved({}, 0.1f).scaled({1.02f, 1 / 1.02f});
    CHECK(kneaded.kind() == ShapeKind::Hull);
    CHECK(kneaded.mass(1).mass == Approx(pi).epsilon(0.01));
}

TEST_CASE("a mirrored body turns its one-way faces and conveyors round, or changes nothing") {
    World world{{.gravity = {0, 0}}};
    const Body gate =
        world.add({.type = BodyType::Static}, box(0.2f, 8).moved({2, 0}), {.surface_speed = 1, .one_way = {1, 0}});
    const Collider ramp = gate.add(segment({0, 100}, {1, 99}), {.one_way = {1, 1}});
    gate.scale({-2, 1});
    CHECK(gate.collider().surface_speed() == -1);
    CHECK(ramp.one_way() == Vec2{-0.5f, 1});
    const Body stopped = world.add({.position = {-6, 2}, .velocity = {4, 0}}, circle(0.5f));
    const Body passing = world.add({.position = {-2, -2}, .velocity = {-4, 0}}, circle(0.5f));
    for (int step = 0; step < 60; ++step) world.step();
    CHECK(stopped.position().x == Approx(-4.7).margin(0.02));
    CHECK(passing.position().x == Approx(-6).margin(0.02));

    const std::uint64_t before = world.hash();
    CHECK_THROWS_WITH(gate.scale({1, 1e6f}), StartsWith("Body::scale: a scaled point is"));
    CHECK(world.hash() == before);
    CHECK(world.validate().empty());
}
