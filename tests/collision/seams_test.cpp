#include <rigid/collision.hpp>

#include <algorithm>
#include <optional>
#include <vector>

#include "support/catch.hpp"
#include "support/reference_shapes.hpp"

using namespace rigid;

namespace {

constexpr float seam_margin = 0.02f;
constexpr float seam_tolerance = 0.002f;
constexpr float resting_depth = 0.005f;

/// Static pieces, each of which has all of them as neighbours.
class Scenery {
public:
    void add(const Shape& shape, const Transform& at = {}) {
        shapes_.push_back(shape);
        for (const Piece& piece : shape.pieces()) solid_.push_back({piece, at});
        for (const Piece& piece : shape.pieces()) neighbors_.push_back({piece, at});
        for (const Piece& piece : shape.ghosts()) neighbors_.push_back({piece, at});
    }

    [[nodiscard]] std::vector<Manifold> contacts(const Shape& shape, const Transform& at) const {
        const Placed other{shape.pieces()[0], at};
        std::vector<Manifold> all;
        for (const Placed& surface : solid_) {
            const Manifold found = collide(surface.piece, surface.transform, other.piece, at, seam_margin);
            const Manifold kept = without_ghosts(found, surface, neighbors_, other, seam_margin, seam_tolerance);
            if (kept.count > 0) all.push_back(kept);
        }
        return all;
    }

    [[nodiscard]] std::optional<CastHit> cast(const Shape& shape, const Transform& at, Vec2 path) const {
        std::optional<CastHit> first;
        for (const Placed& obstacle : solid_) {
            const auto hit = shape_cast(shape.pieces()[0], at, path, obstacle, neighbors_, seam_tolerance);
            if (hit && (!first || hit->fraction < first->fraction)) first = hit;
        }
        return first;
    }

private:
    std::vector<Shape> shapes_;
    std::vector<Placed> solid_, neighbors_;
};

/// A grid of unit tiles from x = 0, with its top at y = 0.
Scenery tiled_floor(int columns, int rows) {
    Scenery scenery;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            scenery.add(box(1, 1), {{static_cast<float>(column) + 0.5f, -static_cast<float>(row) - 0.5f}, {}});
        }
    }
    return scenery;
}

/// Flat ground along y = 0 from x = -5 to 5, of boxes, wedges and lines that abut, overlap or leave small cracks.
Scenery patchwork_floor(Rng& rng, const Transform& at) {
    Scenery scenery;
    for (float left = -5; left < 5;) {
        const float right = left + rng.uniform(0.1f, 1.5f);
        const float from = left + (rng.chance(0.2f) ? -rng.uniform(0, 0.3f)
                                                    : rng.uniform(0, 0.001f) * static_cast<float>(rng.integer(0, 1)));
        const float depth = rng.uniform(0.1f, 1);
        switch (rng.integer(0, 3)) {
            case 0: scenery.add(segment({from, 0}, {right, 0}), at); break;
            case 1: scenery.add(hull({{from, 0}, {right, 0}, {rng.uniform(from, right), -depth}}), at); break;
            default: scenery.add(box(right - from, depth), compose(at, {{(from + right) / 2, -depth / 2}, {}}));
        }
        left = right;
    }
    return scenery;
}

/// With some thickness, since a line that has sunk is simply on the other side.
Shape random_visitor(Rng& rng) {
    const Shape shape = reference::random_convex(rng);
    return shape.rounded(shape.kind() == ShapeKind::Segment ? 0.05f : 0);
}

/// At a random angle, with its lowest point at `foot`.
Transform standing_at(Rng& rng, const Shape& shape, Vec2 foot) {
    const Rot turn =
        rotation(rng.chance(0.5f) ? rng.angle() : rng.uniform(-0.01f, 0.01f) * static_cast<float>(rng.integer(0, 1)));
    return {foot - Vec2{0, bounds(shape.pieces()[0], {{}, turn}).min.y}, turn};
}

