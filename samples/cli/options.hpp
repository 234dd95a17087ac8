// Reads a command line. Mistakes throw std::invalid_argument.
#pragma once

#include <cxxopts.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/console.hpp"

namespace rigid::cli {

/// What is not an option is left in unmatched().
[[nodiscard]] cxxopts::ParseResult parse(cxxopts::Options& options, Arguments arguments);

/// The value of an option that was declared as a string; empty if it was not given.
[[nodiscard]] std::optional<int> whole_number(const cxxopts::ParseResult& given, const std::string& option, int least);

/// Of an option that may be repeated, in order.
[[nodiscard]] std::vector<std::string> values_of(const cxxopts::ParseResult& given, std::string_view option);

}  // namespace rigid::cli
