#pragma once

namespace rigid::inline v1 {

/// How the values of two materials become one.
enum class Combine { GeometricMean, Average, Min, Max, Multiply };

/// Lengths and speeds are in world units. Read it with World::tuning(), change it, set it back.
/// Not an aggregate, so that naming one field cannot zero the rest.
struct Tuning {
    explicit Tuning(float units_per_meter);  ///< The defaults.

    int substeps{};             ///< Substeps per step. Default: 4. The best way to stiffen stacks and joints.
    int velocity_iterations{};  ///< Per substep. Default: 2.
    int position_iterations{};  ///< Per step. Default: 3. They undo overlap without adding velocity.
    bool warm_starting{};       ///< Start each step from the last one's impulses. Stacks need it.

    float baumgarte{};       ///< The share of an overlap that a position iteration removes. Default: 0.8.
    float max_correction{};  ///< The most that a position iteration moves a contact. Default: 0.1 m.
    float slop{};            ///< Overlap that is left alone. Default: 0.005 m.
    float contact_margin{};  ///< Shapes this close touch. Default: 0.02 m.

    float restitution_threshold{};  ///< Pairs pressed together do not bounce below this speed. Default: 1 m/s.
    float hit_threshold{};          ///< Slower impacts are not reported as hits. Default: 1 m/s.
    float max_speed{};              ///< Default: 400 m/s.

    /// Bodies fall asleep once all bodies in their island have stayed under both speeds for this long. A body may
    /// override them. Default: 0.05 m/s, 0.1 rad/s and 0.5 s.
    float sleep_linear{}, sleep_angular{}, time_to_sleep{};
    float linear_damping{}, angular_damping{};  ///< Added to each body's own. Default: zero.

    Combine friction_combine{}, restitution_combine{};  ///< Default: GeometricMean and Max.

    friend bool operator==(const Tuning&, const Tuning&) = default;
};

}  // namespace rigid::inline v1
