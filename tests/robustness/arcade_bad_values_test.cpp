#include <rigid/arcade.hpp>

#include <climits>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "robustness/refusals.hpp"

using namespace rigid;
using namespace rigid::arcade;
using namespace testing;

namespace {

const TileMap& small_map() {
    static const TileMap map = TileMap::from_rows({"....", "####"}, {32, 32});
    return map;
}

struct Arena {
    PhysicsWorld world{{.gravity = {0, 1600}}};
    TileLayer layer = world.add_tile_map(small_map());
    ArcadeBody body = world.add({.position = {16, 28}, .radius = 4});
    ArcadeBody lift = world.add({.type = BodyType::Kinematic, .position = {90, 0}, .size = {8, 8}});
    Refusals refuse{[this] { return world.hash(); }};

    Arena() { world.step(); }
};

TEST_CASE("an arcade body refuses bad values, when it is added and in each setter") {
    Arena a;
    const auto both = [&]<class T>(const std::string& name, const std::vector<float>& values, T ArcadeBodyDef::* field,
                                   void (ArcadeBody::*set)(T) const, const std::string& setter) {
        a.refuse.field("PhysicsWorld::add: " + name + " is ", values,
                       ArcadeBodyDef{.radius = name == "size" ? 0.f : 1.f}, field,
                       [&](const ArcadeBodyDef& def) { a.world.add(def); });
        a.refuse.field("ArcadeBody::" + setter + ": " + name + " is ", values, ArcadeBodyDef{}, field,
                       [&](const ArcadeBodyDef& def) { (a.body.*set)(def.*field); });
    };
    both("position", bad_coordinates(), &ArcadeBodyDef::position, &ArcadeBody::teleport, "teleport");
    both("size", bad_numbers({0, -1, 1e-9f, 3e7f}), &ArcadeBodyDef::size, &ArcadeBody::set_size, "set_size");
    both("radius", bad_numbers({-1, 1e-9f, 3e7f}), &ArcadeBodyDef::radius, &ArcadeBody::set_radius, "set_radius");
    both("velocity", bad_numbers(), &ArcadeBodyDef::velocity, &ArcadeBody::set_velocity, "set_velocity");
    both("acceleration", bad_numbers(), &ArcadeBodyDef::acceleration, &ArcadeBody::set_acceleration,
         "set_acceleration");
    both("drag", bad_bounds(), &ArcadeBodyDef::drag, &ArcadeBody::set_drag, "set_drag");
    both("max_velocity", bad_bounds(), &ArcadeBodyDef::max_velocity, &ArcadeBody::set_max_velocity, "set_max_velocity");
    both("bounce", bad_numbers({-1, 1.01f}), &ArcadeBodyDef::bounce, &ArcadeBody::set_bounce, "set_bounce");
    both("mass", bad_sizes(), &ArcadeBodyDef::mass, &ArcadeBody::set_mass, "set_mass");
    both("gravity_scale", bad_numbers(), &ArcadeBodyDef::gravity_scale, &ArcadeBody::set_gravity_scale,
         "set_gravity_scale");
    both("max_slope", bad_numbers({-1, 45}), &ArcadeBodyDef::max_slope, &ArcadeBody::set_max_slope, "set_max_slope");

    const Refusals& refuse = a.refuse;
    refuse.call("PhysicsWorld::add: type is -1", [&] { a.world.add({.type = bad_enum<BodyType>(-1), .radius = 1}); });
    refuse.call("PhysicsWorld::add: size and radius are both zero", [&] { a.world.add({}); });
    refuse.call("PhysicsWorld::add: it has both a size and a radius",
                [&] { a.world.add({.size = {1, 1}, .radius = 1}); });
    refuse.call("ArcadeBody::set_type: type is 9; it must be from 0 to 2",
                [&] { a.body.set_type(bad_enum<BodyType>()); });
    refuse.call("ArcadeBody::set_velocity: velocity is (nan, -inf)",
                [&] { a.body.set_velocity({not_a_number(), -infinite()}); });
    refuse.call("ArcadeBody::set_bounce: bounce is 1.0000001; it must be from 0 to 1",
                [&] { a.body.set_bounce(1.0000001f); });
    refuse.call("ArcadeBody::move_to: the body is not kinematic", [&] { a.body.move_to({}); });
    refuse.call("ArcadeBody::on_hit: the listener is empty", [&] { a.body.on_hit({}); });
    refuse.vector("ArcadeBody::move_to: position is", bad_coordinates(), [&](Vec2 v) { a.lift.move_to(v); });
    refuse.vector("ArcadeBody::kick: velocity_change is", bad_numbers(), [&](Vec2 v) { a.body.kick(v); });
    refuse.vector("ArcadeBody::apply_impulse: impulse is", bad_numbers(), [&](Vec2 v) { a.body.apply_impulse(v); });
    refuse.vector("ArcadeBody::contains: point is", bad_numbers(), [&](Vec2 v) { (void)a.body.contains(v); });
    refuse.call("ArcadeContact::other: the body is not", [&] { (void)a.world.touches()[0].other(a.lift); });
    refuse.call("ArcadeContact::seen_from: the body is not", [&] { (void)ArcadeContact{}.seen_from({}); });
}

TEST_CASE("an arcade world refuses bad settings, times and snapshots") {
    Arena a;
    const Refusals& refuse = a.refuse;
    const auto both = [&]<class T>(const std::string& name, const std::vector<float>& values,
                                   T PhysicsWorldDef::* field, void (PhysicsWorld::*set)(T)) {
        refuse.field("PhysicsWorld: " + name + " is ", values, PhysicsWorldDef{}, field,
                     [](const PhysicsWorldDef& def) { const PhysicsWorld made{def}; });
        refuse.field("PhysicsWorld::set_" + name + ": " + name + " is ", values, PhysicsWorldDef{}, field,
                     [&](const PhysicsWorldDef& def) { (a.world.*set)(def.*field); });
    };
    both("gravity", bad_numbers(), &PhysicsWorldDef::gravity, &PhysicsWorld::set_gravity);
    both("hz", bad_sizes(), &PhysicsWorldDef::hz, &PhysicsWorld::set_hz);
    both("cell_size", bad_sizes(), &PhysicsWorldDef::cell_size, &PhysicsWorld::set_cell_size);
    both("hit_threshold", bad_bounds(), &PhysicsWorldDef::hit_threshold, &PhysicsWorld::set_hit_threshold);
    for (const int steps : {0, -1})
        refuse.call("PhysicsWorld::set_max_steps: max_steps is " + std::to_string(steps),
                    [&] { a.world.set_max_steps(steps); });
    refuse.call("PhysicsWorld::set_max_steps: max_steps is 2", [&] { a.world.set_max_steps(INT_MAX); });
    refuse.vector("PhysicsWorld::set_bounds: bounds is", bad_coordinates(),
                  [&](Vec2 v) { a.world.set_bounds(Aabb{{}, v}); });
    refuse.vector("PhysicsWorld: bounds is", bad_numbers({10}),
                  [](Vec2 v) { const PhysicsWorld made{{.bounds = Aabb{v, {9, 9}}}}; });
    refuse.call("PhysicsWorld::set_bounds: the size of bounds is (0, 0)", [&] { a.world.set_bounds(Aabb{}); });
    refuse.number("PhysicsWorld::step: dt is", bad_numbers({-1, 101}), [&](float dt) { a.world.step(dt); });
    refuse.number("PhysicsWorld::update: frame_seconds is", bad_amounts(), [&](float time) { a.world.update(time); });
    refuse.call("PhysicsWorld::on_step: the listener is empty", [&] { a.world.on_step({}); });

    ArcadeSnapshot saved;
    a.world.save(saved);
    const ArcadeSnapshot taken = std::move(saved);
    const auto caches = bad_enum<ArcadeSnapshot::Caches>();
    // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    CHECK((saved.empty() && saved.size() == 0 && !taken.empty()));  // NOLINT(*-size-empty)
    refuse.call("PhysicsWorld::restore: the snapshot is empty", [&] { a.world.restore(saved); });
    refuse.call("ArcadeSnapshot::to_bytes: the snapshot is empty", [&] { (void)saved.to_bytes(); });
    // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    refuse.call("ArcadeSnapshot::to_bytes: caches is 9", [&] { (void)taken.to_bytes(caches); });
    refuse.call("ArcadeSnapshot::from_bytes: caches is 9", [&] { (void)ArcadeSnapshot::from_bytes({}, caches); });

    const View<ArcadeContact> begun = a.world.events().contact_begin;
    refuse.call("View: the index is 1; the list has 1", [&] { (void)begun[1]; });
    refuse.call("View: the index is 0", [] { (void)ArcadeEvents{}.moved.front(); });
    a.world.step();
    refuse.call("View: it is from before", [&] { (void)begun[0]; }, ErrorCode::StaleHandle);
}

TEST_CASE("arcade queries refuse bad places, and take the largest box") {
    const Arena a;
    const Refusals& refuse = a.refuse;
    const PhysicsWorld& world = a.world;
    const TileMap& map = small_map();
    const auto visit = [](const auto&) {};
    refuse.vector("PhysicsWorld::raycast: from is", bad_numbers(), [&](Vec2 v) { (void)world.raycast(v, {}); });
    refuse.vector("PhysicsWorld::raycast_any: to is", bad_numbers(), [&](Vec2 v) { (void)world.raycast_any({}, v); });
    refuse.vector("PhysicsWorld::raycast_all: to is", bad_numbers(),
                  [&](Vec2 v) { world.raycast_all({}, v, {}, visit); });
    refuse.vector("PhysicsWorld::query_point: the point is", bad_numbers(),
                  [&](Vec2 v) { (void)world.query_point(v); });
    refuse.vector("PhysicsWorld::query_aabb: box is", bad_bounds(), [&](Vec2 v) { (void)world.query_aabb({{}, v}); });
    refuse.number("PhysicsWorld::query_circle: radius is", bad_amounts(),
                  [&](float r) { (void)world.query_circle({}, r); });
    refuse.vector("TileMap::raycast: ", bad_numbers(), [&](Vec2 v) { (void)map.raycast(v, {}); });
    refuse.vector("TileMap::query_point: ", bad_numbers(), [&](Vec2 v) { (void)map.query_point(v); });
    refuse.vector("TileMap::query_aabb: ", bad_bounds(), [&](Vec2 v) { (void)map.query_aabb({{}, v}); });
    refuse.number("TileMap::query_circle: ", bad_amounts(), [&](float r) { (void)map.query_circle({}, r); });
    refuse.vector("TileMap::cell_at", not_finite(), [&](Vec2 v) { (void)map.cell_at(v); });

    CHECK(world.query_aabb({{-unlimited, -unlimited}, {unlimited, unlimited}}).size() == 6);
    CHECK(world.query_aabb({{-unlimited, -unlimited}, {20, unlimited}}).size() == 2);
    CHECK(world.raycast_all({-1e7f, 40}, {1e7f, 40}).size() == 4);
}

TEST_CASE("a tile layer refuses bad edits under its own name, in either kind of world") {
    Arena a;
    World rigid_world;
    const TileLayer layer = GENERATE(false, true) ? a.layer : add_tile_map(rigid_world, small_map(), YAxis::Up);
    const Refusals refuse{[&] { return a.world.hash() ^ rigid_world.hash(); }};
    refuse.call("TileLayer::set: column 4, row 0 is outside", [&] { layer.set(4, 0, Tile::Solid); });
    refuse.call("TileLayer::set: column 0, row -2147483648 is outside", [&] { layer.set(0, INT_MIN, Tile::Solid); });
    refuse.call("TileLayer::set: the tile is 9", [&] { layer.set(0, 1, bad_enum<Tile>()); });
    refuse.call("TileLayer::fill: the area has -1 columns", [&] { layer.fill({0, 1, -1, 1}, Tile::Empty); });
    refuse.call("TileLayer::fill: the tile is 9", [&] { layer.fill({0, 0, 4, 2}, bad_enum<Tile>()); });
    refuse.call("TileLayer::kind: the tile is 9", [&] { (void)layer.kind(bad_enum<Tile>()); });
    refuse.call("TileLayer::collider: the tile is 9", [&] { (void)layer.collider(bad_enum<Tile>()); });
    refuse.call("TileLayer::set_kind: the tile is 9", [&] { layer.set_kind(bad_enum<Tile>(), {}); });
    refuse.call("TileLayer::set_kind: the tile is the empty one", [&] { layer.set_kind(Tile::Empty, {}); });
    refuse.number("TileLayer::set_kind: left is", bad_amounts(),
                  [&](float x) { layer.set_kind(Tile::Solid, {.left = x}); });
    refuse.number("TileLayer::add_kind: friction is", bad_amounts(), [&](float x) { layer.add_kind({.friction = x}); });
    refuse.vector("TileLayer::cell_at: the point is", bad_numbers(), [&](Vec2 v) { (void)layer.cell_at(v); });
    refuse.vector("TileLayer::tile_of: the point is", bad_numbers(), [&](Vec2 v) { (void)layer.tile_of({}, v); });
    refuse.vector("TileLayer::tile_of: hit.normal is", bad_numbers(),
                  [&](Vec2 v) { (void)layer.tile_of({.normal = v}); });

    CHECK(layer.at(INT_MAX, INT_MIN) == Tile::Empty);
    layer.fill({-9, -9, INT_MAX, INT_MAX}, Tile::OneWay);
    CHECK(layer.at(3, 1) == Tile::OneWay);
}

TEST_CASE("a fill that is too large is refused, and leaves an arcade world whole") {
    PhysicsWorld world;
    const TileLayer layer = world.add_tile_map({max_grid_side, max_grid_side, {1, 1}});
    const Refusals refuse{[&] { return world.hash(); }};
    refuse.call(
        "TileLayer::fill: the area has", [&] { layer.fill(layer.map().cells(), Tile::Solid); },
        ErrorCode::LimitExceeded);
}

TEST_CASE("a tile map refuses bad sizes, and can be read once it is moved from") {
    const Refusals refuse{[] { return 0; }};
    refuse.call("TileMap: columns is -1", [] { const TileMap map{-1, 1, {1, 1}}; });
    refuse.call("TileMap: rows is", [] { const TileMap map{1, INT_MAX, {1, 1}}; }, ErrorCode::LimitExceeded);
    refuse.vector("TileMap: tile_size", bad_sizes(), [](Vec2 v) { (void)TileMap::from_rows({"#"}, v); });
    refuse.vector("TileMap: origin is", bad_coordinates(), [](Vec2 v) { const TileMap map{1, 1, {1, 1}, v}; });

    TileMap map = small_map();
    const TileMap taken = std::move(map);
    PhysicsWorld world;
    world.add_tile_map(map);  // NOLINT(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    world.add({.position = {16, 40}, .radius = 4});
    world.step();
    CHECK((taken == small_map() && world.validate().empty()));
}

}  // namespace
