// Scenes from files: Tiled maps, LDtk projects, scene files and snapshots.
#pragma once

#include <rigid/io/map.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "scenes/scene.hpp"

namespace rigid::scenes {

struct FileScene {
    /// Its settings, view and name, which lasts while any copy of this does. Its `build` adds nothing.
    Scene scene{};
    std::function<void(World&)> populate{};  ///< Adds the file's content to a world made from `scene.world`.
    std::shared_ptr<const std::string> name{};
    std::string report{};         ///< Of a map: why each layer does or does not collide.
    std::size_t passed_over = 0;  ///< How many things that report lists as left out.
};

/// A map runs in pixels with y down, and a tile is a metre. `levels` are as in io::MapDef. `files` gets every file that
/// was asked for, also if it fails, so that a change to any of them can be the cue to try again.
Result<FileScene> open_file_scene(const std::filesystem::path& path, std::vector<std::filesystem::path>& files,
                                  const std::vector<std::string>& levels = {},
                                  const std::filesystem::path& tiled_project = {});

/// A line for each layer, with tabs: path, tile width and height, count, and the first and last column and row in use.
[[nodiscard]] std::string layer_table(const io::Map& map);

}  // namespace rigid::scenes
