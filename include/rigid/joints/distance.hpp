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
    Motor motor{};  ///< A positive speed lets out.

    friend bool operator==(const DistanceDef&, const DistanceDef&) = default;
};

class DistanceJoint : public Joint {
public:
    static constexpr JointKind joint_kind = JointKind::Distance;

    [[nodiscard]] float current_length() const;
    [[nodiscard]] float speed() const;
    [[nodiscard]] float motor_force() const;  ///< Positive pushes apart.

    [[nodiscard]] float length() const;
    [[nodiscard]] Range limits() const;
    [[nodiscard]] Spring spring() const;
    [[nodiscard]] Motor motor() const;
    void set_length(float length) const;
    void set_limits(Range limits) const;
    void set_spring(Spring spring) const;
    void set_motor(Motor motor) const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::DistanceJoint> : rigid::detail::HandleHash {};
