#include <rigid/cutting.hpp>

#include <cmath>

#include "fuzz/cuts.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

float area_of_all(const std::vector<Shape>& shapes) {
    float area = 0;
    for (const Shape& shape : shapes) area += shape.mass(1).mass;
    return area;
}

Shape any_star(Rng& rng, float size) {
    std::vector<Vec2> corners;
    const int count = rng.integer(5, 20);
    corners.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
        corners.push_back(rng.uniform(0.3f, 1) * size * unit_vector(2 * pi * real(i) / real(count)));
    return polygon(corners).moved(0.5f * size * rng.direction());
}

std::string random_bytes(Rng& rng, int most) {
    std::string bytes(static_cast<std::size_t>(rng.integer(14, most)), '\0');
    for (char& byte : bytes) byte = static_cast<char>(rng.bits());
    return bytes;
}

}  // namespace

TEST_CASE("booleans of triangles on a grid agree with point sampling") {
    Rng rng{41};
    int accepted = 0;
    for (int round = 0; round < 60; ++round) accepted += fuzz::Booleans::run(random_bytes(rng, 60)) ? 1 : 0;
    CHECK(accepted > 40);
}

TEST_CASE("a traced mask keeps to its pixels within the tolerance") {
    Rng rng{42};
    for (int round = 0; round < 20; ++round) CHECK(fuzz::Tracer::run(random_bytes(rng, 40)));
}

TEST_CASE("the areas of booleans, slices and shards add up, at any size") {
    Rng rng{43};
    for (int round = 0; round < 24; ++round) {
        const float size = std::pow(10.f, real(round % 6 - 2));
        const Shape a = any_star(rng, size), b = any_star(rng, size);
        const float own = a.mass(1).mass, shared = area_of_all(intersect(a, b));
        CAPTURE(round);
        CHECK(area_of_all(unite(a, b)) == Approx(own + b.mass(1).mass - shared).epsilon(1e-4).scale(0));
        CHECK(area_of_all(subtract(a, b)) + shared == Approx(own).epsilon(1e-4).scale(0));
        CHECK(area_of_all(slice(a, {}, size * rng.direction())) == Approx(own).epsilon(1e-4).scale(0));
        std::vector<Vec2> seeds(8);
        for (Vec2& seed : seeds) seed = size * rng.uniform(0, 1) * rng.direction();
        CHECK(area_of_all(fracture(a, seeds)) == Approx(own).epsilon(1e-4).scale(0));
    }
}

TEST_CASE("a split body keeps its mass, its momentum, its energy and its joint") {
    World world{in_space};
    const Body body =
        world.add({.position = {3, 1}, .angle = 0.4f, .velocity = {2, -1}, .angular_velocity = 3, .user_data = 7},
                  box(4, 2), {.density = 3, .friction = 0.2f});
    const Joint pin = world.add_revolute_joint({.a = world.ground(), .b = body, .anchor = body.world_point({1.8f, 0})});
    const float mass = body.mass(), energy = kinetic_energy(body);
    const std::vector<Body> parts =
        split(body, fracture(solid_shapes(body), std::vector<Vec2>{{-1, 0}, {1.5f, 0}, {0, 0.7f}}));

    REQUIRE((parts.size() == 3 && !body));
    Vec2 momentum{};
    float energy_left = energy;
    for (const Body part : parts) {
        momentum += part.mass() * part.velocity();
        energy_left -= kinetic_energy(part);
        CHECK((part.user_data() == 7 && part.collider().friction() == 0.2f));
    }
    CHECK(distance(momentum, mass * Vec2{2, -1}) < 1e-3f);
    CHECK(absolute(energy_left) < 1e-4f * energy);
    CHECK(parts[1].joints() == std::vector{pin});
    CHECK(distance(pin.anchor_a(), pin.anchor_b()) < 1e-5f);
}

