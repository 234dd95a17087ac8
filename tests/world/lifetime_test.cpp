// What a game may still hold when a world is gone, and what may end a world. The sanitizers watch the memory.
#include <rigid/debug_draw.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

template <class Call>
std::optional<ErrorCode> code_of(Call call) {
    try {
        static_cast<void>(call());
    } catch (const Error& error) {
        return error.code();
    }
    return std::nullopt;
}

/// A busy world on the heap, which a callback ends in one of the two ways.
struct Doomed {
    explicit Doomed(bool by_replacing) : replaces(by_replacing) {
        add_floor(*world);
        tower = add_tower(*world, 4);
        world->step();
    }

    void end() {
        ++calls;
        if (replaces) {
            *world = World{};
        } else {
            world.reset();
        }
    }

    bool replaces;
    std::unique_ptr<World> world = std::make_unique<World>(on_earth);
    std::vector<Body> tower;
    int calls = 0;
};

/// Runs code when it is destroyed.
std::shared_ptr<int> with_last_words(const std::function<void()>& code) {
    return {nullptr, [code](const int* /*nothing*/) { code(); }};
}

}  // namespace

TEST_CASE("handles and views are stale once their world is destroyed or replaced, whatever takes its place") {
    Doomed doomed{GENERATE(true, false)};
    const Body body = doomed.tower[0];
    const Collider collider = body.collider();
    const RevoluteJoint joint = doomed.world->add_revolute_joint({.a = body, .b = doomed.tower[1]});
    const View<Contact> begun = doomed.world->events().contact_begin, touches = doomed.world->touches();
    doomed.end();

    for (int level = 0; level < 3; ++level) {
        Doomed next{true};
        next.world->add_revolute_joint({.a = next.tower[0], .b = next.tower[1]});
        REQUIRE(next.tower[0].id() == body.id());
        CHECK_FALSE((body.valid() || collider.valid() || joint.valid()));
        CHECK(body != next.tower[0]);
        CHECK(code_of([&] { return body.position(); }) == ErrorCode::StaleHandle);
        CHECK(code_of([&] { return collider.set_friction(0); }) == ErrorCode::StaleHandle);
        CHECK(code_of([&] { return joint.angle(); }) == ErrorCode::StaleHandle);
        CHECK(code_of([&] { return begun[0]; }) == ErrorCode::StaleHandle);
        CHECK(code_of([&] { return touches[0]; }) == ErrorCode::StaleHandle);
        CHECK(code_of([&] { return next.world->add_weld_joint({.a = body, .b = next.tower[1]}); }) ==
              ErrorCode::StaleHandle);
        next.world->remove(body);
        CHECK(next.tower[0].valid());
    }
}

TEST_CASE("thousands of worlds may live at once, and a handle is two words") {
    STATIC_REQUIRE(sizeof(Body) == 16);
    std::vector<World> worlds(5000);
    std::vector<Body> grounds;
    grounds.reserve(worlds.size());
    for (const World& world : worlds) grounds.push_back(world.ground());
    for (std::size_t i = 0; i < worlds.size(); i += 2) worlds[i] = World{};
    for (std::size_t i = 0; i < worlds.size(); ++i)
        REQUIRE((grounds[i] && &grounds[i].world() == &worlds[i]) == (i % 2 == 1));
}

TEST_CASE("any callback may destroy or replace its world, after which no listener, hook, predicate or visitor runs") {
    Doomed doomed{GENERATE(true, false)};
    World& world = *doomed.world;
    const auto ends = [&](const auto&... /*arguments*/) {
        doomed.end();
        return true;
    };
    const QueryFilter ending{.accept = ends};
    const Aabb all{{-9, -9}, {9, 9}};

    SECTION("pre-solve") {
        world.set_pre_solve(ends);
        world.on_step(ends);
        world.update(3.f / 60);
    }
    SECTION("a pair filter in an edit") { world.set_pair_filter(ends); }
    SECTION("a pair filter in a step") {
        world.set_pair_filter([&](Collider a, Collider b) { return a.user_data() + b.user_data() == 0 || ends(); });
        add_crate(world, {0.5f, 1}, {.user_data = 1});
        world.step();
    }
    SECTION("a combine hook") {
        world.set_friction_combine([&](Collider, Collider) { return ends() ? 1.f : 0.f; });
    }
    SECTION("a listener") {
        world.on_contact_stay(ends);
        world.update(3.f / 60);
    }
    SECTION("a ray's predicate") { CHECK_FALSE(world.raycast({0, 9}, {0, -9}, ending)); }
    SECTION("a cast's predicate") { CHECK_FALSE(world.shape_cast(circle(0.1f), {{0, 9}}, {0, -18}, ending)); }
    SECTION("an overlap's predicate") { CHECK(world.query_aabb(all, ending).empty()); }
    SECTION("the predicate of nearest_point") { CHECK_FALSE(world.nearest_point({3, 3}, 9, ending)); }
    SECTION("an overlap's visitor") { world.query_aabb(all, {}, ends); }
    SECTION("a ray's visitor") { world.raycast_all({0, 9}, {0, -9}, {}, ends); }
    SECTION("a listener, with a visitor under way") {
        world.on_step(ends);
        world.query_aabb(all, {}, [&](Collider) { world.step(); });
    }
    SECTION("what a hook owns") {
        world.set_pre_solve([owned = with_last_words(ends)](PreSolve&) {});
        world.set_pre_solve({});
    }
    SECTION("what a listener owns") {
        world.off(world.on_step([owned = with_last_words(ends)] {}));
    }
    SECTION("what a removed body's listener owns") {
        doomed.tower[3].on_moved([owned = with_last_words(ends)](Body) {});
        world.remove(doomed.tower[3]);
        world.step();
    }
    SECTION("a DebugDraw") {
        struct Ending : DebugDraw {
            Doomed* target = nullptr;
            void polygon(const Transform& /*at*/, Points /*points*/, float /*radius*/, bool /*convex*/,
                         Color /*color*/) override {
                if (target->calls == 0) target->end();
            }
            void circle(const Transform& /*at*/, float /*radius*/, Color /*color*/) override {}
            void line(Vec2 /*from*/, Vec2 /*to*/, Color /*color*/) override {}
            void point(Vec2 /*at*/, Color /*color*/) override {}
            void text(Vec2 /*at*/, std::string_view /*text*/, Color /*color*/) override {}
        } draw;
        draw.target = &doomed;
        world.draw(draw);
    }
    CHECK(doomed.calls == 1);
    CHECK_FALSE(doomed.tower[0].valid());
}
