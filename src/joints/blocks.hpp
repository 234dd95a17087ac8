// A joint lives in one lane of a JointBlock and a JointImpulseBlock, from step to step.
#pragma once

#include "simd/lanes.hpp"

namespace rigid::inline v1::detail {

struct DriveSettings {
    Floats lower{}, upper{};
    Floats hz{}, damping_ratio{}, target{};
    Floats speed{}, max_force{};
};

struct DriveImpulses {
    Floats spring{}, motor{};
    Floats limit{};  ///< Positive at the lower limit, negative at the upper.
};

/// On b, per substep.
struct JointImpulseBlock {
    Vectors point{};
    DriveImpulses angular{};
};

struct JointBlock {
    Indices joint{};
    Indices slot_a{}, slot_b{};
    Vectors anchor_a{}, anchor_b{};  ///< From the centre of mass, in the body's frame; in the world, if it is static.
    Floats reference_angle{}, reference_turns{};
    DriveSettings angular{};
    JointImpulseBlock average{};  ///< Slow averages of the impulses.
};

/// Stands for a missing limit, and is small enough to be divided by a substep.
inline constexpr float far_limit = 1e18f;

}  // namespace rigid::inline v1::detail
