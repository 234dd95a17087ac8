#include <cmath>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// A world at a random rate, in metres or in pixels.
World random_world(Rng& rng, float gravity) {
    const float meter = rng.chance(0.5f) ? 1.f : 64.f;
    return World{{.gravity = {0, -gravity * meter}, .units_per_meter = meter, .hz = real(30 << rng.integer(0, 3))}};
}

std::vector<Vec2> ring(int corners, float radius) {
    std::vector<Vec2> points;
    points.reserve(static_cast<std::size_t>(corners));
    for (int i = 0; i < corners; ++i) points.push_back(rotate(rotation(2 * pi * real(i) / real(corners)), {radius, 0}));
    return points;
}

void run_for(World& world, float seconds) { run(world, static_cast<int>(std::lround(seconds * world.hz()))); }

}  // namespace

TEST_CASE("a bat sends a resting ball off at the speed and from the place that the formula gives") {
    Rng rng{31};
    for (int round = 0; round < 300; ++round) {
        World world = random_world(rng, 0);
        const float m = world.units_per_meter(), e = rng.chance(0.3f) ? 0 : rng.uniform(0.2f, 1);
        const float speed = rng.uniform(40, 150) * m, gap = rng.uniform(0.5f, 3) * m;
        const bool dynamic = round % 3 == 0;
        const Body bat = world.add({.type = dynamic ? BodyType::Dynamic : BodyType::Kinematic, .velocity = {0, speed}},
                                   box(6 * m, 0.2f * m), {.density = 5});
        const Body ball = world.add({.position = {0, gap + 0.2f * m}, .bullet = dynamic, .awake = rng.chance(0.5f)},
                                    rng.chance(0.5f) ? circle(0.1f * m) : box(0.2f * m, 0.2f * m), {.restitution = e});
        int hits = 0, touches = 0;
        world.on_hit([&](const Contact& hit) { hits += std::abs(hit.point.y - gap - 0.1f * m) < 0.03f * m ? 1 : 100; });
        world.on_contact_begin([&](const Contact&) { ++touches; });
        run_for(world, 0.2f);

        const float leaving = (1 + e) * speed * (dynamic ? bat.mass() / (bat.mass() + ball.mass()) : 1);
        CAPTURE(round, e, speed, gap, m, world.hz());
        REQUIRE(ball.velocity().y == Approx(leaving).epsilon(0.005));
        REQUIRE(ball.position().y == about(gap + 0.2f * m + leaving * (0.2f - gap / speed), 0.1 * m));
        REQUIRE((hits == 1 && touches == 1));
    }
}

TEST_CASE("a whirling kinematic bar never passes a ball") {
    Rng rng{32};
    for (int round = 0; round < 100; ++round) {
        World world = random_world(rng, 0);
        const float m = world.units_per_meter();
        const Body bar = world.add({.type = BodyType::Kinematic, .angular_velocity = rng.uniform(10, 40)},
                                   capsule({}, {4 * m, 0}, 0.02f * m));
        const Body ball = world.add({.position = rotate(rotation(rng.uniform(0.3f, 2.5f)), {rng.uniform(1, 3) * m, 0})},
                                    circle(0.08f * m), {.friction = 0});
        float angle = std::atan2(ball.position().y, ball.position().x);
        for (int step = 0; step < 200 && length(ball.position()) < 3.9f * m; ++step) {
            CAPTURE(round, step);
            REQUIRE(angle > bar.angle());
            const Vec2 before = ball.position();
            world.step();
            angle += std::atan2(cross(before, ball.position()), dot(before, ball.position()));
        }
        REQUIRE(length(ball.position()) >= 3.9f * m);
    }
}

TEST_CASE("nothing leaks from a kinematic cage that is shaken and turned") {
    Rng rng{33};
    for (int round = 0; round < 12; ++round) {
        World world = random_world(rng, 10);
        const float m = world.units_per_meter(), shake = rng.uniform(5, 25), spin = rng.uniform(-8, 8);
        const Body cage = world.add({.type = BodyType::Kinematic}, loop(ring(rng.integer(4, 9), 2 * m)));
        std::vector<Body> things;
        things.reserve(12);
        for (int i = 0; i < 12; ++i) {
            things.push_back(world.add({.position = m * Vec2{0.4f * real(i % 4) - 0.6f, 0.4f * real(i / 4) - 0.4f}},
                                       i % 3 == 0 ? box(0.3f * m, 0.15f * m) : circle(0.12f * m),
                                       {.restitution = round % 2 == 0 ? 0 : 0.5f}));
        }
        for (int step = 1; real(step) < 3 * world.hz(); ++step) {
            const float time = real(step) / world.hz();
            cage.move_to({m * std::sin(shake * time), 0}, spin * time);
            world.step();
        }
        CAPTURE(round);
        for (const Body thing : things) REQUIRE(distance(thing.position(), cage.position()) < 2 * m);
        REQUIRE_NOTHROW(world.validate());
    }
}

