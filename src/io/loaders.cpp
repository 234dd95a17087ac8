// Tells the formats apart by what they hold.
#include <rigid/io/any_file.hpp>

#include "io/readers.hpp"

namespace rigid::inline v1::io {
namespace {

using detail::Sources;
using detail::Value;

bool is_ldtk(Value root) { return root["defs"] || root["jsonVersion"] || root["levels"]; }
bool is_tiled(Value root) { return root["type"] ? root["type"].text() == "map" : static_cast<bool>(root["layers"]); }

Map map_in(Value root, Sources& sources) {
    const std::string type{root["type"].text()};
    Map map;
    if (is_ldtk(root)) {
        map = read_ldtk(root, sources);
    } else if (is_tiled(root)) {
        map = read_tiled(root, sources);
    } else if (root["layerInstances"]) {
        root.fail(" is one level of an LDtk project; load the .ldtk");
    } else if (type == "tileset" || type == "template") {
        root.fail(" is a Tiled " + type + "; load a map that uses it");
    } else {
        root.fail(" is neither a Tiled map nor an LDtk project");
    }
    map.files = sources.files();
    return map;
}

SceneFile scene_in(Value root, Sources& /*sources*/) {
    if (is_ldtk(root) || is_tiled(root)) root.fail(" is a map, not a scene file; load it as one");
    return read_scene(root);
}

AnyFile anything_in(Value root, Sources& sources) {
    if (is_ldtk(root) || root["type"] || root["layers"] || root["layerInstances"]) return map_in(root, sources);
    return read_scene(root);
}

// GCC 12 takes the other member of a moved variant for uninitialised.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
template <class T>
Result<T> load_with(T (*read)(Value, Sources&), Sources sources) {
    std::optional<T> result;
    sources.visit_first([&](Value root) { result = read(root, sources); });
    if (sources.load().failed()) return sources.load().error();
    return *std::move(result);
}
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

}  // namespace

Result<Map> load_map(const std::filesystem::path& path, const LoadOptions& options) {
    return load_with(map_in, {options, path, std::nullopt});
}

Result<Map> parse_map(std::string_view bytes, const std::filesystem::path& name, const LoadOptions& options) {
    return load_with(map_in, {options, name, bytes});
}

Result<SceneFile> load_scene(const std::filesystem::path& path, const LoadOptions& options) {
    return load_with(scene_in, {options, path, std::nullopt});
}

Result<SceneFile> parse_scene(std::string_view bytes, const std::filesystem::path& name, const LoadOptions& options) {
    return load_with(scene_in, {options, name, bytes});
}

Result<AnyFile> load_any(const std::filesystem::path& path, const LoadOptions& options) {
    return load_with(anything_in, {options, path, std::nullopt});
}

}  // namespace rigid::inline v1::io
