#pragma once

namespace rigid::inline v1 {

/// How the values of two materials become one.
enum class Combine { GeometricMean, Average, Min, Max, Multiply };

/// Lengths and speeds are in world units. Read it with World::tuning(), change it, set it back.
/// Not an aggregate, so that naming one field cannot zero the rest.
struct Tuning {
    explicit Tuning(float units_per_meter);  ///< The defaults.

    int substeps{};             ///< Per step; 4 at first. The best way to stiffen stacks and joints.
    int velocity_iterations{};  ///< Per substep; 2 at first.
    int position_iterations{};  ///< Per step; 3 at first. They undo overlap without adding velocity.
    bool warm_starting{};       ///< Start each step from the last one's impulses. Stacks need it.

    float baumgarte{};       ///< The share of an overlap that a position iteration removes; 0.8 at first.
    float max_correction{};  ///< The most that a position iteration moves a contact; 0.1 m at first.
    float slop{};            ///< Overlap that is left alone; 0.005 m at first.
    float contact_margin{};  ///< Shapes this close touch; 0.02 m at first.

    float restitution_threshold{};  ///< Pairs pressed together do not bounce below this speed; 1 m/s at first.
    float hit_threshold{};          ///< Slower impacts are not reported as hits; 1 m/s at first.
    float max_speed{};              ///< 400 m/s at first.

    /// Bodies fall asleep once all in their island have stayed under both speeds for this long. A body may override
    /// them. At first 0.05 m/s, 0.1 rad/s and 0.5 s.
    float sleep_linear{}, sleep_angular{}, time_to_sleep{};
    float linear_damping{}, angular_damping{};  ///< Added to each body's own; zero at first.

    Combine friction_combine{}, restitution_combine{};  ///< GeometricMean and Max at first.

    friend bool operator==(const Tuning&, const Tuning&) = default;
};

}  // namespace rigid::inline v1
