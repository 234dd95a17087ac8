#pragma once

#include <rigid/joint.hpp>

#include <optional>

namespace rigid::inline v1 {

/// A rod by default; with `limits` a rope or a strut; with `spring` a spring about `length`; with `motor` a winch.
struct DistanceDef {
    Body a{}, b{};
    Anchor anchor_a{}, anchor_b{};
    std::optional<float> length{};  ///< Default: the distance now.
    Range limits{};
    Spring spring{};
    Motor motor{};                        ///< A positive speed lets out.
    float break_tension = unlimited;      ///< It breaks if it is pulled harder.
    float break_compression = unlimited;  ///< It breaks if it is pushed harder.

    friend bool operator==(const DistanceDef&, const DistanceDef&) = default;
};

class DistanceJoint : public Joint {
public:
    static constexpr JointKind joint_kind = JointKind::Distance;

    [[nodiscard]] float current_length() const;
    [[nodiscard]] float speed() const;
    [[nodiscard]] float motor_force() const;  ///< Positive pushes apart.
    [[nodiscard]] float tension() const;      ///< Over the last step. Negative under compression.

    [[nodiscard]] float length() const;
    [[nodiscard]] Range limits() const;
    [[nodiscard]] Spring spring() const;
    [[nodiscard]] Motor motor() const;
    [[nodiscard]] float break_tension() const;
    [[nodiscard]] float break_compression() const;
    /// Change it every frame to reel in or out: the bodies then get that speed. The same goes for the limits.
    void set_length(float length) const;
    void set_limits(Range limits) const;
    void set_spring(Spring spring) const;
    void set_motor(Motor motor) const;
    void set_break_tension(float force) const;
    void set_break_compression(float force) const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::DistanceJoint> : rigid::detail::HandleHash {};
