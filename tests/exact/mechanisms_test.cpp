#include <algorithm>
#include <cmath>

#include "exact/rig.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// Eight braced panels, a metre each way, that stand out from a wall with a load at the tip.
struct Jib {
    Joint top_chord, brace;
    Body tip;

    Jib(Rig& rig, float load) {
        Body low = rig.world.add({.type = BodyType::Static}),
             high = rig.world.add({.type = BodyType::Static, .position = rig.at(0, 1)});
        for (int i = 1; i <= 8; ++i) {
            const Body next_low = rig.knot(real(i), 0, i == 8 ? load + 1 : 1), next_high = rig.knot(real(i), 1, 1);
            const Joint chord = rig.rod(high, next_high), diagonal = rig.rod(low, next_high);
            if (i == 1) {
                top_chord = chord;
                brace = diagonal;
            }
            rig.rod(low, next_low);
            rig.rod(next_low, next_high);
            low = next_low;
            high = next_high;
        }
        tip = low;
    }
};

/// A parallelogram of light bars 2 m long, level, that keeps a platform upright. Returns the lower hinge on the wall.
RevoluteJoint add_parallel_arms(Rig& rig, float load) {
    const ColliderDef apart{.filter = {.group = -1}};
    const Body platform = rig.block({.position = rig.at(3, 0.5f)}, {2, 1}, load, apart);
    RevoluteJoint hinge;
    for (const float y : {1.f, 0.f}) {
        const Body bar = rig.block({.position = rig.at(1, y)}, {2, 0.1f}, 1, apart);
        hinge = rig.world.add_revolute_joint({.a = rig.world.ground(), .b = bar, .anchor = rig.at(0, y)});
        rig.world.add_revolute_joint({.a = bar, .b = platform, .anchor = rig.at(2, y)});
    }
    return hinge;
}

}  // namespace

TEST_CASE("the rods of a crane's jib bear what statics says, from the first step") {
    Rig rig{GENERATE(any_scale())};
    Tuning tuning = rig.world.tuning();
    tuning.substeps = GENERATE(1, 4, 9);
    rig.world.set_tuning(tuning);
    const Jib jib{rig, 2000};
    const double moment = 10 * (2000 * 8 + 2 * 36), shear = 10 * (2000 + 16);
    rig.play(0.5f, [&] {
        REQUIRE(length(jib.top_chord.reaction_force()) / rig.newton == about(moment, 0.002 * moment));
        REQUIRE(length(jib.brace.reaction_force()) / rig.newton == about(std::sqrt(2.0) * shear, 0.005 * shear));
    });
    CHECK(rig.position(jib.tip).y == about(0, 0.001));
}

TEST_CASE("a jib at rest costs no exact solve, does not creep, and answers a small new load at once") {
    Rig rig{GENERATE(any_scale())};
    const Jib jib{rig, 2000};
    rig.play(1);
    const int at_first = rig.exact_steps;
    rig.play(10);
    CHECK(rig.exact_steps - at_first < 20);
    CHECK(rig.position(jib.tip).y == about(0, 0.001));

    const double moment = 10 * (2000 * 8 + 2 * 36) + 8 * 500;
    jib.tip.set_gravity_scale(1 + 50.f / 2001);
    rig.play(0.2f,
             [&] { REQUIRE(length(jib.top_chord.reaction_force()) / rig.newton == about(moment, 0.002 * moment)); });
}

TEST_CASE("a jib breaks just above its strength, and not just below") {
    Rig rig{GENERATE(any_scale())};
    const float margin = GENERATE(0.98f, 1.02f);
    const Jib jib{rig, 500};
    jib.top_chord.set_break_force(margin * 10 * (500 * 8 + 2 * 36) * rig.newton);
    rig.play(0.3f);
    CHECK(jib.top_chord.valid() == (margin > 1));
}

