#include <functional>
#include <limits>
#include <set>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

struct Misuse {
    std::string message;  ///< How it starts.
    std::function<void()> call;
};

void check_refused(const World& world, ErrorCode code, const std::vector<Misuse>& misuses) {
    const std::uint64_t hash = world.hash();
    for (const Misuse& misuse : misuses) {
        CAPTURE(misuse.message);
        try {
            misuse.call();
            FAIL_CHECK("it was accepted");
        } catch (const Error& error) {
            CHECK(error.code() == code);
            CHECK_THAT(error.what(), StartsWith(misuse.message));
        }
        REQUIRE(world.hash() == hash);
    }
}

}  // namespace

TEST_CASE("neither a reused slot nor clear revives a handle") {
    World world;
    std::vector<Body> bodies;
    std::vector<Collider> colliders;
    std::vector<Joint> joints;
    for (int i = 0; i < 20; ++i) {
        bodies.push_back(add_crate(world, {}));
        colliders.push_back(bodies.back().collider());
        joints.push_back(world.add_revolute_joint({.a = world.ground(), .b = bodies.back()}));
        for (int k = 0; k <= i; ++k) {
            const std::vector valid{bodies[k].valid(),
                                    colliders[k].valid(),
                                    joints[k].valid(),
                                    world.body(bodies[k].id()).valid(),
                                    world.collider(colliders[k].id()).valid(),
                                    world.joint(joints[k].id()).valid()};
            REQUIRE(valid == std::vector<bool>(6, k == i));
        }
        if (i > 0) world.remove(bodies[i - 1]);
        REQUIRE(world.bodies() == std::vector{bodies.back()});
        i % 2 == 0 ? world.clear() : world.remove(bodies.back());
    }
    CHECK(std::unordered_set<Body>(bodies.begin(), bodies.end()).size() == 20);
    CHECK(std::unordered_set<Collider>(colliders.begin(), colliders.end()).size() == 20);
    CHECK(std::set<Joint>(joints.begin(), joints.end()).size() == 20);
}

TEST_CASE("ids and names lead back to their bodies") {
    World world;
    const Body first = world.add({.name = "first"}, circle(1)), second = world.add({});
    CHECK(world.body(first.id()) == first);
    CHECK(std::hash<Body>{}(world.body(first.id())) == std::hash<Body>{}(first));
    CHECK(world.collider(first.collider().id()).body() == first);
    CHECK(world.find("first") == first);
    CHECK((!world.find("") && !world.find("second") && !second.collider()));
    CHECK((!world.body({}) && !world.body(BodyId{12345}) && !world.body(BodyId{~std::uint64_t{0}})));
    second.set_name("second");
    world.remove(first);
    CHECK(world.find("second") == second);
    CHECK_FALSE(world.find("first"));
}

TEST_CASE("handles follow a world that is moved") {
    World first{on_earth};
    const Body crate = add_crate(first, {});
    World second{std::move(first)}, third;
    third.add({});
    third = std::move(second);
    run(third, 60);
    CHECK(crate.velocity().y == about(-10, 1e-3));
    CHECK(third.bodies() == std::vector{crate});
    // NOLINTNEXTLINE(bugprone-use-after-move)
    CHECK_THROWS_WITH(first.step(), "World::step: the world has been moved from");
}

TEST_CASE("stale and foreign handles are refused") {
    World world, other;
    const Body live = add_crate(world, {}), gone = add_crate(world, {}), foreign = add_crate(other, {});
    const Collider collider = gone.collider();
    const RevoluteJoint joint = world.add_revolute_joint({.a = live, .b = gone});
    world.remove(gone);
    check_refused(world, ErrorCode::StaleHandle,
                  {
                      {"Body::position: the handle is null", [] { (void)Body{}.position(); }},
                      {"Body::wake: it has been removed", [&] { gone.wake(); }},
                      {"Body::add: ", [&] { gone.add(circle(1)); }},
                      {"Collider::set_friction: ", [&] { collider.set_friction(1); }},
                      {"RevoluteJoint::angle: ", [&] { (void)joint.angle(); }},
                      {"World::add_revolute_joint: b is", [&] { world.add_revolute_joint({.a = live, .b = gone}); }},
                      {"World::add_revolute_joint: a is", [&] { world.add_revolute_joint({.b = live}); }},
                  });
    check_refused(world, ErrorCode::WrongWorld,
                  {
                      {"World::remove: the body", [&] { world.remove(foreign); }},
                      {"World::remove: the collider", [&] { world.remove(foreign.collider()); }},
                      {"World::add_revolute_joint: b", [&] { world.add_revolute_joint({.a = live, .b = foreign}); }},
                      {"World::raycast: ", [&] { (void)world.raycast({}, {1, 0}, {.ignore = foreign}); }},
                  });
    CHECK(live != foreign);
}

