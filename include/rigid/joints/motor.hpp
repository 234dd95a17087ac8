#pragma once

#include <rigid/joint.hpp>

namespace rigid::inline v1 {

/// Vectors are in the frame of a. Without a spring it holds the velocity, so with a velocity of zero it is friction,
/// as for a top-down game. With a spring it draws b to the target, as for grabbing, and damps toward the velocity.
struct MotorDef {
    Body a{}, b{};
    Anchor anchor{};
    float max_force = 0, max_torque = 0;
    Vec2 velocity{};
    float angular_velocity = 0;
    Pose target{};  ///< Of the anchor, from where it is at creation.
    Spring linear_spring{}, angular_spring{};

    friend bool operator==(const MotorDef&, const MotorDef&) = default;
};

/// Drives the pose or the velocity of b relative to a, within a force and a torque.
class MotorJoint : public Joint {
public:
    static constexpr JointKind joint_kind = JointKind::Motor;

    [[nodiscard]] Pose current_pose() const;  ///< As `target` measures it.

    [[nodiscard]] float max_force() const;
    [[nodiscard]] float max_torque() const;
    [[nodiscard]] Vec2 velocity() const;
    [[nodiscard]] float angular_velocity() const;
    [[nodiscard]] Pose target() const;
    [[nodiscard]] Spring linear_spring() const;
    [[nodiscard]] Spring angular_spring() const;
    void set_max_force(float force) const;
    void set_max_torque(float torque) const;
    void set_velocity(Vec2 velocity) const;
    void set_angular_velocity(float velocity) const;
    void set_target(Pose target) const;
    void set_linear_spring(Spring spring) const;
    void set_angular_spring(Spring spring) const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::MotorJoint> : rigid::detail::HandleHash {};
