#pragma once

#include <rigid/joint.hpp>

#include <optional>

namespace rigid::inline v1 {

struct MouseDef {
    Body body{};
    Vec2 target{};  ///< Also the point of the body that is held, unless `anchor` says otherwise.
    Spring spring{5, 0.7f};
    std::optional<float> max_force{};  ///< Default: enough for 600 m/s^2.
    std::optional<Anchor> anchor{};

    friend bool operator==(const MouseDef&, const MouseDef&) = default;
};

/// Draws a point of a body toward a target. Its a is the ground, and the held point is its anchor_b.
class MouseJoint : public Joint {
public:
    static constexpr JointKind joint_kind = JointKind::Mouse;

    [[nodiscard]] Vec2 target() const;
    [[nodiscard]] Spring spring() const;
    [[nodiscard]] float max_force() const;
    void set_target(Vec2 target) const;
    void set_spring(Spring spring) const;
    void set_max_force(float force) const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::MouseJoint> : rigid::detail::HandleHash {};