TEST_CASE("a bad argument is named with its call and value, and changes nothing") {
    World world;
    const Body body = add_crate(world, {});
    const Collider collider = body.collider();
    const RevoluteJoint joint = world.add_revolute_joint({.a = world.ground(), .b = body});
    const auto tune = [&](auto Tuning::* field, auto value) {
        Tuning tuning = world.tuning();
        tuning.*field = value;
        world.set_tuning(tuning);
    };
    check_refused(
        world, ErrorCode::InvalidArgument,
        {
            {"World: hz is 0", [] { const World bad{{.hz = 0}}; }},
            {"World: units_per_meter is -1", [] { const World bad{{.units_per_meter = -1}}; }},
            {"World::add: density is -1; it must be finite and not negative",
             [&] { add_crate(world, {}, {.density = -1}); }},
            {"World::add: position is (nan, 0)", [&] { add_crate(world, {not_a_number, 0}); }},
            {"World::add: angle is inf", [&] { world.add({.angle = infinity}); }},
            {"World::add: linear_damping is -2", [&] { world.add({.linear_damping = -2}); }},
            {"World::add: sleep_thresholds.time is -1", [&] { world.add({.sleep_thresholds = {.time = -1.f}}); }},
            {"World::step: dt is -1", [&] { world.step(-1); }},
            {"World::step: dt is nan", [&] { world.step(not_a_number); }},
            {"World::set_gravity: gravity is (0, inf)", [&] { world.set_gravity({0, infinity}); }},
            {"World::set_threads: threads is 0", [&] { world.set_threads(0); }},
            {"World::set_tuning: substeps is 0", [&] { tune(&Tuning::substeps, 0); }},
            {"World::set_tuning: baumgarte is 1.5", [&] { tune(&Tuning::baumgarte, 1.5f); }},
            {"World::raycast: to is (nan, 0)", [&] { (void)world.raycast({}, {not_a_number, 0}); }},
            {"World::remove: the ground", [&] { world.remove(world.ground()); }},
            {"World::add_revolute_joint: a and b", [&] { world.add_revolute_joint({.a = body, .b = body}); }},
            {"Body::add: the ground", [&] { world.ground().add(circle(1)); }},
            {"Body::set_type: the ground", [&] { world.ground().set_type(BodyType::Dynamic); }},
            {"Body::add: friction is -0.5", [&] { body.add(circle(1), {.friction = -0.5f}); }},
            {"Body::teleport: position is (1e+09, 0)", [&] { body.teleport({1e9f, 0}, 0); }},
            {"Body::move_to: the body must be kinematic", [&] { body.move_to({}, 0); }},
            {"Body::set_velocity: velocity is (nan, 0)", [&] { body.set_velocity({not_a_number, 0}); }},
            {"Body::set_mass: mass is 0", [&] { body.set_mass({}); }},
            {"Body::apply_force: the point is (inf, 0)", [&] { body.apply_force({1, 0}, {infinity, 0}); }},
            {"Body::apply_impulse: the resulting angular", [&] { body.apply_impulse({1e14f, 0}, {0, 1e6f}); }},
            {"Collider::set_restitution: restitution is -1", [&] { collider.set_restitution(-1); }},
            {"RevoluteJoint::set_limits: limits.lower is 2", [&] { joint.set_limits({2, 1}); }},
            {"RevoluteJoint::set_spring: spring.hz is -1", [&] { joint.set_spring({-1}); }},
            {"RevoluteJoint::set_motor: motor.max_force is -1", [&] { joint.set_motor({1, -1}); }},
        });
}
