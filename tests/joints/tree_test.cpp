#include <algorithm>
#include <cmath>

#include <rigid/engine/simd/scalar.hpp>
#include <rigid/engine/solver/tree_kernel.hpp>
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

constexpr ColliderDef link_material{.filter = {.group = -1}};

/// Links a metre long along +x from `start`, hinged to each other and to `last`.
std::vector<Joint> hinge_links(World& world, Body& last, Vec2 start, int count, RevoluteDef hinge = {}) {
    std::vector<Joint> joints;
    joints.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        hinge.a = last;
        hinge.b = last = world.add({.position = start + Vec2{real(i) + 0.5f, 0}}, box(1, 0.2f), link_material);
        hinge.anchor = start + Vec2{real(i), 0};
        joints.push_back(world.add_revolute_joint(hinge));
    }
    return joints;
}

Body add_weight(World& world, Vec2 position, float mass) {
    return world.add({.position = position}, circle(0.5f),
                     {.density = mass / (0.25f * pi), .filter = link_material.filter});
}

float total_gap(const std::vector<Joint>& joints) {
    float sum = 0;
    for (const Joint joint : joints) sum += distance(joint.anchor_a(), joint.anchor_b());
    return sum;
}

float total_energy(const World& world) {
    float sum = 0;
    for (const Body body : world.bodies())
        sum += kinetic_energy(body) - body.mass() * dot(world.gravity(), body.center_of_mass());
    return sum;
}

struct Extremes {
    float gap = 0, energy = -unlimited;
};

Extremes extremes_over(World& world, const std::vector<Joint>& joints, int steps) {
    Extremes most;
    for (int step = 0; step < steps; ++step) {
        world.step();
        REQUIRE(is_finite(total_energy(world)));
        most = {maximum(most.gap, total_gap(joints)), maximum(most.energy, total_energy(world))};
    }
    return most;
}

}  // namespace

TEST_CASE("the tree solver leaves no error in any row of a random tree") {
    Rng rng{static_cast<std::uint64_t>(GENERATE(range(1, 30)))};
    const auto any = [&] { return rng.uniform(-1.f, 1.f); };
    constexpr detail::Index size = 12;
    std::vector<detail::TreeBody> bodies(1 + size);
    std::vector<detail::TreeJoint> joints(1 + size);
    std::vector<detail::TreeLinkBlock> links(size);
    std::vector<detail::TreeFactorBlock> factors(size);
    for (detail::Index i = 1; i <= size; ++i) {
        bodies[i] = {{.x = 1.1f + any()}, {.y = 1.1f + any()}, {.angle = 1.1f + any()}};
        const Vec2 direction = rng.direction();
        joints[i] = {{direction, any(), any()},
                     {perp(direction), any(), any()},
                     {{any(), any(), any()}},
                     {{1e-9f, i % 2 == 0 ? 1e-9f : 0, i % 3 == 0 ? 1e-9f : 0}}};
        detail::TreeLinkBlock& link = links[size - i];
        link.joint[0] = i;
        link.parent[0] = i == 1 ? 1 : static_cast<detail::Index>(rng.uniform(1.f, static_cast<float>(i) - 0.01f));
        link.child[0] = i == 1 ? 0 : i;
        link.side[0] = rng.chance(0.5f) ? 1 : -1;
    }
    const std::vector<detail::TreeBody> masses = bodies;
    detail::portable::solve_trees<detail::simd::Scalar, 3>({joints.data(), bodies.data(), links, factors.data(), 1});

    for (const detail::TreeLinkBlock& link : links) {
        const detail::TreeJoint& joint = joints[link.joint[0]];
        const std::array<detail::TreeJoint::Row, 3> rows{joint.first, joint.second, {{}, 1, 1}};
        const auto rate = [&](detail::Index body, Vec2 direction, float arm) {
            const detail::Motion& impulse = bodies[body].impulse;
            return dot(direction, {masses[body].x.x * impulse.linear.x, masses[body].y.y * impulse.linear.y}) +
                   arm * masses[body].angle.angle * impulse.angular;
        };
        const detail::Index a = link.side[0] > 0 ? link.child[0] : link.parent[0],
                            b = link.side[0] > 0 ? link.parent[0] : link.child[0];
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (joint.give.of_row[i] == 0) continue;
            CHECK(std::abs(joint.error.of_row[i] + rate(b, rows[i].direction, rows[i].arm_b) -
                           rate(a, rows[i].direction, rows[i].arm_a)) < 1e-4f);
        }
    }
}

