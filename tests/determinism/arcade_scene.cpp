#include <rigid/arcade.hpp>
#include <rigid/math/rng.hpp>

#include "scene.hpp"

namespace determinism {
namespace {

using namespace rigid;
using namespace rigid::arcade;

PhysicsWorld make_level() {
    PhysicsWorld world{{.gravity = {0, 900}, .bounds = Aabb{{0, 0}, {640, 256}}}};
    world.add_tile_map(TileMap::from_rows({"....................",   //
                                           "....................",   //
                                           "....................",   //
                                           "..---.......o.......",   //
                                           "....................",   //
                                           "........./#\\....^...",  //
                                           "#......./###\\..ss..#",  //
                                           "####################"},
                                          {32, 32},
                                          {{'o', {.shapes = {circle(12).moved({16, 16})}}},
                                           {'^', {.right = 0, .ceiling = true}},
                                           {'s', {.sensor = true}}}));
    world.add({.type = BodyType::Kinematic, .position = {150, 170}, .size = {70, 10}});
    world.add({.type = BodyType::Static, .position = {480, 100}, .size = {60, 8}, .one_way = true});
    Rng rng{3};
    for (int i = 0; i < 24; ++i) {
        ArcadeBodyDef def{.position = {40 + 24 * static_cast<float>(i), rng.uniform(20, 70)},
                          .velocity = 200 * rng.direction(),
                          .drag = {rng.uniform(0, 40), 0},
                          .bounce = i % 3 == 0 ? 0.7f : 0,
                          .mass = rng.uniform(1, 4),
                          .sensor = i == 5};
        if (i % 2 == 0) def.size = {rng.uniform(10, 20), rng.uniform(10, 28)};
        if (i % 2 == 1) def.radius = rng.uniform(5, 10);
        world.add(def);
    }
    return world;
}

void steer(PhysicsWorld& world, int step) {
    Rng rng{static_cast<std::uint64_t>(step)};
    const std::vector<ArcadeBody> bodies = world.bodies();
    bodies[0].move_to(Vec2{110, 170} + 40 * unit_vector(0.05f * static_cast<float>(step)));
    const ArcadeBody body = bodies[static_cast<std::size_t>(rng.integer(2, static_cast<int>(bodies.size()) - 1))];
    if (step % 3 == 0) body.kick({rng.uniform(-200, 200), -150});
    if (step % 7 == 0) body.drop_through();
    if (step % 30 == 10) world.remove(body);
    if (step % 30 == 20)
        world.add({.position = {300, 20}, .radius = 3, .velocity = 3000 * rng.direction(), .bounce = 0.5f});
    if (step % 25 == 0) world.tile_layers()[0].set(rng.integer(1, 18), 6, Tile::SlopeLeft);
}

void add_queries(Digest& digest, const PhysicsWorld& world, Rng rng) {
    const Vec2 from = rng.point_in({{0, 0}, {640, 100}}), to = rng.point_in({{0, 180}, {640, 250}});
    const auto add_item = [&](const ArcadeItem& item) { digest.add(item.body.id(), item.column, item.row); };
    for (const ArcadeRayHit& hit : world.raycast_all(from, to)) {
        add_item(hit);
        digest.add(hit.point, hit.normal, hit.fraction);
    }
    for (const auto& found :
         {world.query_circle(to, 60), world.query_aabb({to - Vec2{50, 50}, to}), world.query_point(to)}) {
        for (const ArcadeItem& item : found) add_item(item);
    }
}

std::uint64_t play_level(PhysicsWorld& world, int first, int end, Features& features) {
    Digest digest;
    for (int step = first; step < end; ++step) {
        steer(world, step);
        world.step();
        const ArcadeEvents events = world.events();
        for (const auto& list : {events.contact_begin, events.contact_end, events.hit, events.crush}) {
            digest.add(list.size());
            for (const ArcadeContact& contact : list) {
                digest.add(contact.a.id(), contact.b.id(), contact.column, contact.row, contact.normal, contact.point,
                           contact.depth, contact.approach_speed);
                features.insert(contact.b == ArcadeBody{} ? "arcade tiles" : "arcade pairs");
            }
        }
        for (const ArcadeBody body : events.moved) digest.add(body.id());
        if (step % 4 == 0) add_queries(digest, world, Rng{static_cast<std::uint64_t>(step)});
    }
    digest.add(world.hash());
    return digest.value();
}

}  // namespace

Outcome play_arcade(Features& features) {
    constexpr int middle = 90, end = 180;
    PhysicsWorld world = make_level();
    Outcome outcome{.first_half = play_level(world, 0, middle, features)};

    ArcadeSnapshot snapshot;
    world.save(snapshot);
    const std::vector<std::byte> bytes = snapshot.to_bytes();
    Digest of_bytes;
    of_bytes.add_bytes(bytes);
    outcome.bytes = of_bytes.value();
    outcome.second_half = play_level(world, middle, end, features);

    const auto resume = [&](ArcadeSnapshot::Caches caches) {
        PhysicsWorld loaded;
        loaded.restore(ArcadeSnapshot::from_bytes(bytes, caches).value());
        return play_level(loaded, middle, end, features);
    };
    outcome.resumed = resume(ArcadeSnapshot::Caches::Keep);
    outcome.rebuilt = resume(ArcadeSnapshot::Caches::Drop);
    return outcome;
}

}  // namespace determinism
