// Numbers from text, whatever the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rigid::inline v1::io::detail {

// Each takes the whole text, less the white space around it. Results are finite.
[[nodiscard]] std::optional<float> parse_float(std::string_view text);
[[nodiscard]] std::optional<double> parse_double(std::string_view text);
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);  ///< "3.0" too.
[[nodiscard]] std::optional<std::uint64_t> parse_bits(std::string_view text);    ///< Decimal, or hex after "0x".
[[nodiscard]] std::optional<bool> parse_flag(std::string_view text);

}  // namespace rigid::inline v1::io::detail