TEST_CASE("a ball between two walls is where the unfolded path puts it, and each bounce is an event") {
    Rng rng{34};
    for (int round = 0; round < 100; ++round) {
        World world = random_world(rng, 0);
        const float m = world.units_per_meter(), speed = rng.uniform(100, 380);
        for (const float side : {-1.f, 1.f}) add_static(world, {side * 2.1f * m, 0}, segment({0, -m}, {0, m}));
        add_static(world, {1.9f * m, 0}, box(0.1f * m, m), {.sensor = true});
        const Body ball = world.add({.velocity = {speed * m, 0}}, circle(0.1f * m), {.restitution = 1});
        int open = 0, sensed = 0;
        float impulse = 0;
        world.on_hit([&](const Contact& hit) { impulse += hit.impulse; });
        world.on_contact_begin([&](const Contact& contact) { ++(contact.sensor ? sensed : open); });
        world.on_contact_end([&](const Contact& contact) { open -= contact.sensor ? 0 : 1; });
        run_for(world, 0.2f);

        const float unfolded = 0.2f * speed + 2, bounces = std::floor(unfolded / 4), rest = unfolded - 4 * bounces;
        if (rest < 0.3f || rest > 3.7f) continue;
        CAPTURE(round, speed, m, world.hz());
        REQUIRE(ball.position().x / m == about(std::fmod(bounces, 2) == 0 ? rest - 2 : 2 - rest, 0.1));
        REQUIRE(impulse == Approx(2 * bounces * ball.mass() * speed * m).epsilon(0.001));
        REQUIRE(open == 0);
        REQUIRE(real(sensed) >= std::ceil(bounces / 2) / 2);
    }
}

TEST_CASE("in a round lane a body travels as far as its velocity says") {
    Rng rng{35};
    for (int round = 0; round < 60; ++round) {
        World world = random_world(rng, 0);
        const float m = world.units_per_meter();
        add_static(world, {}, loop(ring(96, 4 * m)), {.friction = 0});
        const Body body = world.add(
            {.position = {3.7f * m, 0}, .velocity = {0, rng.uniform(20, 150) * m}},
            round % 3 == 0 ? capsule({0, -0.1f * m}, {0, 0.1f * m}, 0.27f * m) : circle(0.27f * m), {.friction = 0});
        float turned = 0, due = 0;
        for (int step = 0; step < 200 && turned < 2 * pi; ++step) {
            const Vec2 before = body.position();
            const float speed = length(body.velocity());
            world.step();
            turned += std::atan2(cross(before, body.position()), dot(before, body.position()));
            due += 0.5f * (speed + length(body.velocity())) / world.hz();
        }
        CAPTURE(round, world.hz());
        REQUIRE(3.73f * m * turned == Approx(due).epsilon(0.03));
    }
}

TEST_CASE("a fast chain that hits a wall keeps its joints closed") {
    Rng rng{36};
    for (int round = 0; round < 60; ++round) {
        World world = random_world(rng, 0);
        const float m = world.units_per_meter();
        add_static(world, {rng.uniform(2, 4) * m, 0}, segment({0, -99 * m}, {0, 99 * m}));
        const Vec2 link = 0.5f * m * rotate(rotation(rng.uniform(-1, 1)), {-1, 0}),
                   velocity{rng.uniform(20, 40) * m, 0};
        std::vector<Joint> joints;
        Body last;
        for (int i = 0; i < 4; ++i) {
            const Body next =
                world.add({.position = real(i) * link, .velocity = velocity}, capsule({}, link, 0.08f * m));
            if (last) joints.push_back(world.add_revolute_joint({.a = last, .b = next, .anchor = next.position()}));
            last = next;
        }
        for (int step = 0; real(step) < 0.4f * world.hz(); ++step) {
            world.step();
            CAPTURE(round, step, world.hz());
            for (const Joint joint : joints) REQUIRE(distance(joint.anchor_a(), joint.anchor_b()) < 0.05f * m);
        }
        REQUIRE(last.center_of_mass().x < 4 * m);
    }
}

