// Names that are spelt alike.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace rigid::inline v1::io::detail {

/// In lower case and without separators, so that "One way", "one_way" and "oneWay" are the same.
[[nodiscard]] std::string folded(std::string_view name);
[[nodiscard]] std::size_t edit_distance(std::string_view from, std::string_view to);
/// The choice that takes the fewest edits to reach.
[[nodiscard]] std::string_view nearest(std::string_view word, std::span<const std::string_view> choices);

}  // namespace rigid::inline v1::io::detail
