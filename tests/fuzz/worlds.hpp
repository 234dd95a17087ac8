// What a game might do with a world that came from a file, and the worlds that seeds are made of.
#pragma once

#include <rigid/arcade.hpp>
#include <rigid/io.hpp>
#include <rigid/particles.hpp>
#include <rigid/rigid.hpp>

#include "fuzz/target.hpp"

namespace fuzz {

template <class T>
void expect_accepted(const rigid::Result<T>& result, const std::string& promise) {
    if (!result) expect(false, promise + ", but: " + result.error().what());
}

template <class T>
bool is_accepted(const rigid::Result<T>& result) {
    expect(result || result.error().code() == rigid::ErrorCode::BadData ||
               result.error().code() == rigid::ErrorCode::LimitExceeded,
           "a refusal blames the data");
    return static_cast<bool>(result);
}

template <class Snapshot, class World>
std::vector<std::byte> saved_bytes(const World& world) {
    Snapshot saved;
    world.save(saved);
    return saved.to_bytes();
}

/// Its bytes must open, and give the same world.
template <class Snapshot, class World>
void expect_savable(const World& world) {
    const rigid::Result<Snapshot> opened = Snapshot::from_bytes(saved_bytes<Snapshot>(world));
    expect_accepted(opened, "what was saved opens");
    World twin;
    twin.restore(*opened);
    expect(twin.hash() == world.hash(), "what was saved comes back");
}

inline void expect_valid(const rigid::World& world) {
    for (const std::string& problem : world.validate()) {
        // Bytes may be those of a world that had a pair filter.
        expect(problem.ends_with("must have a pair with each piece whose box it overlaps"),
               "the world is valid, but: " + problem);
    }
    for (const rigid::Body body : world.bodies())
        expect(is_finite(body.position()) && is_finite(body.velocity()), "every body is finite");
    for (const rigid::Particles set : rigid::Particles::all_in(world)) {
        for (const rigid::Vec2 position : set.positions()) expect(is_finite(position), "every particle is finite");
    }
}

template <class World>
void query_around(const World& world, rigid::Vec2 point) {
    point = clamp(point, {-9e6f, -9e6f}, {9e6f, 9e6f});
    const rigid::Vec2 from = point - rigid::Vec2{30, 20}, to = point + rigid::Vec2{30, 20};
    expect(world.raycast(from, to).has_value() != world.raycast_all(from, to).empty(), "rays agree");
    expect(world.query_point(point).empty() || !world.query_aabb({from, to}).empty(), "a box finds what a point does");
}

/// It ends up empty.
inline void exercise(rigid::World& world, void (*after_steps)(const rigid::World&) = nullptr) {
    expect_valid(world);
    // Thousands of passes over the constraints are a game's right, and only slow.
    if (rigid::Tuning tuning = world.tuning(); tuning.substeps * tuning.velocity_iterations > 64) {
        tuning.substeps = tuning.velocity_iterations = 4;
        world.set_tuning(tuning);
    }
    for (int step = 0; step < 3; ++step) {
        for (const auto& list : {world.touches(), world.events().contact_end}) {
            for (const rigid::Contact contact : list)
                expect(contact.collider_a != rigid::Collider{}, "a contact has a side");
        }
        world.step();
    }
    expect_valid(world);
    const std::vector<rigid::Body> bodies = world.bodies();
    query_around(world, bodies.empty() ? rigid::Vec2{} : bodies.back().position());
    static_cast<void>(world.shape_cast(rigid::box(1, 1), {{-9, 9}}, {20, -20}));
    static_cast<void>(world.nearest_point({}));
    expect_savable<rigid::Snapshot>(world);
    if (after_steps != nullptr) after_steps(world);

    for (const rigid::Body body : bodies) world.remove(body);
    world.step();
    expect(world.stats().pairs == 0, "an emptied world has no pairs");
    expect_valid(world);
}

inline void exercise(rigid::arcade::PhysicsWorld& world) {
    for (int step = 0; step < 3; ++step) world.step();
    const std::vector<rigid::arcade::ArcadeBody> bodies = world.bodies();
    for (const rigid::arcade::ArcadeBody body : bodies) expect(is_finite(body.position()), "every body is finite");
    query_around(world, bodies.empty() ? rigid::Vec2{} : bodies.back().position());
    expect_savable<rigid::arcade::ArcadeSnapshot>(world);
    for (const rigid::arcade::ArcadeBody body : bodies) world.remove(body);
    world.step();
}

inline const rigid::io::Map& cave() {
    static const rigid::io::Map map = rigid::io::load_map(RIGID_TESTS_DIR "/io/fixtures/cave.tmx").value();
    return map;
}

/// The fixtures whole, and the smallest part of one that has each kind of joint. All have run for a little.
inline std::vector<rigid::World> seed_worlds() {
    std::vector<rigid::World> worlds(1);
    worlds[0].restore(rigid::Snapshot::from_bytes(bytes_of(fixture("snapshots/version_1.bin"))).value());
    rigid::io::add_map(worlds.emplace_back(), cave(), {.pixels_per_unit = 16, .y_axis = rigid::YAxis::Up}).value();
    const rigid::io::SceneFile everything = rigid::io::parse_scene(fixture("io/fixtures/version_1.json")).value();
    const rigid::io::SceneFile heap = rigid::io::parse_scene(fixture("fuzz/seeds/heap.json")).value();
    worlds.push_back(heap.make_world());
    worlds.push_back(rigid::io::parse_scene(fixture("io/fixtures/version_2.json")).value().make_world());
    for (std::size_t kind = worlds.emplace_back(everything.make_world()).joints().size(); kind-- > 0;) {
        rigid::World& world = worlds.emplace_back();
        const rigid::io::AddedScene added = everything.add_to(world);
        const rigid::Body a = added.joints[kind].a(), b = added.joints[kind].b();
        for (const rigid::Joint joint : added.joints) joint == added.joints[kind] ? void() : world.remove(joint);
        for (const rigid::Body body : added.bodies) body == a || body == b ? void() : world.remove(body);
    }
    for (rigid::World& world : worlds) {
        for (int step = 0; step < 8; ++step) world.step();
    }
    return worlds;
}

}  // namespace fuzz
