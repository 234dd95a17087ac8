#include <rigid/particles.hpp>

#include <algorithm>
#include <cmath>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Open at the top, with walls of no thickness.
struct Basin {
    explicit Basin(float width, float meter = 1, float hz = 60, int threads = 1, Simd simd = Simd::Auto)
        : m(meter), world({.gravity = {0, -10 * m}, .units_per_meter = m, .hz = hz, .threads = threads, .simd = simd}) {
        add_static(world, {},
                   chain({{-m * width / 2, 30 * m}, {-m * width / 2, 0}, {m * width / 2, 0}, {m * width / 2, 30 * m}}));
    }

    void pour(Vec2 low, Vec2 high, const ParticleMaterial& material = {}) const {
        liquid.fill(box(m * (high.x - low.x), m * (high.y - low.y)), {0.5f * m * (low + high)}, {.material = material});
    }
    void play(float seconds) { run(world, static_cast<int>(seconds * world.hz())); }
    [[nodiscard]] Vec2 mean(std::size_t begin = 0, std::size_t end = max_particles) const {
        end = std::min(end, liquid.size());
        Vec2 sum{};
        for (std::size_t i = begin; i < end; ++i) sum += liquid.positions()[i];
        return sum / (m * static_cast<float>(end - begin));
    }

    float m;
    World world;
    Particles liquid{world};
};

}  // namespace

TEST_CASE("liquid keeps its volume and falls asleep, at any rate and scale") {
    const auto [meter, hz] = GENERATE(std::pair{1.f, 30.f}, std::pair{50.f, 60.f}, std::pair{1.f, 144.f});
    Basin basin{1, meter, hz};
    basin.pour({-0.5f, 0}, {0.5f, 3});
    basin.play(7);
    CAPTURE(meter, hz);
    CHECK(2 * basin.mean().y == Approx(3).epsilon(0.04));
    CHECK_FALSE(basin.liquid.awake());

    basin.world.add({.position = {0, 3.4f * meter}}, circle(0.2f * meter));
    basin.play(0.3f);
    CHECK(basin.liquid.awake());
}

TEST_CASE("a body floats as deep as Archimedes says, however light it is") {
    const float density = GENERATE(0.02f, 0.3f, 0.7f);
    Basin basin{3};
    basin.pour({-1.5f, 0}, {1.5f, 1});
    const Body raft = basin.world.add({.position = {0, 1.35f}}, box(1.8f, 0.6f), {.density = density});
    basin.play(5);
    const float level = 1 + 1.8f * 0.6f * density / 3;
    CAPTURE(density);
    CHECK(raft.position().y == about(level + 0.6f * (0.5f - density), 0.07));
    CHECK(length(raft.velocity()) < 0.1f);
}

TEST_CASE("particles and a body keep their momentum when they meet") {
    World world{in_space};
    const Particles blob{world};
    const auto count =
        static_cast<float>(blob.fill(circle(0.5f), {}, {.material = materials::goo, .velocity = {3, 0}}));
    const Body plate = world.add({.position = {1.2f, 0}}, box(0.2f, 2));
    run(world, 60);
    Vec2 momentum = plate.mass() * plate.velocity();
    for (const Vec2 velocity : blob.velocities()) momentum += 0.01f * velocity;
    CHECK(plate.velocity().x > 1);
    CHECK(distance(momentum, {0.03f * count, 0}) < 0.02f * 0.03f * count);
}

TEST_CASE("oil rises through water, and a thin wall keeps two levels apart") {
    Basin basin{3};
    add_static(basin.world, {}, segment({0.5f, 0}, {0.5f, 9}));
    basin.pour({0.5f, 0}, {1.5f, 0.5f});
    basin.pour({-1.5f, 0}, {0.5f, 0.6f}, {.density = 0.5f});
    basin.pour({-1.5f, 0.6f}, {0.5f, 1.5f});
    basin.play(12);
    CHECK(2 * basin.mean(0, 50).y == about(0.5, 0.05));
    CHECK(basin.mean(50, 170).y > basin.mean(170).y + 0.2f);
}

TEST_CASE("nothing leaks from a thin kinematic drum, or through a wall at speed") {
    World world{on_earth};
    const Body drum =
        world.add({.type = BodyType::Kinematic, .angular_velocity = 3}, loop({{-1, -1}, {1, -1}, {0.2f, 1.5f}}));
    const Particles water{world};
    water.fill(circle(0.6f), {{0, -0.3f}}, {.velocity = {60, 20}});
    for (int i = 0; i < 180; ++i) {
        drum.set_velocity({4 * std::cos(0.15f * real(i)), 0});
        world.step();
    }
    CHECK(water.query(hull({{-1, -1}, {1, -1}, {0.2f, 1.5f}}), drum.pose()).size() == water.size());
}

TEST_CASE("sand holds a slope, water none, and honey runs slowly") {
    const auto height_after = [](const ParticleMaterial& material, float seconds) {
        Basin basin{12};
        basin.pour({-0.7f, 0}, {0.7f, 1.4f}, material);
        basin.play(seconds);
        return basin.mean().y;
    };
    // A heap of this area, less the 13% by which grains pack closer, has its centre at 0.26 if its slope is 20°.
    CHECK(height_after(materials::sand, 6) > 0.26f);
    CHECK(height_after(materials::water, 3) < 0.12f);
    CHECK(height_after(materials::honey, 0.7f) > 1.5f * height_after(materials::water, 0.7f));
}

