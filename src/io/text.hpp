// Encodings, quotations and line numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rigid::inline v1::io::detail {

/// From UTF-8 or UTF-16, with or without a byte order mark, or from XML that declares Latin-1. What is none of those
/// comes back as it is.
[[nodiscard]] std::string to_utf8(std::string_view bytes);
/// The bytes of the first character; zero if it is not UTF-8.
[[nodiscard]] std::size_t character_size(std::string_view text);
/// Where the first byte is that cannot be part of a text file.
[[nodiscard]] std::optional<std::size_t> first_bad_byte(std::string_view text);

[[nodiscard]] std::string path_text(const std::filesystem::path& path);  ///< UTF-8, with forward slashes.
[[nodiscard]] std::filesystem::path text_path(std::string_view text);

[[nodiscard]] std::string_view trimmed(std::string_view text);
/// As a JSON string. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);
/// The same, cut short for a message.
[[nodiscard]] std::string excerpt(std::string_view text);

/// Turns offsets into line numbers, quickly if they are near each other.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}
    [[nodiscard]] std::uint32_t line_at(std::size_t offset);

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    std::uint32_t line_ = 1;
};

}  // namespace rigid::inline v1::io::detail
