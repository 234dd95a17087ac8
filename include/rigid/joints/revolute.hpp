#pragma once

#include <rigid/joint.hpp>

namespace rigid::inline v1 {

struct RevoluteDef {
    Body a{}, b{};
    Anchor anchor{};
    Range limits{};
    Spring spring{};
    float target = 0;  ///< Where the spring rests.
    Motor motor{};

    friend bool operator==(const RevoluteDef&, const RevoluteDef&) = default;
};

/// A hinge.
class RevoluteJoint : public Joint {
public:
    static constexpr JointKind joint_kind = JointKind::Revolute;

    [[nodiscard]] float angle() const;
    [[nodiscard]] float speed() const;
    [[nodiscard]] float motor_torque() const;  ///< On b.

    [[nodiscard]] Range limits() const;
    [[nodiscard]] Spring spring() const;
    [[nodiscard]] float target() const;
    [[nodiscard]] Motor motor() const;
    void set_limits(Range limits) const;
    void set_spring(Spring spring) const;
    void set_target(float target) const;
    void set_motor(Motor motor) const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::RevoluteJoint> : rigid::detail::HandleHash {};