TEST_CASE("terrain is solid where the last edit over a point filled it, and rolls back") {
    const float m = GENERATE(1.f, 32.f);
    World world{{.units_per_meter = m}};
    const Terrain terrain = add_terrain(world, box(12 * m, 12 * m));
    Snapshot saved;
    world.save(saved);
    const std::uint64_t untouched = world.hash();

    Rng rng{44};
    const Aabb field{{-5 * m, -5 * m}, {5 * m, 5 * m}};
    std::vector<Vec2> middles(30);
    for (std::size_t i = 0; i < middles.size(); ++i) {
        const Shape disc = circle(m).moved(middles[i] = rng.point_in(field));
        i % 3 == 0 ? terrain.fill(disc) : terrain.dig(disc);
    }
    for (int sample = 0; sample < 400; ++sample) {
        const Vec2 point = rng.point_in(field);
        bool solid = true, near_an_edge = false;
        for (std::size_t i = 0; i < middles.size(); ++i) {
            if (distance(point, middles[i]) < m) solid = i % 3 == 0;
            near_an_edge = near_an_edge || absolute(distance(point, middles[i]) - m) < 0.02f * m;
        }
        if (!near_an_edge) REQUIRE(world.query_point(point).empty() == !solid);
    }
    CHECK_NOTHROW(world.validate());
    world.restore(saved);
    CHECK((world.hash() == untouched && terrain.outline().size() == 1));
}

TEST_CASE("a dig wakes what lay there, reports what came loose, and leaves no seam") {
    World world{on_earth};
    const Terrain terrain = add_terrain(world, std::vector{box(40, 2).moved({0, -1}), box(1, 6).moved({-15, 3})},
                                        {.material = {.friction = 0}});
    const Body crate = add_crate(world, {15, 0.5f});
    run(world, 60);
    REQUIRE_FALSE(crate.awake());
    terrain.dig(circle(1).moved({15, 0}));
    CHECK(crate.awake());

    const TerrainChange change = terrain.dig(box(3, 1).moved({-15, 2}), Terrain::Loose::Find);
    CHECK(change.area == Approx(1).epsilon(0.002));
    REQUIRE(change.loose.size() == 1);
    CHECK(terrain.drop(change.loose[0]).mass() == Approx(3.5).epsilon(0.002));

    const Body slider = world.add({.position = {-11, 0.496f}, .velocity = {9, 0}}, box(1, 1));
    run(world, 120);
    CHECK(distance(slider.velocity(), {9, 0}) < 0.01f);
}

TEST_CASE("cutting refuses bad input, and changes nothing") {
    World world{on_earth};
    const Terrain terrain = add_terrain(world, box(4, 4));
    const Body body = add_crate(world, {0, 9});
    const std::uint64_t before = world.hash();
    const std::vector<std::uint8_t> pixels(15);
    CHECK_THROWS_AS(unite(box(1, 1), segment({0, 0}, {1, 0})), Error);
    CHECK_THROWS_AS(slice(box(1, 1), {1, 1}, {1, 1}), Error);
    CHECK_THROWS_AS(fracture(box(1, 1), std::vector<Vec2>(max_fracture_seeds + 1)), Error);
    CHECK_THROWS_AS(subtract(box(1, 1), circle(1), {.circle_corners = 2}), Error);
    CHECK_THROWS_AS(trace({pixels, 4, 4}), Error);
    CHECK_THROWS_AS(split(body, std::vector<Shape>{}), Error);
    CHECK_THROWS_AS(terrain.fill(box(9000, 9000)), Error);
    CHECK_THROWS_AS(Terrain{body}, Error);
    CHECK(world.hash() == before);
}

TEST_CASE("a mirrored chain stays solid on the side that faces the same way, and its belts turn round") {
    World world{in_space};
    const Collider road = world.add({.type = BodyType::Static})
                              .add(exact_chain({{0, 0}, {2, 0}, {4, 0}}), {.solid_side = SolidSide::Left});
    road.set_edge_materials({{}, {.surface_speed = 2}});
    road.scale({-1, 1});
    CHECK((world.raycast({-3, 1}, {-3, -1}) && !world.raycast({-3, -1}, {-3, 1})));
    CHECK(road.edge_material(road.edge_at({-3, 0})).surface_speed == -2);
}
