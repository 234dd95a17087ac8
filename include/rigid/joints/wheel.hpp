#pragma once

#include <rigid/joint.hpp>

namespace rigid::inline v1 {

struct WheelDef {
    Body a{}, b{};  ///< Chassis and wheel.
    Anchor anchor{};
    Vec2 axis{0, 1};  ///< Of the suspension, to which the limits and the spring belong. It turns with a.
    Range limits{};
    Spring spring{3.5f, 0.7f};
    float target = 0;  ///< Where the spring rests.
    Motor motor{};     ///< Turns the wheel.

    friend bool operator==(const WheelDef&, const WheelDef&) = default;
};

class WheelJoint : public Joint {
public:
    static constexpr JointKind joint_kind = JointKind::Wheel;

    [[nodiscard]] float translation() const;
    [[nodiscard]] float angle() const;
    [[nodiscard]] float speed() const;  ///< Of turning.
    [[nodiscard]] float motor_torque() const;

    [[nodiscard]] Vec2 axis() const;        ///< In the world, now; likewise for the setter.
    [[nodiscard]] Vec2 local_axis() const;  ///< In the frame of a.
    [[nodiscard]] Range limits() const;
    [[nodiscard]] Spring spring() const;
    [[nodiscard]] float target() const;
    [[nodiscard]] Motor motor() const;
    void set_axis(Vec2 axis) const;
    void set_local_axis(Vec2 axis) const;
    void set_limits(Range limits) const;
    void set_spring(Spring spring) const;
    void set_target(float target) const;
    void set_motor(Motor motor) const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::WheelJoint> : rigid::detail::HandleHash {};