TEST_CASE("a rope of beads on rods keeps its length under a great load, at any rate") {
    const int beads = GENERATE(10, 40);
    World world{{.gravity = {0, -10}, .hz = GENERATE(30.f, 60.f, 240.f)}};
    std::vector<DistanceJoint> rods;
    Body last = world.ground();
    for (int i = 1; i <= beads; ++i) {
        const Body bead = add_weight(world, {0.5f * real(i), 0}, i == beads ? 100 : 0.1f);
        rods.push_back(world.add_distance_joint({.a = std::exchange(last, bead), .b = bead}));
    }
    float stretch = 0, energy = 0;
    while (world.time() < 6) {
        world.step();
        float sum = 0;
        for (const DistanceJoint rod : rods) sum += std::abs(rod.current_length() - 0.5f);
        stretch = maximum(stretch, sum / (0.5f * real(beads)));
        energy = maximum(energy, total_energy(world) / (10 * 100 * 0.5f * real(beads)));
    }
    CAPTURE(beads, world.hz());
    CHECK(stretch < 0.02f);
    CHECK(energy < (world.hz() < 60 ? 0.15f : 0.02f));
}

TEST_CASE("a chain moves the same, whatever other chains are solved beside it") {
    const auto tip_among = [](int others) {
        World world{sleepless};
        Body tip;
        for (int chain = others; chain >= 0; --chain) {
            tip = world.ground();
            hinge_links(world, tip, {0, 100 * real(chain)}, 20 + chain % 3 * 7 - chain % 2 * 4);
        }
        run(world, 60);
        return tip.position();
    };
    CHECK(tip_among(11) == tip_among(0));
}

TEST_CASE("a chain keeps its length under a swinging weight, and gains no energy") {
    const int links = GENERATE(3, 25);
    const auto [ratio, hz] = GENERATE(std::pair{50.f, 60.f}, std::pair{2000.f, 60.f}, std::pair{2500.f, 30.f});
    const bool by_its_rim = GENERATE(false, true);
    CAPTURE(links, ratio, by_its_rim);
    World world{sleepless};
    world.set_hz(hz);
    Body last = world.ground();
    std::vector<Joint> joints = hinge_links(world, last, {}, links);
    const Body weight = add_weight(world, {real(links) + (by_its_rim ? 0.5f : 0), 0}, 0.2f * ratio);
    joints.push_back(world.add_revolute_joint({.a = last, .b = weight, .anchor = {real(links), 0}}));

    const float drop = 10 * weight.mass() * real(links);
    const Extremes most = extremes_over(world, joints, 10 * static_cast<int>(hz));
    CHECK(most.gap < 0.005f * real(links));
    CHECK(most.energy < 0.02f * drop);
    // By its rim it tumbles, so the chain goes slack and snaps taut, which is an inelastic impact.
    if (!by_its_rim) CHECK(total_energy(world) > -0.3f * drop);
}

TEST_CASE("every hinge of a hanging tree bears the weight below it") {
    World world{on_earth};
    Body last = world.ground();
    std::vector<Joint> trunk;
    const auto hang = [&](Body from, Vec2 top, float mass) {
        const Body body = add_weight(world, top - Vec2{0, 0.5f}, mass);
        return world.add_revolute_joint({.a = from, .b = body, .anchor = top});
    };
    for (int i = 0; i < 10; ++i) last = trunk.emplace_back(hang(last, {0, -real(i)}, 1)).b();
    std::vector<Joint> twigs;
    for (const float x : {-2.f, 2.f}) twigs.push_back(hang(hang(last, {x, -10}, 1).b(), {x, -11}, 300));
    REQUIRE(steps_to_sleep(world));
    for (std::size_t i = 0; i < trunk.size(); ++i)
        CHECK(trunk[i].reaction_force().y == about(10 * (612.0 - static_cast<double>(i)), 10));
    CHECK(twigs[0].reaction_force().y == about(3000, 5));
    CHECK(total_gap(trunk) < 1e-3f);
}

TEST_CASE("a rope of distance joints keeps its length, and never pushes") {
    World world{sleepless};
    Body last = world.ground();
    std::vector<DistanceJoint> ropes;
    for (int i = 1; i <= 20; ++i) {
        const Body bead = add_weight(world, {0, -0.5f * real(i)}, i == 20 ? 100 : 0.1f);
        ropes.push_back(world.add_distance_joint({.a = std::exchange(last, bead), .b = bead, .limits = {0, 0.5f}}));
    }
    const auto longest_over = [&](int steps) {
        float longest = 0;
        for (int step = 0; step < steps; ++step) {
            world.step();
            float sum = 0;
            for (const DistanceJoint rope : ropes) sum += maximum(rope.current_length(), 0.5f);
            longest = maximum(longest, sum);
        }
        return longest;
    };
    CHECK(longest_over(120) < 10.05f);

    last.set_velocity({0, 5});
    run(world, 24);
    CHECK(last.velocity().y == about(1, 0.2));  // In free flight.
    run(world, 120);
    last.set_velocity({8, 0});
    CHECK(longest_over(400) < 10.05f);
}

