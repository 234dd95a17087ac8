#pragma once

#include <rigid/joint.hpp>

#include <optional>

namespace rigid::inline v1 {

/// A rope from a over two fixed points to b: length_a + ratio × length_b ≤ length. It can go slack.
struct PulleyDef {
    Body a{}, b{};
    Anchor anchor_a{}, anchor_b{};
    Vec2 pulley_a{}, pulley_b{};  ///< In the world.
    float ratio = 1;
    std::optional<float> length{};  ///< Default: taut now.

    friend bool operator==(const PulleyDef&, const PulleyDef&) = default;
};

class PulleyJoint : public Joint {
public:
    static constexpr JointKind joint_kind = JointKind::Pulley;

    [[nodiscard]] float length_a() const;
    [[nodiscard]] float length_b() const;

    [[nodiscard]] Vec2 pulley_a() const;
    [[nodiscard]] Vec2 pulley_b() const;
    [[nodiscard]] float ratio() const;
    [[nodiscard]] float length() const;
    void set_pulleys(Vec2 pulley_a, Vec2 pulley_b) const;
    void set_ratio(float ratio) const;
    void set_length(float length) const;  ///< Change it every frame to reel in or out.
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::PulleyJoint> : rigid::detail::HandleHash {};
