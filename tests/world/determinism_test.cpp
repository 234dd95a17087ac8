#include <array>
#include <cfenv>
#include <cstdint>
#include <functional>
#include <set>
#include <vector>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#include "support/reference_shapes.hpp"
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

/// A little of everything that has a code path of its own.
World make_medley(Simd simd) {
    World world{{.gravity = {0, -10}, .simd = simd}};
    Rng rng{3};
    add_static(world, {}, loop({{-40, -3}, {40, -3}, {40, 40}, {-40, 40}}));
    add_static(world, {}, chain({{-9, 8}, {-6, 1}, {-2, 0}, {2, 0}, {6, 1}, {9, 8}}), {.surface_speed = 0.5f});
    world.add({.type = BodyType::Kinematic, .position = {0, 2.5f}, .angular_velocity = 1}, box(4, 0.3f));
    for (int i = 0; i < 45; ++i) {
        Shape shape = reference::random_convex(rng);
        if (i % 11 == 0) shape = polygon(reference::star_outline(rng, 9, 0.3f, 1));
        if (i % 13 == 1) shape = hull(reference::star_outline(rng, 70, 0.7f, 0.7f));
        const int row = i / 5;
        world.add({.position = {2.4f * real(i % 5 - 2), 6 + 2.4f * real(row)}, .locks = {.x = i == 7}}, shape,
                  {.density = rng.uniform(1, 4),
                   .restitution = rng.uniform(0, 0.5f),
                   .rolling_resistance = i % 3 == 0 ? 0.1f : 0});
    }

    // More contacts and joints on one body than there are colours.
    world.add({.position = {24, -2.75f}, .name = "plank"}, box(20, 0.5f));
    for (int i = 0; i < 30; ++i) world.add({.position = {15 + 0.6f * real(i), -2.25f}}, box(0.5f, 0.5f));
    const Body hub = world.add({.position = {25, 25}}, circle(1));
    world.add_revolute_joint({.a = world.ground(), .b = hub, .motor = {1, 500}});
    for (int i = 0; i < 24; ++i) {
        const Vec2 spoke = unit_vector(real(i) * pi / 12);
        const Body tooth = world.add({.position = hub.position() + 2 * spoke}, circle(0.2f));
        world.add_revolute_joint({.a = hub, .b = tooth, .anchor = hub.position() + 1.5f * spoke, .spring = {3}});
    }

    Body link = world.ground();
    for (int i = 0; i < 11; ++i) {
        const Body next = world.add({.position = {real(i) - 25.5f, 20}}, capsule({-0.5f, 0}, {0.5f, 0}, 0.1f));
        world.add_revolute_joint({.a = link, .b = next, .anchor = {real(i) - 26, 20}, .limits = {-1, 1}});
        link = next;
    }
    world.add({.position = {-30, 30}, .velocity = {150, 70}}, circle(0.1f), {.restitution = 0.9f});
    // Its speed decays through the denormals.
    world.add(
        {.position = {-35, 0}, .velocity = {1, 0}, .linear_damping = 60, .gravity_scale = 0, .allow_sleep = false},
        circle(0.1f));
    return world;
}

void disturb(World& world, int step) {
    if (step == 120) world.find("plank").wake();
    if (step >= 150 && step % 10 == 0) world.remove(world.bodies()[5]);
}

constexpr int medley_steps = 200;

template <class Step>
std::vector<std::uint64_t> hashes_of_medley(Step step) {
    World world = make_medley(Simd::Auto);
    std::vector<std::uint64_t> hashes;
    hashes.reserve(medley_steps);
    for (int i = 0; i < medley_steps; ++i) {
        disturb(world, i);
        step(world);
        hashes.push_back(world.hash());
    }
    return hashes;
}

struct Specimen {
    World world{on_earth};
    Body floor = add_static(world, {}, chain({{-5, 0}, {5, 0}}));
    Body lift = world.add({.type = BodyType::Kinematic, .position = {9, 0}}, box(1, 1));
    Body crate = add_crate(world, {0, 3});
    Collider collider = crate.collider();
    RevoluteJoint hinge = world.add_revolute_joint({.a = floor, .b = crate});
};

}  // namespace

TEST_CASE("every instruction set gives the same bits at every step") {
    std::vector<World> worlds;
    for (const Simd simd : supported_simd()) {
        worlds.push_back(make_medley(simd));
        REQUIRE(worlds.back().simd() == simd);
    }
    World switching = make_medley(Simd::Auto);
    int most_colors = 0, most_asleep = 0, sweeps = 0;
    for (int step = 0; step < medley_steps; ++step) {
        switching.set_simd(worlds[static_cast<std::size_t>(step) % worlds.size()].simd());
        disturb(switching, step);
        switching.step();
        for (World& world : worlds) {
            disturb(world, step);
            world.step();
            CAPTURE(step, to_string(world.simd()));
            REQUIRE(world.hash() == switching.hash());
        }
        most_colors = maximum(most_colors, switching.stats().colors);
        most_asleep = maximum(most_asleep, switching.stats().sleeping_bodies);
        sweeps += switching.stats().swept_bodies;
    }
    CHECK(most_colors > 21);
    CHECK(most_asleep > 30);
    CHECK(sweeps > 50);
}

#if defined(FE_DOWNWARD) && defined(FE_UPWARD)
TEST_CASE("a step ignores the caller's rounding mode, and leaves it set") {
    const int mode = GENERATE(FE_DOWNWARD, FE_UPWARD);
    bool kept = true;
    const auto hashes = hashes_of_medley([&](World& world) {
        std::fesetround(mode);
        world.step();
        kept = kept && std::fegetround() == mode;
        std::fesetround(FE_TONEAREST);
    });
    CHECK(kept);
    CHECK((hashes == hashes_of_medley([](World& world) { world.step(); })));
}
#endif

