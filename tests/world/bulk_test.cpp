// Each call on many bodies is checked against the call on one.
#include <algorithm>
#include <limits>
#include <vector>

#include "robustness/refusals.hpp"
#include "snapshots/playground.hpp"

using namespace rigid;
using namespace testing;

namespace {

Vec2 any_vector(Rng& rng) { return {rng.uniform(-9, 9), rng.uniform(-9, 9)}; }

}  // namespace

TEST_CASE("velocities and forces for many bodies do what those for each body do") {
    World bulk = make_playground(), single = make_playground();
    Rng rng{4};
    for (int frame = 0; frame < 20; ++frame) {
        std::vector<BodyVelocity> velocities;
        std::vector<BodyForce> forces;
        for (const Body body : single.bodies()) {
            if (body.type() != BodyType::Dynamic) continue;
            if (rng.uniform(0, 1) < 0.2f) {
                velocities.push_back({body.id(), any_vector(rng), rng.uniform(-3, 3)});
                body.set_velocity(velocities.back().velocity);
                body.set_angular_velocity(velocities.back().angular_velocity);
            } else {
                forces.push_back({body.id(), any_vector(rng), rng.uniform(-3, 3)});
            }
        }
        for (const BodyForce& item : forces) {
            single.body(item.body).apply_force(item.force);
            single.body(item.body).apply_torque(item.torque);
        }
        bulk.set_velocities(velocities);
        bulk.apply_forces(forces);
        bulk.step();
        single.step();
        REQUIRE(bulk.hash() == single.hash());
        bulk.get_velocities(velocities);
        for (const BodyVelocity& item : velocities) CHECK(item.velocity == single.body(item.body).velocity());
    }
}

TEST_CASE("sprites that follow moved_poses are always where their bodies are drawn") {
    World world;
    add_floor(world);
    std::vector<Body> crates;
    std::vector<Pose> sprites(6);
    crates.reserve(sprites.size());
    for (std::uint64_t i = 0; i < sprites.size(); ++i)
        crates.push_back(world.add({.position = {2.f * static_cast<float>(i), 1}, .user_data = i}, box(1, 1)));
    Rng rng{5};
    std::vector<BodyPose> moved;
    for (int frame = 0; frame < 600; ++frame) {
        if (frame == 200) crates[2].teleport({4, 3}, 0.3f);
        world.update(rng.uniform(0.002f, 0.04f));
        world.moved_poses(moved);
        for (const BodyPose& item : moved) sprites.at(item.user_data) = item.pose;
        REQUIRE(std::ranges::equal(sprites, crates, {}, {}, &Body::interpolated));
    }
    CHECK(moved.empty());
}

TEST_CASE("a batch of rays hits what each ray hits") {
    const World world = make_playground();
    Rng rng{6};
    std::vector<Ray> rays(200);
    for (Ray& ray : rays) ray = {2 * any_vector(rng), 2 * any_vector(rng)};
    std::vector<std::optional<RayHit>> hits(rays.size());
    world.raycast_batch(rays, hits);
    for (std::size_t i = 0; i < rays.size(); ++i) CHECK((hits[i] == world.raycast(rays[i].from, rays[i].to)));
    CHECK(std::ranges::count(hits, true, &std::optional<RayHit>::has_value) > 20);
}

TEST_CASE("one bad item refuses a whole batch") {
    World world;
    const BodyId good = add_crate(world, {}).id(), gone = add_crate(world, {3, 0}).id();
    world.remove(world.body(gone));
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const Refusals refused{[&] { return world.hash(); }};
    using Velocities = std::vector<BodyVelocity>;
    using Forces = std::vector<BodyForce>;
    refused.call(
        "World::set_velocities: the body of item 1", [&] { world.set_velocities(Velocities{{good, {1, 0}}, {gone}}); },
        ErrorCode::StaleHandle);
    refused.call(
        "World::apply_forces: the body of item 1", [&] { world.apply_forces(Forces{{good, {1, 0}}, {gone}}); },
        ErrorCode::StaleHandle);
    refused.call("World::set_velocities: velocity",
                 [&] { world.set_velocities(Velocities{{good, {1, 0}}, {good, {infinity, 0}}}); });
    refused.call("World::apply_forces: torque",
                 [&] { world.apply_forces(Forces{{good, {1, 0}}, {good, {}, infinity}}); });
    refused.call("World::raycast_batch", [&] { world.raycast_batch(std::vector<Ray>(2), {}); });
}
