#include "sim/sim.hpp"

#include <fmt/format.h>
#include <rigid/io/scene_file.hpp>
#include <rigid/svg.hpp>

#include <chrono>
#include <filesystem>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "files/file_scene.hpp"
#include "scenes/registry.hpp"

namespace rigid::cli {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;
using scenes::FileScene;
using scenes::Parameters;
using scenes::Scene;
using scenes::Simulation;

cxxopts::Options sim_options() {
    cxxopts::Options options("rigid-sim", "Simulates a scene, a scene file, or a Tiled or LDtk map without a window.");
    options.custom_help("SCENE|FILE [OPTION...]");
    auto add = options.add_options();
    add("dump", "Print every body and joint instead of the summary");
    add("hash", "Print the hash of the final state instead of the summary");
    add("svg", "Write a picture of the final state", cxxopts::value<std::string>(), "FILE");
    add("names", "Label the bodies in the picture");
    add("save", "Write the final state as a scene file", cxxopts::value<std::string>(), "FILE");
    add("layers", "List a map's layers instead of running it");
    add("explain", "Say why each layer of a map does or does not collide, instead of running it");
    add("level", "Load this level of a project or world; may be repeated", cxxopts::value<std::string>(), "NAME");
    add("project", "Take a Tiled map's classes and enums from this project", cxxopts::value<std::string>(), "FILE");
    add("set", "Change one of the scene's parameters, which the summary lists", cxxopts::value<std::string>(),
        "NAME=VALUE");
    add_common_options(options);
    return options;
}

Milliseconds run_to_end(const Scene& scene, Simulation& simulation, const Console& console) {
    Progress progress(console, std::string(scene.name), scene.steps);
    const auto start = std::chrono::steady_clock::now();
    while (simulation.steps() < scene.steps) {
        simulation.step();
        progress.show(simulation.steps());
    }
    return std::chrono::steady_clock::now() - start;
}

std::string summary(const Scene& scene, const Parameters& parameters, Simulation& simulation, Milliseconds took,
                    bool judged) {
    const World& world = simulation.world();
    const Stats stats = world.stats();
    std::string text = fmt::format("{}: {}\n", scene.name, scene.description);
    const auto row = [&](std::string_view label, std::string_view value) {
        text += fmt::format("  {:10} {}\n", label, value);
    };

    for (const scenes::Parameter& knob : parameters.all()) {
        row("parameter", fmt::format("{}={} ({} to {})", knob.name, knob.value, knob.lower, knob.upper));
    }
    row("steps",
        fmt::format("{} ({:.1f} s at {} Hz)", scene.steps, static_cast<float>(scene.steps) / world.hz(), world.hz()));
    row("bodies", fmt::format("{} ({} awake, {} asleep)", stats.bodies, stats.awake_bodies, stats.sleeping_bodies));
    row("contacts", std::to_string(stats.contacts));
    row("joints", std::to_string(stats.joints));
    if (scene.steps > 0)
        row("time", fmt::format("{:.3f} ms a step ({})", took.count() / scene.steps, to_string(world.simd())));
    row("hash", fmt::format("{:016x}", simulation.hash()));
    if (judged) row("result", simulation.sound() ? "sound" : "UNSOUND");
    return text;
}

void save_picture(const Scene& scene, const Simulation& simulation, const cxxopts::ParseResult& given) {
    SvgDraw picture({.y_axis = scene.y_down() ? YAxis::Down : YAxis::Up});
    if (given.count("set") == 0) picture.options.view = scene.view;
    picture.options.names = given["names"].as<bool>();
    simulation.draw(picture);
    picture.save(given["svg"].as<std::string>());
}

const std::string& subject_of(const cxxopts::ParseResult& given) {
    const auto& names = given.unmatched();
    if (names.empty()) throw std::invalid_argument("name a scene, such as pyramid (--list shows all), or a file");
    if (names.size() > 1) throw std::invalid_argument(fmt::format("\"{}\" is extra; name one scene", names[1]));
    return names[0];
}

bool is_path(const std::string& name) {
    std::error_code ignored;
    return scenes::find_scene(name) == nullptr &&
           (name.find_first_of("./\\") != std::string::npos || std::filesystem::is_regular_file(name, ignored));
}

std::optional<FileScene> file_of(const cxxopts::ParseResult& given) {
    const std::vector<std::string> levels = values_of(given, "level");
    std::vector<std::filesystem::path> files;
    const std::string project = given.count("project") > 0 ? given["project"].as<std::string>() : "";
    if (is_path(subject_of(given))) return scenes::open_file_scene(subject_of(given), files, levels, project).value();
    for (const std::string option : {"level", "project", "explain"}) {
        if (given.count(option) > 0) throw std::invalid_argument("--" + option + " needs the path of a map");
    }
    return std::nullopt;
}

void explain(const cxxopts::ParseResult& given, const Console& console) {
    const std::optional<FileScene> file = file_of(given);
    if (!file || file->report.empty()) throw std::invalid_argument("--explain needs a map that has layers");
    *console.out << file->report;
}

void simulate(const cxxopts::ParseResult& given, const Console& console) {
    const std::optional<FileScene> file = file_of(given);
    const Scene scene =
        file ? with_options(file->scene, given) : choose_scene(scenes::all_scenes(), subject_of(given), given);
    Parameters parameters = choose_parameters(scene, given);

    Simulation simulation(scene, parameters);
    if (file) file->populate(simulation.world());
    if (given.count("save") > 0 && simulation.script().dump)
        throw std::invalid_argument("--save cannot put an arcade world in a scene file");
    const Milliseconds took = run_to_end(scene, simulation, console);

    const bool dump = given["dump"].as<bool>();
    const bool hash = given["hash"].as<bool>();
    const bool judged = !file && scene.steps == scenes::find_scene(scene.name)->steps;
    if (dump) *console.out << simulation.dump();
    if (hash) *console.out << fmt::format("{:016x}\n", simulation.hash());
    if (!dump && !hash) *console.out << summary(scene, parameters, simulation, took, judged);
    if (!dump && !hash && file && file->passed_over > 0)
        *console.out << fmt::format("Parts of the map were passed over: {} (--explain lists them)\n",
                                    file->passed_over);
    if (given.count("svg") > 0) save_picture(scene, simulation, given);
    if (given.count("save") > 0) io::save_scene(simulation.world(), given["save"].as<std::string>()).value();
    for (const char* output : {"svg", "save"}) {
        if (!dump && !hash && given.count(output) > 0)
            *console.out << "Wrote " << given[output].as<std::string>() << '\n';
    }
}

void list_layers(const cxxopts::ParseResult& given, const Console& console) {
    if (!is_path(subject_of(given))) throw std::invalid_argument("--layers needs the path of a map");
    if (given.arguments().size() > 1) throw std::invalid_argument("--layers runs nothing, and takes no other option");
    *console.out << scenes::layer_table(io::load_map(subject_of(given)).value());
}

}  // namespace

int run_sim(Arguments arguments, const Console& console) {
    return run_and_report("rigid-sim", console, [&] {
        cxxopts::Options options = sim_options();
        const cxxopts::ParseResult given = parse(options, arguments);
        if (given["help"].as<bool>()) {
            *console.out << options.help();
        } else if (given["list"].as<bool>()) {
            *console.out << scene_list(scenes::all_scenes());
        } else if (given["layers"].as<bool>()) {
            list_layers(given, console);
        } else if (given["explain"].as<bool>()) {
            explain(given, console);
        } else {
            simulate(given, console);
        }
        return 0;
    });
}

}  // namespace rigid::cli
