#pragma once

#include <rigid/io/files.hpp>

#include <optional>
#include <string_view>

namespace rigid::inline v1::io::detail {

/// Replaces the file in one step, so that a failure or a crash leaves the old one whole.
[[nodiscard]] std::optional<Error> write_atomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace rigid::inline v1::io::detail