float deepest_of(const std::vector<Manifold>& contacts) {
    float least = unlimited;
    for (const Manifold& contact : contacts) {
        least = minimum(least,
                        minimum(contact.points[0].separation, contact.points[contact.count == 2 ? 1 : 0].separation));
    }
    return least;
}

bool has_normal(const std::vector<Manifold>& contacts, Vec2 normal) {
    return std::any_of(contacts.begin(), contacts.end(),
                       [&](const Manifold& m) { return distance(m.normal, normal) < 1e-4f; });
}

bool has_only_normal(const std::vector<Manifold>& contacts, Vec2 normal, float error = 1e-4f) {
    return !contacts.empty() && std::all_of(contacts.begin(), contacts.end(),
                                            [&](const Manifold& m) { return distance(m.normal, normal) < error; });
}

}  // namespace

TEST_CASE("a patchwork floor acts as one plane, for contacts and for casts") {
    Rng rng(40);
    for (int i = 0; i < 150; ++i) {
        const Transform at = reference::random_transform(rng, 10);
        const Scenery ground = patchwork_floor(rng, at);
        const Vec2 up = rotate(at.rotation, {0, 1});
        for (int k = 0; k < 20; ++k) {
            CAPTURE(i, k);
            const Shape shape = random_visitor(rng);
            const float height = rng.uniform(-0.015f, 0.015f);
            const Transform pose = compose(at, standing_at(rng, shape, {rng.uniform(-1, 1), height}));
            const std::vector<Manifold> contacts = ground.contacts(shape, pose);
            REQUIRE(has_only_normal(contacts, up, 2e-3f));
            REQUIRE(deepest_of(contacts) == Approx(height).margin(1e-3));

            REQUIRE_FALSE(ground.cast(shape, pose, rotate(at.rotation, {k % 2 == 0 ? 2.0f : -2.0f, 1e-4f})));

            const Vec2 fall = rotate(at.rotation, {rng.uniform(-1, 1), -1});
            const CastHit landing = ground.cast(shape, {pose.position - fall / 2, pose.rotation}, fall).value();
            REQUIRE(distance(landing.normal, up) < 2e-3f);
            REQUIRE(landing.fraction == Approx(0.5f + height).margin(2e-3));
        }
    }
}

TEST_CASE("a convex outline cut into edges or slices gives the contacts of the whole") {
    Rng rng(41);
    for (int i = 0; i < 150; ++i) {
        const float radius = i % 4 == 0 ? 0.2f : 0;
        const Shape whole = hull(reference::star_outline(rng, 14, 2.5f, 3)).rounded(radius);
        Scenery cut;
        if (i % 3 == 0) cut.add(loop(whole.points()).rounded(radius));
        for (std::size_t k = 0; i % 3 != 0 && k < whole.points().size(); ++k) {
            cut.add(hull({{}, whole.points()[k], whole.points()[(k + 1) % whole.points().size()]}).rounded(radius));
        }
        for (int k = 0; k < 20; ++k) {
            CAPTURE(i, k);
            const Shape shape = random_visitor(rng);
            const Transform start{6 * rng.direction(), rotation(rng.angle())};
            const CastHit expected =
                shape_cast(shape.pieces()[0], start, -start.position, whole.pieces()[0], {}).value();
            const CastHit hit = cut.cast(shape, start, -start.position).value();
            REQUIRE(hit.fraction == Approx(expected.fraction).margin(1e-4));
            REQUIRE(distance(hit.normal, expected.normal) < 2e-3f);

            const Transform pose{(1 - hit.fraction) * start.position - rng.uniform(-0.01f, resting_depth) * hit.normal,
                                 start.rotation};
            const float gap = separation(whole, {}, shape, pose).distance;
            const std::vector<Manifold> contacts = cut.contacts(shape, pose);
            REQUIRE(deepest_of(contacts) == Approx(gap).margin(0.003));
            for (const Manifold& contact : contacts) {
                // Each normal must be about as good a way off the whole shape as the best one.
                const auto height_of = [&](const Shape& of, const Transform& where) {
                    return bounds(of.pieces()[0], relative_to({{}, {contact.normal.x, contact.normal.y}}, where));
                };
                REQUIRE(height_of(shape, pose).min.x - height_of(whole, {}).max.x > gap - seam_margin);
            }
        }
    }
}