TEST_CASE("a motor lifts a linkage with the torque of virtual work, as far as its limit") {
    Rig rig{GENERATE(any_scale())};
    const RevoluteJoint hinge = add_parallel_arms(rig, 1000);
    const float level_torque = 10 * (1000 * 2 + 2) * rig.newton * rig.meter;
    hinge.set_motor({0.5f, 20 * level_torque});
    hinge.set_limits({-1, 0.6f});
    rig.play(1);
    CHECK(hinge.angle() == about(0.5, 0.01));
    CHECK(hinge.motor_torque() / level_torque == about(std::cos(hinge.angle()), 0.01));
    rig.play(0.5f);
    CHECK(hinge.angle() == about(0.6, 0.001));
    CHECK(hinge.motor_torque() / level_torque == about(20, 0.01));
}

TEST_CASE("a motor that is too weak lets a linkage down at the rate that is left") {
    Rig rig{GENERATE(any_scale())};
    const RevoluteJoint hinge = add_parallel_arms(rig, 1000);
    hinge.set_motor({0, 0.9f * 10 * (1000 * 2 + 2) * rig.newton * rig.meter});
    rig.play(0.2f);
    CHECK(hinge.speed() == about(-0.2 * 0.1 * 10 * 2002 / (4000 + 2 * 4.0 / 3), 0.001));
}

TEST_CASE("the motors of a light arm hold a heavy load out level") {
    Rig rig{GENERATE(any_scale())};
    Body last = rig.world.ground();
    std::vector<RevoluteJoint> hinges;
    for (const float x : {0.f, 1.f, 2.f}) {
        const Body link = rig.block({.position = rig.at(x + 0.5f, 0)}, {1, 0.1f}, x < 2 ? 1.f : 500.f);
        hinges.push_back(rig.world.add_revolute_joint(
            {.a = last, .b = link, .anchor = rig.at(x, 0), .motor = {0, 1e5f * rig.newton * rig.meter}}));
        last = link;
    }
    rig.play(3);
    CHECK(rig.position(last).y == about(0, 0.02));
    CHECK(hinges[0].motor_torque() / (rig.newton * rig.meter) == about(10 * (500 * 2.5 + 2), 100));
}

