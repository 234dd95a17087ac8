#include "sim/sim.hpp"

#include <fmt/format.h>
#include <rigid/svg.hpp>

#include <chrono>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>

#include "cli/arguments.hpp"
#include "scenes/registry.hpp"

namespace rigid::cli {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;
using scenes::Parameters;
using scenes::Scene;
using scenes::Simulation;

cxxopts::Options sim_options() {
    cxxopts::Options options("rigid-sim", "Simulates a scene without a window and prints the result.");
    options.custom_help("SCENE [OPTION...]");
    auto add = options.add_options();
    add("dump", "Print every body and joint instead of the summary");
    add("hash", "Print the hash of the final state instead of the summary");
    add("svg", "Write a picture of the final state", cxxopts::value<std::string>(), "FILE");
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

std::string summary(const Scene& scene, const Parameters& parameters, Simulation& simulation, Milliseconds took) {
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
    row("hash", fmt::format("{:016x}", world.hash()));
    if (scene.steps == scenes::find_scene(scene.name)->steps) row("result", simulation.sound() ? "sound" : "UNSOUND");
    return text;
}

void save_picture(const Scene& scene, const World& world, bool framed, const std::string& path) {
    SvgDraw picture({.y_down = scene.y_down()});
    if (framed) picture.options.view = scene.view;
    world.draw(picture);
    picture.save(path);
}

void simulate(const cxxopts::ParseResult& given, const Console& console) {
    const auto& names = given.unmatched();
    if (names.empty()) throw std::invalid_argument("name a scene, such as pyramid (--list shows all)");
    if (names.size() > 1) throw std::invalid_argument(fmt::format("\"{}\" is extra; name one scene", names[1]));
    const Scene scene = choose_scene(scenes::all_scenes(), names[0], given);
    Parameters parameters = choose_parameters(scene, given);

    Simulation simulation(scene, parameters);
    const Milliseconds took = run_to_end(scene, simulation, console);

    const bool dump = given["dump"].as<bool>();
    const bool hash = given["hash"].as<bool>();
    if (dump) *console.out << simulation.world().dump();
    if (hash) *console.out << fmt::format("{:016x}\n", simulation.world().hash());
    if (!dump && !hash) *console.out << summary(scene, parameters, simulation, took);
    if (given.count("svg") == 0) return;
    const auto& path = given["svg"].as<std::string>();
    save_picture(scene, simulation.world(), given.count("set") == 0, path);
    if (!dump && !hash) *console.out << "Wrote " << path << '\n';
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
        } else {
            simulate(given, console);
        }
        return 0;
    });
}

}  // namespace rigid::cli
