// Presets, characters and binders when their world ends or moves. The sanitizers watch the memory.
#include <rigid/binder.hpp>
#include <rigid/character.hpp>
#include <rigid/presets.hpp>

#include <map>
#include <memory>
#include <utility>

#include "robustness/refusals.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace rigid::presets;
using namespace testing;

namespace {

enum class Fate { Destroyed, Replaced, Moved };

/// Both are on the heap, so that a use after their end is seen.
struct Level {
    std::unique_ptr<World> world = std::make_unique<World>(on_earth);
    std::unique_ptr<Character> hero = std::make_unique<Character>(*world, CharacterDef{.position = {-20, 0}});

    void meet(Fate fate) {
        if (fate == Fate::Moved) {
            world = std::make_unique<World>(std::move(*world));
            return;
        }
        hero.reset();
        if (fate == Fate::Destroyed) return world.reset();
        for (int i = 0; i < 2; ++i) *world = World{};
    }
};

TEST_CASE("a preset or a binder whose world is destroyed or replaced is not valid, and its calls are refused") {
    Level level;
    const Ragdoll doll = add_ragdoll(*level.world, {});
    Car car = add_car(*level.world, {});
    const Blob blob = add_blob(*level.world, {});
    const Chain rope = add_rope(*level.world, {.from = {0, 0}});
    const Pyramid pyramid = presets::add_pyramid(*level.world, {.rows = 2});
    Binder<int> binder{*level.world, [](int, Pose) {}};
    level.meet(Fate::Moved);
    CHECK((doll && car && blob && rope && pyramid && binder.valid() && rope.mass() > 0));

    level.meet(GENERATE(Fate::Destroyed, Fate::Replaced));
    World next;
    const Ragdoll successor = add_ragdoll(next, {});
    const Refusals refuse{[&] { return next.hash(); }};
    const auto stale = [&](const std::string& name, const auto& call) {
        refuse.call(name + ": its world has been destroyed", [&] { (void)call(); }, ErrorCode::StaleHandle);
    };
    for (const Assembly* preset : std::initializer_list<const Assembly*>{&doll, &car, &blob, &rope, &pyramid}) {
        CHECK((!preset->valid() && !preset->bodies().front()));
        stale("Assembly::mass", [&] { return preset->mass(); });
        stale("Assembly::center_of_mass", [&] { return preset->center_of_mass(); });
        stale("Assembly::velocity", [&] { return preset->velocity(); });
        stale("Assembly::kick", [&] { preset->kick({1, 0}); });
        preset->remove(next);
    }
    CHECK(next.bodies() == successor.bodies());
    stale("Ragdoll::pose", [&] { return doll.pose(); });
    stale("Ragdoll::target_pose", [&] { return doll.target_pose(); });
    stale("Ragdoll::stiffness", [&] { return doll.stiffness(); });
    stale("Ragdoll::set_target_pose", [&] { doll.set_target_pose({}); });
    stale("Ragdoll::set_stiffness", [&] { doll.set_stiffness(1); });
    stale("Ragdoll::apply_impulse", [&] { doll.apply_impulse({1, 0}, {}); });
    stale("Car::speed", [&] { return car.speed(); });
    stale("Car::set_throttle", [&] { car.set_throttle(1); });
    stale("Car::set_brake", [&] { car.set_brake(1); });
    stale("Blob::outline", [&] { return blob.outline(); });
    stale("Blob::area", [&] { return blob.area(); });
    CHECK(!binder.valid());
    stale("Binder::bind", [&] { return binder.bind(next.ground(), 0); });
    stale("Binder::sync", [&] { binder.sync(); });
}

using Edit = void (*)(Level&);

/// Edits look for new pairs once enough of them have piled up. So the bodies added first decide where the pair filter
/// runs. Returns whether it did.
bool ends_in_hook(Edit edit, int earlier_bodies, Fate fate) {
    const auto prepare = [&](World& world) {
        for (int i = 0; i < earlier_bodies; ++i) add_crate(world, {i < 2 ? 0 : 2 * real(i), 50});
    };
    Level level;
    bool armed = false, ran = false;
    level.world->set_pair_filter([&](Collider, Collider) {
        if (armed && !std::exchange(ran, true)) level.meet(fate);
        return true;
    });
    level.world->step();
    prepare(*level.world);
    armed = true;
    const std::optional<Error> error = error_from([&] { edit(level); });
    if (!ran) return false;

    if (fate == Fate::Moved) {
        Level undisturbed;
        undisturbed.world->step();
        prepare(*undisturbed.world);
        edit(undisturbed);
        CHECK((!error && level.world->hash() == undisturbed.world->hash()));
        CHECK(level.hero->state() == undisturbed.hero->state());
    } else {
        // An edit that is one call ends by itself; one of several is refused at the next.
        CHECK((!error || error->code() == ErrorCode::StaleHandle));
        CHECK((!level.world || level.world->bodies().empty()));
    }
    return true;
}

TEST_CASE("a hook may destroy, replace or move the world while a preset is built or a character is edited") {
    const std::map<std::string, Edit> edits{
        {"ragdoll", [](Level& l) { add_ragdoll(*l.world, {}); }},
        {"car", [](Level& l) { add_car(*l.world, {}); }},
        {"blob", [](Level& l) { add_blob(*l.world, {.segments = 12}); }},
        {"rope", [](Level& l) { add_rope(*l.world, {.from = {0, 0}, .links = 3}); }},
        {"pyramid", [](Level& l) { presets::add_pyramid(*l.world, {.rows = 2}); }},
        {"a new character", [](Level& l) { const Character made{*l.world}; }},
        {"teleport", [](Level& l) { l.hero->teleport({-30, 0}); }},
        {"resize", [](Level& l) { l.hero->resize({1, 1}); }},
    };
    const Fate fate = GENERATE(Fate::Destroyed, Fate::Replaced, Fate::Moved);
    for (const auto& [name, edit] : edits) {
        CAPTURE(name, fate);
        int bodies = 127;
        while (bodies > 2 && ends_in_hook(edit, bodies, fate)) --bodies;
        CHECK(bodies < 127);
    }
}

TEST_CASE("a character's move and a preset's removal run none of the game's code") {
    int calls = 0;
    Level level;
    World& world = *level.world;
    const auto count = [&](const auto&... /*arguments*/) { return ++calls > 0; };
    world.set_pair_filter(count);
    world.set_pre_solve(count);
    world.set_friction_combine([&](Collider, Collider) { return count() ? 0.5f : 0; });
    add_floor(world);
    const Ragdoll doll = add_ragdoll(world, {.position = {0, 0.9f}});
    doll.bodies()[0].on_moved([owned = std::shared_ptr<int>{nullptr, count}](Body) {});
    const Body crate = add_crate(world, {-19.1f, 0.5f});
    level.hero->teleport({-20, 0.8f});
    world.step();
    for (int i = 0; i < 127; ++i) add_crate(world, {real(i), 50});

    calls = 0;
    level.hero->move({.velocity = {5, 0}});
    doll.remove(world);
    CHECK((calls == 0 && crate.valid() && !doll));
}

TEST_CASE("a character cannot be edited from a predicate, and stays as it was") {
    Level level;
    Character& hero = *level.hero;
    const Refusals refuse{[&, before = hero.state()] { return hero.state() == before ? 0U : 1U; }};
    const auto in_predicate = [&](const std::string& name, const std::function<void()>& edit) {
        const QueryFilter filter{.accept = [&](Collider) { return edit(), true; }};
        refuse.call(name, [&] { (void)level.world->query_point({-20, 0}, filter); }, ErrorCode::Reentrant);
    };
    in_predicate("Character::move", [&] { hero.move({}); });
    in_predicate("Character::teleport", [&] { hero.teleport({}); });
    in_predicate("Character::resize", [&] { hero.resize({1, 1}); });
}

TEST_CASE("each callback of a binder may destroy, replace or move the world") {
    const Fate fate = GENERATE(Fate::Destroyed, Fate::Replaced, Fate::Moved);
    Level level;
    int placed = 0;
    bool armed = false;
    const auto end = [&](const auto&... /*arguments*/) {
        if (std::exchange(armed, false)) level.meet(fate);
    };
    using Node = std::shared_ptr<int>;
    Binder<Node> binder{*level.world, [&](Node&, Pose) { end(), ++placed; }};
    const Body first = add_crate(*level.world, {}), second = add_crate(*level.world, {2, 0});
    const BindingId id = binder.bind(first, {nullptr, end}, {.owns_body = true});
    binder.bind(second, {});
    level.world->step();

    armed = true;
    placed = 0;
    int wanted = fate == Fate::Moved ? 1 : 0;
    SECTION("apply, in bind") { binder.bind(second, {}), wanted = 1; }
    SECTION("apply, in sync") { binder.sync(), ++wanted; }
    SECTION("the lost handler") {
        binder.set_lost_handler(end);
        level.world->remove(first);
        binder.sync();
    }
    SECTION("a node's destructor, in sync") { level.world->remove(first), binder.sync(); }
    SECTION("a node's destructor, in unbind") { binder.unbind(id), wanted = 0; }
    CHECK((!armed && placed == wanted));
    CHECK(binder.valid() == (fate == Fate::Moved));
}

}  // namespace
