#include "files/file_scene.hpp"

#include <fmt/format.h>
#include <rigid/io.hpp>

#include <algorithm>
#include <utility>

namespace rigid::scenes {
namespace {

Aabb whole_view_of(const World& world) {
    const Aabb box = bounds_of(world).value_or(Aabb{});
    return expanded(box, world.units_per_meter() + 0.03f * maximum(size(box).x, size(box).y));
}

Result<FileScene> scene_of_snapshot(std::string_view bytes) {
    const Result<Snapshot> snapshot = Snapshot::from_bytes(std::as_bytes(std::span{bytes}));
    if (!snapshot) return snapshot.error();
    World saved;
    saved.restore(*snapshot);
    return FileScene{{.description = "A snapshot", .world = saved.def(), .view = view_of(saved)},
                     [snapshot = *snapshot](World& world) { world.restore(snapshot); }};
}

FileScene scene_of(const io::SceneFile& file) {
    return {{.description = "A scene file", .world = file.world_def(), .view = view_of(file.make_world())},
            [file](World& world) {
                world.set_tuning(file.tuning());
                file.add_to(world);
            }};
}

Result<FileScene> scene_of(io::Map map, const std::vector<std::string>& levels) {
    float tile = 0;
    for (const io::MapLevel& level : map.levels) {
        for (const io::MapLayer& layer : level.layers) tile = maximum(tile, layer.tile_size.y);
    }
    const float meter = clamp(tile, 1.f, 1e4f);
    const WorldDef settings{.gravity = {0, 10 * meter}, .units_per_meter = meter};
    const io::MapDef def{.levels = levels};
    World trial{settings};
    const auto shared = std::make_shared<const io::Map>(std::move(map));
    const Result<io::AddedMap> added = io::add_map(trial, *shared, def);
    if (!added) return added.error();
    return FileScene{.scene = {.description = "A map", .world = settings, .view = whole_view_of(trial)},
                     .populate = [def, shared](World& world) { io::add_map(world, *shared, def).value(); },
                     .report = added->report.text(),
                     .passed_over = added->report.passed_over.size()};
}

std::string count_and_bounds(const io::MapLayer& layer) {
    if (layer.cells.empty()) return fmt::format("{}\t-\t-\t-\t-", layer.objects.size());
    std::vector<std::pair<int, int>> cells;
    cells.reserve(layer.cells.size());
    for (const io::MapCell& cell : layer.cells) cells.emplace_back(cell.column, cell.row);
    std::sort(cells.begin(), cells.end());
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    const auto [top, bottom] =
        std::minmax_element(cells.begin(), cells.end(), [](auto a, auto b) { return a.second < b.second; });
    return fmt::format("{}\t{}\t{}\t{}\t{}", cells.size(), cells.front().first, top->second, cells.back().first,
                       bottom->second);
}

}  // namespace

Result<FileScene> open_file_scene(const std::filesystem::path& path, std::vector<std::filesystem::path>& files,
                                  const std::vector<std::string>& levels, const std::filesystem::path& tiled_project) {
    files.clear();
    const auto read = [&](const std::string& name) {
        return io::read_file(files.emplace_back(std::u8string(name.begin(), name.end())));
    };
    const auto load = [&]() -> Result<FileScene> {
        if (const Result<std::string> bytes = io::read_file(path); bytes && bytes->starts_with("rigid\r\n"))
            return scene_of_snapshot(*bytes);
        Result<io::AnyFile> file = io::load_any(path, {.read = read, .tiled_project = tiled_project});
        if (!file) return file.error();
        if (auto* map = std::get_if<io::Map>(&*file)) return scene_of(std::move(*map), levels);
        if (!levels.empty()) return Error(ErrorCode::InvalidArgument, "a scene file has no levels");
        return scene_of(std::get<io::SceneFile>(*file));
    };
    Result<FileScene> opened = load();
    if (!opened) return opened;

    const std::u8string name = path.filename().u8string();
    opened->name = std::make_shared<const std::string>(name.begin(), name.end());
    opened->scene.name = *opened->name;
    opened->scene.steps = 300;
    opened->scene.build = [](World& /*world*/, Parameters& /*parameters*/) { return Script{}; };
    return opened;
}

std::string layer_table(const io::Map& map) {
    std::string table;
    for (const io::MapLevel& level : map.levels) {
        for (const io::MapLayer& layer : level.layers) {
            // A name must not make a column or a line, nor steer a terminal.
            std::string path = layer.path;
            for (std::size_t i = 0; i < path.size(); ++i) {
                const bool is_c1 = path[i] == '\xc2' && static_cast<unsigned char>(path[i + 1]) < 0xa0;
                if (is_c1 || static_cast<unsigned char>(path[i]) < ' ') path.replace(i, is_c1 ? 2 : 1, " ");
            }
            table +=
                fmt::format("{}\t{}\t{}\t{}\n", path, layer.tile_size.x, layer.tile_size.y, count_and_bounds(layer));
        }
    }
    return table;
}

}  // namespace rigid::scenes
