// A joint lives in one lane of a JointBlock and a JointImpulseBlock, from step to step.
#pragma once

#include <rigid/engine/joint_kinds/settings.hpp>
#include <rigid/engine/simd/lanes.hpp>

namespace rigid::inline v1::detail {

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

/// Limits that the game changes again and again follow at a steady speed, as if a winch moved them. See reel_limits.
struct ReelLanes {
    Floats change{};  ///< Of the limits, since the last step.
    Floats lag{};     ///< Where they act as the step ends, less where they are set.
    Floats pace{};    ///< How fast the lag shrinks.
    Floats window{};  ///< The time left in which a change continues the one before.
    Floats speed{};   ///< Of the limits, in this step.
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

    // Hinges leave the rest at zero.
    AxisSettingLanes linear{};
    Vectors static_turn_a{};  ///< As (cos, sin): the rotation of a if it is static, which slot 0 lacks.
    std::array<Floats, most_row_parameters> parameters{};  ///< The Rows of its kind.

    // Only a Line has these.
    Floats load{};  ///< Along its coordinate, and otherwise like the force.
    Floats least_load{}, most_load{};
    Floats slip{};  ///< See JointFrame::summed.
    ReelLanes reel{};
};

inline constexpr std::size_t hinge_columns = offsetof(JointBlock, linear) / sizeof(Floats);

/// Where a member of a Rows lies in JointBlock::parameters.
template <class Rows, class T>
RIGID_INLINE std::size_t column_of(T Rows::* member) {
    const Rows probe{};
    const auto bytes = reinterpret_cast<const char*>(&(probe.*member)) - reinterpret_cast<const char*>(&probe);
    return static_cast<std::size_t>(bytes) / sizeof(float);
}

/// Whether it has rows that can hold without giving way, and so can be part of a tree.
constexpr bool can_be_rigid(JointType type) {
    return type == joint_type<HingeRows> || type == joint_type<SliderRows> || type == joint_type<DistanceRows>;
}

/// Whether what hangs from it cannot slide away.
constexpr bool can_support(JointType type) { return type == joint_type<HingeRows> || type == joint_type<DistanceRows>; }

/// Stands for a missing limit, and is small enough to be divided by a substep.
inline constexpr float far_limit = 1e18f;

}  // namespace rigid::inline v1::detail
