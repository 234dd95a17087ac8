#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "arcade.hpp"
#include "calls.hpp"
#include "cli/arguments.hpp"
#include "drawing.hpp"
#include "liquid.hpp"
#include "measure.hpp"
#include "other_scenes.hpp"
#include "report.hpp"
#include "scaling.hpp"
#include "scenes/registry.hpp"
#include "snapshots.hpp"
#include "terrain.hpp"
#include "tiles.hpp"

#ifdef RIGID_BOX2D_VERSION
#include "box2d_world.hpp"
#include "scenes/speed/speed.hpp"
#endif

namespace rigid::bench {
namespace {

using scenes::Scene;

struct Plan {
    std::vector<Scene> scenes{};
    int repeats = 0;
    bool judged = false;
    bool with_box2d = false;
};

#ifdef RIGID_BOX2D_VERSION
constexpr bool has_box2d = true;
constexpr std::string_view about_box2d = "Box2D " RIGID_BOX2D_VERSION " has 4 substeps and as many threads.";

std::optional<Measurement> measure_box2d(const Scene& scene, bool judged, const cli::Console& console) {
    std::vector twins(scenes::speed_scenes<Box2dWorld>.begin(), scenes::speed_scenes<Box2dWorld>.end());
    twins.insert(twins.end(), other_scenes<Box2dWorld>.begin(), other_scenes<Box2dWorld>.end());
    auto twin = *std::ranges::find(twins, scene.name, &scenes::BasicScene<Box2dWorld>::name);
    twin.steps = scene.steps;
    twin.world.threads = scene.world.threads;
    return measure(twin, judged, console, fmt::format("{} on Box2D", scene.name));
}
#else
constexpr bool has_box2d = false;
constexpr std::string_view about_box2d = "To compare, set BOX2D_PREFIX to an installed Box2D 3.2 and build again.";

std::optional<Measurement> measure_box2d(const Scene& /*scene*/, bool /*judged*/, const cli::Console& /*console*/) {
    return std::nullopt;
}
#endif

struct Report {
    std::string_view name;
    std::string (*make)(int repeats);
};
constexpr std::array reports{Report{"arcade", arcade_report},       Report{"calls", calls_report},
                             Report{"draw", drawing_report},        Report{"scaling", scaling_report},
                             Report{"snapshots", snapshots_report}, Report{"particles", particles_report},
                             Report{"terrain", terrain_report},     Report{"tiles", tiles_report}};

std::string report_names() {
    std::string names;
    for (const Report& report : reports) names += fmt::format("{}{}", names.empty() ? "" : ", ", report.name);
    return names;
}

std::string make_report(const std::string& name, int repeats) {
    const auto* report = std::ranges::find(reports, name, &Report::name);
    if (report == reports.end())
        throw std::invalid_argument(fmt::format("--report is {}; it must be one of {}", name, report_names()));
    return report->make(repeats);
}

std::vector<Scene> every_scene() {
    std::vector<Scene> all(scenes::benchmark_scenes().begin(), scenes::benchmark_scenes().end());
    all.insert(all.end(), other_scenes<World>.begin(), other_scenes<World>.end());
    return all;
}

cxxopts::Options bench_options() {
    cxxopts::Options options("rigid-bench", "Times the speed scenes, all by default. Fails if one ends unsound.");
    options.custom_help("[SCENE...] [OPTION...]");
    auto add = options.add_options();
    add("repeats", "Runs of each scene, of which the fastest counts (default: 3)", cxxopts::value<std::string>(), "N");
    add("alone", "Leave Box2D out");
    add("others", "Take the scenes that the engine was not tuned on");
    add("report", "Measure something else instead: " + report_names(), cxxopts::value<std::string>(), "NAME");
    cli::add_common_options(options);
    return options;
}

Plan make_plan(const cxxopts::ParseResult& given) {
    Plan plan{.repeats = cli::whole_number(given, "repeats", 1).value_or(3),
              .judged = !cli::whole_number(given, "steps", 2),
              .with_box2d = has_box2d && !given["alone"].as<bool>()};
    std::vector<std::string> names = given.unmatched();
    if (names.empty()) {
        const std::span<const Scene> set =
            given["others"].as<bool>() ? other_scenes<World> : scenes::benchmark_scenes();
        for (const Scene& scene : set) names.emplace_back(scene.name);
    }
    for (const std::string& name : names) plan.scenes.push_back(cli::choose_scene(every_scene(), name, given));
    return plan;
}

/// The engines take turns, so that a spell of load on the machine slows both.
Row race(const Scene& scene, const Plan& plan, const cli::Console& console) {
    Row row{.scene = scene.name};
    for (int repeat = 0; repeat < plan.repeats; ++repeat) {
        keep_best(row.ours, measure(scene, plan.judged, console, std::string(scene.name)));
        if (auto theirs = plan.with_box2d ? measure_box2d(scene, plan.judged, console) : std::nullopt) {
            keep_best(row.box2d ? *row.box2d : row.box2d.emplace(), std::move(*theirs));
        }
    }
    return row;
}

int run_plan(const Plan& plan, const cli::Console& console) {
    std::ostream& out = *console.out;
    const Simd simd = World(plan.scenes.front().world).simd();
    out << fmt::format("Milliseconds a step, best of {}, with {}. Threads: {}.\n", plan.repeats, to_string(simd),
                       plan.scenes.front().world.threads);
    if (plan.with_box2d || !has_box2d) out << about_box2d << '\n';
    out << '\n' << table_head(plan.with_box2d) << std::flush;

    std::vector<Row> rows;
    for (const Scene& scene : plan.scenes)
        out << table_row(rows.emplace_back(race(scene, plan, console))) << std::flush;
    if (plan.with_box2d) out << '\n' << comparison(rows);
    return std::ranges::any_of(rows, [](const Row& row) { return row.ours.sound == false; }) ? 1 : 0;
}

int run_bench(cli::Arguments arguments, const cli::Console& console) {
    cxxopts::Options options = bench_options();
    const cxxopts::ParseResult given = cli::parse(options, arguments);
    if (given["help"].as<bool>()) {
        *console.out << options.help();
        return 0;
    }
    if (given["list"].as<bool>()) {
        *console.out << cli::scene_list(every_scene());
        return 0;
    }
    const Plan plan = make_plan(given);
    if (given.count("report") > 0) {
        *console.out << make_report(given["report"].as<std::string>(), plan.repeats);
        return 0;
    }
    return run_plan(plan, console);
}

}  // namespace
}  // namespace rigid::bench

int main(int argc, char** argv) {
    const rigid::cli::Console console = rigid::cli::standard_console();
    return rigid::cli::run_and_report("rigid-bench", console,
                                      [&] { return rigid::bench::run_bench({argv, argv + argc}, console); });
}
