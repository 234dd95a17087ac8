// PhysicsWorld's time, events, queries, handles and errors.
#include <rigid/collision.hpp>

#include "arcade/playground.hpp"
#include "robustness/careless.hpp"
#include "support/catch.hpp"

#include <sstream>
#include <stdexcept>
#include <unordered_set>

using namespace rigid;
using namespace playground;

namespace {

template <class Call>
std::string refusal(ErrorCode code, Call call) {
    const std::optional<Error> error = testing::error_from(call);
    return error && error->code() == code ? error->what() : "no such error";
}

TEST_CASE("arcade update runs the steps that are due, and interpolates between the last two") {
    PhysicsWorld world{{.hz = 10, .max_steps = 3}};
    const ArcadeBody body = world.add({.radius = 1, .velocity = {10, 0}});
    CHECK(world.update(0.25f) == Approx(0.5));
    CHECK(body.position().x == Approx(2));
    CHECK(body.interpolated().x == Approx(1.5));
    CHECK(world.events().moved.size() == 1);
    world.update(0.01f);
    CHECK(world.events().moved.empty());
    world.update(100);
    world.set_paused(true);
    world.update(1);
    CHECK(world.step_count() == 5);
    CHECK(world.time() == Approx(0.5));
    body.teleport({50, 0});
    CHECK(body.interpolated() == Vec2{50, 0});
}

TEST_CASE("what an arcade game puts in for one frame counts in full, at any frame rate") {
    const float frame = 1 / GENERATE(24.f, 60.f, 144.f, 1000.f);
    PhysicsWorld world;
    const ArcadeBody pushed = world.add({.radius = 1, .mass = 4}),
                     kicked = world.add({.position = {0, 9}, .radius = 1});
    const ArcadeBody lift = world.add({.type = BodyType::Kinematic, .position = {0, 50}, .radius = 1});
    pushed.apply_impulse(Vec2{1000, 0} * frame);
    kicked.kick(Vec2{300, 0} * frame);
    lift.move_to({7, 50});
    while (world.step_count() < 5) world.update(frame);
    CHECK(pushed.velocity().x == Approx(1000 * frame / 4));
    CHECK(kicked.velocity().x == Approx(300 * frame));
    CHECK(lift.position().x == Approx(7));
}

TEST_CASE("an arcade landing is one begin and one hit, names its tile, and ends with the body") {
    PhysicsWorld world{side_view};
    const TileLayer layer = world.add_tile_map(TileMap::from_rows({"...", "#x#"}, {32, 32}, {{'x', {.user_data = 7}}}));
    const ArcadeBody body = world.add({.position = {48, -100}, .size = {32, 32}, .user_data = 3});
    std::string story;
    ArcadeContact hit;
    body.on_contact_begin([&](const ArcadeContact&) { story += 'b'; });
    body.on_hit([&](const ArcadeContact& contact) { story += 'h', hit = contact; });
    body.on_contact_stay([&](const ArcadeContact&) { story += 's'; });
    const ListenerId end =
        body.on_contact_end([&](const ArcadeContact& contact) { story += std::to_string(contact.user_data_a); });
    const Connection watch = world.scoped(end);
    while (story.empty()) world.step();
    steps(world, 2);
    world.remove(body);
    CHECK(world.touches().size() == 1);
    steps(world, 2);
    CHECK(story == "bhss3");
    CHECK_FALSE(watch.connected());
    CHECK((hit.a == body && !hit.b && hit.layer == layer && hit.column == 1 && hit.row == 1 && hit.user_data_b == 7));
    CHECK((hit.normal == Vec2{0, 1} && hit.point == Vec2{48, 32}));
    CHECK(hit.approach_speed == Approx(std::sqrt(2 * 1600 * 116.0)).margin(1600 * tick));
}

TEST_CASE("arcade events need no listener and no earlier look") {
    PhysicsWorld world;
    world.add({.position = {0, 500}, .radius = 4, .velocity = {6000, 0}});
    world.add({.type = BodyType::Static, .position = {50, 500}, .radius = 1, .sensor = true});
    world.step();
    CHECK((world.events().contact_begin.size() == 1 && world.events().contact_end.size() == 1));
    world.clear();

    const ArcadeBody wall = world.add({.type = BodyType::Static, .position = {50, 0}, .size = {2, 50}});
    const ArcadeBody ball = world.add({.radius = 4, .velocity = {6000, 0}, .bounce = 1});
    world.step();
    const ArcadeEvents events = world.events();
    REQUIRE((events.hit.size() == 1 && events.contact_begin.size() == 1 && events.contact_end.size() == 1));
    CHECK(events.hit[0].other(ball) == wall);
    CHECK(events.hit[0].seen_from(ball).normal == Vec2{1, 0});
    CHECK(events.hit[0].approach_speed == 6000);
}

TEST_CASE("arcade sensors see a pass within one step, whichever side is fast, and stop nothing") {
    const int fast_sensor = GENERATE(0, 1);
    const bool tile = GENERATE(false, true);
    PhysicsWorld world;
    if (tile) world.add_tile_map(TileMap::from_rows({"x"}, {1, 32}, {{'x', {.sensor = fast_sensor == 0}}}));
    if (!tile) world.add({.type = BodyType::Static, .position = {0, 16}, .size = {1, 32}, .sensor = fast_sensor == 0});
    const ArcadeBody bullet =
        world.add({.position = {-150, 16}, .radius = 1, .velocity = {6000, 0}, .sensor = fast_sensor == 1});
    std::string story;
    world.on_contact_begin([&](const ArcadeContact& contact) { story += contact.sensor ? 'b' : '?'; });
    world.on_contact_end([&](const ArcadeContact&) { story += 'e'; });
    world.on_step([&] { story += '.'; });
    steps(world, 3);
    CHECK(story == ".be..");
    CHECK(bullet.position().x == Approx(150));
}

TEST_CASE("an arcade sensor ignores what only touches it, keeps pace with it, is filtered out or wants no events") {
    PhysicsWorld world;
    const ArcadeBody sensor =
        world.add({.size = {10, 10}, .velocity = {6000, 0}, .filter = {.mask = 1}, .sensor = true});
    world.add({.position = {0, 10}, .size = {10, 10}, .velocity = {6000, 0}});
    world.add({.position = {30, 0}, .size = {10, 10}, .velocity = {6000, 0}, .filter = {.mask = 1}});
    world.add({.position = {200, -3}, .radius = 1, .filter = {.category = 2}});
    world.add({.position = {-2, 0}, .radius = 1, .velocity = {6000, 0}, .events = false});
    const ArcadeBody inside = world.add({.position = {2, 0}, .radius = 1, .velocity = {6000, 0}});
    std::vector<ArcadeBody> seen;
    sensor.on_contact_begin([&](const ArcadeContact& contact) { seen.push_back(contact.b); });
    steps(world, 5);
    CHECK(seen == std::vector{inside});
}

TEST_CASE("arcade listeners may edit the world and each other, but not step it, and one that throws stops no other") {
    PhysicsWorld world;
    const ArcadeBody hero = world.add({.radius = 5});
    for (int i = 0; i < 3; ++i) world.add({.type = BodyType::Static, .radius = 1, .sensor = true});
    int coins = 0, once = 0, late = 0;
    world.on_contact_begin([&](const ArcadeContact&) { throw std::runtime_error("oops"); });
    hero.on_contact_begin([&](const ArcadeContact& contact) { ++coins, world.remove(contact.b); });
    ListenerId self{};
    self = world.on_contact_begin([&](const ArcadeContact&) {
        ++once;
        world.off(self);
        world.on_step([&] { ++late; });
        CHECK_THAT(refusal(ErrorCode::Reentrant, [&] { world.step(); }), StartsWith("PhysicsWorld::step"));
    });
    CHECK_THROWS_WITH(world.step(), "oops");
    CHECK((coins == 3 && once == 1 && late == 0));
    world.step();
    CHECK((late == 1 && world.events().contact_end.size() == 3));
}

TEST_CASE("an arcade body that a listener has removed is not reported as moved after that") {
    PhysicsWorld world;
    const ArcadeBody first = world.add({.radius = 1, .velocity = {1, 0}});
    const ArcadeBody second = world.add({.position = {0, 9}, .radius = 1, .velocity = {1, 0}});
    std::vector<ArcadeBody> moved;
    world.on_moved([&](ArcadeBody body) { moved.push_back(body), world.remove(second); });
    world.step();
    CHECK(moved == std::vector{first});
}

TEST_CASE("arcade queries find what the core's geometry finds by brute force") {
    Mayhem game{2, 32, {}, 1};
    game.world.step();
    const TileMap map = game.world.tile_layers()[0].map();
    Rng rng{4};
    for (int trial = 0; trial < 200; ++trial) {
        const Vec2 from = game.any_place(rng), to = game.any_place(rng);
        const float radius = rng.uniform(0, 80);
        const Aabb area = expanded({from, from}, radius);
        const std::array<Corner, 1> center{};
        std::vector<ArcadeBody> in_circle;
        std::size_t on_ray = map.raycast_all(from, to).size(), in_box = map.query_aabb(area).size();
        float nearest = map.raycast(from, to).value_or(TileHit{.fraction = 2}).fraction;
        for (const ArcadeBody body : game.world.bodies()) {
            if (body.sensor()) continue;
            const Outline outline{body};
            if (overlap(outline.piece(), {center, radius}, from - body.position()) > 0) in_circle.push_back(body);
            const Vec2 closest = clamp(body.position(), area.min, area.max);
            in_box += body.contains(closest) ? 1 : 0;
            const auto hit = raycast(outline.piece(), {body.position()}, from, to);
            on_ray += hit ? 1 : 0;
            nearest = std::min(nearest, hit ? hit->fraction : 2);
        }
        CAPTURE(trial);
        std::vector<ArcadeBody> found;
        game.world.query_circle(from, radius, {.tiles = false},
                                [&](const ArcadeItem& item) { found.push_back(item.body); });
        REQUIRE(found == in_circle);
        REQUIRE(game.world.query_circle(from, radius, {.bodies = false}).size() ==
                map.query_circle(from, radius).size());
        REQUIRE(game.world.query_aabb(area).size() == in_box);
        REQUIRE(game.world.raycast_all(from, to).size() == on_ray);
        REQUIRE(game.world.raycast(from, to).value_or(ArcadeRayHit{{}, {}, {}, 2}).fraction ==
                Approx(nearest).margin(1e-4));
    }
}

TEST_CASE("arcade visitors see many results in order, may stop or remove, and filters narrow a query") {
    PhysicsWorld world;
    for (int i = 0; i < 300; ++i)
        world.add(
            {.position = {3.f * static_cast<float>(300 - i), 0}, .radius = 1, .filter = {.category = 1U + i % 2}});
    const std::vector<ArcadeBody> bodies = world.bodies();
    std::vector<ArcadeBody> seen;
    world.raycast_all({}, {1000, 0}, {}, [&](const ArcadeRayHit& hit) { seen.insert(seen.begin(), hit.body); });
    CHECK(seen == bodies);

    const auto hit = world.raycast({}, {1000, 0}, {.mask = 2, .ignore = bodies[299]});
    CHECK((hit->body == bodies[297] && hit->normal == Vec2{-1, 0} && hit->distance == Approx(8)));
    CHECK_FALSE(world.raycast_any({}, {1000, 0}, {.accept = [](const ArcadeItem&) { return false; }}));
    const ArcadeQueryFilter meddling{.accept = [&](const ArcadeItem& item) { return world.remove(item.body), true; }};
    CHECK_THAT(refusal(ErrorCode::Reentrant, [&] { (void)world.query_point({3, 0}, meddling); }),
               ContainsSubstring("predicate"));

    std::size_t visits = 0;
    world.query_aabb({{0, 0}, {1000, 0}}, {}, [&](const ArcadeItem& item) {
        world.remove(item.body);
        world.remove(bodies[2 * visits + 1]);
        return ++visits < 140;
    });
    CHECK(world.bodies().size() == 20);
}

TEST_CASE("arcade handles go stale for good, survive a move of their world, and belong to it") {
    PhysicsWorld first, other;
    const ArcadeBody gone = first.add({.radius = 1});
    first.remove(gone);
    first.remove(gone);
    const ArcadeBody kept = first.add({.radius = 2});
    const TileLayer layer = first.add_tile_map({2, 2, {1, 1}});
    PhysicsWorld world = std::move(first);
    CHECK((!gone && !world.body(gone.id()) && world.body(kept.id()) == kept && kept.radius() == 2 && layer));
    CHECK(&kept.world() == &world);
    CHECK(refusal(ErrorCode::StaleHandle, [&] { gone.teleport({}); }) ==
          "ArcadeBody::teleport: it has been removed from its world");
    CHECK(refusal(ErrorCode::StaleHandle, [] { (void)ArcadeBody{}.position(); }) ==
          "ArcadeBody::position: the handle is null");
    CHECK_THAT(refusal(ErrorCode::WrongWorld, [&] { other.remove(kept); }), ContainsSubstring("another world"));
    CHECK_THAT(refusal(ErrorCode::WrongWorld, [&] { other.remove(layer); }), ContainsSubstring("another world"));
    world.clear();
    world.add({.radius = 1});
    CHECK((!kept && !layer));
}

TEST_CASE("each arcade setter changes its own field, and a support that stops being solid drops its load") {
    PhysicsWorld world{side_view};
    const ArcadeBody body = world.add({.radius = 1});
    body.set_type(BodyType::Kinematic), body.teleport({1, 2}), body.set_size({3, 4}), body.set_velocity({5, 6});
    body.set_acceleration({7, 8}), body.set_drag({9, 10}), body.set_max_velocity({11, 12}), body.set_bounce(0.5f);
    body.set_mass(13), body.set_gravity_scale(14), body.set_filter({2, 3, 4}), body.set_sensor(true);
    body.set_one_way(true), body.set_user_data(15), body.set_max_slope(1), body.set_ground_snap(false);
    body.set_bounded(false), body.set_enabled(false), body.set_events(false);
    CHECK(body.def() ==
          ArcadeBodyDef{BodyType::Kinematic, {1, 2}, {3, 4}, 0,  {5, 6}, {7, 8}, {9, 10}, {11, 12}, 0.5f, 13, 14,
                        {2, 3, 4},           true,   true,   15, 1,      false,  false,   false,    false});

    const ArcadeBody slab = add_slab(world), load = world.add({.position = {0, -5}, .radius = 5});
    steps(world, 5);
    const int edit = GENERATE(range(0, 6));
    if (edit == 0) slab.set_enabled(false);
    if (edit == 1) slab.set_sensor(true);
    if (edit == 2) slab.set_filter({.mask = 0});
    if (edit == 3) slab.set_size({10, 10});
    if (edit == 4) load.set_filter({.mask = 0});
    if (edit == 5) world.set_gravity({0, -1600});
    world.step();
    CHECK(std::abs(load.velocity().y) == Approx(1600 * tick));
}

TEST_CASE("arcade values print, and hash by what they compare") {
    PhysicsWorld world{side_view};
    const TileLayer layer = world.add_tile_map(TileMap::from_rows({".", "#"}, {32, 32}));
    const ArcadeBody body = world.add({.position = {16, 28}, .radius = 4});
    world.step();
    std::ostringstream out;
    out << body.blocked() << ' ' << *body.ground() << ' ' << Tile{7} << ' ' << ArcadeBody{} << ' ' << TileLayer{};
    CHECK(out.str() ==
          "{left=false right=false up=false down=true} "
          "{on=layer 1 {column=0 row=1 tile=solid} normal=(0, -1) friction=0.6} kind 7 null body null layer");
    CHECK_THAT(to_string(world.touches()[0]),
               StartsWith("{a=body 1 b=layer 1 {column=0 row=1 tile=solid} sensor=false"));
    CHECK_THAT(to_string(body.def()), StartsWith("{type=dynamic position=(16, 28) size=(0, 0) radius=4 "));
    CHECK_THAT(to_string(world.def()), EndsWith("cell_size=128 bounds=none hit_threshold=0}"));
    CHECK_THAT(to_string(*world.raycast({16, 0}, {16, 48})), StartsWith("{on=body 1 point=(16, 24) "));

    std::unordered_set<ArcadeItem> items;
    for (const Vec2 point : {Vec2{16, 28}, Vec2{16, 32}, Vec2{16, 40}}) {
        for (const ArcadeItem& item : world.query_point(point)) items.insert(item);
    }
    CHECK(items == std::unordered_set<ArcadeItem>{{.body = body}, {.layer = layer, .row = 1, .tile = Tile::Solid}});
    CHECK(std::hash<Sides>{}({.left = true}) != std::hash<Sides>{}({.right = true}));
    world.clear();
    CHECK(to_string(body) + ", " + to_string(layer) == "body 1 (removed), layer 1 (removed)");
}

TEST_CASE("an arcade world dumps a line for each thing, and draws what is in view") {
    PhysicsWorld world{side_view};
    world.add_tile_map(TileMap::from_rows({"#/", "-."}, {32, 32}));
    world.add({.position = {16, -4}, .radius = 4});
    world.add({.type = BodyType::Static, .position = {500, 0}, .size = {2, 3}, .sensor = true});
    world.step();
    CHECK(world.dump() ==
          "bodies=2 layers=1 step=1\n"
          "body 1 dynamic grounded position=(16, -4) velocity=(0, 0) mass=1 radius=4\n"
          "body 2 static sensor position=(500, 0) size=(2, 3)\n"
          "layer 1 columns=2 rows=2 tile_size=(32, 32) origin=(0, 0)\n");

    struct Tally final : DebugDraw {
        std::string calls;
        void circle(const Transform& /*at*/, float /*radius*/, Color /*color*/) override { calls += 'o'; }
        void polygon(const Transform& /*at*/, std::span<const Vec2> points, float /*radius*/, bool /*convex*/,
                     Color /*color*/) override {
            calls += std::to_string(points.size());
        }
        void line(Vec2 /*from*/, Vec2 /*to*/, Color /*color*/) override { calls += '-'; }
        void point(Vec2 /*at*/, Color /*color*/) override { calls += '.'; }
        void text(Vec2 /*at*/, std::string_view /*text*/, Color /*color*/) override { calls += 't'; }
    } whole, part;
    part.options.view = Aabb{{0, -10}, {20, 20}};
    part.options.contacts = true;
    world.draw(whole);
    world.draw(part);
    CHECK(whole.calls == "434o4");
    CHECK(part.calls == "4o.-");
}

}  // namespace
