// A joint lives in one lane of a JointBlock and a JointImpulseBlock, from step to step.
#pragma once

#include <rigid/engine/simd/lanes.hpp>

namespace rigid::inline v1::detail {

/// Joints that one kernel solves. A weld is a hinge whose limits meet, a prismatic joint is a wheel joint with the
/// same, and a mouse joint is a motor joint on the ground.
enum class JointType : std::uint8_t { Hinge, Slider, Distance, Pulley, Gear, Motor };
inline constexpr Index joint_type_count = 6;

struct AxisSettingLanes {
    Floats lower{}, upper{};
    Floats hz{}, damping_ratio{}, target{};
    Floats speed{}, max_force{};
};

struct AxisImpulses {
    Floats spring{}, motor{};
    Floats limit{};  ///< Positive at the lower limit, negative at the upper.
};

/// On b, per substep.
struct JointImpulseBlock {
    Vectors point{};  ///< A slider keeps its sideways impulse in x.
    AxisImpulses angular{}, linear{};
};

struct JointBlock {
    Indices joint{};
    Indices slot_a{}, slot_b{};
    Vectors anchor_a{}, anchor_b{};  ///< From the centre of mass, in the body's frame; in the world, if it is static.
    Floats reference_angle{}, reference_turns{};
    Floats break_force{}, break_torque{};
    Vectors force{};  ///< With the torque, on b over the last step. During one, the impulses so far.
    Floats torque{};
    Floats strain{};  ///< Rises while iterating leaves it stretched; see Forest.
    AxisSettingLanes angular{};
    JointImpulseBlock average{};  ///< Slow averages of the impulses.

    // Hinges have none of these.
    AxisSettingLanes linear{};
    Vectors axis{}, velocity{};  ///< In the frame of a. A motor joint holds the velocity.
    Vectors pulley_a{}, pulley_b{};
    Floats ratio{};
    Floats slip{};  ///< Of a gear's teeth.
};

/// Stands for a missing limit, and is small enough to be divided by a substep.
inline constexpr float far_limit = 1e18f;

}  // namespace rigid::inline v1::detail
