// Numbers as text, for the header-only modules, which do without fmt.
#pragma once

#include <rigid/detail/bit_cast.hpp>
#include <rigid/math/vec2.hpp>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR {

/// With a point, whatever the locale has.
[[nodiscard]] inline std::string in_words(double value, int digits = 6) {
    std::array<char, 40> buffer{};
    std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, value == 0 ? 0.0 : value);
    std::string words = buffer.data();
    if (const auto comma = words.find(','); comma != std::string::npos) words[comma] = '.';
    return words;
}

/// With the digits that tell it from every other float.
[[nodiscard]] inline std::string in_words(float value) {
    if (is_finite(value)) {
        int digits = 6;
        for (std::array<char, 40> buffer{}; digits < 9; ++digits) {
            std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, static_cast<double>(value));
            if (std::strtof(buffer.data(), nullptr) == value) break;
        }
        return in_words(static_cast<double>(value), digits);
    }
    const volatile auto bits = detail::bit_cast<std::uint32_t>(value);  // Volatile for the reason that is_finite has.
    if (bits << 9U != 0) return "nan";
    return bits >> 31U != 0 ? "-inf" : "inf";
}

[[nodiscard]] inline std::string in_words(Vec2 value) {
    return '(' + in_words(value.x) + ", " + in_words(value.y) + ')';
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR
