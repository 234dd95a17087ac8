#include <rigid/binder.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

struct BoundSprite {
    Pose pose{};
    int updates = 0;
};

void place_sprite(BoundSprite* sprite, Pose pose) {
    sprite->pose = pose;
    ++sprite->updates;
}

}  // namespace

TEST_CASE("a bound node is at its body's interpolated pose in every frame, and untouched at rest") {
    const int rate = GENERATE(20, 30, 60, 144);
    World world{on_earth};
    BoundSprite floor_sprite, crate_sprite, lift_sprite;
    Binder<BoundSprite*> binder{world, place_sprite};
    const Body crate = world.add({.position = {0, 3}, .angle = 0.4f}, box(1, 1));
    const Body lift = world.add({.type = BodyType::Kinematic, .position = {9, 2}}, box(1, 1));
    binder.bind(add_floor(world), &floor_sprite);
    binder.bind(crate, &crate_sprite);
    binder.bind(lift, &lift_sprite);
    CHECK(crate_sprite.pose == crate.pose());

    // It moves in single steps, which may be any of a frame's.
    world.on_before_step([&](float) { lift.set_velocity({0, world.step_count() % 7 == 0 ? 1.f : 0.f}); });
    for (int frame = 0; frame < 5 * rate; ++frame) {
        const BoundSprite before = crate_sprite;
        world.update(1 / real(rate));
        binder.sync();
        REQUIRE(crate_sprite.pose == crate.interpolated());
        REQUIRE(lift_sprite.pose == lift.interpolated());
        REQUIRE(crate_sprite.updates - before.updates == (crate_sprite.pose == before.pose ? 0 : 1));
    }
    CHECK(!crate.awake());
    CHECK(crate_sprite.pose == crate.pose());
    CHECK(floor_sprite.updates == 1);
}

TEST_CASE("a binder misses no step between two syncs, and no teleport") {
    World world{in_space};
    BoundSprite sprite;
    Binder<BoundSprite*> binder{world, place_sprite};
    const Body wall = add_static(world, {}, box(1, 1));
    binder.bind(wall, &sprite);
    world.step();
    binder.sync();

    wall.teleport({1, 2}, 3);
    run(world, 3);
    binder.sync();
    CHECK(sprite.pose == Pose{{1, 2}, 3});

    wall.teleport({4, 5}, 0);
    binder.sync();
    CHECK(sprite.pose == Pose{{4, 5}, 0});

    world.shift_origin({4, 0});
    binder.sync();
    CHECK(sprite.pose == Pose{{0, 5}, 0});

    sprite.pose = {};
    binder.sync();
    CHECK(sprite.pose == Pose{});
    binder.sync_all();
    CHECK(sprite.pose == Pose{{0, 5}, 0});
}

TEST_CASE("a node's offset turns with its body unless rotation is off") {
    World world{in_space};
    std::vector<Pose> poses(2);
    const auto place = [&](std::size_t node, Pose pose) { poses[node] = pose; };
    Binder<std::size_t, decltype(place)> binder{world, place};
    const Body body = world.add({.velocity = {1, 0}, .angular_velocity = pi / 2}, circle(1));
    binder.bind(body, 0, {.offset = {2, 0}, .angle_offset = 1});
    binder.bind(body, 1, {.offset = {2, 0}, .angle_offset = 1, .rotation = false});
    run(world, 60);
    binder.sync();
    CHECK(distance(poses[0].position, {1, 2}) < 1e-4f);
    CHECK(poses[0].angle == about(1 + pi / 2, 1e-4));
    CHECK(distance(poses[1].position, {3, 0}) < 1e-4f);
    CHECK(poses[1].angle == 1);
}

TEST_CASE("unbinding removes a body only if the binding owns it") {
    World world;
    BoundSprite sprite;
    Binder<BoundSprite*> binder{world, place_sprite};
    const Body kept = add_crate(world, {}), owned = add_crate(world, {2, 0});
    const BindingId first = binder.bind(kept, &sprite);
    binder.unbind(first);
    CHECK(kept.valid());

    const BindingId second = binder.bind(owned, &sprite, {.owns_body = true});
    binder.unbind(first);
    binder.unbind(BindingId{});
    CHECK((!binder.bound(first) && binder.bound(second)));
    {
        ScopedBinding scoped = binder.scoped(second);
        ScopedBinding moved_to = binder.scoped(binder.bind(kept, &sprite));
        moved_to = std::move(scoped);
        CHECK(binder.size() == 1);
        CHECK(binder.bound(binder.scoped(binder.bind(kept, &sprite)).release()));
    }
    CHECK(!owned.valid());
    CHECK(binder.size() == 1);
}

TEST_CASE("nodes of bodies that were removed elsewhere are handed back, and the game may rebind at once") {
    World world;
    Binder<std::unique_ptr<int>> binder{world, [](std::unique_ptr<int>& node, Pose) { REQUIRE(node); }};
    for (int i = 0; i < 4; ++i) binder.bind(add_static(world, {real(i), 0}, circle(1)), std::make_unique<int>(i));
    std::vector<int> lost;
    binder.set_lost_handler([&](std::unique_ptr<int>& node) {
        lost.push_back(*node);
        binder.bind(add_crate(world, {}), std::move(node));
    });
    const std::vector<Body> bodies = world.bodies();
    world.remove(bodies[3]);
    world.remove(bodies[1]);
    binder.sync();
    CHECK(lost == std::vector{1, 3});
    CHECK(binder.size() == 4);

    binder.set_lost_handler({});
    world.clear();
    binder.sync();
    CHECK(binder.size() == 0);
}

TEST_CASE("a node that its binder owns may end its own binding, also while it is being placed") {
    struct Node {
        ScopedBinding binding;
        bool leaving = false;
    };
    World world;
    Binder<std::unique_ptr<Node>> binder{world, [](std::unique_ptr<Node>& node, Pose) {
                                             if (node->leaving) node->binding = {};
                                             node->leaving = false;
                                         }};
    const Body crate = add_crate(world, {});
    auto owned = std::make_unique<Node>();
    Node& node = *owned;
    node.binding = binder.scoped(binder.bind(crate, std::move(owned), {.owns_body = true}));
    if (GENERATE(false, true)) {
        node.binding = {};
    } else {
        node.leaving = true;
        binder.sync_all();
    }
    CHECK((!crate.valid() && binder.size() == 0));
}

TEST_CASE("a world, a binder and a scoped binding may end in any order") {
    BoundSprite sprite;
    std::optional<World> world{std::in_place};
    std::optional<Binder<BoundSprite*>> binder{std::in_place, *world, place_sprite};
    const Body crate = add_crate(*world, {});
    ScopedBinding binding = binder->scoped(binder->bind(crate, &sprite, {.owns_body = true}));
    SECTION("the world first") {
        world.reset();
        binding.unbind();
        CHECK(binder->size() == 0);
    }
    SECTION("the binder first") {
        binder.reset();
        binding.unbind();
        world->step();
        CHECK(crate.valid());
    }
}
