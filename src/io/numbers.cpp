#include "io/numbers.hpp"

#include <rigid/math/scalar.hpp>

#include <charconv>
#include <limits>

#ifndef __cpp_lib_to_chars
#include <locale>
#include <sstream>
#endif

#include "io/text.hpp"

namespace rigid::inline v1::io::detail {
namespace {

template <class Number, class... Base>
std::optional<Number> parse_all(std::string_view text, Base... base) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

template <class Real>
std::optional<Real> parse_real(std::string_view text) {
#ifdef __cpp_lib_to_chars
    const std::optional<Real> number = parse_all<Real>(trimmed(text));
#else
    std::istringstream stream{std::string(trimmed(text))};
    stream.imbue(std::locale::classic());
    Real read{};
    const std::optional<Real> number = stream >> read && stream.eof() ? std::optional{read} : std::nullopt;
#endif
    return number && absolute(*number) <= std::numeric_limits<Real>::max() ? number : std::nullopt;
}

}  // namespace

std::optional<double> parse_double(std::string_view text) { return parse_real<double>(text); }

std::optional<float> parse_float(std::string_view text) {
    // Directly, since rounding to double first changes a few. What underflows a float is zero.
    if (const std::optional<float> number = parse_real<float>(text)) return number;
    const std::optional<double> wide = parse_double(text);
    return wide && absolute(*wide) < 1 ? std::optional{static_cast<float>(*wide)} : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    if (const auto whole = parse_all<std::int64_t>(trimmed(text))) return whole;
    const std::optional<double> real = parse_double(text);
    if (!real || absolute(*real) >= 0x1p53) return std::nullopt;
    const auto whole = static_cast<std::int64_t>(*real);
    return static_cast<double>(whole) == *real ? std::optional{whole} : std::nullopt;
}

std::optional<std::uint64_t> parse_bits(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with("0x") || text.starts_with("0X")) return parse_all<std::uint64_t>(text.substr(2), 16);
    if (const auto bits = parse_all<std::uint64_t>(text)) return bits;
    const std::optional<std::int64_t> whole = parse_integer(text);
    return whole >= 0 ? std::optional{static_cast<std::uint64_t>(*whole)} : std::nullopt;
}

std::optional<bool> parse_flag(std::string_view text) {
    text = trimmed(text);
    if (text == "1" || folded(text) == "true") return true;
    if (text == "0" || folded(text) == "false") return false;
    return std::nullopt;
}

}  // namespace rigid::inline v1::io::detail
