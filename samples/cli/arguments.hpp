// The options with which a command line chooses and changes a scene. Mistakes throw std::invalid_argument.
#pragma once

#include <cxxopts.hpp>

#include <string>
#include <string_view>

#include "cli/options.hpp"
#include "scenes/scene.hpp"

namespace rigid::cli {

/// Adds --steps, --threads, --simd, --list and --help.
void add_common_options(cxxopts::Options& options);

/// With --steps, --threads and --simd applied.
[[nodiscard]] scenes::Scene with_options(scenes::Scene scene, const cxxopts::ParseResult& given);
/// The scene of this name, likewise.
[[nodiscard]] scenes::Scene choose_scene(std::span<const scenes::Scene> choices, std::string_view name,
                                         const cxxopts::ParseResult& given);

/// With each --set applied; empty if there is none.
[[nodiscard]] scenes::Parameters choose_parameters(const scenes::Scene& scene, const cxxopts::ParseResult& given);

[[nodiscard]] std::string scene_list(std::span<const scenes::Scene> choices);

}  // namespace rigid::cli
