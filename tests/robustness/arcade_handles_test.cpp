// Handles and worlds that are gone, and the game's code doing its worst from inside a call.
#include <rigid/arcade.hpp>
#include <rigid/svg.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "robustness/refusals.hpp"
#include "support/failing_heap.hpp"

using namespace rigid;
using namespace rigid::arcade;
using namespace testing;

namespace {

using Calls = std::vector<std::pair<std::string, std::function<void()>>>;

/// Each call is made with default arguments, since what it is called on is looked at first.
template <class Object>
struct CallList {
    Object& object;
    std::string prefix;
    Calls calls{};

    template <class Result, class Class, class... Arguments>
    CallList& operator()(const char* name, Result (Class::*member)(Arguments...) const) {
        calls.emplace_back(prefix + name + ':',
                           [on = &object, member] { (void)(on->*member)(std::decay_t<Arguments>{}...); });
        return *this;
    }
    template <class Result, class Class, class... Arguments>
    CallList& operator()(const char* name, Result (Class::*member)(Arguments...)) {
        calls.emplace_back(prefix + name + ':',
                           [on = &object, member] { (void)(on->*member)(std::decay_t<Arguments>{}...); });
        return *this;
    }
};

Calls calls_on(const ArcadeBody& body) {
    using B = ArcadeBody;
    CallList<const B> list{body, "ArcadeBody::"};
    list("world", &B::world)("position", &B::position)("interpolated", &B::interpolated);
    list("bounds", &B::bounds)("contains", &B::contains)("move_target", &B::move_target);
    list("kick", &B::kick)("apply_impulse", &B::apply_impulse)("teleport", &B::teleport);
    list("move_to", &B::move_to)("drop_through", &B::drop_through)("blocked", &B::blocked);
    list("touching", &B::touching)("ground", &B::ground)("crushed", &B::crushed);
    list("def", &B::def)("describe", &B::describe)("type", &B::type);
    list("set_type", &B::set_type)("acceleration", &B::acceleration)("set_acceleration", &B::set_acceleration);
    list("drag", &B::drag)("set_drag", &B::set_drag)("max_velocity", &B::max_velocity);
    list("set_max_velocity", &B::set_max_velocity)("bounce", &B::bounce)("set_bounce", &B::set_bounce);
    list("mass", &B::mass)("set_mass", &B::set_mass)("gravity_scale", &B::gravity_scale);
    list("set_gravity_scale", &B::set_gravity_scale)("filter", &B::filter)("set_filter", &B::set_filter);
    list("sensor", &B::sensor)("set_sensor", &B::set_sensor)("one_way", &B::one_way);
    list("set_one_way", &B::set_one_way)("user_data", &B::user_data)("set_user_data", &B::set_user_data);
    list("max_slope", &B::max_slope)("set_max_slope", &B::set_max_slope)("ground_snap", &B::ground_snap);
    list("set_ground_snap", &B::set_ground_snap)("bounded", &B::bounded)("set_bounded", &B::set_bounded);
    list("enabled", &B::enabled)("set_enabled", &B::set_enabled)("events", &B::events);
    list("set_events", &B::set_events)("size", &B::size)("set_size", &B::set_size);
    list("radius", &B::radius)("set_radius", &B::set_radius)("velocity", &B::velocity);
    list("set_velocity", &B::set_velocity)("on_contact_begin", &B::on_contact_begin)("on_contact_stay",
                                                                                     &B::on_contact_stay);
    list("on_contact_end", &B::on_contact_end)("on_hit", &B::on_hit)("on_crush", &B::on_crush);
    list("on_moved", &B::on_moved)("on_out_of_range", &B::on_out_of_range);
    return list.calls;
}

Calls calls_on(const TileLayer& layer) {
    using L = TileLayer;
    CallList<const L> list{layer, "TileLayer::"};
    list("map", &L::map)("y_axis", &L::y_axis)("at", &L::at);
    list("set", &L::set)("kind", &L::kind)("add_kind", &L::add_kind);
    list("set_kind", &L::set_kind)("cell_at", &L::cell_at)("cell_center", &L::cell_center);
    list("body", &L::body)("collider", &L::collider);
    list.calls.emplace_back("TileLayer::fill:", [&] { layer.fill({}, {}); });
    list.calls.emplace_back("TileLayer::tile_of:", [&] { (void)layer.tile_of({}); });
    return list.calls;
}

Calls calls_on(PhysicsWorld& world) {
    using W = PhysicsWorld;
    CallList<W> list{world, "PhysicsWorld::"};
    list("add", &W::add)("clear", &W::clear)("body", &W::body);
    list("bodies", &W::bodies)("tile_layers", &W::tile_layers)("update", &W::update);
    list("alpha", &W::alpha)("time", &W::time)("step_count", &W::step_count);
    list("events", &W::events)("touches", &W::touches)("scoped", &W::scoped);
    list("def", &W::def)("raycast", &W::raycast)("raycast_any", &W::raycast_any);
    list("hash", &W::hash)("dump", &W::dump)("validate", &W::validate);
    list("on_before_step", &W::on_before_step)("on_step", &W::on_step)("on_contact_begin", &W::on_contact_begin);
    list("on_contact_stay", &W::on_contact_stay)("on_contact_end", &W::on_contact_end)("on_hit", &W::on_hit);
    list("on_crush", &W::on_crush)("on_moved", &W::on_moved)("on_out_of_range", &W::on_out_of_range);
    list("paused", &W::paused)("set_paused", &W::set_paused)("gravity", &W::gravity);
    list("set_gravity", &W::set_gravity)("hz", &W::hz)("set_hz", &W::set_hz);
    list("max_steps", &W::max_steps)("set_max_steps", &W::set_max_steps)("cell_size", &W::cell_size);
    list("set_cell_size", &W::set_cell_size)("bounds", &W::bounds)("set_bounds", &W::set_bounds);
    list("hit_threshold", &W::hit_threshold)("set_hit_threshold", &W::set_hit_threshold);
    list.calls.insert(list.calls.end(), {{"PhysicsWorld::step:", [&] { world.step(); }},
                                         {"PhysicsWorld::add_tile_map:", [&] { world.add_tile_map({1, 1, {1, 1}}); }},
                                         {"PhysicsWorld::raycast_all:", [&] { (void)world.raycast_all({}, {}); }},
                                         {"PhysicsWorld::query_point:", [&] { (void)world.query_point({}); }},
                                         {"PhysicsWorld::query_aabb:", [&] { (void)world.query_aabb({}); }},
                                         {"PhysicsWorld::query_circle:", [&] { (void)world.query_circle({}, 1); }},
                                         {"PhysicsWorld::save:",
                                          [&] {
                                              ArcadeSnapshot snapshot;
                                              world.save(snapshot);
                                          }},
                                         {"PhysicsWorld::draw:",
                                          [&] {
                                              SvgDraw picture;
                                              world.draw(picture);
                                          }},
                                         {"first_difference:", [&] { (void)first_difference(world, world); }}});
    return list.calls;
}

void check_all_refused(const Calls& calls, ErrorCode code) {
    const Refusals refuse{[] { return 0; }};
    for (const auto& [name, call] : calls) refuse.call(name, call, code);
}

TEST_CASE("every call on a null or removed arcade handle, or a moved-from world, is refused by name") {
    PhysicsWorld first;
    World rigid_world;
    const ArcadeBody gone = first.add({.radius = 1});
    const TileLayer own = first.add_tile_map({1, 1, {1, 1}}),
                    rigid_layer = add_tile_map(rigid_world, {1, 1, {1, 1}}, YAxis::Up);
    first.clear();
    rigid_world.clear();
    first.add({.radius = 1});
    const std::uint64_t hash = first.hash();
    for (const ArcadeBody& body : {gone, ArcadeBody{}}) check_all_refused(calls_on(body), ErrorCode::StaleHandle);
    for (const TileLayer& layer : {own, rigid_layer, TileLayer{}, TileLayer{rigid_world.ground()}})
        check_all_refused(calls_on(layer), ErrorCode::StaleHandle);

    const PhysicsWorld world = std::move(first);
    // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    check_all_refused(calls_on(first), ErrorCode::StaleHandle);
    CHECK(refuses(ErrorCode::StaleHandle, [&] { first.remove(gone); }));
    CHECK(refuses(ErrorCode::StaleHandle, [&] { first.restore({}); }));
    CHECK(refuses(ErrorCode::StaleHandle, [&] { first.off({}); }));
    // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    CHECK(world.hash() == hash);

    PhysicsWorld other;
    CHECK(refuses(ErrorCode::WrongWorld, [&] { (void)other.raycast({}, {1, 0}, {.ignore = gone}); }));
    CHECK(refuses(ErrorCode::WrongWorld, [&] { other.remove(rigid_layer); }));
}

TEST_CASE("a damaged arcade world refuses every call but those that tidy up, until it is restored") {
    PhysicsWorld world;
    const ArcadeBody body = world.add({.radius = 1, .velocity = {1, 0}});
    const TileLayer layer = world.add_tile_map({1, 1, {1, 1}});
    const ListenerId listener = world.on_step([] { FAIL("it was taken off"); });
    ArcadeSnapshot saved;
    world.save(saved);
    const std::uint64_t hash = world.hash();
    REQUIRE(runs_out_after(0, [&] { world.step(); }));
    REQUIRE(world.damaged());
    for (const Calls& calls : {calls_on(world), calls_on(body), calls_on(layer)})
        check_all_refused(calls, ErrorCode::Damaged);
    world.remove(body), world.remove(layer), layer.remove(), world.off(listener);
    CHECK((body.valid() && layer.valid()));

    world.restore(saved);
    CHECK((!world.damaged() && world.hash() == hash));
    world.step();
}

/// Every call that allocates, in a scene with pushing, riding, sensors, a crush and a runaway.
void play(PhysicsWorld& world, ArcadeSnapshot& checkpoint) {
    const TileLayer layer = world.add_tile_map(TileMap::from_rows({"#....#", "##/-##"}, {32, 32}));
    const ArcadeBody hero = world.add({.position = {48, 20}, .size = {16, 24}, .velocity = {300, 0}});
    const ArcadeBody crate = world.add({.position = {66, 10}, .radius = 8});
    world.add({.type = BodyType::Kinematic, .position = {120, 16}, .size = {20, 30}, .velocity = {-1500, 0}});
    world.add({.position = {0, 16}, .radius = 2, .velocity = {4000, 0}, .sensor = true});
    world.add({.position = {0, -900}, .size = {2000, 9}, .velocity = {0, -1e9f}});
    crate.on_contact_begin([](const ArcadeContact&) {});
    const Connection spawner = world.scoped(world.on_out_of_range([&](ArcadeBody) { world.add({.radius = 40}); }));
    world.update(0.04f);
    world.save(checkpoint);
    layer.fill({1, 0, 2, 1}, layer.add_kind({.left = 0.5f}));
    layer.set_kind(Tile::Solid, {.friction = 0.f});
    hero.set_size({200, 3}), hero.teleport({500, 0}), hero.drop_through();
    world.set_cell_size(8);
    world.remove(crate);
    world.step();
    (void)world.query_circle({50, 20}, 99), (void)world.dump(), (void)world.validate();
    world.restore(ArcadeSnapshot::from_bytes(checkpoint.to_bytes()).value());
    world.step();
    world.clear();
}

TEST_CASE("whichever allocation of an arcade game fails, nothing leaks and a restore mends the world") {
    const auto start = [] {
        PhysicsWorld world{{.gravity = {0, 1600}}};
        world.add({.position = {150, 20}, .radius = 4});
        return world;
    };
    ArcadeSnapshot first, unused;
    start().save(first);
    PhysicsWorld expected = start();
    play(expected, unused);

    int damaged = 0, whole = 0;
    for (std::size_t successes = 0;; ++successes) {
        const std::ptrdiff_t blocks = heap_blocks_in_use();
        bool failed = false, sound = true;
        {
            PhysicsWorld world = start();
            ArcadeSnapshot checkpoint;
            failed = runs_out_after(successes, [&] { play(world, checkpoint); });
            ++(world.damaged() ? damaged : whole);
            if (!world.damaged()) sound = world.validate().empty();
            if (!checkpoint.empty()) sound = sound && ArcadeSnapshot::from_bytes(checkpoint.to_bytes());
            world.restore(first);
            play(world, checkpoint);
            sound = sound && world.validate().empty() && world.hash() == expected.hash();
        }
        const std::ptrdiff_t leaked = heap_blocks_in_use() - blocks;
        if (!sound || leaked != 0) FAIL("after " << successes << " allocations, with " << leaked << " blocks leaked");
        if (!failed) break;
    }
    CHECK((damaged > 30 && whole > 30));
}

struct Meddler final : DebugDraw {
    std::function<void()> meddle;