TEST_CASE("a motor flipper throws a bullet, wherever in its stroke they meet") {
    Rng rng{37};
    for (int round = 0; round < 100; ++round) {
        World world = random_world(rng, 0);
        const float m = world.units_per_meter(), arm = rng.uniform(0.4f, 0.8f) * m;
        const Body flipper = world.add({}, capsule({}, {m, 0}, 0.04f * m), {.density = 10});
        const RevoluteJoint hinge = world.add_revolute_joint({.a = world.ground(),
                                                              .b = flipper,
                                                              .anchor = {},
                                                              .limits = {0, 1.2f},
                                                              .motor = {25, 1000 * m * m * m * m}});
        const float place = rng.uniform(0.25f, 0.9f);
        const Body ball = world.add({.position = rotate(rotation(place), {arm, 0}), .bullet = true}, circle(0.05f * m));
        for (int step = 0; real(step) < 0.2f * world.hz(); ++step) {
            world.step();
            REQUIRE(distance(hinge.anchor_a(), hinge.anchor_b()) < 0.01f * m);
        }
        CAPTURE(round, world.hz(), place, arm);
        REQUIRE(dot(ball.velocity(), perp(rotate(rotation(place), {1, 0}))) > 0.8f * 25 * arm);
    }
}

TEST_CASE("in weak gravity only what is in balance sleeps, and that sleeps soon") {
    Rng rng{38};
    for (int round = 0; round < 24; ++round) {
        const float gravity = rng.uniform(0.02f, 0.2f);
        World world = random_world(rng, gravity);
        const float m = world.units_per_meter();
        add_floor(world);
        const Body top = add_tower(world, 3).back();
        const Body thrown = world.add({.position = {5 * m, 9 * m}, .velocity = {0, 0.06f * m}}, circle(0.2f * m));
        const Body feather = world.add({.position = {9 * m, 9 * m}, .linear_damping = 10}, circle(0.2f * m));
        const Vec2 pivot{-9 * m, 9 * m};
        const Body bob =
            world.add({.position = pivot + rotate(rotation(rng.uniform(0.5f, 1.5f)), {0, -2 * m})}, circle(0.2f * m));
        world.add_revolute_joint({.a = world.ground(), .b = bob, .anchor = pivot});
        run_for(world, 1);
        CAPTURE(round, gravity, world.hz());
        REQUIRE_FALSE(top.awake());
        run_for(world, 3);
        REQUIRE((thrown.awake() && feather.awake() && bob.awake()));
    }
}

TEST_CASE("a slow spring in space does not sleep at the end of its swing, and a coasting body does") {
    World world{in_space};
    const Body swinging = world.add({.position = {3.3f, 0}}, circle(0.2f));
    world.add_distance_joint({.a = world.ground(), .b = swinging, .length = 3, .spring = {0.05f, 0}});
    const Body coasting = world.add({.position = {0, 5}, .velocity = {1, 0}, .linear_damping = 2}, circle(0.2f));
    run(world, 150);
    CHECK(swinging.awake());
    CHECK_FALSE(coasting.awake());
}

// Without a bound on how often a body waits, a quarter of these would never return.
TEST_CASE("a step ends when jointed bodies pull each other into walls") {
    Rng rng{1};
    const auto within = [&](float reach) { return Vec2{rng.uniform(-reach, reach), rng.uniform(-reach, reach)}; };
    for (int round = 0; round < 40; ++round) {
        World world{{.hz = 5}};
        for (int i = 0; i < 12; ++i)
            world.add({.type = BodyType::Static, .position = within(3), .angle = rng.uniform(0, 3)}, box(4, 0.05f));
        Body last;
        for (int i = 0; i < 6; ++i) {
            const Body link =
                world.add({.position = within(3), .velocity = within(200), .angular_velocity = rng.uniform(-300, 300)},
                          box(0.4f, 0.1f));
            if (last) world.add_distance_joint({.a = last, .b = link, .length = 0.1f});
            last = link;
        }
        for (int step = 0; step < 10; ++step) world.step();
        REQUIRE(world.validate().empty());
    }
}

TEST_CASE("a long body that lands on hundreds of edges of two colliders begins one touch with each") {
    World world;
    const Body ground = world.add({.type = BodyType::Static});
    for (const float side : {-1.f, 1.f}) {
        std::vector<Vec2> teeth;
        teeth.reserve(200);
        for (int i = 0; i < 200; ++i) teeth.push_back({side * 0.1f * real(i), i % 2 == 0 ? -0.1f : 0});
        ground.add(chain(teeth));
    }
    world.add({.position = {0, 0.6f}}, box(30, 1));
    std::size_t begun = 0;
    for (int step = 0; step < 30; ++step) {
        world.step();
        begun += world.events().contact_begin.size();
    }
    CHECK(world.stats().contacts > 200);
    CHECK(begun == 2);
}
