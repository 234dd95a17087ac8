// Encodings, paths, names and quotations.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace rigid::inline v1::io::detail {

/// Of JSON or XML: UTF-16 is converted, and all else is left for the parser to judge.
[[nodiscard]] std::string to_utf8(std::string bytes);
/// How many bytes are UTF-8 before the first that is not.
[[nodiscard]] std::size_t valid_utf8(std::string_view text);

[[nodiscard]] std::string path_text(const std::filesystem::path& path);  ///< UTF-8, with forward slashes.
[[nodiscard]] std::filesystem::path text_path(std::string_view text);

[[nodiscard]] std::string_view trimmed(std::string_view text);
/// In lower case and without separators, so that "One way", "one_way" and "oneWay" are the same.
[[nodiscard]] std::string folded(std::string_view name);
/// How many letters of the longer name lie between the start and the end that the two share.
[[nodiscard]] std::size_t letters_apart(std::string_view one, std::string_view other);
[[nodiscard]] std::string_view nearest(std::string_view word, std::span<const std::string_view> choices);

/// In quotes, escaped and cut short, for a message.
[[nodiscard]] std::string excerpt(std::string_view text);
/// With control characters as \xNN, so that a path cannot steer a terminal or forge a line of a log.
[[nodiscard]] std::string without_controls(std::string_view text);

}  // namespace rigid::inline v1::io::detail
