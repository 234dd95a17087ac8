#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

TEST_CASE("a body's def reads back, and makes a copy that moves alike") {
    const BodyDef def{.position = {1, 2},
                      .angle = 8,
                      .velocity = {3, 4},
                      .angular_velocity = 5,
                      .linear_damping = 0.1f,
                      .angular_damping = 0.2f,
                      .gravity_scale = 0.3f,
                      .allow_sleep = false,
                      .name = "probe",
                      .user_data = 7,
                      .sleep_thresholds = {.time = 2.f},
                      .locks = {.x = true}};
    World world{on_earth}, other{on_earth};
    const Body body = world.add(def, box(1, 2), {.density = 2, .friction = 0.1f, .user_data = 8});
    run(world, 10);
    const Body copy = other.add(body.def(), body.collider().shape(), body.collider().def());
    CHECK((copy.name() == "probe" && copy.user_data() == 7 && copy.collider().user_data() == 8));
    CHECK((!copy.allow_sleep() && copy.sleep_thresholds() == def.sleep_thresholds && copy.locks() == def.locks));
    CHECK((copy.linear_damping() == 0.1f && copy.angular_damping() == 0.2f && copy.gravity_scale() == 0.3f));
    CHECK(copy.mass_data() == body.mass_data());
    run(world, 30);
    run(other, 30);
    CHECK(distance(copy.position(), body.position()) < 1e-5f);
    CHECK(copy.angle() == about(body.angle(), 1e-5));
}

TEST_CASE("a body behaves as its new type") {
    World world{on_earth};
    add_floor(world);
    const Body shelf = add_static(world, {0, 3}, box(4, 1)), crate = add_crate(world, {0, 4});
    REQUIRE(steps_to_sleep(world));

    shelf.set_type(BodyType::Kinematic);
    shelf.set_velocity({0, 1});
    run(world, 60);
    CHECK(crate.position().y == about(5, 0.01));

    shelf.set_type(BodyType::Static);
    CHECK(shelf.velocity() == Vec2{});
    REQUIRE(steps_to_sleep(world));
    CHECK(shelf.position().y == about(4, 1e-4));

    shelf.set_type(BodyType::Dynamic);
    CHECK(shelf.mass() == about(4, 1e-5));
    REQUIRE(steps_to_sleep(world));
    CHECK(crate.position().y == about(1.5, 0.012));
}

TEST_CASE("a disabled body keeps its state, but neither moves nor is met or found") {
    World world{in_space};
    const Body ghost =
        world.add({.velocity = {0, 1}, .angular_velocity = 2, .enabled = GENERATE(true, false)}, box(1, 1));
    ghost.set_enabled(false);
    const Body ball = world.add({.position = {-3, 0}, .velocity = {6, 0}}, circle(0.5f));
    run(world, 60);
    CHECK(ball.velocity() == Vec2{6, 0});
    CHECK(ghost.pose() == Pose{});
    CHECK_FALSE(world.raycast({0, 5}, {0, -5}));

    ghost.teleport({0, -2}, 0);
    ghost.set_enabled(true);
    CHECK(world.raycast({0, 5}, {0, -5}));
    run(world, 60);
    CHECK(distance(ghost.position(), {0, -1}) < 1e-4f);
    CHECK(ghost.angle() == about(2, 1e-4));
}

TEST_CASE("a teleport keeps velocity, passes through walls and meets what is there") {
    World world{on_earth};
    add_floor(world);
    add_static(world, {50, -20.5f}, box(10, 1));
    const Body crate = add_crate(world, {0, 0.5f});
    run(world, 10);
    crate.set_velocity({0, -1});
    crate.teleport({50, -19}, 10 * pi);
    CHECK(crate.pose() == Pose{{50, -19}, 10 * pi});
    CHECK(crate.velocity() == Vec2{0, -1});
    REQUIRE(steps_to_sleep(world));
    CHECK(distance(crate.position(), {50, -19.5f}) < 0.006f);
    CHECK(world.stats().pairs == 1);
}

TEST_CASE("move_to arrives in one step, pushing, and then stops") {
    World world{in_space};
    const Body paddle = world.add({.type = BodyType::Kinematic}, box(1, 4));
    const Body ball = world.add({.position = {1, 0}}, circle(0.5f));
    REQUIRE(steps_to_sleep(world));
    paddle.move_to({9, 9}, 1);
    paddle.move_to({0.1f, 0}, 0);
    world.step();
    CHECK(paddle.pose() == Pose{{0.1f, 0}, 0});
    CHECK(ball.velocity().x == about(6, 0.01));
    run(world, 10);
    CHECK(paddle.pose() == Pose{{0.1f, 0}, 0});

    paddle.move_to({-20, 3}, 7);
    world.step();
    CHECK(paddle.angle() == about(7, 1e-6));
    CHECK(world.raycast({-20, 9}, {-20, 3}));

    paddle.move_to({}, 0);
    paddle.teleport({-30, 0}, 0);
    world.step();
    CHECK(paddle.position() == Vec2{-30, 0});
}

