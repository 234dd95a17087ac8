#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>

namespace rigid::inline v1::io::detail {
namespace {

const auto& utf16_codec() {
    return std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic());
}

}  // namespace

std::string to_utf8(std::string bytes) {
    // Without a byte order mark, the first character is ASCII.
    const bool big = bytes.starts_with("\xfe\xff") || bytes.starts_with('\0');
    if (big || bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == 0)) {
        const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at ^ (big ? 0U : 1U)]); };
        std::u16string units;
        for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
            units += static_cast<char16_t>(256 * byte(at) + byte(at + 1));
        std::u8string text(3 * units.size(), 0);
        std::mbstate_t state{};
        const char16_t* read = nullptr;
        char8_t* end = nullptr;
        // It stops at a lone surrogate, and the parser then reports that place.
        utf16_codec().out(state, units.data(), units.data() + units.size(), read, text.data(),
                          text.data() + text.size(), end);
        bytes.assign(text.data(), end);
    }
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
    return bytes;
}

std::size_t valid_utf8(std::string_view text) {
    std::mbstate_t state{};
    const auto* start = reinterpret_cast<const char8_t*>(text.data());
    return static_cast<std::size_t>(utf16_codec().length(state, start, start + text.size(), text.size()));
}

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path text_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string_view trimmed(std::string_view text) {
    const auto is_space = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string folded(std::string_view name) {
    std::string result;
    for (const char letter : name) {
        if (letter == ' ' || letter == '_' || letter == '-') continue;
        result += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return result;
}

std::size_t letters_apart(std::string_view one, std::string_view other) {
    const std::string a = folded(one.substr(0, 100)), b = folded(other.substr(0, 100));
    const auto [start_a, start_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    const auto [end_a, end_b] =
        std::mismatch(a.rbegin(), std::reverse_iterator(start_a), b.rbegin(), std::reverse_iterator(start_b));
    const auto [fewer, more] = std::minmax({end_a.base() - start_a, end_b.base() - start_b});
    // A part of a longer name, as "damping" is, counts as a slip or two.
    return static_cast<std::size_t>(fewer == 0 && a.size() > 2 && b.size() > a.size() && more > 2 ? 2 : more);
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> choices) {
    const auto best = std::min_element(choices.begin(), choices.end(), [&](std::string_view a, std::string_view b) {
        return letters_apart(word, a) < letters_apart(word, b);
    });
    return best != choices.end() ? *best : "";
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 80;
    return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string without_controls(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_c1 = byte >= 0x80 && byte < 0xa0 && result.ends_with('\xc2');
        if (is_c1) result.pop_back();
        is_c1 || byte < 0x20 || byte == 0x7f ? result += fmt::format("\\x{:02x}", byte) : result += letter;
    }
    return result;
}

}  // namespace rigid::inline v1::io::detail
