#pragma once

#include <rigid/joint.hpp>

#include <optional>

namespace rigid::inline v1 {

/// Other joints must hold the two in place. The anchors are their axles.
struct GearDef {
    Body a{}, b{};
    Anchor anchor_a{}, anchor_b{};
    /// b turns this many times as fast as a, the other way; if negative the same way, as with a belt. Both are measured
    /// against the line between the axles, so gears work on a moving frame and as planets.
    float ratio = 1;
    /// Makes a a rack, which slides along this axis by `ratio` for each radian that b turns.
    std::optional<Vec2> rack_axis{};

    friend bool operator==(const GearDef&, const GearDef&) = default;
};

class GearJoint : public Joint {
public:
    static constexpr JointKind joint_kind = JointKind::Gear;

    [[nodiscard]] float ratio() const;
    [[nodiscard]] std::optional<Vec2> rack_axis() const;        ///< In the world, now; likewise for the setter.
    [[nodiscard]] std::optional<Vec2> local_rack_axis() const;  ///< In the frame of a.
    void set_ratio(float ratio) const;
    void set_rack_axis(std::optional<Vec2> axis) const;
    void set_local_rack_axis(std::optional<Vec2> axis) const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::GearJoint> : rigid::detail::HandleHash {};
