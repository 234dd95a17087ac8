// A contact lives in one lane of each of these blocks, from step to step. The solver works on them where they are.
// The normal n runs from a to b, the tangent is t = perp(n), and r runs from a body's centre of mass to the contact.
#pragma once

#include <rigid/engine/simd/lanes.hpp>

namespace rigid::inline v1::detail {

/// Where a pair stood when it was last collided, and how far it may move before that is done again. Keeping a manifold
/// across small motions is Erin Catto's contact recycling, from Box2D.
struct RecycleBlock {
    Indices pair{};
    Indices piece_a{}, piece_b{};
    Indices slot_a{}, slot_b{};
    Vectors offset{};  ///< From a's centre to b's.
    Floats angle_a{}, angle_b{};
    Floats reach{};      ///< Of b.
    Floats allowance{};  ///< Zero makes it stale.
};

/// What every iteration reads.
struct RowBlock {
    Vectors normal{};
    std::array<Floats, 2> arm_a{}, arm_b{};   ///< r × n of each point; a single point stands twice.
    Floats tangent_arm_a{}, tangent_arm_b{};  ///< r × t = r · n, midway between the points.
    Floats friction{};
    Floats tangent_impulse{};  ///< All impulses are per substep.
    std::array<Floats, 2> normal_impulse{};
    std::array<Floats, 2> separation{};  ///< At the start of the step.
    Floats total_impulse{};              ///< Normal, over the step.
    Floats total_friction{};             ///< Along the tangent, over the step.
};

/// What is read once a step, or by few contacts.
struct DetailBlock {
    Floats points{};                           ///< 1 or 2.
    Indices ids{};                             ///< Of the points, 16 bits each.
    std::array<Floats, 2> found_separation{};  ///< When it was last collided.
    std::array<Floats, 2> normal_average{};    ///< Slow averages of the impulses.
    Floats tangent_average{};
    Floats loaded{};  ///< 1 if it ended the last step with an impulse, or else 0.
    Floats restitution{};
    Floats surface_speed{};
    Floats rolling_arm{};  ///< Rolling resistance times the radius.
    Floats rolling_impulse{};
};

/// A pair with a point that bore no load and closes faster than the hit threshold.
struct Impact {
    Index pair = 0;
    float speed = 0;
};

/// About how many awake bodies fit in the last cache of a processor, with their contacts.
inline constexpr Index bodies_in_cache = 40000;

/// A separation at which a contact does nothing. It lasts for one step.
inline constexpr float switched_off = 1e9f;

inline constexpr Index no_point_id = 0xffff;
inline constexpr Index foreseen_point_id = 0xfffe;  ///< Continued by whichever point is found in its place.

}  // namespace rigid::inline v1::detail
