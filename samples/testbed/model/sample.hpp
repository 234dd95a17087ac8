#pragma once

#include <rigid/world.hpp>

#include <cstdint>

namespace rigid::testbed {

/// What the plots show of a world after one step.
struct Sample {
    std::uint64_t step = 0;
    Stats stats{};
    double kinetic_energy = 0;
    double potential_energy = 0;  ///< Of gravity; zero at the origin.
    float deepest_overlap = 0;
    float joint_force = 0, joint_torque = 0;
};

/// `joint` need not be valid.
[[nodiscard]] Sample measure(const World& world, Joint joint);
void measure_joint(Sample& sample, Joint joint);

}  // namespace rigid::testbed