TEST_CASE("a spinning bar of water flies apart, one of goo draws together, and one of jelly keeps its shape") {
    const auto longest = [](const ParticleMaterial& material) {
        World world{in_space};
        const Particles bar{world};
        bar.fill(box(1.6f, 0.5f), {}, {.material = material});
        for (std::size_t i = 0; i < bar.size(); ++i) bar.set_velocity(i, 0.5f * perp(bar.positions()[i]));
        run(world, 300);
        return length(std::ranges::max(bar.positions(), {}, [](Vec2 at) { return length(at); }));
    };
    const float at_first = std::hypot(0.75f, 0.2f);
    CHECK(longest(materials::water) > 1.5f * at_first);
    CHECK(longest(materials::goo) < 0.95f * at_first);
    CHECK(longest(materials::jelly) == about(at_first, 0.04));
}

TEST_CASE("emitters pour at their rate, and lifetimes and drains remove particles without changing ids") {
    World world{in_space};
    const Particles spray{world};
    const EmitterId tap = spray.add_emitter({.width = 0.3f, .particle = {.velocity = {2, 0}, .user_data = 5}});
    spray.add({0, 9}, {.lifetime = 0.5f});
    const ParticleId lasting = spray.add({0, 7}, {.user_data = 9});
    run(world, 62);
    CHECK(spray.size() == 1 + 60);
    CHECK((spray.find(lasting) == 0U && spray.user_data()[0] == 9 && spray.user_data()[1] == 5));
    CHECK(spray.raycast({-1, 7}, {1, 7}) == 0U);

    spray.remove_emitter(tap);
    const Collider drain = add_static(world, {0, 0}, box(20, 4), {.sensor = true}).collider();
    CHECK(spray.count_in(drain) == 60);
    spray.set_drain(drain);
    world.step();
    CHECK(spray.size() == 1);
}

TEST_CASE("particles obey filters, explosions and impulses") {
    World world{in_space};
    add_static(world, {1, 0}, box(0.2f, 9), {.filter = {.category = 2}});
    const Particles ghost{world, {.filter = {.mask = 1}}}, plain{world};
    for (const Particles each : {ghost, plain}) each.add({});
    world.explode({.position = {-1, 0}, .radius = 2, .speed = 4, .falloff = Falloff::Linear});
    ghost.apply_impulse(std::array<std::size_t, 1>{0}, {0.01f, 0});
    run(world, 60);
    CHECK(ghost.positions()[0].x == about(3, 0.01));
    CHECK(plain.positions()[0].x < 0.9f);
}

TEST_CASE("particles give the same bits with any SIMD and threads, after a rollback and through bytes") {
    const auto start = [](Basin& basin) {
        basin.pour({-3, 0}, {0, 4});
        basin.pour({1, 0}, {2, 1}, materials::sand);
        basin.pour({2, 1}, {2.5f, 1.5f}, materials::jelly);
        basin.liquid.add_emitter({.position = {0, 5}, .particle = {.velocity = {0, -3}, .lifetime = 0.3f}});
        basin.world.add({.position = {0.5f, 0.5f}}, box(0.6f, 0.6f), {.density = 0.5f});
        run(basin.world, 20);
    };
    Basin plain{6, 1, 60, 1, Simd::Scalar}, wide{6, 1, 60, 2};
    start(plain);
    start(wide);
    Snapshot saved;
    wide.world.save(saved);
    run(wide.world, 3);
    CHECK(wide.world.hash() != plain.world.hash());
    wide.world.restore(saved);
    World twin;
    twin.restore(Snapshot::from_bytes(saved.to_bytes()).value());
    for (World* each : {&plain.world, &wide.world, &twin}) run(*each, 15);
    CHECK((wide.world.hash() == plain.world.hash() && twin.hash() == plain.world.hash()));
    CHECK(std::ranges::equal(Particles::all_in(twin).at(0).positions(), plain.liquid.positions()));
}

TEST_CASE("particles refuse bad input, and change nothing") {
    World world;
    const Particles few{world, {.max_count = 10}};
    few.add({});
    const std::uint64_t before = world.hash();
    CHECK_THROWS_WITH(few.fill(box(1, 1)), ContainsSubstring("particles"));
    CHECK_THROWS_AS(few.fill(box(1e4f, 1e4f)), Error);
    CHECK_THROWS_WITH(few.add({}, {.material = {.density = -1}}), ContainsSubstring("material.density"));
    CHECK_THROWS_AS(few.add({NAN, 0}), Error);
    CHECK_THROWS_AS(few.remove(std::array<std::size_t, 2>{0, 1}), Error);
    CHECK_THROWS_AS(few.set_velocity(0, {NAN, 0}), Error);
    CHECK_THROWS_AS(few.set_emitter({}, {}), Error);
    CHECK_THROWS_AS(few.set_drain({}), Error);
    CHECK_THROWS_AS(Particles(world, {.spacing = 0.f}), Error);
    CHECK(world.hash() == before);
    world.clear();
    CHECK_FALSE(few.valid());
    CHECK_THROWS_AS(few.size(), Error);
}
