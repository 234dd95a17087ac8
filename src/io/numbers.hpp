// Numbers from text, whatever the locale, and the ranges that they must lie in.
#pragma once

#include <fmt/format.h>
#include <rigid/limits.hpp>
#include <rigid/math/vec2.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rigid::inline v1::io::detail {

struct Interval {
    float lowest = 0, highest = 0;

    [[nodiscard]] constexpr bool holds(float value) const { return value >= lowest && value <= highest; }
    [[nodiscard]] constexpr bool holds(Vec2 value) const { return holds(value.x) && holds(value.y); }
    [[nodiscard]] std::string wording() const {
        return lowest == -unlimited ? "a number" : fmt::format("a number from {:g} to {:g}", lowest, highest);
    }
};

inline constexpr Interval any_float{-unlimited, unlimited};
inline constexpr Interval any_magnitude{-max_magnitude, max_magnitude};
inline constexpr Interval any_coordinate{-max_coordinate, max_coordinate};
inline constexpr Interval any_size{0, max_coordinate};
inline constexpr Interval any_extent{min_shape_size, max_coordinate};  ///< Of a box or a circle.

// Each takes the whole text, less the white space around it. Results are finite.
[[nodiscard]] std::optional<float> parse_float(std::string_view text);
[[nodiscard]] std::optional<double> parse_double(std::string_view text);
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);  ///< "3.0" too.
[[nodiscard]] std::optional<std::uint64_t> parse_bits(std::string_view text);    ///< Decimal, or hex after "0x".
[[nodiscard]] std::optional<bool> parse_flag(std::string_view text);

}  // namespace rigid::inline v1::io::detail
