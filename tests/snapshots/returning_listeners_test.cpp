#include <array>
#include <memory>
#include <string>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

Snapshot saved_from(const World& world) {
    Snapshot saved;
    world.save(saved);
    return saved;
}

/// Falling bodies that each write a letter when they move.
struct Chorus {
    World world{on_earth};
    std::string heard;

    Body add(char letter) {
        const Body body = world.add({});
        listen(body, letter);
        return body;
    }
    ListenerId listen(Body body, char letter) {
        return body.on_moved([this, letter](Body) { heard += letter; });
    }
    std::string step() {
        heard.clear();
        world.step();
        return heard;
    }
};

}  // namespace

TEST_CASE("a body whose removal is rolled back has the listeners that it had last") {
    Chorus chorus;
    const Body body = chorus.add('a');
    const ListenerId taken_off = chorus.listen(body, 'x');
    const Snapshot saved = saved_from(chorus.world);
    chorus.listen(body, 'b');
    const bool by_clear = GENERATE(true, false), through_bytes = GENERATE(true, false);
    const int steps = GENERATE(0, 1, 5);
    for (int time = 0; time < 3; ++time) {
        by_clear ? chorus.world.clear() : chorus.world.remove(body);
        run(chorus.world, steps);
        chorus.world.off(taken_off);
        chorus.world.restore(through_bytes ? Snapshot::from_bytes(saved.to_bytes()).value() : Snapshot{saved});
        CHECK(chorus.step() == "ab");
    }
}

TEST_CASE("a level that was loaded from bytes can be reset, with the listeners that were added to it") {
    World editor{on_earth};
    const BodyId id = editor.add({}).id();
    const Snapshot level = Snapshot::from_bytes(saved_from(editor).to_bytes()).value();
    Chorus chorus;
    chorus.world.restore(level);
    chorus.listen(chorus.world.body(id), 'a');
    for (int life = 0; life < 3; ++life) {
        chorus.world.remove(chorus.world.body(id));
        run(chorus.world, 3);
        chorus.world.restore(level);
        CHECK(chorus.step() == "a");
    }
}

TEST_CASE("two bodies that got the same id on two timelines keep their own listeners") {
    Chorus chorus;
    const Snapshot empty = saved_from(chorus.world);
    const Body first = chorus.add('a');
    const Snapshot with_a = saved_from(chorus.world);
    chorus.world.restore(empty);
    REQUIRE(chorus.add('b') == first);
    CHECK(chorus.step() == "b");
    const Snapshot with_b = saved_from(chorus.world);

    Rng rng{1};
    for (int i = 0; i < 30; ++i) {
        const int choice = rng.integer(0, 2);
        chorus.world.restore(*std::array{&empty, &with_a, &with_b}[choice]);
        REQUIRE(chorus.step() == std::array{"", "a", "b"}[choice]);
    }
}

TEST_CASE("the ends that a removal causes are heard again after a rollback to just before them") {
    World world{on_earth};
    add_floor(world);
    const Body crate = add_crate(world, {0, 0.5f});
    int ends = 0;
    crate.on_contact_end([&](const Contact&) { ++ends; });
    world.step();
    world.remove(crate);
    const Snapshot saved = saved_from(world);
    for (int time = 1; time <= 3; ++time) {
        run(world, 3);
        CHECK(ends == time);
        world.restore(saved);
    }
}

TEST_CASE("listeners of removed bodies are kept only while a snapshot holds the body") {
    World world{on_earth};
    const auto owned = std::make_shared<int>();
    const auto add = [&] {
        const Body body = world.add({});
        body.on_moved([owned](Body) {});
        return body;
    };
    const Body veteran = add();
    Snapshot checkpoint = saved_from(world);
    world.remove(veteran);

    std::array<Snapshot, 4> ring;
    for (std::size_t frame = 0; frame < 100; ++frame) {
        const Body bullet = add();
        world.save(ring[frame % ring.size()]);
        world.remove(bullet);
        world.step();
        if (frame % 7 == 6) world.restore(ring[(frame - 1) % ring.size()]);
        world.clear();
        world.step();
        REQUIRE(owned.use_count() <= 1 + 1 + 4);  // This one, the checkpoint's body and the ring's.
    }
    ring = {};
    world.step();
    CHECK(owned.use_count() == 2);
    checkpoint = {};
    world.step();
    CHECK(owned.use_count() == 1);
}
