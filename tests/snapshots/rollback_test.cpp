#include <vector>

#include "snapshots/playground.hpp"
#include "support/counting_resource.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// It ends with edits that wait for the next step.
void play(World& world, std::uint64_t seed) {
    world.step();
    edit_at_random(world, 2 * seed);
    edit_at_random(world, 2 * seed + 1);
}

ErrorCode code_of(const auto& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.code();
    }
    return ErrorCode::BadData;
}

}  // namespace

TEST_CASE("a world that strays and is restored at every frame goes on as one that never left") {
    const std::uint64_t game = GENERATE(1000u, 2000u, 3000u);
    World steady = make_playground(), straying = make_playground();
    Snapshot saved;
    for (std::uint64_t frame = 0; frame < 200; ++frame) {
        CAPTURE(game, frame);
        straying.save(saved);
        for (std::uint64_t ahead = 0; ahead < frame % 4; ++ahead) play(straying, 7 * frame + ahead);
        straying.restore(saved);
        REQUIRE(observe(straying, frame % 3 == 0) == observe(steady, frame % 3 == 0));
        play(steady, game + frame);
        play(straying, game + frame);
    }
}

TEST_CASE("a world that is passed on as bytes at every frame goes on as one that never was") {
    const std::uint64_t game = GENERATE(4000u, 5000u);
    World steady = make_playground(), passed = make_playground();
    Snapshot saved;
    for (std::uint64_t frame = 0; frame < 200; ++frame) {
        CAPTURE(game, frame);
        passed.save(saved);
        const std::vector<std::byte> bytes = saved.to_bytes();
        if (frame % 2 == 0) passed = World{};
        passed.restore(Snapshot::from_bytes(bytes).value());
        passed.save(saved);
        REQUIRE((saved.to_bytes() == bytes));
        REQUIRE(observe(passed, frame % 3 == 0) == observe(steady, frame % 3 == 0));
        play(steady, game + frame);
        play(passed, game + frame);
    }
}

TEST_CASE("snapshots from far apart restore in any order, and outlive their world") {
    std::vector<Snapshot> saves;
    std::vector<std::uint64_t> ten_later;
    {
        CountingResource memory;
        World world{{.memory = &memory}};
        make_playground().save(saves.emplace_back());
        world.restore(saves[0]);
        for (std::uint64_t frame = 0; frame < 240; ++frame) {
            if (frame % 30 == 0 && frame > 0) world.save(saves.emplace_back());
            play(world, frame);
            if (frame % 30 == 9) ten_later.push_back(observe(world));
        }
    }
    World world;
    for (const std::size_t which : {7u, 0u, 3u, 4u, 1u, 7u, 2u}) {
        world.restore(Snapshot{saves[which]});
        for (std::uint64_t frame = 30 * which; frame < 30 * which + 10; ++frame) play(world, frame);
        CHECK(observe(world) == ten_later[which]);
    }
}

TEST_CASE("handles mean what they meant at the save, and later ids are issued again") {
    World world{on_earth};
    const Body old = world.add({.name = "old", .user_data = 5}, box(1, 1));
    Snapshot saved;
    world.save(saved);
    const Body young = world.add({}, circle(1));
    world.remove(old);

    world.restore(saved);
    CHECK(old.name() == "old");
    CHECK(old.user_data() == 5);
    CHECK_FALSE(young.valid());
    CHECK(world.add({}) == young);
}

TEST_CASE("a restore keeps listeners and how the work is done, but not the listeners of bodies that it takes away") {
    World world{on_earth};
    const Body old = add_crate(world, {});
    Snapshot saved;
    world.save(saved);
    int steps = 0, old_moves = 0, young_moves = 0;
    world.on_step([&] { ++steps; });
    old.on_moved([&](Body) { ++old_moves; });
    add_crate(world, {5, 0}).on_moved([&](Body) { ++young_moves; });
    world.remove(old);
    world.set_threads(2);
    world.set_gravity({});

    world.restore(saved);
    CHECK(steps == 0);
    add_crate(world, {5, 0});
    run(world, 3);
    CHECK(steps == 3);
    CHECK(old_moves == 3);
    CHECK(young_moves == 0);
    CHECK(world.threads() == 2);
    CHECK(world.gravity() == on_earth.gravity);
}

TEST_CASE("a listener may save but not restore, and a hook may do neither") {
    World world{on_earth};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f});
    Snapshot saved;
    world.on_step([&] {
        if (world.step_count() == 1) world.save(saved);
        CHECK(code_of([&] { world.restore(saved); }) == ErrorCode::Reentrant);
    });
    world.set_pre_solve([&](PreSolve&) { CHECK(code_of([&] { world.save(saved); }) == ErrorCode::Reentrant); });
    crate.apply_force({50, 0});
    run(world, 2);
    const std::uint64_t after = world.hash();
    world.restore(saved);
    world.step();
    CHECK(world.hash() == after);
}

TEST_CASE("an empty snapshot is refused, and the world is kept") {
    World world = make_playground();
    const std::uint64_t before = observe(world);
    const Snapshot never;
    CHECK(never.empty());
    CHECK(code_of([&] { world.restore(never); }) == ErrorCode::InvalidArgument);
    CHECK(code_of([&] { static_cast<void>(never.to_bytes()); }) == ErrorCode::InvalidArgument);
    CHECK(observe(world) == before);
}

TEST_CASE("what is static adds nothing to a snapshot's size") {
    World world{on_earth};
    add_floor(world);
    add_pyramid(world, 5);
    run(world, 5);
    Snapshot bare, furnished;
    world.save(bare);
    for (int i = 0; i < 3000; ++i) add_static(world, {real(i), -20}, box(1, 1));
    world.step();
    world.save(furnished);
    CHECK(static_cast<double>(furnished.size()) == Approx(static_cast<double>(bare.size())).epsilon(0.1));
}

TEST_CASE("first_difference names the thing and the field") {
    World a = make_playground(), b = make_playground();
    Snapshot saved;
    b.save(saved);
    CHECK_FALSE(first_difference(a, b));
    Difference found;
    const auto after = [&](const auto& change) -> const Difference& {
        b.restore(saved);
        change();
        return found = first_difference(a, b).value();
    };
    const Body lift = b.find("lift"), crate = b.bodies()[5];

    const Difference& moving = after([&] { lift.set_velocity({1.5f, 0}); });
    CHECK(moving.body == lift.id());
    CHECK(moving.field == "velocity");
    CHECK(moving.message == "body 5 \"lift\": velocity is (0, 0) in a and (1.5, 0) in b");
    CHECK(after([&] { b.set_hz(30); }).message == "the world: hz is 60 in a and 30 in b");
    CHECK(after([&] { lift.collider().set_friction(1); }).collider == lift.collider().id());
    CHECK(after([&] { b.joints()[2].set_break_force(5); }).joint == a.joints()[2].id());
    CHECK(after([&] { b.remove(lift); }).message == "body 5 \"lift\" is only in a");
    CHECK(after([&] { b.add({}); }).field == "exists");
    CHECK(after([&] { b.tile_bodies().front().set(0, 0, 1); }).field == "tiles");
    CHECK(after([&] { crate.apply_torque(1); }).message == "body 6: its applied force is only in b");
}