#if defined(__SSE2__) || defined(_M_X64)
TEST_CASE("a step ignores the caller's flush-to-zero mode, and leaves it set") {
    constexpr unsigned flushing = 0x8040;
    const unsigned usual = _mm_getcsr();
    bool kept = true;
    const auto hashes = hashes_of_medley([&](World& world) {
        _mm_setcsr(usual | flushing);
        world.step();
        kept = kept && (_mm_getcsr() & flushing) == flushing;
        _mm_setcsr(usual);
    });
    CHECK(kept);
    CHECK((hashes == hashes_of_medley([](World& world) { world.step(); })));
}

TEST_CASE("pushes ignore the caller's flushing and rounding") {
    const auto hash_in_mode = [](unsigned mode) {
        World world;
        const Body body = world.add({}, box(1, 1));
        const unsigned usual = _mm_getcsr();
        _mm_setcsr(usual | mode);
        body.set_velocity({1e-40f, 0});
        body.apply_torque(1e-40f);
        body.apply_force({1, 0});
        body.apply_force({1e-9f, 0});
        _mm_setcsr(usual);
        return world.hash();
    };
    constexpr unsigned flushing = 0x8040, upward = 0x4000;
    CHECK(hash_in_mode(flushing) == hash_in_mode(0));
    CHECK(hash_in_mode(upward) == hash_in_mode(0));
}
#endif

TEST_CASE("the hash ignores names, user data and how the work is done") {
    Specimen plain, labelled;
    labelled.crate.set_name("crate");
    labelled.crate.set_user_data(1);
    labelled.collider.set_user_data(2);
    labelled.hinge.set_name("hinge");
    labelled.hinge.set_user_data(3);
    labelled.world.set_threads(4);
    labelled.world.set_simd(Simd::Scalar);
    CHECK(labelled.world.hash() == plain.world.hash());
    run(plain.world, 5);
    run(labelled.world, 5);
    CHECK(labelled.world.hash() == plain.world.hash());
}

TEST_CASE("the hash tells apart all that decides the future") {
    using S = Specimen;
    const std::vector<void (*)(S&)> changes{
        [](S&) {},
        [](S& s) { s.world.step(); },
        [](S& s) { s.world.set_gravity({0, -9}); },
        [](S& s) { s.world.set_hz(30); },
        [](S& s) { s.world.set_allow_sleep(false); },
        [](S& s) { s.world.set_continuous(false); },
        [](S& s) { s.world.set_tuning(Tuning{2}); },
        [](S& s) { s.world.add({}); },
        [](S& s) { s.world.remove(s.hinge); },
        [](S& s) { s.world.remove(s.collider); },
        [](S& s) { s.crate.teleport({1e-6f, 3}, 0); },
        [](S& s) { s.crate.teleport({0, 3}, 2 * pi); },
        [](S& s) { s.crate.set_velocity({0, 1}); },
        [](S& s) { s.crate.set_angular_velocity(1); },
        [](S& s) { s.crate.apply_force({0, 1}); },
        [](S& s) { s.crate.apply_torque(1); },
        [](S& s) { s.crate.sleep(); },
        [](S& s) { s.crate.set_type(BodyType::Kinematic); },
        [](S& s) { s.crate.set_enabled(false); },
        [](S& s) { s.crate.set_linear_damping(1); },
        [](S& s) { s.crate.set_angular_damping(1); },
        [](S& s) { s.crate.set_gravity_scale(2); },
        [](S& s) { s.crate.set_fixed_rotation(true); },
        [](S& s) { s.crate.set_bullet(true); },
        [](S& s) { s.crate.set_allow_sleep(false); },
        [](S& s) { s.crate.set_sleep_thresholds({.time = 0.f}); },
        [](S& s) { s.crate.set_locks({.x = true}); },
        [](S& s) { s.crate.set_locks({.y = true}); },
        [](S& s) { s.crate.set_mass({2, {}, 1}); },
        [](S& s) { s.crate.set_mass(s.crate.mass_data()); },
        [](S& s) { s.lift.move_to({9, 1}, 0); },
        [](S& s) {
            s.lift.move_to({9, 1}, 0);
            s.lift.set_velocity({});
        },
        [](S& s) { s.collider.set_density(2); },
        [](S& s) { s.collider.set_friction(1); },
        [](S& s) { s.collider.set_restitution(1); },
        [](S& s) { s.collider.set_rolling_resistance(1); },
        [](S& s) { s.collider.set_surface_speed(1); },
        [](S& s) { s.collider.set_filter({.category = 2}); },
        [](S& s) { s.collider.set_filter({.mask = 2}); },
        [](S& s) { s.collider.set_filter({.group = 2}); },
        [](S& s) { s.floor.collider().set_shape(chain({{-5, 0}, {6, 0}})); },
        [](S& s) { s.floor.collider().set_shape(chain({{-5, 0}, {5, 0}}, {.after = Vec2{6, 1}})); },
        [](S& s) { s.hinge.set_limits({-1, 1}); },
        [](S& s) { s.hinge.set_spring({1}); },
        [](S& s) { s.hinge.set_target(1); },
        [](S& s) { s.hinge.set_motor({1, 1}); },
        [](S& s) { s.hinge.set_collide_connected(true); },
    };
    std::set<std::uint64_t> seen;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        Specimen specimen;  // NOLINT(misc-const-correctness): the call below changes it.
        changes[i](specimen);
        CAPTURE(i);
        CHECK(seen.insert(specimen.world.hash()).second);
    }
}
