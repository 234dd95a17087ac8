#pragma once

#include <rigid/joint.hpp>

namespace rigid::inline v1 {

struct PrismaticDef {
    Body a{}, b{};
    Anchor anchor{};
    Vec2 axis{1, 0};  ///< It turns with a.
    Range limits{};
    Spring spring{};
    float target = 0;  ///< Where the spring rests.
    Motor motor{};

    friend bool operator==(const PrismaticDef&, const PrismaticDef&) = default;
};

/// A slider: b moves along an axis of a, and does not turn.
class PrismaticJoint : public Joint {
public:
    static constexpr JointKind joint_kind = JointKind::Prismatic;

    [[nodiscard]] float translation() const;
    [[nodiscard]] float speed() const;
    [[nodiscard]] float motor_force() const;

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
struct std::hash<rigid::PrismaticJoint> : rigid::detail::HandleHash {};
