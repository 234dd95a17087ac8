// Chains keep their energy and momentum, whichever solver takes them, and impacts still take theirs.
#include "exact/rig.hpp"

using namespace rigid;
using namespace testing;

namespace {

constexpr float link_length = 0.25f;

/// Hinged links of a kilogram, from the origin. The last weighs `load`. A null `top` leaves the chain free.
std::vector<Body> add_links(Rig& rig, Body top, int links, float load, float angle, float curl = 0, float damping = 0) {
    std::vector<Body> bodies;
    Vec2 hinge{};
    for (int i = 0; i < links; ++i, angle += curl) {
        const Vec2 along = rotate(rotation(angle), rig.at(link_length, 0));
        const Body last = bodies.empty() ? top : bodies.back();
        bodies.push_back(rig.block(
            {.position = hinge + along / 2, .angle = angle, .linear_damping = damping, .angular_damping = damping},
            {link_length, 0.1f}, i + 1 == links ? load : 1, {.filter = {.group = -1}}));
        if (last) rig.world.add_revolute_joint({.a = last, .b = bodies.back(), .anchor = hinge});
        hinge += along;
    }
    return bodies;
}

/// For each kilogram, in metres.
struct Totals {
    float kinetic = 0, height = 0, spin = 0;
    Vec2 velocity{};

    [[nodiscard]] float energy() const { return kinetic + 10 * height; }
};

/// Kinetic energy is in a frame that moves at `frame`, and spin is about the centre of mass.
Totals add_up(const Rig& rig, const std::vector<Body>& bodies, Vec2 frame = {}) {
    float mass = 0;
    for (const Body body : bodies) mass += body.mass();
    Totals totals;
    Vec2 center{};
    for (const Body body : bodies) {
        const float share = body.mass() / mass, inertia = body.inertia() / (mass * rig.meter * rig.meter);
        const float spin = body.angular_velocity();
        totals.kinetic += 0.5f * (share * length_squared(rig.velocity(body) - frame) + inertia * spin * spin);
        totals.spin += share * cross(rig.position(body), rig.velocity(body)) + inertia * spin;
        totals.velocity += share * rig.velocity(body);
        center += share * rig.position(body);
    }
    totals.height = center.y;
    totals.spin -= cross(center, totals.velocity);
    return totals;
}

}  // namespace

TEST_CASE("a chain that whips keeps its energy, whatever its length and load") {
    Rig rig{GENERATE(any_scale())};
    const int links = GENERATE(5, 14, 40);
    const std::vector<Body> chain = add_links(rig, rig.world.ground(), links, GENERATE(1.f, 20.f, 1000.f), 0);
    const float fall = 5 * link_length * real(links);
    rig.play(8, [&] { REQUIRE(add_up(rig, chain).energy() < 0.04f * fall); });
    CHECK(add_up(rig, chain).energy() > -0.1f * fall);
}

TEST_CASE("a short chain that needs shorter substeps for part of each swing keeps its energy") {
    Rig rig{{GENERATE(30.f, 45.f), 1, 1}};
    const int links = GENERATE(4, 5, 7);
    const std::vector<Body> chain = add_links(rig, rig.world.ground(), links, 20, 0);
    rig.play(20);
    CHECK(std::abs(add_up(rig, chain).energy()) < 0.04f * 10 * link_length * real(links));
}

TEST_CASE("a chain keeps its energy on a support that moves steadily") {
    Rig rig{GENERATE(any_scale())};
    const Vec2 frame{7, 0};
    const Body train = rig.world.add({.type = BodyType::Kinematic, .velocity = rig.meter * frame});
    const std::vector<Body> chain = add_links(rig, train, 16, 1, 0);
    for (const Body link : chain) link.set_velocity(rig.meter * frame);
    rig.play(6);
    CHECK(std::abs(add_up(rig, chain, frame).energy()) < 1);  // Of 20.
}

TEST_CASE("a chain that writhes in space keeps its energy, momentum and angular momentum") {
    Rig rig{GENERATE(any_scale()), {}};
    const std::vector<Body> chain = add_links(rig, {}, GENERATE(6, 20), GENERATE(1.f, 10.f), 0, 0.4f);
    chain.front().set_velocity(rig.at(3, 8));
    chain[3].set_velocity(rig.at(0, -6));
    rig.play(0.1f);
    const Totals before = add_up(rig, chain);
    rig.play(6);
    const Totals after = add_up(rig, chain);
    CHECK(std::abs(after.kinetic / before.kinetic - 1) < 0.05f);
    CHECK(distance(after.velocity, before.velocity) < 1e-3f);
    CHECK(std::abs(after.spin - before.spin) < 0.01f * std::sqrt(before.kinetic));
}

TEST_CASE("a damped chain loses what its damping takes, and no more") {
    Rig rig{GENERATE(any_scale())};
    constexpr float damping = 0.3f;
    const std::vector<Body> chain = add_links(rig, rig.world.ground(), 16, 1, 0, 0, damping);
    float taken = 0;
    rig.play(5, [&] { taken += 2 * damping * add_up(rig, chain).kinetic / rig.world.def().hz; });
    CHECK(std::abs(add_up(rig, chain).energy() + taken) < 0.05f * taken);
}

TEST_CASE("a chain does not get back what it takes from a blow") {
    Rig rig{GENERATE(any_scale()), {}};
    const int links = GENERATE(5, 20);
    const std::vector<Body> chain = add_links(rig, {}, links, 1, 0);
    for (const Body link : chain) {
        link.set_velocity(perp(link.position()));
        link.set_angular_velocity(1);
    }
    rig.play(0.5f);
    const float before = add_up(rig, chain).kinetic;
    // Along the chain, so all links share the momentum.
    const Vec2 along = normalized(chain.back().position() - chain.front().position());
    const Vec2 mean = add_up(rig, chain).velocity, shared = 10 / real(links) * along;
    chain.back().kick(10 * rig.meter * along);
    rig.play(0.1f);
    CHECK(std::abs(add_up(rig, chain).kinetic / (before + dot(mean + shared / 2, shared)) - 1) < 0.03f);
}

TEST_CASE("a blow that sets a link spinning leaves the same energy at every rate") {
    const auto share_left = [](Scale scale) {
        Rig rig{scale};
        const std::vector<Body> chain = add_links(rig, rig.world.ground(), 20, 1, -pi / 2);
        rig.play(0.5f);
        const float still = add_up(rig, chain).energy();
        chain[10].apply_impulse({5 * rig.newton, 0}, chain[10].position() + rig.at(0, 0.12f));
        const float given = add_up(rig, chain).energy() - still;
        rig.play(0.1f);
        return (add_up(rig, chain).energy() - still) / given;
    };
    CHECK(std::abs(share_left(GENERATE(any_scale())) - share_left({4000, 1, 1})) < 0.06f);
}
