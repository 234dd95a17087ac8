// The presets' values as text, as <rigid/print.hpp> has the core's. The wording may change.
#pragma once

#include <rigid/presets.hpp>
#include <rigid/print.hpp>

namespace rigid::inline v1::presets {

[[nodiscard]] std::string_view to_string(Facing facing) noexcept;
[[nodiscard]] std::string_view to_string(DrivenWheels driven) noexcept;
[[nodiscard]] std::string_view to_string(RagdollPart part) noexcept;
[[nodiscard]] std::string_view to_string(RagdollJoint joint) noexcept;
[[nodiscard]] std::string to_string(const RagdollPose& pose);

/// A template, so that a game's own operator for one of these types is preferred.
template <class Traits, class T>
    requires requires(const T& value) { presets::to_string(value); }
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const T& value) {
    return out << presets::to_string(value);
}

}  // namespace rigid::inline v1::presets
