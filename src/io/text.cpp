#include "io/text.hpp"

#include <fmt/format.h>
#include <rigid/math/scalar.hpp>

#include "io/words.hpp"

namespace rigid::inline v1::io::detail {
namespace {

unsigned byte_at(std::string_view text, std::size_t index) { return static_cast<unsigned char>(text[index]); }

void append_character(std::string& text, std::uint32_t code) {
    if (code < 0x80) return text.push_back(static_cast<char>(code));
    unsigned rest = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>((0xff80U >> rest) | (code >> (6 * rest)));
    while (rest-- > 0) text += static_cast<char>(0x80U | ((code >> (6 * rest)) & 0x3fU));
}

/// A lone surrogate or half a unit gives bytes that first_bad_byte() finds.
std::string from_utf16(std::string_view bytes, std::size_t high_byte) {
    const auto unit = [&](std::size_t at) {
        return at + 1 < bytes.size() ? (byte_at(bytes, at + high_byte) << 8U) | byte_at(bytes, at + 1 - high_byte) : 0;
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        std::uint32_t code = unit(at);
        if (code >> 10U == 0x36 && unit(at + 2) >> 10U == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit(at) & 0x3ffU);
        }
        append_character(text, code);
    }
    return text;
}

bool declares_latin1(std::string_view bytes) {
    if (!bytes.starts_with("<?xml")) return false;
    const std::string declaration = folded(bytes.substr(0, minimum(bytes.find('>'), std::size_t{100})));
    return declaration.find("iso88591") != std::string::npos || declaration.find("latin1") != std::string::npos;
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xef\xbb\xbf")) return std::string(bytes.substr(3));
    if (bytes.starts_with("\xff\xfe")) return from_utf16(bytes.substr(2), 1);
    if (bytes.starts_with("\xfe\xff")) return from_utf16(bytes.substr(2), 0);
    // XML and JSON begin with an ASCII character.
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return from_utf16(bytes, bytes[0] == 0 ? 0 : 1);
    if (!declares_latin1(bytes)) return std::string(bytes);
    std::string text;
    for (const char byte : bytes) append_character(text, static_cast<unsigned char>(byte));
    return text;
}

std::size_t character_size(std::string_view text) {
    const unsigned first = byte_at(text, 0);
    if (first < 0x80) return 1;
    const std::size_t size = 2 + (first >= 0xe0 ? 1 : 0) + (first >= 0xf0 ? 1 : 0);
    if (first < 0xc2 || first > 0xf4 || size > text.size()) return 0;
    std::uint32_t code = first & (0x7fU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        if (byte_at(text, i) >> 6U != 2) return 0;
        code = (code << 6U) | (byte_at(text, i) & 0x3fU);
    }
    const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    return overlong || code >> 11U == 0x1b || code > 0x10ffff ? 0 : size;
}

std::optional<std::size_t> first_bad_byte(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t size = character_size(text.substr(at));
        if (size == 0 || text[at] == 0) return at;
        at += size;
    }
    return std::nullopt;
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

std::string json_string(std::string_view text) {
    std::string result = "\"";
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        const unsigned first = byte_at(text, 0);
        if (first == '"' || first == '\\') result += '\\';
        if (first == '\n') {
            result += "\\n";
        } else if (first < 0x20 || first == 0x7f) {
            result += fmt::format("\\u{:04x}", first);
        } else {
            result += size > 0 ? text.substr(0, size) : "\xef\xbf\xbd";
        }
        text.remove_prefix(maximum(size, std::size_t{1}));
    }
    return result + '"';
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 80;
    return json_string(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

std::uint32_t LineCounter::line_at(std::size_t offset) {
    const auto ends_line = [&](std::size_t at) {
        return text_[at] == '\n' || (text_[at] == '\r' && !text_.substr(at + 1).starts_with('\n'));
    };
    offset = minimum(offset, text_.size());
    while (offset_ < offset) line_ += ends_line(offset_++) ? 1 : 0;
    while (offset_ > offset) line_ -= ends_line(--offset_) ? 1 : 0;
    return line_;
}

}  // namespace rigid::inline v1::io::detail
