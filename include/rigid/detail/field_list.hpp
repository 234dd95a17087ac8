#pragma once

#include <rigid/detail/words.hpp>
#include <rigid/print.hpp>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// Writes a value as print.hpp does: `{column=2 row=3}`.
class FieldList {
public:
    template <class T>
    FieldList& add(std::string_view name, const T& value) {
        words_.append(words_.empty() ? "" : " ").append(name).append("=").append(text_of(value));
        return *this;
    }
    [[nodiscard]] std::string text() const { return '{' + words_ + '}'; }

private:
    template <class T>
    [[nodiscard]] static std::string text_of(const T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            return value ? "true" : "false";
        } else if constexpr (std::is_same_v<T, float>) {
            return in_words(value);
        } else if constexpr (std::is_integral_v<T>) {
            return std::to_string(value);
        } else if constexpr (requires { value.has_value(); }) {
            return value ? text_of(*value) : "none";
        } else {
            return std::string(to_string(value));
        }
    }

    std::string words_;
};

template <class Enum>
[[nodiscard]] std::string_view enum_name(std::initializer_list<const char*> names, Enum value) noexcept {
    const auto index = static_cast<std::size_t>(value);
    return index < names.size() ? names.begin()[index] : "invalid";
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
