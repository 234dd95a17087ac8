// The limits of the projection that gives a linkage its energy back, on one body that hangs from the ground.
#include <array>
#include <cmath>

#include <rigid/engine/joints/energy.hpp>
#include "support/scenes.hpp"

using namespace rigid;
using namespace testing;

namespace {

struct Swing {
    float speed = 0, lost_energy = 0, lift = 0, meter = 1;
};

/// It weighs 2 kg, and its turning rows did 1 J of work.
float speed_after_projection(const Swing& swing) {
    detail::BodyArrays bodies{pmr::get_default_resource()};
    const detail::Index slot = bodies.push();
    bodies.awake_end = bodies.end();
    bodies.mass[slot] = {{0.5f, 0.5f}, 1, std::sqrt(2.f)};
    bodies.acceleration[slot].linear = {0, -10};
    bodies.velocity[slot].linear = {swing.speed, 0};
    const std::array<detail::Motion, 2> none{}, corrected{detail::Motion{}, detail::Motion{{0, swing.lift}}};
    return_energy(
        {bodies, none.data(), corrected.data(), none.data(), swing.meter},
        detail::Linkage{.slots = {&slot, 1}, .support = 0, .lost_energy = swing.lost_energy, .turning_work = 1});
    return bodies.velocity[slot].linear.x;
}

}  // namespace

TEST_CASE("the projection gives back what was lost, but at most doubles or halves a speed") {
    CHECK(speed_after_projection({.speed = 3, .lost_energy = 7}) == about(4, 1e-5));
    CHECK(speed_after_projection({.speed = 3, .lost_energy = 1000}) == about(6, 1e-5));
    CHECK(speed_after_projection({.speed = 3, .lost_energy = -1000}) == about(1.5, 1e-5));
}

TEST_CASE("the projection leaves alone what moves at under 0.1 m/s, in any units") {
    const float meter = GENERATE(0.1f, 1.f, 64.f), energy = meter * meter;
    CHECK(speed_after_projection({.speed = 0.09f * meter, .lost_energy = energy, .meter = meter}) == 0.09f * meter);
    CHECK(speed_after_projection({.speed = 0.11f * meter, .lost_energy = energy, .meter = meter}) > 0.2f * meter);
}

TEST_CASE("the projection charges for a lift by position correction, unless it is too large to come from turning") {
    CHECK(speed_after_projection({.speed = 3, .lift = 0.1f}) == about(std::sqrt(9.0 - 2), 1e-5));
    CHECK(speed_after_projection({.speed = 3, .lift = 5}) == about(std::sqrt(9.0 - 3), 1e-5));
    CHECK(speed_after_projection({.speed = 3, .lift = -5}) == about(std::sqrt(9.0 + 3), 1e-5));
}
