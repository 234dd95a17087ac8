#pragma once

#include <rigid/joint.hpp>

namespace rigid::inline v1 {

struct WeldDef {
    Body a{}, b{};
    Anchor anchor{};
    Spring spring{};  ///< Makes the angle bendy.

    friend bool operator==(const WeldDef&, const WeldDef&) = default;
};

class WeldJoint : public Joint {
public:
    static constexpr JointKind joint_kind = JointKind::Weld;

    [[nodiscard]] float angle() const;  ///< How far it is bent.

    [[nodiscard]] Spring spring() const;
    void set_spring(Spring spring) const;
};

}  // namespace rigid::inline v1

template <>
struct std::hash<rigid::WeldJoint> : rigid::detail::HandleHash {};