    void circle(const Transform& /*at*/, float /*radius*/, Color /*color*/) override { meddle(); }
    void polygon(const Transform& /*at*/, std::span<const Vec2> /*points*/, float /*radius*/, bool /*convex*/,
                 Color /*color*/) override {}
    void line(Vec2 /*from*/, Vec2 /*to*/, Color /*color*/) override {}
    void point(Vec2 /*at*/, Color /*color*/) override {}
    void text(Vec2 /*at*/, std::string_view /*text*/, Color /*color*/) override {}
};

constexpr int first_reader = 4;

/// Runs the game's code from a listener, a visitor, or, from first_reader on, where the world may only be read.
void run_from(int place, PhysicsWorld& world, const std::function<void()>& code) {
    for (const float x : {0.f, 3.f, 6.f}) world.add({.position = {x, 0}, .radius = 2, .velocity = {1, 0}});
    Connection listening;
    if (place == 0) listening = world.scoped(world.on_before_step([&](float) { code(); }));
    if (place == 1) listening = world.scoped(world.on_contact_begin([&](const ArcadeContact&) { code(); }));
    if (place == 2) listening = world.scoped(world.bodies()[0].on_moved([&](ArcadeBody) { code(); }));
    if (place <= 2) world.update(0.05f);
    if (place == 3) world.query_circle({}, 9, {}, [&](const ArcadeItem&) { code(); });
    if (place == 4) (void)world.query_circle({}, 9, {.accept = [&](const ArcadeItem&) { return code(), true; }});
    Meddler drawing;
    drawing.meddle = code;
    if (place == 5) world.draw(drawing);
}

TEST_CASE("an arcade listener, visitor, predicate or drawing may throw, or end its world") {
    const int place = GENERATE(range(0, 6));
    CAPTURE(place);
    auto world = std::make_unique<PhysicsWorld>();
    int calls = 0;
    SECTION("it throws") {
        CHECK_THROWS_WITH(run_from(place, *world, [] { throw std::runtime_error("oops"); }), "oops");
        world->add({.radius = 1});
        world->step();
        CHECK(world->validate().empty());
    }
    SECTION("it destroys the world") {
        run_from(place, *world, [&] { ++calls, world.reset(); });
        CHECK(calls == (place == 5 ? 3 : 1));  // A drawing is finished.
    }
    SECTION("it replaces the world") {
        run_from(place, *world, [&] { *world = PhysicsWorld{}; });
        CHECK(world->hash() == PhysicsWorld{}.hash());
    }
    SECTION("it clears the world") {
        const bool refused = refuses(ErrorCode::Reentrant, [&] { run_from(place, *world, [&] { world->clear(); }); });
        CHECK(refused == (place >= first_reader));
        CHECK(world->bodies().empty() != refused);
        CHECK(world->validate().empty());
    }
}

TEST_CASE("what an arcade listener owns may remove a body while the world is destroyed") {
    bool ran = false;
    {
        PhysicsWorld world;
        const ArcadeBody body = world.add({.radius = 1});
        const auto tidy_up = [&world, body](bool* flag) { world.remove(body), *flag = true; };
        world.on_step([owner = std::shared_ptr<bool>{&ran, tidy_up}] {});
    }
    CHECK(ran);
}

}  // namespace