TEST_CASE("a loaded chain stays sound while its links have contacts, limits and motors") {
    const RevoluteDef hinge =
        GENERATE(RevoluteDef{}, RevoluteDef{.limits = {-0.4f, 0.4f}}, RevoluteDef{.motor = {0, 5}},
                 RevoluteDef{.limits = {-1, 1}, .spring = {4, 0.5f}, .motor = {0, 1}});
    World world{sleepless};
    add_static(world, {6, -3}, circle(1.5f));
    add_static(world, {0, -14}, box(100, 2));
    Body last = world.ground();
    std::vector<Joint> joints = hinge_links(world, last, {}, 20, hinge);
    const Body weight = add_weight(world, {20.5f, 0}, 20);
    joints.push_back(world.add_revolute_joint({.a = last, .b = weight, .anchor = {20, 0}}));

    const Extremes most = extremes_over(world, joints, 900);
    CHECK(most.gap < 21 * 0.011f);  // Contacts have the last word, so whipping round the peg opens the hinges briefly.
    CHECK(most.energy < 0.02f * 10 * 20 * 13);
    CHECK(total_gap(joints) < 0.02f);
    for (const Body body : world.bodies()) CHECK(body.position().y > -14.01f);
}

TEST_CASE("a bridge carries a crate a hundred times as heavy as a plank") {
    World world{on_earth};
    Body last = world.ground();
    std::vector<Joint> joints = hinge_links(world, last, {}, 30, {.motor = {0, 1}});
    joints.push_back(world.add_revolute_joint({.a = last, .b = world.ground(), .anchor = Anchor::local({29.9f, 0})}));
    joints.back().set_anchor_a(Anchor::local({0.5f, 0}));
    const Body crate = add_crate(world, {15, 1}, {.density = 20});
    REQUIRE(steps_to_sleep(world, 1500));
    CHECK(total_gap(joints) < 0.01f);
    // Two straight halves of 15 over a span of 29.9 sag by 1.22 at the most.
    CHECK(crate.position().y == about(0.6 - 1.15, 0.15));
    CHECK(joints.front().reaction_force().y - joints.back().reaction_force().y == about(10 * (20 + 6), 5));
}

TEST_CASE("a welded beam bears its own weight without drooping") {
    World world{on_earth};
    Body last = world.ground();
    std::vector<Joint> welds;
    for (int i = 0; i < 12; ++i) {
        const Body piece = world.add({.position = {real(i) + 0.5f, 0}}, box(1, 0.2f));
        welds.push_back(world.add_weld_joint({.a = std::exchange(last, piece), .b = piece, .anchor = {real(i), 0}}));
    }
    REQUIRE(steps_to_sleep(world));
    CHECK(last.position().y == about(0, 0.005));
    CHECK(welds[0].reaction_torque() == about(10 * 2.4 * 6, 0.5));
}

TEST_CASE("a short light chain that is hauled on is found out and held") {
    World world{in_space};
    Body last = world.ground();
    const std::vector<Joint> joints = hinge_links(world, last, {}, 8);
    for (int step = 0; step < 120; ++step) {
        last.apply_force({20'000, 0});
        world.step();
    }
    CHECK(total_gap(joints) < 0.04f);
}

TEST_CASE("a taut bridge of planks on short rods keeps its length") {
    const float rod = GENERATE(0.04f, 0.1f, 0.3f), load = GENERATE(0.f, 200.f);
    World world{on_earth};
    std::vector<Body> planks{world.ground()};
    for (int i = 0; i < 12; ++i) {
        planks.push_back(
            world.add({.position = {real(i) * (rod + 0.5f) + rod + 0.25f, 0}}, box(0.5f, 0.15f), {.density = 3}));
    }
    planks.push_back(world.ground());
    std::vector<DistanceJoint> rods;
    for (std::size_t i = 0; i + 1 < planks.size(); ++i) {
        const float x = static_cast<float>(i) * (rod + 0.5f);
        rods.push_back(world.add_distance_joint(
            {.a = planks[i], .b = planks[i + 1], .anchor_a = {x, 0}, .anchor_b = {x + rod, 0}}));
    }
    for (int step = 0; step < 600; ++step) {
        planks[7].apply_force({0, -load});
        world.step();
    }
    float stretch = 0;
    for (const DistanceJoint& joint : rods) stretch += joint.current_length() - rod;
    CAPTURE(rod, load);
    CHECK(stretch < 0.002f * (6 + 13 * rod));
}
