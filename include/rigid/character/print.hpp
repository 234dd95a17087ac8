// A character's values as text, as <rigid/print.hpp> has the core's. The wording may change.
#pragma once

#include <rigid/character/types.hpp>
#include <rigid/print.hpp>

#include <concepts>

namespace rigid::inline v1 {

[[nodiscard]] std::string_view to_string(CharacterShape shape) noexcept;
[[nodiscard]] std::string to_string(const CharacterInput& input);
[[nodiscard]] std::string to_string(const CharacterContact& contact);
[[nodiscard]] std::string to_string(const CharacterSettings& settings);
[[nodiscard]] std::string to_string(const CharacterState& state);

/// A template, so that a game's own operator for one of these types is preferred.
template <class Traits, class T>
    requires std::same_as<T, CharacterShape> || std::same_as<T, CharacterInput> || std::same_as<T, CharacterContact> ||
             std::same_as<T, CharacterSettings> || std::same_as<T, CharacterState>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const T& value) {
    return out << to_string(value);
}

}  // namespace rigid::inline v1
