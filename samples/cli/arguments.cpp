#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <stdexcept>

namespace rigid::cli {
namespace {

using scenes::Parameters;
using scenes::Scene;

/// Those that hold the first three letters of the given one.
std::string similar_names(std::span<const Scene> choices, std::string_view name) {
    std::set<std::string_view> names;
    for (const Scene& scene : choices) {
        if (scene.name.find(name.substr(0, 3)) != std::string_view::npos) names.insert(scene.name);
    }
    return names.empty() ? "" : fmt::format("; nearest: {}", fmt::join(names, ", "));
}

Simd simd_named(const std::string& name) {
    const std::optional<Simd> simd = simd_from_string(name);
    if (!simd)
        throw std::invalid_argument(
            fmt::format("--simd is \"{}\"; it must be auto, scalar, sse2, avx2, avx512, neon or wasm", name));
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
    add("simd", "auto, scalar, sse2, avx2, avx512, neon or wasm; all give the same bits", cxxopts::value<std::string>(),
        "NAME");
    add("list", "List the scenes");
    add("h,help", "Show this help");
}

Scene choose_scene(std::span<const Scene> choices, std::string_view name, const cxxopts::ParseResult& given) {
    const auto found = std::ranges::find(choices, name, &Scene::name);
    if (found == choices.end()) {
        throw std::invalid_argument(
            fmt::format("there is no scene \"{}\"{} (--list shows all)", name, similar_names(choices, name)));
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
