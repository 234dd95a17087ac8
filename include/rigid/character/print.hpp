// A character's values as text, as <rigid/print.hpp> has the core's. The wording may change.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/detail/field_list.hpp>

#include <concepts>
#include <iosfwd>
#include <string>
#include <string_view>

namespace rigid::inline v1::inline RIGID_FLAVOR {

[[nodiscard]] inline std::string_view to_string(CharacterShape shape) noexcept {
    return detail::enum_name({"capsule", "box"}, shape);
}

[[nodiscard]] inline std::string to_string(const CharacterInput& input) {
    return detail::FieldList{}.add("velocity", input.velocity).add("jump", input.jump).add("drop", input.drop).text();
}

[[nodiscard]] inline std::string to_string(const CharacterContact& contact) {
    return detail::FieldList{}
        .add("body", contact.body)
        .add("collider", contact.collider)
        .add("point", contact.point)
        .add("normal", contact.normal)
        .add("velocity", contact.velocity)
        .text();
}

[[nodiscard]] inline std::string to_string(const CharacterSettings& settings) {
    return detail::FieldList{}
        .add("jump_height", settings.jump_height)
        .add("jump_cut", settings.jump_cut)
        .add("coyote_time", settings.coyote_time)
        .add("jump_buffer", settings.jump_buffer)
        .add("acceleration", settings.acceleration)
        .add("air_acceleration", settings.air_acceleration)
        .add("gravity_scale", settings.gravity_scale)
        .add("max_fall_speed", settings.max_fall_speed)
        .add("max_slope", settings.max_slope)
        .add("step_height", settings.step_height)
        .add("snap_distance", settings.snap_distance)
        .add("mass", settings.mass)
        .add("push_force", settings.push_force)
        .text();
}

[[nodiscard]] inline std::string to_string(const CharacterState& state) {
    return detail::FieldList{}
        .add("body", state.body)
        .add("shape", state.shape)
        .add("size", state.size)
        .add("step", state.step)
        .add("position", state.position)
        .add("own_velocity", state.own_velocity)
        .add("carried", state.carried)
        .add("coyote_left", state.coyote_left)
        .add("buffer_left", state.buffer_left)
        .add("jump_held", state.jump_held)
        .add("jumping", state.jumping)
        .add("settings", state.settings)
        .text();
}

/// A template, so that a game's own operator for one of these types is preferred.
template <class Traits, class T>
    requires std::same_as<T, CharacterShape> || std::same_as<T, CharacterInput> || std::same_as<T, CharacterContact> ||
             std::same_as<T, CharacterSettings> || std::same_as<T, CharacterState>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const T& value) {
    return out << to_string(value);
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
