// A joint of any kind, for scene files.
#pragma once

#include <rigid/engine/joint_kinds/settings.hpp>

namespace rigid::inline v1::detail {

struct JointPlace {
    Body a{}, b{};
    Anchor anchor_a{}, anchor_b{};
    std::optional<double> reference_angle{};  ///< Default: as the bodies stand.
};

[[nodiscard]] JointSettings settings_of(Joint joint);
Joint add_any_joint(World& world, const JointPlace& place, const JointSettings& settings, const JointDef& common);

}  // namespace rigid::inline v1::detail