TEST_CASE("a ram spreads a toggle with the force of virtual work") {
    Rig rig{GENERATE(any_scale())};
    const Body foot = rig.knot(4, 0, 1), top = rig.knot(2, 1, 3000);
    rig.rod(rig.world.ground(), top);
    rig.rod(foot, top);
    const PrismaticJoint ram = rig.world.add_prismatic_joint(
        {.a = rig.world.ground(), .b = foot, .anchor = rig.at(4, 0), .motor = {-0.1f * rig.meter, 1e7f * rig.newton}});
    rig.play(1);
    const Vec2 apex = rig.position(top);
    CHECK(apex.x == about(1.95, 0.002));
    CHECK(-ram.motor_force() / rig.newton == about(30'000 * apex.x / (2 * apex.y), 100));
}

TEST_CASE("a spring keeps its stiffness when a heavy load hangs from its light end") {
    Rig rig{GENERATE(any_scale())};
    const Body link = rig.knot(0, -1, 1), load = rig.knot(0, -2, 399);
    rig.world.add_distance_joint({.a = rig.world.ground(), .b = link, .spring = {10, 0}});
    rig.rod(link, load);
    // 10 Hz on 1 kg is half a hertz on 400, so after a second it is at twice its static sag.
    rig.play(1);
    CHECK(-2 - rig.position(load).y == about(2 * 10 / (pi * pi), 0.05));
}

TEST_CASE("heavy weights on light hooks run over a pulley as in Atwood's machine") {
    Rig rig{GENERATE(any_scale())};
    const Body left = rig.knot(-1, 0, 1), right = rig.knot(1, 0, 1), sinking = rig.knot(-1, -1, 899);
    rig.rod(left, sinking);
    rig.rod(right, rig.knot(1, -1, 1199));
    rig.world.add_pulley_joint(
        {.a = left, .b = right, .pulley_a = rig.at(-1, 5), .pulley_b = rig.at(1, 5), .ratio = 2});
    rig.play(0.5f);
    CHECK(rig.velocity(sinking).y == about(-0.5 * 10 * (900 - 600) / (900 + 300), 0.005));
}

TEST_CASE("a light idler passes a torque between heavy gears") {
    Rig rig{GENERATE(any_scale()), {}};
    std::vector<Body> gears;
    for (const float mass : {600.f, 1.f, 2400.f}) {
        const Body gear = gears.emplace_back(rig.knot(real(static_cast<int>(gears.size())), 0, mass));
        rig.world.add_revolute_joint({.a = rig.world.ground(), .b = gear, .anchor = gear.position()});
    }
    rig.world.add_gear_joint({.a = gears[0], .b = gears[1], .ratio = 2});
    rig.world.add_gear_joint({.a = gears[1], .b = gears[2], .ratio = 0.25f});
    const float torque = 10 * (gears[0].inertia() + 4 * gears[1].inertia() + 0.25f * gears[2].inertia());
    gears[0].apply_torque(torque);
    rig.play(0.5f, [&] { gears[0].apply_torque(torque); });
    CHECK(gears[0].angular_velocity() == about(5, 0.01));
    CHECK(gears[2].angular_velocity() == about(2.5, 0.01));
}

TEST_CASE("a motor joint tows a heavy load by a light handle with all of its force") {
    Rig rig{GENERATE(any_scale()), {}};
    const Body handle = rig.knot(3, 4, 1), load = rig.knot(0, 0, 499);
    rig.rod(load, handle);
    rig.world.add_motor_joint({.a = rig.world.ground(),
                               .b = handle,
                               .anchor = handle.position(),
                               .max_force = 1000 * rig.newton,
                               .velocity = rig.at(1.2f, 1.6f)});
    rig.play(0.5f);
    CHECK(distance(rig.velocity(load), {0.6f, 0.8f}) < 0.02f);
    rig.play(1);
    CHECK(distance(rig.velocity(load), {1.2f, 1.6f}) < 0.02f);
}

TEST_CASE("a frame with a rod to spare spins on, and its rods bear no more than they must") {
    Rig rig{GENERATE(any_scale()), {}};
    std::vector<Body> corners;
    std::vector<Joint> rods;
    for (const Vec2 place : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        const Body corner = rig.knot(place.x, place.y, 1);
        corner.set_velocity(5 * rig.meter * perp(place));
        for (const Body other : corners) rods.push_back(rig.rod(other, corner));
        corners.push_back(corner);
    }
    rig.play(10);
    CHECK(length(rig.velocity(corners[0])) == about(5, 0.05));
    for (const Joint rod : rods) CHECK(length(rod.reaction_force()) / rig.newton < 25);
}

TEST_CASE("a bead on a spinning rail keeps the energy and the angular momentum of both") {
    Rig rig{GENERATE(any_scale()), {}};
    const Body rail = rig.block({.angular_velocity = 3}, {4, 0.2f}, 1), bead = rig.knot(0.5f, 0, 30);
    bead.set_velocity(rig.at(0, 1.5f));
    bead.set_angular_velocity(3);
    rig.world.add_revolute_joint({.a = rig.world.ground(), .b = rail});
    rig.world.add_prismatic_joint({.a = rail, .b = bead, .anchor = bead.position()});
    const float energy = kinetic_energy(rail) + kinetic_energy(bead),
                momentum = angular_momentum(rail) + angular_momentum(bead);
    rig.play(1.5f);
    CHECK((kinetic_energy(rail) + kinetic_energy(bead)) / energy == about(1, 0.02));
    CHECK((angular_momentum(rail) + angular_momentum(bead)) / momentum == about(1, 0.01));
}

TEST_CASE("rods that contradict each other stay calm, and are diagnosed") {
    Rig rig{GENERATE(any_scale())};
    const Body left = rig.knot(1, 0, 1), right = rig.knot(2, 0, 100);
    const Body wall = rig.world.add({.type = BodyType::Static, .position = rig.at(3, 0)});
    for (const DistanceJoint rod : {rig.rod(rig.world.ground(), left), rig.rod(left, right), rig.rod(right, wall)})
        rod.set_length(0.7f * rig.meter);
    rig.play(3, [&] {
        REQUIRE(distance(rig.position(right), {2, 0}) < 0.05f);
        REQUIRE(length(rig.velocity(right)) < 0.5f);
    });
    const std::vector<Diagnosis> found = rig.world.diagnose();
    CHECK(std::ranges::count(found, Problem::OpenJoint, &Diagnosis::problem) > 0);
}
