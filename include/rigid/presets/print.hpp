// The presets' values as text, as <rigid/print.hpp> has the core's. The wording may change.
#pragma once

#include <rigid/detail/field_list.hpp>
#include <rigid/presets.hpp>

#include <iosfwd>
#include <string>
#include <string_view>

namespace rigid::inline v1::presets::inline RIGID_FLAVOR {

[[nodiscard]] inline std::string_view to_string(Facing facing) noexcept {
    return detail::enum_name({"right", "left"}, facing);
}

[[nodiscard]] inline std::string_view to_string(DrivenWheels driven) noexcept {
    return detail::enum_name({"rear", "front", "both"}, driven);
}

[[nodiscard]] inline std::string_view to_string(RagdollPart part) noexcept {
    const auto index = static_cast<std::size_t>(part);
    return index < ragdoll_part_count ? detail::preset::bones[index].name : "invalid";
}

[[nodiscard]] inline std::string_view to_string(RagdollJoint joint) noexcept {
    const auto index = static_cast<std::size_t>(joint);
    return index < ragdoll_joint_count ? detail::preset::hinges[index].name : "invalid";
}

[[nodiscard]] inline std::string to_string(const RagdollPose& pose) {
    detail::FieldList fields;
    for (const detail::preset::Hinge& hinge : detail::preset::hinges) fields.add(hinge.name, pose.*hinge.angle);
    return fields.text();
}

/// A template, so that a game's own operator for one of these types is preferred.
template <class Traits, class T>
    requires requires(const T& value) { presets::to_string(value); }
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const T& value) {
    return out << presets::to_string(value);
}

}  // namespace rigid::inline v1::presets::inline RIGID_FLAVOR