TEST_CASE("a concave polygon stops and holds a body as its outline does, never by a cut") {
    Rng rng(42);
    for (int i = 0; i < 100; ++i) {
        const float radius = i % 4 == 0 ? 0.1f : 0;
        const Shape solid = polygon(reference::star_outline(rng, 16, 1.5f, 4)).rounded(radius);
        const Shape outline = loop(solid.points()).rounded(radius);
        Scenery cut;
        cut.add(i % 3 == 0 ? outline : solid);
        for (int k = 0; k < 20; ++k) {
            CAPTURE(i, k);
            const Shape shape = random_visitor(rng);
            const Transform start{7 * rng.direction(), rotation(rng.angle())};
            const CastHit hit = cut.cast(shape, start, -start.position).value();
            const Vec2 touching = (1 - hit.fraction) * start.position;
            REQUIRE(separation(outline, {}, shape, {touching, start.rotation}).distance == Approx(0).margin(1e-4));

            const Transform pose{touching - resting_depth * hit.normal, start.rotation};
            const std::vector<Manifold> contacts = cut.contacts(shape, pose);
            REQUIRE(deepest_of(contacts) == Approx(separation(outline, {}, shape, pose).distance).margin(0.003));
            for (const Manifold& contact : contacts) {
                const auto& [point, gap, id] = contact.points[0];
                const Vec2 just_outside = point + (1e-3f - gap / 2) * contact.normal;
                REQUIRE(separation(solid, {}, circle(1e-4f), {just_outside, {}}).distance > -seam_margin);
            }
        }
    }
}

TEST_CASE("casts onto and along a tiled floor never meet a seam") {
    const Scenery ground = tiled_floor(8, 2);
    const Shape crate = box(0.8f, 0.8f);
    for (int i = 200; i <= 400; ++i) {
        const CastHit hit = ground.cast(crate, {{static_cast<float>(i) / 100, 0.9f}, {}}, {0.3f, -1}).value();
        REQUIRE(distance(hit.normal, {0, 1}) < 1e-4f);
        REQUIRE(hit.fraction == Approx(0.5));
    }
    for (const float gap : {-resting_depth, 0.0f, 1e-7f, 1e-3f})
        CHECK_FALSE(ground.cast(crate, {{1, 0.4f + gap}, {}}, {6, 0}));

    const Shape diamond = hull({{0, 0}, {1, 1}, {0, 2}, {-1, 1}});
    CHECK(ground.cast(diamond, {{3, 1}, {}}, {0, -2}) == CastHit{{3, 0}, {0, 1}, 0.5f});
    CHECK(ground.cast(crate, {{-2, -1}, {}}, {3.2f, 0}).value().normal == Vec2{-1, 0});
}

TEST_CASE("a narrow body sunk deep across a seam leaves by the top") {
    const Scenery ground = tiled_floor(4, 3);
    for (const Shape& shape : {box(0.1f, 0.6f), circle(0.05f)}) {
        for (const float y : {-0.02f, -0.4f, -0.8f}) {
            const std::vector<Manifold> contacts = ground.contacts(shape, {{2, y}, {}});
            CHECK(has_only_normal(contacts, {0, 1}));
            CHECK(deepest_of(contacts) == Approx(y + shape.bounds().min.y));
            CHECK(ground.cast(shape, {{2, y}, {}}, {0, -1}).value().fraction == 0);
        }
    }
}

