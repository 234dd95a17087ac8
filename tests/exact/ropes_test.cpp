#include <rigid/presets.hpp>

#include <algorithm>

#include "exact/rig.hpp"

using namespace rigid;
using namespace testing;

namespace {

struct Swing {
    float stretch = 0;         ///< The most, in metres.
    float gain = 0, loss = 0;  ///< The most, as shares of the energy that the fall gives.
    float last_loss = 0;
};

/// Beads of a kilogram on 3 m of rods, and a load at the end, let go from level.
Swing swing_on_rods(Rig& rig, int beads, float load, float seconds) {
    const float spacing = 3 / real(beads);
    std::vector<Body> bodies;
    float fall = 0;
    for (int i = 1; i <= beads; ++i) {
        const Body last = bodies.empty() ? rig.world.ground() : bodies.back();
        bodies.push_back(rig.knot(spacing * real(i), 0, i == beads ? load : 1));
        rig.rod(last, bodies.back());
        fall += bodies.back().mass() * 10 * spacing * real(i);
    }
    Swing swing;
    rig.play(seconds, [&] {
        float span = 0, energy = 0;
        Vec2 last{};
        for (const Body body : bodies) {
            span += distance(std::exchange(last, rig.position(body)), rig.position(body));
            energy += body.mass() * (0.5f * dot(rig.velocity(body), rig.velocity(body)) + 10 * last.y);
        }
        swing = {std::max(swing.stretch, span - 3), std::max(swing.gain, energy / fall),
                 std::max(swing.loss, -energy / fall), -energy / fall};
    });
    return swing;
}

}  // namespace

TEST_CASE("a fine rope of rods keeps its length and makes no energy, however its load swings") {
    Rig rig{GENERATE(any_scale())};
    const Swing swing = swing_on_rods(rig, 30, GENERATE(30.f, 1000.f), 8);
    CHECK(swing.stretch < 0.06f);
    CHECK(swing.gain < 0.02f);
}

TEST_CASE("a triple pendulum keeps its energy") {
    Rig rig{GENERATE(any_scale())};
    const Swing swing = swing_on_rods(rig, 3, 1, 6);
    CHECK(swing.gain < 0.02f);
    CHECK(swing.loss < 0.05f);
}

TEST_CASE("a pendulum of many rods gets back the energy that it loses when its end whips") {
    Rig rig{GENERATE(any_scale())};
    const Swing swing = swing_on_rods(rig, GENERATE(6, 8, 20), 1, 10);
    CHECK(swing.gain < 0.02f);
    CHECK(swing.last_loss < 0.05f);
}

TEST_CASE("a light chain keeps its length as it whips") {
    Rig rig{GENERATE(any_scale())};
    CHECK(swing_on_rods(rig, GENERATE(9, 12), 1, 4).stretch < 0.01f);
}

TEST_CASE("a joint does not pay back the energy that it takes from a blow") {
    Rig rig{GENERATE(any_scale()), {}};
    const Body bob = rig.knot(1, 0, 1);
    rig.rod(rig.world.ground(), bob);
    bob.set_velocity(rig.at(0, 20));
    rig.play(1);
    for (int blow = 0; blow < 10; ++blow) {
        bob.kick(-perp(bob.velocity()));  // Along the rod.
        rig.play(0.3f);
        bob.set_velocity(20 * rig.meter * normalized(bob.velocity()));
    }
    rig.play(3);
    CHECK(std::abs(length(rig.velocity(bob)) - 20) < 0.5f);
}

TEST_CASE("a rope holds together as it swings a load round a post") {
    World world{{.gravity = {0, -10}, .hz = GENERATE(30.f, 60.f, 240.f)}};
    world.add({.type = BodyType::Static, .position = GENERATE(Vec2{0, -3}, Vec2{1, -2})}, circle(0.2f));
    const Body load =
        world.add({.position = {6, 0}}, box(0.5f, 0.5f), {.density = GENERATE(60.f, 80.f, 200.f, 500.f) / 0.25f});
    const presets::Chain rope = presets::add_rope(world, {.from = Vec2{}, .to = load});
    float widest = 0;
    while (world.time() < 4) {
        world.step();
        for (const RevoluteJoint hinge : rope.joints())
            widest = std::max(widest, distance(hinge.anchor_a(), hinge.anchor_b()));
    }
    CHECK(widest < 0.03f);  // The load comes round and lands deep in its own rope.
}
