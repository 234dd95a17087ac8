#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "drawing.hpp"
#include "measure.hpp"
#include "report.hpp"
#include "scenes/registry.hpp"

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
constexpr std::string_view about_box2d = "Box2D " RIGID_BOX2D_VERSION " has 4 substeps and one thread.";

std::optional<Measurement> measure_box2d(const Scene& scene, bool judged, const cli::Console& console) {
    auto twin = *std::ranges::find(scenes::speed_scenes<Box2dWorld>, scene.name, &scenes::BasicScene<Box2dWorld>::name);
    twin.steps = scene.steps;
    return measure(twin, judged, console, fmt::format("{} on Box2D", scene.name));
}
#else
constexpr bool has_box2d = false;
constexpr std::string_view about_box2d = "To compare, set BOX2D_PREFIX to an installed Box2D 3.2 and build again.";

std::optional<Measurement> measure_box2d(const Scene& /*scene*/, bool /*judged*/, const cli::Console& /*console*/) {
    return std::nullopt;
}
#endif

cxxopts::Options bench_options() {
    cxxopts::Options options("rigid-bench", "Times the speed scenes, all by default. Fails if one ends unsound.");
    options.custom_help("[SCENE...] [OPTION...]");
    auto add = options.add_options();
    add("repeats", "Runs of each scene, of which the fastest counts (default: 3)", cxxopts::value<std::string>(), "N");
    add("alone", "Leave Box2D out");
    add("draw", "Time World::draw instead");
    cli::add_common_options(options);
    return options;
}

Plan make_plan(const cxxopts::ParseResult& given) {
    Plan plan{.repeats = cli::whole_number(given, "repeats", 1).value_or(3),
              .judged = !cli::whole_number(given, "steps", 2),
              .with_box2d = has_box2d && !given["alone"].as<bool>()};
    std::vector<std::string> names = given.unmatched();
    if (names.empty()) {
        for (const Scene& scene : scenes::benchmark_scenes()) names.emplace_back(scene.name);
    }
    for (const std::string& name : names)
        plan.scenes.push_back(cli::choose_scene(scenes::benchmark_scenes(), name, given));
    return plan;
}

/// The engines take turns, so that a spell of load on the machine slows both.
Row race(const Scene& scene, const Plan& plan, const cli::Console& console) {
    Row row{.scene = scene.name};
    for (int repeat = 0; repeat < plan.repeats; ++repeat) {
        const Measurement ours = measure(scene, plan.judged, console, std::string(scene.name));
        if (repeat == 0 || ours.step < row.ours.step) row.ours = ours;
        const auto theirs = plan.with_box2d ? measure_box2d(scene, plan.judged, console) : std::nullopt;
        if (theirs && (!row.box2d || theirs->step < row.box2d->step)) row.box2d = theirs;
    }
    return row;
}

int run_plan(const Plan& plan, const cli::Console& console) {
    std::ostream& out = *console.out;
    const Simd simd = World(plan.scenes.front().world).simd();
    out << fmt::format("Milliseconds a step, best of {}, with {} on one thread.\n", plan.repeats, to_string(simd));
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
        *console.out << cli::scene_list(scenes::benchmark_scenes());
        return 0;
    }
    const Plan plan = make_plan(given);
    if (given["draw"].as<bool>()) {
        *console.out << drawing_report(plan.repeats);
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