TEST_CASE("a platform steered by move_to carries its rider") {
    World world{on_earth};
    const Body platform = world.add({.type = BodyType::Kinematic, .position = {0, -0.5f}}, box(6, 1));
    const Body rider = add_crate(world, {0, 0.5f});
    for (int i = 1; i <= 120; ++i) {
        platform.move_to({real(i) / 60, -0.5f}, 0);
        world.step();
    }
    CHECK(rider.velocity().x == about(1, 1e-3));
    CHECK(rider.position().x == about(2 - 1 / (2 * 0.6 * 10), 0.01));  // It slips until friction has it up to speed.
}

TEST_CASE("category, mask and group decide what meets, from the start or when set later") {
    constexpr std::uint64_t top = std::uint64_t{1} << 63;
    const auto [floor_filter, crate_filter, meet] = GENERATE(table<Filter, Filter, bool>({
        {{top, 2, 0}, {2, top, 0}, true},
        {{top, 2, 0}, {2, 1, 0}, false},
        {{top, 4, 0}, {2, top, 0}, false},
        {{1, 1, -3}, {1, 1, -3}, false},
        {{1, 1, -3}, {1, 1, -4}, true},
        {{1, 0, 3}, {1, 0, 3}, true},
        {{1, 0, 3}, {1, 0, 4}, false},
    }));
    World world{on_earth};
    const bool later = GENERATE(false, true);
    const Body floor = add_floor(world, {.filter = later ? Filter{} : floor_filter});
    const Body crate = add_crate(world, {0, 0.5f}, {.filter = later ? Filter{} : crate_filter});
    if (later) {
        REQUIRE(steps_to_sleep(world));
        floor.collider().set_filter(floor_filter);
        crate.collider().set_filter(crate_filter);
    }
    run(world, 60);
    CHECK(crate.position().y == about(meet ? 0.5 : -4.5, 0.03));
}

TEST_CASE("sleepers that a new filter lets meet are pushed apart") {
    World world{in_space};
    const Body a = add_crate(world, {}, {.filter = {.mask = 0}}), b = add_crate(world, {0.5f, 0});
    REQUIRE(steps_to_sleep(world));
    a.collider().set_filter({});
    run(world, 30);
    CHECK(distance(a.position(), b.position()) == about(1, 0.006));
}

TEST_CASE("what rests on a collider follows its new shape") {
    World world{on_earth};
    add_floor(world);
    const Body base =
        world.add({.type = GENERATE(BodyType::Static, BodyType::Dynamic), .position = {0, 0.5f}}, box(3, 1));
    const Body crate = add_crate(world, {0, 1.5f});
    const Collider collider = base.collider();
    const auto height_on = [&](const Shape& shape) {
        REQUIRE(steps_to_sleep(world));
        collider.set_shape(shape);
        run(world, 120);
        return crate.position().y - 0.5f;
    };
    CHECK(height_on(box(3, 1.2f).moved({0, 0.1f})) == about(1.2, 0.012));
    CHECK(height_on(box(3, 0.4f).moved({0, -0.3f})) == about(0.4, 0.012));
    CHECK(height_on(polygon({{-2, -0.5f}, {2, -0.5f}, {2, 1}, {1, -0.2f}, {-1, -0.2f}, {-2, 1}})) == about(0.3, 0.012));
    CHECK(base.colliders() == std::vector{collider});
}

TEST_CASE("a shape that barely changes keeps its contact's load") {
    World world{sleepless};
    add_floor(world);
    const std::vector<Body> tower = add_tower(world, 10);
    run(world, 240);
    tower[0].collider().set_shape(box(1.001f, 1));
    world.step();
    CHECK(length(tower[0].velocity()) < 1e-3f);
}

TEST_CASE("bounds and contains cover all of a body's colliders, where it is now") {
    World world;
    const Body body = world.add({.position = {10, 0}, .angle = pi / 2}, box(4, 2));
    const Collider knob = body.add(circle(1).moved({5, 0}));
    CHECK(distance(body.bounds().min, {9, -2}) < 1e-5f);
    CHECK(distance(body.bounds().max, {11, 6}) < 1e-5f);
    CHECK(distance(knob.bounds().min, {9, 4}) < 1e-5f);
    CHECK((body.contains({10, 5.5f}) && body.contains({10, -1.5f}) && !body.contains({10, 3})));
    CHECK((knob.contains({10, 5.5f}) && !knob.contains({10, 0})));
}

TEST_CASE("a cleared world is empty, and runs a scene as a new one does") {
    World used{on_earth}, fresh{on_earth};
    add_floor(used);
    const Body old = add_pyramid(used, 5).back();
    used.add_revolute_joint({.a = used.ground(), .b = old});
    run(used, 20);
    old.apply_force({1e4f, 0});
    used.clear();
    CHECK_THAT(used.dump(), StartsWith("bodies=0 sleeping=0 joints=0 contacts=0"));
    CHECK_FALSE(used.raycast({0, 9}, {0, -9}));
    CHECK(used.ground().joints().empty());

    for (World* world : {&used, &fresh}) {
        add_floor(*world);
        add_pyramid(*world, 5).back().set_name("top");
        run(*world, 20);
    }
    CHECK(distance(used.find("top").position(), fresh.find("top").position()) < 1e-3f);
}
