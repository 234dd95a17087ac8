// Calls that are each fine, at a moment or in an order that a game can stumble into.
#include <rigid/arcade.hpp>
#include <rigid/binder.hpp>
#include <rigid/character.hpp>
#include <rigid/collision.hpp>
#include <rigid/io.hpp>
#include <rigid/presets.hpp>

#include <memory>

#include "robustness/careless.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Runs the work when its last copy goes.
std::shared_ptr<int> at_its_end(std::function<void()> work) {
    return {nullptr, [last = std::move(work)](int* /*nothing*/) { last(); }};
}

TEST_CASE("a name stays where it is through saves and edits") {
    World world;
    const Body body = world.add({.name = "crate"}), other = world.add({});
    const Joint joint = world.add_weld_joint({body, other}, {.name = "glue"});
    const std::string_view body_name = body.name(), joint_name = joint.name();
    Snapshot saved;
    for (std::uint64_t i = 0; i < 3; ++i) {
        world.save(saved);
        other.set_user_data(i);
        joint.set_user_data(i);
        body.set_name(body.name());
    }
    CHECK((body.name().data() == body_name.data() && joint.name().data() == joint_name.data()));
    body.set_name(body.name().substr(1));
    CHECK((body.name() == "rate" && world.find("rate") == body));
}

TEST_CASE("an arcade visitor that adds a body for each that it finds comes to an end") {
    arcade::PhysicsWorld world;
    for (int i = 0; i < 300; ++i) world.add({.position = {real(i), 0}, .radius = 0.4f});
    int visits = 0;
    world.query_aabb({{-1, -1}, {300, 1}}, {}, [&](const arcade::ArcadeItem& item) {
        world.add(item.body.def());
        return ++visits < 1000;
    });
    CHECK(visits == 300);
}

TEST_CASE("a binder's callback may unbind the node that it was given") {
    World world{on_earth};
    BindingId id{};
    bool node_was_whole = false;
    std::optional<Binder<std::shared_ptr<int>>> binder;
    binder.emplace(world, [&](const std::shared_ptr<int>& node, Pose pose) {
        if (pose.position.y >= 0) return;
        binder->unbind(id);
        node_was_whole = node && *node == 7 && !binder->bound(id);
    });
    id = binder->bind(add_crate(world, {}), std::make_shared<int>(7), {.owns_body = true});
    world.step();
    binder->sync();
    CHECK((node_was_whole && binder->size() == 0 && world.bodies().empty()));
}

TEMPLATE_TEST_CASE("the id of a listener of the last level takes off none in this one", "", World,
                   arcade::PhysicsWorld) {
    TestType world;
    const ListenerId old = world.on_step([] {});
    world = TestType{};
    int steps = 0;
    world.on_step([&] { ++steps; });
    world.off(old);
    world.step();
    CHECK(steps == 1);
}

TEST_CASE("a joint's handle refuses a joint of another kind that has taken its id after a restore") {
    World world;
    const Body body = add_crate(world, {});
    Snapshot saved;
    world.save(saved);
    const GearJoint gear = world.add_gear_joint({world.ground(), body});
    world.restore(saved);
    const PrismaticJoint slider = world.add_prismatic_joint({world.ground(), body});
    REQUIRE(gear.id() == slider.id());
    CHECK(refuses(ErrorCode::StaleHandle, [&] { gear.set_rack_axis({}); }));
    CHECK(refuses(ErrorCode::StaleHandle, [&] { static_cast<void>(gear.ratio()); }));
    CHECK(slider.axis() == Vec2{1, 0});
}

TEST_CASE("what a replaced hook owns may call the world as it goes") {
    World world{on_earth};
    add_floor(world);
    const Collider crate = add_crate(world, {0, 0.5f}).collider();
    world.step();
    int ends = 0;
    const auto meddler = [&] {
        return at_its_end([&] {
            crate.set_friction(0.1f * real(ends));
            ++ends;
            world.set_pair_filter({});
        });
    };
    world.set_friction_combine([owned = meddler()](Collider, Collider) { return owned ? 0.f : 1.f; });
    world.set_friction_combine({});
    world.set_pre_solve([owned = meddler()](PreSolve&) {});
    world.set_pre_solve({});
    world.set_pair_filter([owned = meddler()](Collider, Collider) { return !owned; });
    world.set_pair_filter({});
    CHECK((ends == 3 && world.validate().empty()));
}

TEST_CASE("a character that is resized after its move goes by where its body now is") {
    World world{in_space};
    const Character hero{world, {.position = {5, 0}}};
    hero.move({});
    SECTION("after a shift") { world.shift_origin({100, 0}); }
    SECTION("after a teleport") { hero.body().teleport({-95, 0}); }
    REQUIRE(hero.resize({0.8f, 1}));
    world.step();
    CHECK(hero.position() == Vec2{-95, 0});
}

TEST_CASE("each copy of a ragdoll from a scene file meets the others, and not itself") {
    World source{in_space};
    presets::add_ragdoll(source, {});
    const std::string text = io::scene_text(source).value();
    const io::SceneFile scene = io::parse_scene(text).value();

    World world{in_space};
    world.add({});
    const auto group_of = [](Body part) { return part.collider().filter().group; };
    const std::vector<Body> first = scene.add_to(world).bodies, second = scene.add_to(world).bodies;
    CHECK((group_of(first.front()) == group_of(first.back()) && group_of(first.front()) < 0));
    CHECK(group_of(first.front()) != group_of(second.front()));
    CHECK(group_of(first.front()) != presets::add_ragdoll(world, {}).group());
    CHECK(io::scene_text(scene.make_world()).value() == text);
}

TEMPLATE_TEST_CASE("a view that is kept past a step or a restore says so", "", World, arcade::PhysicsWorld) {
    TestType world{{.gravity = {0, 10}}};
    std::conditional_t<std::is_same_v<TestType, World>, Snapshot, arcade::ArcadeSnapshot> saved;
    if constexpr (std::is_same_v<TestType, World>) {
        world.add({});
    } else {
        world.add({.radius = 1});
    }
    world.step();
    world.save(saved);
    const auto moved = world.events().moved;
    REQUIRE(moved[0].valid());
    SECTION("a step") { world.step(); }
    SECTION("a restore") { world.restore(saved); }
    CHECK(refuses(ErrorCode::StaleHandle, [&] { static_cast<void>(moved[0]); }));
    CHECK(world.events().moved[0].valid());
}

TEST_CASE("a body that is placed at a huge angle does not turn when it is stepped") {
    World world{in_space};
    const Body body = world.add({.angle = GENERATE(1e6f, 1e12f, -max_magnitude)}, box(200, 1));
    const Vec2 tip = body.world_point({100, 0});
    world.step();
    CHECK(distance(body.world_point({100, 0}), tip) < 1e-3f);
    CHECK(world.validate().empty());
}

TEST_CASE("collision without a world returns from a place that is not a number") {
    const Shape rounded = box(2, 1).rounded(0.5f);
    const Piece& piece = rounded.pieces()[0];
    for (const float bad : not_finite()) {
        const Transform lost{{bad, 0}, {}};
        CHECK(collide(piece, {}, piece, lost, 0.02f).count <= 2);
        static_cast<void>(overlap_area(piece, {}, piece, lost));
        static_cast<void>(separation(piece, {}, piece, lost));
        static_cast<void>(raycast(piece, lost, {}, {1, 1}));
        static_cast<void>(shape_cast(piece, lost, {1, 1}, piece, {}));
    }
}

}  // namespace