TEST_CASE("an inner corner keeps its floor and its wall, and nothing else") {
    Scenery tiles = tiled_floor(3, 1);
    tiles.add(box(1, 1), {{2.5f, 0.5f}, {}});
    Scenery solid;
    solid.add(polygon({{0, 0}, {2, 0}, {2, 1}, {3, 1}, {3, -1}, {0, -1}}));
    Scenery line;
    line.add(chain({{0, 0}, {2, 0}, {2, 1}}));
    for (const Scenery* scenery : {&tiles, &solid, &line}) {
        for (const Shape& shape : {box(0.8f, 0.8f), circle(0.4f)}) {
            const auto contacts = scenery->contacts(shape, {{1.6f + resting_depth, 0.4f - resting_depth}, {}});
            CHECK(contacts.size() == 2);
            CHECK(has_normal(contacts, {0, 1}));
            CHECK(has_normal(contacts, {-1, 0}));
            const CastHit hit = scenery->cast(shape, {{0.6f, 0.4f - resting_depth}, {}}, {2, 0}).value();
            CHECK(hit.normal == Vec2{-1, 0});
            CHECK(hit.fraction == Approx(0.5));
        }
    }
}

TEST_CASE("a tip pushed into a hollow is held by both sides") {
    Scenery valley;
    valley.add(chain({{-4, 3}, {0, 0}, {4, 3}}));
    const auto contacts = valley.contacts(hull({{0, 0}, {0.3f, 1}, {-0.3f, 1}}), {{0, -resting_depth}, {}});
    CHECK(has_normal(contacts, {0.6f, 0.8f}));
    CHECK(has_normal(contacts, {-0.6f, 0.8f}));
}

TEST_CASE("a sunk cast is stopped by a ramp's slope, however the ramp is built") {
    for (const float rise : {0.2f, 1.0f, 3.0f}) {
        const Vec2 slope_normal = normalized({-rise, 2});
        for (const Shape& ramp : {hull({{3, 0}, {5, 0}, {5, rise}}), hull({{1, -rise}, {5, -rise}, {5, rise}}),
                                  hull({{3, 0}, {3, -1}, {5, -1}, {5, rise}}), segment({3, 0}, {5, rise})}) {
            Scenery ground = tiled_floor(6, 3);
            ground.add(ramp);
            for (const Shape& shape : {box(0.8f, 0.8f), circle(0.4f), circle(0.02f)}) {
                CAPTURE(rise, ramp.points().size(), shape.radius());
                const Transform start{{1, shape.bounds().max.y - resting_depth}, {}};
                const CastHit hit = ground.cast(shape, start, {4, 0}).value();
                const float exact = dot(slope_normal, start.position - Vec2{3, 0}) / -slope_normal.x;
                const float lead = shape.radius() > 0 ? shape.radius() / -slope_normal.x : 0.4f * (1 + 2 / rise);
                CHECK(distance(hit.normal, slope_normal) < 1e-4f);
                CHECK(4 * hit.fraction == Approx(exact - lead).margin(resting_depth * 2 / rise + 0.002f));
            }
        }
    }
}

TEST_CASE("real steps, ledges and bumps are not smoothed away") {
    Scenery ground = tiled_floor(2, 1);
    ground.add(box(1, 1), {{2.5f, -0.49f}, {}});
    CHECK(has_normal(ground.contacts(box(0.8f, 0.8f), {{1.6f, 0.4f}, {}}), {-1, 0}));
    CHECK(has_only_normal(ground.contacts(circle(0.5f), {{-0.3f, 0.4f}, {}}), {-0.6f, 0.8f}));

    // A boulder covers the ground only where it stands.
    ground.add(circle(0.5f), {{0.5f, 0.5f}, {}});
    CHECK(has_only_normal(ground.contacts(circle(0.02f), {{0.9f, 0.02f}, {}}), {0, 1}));
}

TEST_CASE("a ghost edge smooths the end of a chain, and is not solid") {
    Scenery bare;
    bare.add(chain({{0, 0}, {2, 0}}));
    Scenery streamed;
    streamed.add(chain({{0, 0}, {2, 0}}, {.before = Vec2{-2, 0}}));
    const Transform arriving{{-0.399f, 0.4f - resting_depth}, {}};
    CHECK(has_only_normal(bare.contacts(box(0.8f, 0.8f), arriving), {-1, 0}));
    CHECK(has_only_normal(streamed.contacts(box(0.8f, 0.8f), arriving), {0, 1}));
    CHECK(streamed.contacts(circle(0.4f), {{-0.05f, 0.4f}, {}}).empty());
}
