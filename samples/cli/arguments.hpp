// What the programs read from a command line. Mistakes throw std::invalid_argument.
#pragma once

#include <cxxopts.hpp>

#include <optional>
#include <string>
#include <string_view>

#include "cli/console.hpp"
#include "scenes/scene.hpp"

namespace rigid::cli {

/// Adds --steps, --threads, --simd, --list and --help.
void add_common_options(cxxopts::Options& options);
/// What is not an option is left in unmatched().
[[nodiscard]] cxxopts::ParseResult parse(cxxopts::Options& options, Arguments arguments);

/// The value of an option that was declared as a string; empty if it was not given.
[[nodiscard]] std::optional<int> whole_number(const cxxopts::ParseResult& given, const std::string& option, int least);

/// With --steps, --threads and --simd applied.
[[nodiscard]] scenes::Scene with_options(scenes::Scene scene, const cxxopts::ParseResult& given);
/// The scene of this name, likewise.
[[nodiscard]] scenes::Scene choose_scene(std::span<const scenes::Scene> choices, std::string_view name,
                                         const cxxopts::ParseResult& given);

/// With each --set applied; empty if there is none.
[[nodiscard]] scenes::Parameters choose_parameters(const scenes::Scene& scene, const cxxopts::ParseResult& given);

[[nodiscard]] std::string scene_list(std::span<const scenes::Scene> choices);

}  // namespace rigid::cli
