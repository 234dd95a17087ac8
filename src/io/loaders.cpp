// Tells the formats apart by what they hold.
#include <rigid/io/any_file.hpp>

#include "io/readers.hpp"

namespace rigid::inline v1::io {
namespace {

using detail::FileKind;
using detail::Sources;
using detail::Value;

Map map_in(Value root, Sources& sources) {
    const auto refuse = [&](const std::string& kind) {
        root.document().fail(0, "the file is " + kind);
        return Map{};
    };
    switch (kind_of_file(root)) {
        case FileKind::TiledMap:
        case FileKind::TiledWorld: return read_tiled(root, sources);
        case FileKind::LdtkProject: return read_ldtk(root, sources);
        case FileKind::LdtkLevel: return refuse("one level of an LDtk project; load the .ldtk");
        case FileKind::Tileset: return refuse("a Tiled tileset; load a map that uses it");
        case FileKind::Template: return refuse("a Tiled template; load a map that uses it");
        case FileKind::TiledProject:
            return refuse("a Tiled project; load a map, and name the project in LoadOptions::tiled_project");
        case FileKind::Other: break;
    }
    const bool comes_close = root.is(detail::NodeKind::Object) && (root["layers"] || root["maps"]);
    return refuse(comes_close ? R"(not of the "type" "map" or "world")" : "neither a Tiled map nor an LDtk project");
}

SceneFile scene_in(Value root, Sources& /*sources*/) {
    const FileKind kind = kind_of_file(root);
    if (kind == FileKind::TiledMap || kind == FileKind::TiledWorld || kind == FileKind::LdtkProject)
        root.document().fail(0, "the file is a map, not a scene file; load it as one");
    if (!root.is(detail::NodeKind::Object)) root.document().fail(0, "the file is not a JSON object");
    return read_scene(root);
}

AnyFile anything_in(Value root, Sources& sources) {
    const bool is_scene = kind_of_file(root) == FileKind::Other && root.is(detail::NodeKind::Object) &&
                          !root.document().xml && (root["version"] || root["bodies"] || root["world"]);
    if (is_scene) return read_scene(root);
    return map_in(root, sources);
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
