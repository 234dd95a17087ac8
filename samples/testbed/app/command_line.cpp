#include <fmt/format.h>

#include <ostream>
#include <stdexcept>

#include "cli/arguments.hpp"
#include "scenes/registry.hpp"
#include "testbed/app/app.hpp"

#include <rigid/testbed.hpp>

namespace rigid::testbed {
namespace {

cxxopts::Options testbed_options(std::string_view first_scene) {
    cxxopts::Options options("rigid-testbed",
                             "Shows a scene, a scene file, a map or a snapshot, to poke and tune. Two files are "
                             "compared. F1 lists the keys.");
    options.custom_help("[FILE [FILE]] [OPTION...]");
    options.set_width(100);
    const auto text = [] { return cxxopts::value<std::string>(); };
    auto add = options.add_options();
    add("scene", "The scene to open", text()->default_value(std::string(first_scene)), "NAME");
    add("level", "Load this level of an LDtk project; may be repeated", text(), "NAME");
    add("set", "Change one of the scene's parameters", text(), "NAME=VALUE");
    add("tune", "Change a setting of the Tuning tab, as in substeps=8", text(), "NAME=VALUE");
    add("versus", "Split the view, and change a setting on the right side only", text(), "NAME=VALUE");
    add("skip", "Run this many steps before the first frame", text(), "N");
    add("every-scene", "Render each scene in turn, with everything drawn, and exit");
    cli::add_window_options(options, 1440, 860);
    add("list", "List the scenes");
    add("h,help", "Show this help");
    return options;
}

void tune(Run& run, const cxxopts::ParseResult& given, std::string_view option) {
    Settings settings(run.world());
    for (const std::string& assignment : cli::values_of(given, option)) assign(settings, assignment);
    try {
        settings.apply_to(run.world());
    } catch (const Error& error) {
        throw std::invalid_argument(error.what());
    }
}

void open_file(Workbench& bench, const cxxopts::ParseResult& given) {
    const std::vector<std::string>& names = given.unmatched();
    const std::vector<std::string> levels = cli::values_of(given, "level");
    if (!names.empty() && (names.size() > 2 || given.count("scene") > 0))
        throw std::invalid_argument(
            fmt::format("\"{}\" is extra; name one or two files, or one --scene", names.back()));
    if (names.empty() && !levels.empty()) throw std::invalid_argument("--level needs the path of a map");
    if (names.empty()) return;
    if (scenes::find_scene(names[0]) != nullptr)
        throw std::invalid_argument(fmt::format("\"{}\" is a scene; name it with --scene", names[0]));
    bench.document.open_file(to_path(names[0]), levels);
    if (!bench.document.load_error().empty()) throw std::runtime_error(bench.document.load_error());
    if (names.size() == 1) return;
    std::vector<std::filesystem::path> read;
    const Result<Source> rival = scenes::open_file_scene(to_path(names[1]), read, levels);
    if (!rival) throw std::runtime_error(rival.error().what());
    bench.session.compare_with(*rival);
}

void prepare(Session& session, const cxxopts::ParseResult& given) {
    const scenes::Parameters chosen = cli::choose_parameters(session.scene(), given);
    for (const scenes::Parameter& parameter : chosen.all()) session.set_parameter(parameter.name, parameter.value);
    tune(session.focused(), given, "tune");
    if (given.count("versus") > 0) {
        session.set_split(true);
        tune(session.focused(), given, "versus");
    }
    session.mark_unedited();  // The command line can be given again.
    for (int left = cli::whole_number(given, "skip", 0).value_or(0); left > 0; --left) {
        session.step();
        if (left <= static_cast<int>(Run::history_length)) session.record();
    }
}

void tour(App& app, Workbench& bench, const cli::Showing& showing, std::ostream& out) {
    bench.drawing = {.contacts = true,
                     .bounds = true,
                     .centers_of_mass = true,
                     .velocities = true,
                     .names = true,
                     .impulses = true,
                     .islands = true,
                     .graph_colors = true,
                     .bands = true,
                     .interpolated = true,
                     .exact_islands = true};
    int shown = 0;
    for (const scenes::Scene& scene : bench.all_scenes) {
        bench.document.open(scene);
        const std::vector<Joint> joints = bench.session.focused().world().joints();
        const std::vector<Body> bodies = bench.session.focused().world().bodies();
        bench.session.select(
            {bodies.empty() ? BodyId{} : bodies.back().id(), joints.empty() ? JointId{} : joints.back().id()});
        bench.tab = joints.empty() ? static_cast<Tab>(shown++ % (static_cast<int>(Tab::Keys) + 1)) : Tab::Inspect;
        if (!app.run(bench, showing)) return;
        out << "rendered " << scene.name << '\n' << std::flush;
    }
}

void open_window(std::span<const Scene> all, std::size_t own, const cxxopts::ParseResult& given, std::ostream& out) {
    const bool touring = given["every-scene"].as<bool>();
    cli::Showing showing = cli::showing_of(given, out);
    if (touring) showing.frames = showing.frames.value_or(1);

    Workbench bench(cli::choose_scene(all, given["scene"].as<std::string>(), given));
    bench.all_scenes = all;
    bench.own_scenes = all.first(own);
    open_file(bench, given);
    prepare(bench.session, given);
    App app(showing);
    if (touring) return tour(app, bench, showing, out);
    if (app.run(bench, showing) && showing.screenshot) out << "Wrote " << *showing.screenshot << '\n';
}

}  // namespace

int run(int argc, char** argv, const std::vector<Scene>& own_scenes) {
    const cli::Console console = cli::standard_console();
    return cli::run_and_report("rigid-testbed", console, [&] {
        std::vector<Scene> all = own_scenes;
        for (const Scene& scene : all) {
            if (scene.name.empty() || scene.build == nullptr)
                throw std::invalid_argument("a scene needs a name and a build function");
        }
        all.insert(all.end(), scenes::all_scenes().begin(), scenes::all_scenes().end());
        cxxopts::Options options = testbed_options(own_scenes.empty() ? "pyramid" : own_scenes.front().name);
        const cxxopts::ParseResult given = cli::parse(options, {argv, argv + argc});
        if (given["help"].as<bool>())
            *console.out << options.help();
        else if (given["list"].as<bool>())
            *console.out << cli::scene_list(all);
        else
            open_window(all, own_scenes.size(), given, *console.out);
        return 0;
    });
}

}  // namespace rigid::testbed
