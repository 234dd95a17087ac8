#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <utility>
#include <vector>

namespace rigid::cli {
namespace {

using scenes::Parameters;
using scenes::Scene;

/// Levenshtein's, a row at a time.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < to.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i] ? 0 : 1);
            diagonal = std::exchange(row[i + 1], std::min({replaced, row[i] + 1, row[i + 1] + 1}));
        }
    }
    return row.back();
}

/// Names that hold the given one come first.
std::string nearest_names(std::span<const Scene> choices, std::string_view name) {
    std::vector<std::pair<std::size_t, std::string_view>> ranked;
    for (const Scene& scene : choices) {
        const bool holds = scene.name.find(name) != std::string_view::npos;
        ranked.emplace_back(holds ? 0 : edit_distance(name, scene.name), scene.name);
    }
    std::ranges::sort(ranked);
    std::string names;
    for (std::size_t i = 0; i < ranked.size() && i < 3 && ranked[i].first <= ranked[0].first + 1; ++i) {
        names.append(i == 0 ? "" : ", ").append(ranked[i].second);
    }
    return names;
}

Simd simd_named(const std::string& name) {
    const std::optional<Simd> simd = simd_from_string(name);
    if (!simd)
        throw std::invalid_argument(
            fmt::format("--simd is \"{}\"; it must be auto, scalar, sse2, avx2, neon or wasm", name));
    if (!is_supported(*simd)) throw std::runtime_error(fmt::format("this build or processor has no {}", name));
    return *simd;
}

void assign(Parameters& parameters, const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    std::istringstream text(equals == std::string::npos ? "" : assignment.substr(equals + 1));
    float value = 0;
    if (!(text >> value) || !text.eof()) {
        throw std::invalid_argument(fmt::format("--set is \"{}\"; it must be NAME=NUMBER", assignment));
    }
    parameters.set(assignment.substr(0, equals), value);
}

}  // namespace

void add_common_options(cxxopts::Options& options) {
    options.set_width(100);
    auto add = options.add_options();
    add("steps", "Steps to run (default: the scene's own)", cxxopts::value<std::string>(), "N");
    add("threads", "The most that a step may use; all give the same bits", cxxopts::value<std::string>(), "N");
    add("simd", "auto, scalar, sse2, avx2, neon or wasm; all give the same bits", cxxopts::value<std::string>(),
        "NAME");
    add("list", "List the scenes");
    add("h,help", "Show this help");
}

Scene choose_scene(std::span<const Scene> choices, std::string_view name, const cxxopts::ParseResult& given) {
    const auto found = std::ranges::find(choices, name, &Scene::name);
    if (found == choices.end()) {
        throw std::invalid_argument(fmt::format("there is no scene \"{}\"; nearest: {} (--list shows all)", name,
                                                nearest_names(choices, name)));
    }
    return with_options(*found, given);
}

Scene with_options(Scene scene, const cxxopts::ParseResult& given) {
    scene.steps = whole_number(given, "steps", 0).value_or(scene.steps);
    scene.world.threads = whole_number(given, "threads", 1).value_or(scene.world.threads);
    if (given.count("simd") > 0) scene.world.simd = simd_named(given["simd"].as<std::string>());
    return scene;
}

Parameters choose_parameters(const Scene& scene, const cxxopts::ParseResult& given) {
    Parameters parameters;
    if (given.count("set") == 0) return parameters;
    const scenes::Simulation declaring(scene, parameters);
    for (const std::string& assignment : values_of(given, "set")) assign(parameters, assignment);
    return parameters;
}

std::string scene_list(std::span<const Scene> choices) {
    std::string text;
    for (const Scene& scene : choices) text += fmt::format("{:14} {}\n", scene.name, scene.description);
    return text;
}

}  // namespace rigid::cli
