// What all joints share. Axes are in world space at creation. Angles and translations are b relative to a, zero at
// creation, and count whole turns. A spring is off at 0 Hz, a motor at zero force.
#pragma once

#include <rigid/body.hpp>
#include <rigid/field_table.hpp>
#include <rigid/fwd.hpp>
#include <rigid/handle.hpp>
#include <rigid/math/vec2.hpp>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace rigid::inline v1 {

/// A world point at creation, or a body-local one (b's, where a joint has a single anchor). By default the body's
/// position.
class Anchor {
public:
    constexpr Anchor() = default;
    constexpr Anchor(Vec2 world) : point_(world), local_(false) {}
    constexpr Anchor(float x, float y) : Anchor(Vec2{x, y}) {}
    [[nodiscard]] static constexpr Anchor local(Vec2 point) {
        Anchor anchor;
        anchor.point_ = point;
        return anchor;
    }

    [[nodiscard]] constexpr Vec2 point() const { return point_; }
    [[nodiscard]] constexpr bool is_local() const { return local_; }

    friend constexpr bool operator==(Anchor, Anchor) = default;

private:
    Vec2 point_{};
    bool local_ = true;
};

struct Range {
    float lower = -unlimited, upper = unlimited;
    friend constexpr bool operator==(Range, Range) = default;
};

/// Its frequency is what the two bodies would swing at with nothing else attached.
struct Spring {
    float hz = 0, damping_ratio = 0.7f;
    friend constexpr bool operator==(Spring, Spring) = default;
};

/// The spring with these constants (force per length, and per speed) on this mass; or torque per radian, on this
/// inertia. Between two free bodies the mass is m₁m₂ / (m₁ + m₂).
[[nodiscard]] Spring spring_from_constants(float stiffness, float damping, float mass);

/// At speed zero it is friction.
struct Motor {
    float speed = 0;
    float max_force = 0;  ///< Torque, where it turns.
    friend constexpr bool operator==(Motor, Motor) = default;
};

struct JointDef {
    bool collide_connected = false;
    float break_force = unlimited;
    float break_torque = unlimited;
    std::string name{};
    std::uint64_t user_data = 0;
    bool enabled = true;

    friend bool operator==(const JointDef&, const JointDef&) = default;
};

enum class JointKind { Distance, Revolute, Prismatic, Wheel, Weld, Mouse, Motor, Gear, Pulley };

constexpr EnumNames<9> names_of(JointKind /*value*/) {
    return {"distance", "revolute", "prismatic", "wheel", "weld", "mouse", "motor", "gear", "pulley"};
}

class Joint : public detail::Handle<JointId> {
public:
    [[nodiscard]] bool valid() const noexcept;
    explicit operator bool() const noexcept { return valid(); }

    [[nodiscard]] JointKind kind() const;
    /// Not valid() if it is of another kind.
    template <std::derived_from<Joint> Kind>
    [[nodiscard]] Kind as() const {
        Kind joint;
        if (kind() == Kind::joint_kind) static_cast<Joint&>(joint) = *this;
        return joint;
    }

    [[nodiscard]] Body a() const;
    [[nodiscard]] Body b() const;
    [[nodiscard]] Body other(Body body) const;
    [[nodiscard]] Vec2 anchor_a() const;  ///< World space, now.
    [[nodiscard]] Vec2 anchor_b() const;
    [[nodiscard]] Vec2 interpolated_anchor_a() const;  ///< Where Body::interpolated() puts it.
    [[nodiscard]] Vec2 interpolated_anchor_b() const;
    [[nodiscard]] Vec2 reaction_force() const;    ///< On b, over the last step.
    [[nodiscard]] float reaction_torque() const;  ///< About its anchor.

    [[nodiscard]] JointDef def() const;         ///< Its common settings now.
    [[nodiscard]] Vec2 local_anchor_a() const;  ///< In its body's frame, as Anchor::local takes it.
    [[nodiscard]] Vec2 local_anchor_b() const;
    /// The angle of b less that of a at which the joint's own is zero; at first, that at creation. A double, since it
    /// counts whole turns.
    [[nodiscard]] double reference_angle() const;
    [[nodiscard]] bool enabled() const;
    [[nodiscard]] bool collide_connected() const;
    [[nodiscard]] float break_force() const;
    [[nodiscard]] float break_torque() const;
    [[nodiscard]] std::string_view name() const;  ///< Good until a rename, a removal or a restore.
    [[nodiscard]] std::uint64_t user_data() const;
    void set_anchor_a(Anchor anchor) const;  ///< A world point is taken as the body stands now.
    void set_anchor_b(Anchor anchor) const;
    void set_reference_angle(double angle) const;
    void set_enabled(bool enabled) const;  ///< A disabled joint holds nothing, and lets its bodies collide.
    void set_collide_connected(bool collide) const;
    void set_break_force(float force) const;
    void set_break_torque(float torque) const;
    void set_name(std::string_view name) const;
    void set_user_data(std::uint64_t data) const;

    [[nodiscard]] std::string describe() const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::Joint> : rigid::detail::HandleHash {};
