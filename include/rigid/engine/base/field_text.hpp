// Values as text, and defs by their tables of fields: `{density=1 filter={category=0x1 ...} ...}`.
#pragma once

#include <rigid/field_table.hpp>
#include <rigid/math/vec2.hpp>

#include <fmt/format.h>

#include <string>

namespace rigid::inline v1::detail {

template <HasFields Def>
[[nodiscard]] std::string fields_text(const Def& def);

/// Any other type needs a to_string of its own.
template <class T>
[[nodiscard]] std::string text_of(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return fmt::to_string(value);
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return fmt::format("({}, {})", value.x, value.y);
    } else if constexpr (std::is_same_v<T, std::string>) {
        return '"' + value + '"';
    } else if constexpr (HasNames<T>) {
        return std::string{name_of(value)};
    } else if constexpr (HasFields<T>) {
        return fields_text(value);
    } else if constexpr (requires { value.has_value(); }) {
        return value ? text_of(*value) : "none";
    } else {
        return std::string{to_string(value)};
    }
}

inline void append_field(std::string& text, std::string_view name, std::string_view value) {
    text.append(text.size() > 1 ? " " : "").append(name).append("=").append(value);
}

template <HasFields Def>
std::string fields_text(const Def& def) {
    std::string text = "{";
    for_each_field<Def>([&]<class AnyField>(const AnyField& field) {
        const auto& value = def.*field.member;
        if constexpr (std::is_same_v<typename AnyField::Type, std::uint64_t>) {
            append_field(text, field.name, field.options.is_bit_mask ? fmt::format("{:#x}", value) : text_of(value));
        } else if constexpr (!std::is_pointer_v<typename AnyField::Type>) {
            append_field(text, field.name, text_of(value));
        }
    });
    return text + '}';
}

}  // namespace rigid::inline v1::detail
